//! Kills, races, hang-ups and full disks, against the real binary.

use std::fs;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use reqwest::Method;

use crate::support::{
    Form, Page, Server, Visitor, eventually, failure, harp, playing, success, terminate,
};

fn one_more_bolt(sheet: &Page) -> Form {
    sheet.form("#btn-bolt-plus")
}

fn bolts(server: &Server) -> i64 {
    server.sql("SELECT state ->> '$.stats.bolt.value' FROM documents")
}

/// `None` if the server went away.
fn try_post(player: &Visitor, form: &Form, key: &str) -> Option<u16> {
    let request = player.request(Method::POST, &form.url).header("Idempotency-Key", key);
    Some(request.form(&form.fields).send().ok()?.status().as_u16())
}

#[test]
fn after_each_kill_every_acknowledged_action_is_there_once_and_whole() {
    let (mut server, player, sheet) = playing();
    let (form, acknowledged) = (one_more_bolt(&sheet), AtomicUsize::new(0));
    for round in 0..8 {
        let goal = acknowledged.load(Relaxed) + 20 + 7 * round;
        let in_doubt = thread::scope(|scope| {
            let (player, form, acknowledged) = (&player, &form, &acknowledged);
            let tap = move |writer| {
                let mut keys = (0..usize::MAX).map(|tap| format!("{round} {writer} {tap}"));
                keys.find(|key| {
                    let status =
                        try_post(player, form, key).inspect(|status| assert_eq!(*status, 303));
                    status.inspect(|_| _ = acknowledged.fetch_add(1, Relaxed)).is_none()
                })
            };
            let writers: Vec<_> = (0..8).map(|writer| scope.spawn(move || tap(writer))).collect();
            eventually(|| acknowledged.load(Relaxed) >= goal);
            server.kill();
            writers.into_iter().filter_map(|it| it.join().unwrap()).collect::<Vec<_>>()
        });
        server.restart();
        let (stored, least) = (bolts(&server), i64::try_from(acknowledged.load(Relaxed)).unwrap());
        assert!((least..=least + 8).contains(&stored));
        assert_eq!(
            [
                server.count("steps"),
                server.count("request_keys"),
                server.sql("SELECT cursor FROM documents")
            ],
            [stored; 3]
        );
        assert!(success(&mut server.command("check")).contains("is ok"));

        assert!(in_doubt.iter().all(|key| try_post(&player, &form, key) == Some(303)));
        acknowledged.fetch_add(8, Relaxed);
        assert_eq!(bolts(&server), least + 8);
    }
}

