//! Saves of each version of Kai Chronicles.

use serde_json::{Value, json};

use super::objects;
use crate::rules::rulebook::{built_in, catalogue};
use crate::transfer::in_memory::Hero;
use crate::transfer::tests::{context, export, import, import_in, pointers};
use crate::transfer::{Context, ExportScope};

const SAVE: &str = include_str!("../../../../tests/data/kai-chronicles.json");

/// The hero of a save of this book, with scores of 15 and 20/25 unless the chart has others, and
/// the adjustments that the report lists.
fn imported(book: u16, chart: Value) -> (Hero, Vec<String>) {
    let mut whole =
        json!({"combatSkill": 15, "endurance": 25, "currentEndurance": 20, "beltPouch": 7});
    let Value::Object(chart) = chart else { panic!("not a chart") };
    whole.as_object_mut().unwrap().extend(chart);
    let save = json!({"currentState": {"bookNumber": book, "actionChart": whole}});
    let (mut all, report) = import(save.to_string()).unwrap();
    (all.heroes.remove(0), report.adjusted.first)
}

fn total(hero: &Hero, id: &str) -> i32 {
    let book = built_in(&hero.state.book);
    hero.state.effective_stats(&book).total(book.stat(id).unwrap())
}

/// Combat Skill with its bonuses, Endurance, and its maximum.
fn scores(hero: &Hero) -> [i32; 3] {
    let max = hero.state.stat(built_in(&hero.state.book).stat("endurance").unwrap()).max;
    [total(hero, "combat_skill"), total(hero, "endurance"), max.unwrap()]
}

fn picks(hero: &Hero) -> String {
    let book = built_in(&hero.state.book);
    let options = book.choices.iter().flat_map(|choice| hero.state.choices.options(choice));
    let mut ids: Vec<_> = options.map(|it| it.id.as_str()).collect();
    ids.sort_unstable();
    ids.join(" ")
}

fn items(hero: &Hero) -> Vec<String> {
    let shown = hero.state.items.iter().map(|it| {
        let (kind, stowed) =
            (it.kind.as_deref().unwrap_or("-"), if it.stowed { " stowed" } else { "" });
        format!("{} {} ×{} {kind}{stowed} {}", it.list, it.name, it.quantity, it.note)
            .trim()
            .to_owned()
    });
    shown.collect()
}

#[test]
fn a_recent_save_lands_on_its_title_with_each_bonus_counted_once() {
    let (all, report) = import(format!("\u{feff}{SAVE}")).unwrap();
    let hero = &all.heroes[0];
    assert_eq!(
        (hero.state.book.as_str(), hero.state.name.as_str()),
        ("jungle-of-horrors", "Lone Wolf")
    );
    // 17, the Sommerswerd's 8, Weaponmastery's 3, a shield's 2, and 1 for the Circle of Fire.
    assert_eq!((scores(hero), total(hero, "crowns")), ([31, 21, 30], 23));
    assert_eq!(
        picks(hero),
        "curing huntmastery nexus psi_surge weaponmastery with_bow with_dagger with_mace with_short_sword with_spear"
    );
    assert_eq!(
        items(hero),
        [
            "weapons Bone Sword ×1 sword",
            "weapons Bow ×1 bow",
            "backpack Potion of Laumspur ×2 healing_potion",
            "backpack Potion of Laumspur (+3) ×1 - Restores 3 Endurance.",
            "backpack Larnuma Liqueur ×1 - 2 doses. Restores 3 Endurance.",
            "special Sommerswerd ×1 sommerswerd",
            "special Chainmail Waistcoat ×1 chainmail",
            "special Shield ×1 shield",
            "special Quiver ×1 quiver",
            "special Grey Crystal Ring ×1 -",
            "backpack Meal ×2 meal",
            "arrows Arrow ×4 arrow",
            "special Fireseed ×3 fireseed",
            "monastery Gold Crowns ×15 -",
            "monastery Silver Helm ×1 silver_helm",
            "monastery Quiver ×1 quiver",
            "monastery Arrow ×2 arrow",
        ]
    );
    let rules = hero.state.own_rules(built_in(&hero.state.book));
    let [lune] = &hero.state.extras[..] else { panic!("not one counter") };
    assert_eq!(
        (lune.name.as_str(), hero.state.stat(rules.stat(&lune.rule_id()).unwrap()).value),
        ("Lune", 12)
    );
    assert_eq!(
        report.adjusted.first,
        [
            "Combat Skill: Kai Chronicles shows it with Mindblast’s +2. Harp adds that in each fight."
        ]
    );
    for text in [
        "The ferryman lies.",
        "Kai Disciplines: Camouflage, Hunting, Sixth Sense, Weaponskill, Mindblast",
        "Flight from the Dark: Combat Skill 17, Endurance 24, Axe, Crystal Star Pendant, Go north.",
    ] {
        assert!(hero.notes.contains(text), "{}", hero.notes);
    }
}

