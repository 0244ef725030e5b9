//! Static files, and the headers of pages.

use std::fs;

use crate::support::{playing, sources};

#[test]
fn assets_share_a_hashed_prefix_and_are_compressed_and_kept_for_good() {
    let (_server, player, sheet) = playing();
    let prefix = sheet.attr("link[rel=icon]", "href").strip_suffix("favicon.svg").unwrap();
    let hash = prefix.strip_prefix("/static/").unwrap().trim_end_matches('/');
    assert!(hash.len() == 16 && hash.chars().all(|c| c.is_ascii_hexdigit()), "{prefix}");

    let linked = sheet.all("script, link:not([rel=manifest], [rel=expect]), use");
    assert!(linked.len() > 8);
    for element in linked {
        let url = element.attr("src").or(element.attr("href")).unwrap().split('#').next().unwrap();
        assert!(url.starts_with(prefix), "{url}");
        let asset = player.with("Accept-Encoding", "gzip").get(url);
        let is_packed = ["image/png", "font/woff2"].contains(&asset.header("content-type"));
        let encoding = if is_packed { "" } else { "gzip" };
        assert_eq!((asset.status, asset.header("content-encoding")), (200, encoding), "{url}");
        assert_ne!(asset.header("content-type"), "text/plain", "{url}");
        assert!(
            asset.header("cache-control").contains("immutable")
                && asset.header("set-cookie").is_empty()
        );
    }
}

#[test]
fn a_file_keeps_its_lines_and_is_cached_only_under_the_present_hash() {
    let (_server, player, sheet) = playing();
    let prefix = sheet.attr("link[rel=icon]", "href").strip_suffix("favicon.svg").unwrap();
    for file in ["css/base.css", "js/net/queue.js", "licenses/htmx.txt"] {
        let written = fs::read_to_string(format!("static/{file}")).unwrap();
        let hashed = player.get(&format!("{prefix}{file}")).body;
        assert_eq!(hashed.trim_end().lines().count(), written.trim_end().lines().count());
        if file.starts_with("licenses/") {
            assert_eq!(hashed, written);
        } else {
            let mut lines = hashed.lines().zip(written.lines());
            assert!(lines.all(|(a, b)| a == b.trim_start() || a.is_empty()));
        }
        let plain = player.get(&format!("/static/{file}"));
        assert_eq!((plain.header("cache-control"), &plain.body), ("no-cache", &written));
        assert_eq!(player.get(&format!("/static/0123456789abcdef/{file}")).status, 404);
    }
    let css = |names: &str| player.get(&format!("{prefix}css/{names}.css")).body;
    assert_eq!(css("parts,base,parts"), format!("{}\n{}", css("parts"), css("base")));
    for path in ["", "css", "css/base,none.css", "%2e%2e%2fCargo.toml", "%ff"] {
        assert_eq!(player.get(&format!("{prefix}{path}")).status, 404, "{path}");
    }
}

#[test]
fn a_page_s_modules_come_as_two_scripts() {
    let (_server, player, sheet) = playing();
    let url = sheet.attr("script", "src");
    let [own, common] =
        ["sheet", "common"].map(|name| player.get(&url.replace("sheet", name)).body);
    for (module, counts) in [("net/queue", [0, 1]), ("pending/edits", [1, 0])] {
        assert_eq!(
            [&own, &common].map(|it| it.matches(&format!("// js/{module}.js\n")).count()),
            counts
        );
    }
    assert_eq!(player.get(&url.replace("sheet", "none")).status, 404);
}

#[test]
fn the_preloaded_font_is_the_one_that_the_styles_name() {
    let (_server, _, sheet) = playing();
    let (_, name) = sheet.attr("link[as=font]", "href").rsplit_once("/fonts/").unwrap();
    assert!(sources("static/css").contains(&format!("url(\"../fonts/{name}\")")));
}

#[test]
fn pages_are_strict_compressed_and_never_cached() {
    let (_server, player, sheet) = playing();
    for page in [&sheet, &player.open("/characters"), &player.get("/nowhere")] {
        let policy = page.header("content-security-policy");
        assert!(policy.contains("default-src 'self'") && policy.contains("frame-ancestors 'none'"));
        assert!(!policy.contains("unsafe") && !page.has("[style], style, script:not([src])"));
        assert_eq!(page.header("cache-control"), "no-store");
        assert_eq!(page.header("referrer-policy"), "same-origin");
    }
    assert_eq!(
        player.with("Accept-Encoding", "gzip").get(&sheet.path).header("content-encoding"),
        "gzip"
    );
    let tap = player.htmx().with("Accept-Encoding", "gzip").post(&sheet.form("#btn-hp-minus"));
    assert_eq!(tap.text("#stat-hp-current"), "19", "a small reply goes as it is");
}

#[test]
fn no_template_writes_a_path_of_its_own() {
    let templates = sources("templates");
    for attribute in ["href", "src", "action", "hx-post", "hx-get"] {
        assert!(templates.contains(attribute) && !templates.contains(&format!("{attribute}=\"/")));
    }
}
