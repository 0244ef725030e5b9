//! One player on many devices.

use crate::support::{Form, Page, Server, playing};

const LINK: &str = "#btn-link-device";
const CHILD_LINK: &str = "#btn-link-child";
const MINUTE: i64 = 60_000_000;

#[test]
fn a_link_asks_first_and_works_once_with_a_new_token() {
    let (server, player, sheet) = playing();
    let made = player.post(&player.open("/devices").form(LINK));
    assert!(made.status == 200 && made.has("#link-code path") && made.has("#local-link"));
    let link = made.text("#device-link").replace(&server.url(), "");
    assert!(!player.open("/devices").has("#device-link"));

    let phone = server
        .visitor()
        .with("User-Agent", "Mozilla/5.0 (Linux; Android 14) Chrome/140 Safari/537.36");
    server.visitor().open(&link);
    let asked = phone.open(&link);
    assert!(!asked.has("#own-things") && server.count("devices") == 1);
    assert_eq!(phone.press(&asked, "#btn-confirm-link").path, sheet.path);
    let old_cookie = asked.header("set-cookie").split(';').next().unwrap();
    assert_eq!(server.visitor().with("Cookie", old_cookie).get(&sheet.path).status, 404);
    assert_eq!(player.open("/devices").texts(".device b"), ["A browser", "Chrome · Android"]);

    for late in
        [server.visitor().get(&link), server.visitor().post(&asked.form("#btn-confirm-link"))]
    {
        assert!(late.status == 404 && late.alert().contains("has been used"));
    }
}

#[test]
fn a_device_that_misses_the_reply_to_linking_can_ask_again() {
    let (server, player, _sheet) = playing();
    let forms = [
        Form::to(&player.new_link(LINK)),
        Form::to(&player.new_link(CHILD_LINK)),
        Form::to("/recover").set("key", &player.new_key()),
    ];
    let cookie_of = |page: Page| page.header("set-cookie").split(';').next().unwrap().to_owned();
    for (form, devices) in forms.iter().zip(2..) {
        let old = cookie_of(server.visitor().get("/recover"));
        let phone = || server.visitor().with("Cookie", &old);
        let new = cookie_of(phone().post(form));
        assert!(new != old && cookie_of(phone().post(form)) == new);
        assert_eq!(server.count("devices"), devices);
    }

    let link = player.new_link(LINK);
    let old = cookie_of(server.visitor().get(&link));
    let phone = || server.visitor().with("Cookie", &old);
    let new = cookie_of(phone().post(&Form::to(&link)));
    assert_eq!(cookie_of(phone().get(&link)), new);
    assert_eq!(server.visitor().with("Cookie", &new).heroes(), ["Ada"]);
    server.sql("DELETE FROM devices WHERE created_at = (SELECT max(created_at) FROM devices)");
    assert_eq!(phone().get(&link).status, 404);
}

#[test]
fn a_link_lasts_ten_minutes_and_only_one_of_two_racers_gets_in() {
    let (server, player, _sheet) = playing();
    let link = player.new_link(LINK);
    for (minutes, status) in [(9, 200), (1, 404)] {
        server.sql(&format!("UPDATE passes SET created_at = created_at - {}", minutes * MINUTE));
        assert_eq!(server.visitor().get(&link).status, status);
    }
    let form = Form::to(&player.new_link(LINK));
    let racers = [(); 6]
        .map(|()| (server.visitor(), form.clone()))
        .map(|(who, form)| std::thread::spawn(move || who.post(&form).status));
    assert_eq!(
        racers.map(|it| it.join().unwrap()).iter().filter(|status| **status == 303).count(),
        1
    );
}

#[test]
fn what_the_new_device_had_comes_along_and_its_maps_join() {
    let (server, player, sheet) = playing();
    player.walk(&sheet, "1 2");
    let phone = server.visitor();
    let own = phone.enter(&phone.walk(&phone.new_hero("Bea"), "1 3"), "#section-note", "Bees");
    let custom = phone.hero_of(phone.new_rulebook("format = 1\ntitle = 'Mine'").id(), "");
    phone.new_learner("Mina");
    let keyed = phone.with("Idempotency-Key", "before linking");
    keyed.press(&own, "#btn-hp-minus5");

    let asked = phone.open(&player.new_link(LINK));
    assert!(asked.text("#own-things").contains("Bea") && !asked.has("[name=leave]"));
    phone.submit(&asked.form("#btn-confirm-link").set("leave", "true"));
    assert_eq!((player.heroes().len(), server.count("players")), (3, 1));
    assert!(
        player.open("/arithmancy").has(".learner-card")
            && player.open(&custom.path).has("#sheet-main")
    );
    assert_eq!(
        keyed.press(&own, "#btn-hp-minus5").texts("#stat-hp-current, .section-note"),
        ["15", "Bees"]
    );
    assert_eq!(player.map_of(&sheet).drawn("map-section"), ["1", "2", "3"]);
}

