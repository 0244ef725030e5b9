use std::fmt::Write;

use sha2::{Digest, Sha256};

use crate::support::{playing, sources};

#[test]
fn assets_are_hashed_compressed_and_kept_for_good() {
    let (_server, player, sheet) = playing();
    let linked = sheet.all("script, link:not([rel=manifest], [rel=expect]), use");
    assert!(linked.len() > 10);
    for element in linked {
        let url = element.attr("src").or(element.attr("href")).unwrap().split('#').next().unwrap();
        assert_eq!(url.rsplit('.').nth(1).map(str::len), Some(16), "{url}");
        let asset = player.with("Accept-Encoding", "gzip").get(url);
        let is_packed = ["image/png", "font/woff2"].contains(&asset.header("content-type"));
        let encoding = if is_packed { "" } else { "gzip" };
        assert_eq!((asset.status, asset.header("content-encoding")), (200, encoding), "{url}");
        assert!(
            asset.header("cache-control").contains("immutable")
                && asset.header("set-cookie").is_empty()
        );
    }
}

#[test]
fn the_fonts_name_holds_its_hash() {
    let font = std::fs::read_dir("static/fonts").unwrap().next().unwrap().unwrap();
    let mut hash = String::new();
    for byte in &Sha256::digest(std::fs::read(font.path()).unwrap())[..8] {
        write!(hash, "{byte:02x}").unwrap();
    }
    assert!(font.file_name().to_str().unwrap().contains(&hash));
    let (_server, _, sheet) = playing();
    let path = format!("/fonts/{}", font.file_name().display());
    assert!(
        sheet.attr("link[as=font]", "href").ends_with(&path)
            && sources("static/css").contains(&path)
    );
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