#[test]
fn visited_sections_have_no_path_between_them_and_an_open_fight_goes_on() {
    let all = import(SAVE).unwrap().0;
    let visits: Vec<_> = all.maps[0].attempts[0].visits.iter().map(|(visit, _)| visit).collect();
    assert_eq!(visits.iter().map(|it| it.section.as_str()).collect::<Vec<_>>(), ["1", "203", "77"]);
    assert!(visits.iter().all(|it| it.from.is_none() && it.parent.is_none()));
    let hero = &all.heroes[0].state;
    assert_eq!(hero.place.visit.as_ref(), Some(visits[2]));
    let [foe] = &hero.fight.as_ref().unwrap().combatants[..] else { panic!("not one foe") };
    assert_eq!(
        (foe.name.as_str(), foe.hp, foe.stats["combat_skill"]),
        ("Marsh Newt", Some(14), 19)
    );

    let all =
        import(SAVE.replace(r#""currentSection": "sect77""#, r#""currentSection": "equipmnt""#))
            .unwrap()
            .0;
    assert!(
        all.heroes[0].state.place.visit.is_none()
            && all.heroes[0].notes.contains("visited: 1, 77, 203")
    );
}

#[test]
fn a_french_import_has_french_names() {
    let all = import_in(SAVE.as_bytes(), &Context { language: "fr", ..context() }).unwrap().0;
    let (hero, items) = (&all.heroes[0], items(&all.heroes[0]));
    assert_eq!(hero.state.name, "Loup Solitaire");
    assert_eq!(
        [&items[5], &items[6]],
        ["special Glaive de Sommer ×1 sommerswerd", "special Cotte de mailles ×1 chainmail"]
    );
}

#[test]
fn a_save_from_before_version_1_12_has_plain_ids() {
    for weapon_skill in [json!("shortsword"), json!(["shortsword"])] {
        let (hero, lines) = imported(
            3,
            json!({"disciplines": ["wepnskll", "mndblst", "anmlknsp", "mindomtr", "mindshld"], "weaponSkill": weapon_skill,
                "weapons": ["shortsword"], "selectedWeapon": "shortsword", "beltPouchNobles": 3,
                "backpackItems": ["healingpotion", "tent"], "specialItems": ["helmet", "fireseed", "fireseed"]}),
        );
        assert_eq!(
            (hero.state.book.as_str(), scores(&hero), lines),
            ("caverns-of-kalte", [19, 20, 27], vec![])
        );
        assert_eq!(
            picks(&hero),
            "animal_kinship mind_over_matter mindblast mindshield weaponskill with_short_sword"
        );
        assert_eq!((total(&hero, "crowns"), hero.state.extras[0].name.as_str()), (7, "Nobles"));
        assert_eq!(
            items(&hero)[2..],
            [
                "backpack Tent ×1 - Takes 3 spaces in the backpack.",
                "special Helmet ×1 helmet",
                "special Fireseed ×2 -"
            ]
        );
    }
    let (hero, _) = imported(
        7,
        json!({"disciplines": ["anmlctrl", "curing", "dvnation"], "weaponSkill": [], "weapons": ["axe"]}),
    );
    assert_eq!(
        (picks(&hero).as_str(), scores(&hero)),
        ("animal_control curing divination", [15, 20, 28])
    );
}

#[test]
fn only_the_selected_weapon_counts() {
    for (selected, is_unarmed, skill, stowed) in [
        ("sommerswerd", false, 23, "Axe"),
        ("axe", false, 17, "Sommerswerd"),
        ("mace", false, 15, "Axe Sommerswerd"),
        ("", false, 23, "Axe"),
        ("axe", true, 11, "Axe Mace Sommerswerd"),
    ] {
        let (hero, lines) = imported(
            4,
            json!({"disciplines": ["wepnskll"], "weaponSkill": ["axe"], "weapons": ["axe", "mace"],
                "specialItems": ["sommerswerd"], "selectedWeapon": selected, "fightUnarmed": is_unarmed}),
        );
        let names: Vec<_> =
            hero.state.items.iter().filter(|it| it.stowed).map(|it| it.name.as_str()).collect();
        assert_eq!(
            (scores(&hero)[0], names.join(" ").as_str(), lines.len()),
            (skill, stowed, names.len()),
            "{selected}"
        );
    }
}

#[test]
fn a_veteran_grand_master_keeps_the_circles_and_hears_what_differs() {
    let grand_master = json!({"disciplines": ["wpnmstry", "deliver", "nexus", "gnosis", "magi"], "weaponSkill": ["sword"]});
    let chart = |magnakai: &[&str]| {
        json!({"grandMasterDisciplines": grand_master, "magnakaiDisciplines": {"disciplines": magnakai},
            "weapons": [{"id": "axe"}], "selectedWeapon": "axe", "restore20EPUsed": true})
    };
    let (newcomer, lines) = imported(14, chart(&[]));
    assert_eq!(
        (scores(&newcomer), total(&newcomer, "cure_used"), lines),
        ([16, 20, 27], 1, vec![])
    );
    assert_eq!(
        picks(&newcomer),
        "deliverance grand_nexus grand_weaponmastery magi_magic telegnosis with_sword"
    );

    let (veteran, lines) = imported(14, chart(&["curing"]));
    assert_eq!((scores(&veteran), lines.len()), ([21, 20, 38], 3));
    for (line, text) in lines.iter().zip([
        "5 Combat Skill and 11 Endurance",
        "+3 for the Mindblast",
        "+4 for a weapon",
    ]) {
        assert!(line.contains(text), "{line}");
    }
    let kai = json!({"disciplines": ["healing"], "weaponSkill": ["axe"]});
    let (hero, lines) = imported(
        6,
        json!({"kaiDisciplines": kai, "magnakaiDisciplines": {"disciplines": ["nexus"]}, "weapons": ["axe"]}),
    );
    assert_eq!(scores(&hero), [15, 20, 25]);
    assert!(
        lines[0].contains("+2 for the Mindblast") && lines[1].contains("+2 for a weapon"),
        "{lines:?}"
    );
}

#[test]
fn a_hero_of_the_new_order_has_a_name_and_a_kai_weapon() {
    let disciplines = json!({"disciplines": ["wpnmstry", "astrolgy", "herbmst", "element", "bardsman", "kaiscrn"],
        "weaponSkill": ["axe", "bow"], "disabledDisciplines": ["herbmst"]});
    for key in ["newOrderDisciplines", "magnakaiDisciplines"] {
        let (hero, lines) = imported(
            29,
            json!({key: disciplines, "kaiName": "Swift Ash", "newOrderCuringEPRestored": 7, "selectedWeapon": "alema",
                "weapons": [{"id": "axe29"}, {"id": "bow29"}], "specialItems": [{"id": "alema", "damage": -2}]}),
        );
        // 15, a damaged Alema's 3, Grand Weaponmastery's 5, and 1 for a sixth discipline.
        assert_eq!((hero.state.name.as_str(), scores(&hero)), ("Swift Ash", [24, 20, 27]));
        assert_eq!([total(&hero, "healing_left"), total(&hero, "shot")], [3, 6]);
        assert_eq!(
            picks(&hero),
            "astrology bardsmanship elementalism grand_weaponmastery herbmastery kai_screen with_axe with_bow"
        );
        assert_eq!(lines, ["Axe (+2): stowed, since it is not the weapon in hand."]);
        assert!(hero.notes.contains("for now: Herbmastery"));
    }
}

#[test]
fn the_monasterys_page_is_newer_than_the_chart() {
    let page = r#""kaimonastery": { "objects": [{ "id": "money", "count": 40 }, { "id": "shield" }] }, "sect1":"#;
    for (book, list, stowed) in [(8, "monastery", ""), (5, "_2", " stowed")] {
        let save = SAVE
            .replace(r#""sect1":"#, page)
            .replace(r#""bookNumber": 8"#, &format!(r#""bookNumber": {book}"#));
        let items = items(&import(save).unwrap().0.heroes[0]);
        assert_eq!(
            items[13..],
            [format!("{list} Gold Crowns ×40 -"), format!("{list} Shield ×1 shield{stowed}")]
        );
    }
}

#[test]
fn every_item_gets_its_name_and_no_other_items_effect() {
    let ids: Vec<_> = objects::all().map(|(id, _)| id).collect();
    let (hero, _) = imported(29, json!({"backpackItems": ids}));
    assert_eq!(hero.state.items.len(), include_str!("objects.txt").lines().count() - 2);
    for ((id, object), item) in objects::all().zip(&hero.state.items) {
        assert!(
            item.name.to_lowercase().starts_with(&object.name.to_lowercase()),
            "{id} {}",
            item.name
        );
        assert_eq!(item.kind.as_deref(), object.kind, "{id}");
    }
    assert_eq!(
        objects::all().filter(|(_, it)| it.effect.is_some()).count(),
        include_str!("objects.txt").lines().filter(|it| it.split('|').count() == 4).count() - 1
    );
}

#[test]
fn each_number_is_its_title_and_what_is_unknown_is_listed() {
    for number in 1..=32 {
        assert_eq!(
            imported(number, json!({})).0.state.book,
            catalogue::numbered("lone-wolf", number).unwrap().id
        );
    }
    let chart = json!({"magnakaiDisciplines": {"disciplines": ["curing", "flying"]}, "backpackItems": ["kazoo"],
        "weapons": ["axe"], "currentEndurance": 99, "hasBackpack": false, "luck": 3});
    let (hero, lines) = imported(77, chart);
    assert_eq!(
        (hero.state.book.as_str(), scores(&hero), &*items(&hero)[1]),
        ("lone-wolf-magnakai", [15, 25, 25], "backpack kazoo ×1 -")
    );
    for text in ["“77”", "common rules", "kazoo: Harp has no name", "“99” became “25”"]
    {
        assert!(lines.iter().any(|line| line.contains(text)), "{text} {lines:?}");
    }
    assert!(
        ["Disciplines: flying", "Has a backpack: no", "luck: 3"]
            .iter()
            .all(|it| hero.notes.contains(it)),
        "{}",
        hero.notes
    );

    let (unrolled, lines) = imported(
        1,
        json!({"combatSkill": 0, "endurance": 0, "currentEndurance": 0, "weapons": ["axe"]}),
    );
    assert_eq!(scores(&unrolled), [10, 20, 20]);
    assert!(lines[0].contains("Correct it on the sheet"), "{lines:?}");
}

/// What comes in is valid, since Harp's own strict format takes it back.
#[test]
fn no_odd_value_refuses_a_save() {
    let save: Value = serde_json::from_str(SAVE).unwrap();
    let odd = [
        json!(null),
        json!(-1),
        json!(i64::MAX),
        json!(i64::MIN),
        json!("é\n".repeat(200)),
        json!([[]]),
        json!({"id": []}),
    ];
    for pointer in
        pointers(&save, "").iter().filter(|it| !["", "/currentState"].contains(&it.as_str()))
    {
        for value in &odd {
            let mut save = save.clone();
            *save.pointer_mut(pointer).unwrap() = value.clone();
            let all =
                import(save.to_string()).unwrap_or_else(|it| panic!("{pointer} {value} {it:?}")).0;
            let again = import(export(all, ExportScope::Everything));
            assert_eq!(again.err(), None, "{pointer} {value}");
        }
    }
}
