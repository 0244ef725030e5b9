//! Importers for creature lists, which fill the roster, and what they share.

pub mod five_e_database;
pub mod improved_initiative;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::fmt::Display;

use indexmap::IndexSet;

use super::budget::Room;
use super::json::Json;
use super::log::{Log, flattened, shortened};
use crate::rules::encounter::Creature;
use crate::rules::player_data::QuotaError;
use crate::rules::{limits, typed};
use crate::transfer::{Rejection, Report};

/// How many elements of a list are looked at to recognise its format.
const ELEMENTS_TRIED: usize = 100;
/// Leaves room for the number that tells a band's members apart.
const NAME_LENGTH: usize = limits::NAME_LENGTH - 4;

/// Whether a file is one such entry, or a list that has some.
fn has_entries(file: &Json, is_entry: fn(&Json) -> bool) -> bool {
    is_entry(file) || file.elements().0.take(ELEMENTS_TRIED).any(|it| is_entry(&it.as_part()))
}

/// The objects in a list, or the file itself if it is a lone one.
fn entries<'j>(file: &Json<'j>, log: &mut Log) -> impl Iterator<Item = Json<'j>> + use<'j> {
    let mut all = if file.is_object() { vec![file.clone()] } else { log.list(file).collect() };
    all.retain(|it| it.is_object() || log.unreadable::<()>(it).is_some());
    all.into_iter().map(|it| it.as_part())
}

/// A number however JSON writes it, as in `0.50` or `5E-01`. It may be in quotes, with a comma.
fn decimal(value: &Json) -> Option<f64> {
    value.text()?.trim().replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite())
}

/// The number in a text such as `17 (plate)`.
fn with_remark(value: &Json) -> Option<i64> {
    value.text()?.split_once('(')?.0.trim().parse().ok()
}

/// The creatures of one file, each once.
#[derive(Default)]
struct Roster {
    creatures: IndexSet<Creature>,
    party: HashSet<String>,
    /// The file's encounters share it.
    room: Room,
    left_out: usize,
}

impl Roster {
    /// Whether one more entry can be read. One that cannot is counted.
    fn has_room(&mut self) -> bool {
        self.left_out += usize::from(self.room.is_full());
        !self.room.is_full()
    }

    /// A party member whose name is taken gets a number, since wounds are carried by name.
    fn add(&mut self, mut creature: Creature) -> Result<(), Rejection> {
        if self.creatures.contains(&creature) {
            return Ok(());
        }
        let name = creature.name.clone();
        let mut numbers = 2..limits::COMBATANTS;
        while creature.is_party() && !self.party.insert(creature.identity()) {
            let Some(number) = numbers.next() else { break };
            creature.name = format!("{name} {number}");
        }
        self.room.take(weight(&creature));
        self.creatures.insert(creature);
        if self.creatures.len() > limits::CREATURES {
            return Err(QuotaError::Creatures.into());
        }
        Ok(())
    }

    /// Ends the file's log, and returns the creatures.
    fn finish(self, mut log: Log, report: &mut Report) -> Vec<Creature> {
        log.past_limit(&log.context.t("import-creatures").to_string(), self.left_out);
        log.finish("", None, report);
        self.creatures.into_iter().collect()
    }
}

/// An estimate of the memory that a creature takes.
fn weight(creature: &Creature) -> usize {
    3 * size_of::<Creature>() + creature.traits.capacity() + creature.actions.capacity()
}

/// Builds one creature. No value can make it fail.
struct CreatureBuilder<'a> {
    log: Log<'a>,
    creature: Creature,
    traits: Vec<String>,
    actions: Vec<String>,
}

impl<'a> CreatureBuilder<'a> {
    fn new(mut log: Log<'a>, name: &Json) -> Self {
        let text = log.text(name);
        let mut own = log.line(&name.path, &text, NAME_LENGTH);
        if own.is_empty() {
            own = log.context.t("import-unnamed-creature").to_string();
            log.changed(&name.path, "", &own);
        }
        let creature = Creature { name: own, ..Creature::default() };
        Self { log, creature, traits: Vec::new(), actions: Vec::new() }
    }

    fn number(&mut self, value: &Json) -> Option<i32> {
        let number = with_remark(value).or_else(|| self.log.number(value))?;
        Some(self.log.within(&value.path, number, limits::SIGNED))
    }

    /// Dice are taken only if they could roll the number, since a tool leaves its default ones in place.
    fn hp(&mut self, number: &Json, dice: &Json) {
        let hp = with_remark(number)
            .or_else(|| self.log.number(number))
            .map(|it| self.log.within(&number.path, it, 1..=limits::NUMBER));
        let text = flattened(&self.log.text(dice));
        let inner = text.split_once('(').and_then(|(_, rest)| rest.split_once(')'));
        let inner = inner.map_or(text.as_str(), |(inner, _)| inner).trim();
        match typed::dice(inner) {
            Ok(it) if it.lowest() == it.highest() => {}
            Ok(it) if it.highest() >= 1 && hp.is_none_or(|hp| it.spans(hp.into())) => {
                inner.clone_into(&mut self.creature.hp_dice);
            }
            _ => self.fact(self.log.context.t("field-hp"), [text.clone()]),
        }
        self.creature.hp = hp;
    }

