//! A tracker's changes in plain words, for the journal.

use super::formatter::TrackerFormatter;
use crate::rules::encounter::{Cause, Combatant, Field, TrackerChange};
use crate::web::locale::Message;

impl TrackerFormatter<'_> {
    /// The sentences for the changes of one step. What is done to several combatants at once shares one.
    pub fn sentences(self, changes: &[&TrackerChange]) -> Vec<String> {
        let locale = self.locale;
        let [mut removed, mut added, mut rolled, mut damaged, mut healed, mut tied] =
            [const { Vec::new() }; 6];
        let is_wound = |change: &&&TrackerChange| {
            matches!(
                change,
                TrackerChange::Updated { cause: Cause::Damage(_) | Cause::Healing, .. }
            )
        };
        let is_group = self.book.is_none() && changes.iter().filter(is_wound).count() > 1;
        let mut sentences = Vec::new();
        for change in changes {
            match change {
                TrackerChange::Added { combatant } => added.push(combatant.name.clone()),
                TrackerChange::Removed { combatant } => removed.push(combatant.name.clone()),
                TrackerChange::Updated { cause, before, after } => {
                    let with =
                        |number: &dyn std::fmt::Display| format!("{} ({number})", after.name);
                    let gain = after.hp.unwrap_or(0) - before.hp.unwrap_or(0);
                    match cause {
                        Cause::Reset => return vec![locale.t("step-reset").to_string()],
                        Cause::NewFight => {}
                        Cause::Initiative => {
                            rolled.push(with(&self.value(Field::Initiative, after)));
                        }
                        // A tie is renumbered from its end.
                        Cause::Tie => tied.insert(0, after.name.clone()),
                        Cause::Timer => sentences.extend(self.timers(before, after)),
                        Cause::Damage(amount) if is_group => damaged.push(with(amount)),
                        Cause::Healing if is_group => healed.push(with(&gain)),
                        _ => sentences.push(self.update(*cause, before, after)),
                    }
                }
                TrackerChange::Turn { after, name: Some(name), .. } => {
                    sentences
                        .push(locale.t("step-turn").with("round", after.round).with("name", name));
                }
                TrackerChange::Turn { name: None, .. } => {
                    sentences.push(locale.t("step-turns-restarted"));
                }
                TrackerChange::SkipsDefeated { after: true } => {
                    sentences.push(locale.t("step-skipping"));
                }
                TrackerChange::SkipsDefeated { after: false } => {
                    sentences.push(locale.t("step-not-skipping"));
                }
            }
        }
        let groups = [
            (removed, locale.t("step-combatants-removed")),
            (added, locale.t("step-combatants-added")),
            (rolled, locale.t("step-initiative")),
            (damaged, locale.t("step-group-damaged")),
            (healed, locale.t("step-group-healed")),
            (tied, locale.t("step-tie")),
        ];
        let groups = groups.into_iter();
        let groups = groups.filter_map(|(names, it)| Some(it.with("names", self.listed(&names)?)));
        let all: Vec<_> = groups.chain(sentences).map(|it| it.to_string()).collect();
        if all.is_empty() && !changes.is_empty() {
            return vec![locale.t("step-turns-restarted").to_string()];
        }
        all
    }

    /// Says which timed conditions have ended, or come back.
    fn timers(self, before: &Combatant, after: &Combatant) -> Vec<Message> {
        let ended = only_in(before, after).map(|it| (self.locale.t("step-condition-ended"), it));
        let back = only_in(after, before).map(|it| (self.locale.t("step-condition-back"), it));
        let worded = |(message, text): (Message, &String)| {
            message.with("name", &after.name).with("condition", self.condition(text))
        };
        ended.chain(back).map(worded).collect()
    }

    fn update(self, cause: Cause, before: &Combatant, after: &Combatant) -> Message {
        let locale = self.locale;
        let mut parts: Vec<_> =
            self.fields().filter_map(|it| self.part(it, before, after)).collect();
        if before.name != after.name {
            parts.push(locale.t("part-renamed").with("name", &after.name));
        }
        for text in &after.conditions {
            let timer = after.timers.iter().find(|it| it.condition == *text);
            let message = match timer.filter(|timer| !before.timers.contains(timer)) {
                Some(timer) => locale.t("part-condition-timed").with("round", timer.round),
                None if before.conditions.contains(text) => continue,
                None => locale.t("part-condition-added"),
            };
            parts.push(message.with("condition", self.condition(text)));
        }
        for text in only_in(before, after) {
            parts.push(locale.t("part-condition-removed").with("condition", self.condition(text)));
        }
        if before.death_saves != after.death_saves && after.is_dying() {
            let message =
                locale.t("part-death-saves").with("successes", after.death_saves.successes);
            parts.push(message.with("failures", after.death_saves.failures));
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

    /// How one field has changed, if it has.
    fn part(self, field: Field, before: &Combatant, after: &Combatant) -> Option<Message> {
        let (locale, old, new) = (self.locale, self.value(field, before), self.value(field, after));
        let message = match field {
            _ if old == new => return None,
            Field::Hidden if after.is_hidden => locale.t("part-hidden"),
            Field::Hidden => locale.t("part-revealed"),
            _ if new.is_empty() => locale.t("part-field-cleared"),
            Field::Note => locale.t("part-note"),
            _ if old.is_empty() || field == Field::Side => locale.t("part-field-set"),
            _ => locale.t("part-field"),
        };
        Some(message.with("field", self.label(&field)).with("before", old).with("after", new))
    }
}

/// The conditions that the first has and the second lacks.
fn only_in<'a>(one: &'a Combatant, other: &'a Combatant) -> impl Iterator<Item = &'a String> {
    one.conditions.iter().filter(|text| !other.conditions.contains(text))
}
