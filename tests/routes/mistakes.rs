//! The messages for the mistakes in a rulebook.

use crate::support::{Form, Server};

const MINE: &str = r#"format = 1
title = "Mine"
[stats.life]
name = "Life"
role = "health"
max = "2d6"
[stats.might]
name = "Might"
start = 3
[stats.guard]
name = "Guard"
formula = "might + 1"
[items.pie]
name = "Pie"
[actions.eat]
name = "Eat"
when = "life < 9"
effects = [
  { take = "pie" },
  { stat = "life", add = 2 },
]
[choices.kin]
name = "Kin"
roll = "1d2"
options.elf = { name = "Elf", on = [1] }
options.orc = { name = "Orc", on = [2] }
[fight]
kind = "opposed"
dice = "2d6"
attack = "might"
damage = 2
"#;

const STEPS: &str = r#"format = 1
extends = "fighting-fantasy"
[fights.gun]
foe = ["skill"]
round = ["hero", "foe"]
[fights.gun.steps.hero]
roll = { shot = "2d6" }
cases = [
  { if = "shot < hero.skill", lose = { "foe.stamina" = 2 } },
]
[fights.gun.steps.foe]
roll = { aim = "2d6" }
cases = [
  { if = "aim < foe.skill", next = "hit" },
]
[fights.gun.steps.hit]
lose = { "hero.stamina" = "floor(aim / 2)" }
"#;

/// What the editor says of this text, or nothing if it has no mistake.
fn mistake_in(language: &str, text: &str) -> String {
    thread_local!(static SERVER: Server = Server::start());
    let author = SERVER.with(Server::visitor).with("Accept-Language", language);
    author
        .post(&Form::to("/rulebooks").set("text", text).set("try", "true"))
        .alert()
        .replacen("Line", "line", 1)
}

fn mistake(text: &str) -> String {
    mistake_in("en", text)
}