    /// A challenge of 0.25 is written `1/4`, as stat blocks print it.
    fn challenge(&mut self, value: &Json) {
        let text = self.log.text(value);
        let text = decimal(value).map_or(text, |number| match number.to_string().as_str() {
            "0.125" => "1/8".to_owned(),
            "0.25" => "1/4".to_owned(),
            "0.5" => "1/2".to_owned(),
            other => other.to_owned(),
        });
        self.creature.challenge = self.log.line(&value.path, &text, limits::CHALLENGE_LENGTH);
    }

    /// Lists the six ability scores, given in their usual order, and returns the modifier of Dexterity.
    fn abilities(&mut self, scores: &[Json; 6]) -> Option<i32> {
        let context = self.log.context;
        let labels = [
            context.t("ability-strength"),
            context.t("ability-dexterity"),
            context.t("ability-constitution"),
            context.t("ability-intelligence"),
            context.t("ability-wisdom"),
            context.t("ability-charisma"),
        ];
        let scores = scores.each_ref().map(|score| self.number(score));
        let modifier = |score: i32| (score - 10).div_euclid(2);
        let texts = labels.iter().zip(scores).filter_map(|(label, score)| {
            score.map(|score| format!("{label} {score} ({:+})", modifier(score)))
        });
        self.traits.push(texts.collect::<Vec<_>>().join(", "));
        let [_, dexterity, ..] = scores;
        dexterity.map(modifier)
    }

    /// The texts of a list, or a lone text.
    fn texts(&mut self, value: &Json) -> Vec<String> {
        if !value.is_list() {
            return vec![self.log.text(value)];
        }
        self.log.list(value).map(|it| self.log.text(&it)).collect()
    }

    /// Adds a line to the traits, such as `Speed: 30 ft.`, unless it has nothing to say.
    fn fact(&mut self, label: impl Display, parts: impl IntoIterator<Item = String>) {
        let parts: Vec<_> = parts.into_iter().filter(|it| !it.trim().is_empty()).collect();
        if !parts.is_empty() {
            self.traits.push(self.log.context.labelled(label, parts.join(", ")));
        }
    }

    /// A paragraph for each trait or action of a list. `parts` gives its name, how often it can be used, and its text.
    fn paragraphs(
        &mut self,
        list: &Json,
        parts: fn(&Json, &mut Log) -> [String; 3],
    ) -> Vec<String> {
        if !list.is_list() {
            return self.texts(list);
        }
        let entries = self.log.list(list);
        let mut paragraph = |entry: Json| {
            let [name, usage, text] = parts(&entry, &mut self.log);
            let usage = if usage.trim().is_empty() { usage } else { format!(" ({usage})") };
            let heading = flattened(&format!("{name}{usage}"));
            let stop = if heading.is_empty() { "" } else { ". " };
            format!("{}{stop}{}", heading.trim_end_matches('.'), text.trim())
        };
        entries.map(|entry| entry.text().unwrap_or_else(|| paragraph(entry))).collect()
    }

    /// Adds further actions, such as reactions, under their heading.
    fn more_actions(&mut self, heading: impl Display, mut paragraphs: Vec<String>) {
        paragraphs.retain(|it| !it.trim().is_empty());
        if !paragraphs.is_empty() {
            self.actions.push(format!("\n{heading}"));
            self.actions.append(&mut paragraphs);
        }
    }

    /// The traits end with what had to be adjusted, as a hero's notes do.
    fn finish(self, report: &mut Report) -> Creature {
        let Self { mut log, creature, traits, actions } = self;
        let [traits, actions] = [traits, actions].map(|mut lines| {
            lines.retain(|line| !line.trim().is_empty());
            fitted(&lines.join("\n"), &mut log)
        });
        let traits = finished_notes(log, &traits, &creature.name, report);
        Creature { traits, actions, ..creature }
    }
}

/// A text within the limit of a stat block.
fn fitted(text: &str, log: &mut Log) -> String {
    let text = typed::lines(text, usize::MAX).unwrap_or_default();
    let (length, limit) = (text.chars().count(), limits::STAT_BLOCK_LENGTH);
    if length > limit {
        let cut = log.context.t("adjusted-notes-cut").with("length", length).with("limit", limit);
        log.adjust(&shortened(&text, 20), cut);
    }
    shortened(&text, limit)
}

/// Some text with its log after it, which also goes in the report under this `title`.
fn finished_notes(log: Log, text: &str, title: &str, report: &mut Report) -> String {
    let notes = typed::lines(&log.finish(text, Some(title), report), usize::MAX);
    shortened(&notes.unwrap_or_default(), limits::STAT_BLOCK_LENGTH)
}
