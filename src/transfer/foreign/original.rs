//! Imports the hero that the original single-page sheet keeps in a browser's localStorage.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::builder::HeroBuilder;
use crate::rules::notes::typed_notes;
use crate::rules::player_data::{Hero, PlayerData};
use crate::rules::validate::AtPath;
use crate::transfer::lenient::{read_exact, read_lenient};
use crate::transfer::{Context, Omission, Omissions, Rejection};

const KEYS: [&str; 9] =
    ["hpMax", "hpCurrent", "dexterity", "luck", "talent", "bolts", "items", "notes", "diceHistory"];

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sheet {
    hp_max: Option<i64>,
    hp_current: Option<i64>,
    dexterity: Option<i64>,
    luck: Option<i64>,
    talent: Option<String>,
    bolts: Option<i64>,
    items: Vec<String>,
    notes: String,
    dice_history: Vec<Value>,
}

pub fn read(
    json: &RawValue,
    context: &Context,
    omissions: &mut Omissions,
) -> Result<PlayerData, Rejection> {
    let (sheet, mut builder): (Sheet, _) = (read_lenient(json)?, HeroBuilder::new(context)?);
    builder.health(sheet.hp_current, sheet.hp_max)?;
    builder.set("dex", sheet.dexterity).at("dexterity")?;
    builder.set("luck", sheet.luck).at("luck")?;
    builder.set("bolt", sheet.bolts).at("bolts")?;
    builder.talent(sheet.talent.as_deref(), omissions)?;
    for (place, name) in sheet.items.iter().enumerate().filter(|(_, name)| !name.trim().is_empty())
    {
        builder.item(name, "bag", &[]).at(format_args!("items[{place}]"))?;
    }
    let text = |entry: &Value| entry.as_str().map_or_else(|| entry.to_string(), str::to_owned);
    builder.old_rolls(&sheet.dice_history.iter().map(text).collect::<Vec<_>>(), omissions);

    let fields: BTreeMap<String, &RawValue> = read_exact(json)?;
    omissions.add(
        Omission::UnknownFields,
        fields.keys().filter(|key| !KEYS.contains(&key.as_str())).count(),
    );
    let hero = Hero {
        state: builder.hero,
        notes: typed_notes(&sheet.notes).at("notes")?,
        ..Hero::default()
    };
    Ok(PlayerData { heroes: vec![hero], ..PlayerData::default() })
}