#[test]
fn each_mistake_has_its_line_and_a_hint() {
    assert_eq!(mistake(MINE), "");
    for (right, wrong, expected) in [
        ("format = 1", "format = 2", "line 1: this Harp reads files that begin with `format = 1`"),
        ("\"Mine\"", "\"Mine", "line 2: "),
        ("role =", "rol =", "line 5: unknown key `rol`; did you mean `role`?"),
        ("\"health\"", "\"helth\"", "line 5: unknown value `helth`; did you mean `health`?"),
        ("name = \"Might\"\n", "", "line 7: missing key `name`"),
        (
            "max = \"2d6\"",
            "max = \"2d0\"",
            "line 6: in `2d0`, at character 3: a die has 1 to 1000 sides",
        ),
        ("max = \"2d6\"", "max = \"1d6-1\"", "line 6: a maximum must be 1 or more"),
        ("start = 3", "start = 3.5", "line 9: a whole number, or a formula"),
        ("might + 1", "mihgt + 1", "line 12: unknown stat or name `mihgt`; did you mean `might`?"),
        ("might + 1", "might + 1d6", "line 12: no dice"),
        (
            "start = 3",
            "formula = \"guard\"",
            "line 9: these formulas make a cycle: might → guard → might",
        ),
        ("start = 3", "start = \"life\"", "line 9: a start can name only its own `max`"),
        ("max = \"2d6\"", "", "line 5: a health stat needs a `max` or a `start`"),
        ("items.pie", "items.life", "line 13: the id `life` is used twice"),
        ("items.pie", "items.d6", "line 13: `d6` means something in a formula"),
        ("items.pie", "items.\"Pie <b>\"", "line 13: the id `Pie <b>` must be"),
        ("life < 9", "lief < 9", "line 17: unknown stat or name `lief`"),
        ("take = \"pie\"", "take = \"cake\"", "line 19: unknown item `cake`; use one of `pie`"),
        ("stat = \"life\"", "stat = \"guard\"", "line 20: `guard` comes from a formula"),
        ("add = 2", "add = 2, set = 3", "line 18: an effect is `stat` with one of"),
        ("on = [2]", "on = [1]", "line 24: a roll of 1 must be in the `on` of exactly one option"),
        ("role = \"health\"", "", "line 27: a fight needs a stat with the health role"),
        ("damage = 2", "", "line 28: an opposed fight has `damage`"),
        ("dice = \"2d6\"", "dice = \"100d6\"", "line 29: `100d6` has more than 100 results"),
        ("attack = \"might\"", "attack = \"skill\"", "line 30: unknown stat `skill`"),
    ] {
        let found = mistake(&MINE.replacen(right, wrong, 1));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(mistake(&"#".repeat(256 * 1024 + 1)).contains("at most 256 KiB"));
}

#[test]
fn what_comes_along_with_pasted_text_is_named() {
    for (text, hint) in [
        (format!("```toml\n{MINE}```"), "backticks"),
        (MINE.replace("\"Mine\"", "“Mine”"), "straight quotes"),
        (MINE.replace("title = ", "title =\u{a0}"), "no-break space"),
    ] {
        assert!(mistake(&text).contains(hint), "{hint}");
    }
}

#[test]
fn each_mistake_in_a_fight_has_its_line_and_a_hint() {
    assert_eq!(mistake(STEPS), "");
    for (right, wrong, expected) in [
        (
            "hero.skill",
            "hero.skil",
            "line 9: unknown stat or name `hero.skil`; did you mean `hero.skill`?",
        ),
        ("hero.skill", "skill", "line 9: say whose `skill` this is"),
        ("foe.skill", "foe.luck", "line 14: this fight’s foe has no `luck`"),
        (
            "shot < ",
            "shot.doubel + ",
            "line 9: unknown stat or name `shot.doubel`; did you mean `shot.double`?",
        ),
        ("next = \"hit\"", "next = \"hti\"", "line 14: unknown step `hti`; did you mean `hit`?"),
        (", next = \"hit\"", "", "line 16: the step `hit` cannot be reached"),
        (
            "steps.hit]",
            "steps.hit]\nnext = \"hit\"",
            "line 16: the step `hit` is in a loop with no roll",
        ),
        ("aim / 2", "aim / 0", "line 17: in `floor(aim / 0)`, at character"),
        ("aim / 2", "shot / 2", "line 11: `shot` may be read before it is rolled"),
        ("lose = { \"foe.stamina\"", "set = { stamina", "line 6: `stamina` is set but never read"),
        ("shot < ", "2 < shot < ", "line 9: in `2 < shot < hero.skill`, join conditions"),
        ("stamina\" = 2", "stamina\" = -2", "line 9: a loss or a gain is never below 0"),
        ("shot < ", "1d6 < ", "line 9: "),
    ] {
        let found = mistake(&STEPS.replacen(right, wrong, 1));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(mistake(&STEPS.replace("aim / 2", "aim / foe.skill")).contains("division by zero"));
    let french = mistake_in("fr", &STEPS.replace("\"hit\"", "\"hti\""));
    assert_eq!(french, "Ligne 14 : étape inconnue `hti` ; vouliez-vous dire `hit` ?");
}

#[test]
fn a_variant_is_blamed_on_its_own_line() {
    let variant = |line: &str| {
        mistake(&format!("format = 1\nextends = 'fighting-fantasy'\ntitle = 'Mine'\n{line}"))
    };
    assert!(
        variant("stats.provisions = false")
            .starts_with("line 4: this removes `provisions`, but `actions.eat` still uses it")
    );
    assert!(variant("stats.skill.strat = 9").starts_with("line 4: unknown key `strat`"));
    assert!(
        mistake("format = 1\nextends = 'hapr'")
            .starts_with("line 2: unknown built-in book `hapr`; did you mean `harp`?")
    );
}

#[test]
fn a_name_or_a_text_past_its_limit_has_its_line() {
    let long = |length| format!("\"{}\"", "é".repeat(length));
    for (right, wrong, expected) in [
        ("\"Might\"", long(81), "line 8: this text has 81 characters, and can have at most 80"),
        ("\"Pie\"", long(61), "line 14: this text has 61 characters, and can have at most 60"),
        ("\"Pie\"", "\" \"".into(), "line 14: this name cannot be blank"),
        ("\"Orc\"", "{ fr = \"O\\nrc\" }".into(), "line 26: a name must be on one line"),
        ("damage = 2", format!("damage = 2\nhelp = {}", long(2001)), "line 32: this text has 2001"),
    ] {
        let found = mistake(&MINE.replacen(right, &wrong, 1));
        assert!(found.starts_with(expected), "{found}");
    }
    assert!(
        mistake_in("fr", &MINE.replace("\"Pie\"", "''")).ends_with("ce nom ne peut pas être vide")
    );
}
