//! Who may see and change what.

use std::collections::BTreeSet;

use crate::support::{Form, Server, Visitor, playing};

const UNKNOWN: &str = "00000000-0000-4000-8000-000000000000";
const RULEBOOK: &str = "format = 1\ntitle = 'Ada’s book'";

/// Every route that names something by id, with a form that its owner may post.
/// In this order, each succeeds.
fn owned_routes(hero: &str) -> Vec<(&'static str, Option<Form>)> {
    let post = |fields: &[(&str, &str)]| {
        Some(fields.iter().fold(Form::to(""), |form, (name, value)| form.set(name, value)))
    };
    vec![
        ("/characters/{id}", None),
        ("/characters/{id}/journal", None),
        ("/characters/{id}/journal/drop", post(&[("step", "1")])),
        ("/characters/{id}/leave", None),
        ("/characters/{id}/leave", post(&[])),
        ("/characters/{id}/actions", post(&[("do", "add-item"), ("name", "Rope")])),
        ("/characters/{id}/fight", post(&[("do", "add"), ("name", "Rat"), ("hp", "3")])),
        ("/characters/{id}/undo", post(&[])),
        ("/characters/{id}/redo", post(&[])),
        ("/characters/{id}/notes", post(&[("notes", "Mine")])),
        ("/characters/{id}/export", None),
        ("/characters/{id}/share", None),
        ("/characters/{id}/print", None),
        ("/characters/{id}/map", None),
        ("/characters/{id}/title", None),
        ("/characters/{id}/section", post(&[("section", "1"), ("note", "Mine")])),
        ("/characters/{id}/bookmarks", post(&[])),
        ("/characters/{id}/bookmarks", post(&[("restore", "1")])),
        ("/characters/{id}/bookmarks", post(&[("remove", "1")])),
        ("/characters/{id}/rewind", post(&[("visit", "1")])),
        ("/characters/{id}/fight-again", post(&[("visit", "1"), ("fight", "1")])),
        ("/characters/{id}/again", post(&[])),
        ("/maps/{id}", None),
        ("/maps/{id}/download", None),
        ("/maps/{id}/section", post(&[("section", "1"), ("note", "Also mine")])),
        ("/maps/{id}/rename", post(&[("name", "Ada’s saga")])),
        ("/characters/{id}/title", post(&[("title", "Book 1")])),
        ("/characters/{id}/move-on", post(&[("title", "Book 2")])),
        ("/characters/{id}/rename", post(&[("name", "Cy")])),
        ("/characters/{id}/duplicate", post(&[])),
        ("/characters/{id}/delete", post(&[])),
        ("/characters/{id}/restore", post(&[])),
        ("/encounters/{id}", None),
        ("/encounters/{id}/journal", None),
        ("/encounters/{id}/journal/drop", post(&[("step", "1")])),
        ("/documents/{id}/download", None),
        ("/encounters/{id}/actions", post(&[("do", "add"), ("name", "Rat")])),
        ("/encounters/{id}/heroes", post(&[("character", hero)])),
        ("/encounters/{id}/creatures", None),
        ("/encounters/{id}/party", post(&[])),
        ("/encounters/{id}/save-combatant", post(&[("combatant", "1")])),
        ("/encounters/{id}/share", post(&[])),
        ("/encounters/{id}/stop-sharing", post(&[])),
        ("/encounters/{id}/name", post(&[("name", "Ford")])),
        ("/encounters/{id}/undo", post(&[])),
        ("/encounters/{id}/redo", post(&[])),
        ("/encounters/{id}/rename", post(&[("name", "Bridge")])),
        ("/encounters/{id}/duplicate", post(&[])),
        ("/encounters/{id}/delete", post(&[])),
        ("/encounters/{id}/restore", post(&[])),
        ("/roster/{id}", None),
        ("/roster/{id}", post(&[("hp", "9")])),
        ("/roster/{id}/delete", post(&[])),
        ("/roster/{id}/restore", post(&[])),
        ("/arithmancy/{id}", None),
        ("/arithmancy/{id}/actions", post(&[("do", "start")])),
        ("/arithmancy/{id}/trunk", None),
        ("/arithmancy/{id}/trunk", post(&[("do", "wear"), ("item", "ember")])),
        ("/arithmancy/{id}/progress", None),
        ("/arithmancy/{id}/settings", post(&[("pace", "untimed")])),
        ("/arithmancy/{id}/worksheet", None),
        ("/arithmancy/{id}/lock", post(&[("locked", "true")])),
        ("/arithmancy/{id}/rename", post(&[("name", "Dee")])),
        ("/arithmancy/{id}/delete", post(&[])),
        ("/arithmancy/{id}/restore", post(&[])),
        ("/rulebooks/{id}", None),
        ("/rulebooks/{id}", post(&[("text", RULEBOOK)])),
        ("/rulebooks/{id}/download", None),
        ("/rulebooks/{id}/delete", post(&[])),
        ("/rulebooks/{id}/restore", post(&[])),
    ]
}

