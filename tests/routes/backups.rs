//! Backups, restores and checks.

use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::support::{Server, eventually, failure, playing, success, terminate};

#[test]
fn a_backup_made_during_writes_restores_and_the_replaced_database_is_kept() {
    let (mut server, player, sheet) = playing();
    let (form, is_done) = (sheet.form("#btn-bolt-plus"), AtomicBool::new(false));
    player.submit(&form);
    let backed_up = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Relaxed) {
                assert_eq!(player.post(&form).status, 303);
            }
        });
        (server.command("backup copy.db").output().unwrap(), is_done.store(true, Relaxed)).0
    });
    assert!(
        backed_up.status.success()
            && String::from_utf8_lossy(&backed_up.stdout).contains("verified")
    );
    assert!(failure(&mut server.command("backup copy.db")).contains("exists already"));
    assert!(failure(&mut server.command("backup no/copy.db")).contains("no such folder"));
    #[cfg(unix)]
    for name in ["harp.db", "harp.db-wal", "copy.db"] {
        use std::os::unix::fs::MetadataExt;
        assert_eq!(fs::metadata(server.file(name)).unwrap().mode() & 0o777, 0o600, "{name}");
    }
    assert!(failure(&mut server.command("restore copy.db")).contains("in use; stop Harp"));

    // A kill leaves this in the WAL alone.
    player.enter(&sheet, "#edit-name", "Later");
    server.kill();
    let printed = success(&mut server.command("restore copy.db"));
    let [copy, database, kept] = server.files("").try_into().unwrap();
    assert!(copy == "copy.db" && database == "harp.db" && printed.contains(&kept));
    server.restart();
    let restored = player.open(&sheet.path);
    assert_eq!(
        [restored.text("#character-name"), restored.text("#purse-amount")],
        ["Ada".to_owned(), server.count("steps").to_string()]
    );

    server.stop();
    success(&mut server.command(&format!("restore {kept}")));
    server.restart();
    assert_eq!(player.heroes(), ["Later"]);
}

#[test]
fn damage_is_found_and_neither_backed_up_nor_restored_but_can_be_replaced() {
    let (mut server, player, sheet) = playing();
    player.enter(&sheet, "#notes-area", &"Long notes. ".repeat(5000));
    success(&mut server.command("backup good.db"));
    server.stop();
    let mut bytes = fs::read(server.file("harp.db")).unwrap();
    let length = bytes.len();
    bytes[length - 40_000..].fill(0);
    for (name, bytes) in [
        ("harp.db", &bytes[..]),
        ("damaged.db", &bytes),
        ("cut.db", &bytes[..length / 2]),
        ("empty.db", b""),
    ] {
        fs::write(server.file(name), bytes).unwrap();
    }

    let before = server.files("");
    for (command, cause) in [
        ("check", "damaged"),
        ("backup new.db", "damaged"),
        ("restore damaged.db", "damaged"),
        ("restore cut.db", "damaged"),
        ("restore empty.db", "not a database of Harp's"),
        ("restore missing.db", "no such file"),
    ] {
        let message = failure(&mut server.command(command));
        assert!(message.contains(cause) && server.files("") == before, "{command}: {message}");
    }
    success(&mut server.command("restore good.db"));
    server.restart();
    assert_eq!(player.heroes(), ["Ada"]);
}

#[test]
fn the_daily_backup_keeps_fourteen_and_touches_nothing_else() {
    let server = Server::start_with(|folder| {
        fs::create_dir(folder.path().join("daily")).unwrap();
        for name in
            (1..=20).map(|day| format!("harp-2020-01-{day:02}.db")).chain(["harp-0-mine.db".into()])
        {
            fs::write(folder.path().join("daily").join(name), "old").unwrap();
        }
        let mut command = Server::usual_command(folder);
        command.args(["--backup-dir", "daily"]);
        command
    });
    eventually(|| server.files("daily").len() == 15);
    let names = server.files("daily");
    assert_eq!(names[..2], ["harp-0-mine.db", "harp-2020-01-08.db"]);
    success(
        crate::support::harp().arg("check").arg("--db").arg(server.file("daily").join(&names[14])),
    );
}

#[test]
fn the_sweep_takes_what_is_abandoned_and_never_a_started_hero() {
    let (mut server, player, _sheet) = playing();
    player.new_link("#btn-link-device");
    player.new_key();
    for visitor in [&player, &server.visitor()] {
        visitor.press(&visitor.open("/characters/new"), "#btn-roll-stats");
    }
    let days = 31 * 24 * 3_600_000_000_i64;
    server.sql(&format!(
        "UPDATE players SET created_at = created_at - {days}; UPDATE devices SET seen_at = seen_at - {days};
         UPDATE drafts SET played_at = played_at - {days}; UPDATE passes SET created_at = created_at - {days};
         UPDATE documents SET played_at = 0, created_at = 0"
    ));
    let newcomer = server.visitor();
    newcomer.press(&newcomer.open("/characters/new"), "#btn-roll-stats");
    server.restart();
    eventually(|| server.count("players") == 2);
    assert_eq!(
        [
            server.count("drafts"),
            server.count("passes"),
            server.sql("SELECT kind = 'key' FROM passes")
        ],
        [1; 3]
    );
    assert!(player.heroes() == ["Ada"] && newcomer.open("/").has(".stat-rolled"));
}

#[test]
fn the_database_stays_locked_after_a_backup() {
    let (server, player, sheet) = playing();
    success(&mut server.command("backup copy.db"));
    player.press(&sheet, "#btn-bolt-plus");
    assert!(failure(&mut server.command("restore copy.db")).contains("in use; stop Harp"));
    assert_eq!(player.open(&sheet.path).text("#purse-amount"), "1");
}

#[cfg(unix)]
#[test]
fn a_restore_through_a_link_replaces_its_target() {
    let mut server = Server::linked_to("real.db");
    let player = server.visitor();
    player.new_hero("Ada");
    success(&mut server.command("backup copy.db"));
    player.new_hero("Later");
    server.kill();
    success(&mut server.command("restore copy.db"));
    assert!(server.file("harp.db").is_symlink());
    server.restart();
    assert_eq!(player.heroes(), ["Ada"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_backup_leaves_no_unfinished_copy() {
    let mut server = Server::start();
    server.stop();
    fs::create_dir(server.file("copies")).unwrap();
    // The lock keeps the backup waiting.
    server.with_other_connection(
        "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
        false,
        |server| {
            let backup =
                server.command("backup copies/copy.db").stderr(Stdio::piped()).spawn().unwrap();
            eventually(|| !server.files("copies").is_empty());
            terminate(&backup);
            let output = backup.wait_with_output().unwrap();
            assert!(!output.status.success());
            assert!(
                String::from_utf8_lossy(&output.stderr).contains("stopped before it had finished")
            );
        },
    );
    assert_eq!(server.files("copies"), [""; 0]);
}