#[test]
fn a_device_with_another_way_to_its_things_may_leave_them_or_bring_that_way_along() {
    for (leave, heroes) in [("true", 1), ("false", 2)] {
        let (server, player, _sheet) = playing();
        let (phone, tablet) = (server.visitor(), server.visitor());
        phone.new_hero("Bea");
        tablet.follow(&phone.new_link(LINK));
        let asked = phone.open(&player.new_link(LINK));
        assert_eq!(asked.all("[name=leave]").len(), 2);
        phone.submit(&asked.form("#btn-confirm-link").set("leave", leave));
        assert_eq!([phone.heroes().len(), tablet.heroes().len()], [heroes; 2]);
        assert!(tablet.heroes().contains(&"Bea".to_owned()));
    }
}

#[test]
fn a_childs_link_or_device_lets_nobody_else_in_and_carries_nothing_off() {
    let (server, parent, _sheet) = playing();
    let (tablet, friend) = (server.visitor(), server.visitor());
    friend.new_hero("Bea");
    tablet.follow(&friend.new_link(LINK));
    tablet.follow(&parent.new_link(CHILD_LINK));
    assert_eq!([parent.heroes(), friend.heroes()], [["Ada"], ["Bea"]]);

    let asked = tablet.open(&friend.new_link(LINK));
    assert!(!asked.body.contains("Ada"));
    tablet.press(&asked, "#btn-confirm-link");
    assert_eq!([parent.heroes(), tablet.heroes()], [["Ada"], ["Bea"]]);

    let alone = server.visitor();
    alone.new_hero("Cy");
    alone.follow(&parent.new_link(CHILD_LINK));
    assert_eq!(parent.heroes(), ["Cy", "Ada"]);
}

#[test]
fn a_link_that_would_overfill_the_shelf_changes_nothing() {
    let (server, player, _sheet) = playing();
    server.fill_shelf();
    let (phone, link) = (server.visitor(), player.new_link(LINK));
    phone.new_hero("Bea");
    assert!(phone.post(&Form::to(&link)).alert().contains("at most 500"));
    assert!(phone.heroes() == ["Bea"] && phone.get(&link).status == 200);
}

#[test]
fn a_recovery_key_is_shown_once_forgives_its_typing_and_is_replaced_by_the_next() {
    let (server, player, sheet) = playing();
    let key = player.new_key();
    assert!(!player.open("/devices").body.contains(&key));
    for typed in
        [key.clone(), key.to_lowercase().replace('-', " ").replace('0', "o").replace('1', "l")]
    {
        let cleared = server.visitor();
        let page = cleared.open(cleared.open("/").attr("#recover-link", "href"));
        assert_eq!(cleared.enter(&page, "#input-key", &typed).path, sheet.path);
    }
    player.new_key();
    let refused = server.visitor().post(&Form::to("/recover").set("key", &key));
    assert_eq!((refused.status, refused.attr("#input-key", "value")), (422, key.as_str()));

    let link = player.new_link(LINK);
    assert_eq!(
        server.visitor().submit(&Form::to("/recover").set("key", &(server.url() + &link))).path,
        link
    );
}

#[test]
fn the_key_is_mentioned_once_there_is_something_to_lose_until_it_is_made_or_declined() {
    let server = Server::start();
    for declines in [true, false] {
        let player = server.visitor();
        assert!(!player.open("/characters").has("#key-reminder"));
        let sheet = player.new_hero("Ada");
        assert!(
            !sheet.has("#key-reminder") && !player.open("/characters/new").has("#recover-link")
        );
        assert!(player.walk(&sheet, "1 2 3 4 5").has("#key-reminder"));
        if declines {
            assert_eq!(
                player.press(&player.open("/characters"), "#btn-no-key").path,
                "/characters"
            );
        } else {
            player.new_key();
        }
        assert!(!player.open(&sheet.path).has("#key-reminder"));
    }
}

