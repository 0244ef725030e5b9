//! Harp on the open internet: its public address, its limits, and too much at once.

use std::io::{Read, Write, read_to_string};
use std::time::Duration;

use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;

use crate::support::{Form, Server, playing};

#[test]
fn a_public_url_sets_the_sub_path_the_trusted_origin_and_secure_cookies() {
    let server = Server::with_flags("--public-url https://example.org:8443/games/harp/");
    let visitor = server.visitor();
    let page = visitor.open("/games/harp");
    assert_eq!(page.path, "/games/harp/characters/new");
    assert!(page.header("set-cookie").contains("; Secure; Path=/games/harp/;"));
    assert_eq!(visitor.get("/healthz").status, 200);
    for outside in ["/", "/characters", "/games/harpsichord"] {
        let lost = visitor.get(outside);
        assert!(lost.status == 404 && lost.body.contains("--public-url"));
    }

    let link = Form::to("/games/harp/devices/link");
    let made = visitor.with("Origin", "https://example.org:8443").post(&link);
    assert!(made.text("#device-link").starts_with("https://example.org:8443/games/harp/link/"));
    let refused = visitor.with("Origin", "https://example.org").post(&link);
    assert!(refused.status == 403 && refused.alert().contains("--public-url"));
}

#[test]
fn writes_are_limited_by_address_and_reads_never() {
    for (flags, other_status) in
        [("--rate-limit 1", 429), ("--rate-limit 1 --trusted-proxy 10.0.0.1,127.0.0.0/8", 303)]
    {
        let (server, form) = (Server::with_flags(flags), Form::to("/preferences"));
        let [one, other] = ["192.0.2.1", "192.0.2.2"]
            .map(|address| server.visitor().with("X-Forwarded-For", address));
        let refused = (0..1000).map(|_| one.post(&form)).find(|page| page.status != 303).unwrap();
        assert!(
            refused.status == 429
                && refused.alert().contains("limit is 1 a second")
                && !refused.header("retry-after").is_empty()
        );
        assert_eq!((0..3).map(|_| other.post(&form).status).max(), Some(other_status));
        assert_eq!(one.get("/characters").status, 200);
    }
}

#[test]
fn a_classroom_gets_in_but_not_a_flood_of_new_players() {
    let server = Server::with_flags("--access-code sesame --rate-limit 10000");
    let (first, form) = (server.visitor(), Form::to("/access").set("code", "sesame"));
    first.submit(&form);
    let cookieless = server.visitor().with("Cookie", "none=1");
    let refused =
        (0..1000).map(|_| cookieless.post(&form)).find(|page| page.status != 303).unwrap();
    assert!(refused.status == 429 && refused.alert().contains("300 an hour"));
    assert!((300..320).contains(&server.count("players")));
    first.new_hero("Ada");
}

#[test]
fn wrong_codes_and_keys_share_one_limit_which_then_holds_back_right_ones_too() {
    let server = Server::with_flags("--access-code sesame");
    let guesser = server.visitor();
    let forms = [Form::to("/access").set("code", "a"), Form::to("/recover").set("key", "a")];
    assert!((10..20).contains(
        &forms.iter().cycle().take(100).take_while(|form| guesser.post(form).status != 429).count()
    ));
    let refused = guesser.post(&Form::to("/access").set("code", "sesame"));
    assert!(refused.status == 429 && refused.alert().contains("10 a minute"));
}

#[test]
fn slow_and_huge_requests_are_cut_off_while_others_go_on() {
    let (server, player, sheet) = playing();
    let post = |path: &str, length: u64| {
        format!(
            "POST {path} HTTP/1.1\r\nHost: harp\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: {length}\r\n\r\na"
        )
    };
    let cases = [
        (String::new(), ""),
        ("GET / HTTP/1.1\r\nHost: h".to_owned(), ""),
        (post("/encounters", 1000), "408"),
        (post("/import", 1000), "400"),
        (post("/encounters", 1 << 40), "413"),
        (post("/import", 1 << 40), "413"),
    ];
    let streams = cases.map(|(sent, status)| (server.connect(&sent), status));
    let mut trickle = server.connect(&post("/encounters", 1000));
    assert_eq!(player.press(&sheet, "#btn-hp-minus").text("#stat-hp-current"), "19");
    assert_eq!(player.with("X-Padding", &"a".repeat(65 * 1024)).get("/").status, 431);

    // A body that keeps trickling in is cut off too: the limit is on the whole, not on each gap.
    trickle.set_read_timeout(Some(Duration::from_secs(4))).unwrap();
    let mut bytes_sent = 0;
    while trickle.peek(&mut [0]).is_err() {
        assert!(bytes_sent < 15, "a trickle kept the request open");
        trickle.write_all(b"a").unwrap();
        bytes_sent += 1;
    }
    let mut status_line = [0; 12];
    trickle.read_exact(&mut status_line).unwrap();
    assert_eq!(&status_line, b"HTTP/1.1 408");

    for (stream, status) in streams {
        stream.set_read_timeout(Some(Duration::from_mins(1))).unwrap();
        assert_eq!(read_to_string(stream).unwrap().split(' ').nth(1).unwrap_or(""), status);
    }
}

#[test]
fn overload_is_turned_away_instead_of_piling_up() {
    let (server, player, sheet) = playing();
    let request = player.raw_post(&sheet.form("#btn-bolt-plus"));
    // While this holds the write lock, every tap waits.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let mut lock = runtime
        .block_on(SqliteConnectOptions::new().filename(server.file("harp.db")).connect())
        .unwrap();
    runtime.block_on(sqlx::query("BEGIN IMMEDIATE").execute(&mut lock)).unwrap();

    // No fixed number would do, since the writer gives up on a batch of them every 5 s.
    let mut streams = Vec::new();
    while !player.get("/characters").alert().contains("too busy") {
        assert!(streams.len() < 2000, "nothing was turned away");
        streams.extend((0..32).map(|_| server.connect(&request)));
    }
    runtime.block_on(sqlx::query("ROLLBACK").execute(&mut lock)).unwrap();
    let replies: Vec<_> = streams.into_iter().map(|it| read_to_string(it).unwrap()).collect();
    let count = |status: &str| {
        replies.iter().filter(|reply| reply.starts_with(&format!("HTTP/1.1 {status}"))).count()
    };
    assert_eq!(count("303") + count("503"), replies.len());
    // Each tap that was acknowledged counts once, and writes are taken again.
    let purse = player.press(&sheet, "#btn-bolt-plus").text("#purse-amount");
    assert_eq!(purse, (count("303") + 1).to_string());
}
