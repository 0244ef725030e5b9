//! Foes as players type them, and fights without rounds.

use proptest::prelude::*;

use super::lines::printed_stats;
use crate::rules::character::{Character, FightResult};
use crate::rules::fight::LineFault::{Incomplete, TooManyNumbers, UnknownStat};
use crate::rules::fight::{FightError, LineFault};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::built_in;
use crate::rules::validate::Validate;
use crate::rules::{Game, InputError, Refusal, limits, seeded};

const FF: &str = "fighting-fantasy";

fn game(book: &str) -> Game {
    let book = built_in(book);
    Game { hero: Character::bare(&book), book, ..Game::new() }
}

/// Adds foes, and writes each as its name and its numbers in the order of the form.
fn add(game: &mut Game, fields: &[(&str, &str)]) -> Result<String, Refusal> {
    game.play(&format!("fight:add&{}", serde_urlencoded::to_string(fields).unwrap()))?;
    let stats = printed_stats(game.hero.fight_rules(&game.book).unwrap());
    let foes = game.hero.fight.iter().flat_map(|it| &it.combatants).map(|foe| {
        let numbers = stats.iter().map(|it| it.0.get(foe).map_or("?".into(), |it| it.to_string()));
        format!("{}={}", foe.name, numbers.collect::<Vec<_>>().join("/"))
    });
    Ok(foes.collect::<Vec<_>>().join(" | "))
}

fn read(book: &str, line: &str) -> Result<String, Refusal> {
    add(&mut game(book), &[("name", line)])
}

#[test]
fn a_line_is_read_as_books_print_it() {
    for (book, line, foes) in [
        (FF, "MARSH HAG  SKILL 7  STAMINA 11", "MARSH HAG=7/11"),
        (FF, "OGRE DES BOIS HABILETÉ\u{a0}: 8 ENDURANCE\u{202f}: 13", "OGRE DES BOIS=8/13"),
        (FF, "Épouvantail, endurance:13, habilete:8.", "Épouvantail=8/13"),
        (FF, "Ogre HABILETE\u{301} ８ END １３", "Ogre=8/13"),
        (FF, "Man-Orc (SKILL7, STAMINA11)", "Man-Orc=7/11"),
        (FF, "Orc 6 5", "Orc=6/5"),
        (FF, "Orc – 6/5", "Orc=6/5"),
        (FF, "7 11", "Foe=7/11"),
        (FF, "7-11", "Foe=7/11"),
        (FF, "stamina 11 skill 7", "Foe=7/11"),
        (FF, "Guard 2 SKILL 7 STAMINA 9", "Guard 2=7/9"),
        (FF, "Guard 2: 7 9", "Guard 2=7/9"),
        (FF, "Guard (2) 7 9", "Guard (2)=7/9"),
        (FF, "2nd T-800 7 9", "2nd T-800=7/9"),
        (FF, "Lady Luck 7 9", "Lady Luck=7/9"),
        (FF, "Skill Thief SKILL 7 HP 9", "Skill Thief=7/9"),
        (FF, "MARSH HAG\r\nSKILL 7\r\nSTAMINA 11\r\n", "MARSH HAG=7/11"),
        ("lone-wolf", "Bog Lurker: COMBAT SKILL 14   ENDURANCE 23", "Bog Lurker=14/23"),
        ("lone-wolf", "2 Wolves: HABILETÉ 14 ENDURANCE 23", "2 Wolves=14/23"),
        ("fabled-lands", "Thug, COMBAT 3, Defence 6, Stamina 13", "Thug=3/6/13"),
        ("harp", "Goblin 6 9 Damage bonus −1", "Goblin=6/9/-1"),
        ("harp", "Gobelin Points de vie 9 Dextérité 6", "Gobelin=6/9/0"),
        ("destinyquest", "Speed Brawn Armour Health\nRat 2 1 3 15", "Rat=2/15/1/0/3"),
        ("tunnels-and-trolls", "Troll MR 30", "Troll=30"),
        ("blank", "Troll 12", "Troll=12"),
        ("blank", "Troll PV 12", "Troll=12"),
        ("critical-if", "Shark: Life 12", "Shark=12"),
    ] {
        assert_eq!(read(book, line).as_deref(), Ok(foes), "{line}");
    }
}

