//! What a player can ask of a tracker, as its forms post it.

use std::fmt;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::{EncounterError, Field, Tracker};
use crate::rules::{Entry, Fields, Seen};

/// A player's request. Combatants are named by id, which a rename leaves as it is.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    /// The fields may include a `count`, and `tags` for the new combatants.
    Add(Fields),
    Edit {
        combatant: String,
        #[serde(flatten)]
        fields: Fields,
    },
    Damage(Targets),
    Heal(Targets),
    GrantTempHp {
        combatant: String,
        amount: String,
    },
    Condition {
        combatant: String,
        add: Option<String>,
        remove: Option<String>,
        #[serde(default)]
        rounds: String,
    },
    DeathSaves {
        combatant: String,
        successes: Option<String>,
        failures: Option<String>,
    },
    Remove {
        combatant: String,
    },
    Next,
    Previous,
    RollInitiative,
    /// Rolls initiative once for each band of foes.
    RollBands,
    /// Each field is named by [`initiative_field`].
    SetInitiatives(Fields),
    MoveUp {
        combatant: String,
    },
    MoveDown {
        combatant: String,
    },
    Hide {
        combatant: String,
    },
    Reveal {
        combatant: String,
    },
    SkipDefeated,
    SkipNobody,
    ClearFoes,
    Reset,
    Roll {
        dice: String,
    },
    SetNotes {
        notes: String,
    },
}

/// Who is damaged or healed, and by how much.
#[derive(Debug, Clone, Default)]
pub struct Targets {
    pub combatants: Vec<String>,
    /// Those of them who take half.
    pub halved: Vec<String>,
    pub amount: String,
    /// The row of a fight's hero names its stat.
    pub stat: Option<String>,
}

pub(super) const INITIATIVE_PREFIX: &str = "initiative-";

/// The name of a combatant's field, in the form that sets several initiatives.
pub fn initiative_field(id: u64) -> String {
    format!("{INITIATIVE_PREFIX}{id}")
}

impl Action {
    /// Reduces an editor's fields to what the player changed in them.
    pub fn merged(
        &self,
        seen: &Seen,
        tracker: Option<&Tracker>,
        known: &[Field],
    ) -> Result<Self, EncounterError> {
        Ok(match (self, tracker) {
            (Self::Edit { combatant, fields }, Some(tracker)) => {
                let (mut fields, stored) = (fields.clone(), tracker.find(combatant)?);
                let is_signed = fields.0.remove("signed").is_some();
                if is_signed {
                    separate_changes(&mut fields, seen)?;
                }
                for field in known.iter().filter(|field| !field.takes_plus()) {
                    seen.refuse_signs(&fields, &field.name(), &['+'])?;
                }
                let shown = if is_signed { Fields::of_signed_editor } else { Fields::of };
                let mut fields = seen.changes(&fields, &shown(stored, known))?;
                for field in known.iter().filter(|field| is_signed && field.is_health()) {
                    let text = fields.0.entry(field.name());
                    text.and_modify(|it| *it = it.trim().trim_start_matches('=').to_owned());
                }
                Self::Edit { combatant: combatant.clone(), fields }
            }
            (Self::SetInitiatives(fields), Some(tracker)) => {
                let all = tracker.combatants.iter();
                let stored = all.map(|it| (initiative_field(it.id), Field::Initiative.text(it)));
                Self::SetInitiatives(seen.changes(fields, &stored.collect())?)
            }
            _ => self.clone(),
        })
    }
}

/// Moves a change of HP, such as `-7`, to a field of its own. It applies to whatever is stored, and so never conflicts.
fn separate_changes(fields: &mut Fields, seen: &Seen) -> Result<(), EncounterError> {
    for field in [Field::Hp, Field::MaxHp] {
        let (typed, shown) = (fields.text(&field.name()), seen.get(&field.name()));
        let entry = Entry::new(typed, "")?.after(shown);
        if entry.is_change() && shown != Some(typed) {
            fields.0.remove(&field.name());
            fields.0.insert(field.change_name(), entry.into_text());
        }
    }
    Ok(())
}

/// A derived `Deserialize` would refuse the repeated fields that ticked boxes post.
impl<'de> Deserialize<'de> for Targets {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Targets {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a form")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut form: A) -> Result<Self, A::Error> {
        let (mut amount, mut is_group) = (None, false);
        while let Some((name, text)) = form.next_entry::<String, String>()? {
            match name.as_str() {
                "combatant" => self.combatants.push(text),
                "half" => self.halved.push(text),
                "amount" => amount = Some(text),
                "group" => is_group = true,
                "stat" => self.stat = Some(text),
                _ => {}
            }
        }
        // In Harp's own form, ticking half selects the row, with or without a script.
        self.combatants.extend(self.halved.iter().filter(|_| is_group).cloned());
        Ok(Self { amount: amount.ok_or_else(|| Error::missing_field("amount"))?, ..self })
    }
}
