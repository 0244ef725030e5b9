//! Imports run one way between the layers, and the pure layers do no I/O.

use std::fs;

use crate::files_in;

/// The dependencies that do no I/O and need no runtime. A new one is impure until it is listed.
const PURE_CRATES: &str = "dugong encoding_rs encoding_rs_io include_dir indexmap jiff rand rustc_hash serde \
    serde_json serde_path_to_error serde_urlencoded sha2 slug strsim strum thiserror toml toml_parser \
    unicode_normalization uuid";
/// `io` is for its traits: an importer reads whatever its caller has opened.
const PURE_PARTS_OF_STD: &str =
    "any array borrow cell cmp collections convert fmt io iter mem ops rc slice str sync";
/// Signs of async code, printing, the clock or global random numbers, which pure crates offer too.
const IMPURE_WORDS: &str = "async .await ::now ::system rand::rng rand::random ThreadRng new_v4 println eprintln ::stdin ::stdout ::stderr";

/// Each name that follows `root::`. A group keeps its `{`, so it is never an allowed name.
fn used_under(root: &str, code: &str) -> Vec<String> {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    let prefix = format!("{root}::");
    let starts =
        code.match_indices(&prefix).filter(|(at, _)| !code.split_at(*at).0.ends_with(is_in_name));
    let name = |rest: &str| rest.split(|c| !is_in_name(c) && c != '{').next().unwrap().to_owned();
    starts.map(|(at, _)| name(code.split_at(at + prefix.len()).1)).collect()
}

/// The layers that this code uses, other than the allowed ones.
fn forbidden_layers(code: &str, allowed: &str) -> Vec<String> {
    let mut used = used_under("crate", code);
    used.retain(|layer| !allowed.split(' ').any(|it| it == layer));
    // `super` can climb out of a layer too.
    let above = used_under("super", code).into_iter();
    used.extend(above.filter(|layer| ["cli", "web", "store"].contains(&layer.as_str())));
    used
}

/// The crates, parts of `std` and words in this code that a pure layer may not use.
fn impurities(code: &str) -> Vec<String> {
    let lists = |list: &str, name: &str| list.split_whitespace().any(|it| it == name);
    let manifest: toml::Table = fs::read_to_string("Cargo.toml").unwrap().parse().unwrap();
    let crates = manifest["dependencies"].as_table().unwrap().keys().map(|it| it.replace('-', "_"));
    let crates = crates.filter(|it| !lists(PURE_CRATES, it) && !used_under(it, code).is_empty());
    let of_std = used_under("std", code).into_iter().filter(|it| !lists(PURE_PARTS_OF_STD, it));
    let is_used = |word: &&str| {
        let mut rests = code.split(*word).skip(1);
        rests.any(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    crates.chain(of_std).chain(IMPURE_WORDS.split(' ').filter(is_used).map(str::to_owned)).collect()
}

fn code_of(layer: &str) -> String {
    let text: String = files_in(&format!("src/{layer}")).into_values().collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn imports_run_one_way() {
    for (layer, below) in [
        ("rules", "rules"),
        ("transfer", "rules transfer"),
        ("store", "rules store"),
        ("web", "rules transfer store web"),
    ] {
        assert_eq!(forbidden_layers(&code_of(layer), below), [""; 0], "in src/{layer}");
    }
}

#[test]
fn the_rules_and_the_importers_are_pure() {
    for layer in ["rules", "transfer"] {
        assert_eq!(impurities(&code_of(layer)), [""; 0], "in src/{layer}");
    }
}

#[test]
fn each_kind_of_breach_is_seen() {
    for (code, expected) in [
        ("use crate::store::Store;", "store"),
        ("use crate::{rules, web};", "{rules"),
        ("use super::super::web::App;", "web"),
    ] {
        assert_eq!(forbidden_layers(code, "rules"), [expected]);
    }
    for (code, expected) in [
        ("tokio::spawn(work)", "tokio"),
        ("use axum_extra::extract;", "axum_extra"),
        ("std::fs::read(path)", "fs"),
        ("pub async fn play()", "async"),
        ("Timestamp::now()", "::now"),
        ("roll(&mut rand::rng())", "rand::rng"),
    ] {
        assert_eq!(impurities(code), [expected]);
    }
}