#[test]
fn concurrent_writers_give_the_exact_total_among_clients_that_hang_up() {
    let (server, player, sheet) = playing();
    let (form, other) = (one_more_bolt(&sheet), player.raw_post(&sheet.form("#btn-dex-plus")));
    thread::scope(|scope| {
        for _ in 0..16 {
            scope.spawn(|| (0..20).for_each(|_| assert_eq!(player.htmx().post(&form).status, 200)));
        }
        for length in (1..other.len()).step_by(5).chain([other.len(); 40]) {
            drop(server.connect(other.get(..length).unwrap()));
        }
    });
    assert_eq!(bolts(&server), 320);
    assert_eq!(server.sql("SELECT (SELECT count(*) FROM steps) - (state ->> '$.stats.dex.value' - 7) FROM documents"), 320);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_named_reads_go_on_and_writes_resume() {
    let (server, player, sheet) = playing();
    let limit_files_to = |size: &str| {
        success(Command::new("prlimit").args([
            "--pid",
            &server.process.id().to_string(),
            &format!("--fsize={size}:"),
        ]))
    };
    // Only the WAL has run out of room. Once it is emptied, writes go on.
    limit_files_to("4000000");
    let notes = |round: usize| {
        player.open(&sheet.path).typed("#notes-area", &format!("{round:04}").repeat(20_000))
    };
    let statuses: Vec<_> = (0..80).map(|round| player.post(&notes(round)).status).collect();
    assert!(statuses.iter().filter(|it| **it != 303).count() <= 2, "{statuses:?}");

    limit_files_to("unlimited");
    (0..15).for_each(|_| drop(player.submit(&Form::to(&format!("{}/duplicate", sheet.path)))));
    let export = player.open("/export").body;
    limit_files_to("4096");
    for _ in 0..3 {
        let refused = player.post(&sheet.typed("#input-item", "Rope"));
        assert!(refused.status == 503 && refused.alert().contains("disk may be full"));
        assert_eq!(refused.attr("#input-item", "value"), "Rope");
    }
    assert!(!player.open(&sheet.path).has(".item-name"));
    let health =
        failure(harp().args(["health", "--listen", server.url().trim_start_matches("http://")]));
    assert!(health.ends_with("the disk is full\n"), "{health}");
    // This export is too large to be prepared in memory, and there is no room for it on the disk.
    assert_eq!(player.open("/export").body, export);
    limit_files_to("unlimited");
    assert_eq!(player.get("/healthz").status, 200);
    assert_eq!(player.enter(&sheet, "#input-item", "Rope").texts(".item-name"), ["Rope"]);
    success(&mut server.command("check"));
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_in_flight_waits_for_no_idler_and_leaves_one_file() {
    let (mut server, player, sheet) = playing();
    let request =
        player.raw_post(&one_more_bolt(&sheet)).replacen("Host", "Expect: 100-continue\r\nHost", 1);
    let (head, body) = request.split_at(request.find("\r\n\r\n").unwrap() + 4);
    let [mut in_flight, _stalled] = [(); 2].map(|()| {
        let mut stream = server.connect(head);
        // "100 Continue" shows that Harp has begun on it.
        stream.read_exact(&mut [0; 25]).unwrap();
        stream
    });
    terminate(&server.process);
    eventually(|| player.request(Method::GET, "/healthz").send().is_err());

    in_flight.write_all(body.as_bytes()).unwrap();
    assert!(std::io::read_to_string(in_flight).unwrap().starts_with("HTTP/1.1 303"));
    assert!(server.process.wait().unwrap().success());
    assert_eq!(server.files(""), ["harp.db"]);
    assert_eq!(bolts(&server), 1);
}

/// Adds a bolt and stops the server, both while a reader that has run this SQL is open.
#[cfg(unix)]
fn add_bolt_and_stop(server: &mut Server, sql: &'static str) {
    let player = server.visitor();
    let form = one_more_bolt(&player.new_hero("Ada"));
    // A read-only connection cannot checkpoint as it closes.
    server.with_other_connection(sql, true, |server| {
        player.submit(&form);
        server.stop();
    });
}

#[cfg(unix)]
#[test]
fn sigterm_empties_the_wal_even_if_another_connection_is_open() {
    let mut server = Server::start_with(Server::logging_command);
    add_bolt_and_stop(&mut server, "SELECT 1 FROM documents");
    assert_eq!(fs::read(server.file("harp.db-wal")).unwrap().len(), 0);
    assert_eq!(fs::read_to_string(server.file("log")).unwrap(), "");
    assert_eq!(bolts(&server), 1);
}

#[cfg(unix)]
#[test]
fn sigterm_empties_the_wal_of_a_database_behind_a_link() {
    let mut server = Server::linked_to("disk/real.db");
    add_bolt_and_stop(&mut server, "SELECT 1 FROM documents");
    assert_eq!(fs::read(server.file("disk/real.db-wal")).unwrap().len(), 0);
    assert_eq!(bolts(&server), 1);
}

#[cfg(unix)]
#[test]
fn sigterm_says_how_to_merge_a_wal_that_a_long_read_holds_back() {
    let mut server = Server::start_with(Server::logging_command);
    add_bolt_and_stop(&mut server, "BEGIN; SELECT 1 FROM documents");
    let log = fs::read_to_string(server.file("log")).unwrap();
    assert!(log.contains("harp.db-wal, so keep") && log.contains("`harp check`"), "{log}");
    success(&mut server.command("check"));
    assert_eq!(server.files(""), ["harp.db", "log"]);
    assert_eq!(bolts(&server), 1);
}
