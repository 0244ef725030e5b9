//! Imports an export of Dagda Companion, version 1.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::builder::{BOOK, HeroBuilder};
use crate::rules::Action;
use crate::rules::character::Character;
use crate::rules::notes::typed_notes;
use crate::rules::player_data::{Attempt, Bookmark, Hero, MapData, PlayerData};
use crate::rules::trail::{Annotation, Mark, SectionNotes, TitleName};
use crate::rules::validate::{AtPath, Validate, Validated};
use crate::transfer::lenient::{Lenient, read_exact, read_lenient};
use crate::transfer::{Context, Omission, Omissions, Rejection};

const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    version: Option<Lenient<u64>>,
    snapshot: Outline,
}

#[derive(Deserialize)]
struct Outline {
    party: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct Export {
    snapshot: Snapshot,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Snapshot {
    party: Party,
    #[serde(default)]
    notes: Vec<Note>,
    #[serde(default)]
    save_slots: Vec<SaveSlot>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Party {
    name: Option<String>,
    mode: Option<String>,
    status: Option<String>,
    current_chapter: Option<i64>,
    character: Sheet,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sheet {
    name: String,
    talent: Option<String>,
    hp_max: Option<i64>,
    hp_current: Option<i64>,
    luck: Option<i64>,
    dexterity: Option<i64>,
    inventory: Inventory,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Inventory {
    weapons: Vec<Thing>,
    items: Vec<Thing>,
    currency: Currency,
    equipped_weapon_id: Option<Value>,
}

#[derive(Default, Deserialize)]
struct Currency {
    boulons: Option<i64>,
}

#[derive(Deserialize)]
struct Thing {
    id: Option<Value>,
    name: String,
    #[serde(default)]
    description: String,
    bonus: Option<i64>,
    quantity: Option<i64>,
}

#[derive(PartialEq, Deserialize)]
struct Note {
    #[serde(default)]
    content: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SaveSlot {
    #[serde(rename = "slot")]
    number: Option<i64>,
    created_at: Option<Timestamp>,
    snapshot: Snapshot,
}

pub fn read(
    json: &RawValue,
    context: &Context,
    omissions: &mut Omissions,
) -> Result<PlayerData, Rejection> {
    let header: Header = read_exact(json).map_err(|_| Rejection::Foreign)?;
    match header.version {
        Some(Lenient(version)) if version > VERSION && header.snapshot.party.is_some() => {
            return Err(Rejection::Newer("Dagda Companion", version));
        }
        _ if header.snapshot.party.is_none() => return Err(Rejection::Foreign),
        _ => {}
    }
    let Snapshot { party, notes, save_slots } = read_lenient::<Export>(json)?.snapshot;
    omissions
        .add(Omission::GameSettings, usize::from(party.name.is_some() || party.mode.is_some()));

    // Each state continues the ids of the one before, so that no id means two things.
    let (mut bookmarks, mut latest) = (Vec::new(), Character::default());
    for (place, SaveSlot { number, created_at, snapshot }) in save_slots.into_iter().enumerate() {
        let state = hero(&snapshot.party, &mut latest, context, &mut Omissions::default());
        latest = state.at(format_args!("snapshot.saveSlots[{place}].snapshot.party"))?;
        omissions.add(
            Omission::SlotNotes,
            snapshot.notes.iter().filter(|note| !notes.contains(note)).count(),
        );
        let name = number.map(|number| format!("Dagda {number}")).unwrap_or_default();
        bookmarks.push(Bookmark {
            name,
            at: created_at.unwrap_or(context.now),
            state: latest.clone(),
        });
    }
    let state = hero(&party, &mut latest, context, omissions).at("snapshot.party")?;

    let mark = match party.status.as_deref() {
        Some("DEAD") => Some(Mark::Death),
        Some("FINISHED") => Some(Mark::Victory),
        _ => None,
    };
    let marks = SectionNotes {
        marks: Vec::from_iter(mark.map(|text| Annotation { attempt: 1, text })),
        ..SectionNotes::default()
    };
    let map = MapData {
        family: BOOK.into(),
        title: TitleName::default(),
        is_untitled: false,
        attempts: vec![Attempt {
            uuid: None,
            number: 1,
            hero: Some(0),
            reading: 0,
            visits: Vec::from_iter(state.place.visit.clone().map(|it| (it, 0))),
        }],
        section_notes: Vec::from_iter(
            state.place.section().map(|section| (section.clone(), marks)),
        ),
    };
    let notes = notes.into_iter().map(|note| note.content).collect::<Vec<_>>().join("\n\n");
    let hero = Hero {
        state,
        notes: typed_notes(&notes).at("snapshot.notes")?,
        bookmarks,
        ..Hero::default()
    };
    Ok(PlayerData { heroes: vec![hero], maps: vec![map], ..PlayerData::default() })
}

fn hero(
    party: &Party,
    latest: &mut Character,
    context: &Context,
    omissions: &mut Omissions,
) -> Validated<Character> {
    let mut builder = HeroBuilder::new(context)?;
    builder.hero.catch_up_ids().catch_up(*latest.catch_up_ids());
    if let Some(chapter) = party.current_chapter.filter(|chapter| *chapter != 0) {
        builder.enter(&Action::Turn { section: chapter.to_string() }).at("currentChapter")?;
    }
    enter_sheet(&mut builder, &party.character, omissions).at("character").map(|()| builder.hero)
}

fn enter_sheet(builder: &mut HeroBuilder, sheet: &Sheet, omissions: &mut Omissions) -> Validated {
    if !sheet.name.trim().is_empty() {
        builder.enter(&Action::Rename { name: sheet.name.clone() }).at("name")?;
    }
    builder.health(sheet.hp_current, sheet.hp_max)?;
    builder.set("dex", sheet.dexterity).at("dexterity")?;
    builder.set("luck", sheet.luck).at("luck")?;
    let talent = sheet.talent.as_deref().map(|talent| match talent {
        "DISCRETION" => "stealth",
        "SLEIGHT_OF_HAND" => "nimble-fingers",
        "EMPATHY_PRACTICE" => "empathic",
        same => same,
    });
    builder.talent(talent, omissions)?;

    let Inventory { weapons, items, currency, equipped_weapon_id } = &sheet.inventory;
    builder.set("bolt", currency.boulons).at("inventory.currency.boulons")?;
    let plain = |id: &Value| id.to_string().replace('"', "");
    for (key, list, things) in [("weapons", "weapons", weapons), ("items", "bag", items)] {
        for (place, thing) in things.iter().enumerate() {
            let is_in_hand = thing
                .id
                .as_ref()
                .zip(equipped_weapon_id.as_ref())
                .is_some_and(|(a, b)| plain(a) == plain(b));
            let fields = [
                ("note", thing.description.clone()),
                ("quantity", thing.quantity.unwrap_or(1).to_string()),
                ("bonus-damage", thing.bonus.unwrap_or(0).to_string()),
                ("equipped", (list == "bag" || is_in_hand).to_string()),
            ];
            builder
                .item(&thing.name, list, &fields)
                .at(format_args!("inventory.{key}[{place}]"))?;
        }
    }
    Ok(())
}