/// The routes without an id. Each acts on the visitor's own things only.
const OPEN_PAGES: [&str; 24] = [
    "/storage",
    "/roster",
    "/roster/new",
    "/access",
    "/devices",
    "/recover",
    "/manifest.webmanifest",
    "/worker.js",
    "/import",
    "/export",
    "/print",
    "/odds",
    "/odds/fight",
    "/rulebooks",
    "/rulebooks/new",
    "/rulebooks/guide",
    "/",
    "/arithmancy",
    "/arithmancy/progress",
    "/encounters",
    "/healthz",
    "/characters",
    "/characters/new",
    "/books",
];
const OPEN_FORMS: [&str; 7] = [
    "/arithmancy",
    "/encounters",
    "/characters/new/stats",
    "/characters/new/roll",
    "/characters/new/choose",
    "/characters/new/start",
    "/preferences",
];

/// In `assets.rs`, `rulebooks.rs`, `devices.rs`, `encounters/`, `storage/` and `two_devices/`.
const TESTED_ELSEWHERE: [&str; 15] = [
    "/storage/empty-trash",
    "/storage/{id}/delete",
    "/view/{id}",
    "/view/{id}/events",
    "/events",
    "/characters/new/cancel",
    "/devices/{id}/rename",
    "/static/{*file}",
    "/rulebooks/upload",
    "/devices/link",
    "/devices/key",
    "/devices/no-key",
    "/devices/delete-all",
    "/devices/{id}/sign-out",
    "/link/{id}",
];

fn status(visitor: &Visitor, route: &str, id: &str, form: Option<&Form>) -> u16 {
    let url = route.replace("{id}", id);
    match form {
        Some(form) => visitor.post(&Form { url, fields: form.fields.clone() }).status,
        None => visitor.get(&url).status,
    }
}

/// Changes whenever anything that a player owns does.
fn fingerprint(server: &Server) -> [i64; 4] {
    [
        "SELECT sum(length(state) + cursor + played_at % 1000000007 + (deleted_at IS NULL)) FROM documents WHERE player_id = 1",
        "SELECT sum(length(state) + played_at % 1000000007) + 0 FROM drafts WHERE player_id = 1 GROUP BY player_id",
        "SELECT (SELECT count(*) FROM steps) + (SELECT count(*) FROM notes) + (SELECT count(*) FROM bookmarks)
              + (SELECT coalesce(sum(length(state)), 0) FROM lore) + (SELECT sum(length(name)) FROM titles)",
        "SELECT count(*) FROM players",
    ]
    .map(|sql| server.sql(sql))
}

#[test]
fn this_file_lists_every_route() {
    let rows = include_str!("../../src/web/urls/paths.rs").split(" = \"").skip(1);
    let declared: BTreeSet<_> = rows.map(|row| row.split('"').next().unwrap()).collect();
    let owned = owned_routes(UNKNOWN).into_iter().map(|(route, _)| route);
    assert_eq!(
        declared,
        owned.chain(OPEN_PAGES).chain(OPEN_FORMS).chain(TESTED_ELSEWHERE).collect()
    );
}

#[test]
fn only_the_owner_reaches_what_has_an_id() {
    let (server, owner, sheet) = playing();
    let (table, game) = (owner.new_encounter(), owner.new_learner("Cy"));
    let (hero, encounter) = (sheet.id(), table.id());
    let book = owner.new_rulebook(RULEBOOK);
    let map = owner.map_of(&owner.walk(&sheet, "1"));
    let roster = owner.submit(&Form::to("/roster").fill("name=Ann&side=party"));
    let creature = owner.open(roster.attr(".roster-entry a", "href"));
    let stranger = server.visitor();
    stranger.new_hero("Bea");

    for (route, form) in owned_routes(hero) {
        let (id, of_other_kind) = match route.split('/').nth(1) {
            Some("characters") => (hero, encounter),
            Some("encounters") => (encounter, game.id()),
            Some("roster") => (creature.id(), encounter),
            Some("documents") => (encounter, map.id()),
            Some("maps") => (map.id(), hero),
            Some("rulebooks") => (book.id(), hero),
            _ => (game.id(), hero),
        };
        let (before, form) = (fingerprint(&server), form.as_ref());
        for visitor in [&stranger, &stranger.htmx(), &server.visitor(), &server.visitor().htmx()] {
            assert_eq!(status(visitor, route, id, form), 404, "{route}");
        }
        for unknown in [UNKNOWN, of_other_kind, "17", "%FF"] {
            assert_eq!(status(&owner, route, unknown, form), 404, "{route}");
        }
        assert_eq!(fingerprint(&server), before, "{route}");

        let expected = match route {
            // The hero has no fight to remember.
            "/characters/{id}/fight-again" => 409,
            _ if form.is_some() || route.ends_with("/map") => 303,
            _ => 200,
        };
        assert_eq!(status(&owner, route, id, form), expected, "{route}");
        assert!(form.is_some() || fingerprint(&server) == before, "a GET of {route} wrote");
    }
}