#[test]
fn several_lines_are_several_foes_even_when_joined() {
    for (lines, foes) in [
        ("ORC SKILL 6 STAMINA 5\nRAT STAMINA 3 SKILL 4", "ORC=6/5 | RAT=4/3"),
        ("Orc 6 5\nGiant Rat 4 3", "Orc=6/5 | Giant Rat=4/3"),
        ("SKILL STAMINA\nFirst ORC 6 5\nSecond ORC 5 7", "First ORC=6/5 | Second ORC=5/7"),
        ("Name\tSTAMINA\tSKILL\nOrc 1\t5\t6\nOrc 2\t7\t5", "Orc 1=6/5 | Orc 2=5/7"),
        ("Guard 1 SKILL 6 STAMINA 5\nGuard 2 SKILL 5 STAMINA 7", "Guard 1=6/5 | Guard 2=5/7"),
        ("SKILL 6 STAMINA 5\nSKILL 5 STAMINA 7", "Foe 1=6/5 | Foe 2=5/7"),
        ("ORC\nSKILL STAMINA\n6 5", "ORC=6/5"),
    ] {
        for separator in ["\n", "\r\n\r\n", " ", "; "] {
            let text = lines.replace('\n', separator);
            assert_eq!(read(FF, &text).as_deref(), Ok(foes), "{text}");
        }
    }
    assert_eq!(read(FF, "7 11\n6 5").unwrap(), "Foe 1=7/11 | Foe 2=6/5");
    assert_eq!(read("blank", "HAG SKILL 7 STAMINA 11").unwrap(), "HAG SKILL 7=11");
    assert_eq!(read("blank", "Rat 3\nBat 4").unwrap(), "Rat=3 | Bat=4");
}

#[test]
fn a_doubtful_line_is_refused_with_its_cause() {
    let cases: &[(_, _, LineFault, _)] = &[
        (FF, "MARSH HAG SKILL 7", Incomplete, "MARSH HAG SKILL 7"),
        (FF, "Guard 2", Incomplete, "Guard 2"),
        (FF, "Orc 6 5\nRat 4", Incomplete, "Rat 4"),
        (FF, "Orc 6 Giant Rat 4 3", Incomplete, "Orc 6"),
        (FF, "Orc\nRat 4 3", Incomplete, "Orc"),
        (FF, "Orc 6 5 Rat", Incomplete, "Rat"),
        (FF, "ORC SKILL 6 RAT SKILL 4 STAMINA 3", Incomplete, "ORC SKILL 6"),
        (FF, "ORC SKILL 6 STAMINA 5 LUCK 7", UnknownStat, "LUCK"),
        (FF, "ORC LUCK 7 SKILL 6 STAMINA 5", UnknownStat, "LUCK"),
        (FF, "ORC SKILL 6 STAMINA 5 ATTACKS 2", UnknownStat, "ATTACKS"),
        (FF, "ORC SKILL 6 VIGOUR 5", UnknownStat, "VIGOUR"),
        ("harp", "MARSH HAG SKILL 7 STAMINA 11", UnknownStat, "SKILL"),
        ("blank", "MARSH HAG SKILL 7 VIGOUR 11", UnknownStat, "SKILL"),
        (FF, "ORC SKILL 6 STAMINA 5. Go to 12, 45", TooManyNumbers, "Go to 12, 45"),
        (FF, "Orc 6 5 3", TooManyNumbers, "Orc 6 5 3"),
        (FF, "ORC SKILL 6 STAMINA 1 200", TooManyNumbers, "STAMINA 1 200"),
        (FF, "ORC STAMINA 5 6", TooManyNumbers, "STAMINA 5 6"),
        ("destinyquest", "Rat 2 1 3 15", TooManyNumbers, "Rat 2 1 3 15"),
        ("blank", "Troll 2.5", TooManyNumbers, "Troll 2.5"),
    ];
    for (book, line, cause, quoted) in cases {
        let Err(Refusal::Fight(FightError::FoeLine { fault, text, .. })) = read(book, line) else {
            panic!("{line}: {:?}", read(book, line));
        };
        assert_eq!((fault, text.as_str()), (*cause, *quoted), "{line}");
    }
    let no_hp = InputError::FieldOutOfRange("hp".into(), 1..=limits::NUMBER);
    for line in ["Orc 6 0", "Orc 6 −5", "Orc 6 99999999999999999999", "Orc"] {
        assert_eq!(read(FF, line), Err(FightError::from(no_hp.clone()).into()), "{line}");
    }
    let no_skill = InputError::FieldOutOfRange("stat-skill".into(), 0..=limits::NUMBER);
    assert_eq!(read(FF, "ORC SKILL -7 STAMINA 5"), Err(FightError::from(no_skill).into()));
    assert!(read(FF, &"Orc 6 5\n".repeat(200)).is_ok());
    assert!(read(FF, &"Orc 6 5\n".repeat(201)).is_err() && read(FF, &"6 ".repeat(99_999)).is_err());
}