#[test]
fn a_device_is_signed_out_with_its_links_but_never_the_last_way_in() {
    let (server, player, sheet) = playing();
    let phone = server.visitor();
    phone.follow(&player.new_link(LINK));
    let (spare, form) =
        (phone.new_link(LINK), player.open("/devices").form(".device:last-child .btn-sign-out"));
    assert_eq!(server.visitor().post(&form).status, 404);
    let devices = player.submit(&form);
    assert_eq!([phone.get(&sheet.path).status, phone.get(&spare).status], [404, 404]);

    for last_way in [devices.form(".btn-sign-out"), Form::to(&player.new_link(CHILD_LINK))] {
        assert!(player.post(&last_way).alert().contains("no way back"));
    }
    player.new_key();
    assert!(player.press(&devices, ".btn-sign-out").has("#recover-link"));
    assert_eq!(server.count("documents"), 1);
}

#[test]
fn deleting_all_my_data_asks_first_leaves_no_trace_and_spares_others() {
    let server = &mut Server::start();
    let (player, other) = (server.visitor(), server.visitor());
    let sheet =
        player.enter(&player.walk(&player.new_hero("Zenobia"), "1"), "#section-note", "Zenobia");
    player
        .press(&player.enter(&sheet, "#notes-area", &"Zenobia ".repeat(5000)), "#btn-add-bookmark");
    player.with("Idempotency-Key", "a").new_learner("Zenobia");
    player.new_key();
    other.new_hero("Bea");

    let form = player.open("/devices").form("#btn-delete-all");
    assert_eq!((player.post(&form).status, player.heroes().len()), (422, 1));
    let landing = player.submit(&form.set("confirm", "true"));
    assert_eq!(landing.text("#all-deleted"), "All your data has been deleted.");
    assert!(!player.open("/").has("#all-deleted"));
    let left = [
        "players",
        "devices",
        "documents",
        "titles",
        "steps",
        "notes",
        "visits",
        "lore",
        "bookmarks",
        "passes",
        "request_keys",
    ];
    assert_eq!(left.map(|table| server.count(table)), [1, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
    assert_eq!(other.heroes(), ["Bea"]);
    server.stop();
    assert!(
        !String::from_utf8_lossy(&std::fs::read(server.file("harp.db")).unwrap())
            .contains("Zenobia")
    );
}

#[test]
fn no_secret_reaches_the_database_or_the_loudest_log() {
    let mut server = Server::start_with(|folder| {
        let mut command = Server::logging_command(folder);
        command.env("RUST_LOG", "trace").args(["--access-code", "open-sesame"]);
        command
    });
    let player = server.visitor();
    player.enter(&player.open("/"), "#input-code", "open-sesame");
    let (key, link, unused) = (player.new_key(), player.new_link(LINK), player.new_link(LINK));
    let cookie = server.visitor().follow(&link).header("set-cookie").to_owned();
    server.visitor().get(&link);
    player.get("/no-such-page");
    server.visitor().submit(&Form::to("/recover").set("key", &key));
    server.stop();

    let [log, database] = ["log", "harp.db"].map(|name| {
        String::from_utf8_lossy(&std::fs::read(server.file(name)).unwrap()).into_owned()
    });
    assert!(["/devices/key", "/link/", "/no-such-page"].iter().all(|path| log.contains(path)));
    let token = cookie.split(['=', ';']).nth(1).unwrap();
    for secret in [
        "open-sesame",
        token,
        &key,
        &key.replace('-', ""),
        link.trim_start_matches("/link/"),
        unused.trim_start_matches("/link/"),
    ] {
        assert!(!log.contains(secret) && !database.contains(secret), "{secret}");
    }
}

#[test]
fn the_manifest_and_its_icons_are_under_the_public_url() {
    let server = Server::with_flags("--public-url https://example.org/harp");
    let visitor = server.visitor();
    let manifest = visitor.open(visitor.open("/harp").attr("[rel=manifest]", "href"));
    let manifest: serde_json::Value = serde_json::from_str(&manifest.body).unwrap();
    assert_eq!([&manifest["start_url"], &manifest["scope"]], ["/harp/"; 2]);
    let icons = manifest["icons"].as_array().unwrap();
    assert!(!icons.is_empty());
    for icon in icons {
        let png = visitor
            .request(reqwest::Method::GET, icon["src"].as_str().unwrap())
            .send()
            .unwrap()
            .bytes()
            .unwrap();
        let width = u32::from_be_bytes(png[16..20].try_into().unwrap());
        assert_eq!(icon["sizes"], format!("{width}x{width}"));
    }
}
