//! The stream of server-sent events.

use std::io::{BufRead, BufReader};

use super::two_devices;
use crate::support::Stream;

#[test]
fn a_page_hears_only_of_its_players_changes_to_what_it_shows() {
    let (mut server, a, b, sheet) = two_devices();
    let (table, stranger) = (a.new_encounter(), server.visitor());
    let theirs = stranger.new_hero("Bea");
    let [of_sheet, of_table, of_shelf] =
        [&sheet.path, &table.path, "/characters"].map(|path| Stream::of(&b, &b.open(path)));
    let spy = Stream::of(&stranger, &a.open(&sheet.path));

    a.press(&sheet, "#btn-hp-minus");
    a.enter(&sheet, "#notes-area", "Avoid 87");
    a.add_combatant(&table, "name=Ogre");
    b.with("Harp-Tab", "here").press(&sheet, "#btn-hp-minus");
    assert_eq!(a.post(&sheet.typed("#input-item", "")).status, 422);
    stranger.press(&theirs, "#btn-hp-minus");

    // Each stream ends cleanly, rather than being cut off when the shutdown's time is up.
    server.stop();
    assert_eq!([of_sheet, of_table, of_shelf, spy].map(Stream::changes_until_end), [2, 1, 3, 0]);
}

#[test]
fn a_change_or_a_restart_since_the_page_was_drawn_is_reported_at_once() {
    let (mut server, a, b, sheet) = two_devices();
    let page = b.open(&sheet.path);
    a.press(&sheet, "#btn-hp-minus");
    assert!(Stream::of(&b, &page).has_change());

    let page = b.open(&sheet.path);
    server.restart();
    assert!(Stream::of(&b, &page).has_change());
}

#[test]
fn signing_a_device_out_ends_its_stream_and_no_other() {
    let (server, a, b, sheet) = two_devices();
    let page = b.open(&sheet.path);
    let (mut kept, ended) = (Stream::of(&a, &page), Stream::of(&b, &page));
    a.press(&a.open("/devices"), ".device:last-child .btn-sign-out");
    assert_eq!(ended.changes_until_end(), 0);
    a.press(&sheet, "#btn-hp-minus");
    assert!(kept.has_change() && kept.has_change());
    assert_eq!([b.get("/events").status, server.visitor().get("/events").status], [204, 204]);
}

#[test]
fn open_streams_do_not_count_as_requests_in_flight() {
    let (server, a, _b, sheet) = two_devices();
    let cookie = a.get("/devices").header("set-cookie").split(';').next().unwrap().to_owned();
    let request = format!("GET /events HTTP/1.1\r\nHost: harp\r\nCookie: {cookie}\r\n\r\n");
    let open = |_| {
        let mut lines = BufReader::new(server.connect(&request)).lines();
        assert_eq!(lines.next().unwrap().unwrap(), "HTTP/1.1 200 OK");
        lines
    };
    let _streams: Vec<_> = (0..520).map(open).collect();
    assert_eq!(a.press(&sheet, "#btn-hp-minus").text("#stat-hp-current"), "19");
}

#[test]
fn a_learners_game_does_not_hear_of_a_siblings() {
    let (mut server, a, b, _) = two_devices();
    let games = ["Ada", "Bea"].map(|name| a.new_learner(name));
    let streams = games.each_ref().map(|page| Stream::of(&b, &b.open(&page.path)));
    a.press(&games[0], "#btn-start-round");
    server.stop();
    assert_eq!(streams.map(Stream::changes_until_end), [1, 0]);
}