#[test]
fn a_name_beside_numbers_is_only_a_name_and_a_line_may_be_in_a_number() {
    let foes = |fields: &[_]| add(&mut game(FF), fields);
    assert_eq!(
        foes(&[("name", "Guard 2 1"), ("stat-skill", "7"), ("hp", "9")]).unwrap(),
        "Guard 2 1=7/9"
    );
    assert_eq!(foes(&[("name", "Guard 2"), ("max_hp", "9")]).unwrap(), "Guard 2=?/9");
    assert_eq!(foes(&[("name", "Guard 2"), ("stat-skill", "7.11")]).unwrap(), "Guard 2=7/11");
    assert_eq!(foes(&[("stat-skill", ""), ("hp", "Orc 6 5")]).unwrap(), "Orc=6/5");
    assert_eq!(foes(&[("name", "Orc 6 5"), ("count", "2")]).unwrap(), "Orc 1=6/5 | Orc 2=6/5");
    assert!(foes(&[("name", "Rat"), ("hp", "2.5")]).is_err());
    assert!(foes(&[("stat-skill", "7 11"), ("hp", "9")]).is_err());
    let strike = [("fight", "one_strike"), ("name", "Guard 2")];
    assert_eq!(add(&mut game("chasms-of-malice"), &strike).unwrap(), "Guard 2=1");
}

#[test]
fn foes_without_names_are_told_apart() {
    let mut game = game(FF);
    add(&mut game, &[("stat-skill", "7"), ("hp", "1")]).unwrap();
    add(&mut game, &[("name", "7 2")]).unwrap();
    let all = add(&mut game, &[("name", "7 3"), ("count", "2")]).unwrap();
    assert_eq!(all, "Foe=7/1 | Foe 2=7/2 | Foe 3=7/3 | Foe 4=7/3");
}

#[test]
fn a_book_without_rounds_has_foes_to_wound_by_hand() {
    for book in ["blank", "critical-if"] {
        let mut game = game(book);
        game.hero.name = "Ada".into();
        game.play_all("fight:add&name=Troll+12 fight:damage&combatant=1&amount=5");
        assert_eq!(game.hero.fight_result(&game.book), None);
        assert_eq!(game.play("round&play=next"), Err(FightError::NoFightInBook.into()));
        assert!(game.hero.check(&game.book).is_ok());
        game.play_all("fight:damage&combatant=1&amount=7");
        assert_eq!(game.hero.fight_result(&game.book), Some(FightResult::Victory));
        let before = game.hero.clone();
        let changes = game.play("end-fight&result=victory").unwrap();
        assert_eq!(game.hero.fight, None);
        changes.iter().rev().for_each(|change| game.hero.revert(change));
        assert_eq!(game.hero, before);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_layout_gives_each_foe_its_own_numbers(
        foes in prop::collection::vec(("Z[a-zé]{2,6}( Z[a-z]{3})?", 0..30, 1..99, 0..4_usize), 1..5),
        separator in "\n|\r\n| |, |; ",
    ) {
        let line = |(name, skill, hp, layout): &(String, i32, i32, usize)| match layout {
            0 => format!("{name} SKILL {skill} STAMINA {hp}"),
            1 => format!("{name} : Endurance : {hp}, Habileté : {skill}."),
            2 => format!("{name} ({skill}/{hp})"),
            _ => format!("{name}\t{skill}\t{hp}"),
        };
        let text = foes.iter().map(line).collect::<Vec<_>>().join(&separator);
        let expected: Vec<_> = foes.iter().map(|it| format!("{}={}/{}", it.0, it.1, it.2)).collect();
        prop_assert_eq!(read(FF, &text), Ok(expected.join(" | ")));
    }

    #[test]
    fn no_text_panics(text in "(SKILL|STAMINA|LUCK|é|Orc|7|11|[-−:;(#) \n]){0,14}") {
        let _ = read(FF, &text);
    }
}
