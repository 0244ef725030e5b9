//! A tracker's labels and changes in plain words.

use crate::rules::encounter::{Cause, Combatant, Field, Status, TrackerChange};
use crate::rules::rulebook::{Rulebook, StatRule};
use crate::web::words::{Message, Words};

/// A step names this many combatants, and counts the rest.
const NAMED: usize = 3;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub words: Words,
    /// The book whose fight it is, or `None` for a saved encounter.
    pub book: Option<&'a Rulebook>,
}

/// A gamebook's hero does not faint.
pub fn hero_status(words: Words, status: Status) -> Message {
    match status {
        Status::Unconscious => words.t("status-dead"),
        other => Wording::of_encounter(words).status(other),
    }
}

impl<'a> Wording<'a> {
    pub fn of_encounter(words: Words) -> Self {
        Self { words, book: None }
    }

    pub fn status(self, status: Status) -> Message {
        match status {
            Status::Healthy => self.words.t("status-healthy"),
            Status::Bloodied => self.words.t("status-bloodied"),
            Status::Unconscious if self.book.is_some() => self.words.t("status-defeated"),
            Status::Unconscious => self.words.t("status-unconscious"),
        }
    }

    pub fn foe_stats(self) -> impl Iterator<Item = &'a StatRule> {
        self.book.into_iter().flat_map(Rulebook::foe_stats)
    }

    pub fn label(self, field: &Field) -> String {
        let words = self.words;
        let message = match (field, self.book.and_then(Rulebook::health)) {
            (Field::Hp, Some(health)) => return words.of(&health.name).to_owned(),
            (Field::Hp, None) => words.t("field-hp"),
            (Field::MaxHp, _) => words.t("field-max-hp"),
            (Field::TempHp, _) => words.t("field-temp-hp"),
            (Field::ArmourClass, _) => words.t("field-armour-class"),
            (Field::Initiative, _) => words.t("field-initiative"),
            (Field::Stat(id), _) => {
                let stat = self.foe_stats().find(|stat| stat.id == *id);
                return stat.map_or(*id, |stat| words.of(&stat.name)).to_owned();
            }
        };
        message.to_string()
    }

    /// The label of a form's field, by its name.
    pub fn label_of(self, name: &str) -> Option<String> {
        if name == "count" {
            return Some(self.words.t("field-count").to_string());
        }
        self.fields().find(|field| field.name() == name).map(|field| self.label(&field))
    }

    fn fields(self) -> impl Iterator<Item = Field<'a>> {
        Field::OF_ENCOUNTER.into_iter().chain(self.foe_stats().map(|rule| Field::Stat(&rule.id)))
    }

    pub fn condition(self, text: &str) -> String {
        let message = match text {
            "blinded" => self.words.t("condition-blinded"),
            "frightened" => self.words.t("condition-frightened"),
            "poisoned" => self.words.t("condition-poisoned"),
            "prone" => self.words.t("condition-prone"),
            "restrained" => self.words.t("condition-restrained"),
            "stunned" => self.words.t("condition-stunned"),
            _ => return text.to_owned(),
        };
        message.to_string()
    }

    /// The sentences for the changes of one step. What befalls many is told once.
    pub fn sentences(self, changes: &[&TrackerChange]) -> Vec<String> {
        let words = self.words;
        let (mut added, mut rolled, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
        for change in changes {
            match change {
                TrackerChange::Added { combatant } => added.push(combatant.name.clone()),
                TrackerChange::Removed { combatant } => {
                    sentences.push(words.t("step-combatant-removed").with("name", &combatant.name));
                }
                TrackerChange::Updated { cause: Cause::Initiative, after, .. } => {
                    rolled.push(format!("{} ({})", after.name, after.initiative.unwrap_or(0)));
                }
                TrackerChange::Updated { cause: Cause::Reset, .. } => {
                    return vec![words.t("step-reset").to_string()];
                }
                TrackerChange::Updated { cause, before, after } => {
                    sentences.push(self.update(*cause, before, after));
                }
                TrackerChange::Turn { after, name: Some(name), .. } => {
                    sentences
                        .push(words.t("step-turn").with("round", after.round).with("name", name));
                }
                TrackerChange::Turn { name: None, .. } => {
                    sentences.push(words.t("step-turns-restarted"));
                }
            }
        }
        sentences.extend(
            self.listed(&added).map(|names| words.t("step-combatants-added").with("names", names)),
        );
        sentences.extend(
            self.listed(&rolled).map(|names| words.t("step-initiative").with("names", names)),
        );
        sentences.iter().map(ToString::to_string).collect()
    }

    /// The first few names, and how many more there are.
    pub fn listed(self, names: &[String]) -> Option<String> {
        let (first, rest) = names.split_at_checked(NAMED).unwrap_or((names, &[]));
        match (first.len(), rest.len()) {
            (0, _) => None,
            (_, 0) => Some(first.join(", ")),
            (_, more) => Some(
                self.words.t("and-more").with("names", first.join(", ")).count(more).to_string(),
            ),
        }
    }

    fn update(self, cause: Cause, before: &Combatant, after: &Combatant) -> Message {
        let words = self.words;
        let moved =
            self.fields().filter(|field| field.get(before) != field.get(after)).map(|field| {
                let message = match (field.get(before), field.get(after)) {
                    (Some(old), Some(new)) => {
                        words.t("part-field").with("before", old).with("after", new)
                    }
                    (None, Some(new)) => words.t("part-field-set").with("after", new),
                    (_, None) => words.t("part-field-cleared"),
                };
                message.with("field", self.label(&field))
            });
        let mut parts: Vec<_> = moved.collect();
        if before.name != after.name {
            parts.push(words.t("part-renamed").with("name", &after.name));
        }
        for text in after.conditions.iter().filter(|text| !before.conditions.contains(text)) {
            parts.push(words.t("part-condition-added").with("condition", self.condition(text)));
        }
        for text in before.conditions.iter().filter(|text| !after.conditions.contains(text)) {
            parts.push(words.t("part-condition-removed").with("condition", self.condition(text)));
        }

        let message = match cause {
            Cause::Damage(amount) => words.t("step-damaged").count(amount),
            Cause::Healing => words.t("step-healed"),
            _ => words.t("step-edited"),
        };
        let parts: Vec<_> = parts.iter().map(ToString::to_string).collect();
        let message = message.with("name", &before.name).with("parts", parts.join(", "));
        match after.status().filter(|status| Some(*status) != before.status()) {
            Some(status) => words
                .t("step-with-status")
                .with("step", message)
                .with("status", self.status(status)),
            None => message,
        }
    }
}