#[test]
fn the_open_routes_show_and_change_nothing_of_anothers() {
    let (server, owner, _sheet) = playing();
    owner.enter(&owner.new_encounter(), "#edit-name", "Ada’s ambush");
    owner.new_learner("Ada junior");
    owner.submit(&Form::to("/roster").set("name", "Ada’s imp"));
    owner.new_rulebook(RULEBOOK);
    let draft = owner.press(&owner.open("/characters/new"), "#btn-roll-stats");
    let start = owner.press(&draft, "[data-talent=stealth]").form("#btn-start-adventure");
    let before = fingerprint(&server);

    let newcomer = server.visitor();
    for path in OPEN_PAGES {
        let page = newcomer.open(path);
        assert!(!page.body.contains("Ada") && !page.has(".stat-rolled"), "{path}");
    }
    assert_eq!(fingerprint(&server), before);

    let form = start.set("choice", "talent").set("option", "instinct").fill("hp=8&luck=1&name=Bo");
    let stranger = server.visitor();
    assert_eq!(
        OPEN_FORMS.map(|route| status(&stranger, route, "", Some(&form))),
        [303, 303, 303, 303, 303, 404, 303]
    );
    assert_eq!(
        OPEN_FORMS.map(|route| status(&server.visitor(), route, "", Some(&form))),
        [303, 303, 303, 303, 422, 404, 303]
    );
    assert_eq!(fingerprint(&server)[..3], before[..3]);
    assert_eq!(OPEN_FORMS.map(|route| status(&owner, route, "", Some(&form))), [303; 7]);
}

#[test]
fn the_cookie_is_lasting_private_and_stored_only_as_a_hash() {
    let server = Server::start();
    let player = server.visitor();
    let cookie = player.get("/").header("set-cookie").to_owned();
    assert!(
        ["HttpOnly", "SameSite=Lax", "Path=/", "Max-Age=63"]
            .iter()
            .all(|part| cookie.contains(part))
    );
    assert!(!cookie.contains("Secure"));

    let token = cookie.split(['=', ';']).nth(1).unwrap();
    assert!(player.new_hero("Ada").header("set-cookie").contains(token), "it is renewed");
    let stored =
        ["harp.db", "harp.db-wal"].map(|name| std::fs::read(server.file(name)).unwrap()).concat();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("Ada") && !stored.contains(token));
}

#[test]
fn a_weak_token_is_replaced() {
    let server = Server::start();
    let page = server.visitor().with("Cookie", "harp_player=1").get("/");
    assert_eq!(page.header("set-cookie").split(['=', ';']).nth(1).unwrap().len(), 43);
}

#[test]
fn quick_first_taps_make_one_player() {
    let server = Server::start();
    let player = server.visitor();
    let roll = player.open("/").form("#btn-roll-stats");
    std::thread::scope(|taps| {
        for _ in 0..8 {
            taps.spawn(|| assert_eq!(player.post(&roll).status, 303));
        }
    });
    assert_eq!((server.count("players"), server.count("drafts")), (1, 1));
}

