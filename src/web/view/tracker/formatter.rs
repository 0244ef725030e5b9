//! A tracker's labels and changes in plain words.

use crate::rules::encounter::{Cause, Combatant, Field, Status, TrackerChange};
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::fight::{Fight, FoeStat};
use crate::web::locale::{Locale, Message};

/// A sentence names this many combatants, and counts the rest.
const NAMED: usize = 3;

#[derive(Clone, Copy)]
pub struct TrackerFormatter<'a> {
    pub locale: Locale,
    /// The book whose fight it is, or `None` for a saved encounter.
    pub book: Option<&'a Rulebook>,
    /// The kind of fight, if it is known.
    pub fight: Option<&'a Fight>,
}

/// A hero's status. At 0 health, a gamebook's hero is dead, not unconscious.
pub fn hero_status(locale: Locale, status: Status) -> Message {
    match status {
        Status::Unconscious => locale.t("status-dead"),
        other => TrackerFormatter::of_encounter(locale).status(other),
    }
}

impl<'a> TrackerFormatter<'a> {
    pub fn of_encounter(locale: Locale) -> Self {
        Self { locale, book: None, fight: None }
    }

    pub fn status(self, status: Status) -> Message {
        match status {
            Status::Healthy => self.locale.t("status-healthy"),
            Status::Bloodied => self.locale.t("status-bloodied"),
            Status::Unconscious if self.book.is_some() => self.locale.t("status-defeated"),
            Status::Unconscious => self.locale.t("status-unconscious"),
        }
    }

    /// The kind of fight if it is known, and else every kind that the book has.
    fn fights(self) -> &'a [Fight] {
        self.fight
            .map(std::slice::from_ref)
            .or(self.book.map(|book| &*book.fight_kinds))
            .unwrap_or_default()
    }

    pub fn foe_stats(self) -> Vec<&'a FoeStat> {
        let mut stats: Vec<&FoeStat> = Vec::new();
        for stat in self.fights().iter().flat_map(|fight| &fight.foe).filter(|stat| !stat.hidden) {
            stats.extend(stats.iter().all(|known| known.id != stat.id).then_some(stat));
        }
        stats
    }

    pub fn label(self, field: &Field) -> String {
        let locale = self.locale;
        let health = |fight: &'a Fight| locale.text(&fight.foe_health.name);
        let first = self.fights().first().map(health);
        let message = match (
            field,
            first.filter(|name| {
                !name.is_empty() && self.fights().iter().all(|it| health(it) == *name)
            }),
        ) {
            (Field::Hp, Some(name)) => return name.to_owned(),
            (Field::Hp, None) => locale.t("field-hp"),
            (Field::MaxHp, _) => locale.t("field-max-hp"),
            (Field::TempHp, _) => locale.t("field-temp-hp"),
            (Field::ArmourClass, _) => locale.t("field-armour-class"),
            (Field::Initiative, _) => locale.t("field-initiative"),
            (Field::Stat(id), _) => {
                let stat = self.foe_stats().into_iter().find(|stat| stat.id == *id);
                return stat.map_or(*id, |stat| locale.text(&stat.name)).to_owned();
            }
        };
        message.to_string()
    }

    /// The label of a form's field, by its name.
    pub fn label_of(self, name: &str) -> Option<String> {
        if name == "name" {
            return Some(self.locale.t("name").to_string());
        }
        if name == "count" {
            return Some(self.locale.t("field-count").to_string());
        }
        self.fields().find(|field| field.name() == name).map(|field| self.label(&field))
    }

    fn fields(self) -> impl Iterator<Item = Field<'a>> {
        Field::OF_ENCOUNTER
            .into_iter()
            .chain(self.foe_stats().into_iter().map(|rule| Field::Stat(&rule.id)))
    }

    pub fn condition(self, text: &str) -> String {
        let message = match text {
            "blinded" => self.locale.t("condition-blinded"),
            "frightened" => self.locale.t("condition-frightened"),
            "poisoned" => self.locale.t("condition-poisoned"),
            "prone" => self.locale.t("condition-prone"),
            "restrained" => self.locale.t("condition-restrained"),
            "stunned" => self.locale.t("condition-stunned"),
            _ => return text.to_owned(),
        };
        message.to_string()
    }

    /// The sentences for the changes of one step. Combatants who were added, or rolled for, share one sentence.
    pub fn sentences(self, changes: &[&TrackerChange]) -> Vec<String> {
        let locale = self.locale;
        let (mut added, mut rolled, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
        for change in changes {
            match change {
                TrackerChange::Added { combatant } => added.push(combatant.name.clone()),
                TrackerChange::Removed { combatant } => {
                    sentences
                        .push(locale.t("step-combatant-removed").with("name", &combatant.name));
                }
                TrackerChange::Updated { cause: Cause::Initiative, after, .. } => {
                    rolled.push(format!("{} ({})", after.name, after.initiative.unwrap_or(0)));
                }
                TrackerChange::Updated { cause: Cause::Reset, .. } => {
                    return vec![locale.t("step-reset").to_string()];
                }
                TrackerChange::Updated { cause, before, after } => {
                    sentences.push(self.update(*cause, before, after));
                }
                TrackerChange::Turn { after, name: Some(name), .. } => {
                    sentences
                        .push(locale.t("step-turn").with("round", after.round).with("name", name));
                }
                TrackerChange::Turn { name: None, .. } => {
                    sentences.push(locale.t("step-turns-restarted"));
                }
            }
        }
        sentences.extend(
            self.listed(&added).map(|names| locale.t("step-combatants-added").with("names", names)),
        );
        sentences.extend(
            self.listed(&rolled).map(|names| locale.t("step-initiative").with("names", names)),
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
                self.locale.t("and-more").with("names", first.join(", ")).count(more).to_string(),
            ),
        }
    }

    fn update(self, cause: Cause, before: &Combatant, after: &Combatant) -> Message {
        let locale = self.locale;
        let moved =
            self.fields().filter(|field| field.get(before) != field.get(after)).map(|field| {
                let message = match (field.get(before), field.get(after)) {
                    (Some(old), Some(new)) => {
                        locale.t("part-field").with("before", old).with("after", new)
                    }
                    (None, Some(new)) => locale.t("part-field-set").with("after", new),
                    (_, None) => locale.t("part-field-cleared"),
                };
                message.with("field", self.label(&field))
            });
        let mut parts: Vec<_> = moved.collect();
        if before.name != after.name {
            parts.push(locale.t("part-renamed").with("name", &after.name));
        }
        for text in after.conditions.iter().filter(|text| !before.conditions.contains(text)) {
            parts.push(locale.t("part-condition-added").with("condition", self.condition(text)));
        }
        for text in before.conditions.iter().filter(|text| !after.conditions.contains(text)) {
            parts.push(locale.t("part-condition-removed").with("condition", self.condition(text)));
        }

        let message = match cause {
            Cause::Damage(amount) => locale.t("step-damaged").count(amount),
            Cause::Healing => locale.t("step-healed"),
            _ => locale.t("step-edited"),
        };
        let parts: Vec<_> = parts.iter().map(ToString::to_string).collect();
        let message = message.with("name", &before.name).with("parts", parts.join(", "));
        match after.status().filter(|status| Some(*status) != before.status()) {
            Some(status) => locale
                .t("step-with-status")
                .with("step", message)
                .with("status", self.status(status)),
            None => message,
        }
    }
}