#[test]
fn another_site_cannot_post_or_replace_the_cookie() {
    let (server, player, sheet) = playing();
    for (header, value) in [
        ("Origin", "http://elsewhere.test"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ] {
        for (visitor, form) in [
            (&player, sheet.form("#btn-hp-minus")),
            (&server.visitor(), Form::to("/characters/new/roll")),
        ] {
            let page = visitor.with(header, value).post(&form);
            assert_eq!((page.status, page.header("set-cookie")), (403, ""));
            assert!(page.alert().contains("another site"));
        }
    }
    let page = player.with("Origin", &server.url()).press(&sheet, "#btn-hp-minus");
    assert_eq!(page.text("#stat-hp-current"), "19");
}

/// Every route but the ways in, with a form for those that take one.
fn guarded_routes(hero: &str) -> Vec<(&'static str, Option<Form>)> {
    let posts = OPEN_FORMS
        .into_iter()
        .chain(TESTED_ELSEWHERE)
        .chain(["/import", "/roster"])
        .map(|route| (route, Some(Form::to(""))));
    let all =
        owned_routes(hero).into_iter().chain(OPEN_PAGES.map(|route| (route, None))).chain(posts);
    let is_open = |route| {
        ["/access", "/recover", "/link/{id}", "/preferences", "/healthz", "/manifest.webmanifest"]
            .contains(&route)
            || route == "/worker.js"
            || route.starts_with("/static/")
            || route.starts_with("/view/")
    };
    all.filter(|(route, _)| !is_open(route)).collect()
}

#[test]
fn a_childs_device_reaches_only_arithmancy_and_deletes_nothing() {
    let (server, parent, sheet) = playing();
    let (child, game) = (server.visitor(), parent.new_learner("Mina"));
    let opened = child.follow(&parent.new_link("#btn-link-child"));
    assert_eq!(
        (opened.path.as_str(), opened.texts("#menu a.menu-item")),
        ("/arithmancy", vec!["Arithmancy".to_owned(), "For grown-ups".to_owned()])
    );
    assert!(
        opened.has(".learner-card") && !opened.has(".btn-delete, #key-reminder, #recover-link")
    );

    for (route, form) in guarded_routes(sheet.id()).into_iter().filter(|(route, _)| *route != "/") {
        let is_allowed = route == "/events"
            || (route.starts_with("/arithmancy")
                && !route.ends_with("/delete")
                && !route.ends_with("/lock"));
        let (before, id) = (
            fingerprint(&server),
            if route.starts_with("/arithmancy") { game.id() } else { sheet.id() },
        );
        let status = status(&child, route, id, form.as_ref());
        assert_eq!(status == 403, !is_allowed, "{route}");
        assert!(is_allowed || fingerprint(&server) == before, "{route}");
    }

    let cookie = opened.header("set-cookie").split(';').next().unwrap();
    assert_eq!(
        server.visitor().with("Cookie", &cookie.replace("child-", "")).get(&sheet.path).status,
        404
    );
    parent.press(&parent.open("/devices"), ".device:last-child .btn-sign-out");
    assert_eq!(child.open("/").path, "/characters/new");
}

#[test]
fn a_childs_device_has_no_home_page_if_arithmancy_is_off() {
    let (mut server, parent, _sheet) = playing();
    let child = server.visitor();
    child.follow(&parent.new_link("#btn-link-child"));
    server.restart_with_flags("--no-arithmancy");
    assert_eq!(child.get("/").status, 403);
}

#[test]
fn strangers_and_children_reach_the_ways_in_and_their_preferences() {
    let server = Server::with_flags("--access-code sesame");
    let (parent, child) = (server.visitor(), server.visitor());
    parent.enter(&parent.open("/"), "#input-code", "sesame");
    child.follow(&parent.new_link("#btn-link-child"));
    let link = parent.new_link("#btn-link-device");

    for visitor in [&server.visitor(), &child] {
        for path in ["/recover", &link, "/healthz", "/manifest.webmanifest", "/static/icons.svg"] {
            assert_eq!(visitor.get(path).status, 200, "{path}");
        }
        assert_eq!(visitor.post(&Form::to("/preferences").set("language", "fr")).status, 303);
        assert_eq!(visitor.open("/recover").attr("html", "lang"), "fr");
    }
}

#[test]
fn an_access_code_closes_every_route_to_strangers() {
    let server = Server::with_flags("--access-code sesame");
    let (player, stranger) = (server.visitor(), server.visitor());
    for (route, form) in guarded_routes(UNKNOWN) {
        assert_eq!(
            status(&stranger, route, UNKNOWN, form.as_ref()),
            if form.is_some() { 403 } else { 303 },
            "{route}"
        );
    }
    let gate = player.open("/odds");
    let refused = player.post(&gate.typed("#input-code", "Sesame"));
    assert_eq!(
        (refused.status, refused.attr("#input-code", "value"), server.count("players")),
        (403, "Sesame", 0)
    );

    player.enter(&gate, "#input-code", " sesame ");
    let sheet = player.new_hero("Ada");
    assert_eq!(server.visitor().follow(&player.new_link("#btn-link-device")).path, sheet.path);
    assert_eq!(
        stranger
            .enter(
                &stranger.open(gate.attr("#recover-link", "href")),
                "#input-key",
                &player.new_key()
            )
            .path,
        sheet.path
    );
}
