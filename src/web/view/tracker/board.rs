//! The rows and forms of a tracker, worked out for its templates.

use std::borrow::Cow;

use super::formatter::{TrackerFormatter, hero_status};
use crate::rules::character::{Character, Purpose};
use crate::rules::encounter::{
    CONDITIONS, Combatant, Creature, Encounter, Field, Status, Tracker, TurnPosition,
};
use crate::rules::fight::foe_fields;
use crate::rules::rulebook::fight::Fight;
use crate::rules::rulebook::{HERO, Rulebook};
use crate::rules::{Fields, typed};
use crate::web::locale::{Locale, Message};
use crate::web::view::preview;

/// A browser scans every field of every form as a page loads. With more rows
/// than this, that takes seconds, so each editor is fetched when it is opened.
const MAX_ROW_EDITORS: usize = 25;
/// The same goes for long stat blocks, since each row of a band repeats its own.
const MAX_STAT_BLOCK_BYTES: usize = 40_000;

pub struct Board<'a> {
    /// Where its forms post.
    pub url: String,
    pub formatter: TrackerFormatter<'a>,
    /// The numbers that a row's editor offers.
    pub fields: Vec<Field<'a>>,
    /// What each row's amount starts as.
    pub amount: String,
    pub rows: Vec<Row<'a>>,
    /// Where an encounter's row is saved to the roster.
    pub save_url: String,
    /// The player's own conditions, which an encounter offers after the usual ones.
    pub recent_conditions: &'a [String],
}

#[derive(Default)]
pub struct Row<'a> {
    /// What forms and element ids call it.
    pub key: String,
    /// For the fighter's row, the id of the stat that its HP is.
    stat: Option<&'a str>,
    pub combatant: Cow<'a, Combatant>,
    /// Whether it is its turn or, in a sheet's fight, whether it is the target among several foes.
    pub has_turn: bool,
    /// Whether a book's rules count it as out of the fight, whatever HP it has left.
    is_out: bool,
    /// In an encounter, how the current turn stands to its own.
    now: Option<TurnPosition>,
    pub stat_block: Option<&'a Creature>,
}

impl<'a> Board<'a> {
    pub fn of_encounter(locale: Locale, url: String, encounter: &'a Encounter) -> Self {
        let row = |(combatant, now): (&'a Combatant, TurnPosition)| Row {
            now: Some(now),
            stat_block: encounter.stat_block(combatant).filter(|block| block.has_text()),
            ..Row::of(combatant, now.turn.is_eq())
        };
        Self {
            url,
            formatter: TrackerFormatter::of_encounter(locale),
            fields: Field::OF_ENCOUNTER.to_vec(),
            amount: String::new(),
            rows: encounter.tracker.turn_positions().into_iter().map(row).collect(),
            save_url: String::new(),
            recent_conditions: &[],
        }
    }

    /// A sheet's fight. The fighter's row comes first, if they have health, and each amount starts as the last
    /// roll, unless that was a check or has changed a stat.
    pub fn of_fight(
        locale: Locale,
        url: String,
        hero: &'a Character,
        book: &'a Rulebook,
        fight: &'a Fight,
    ) -> Self {
        let mut rows = Vec::new();
        if let Some(combat) = hero.combat(book).filter(|combat| combat.fight.id == fight.id) {
            let name = book
                .companions
                .find(combat.fighter)
                .map_or(hero.name.as_str(), |it| locale.text(&it.name));
            if let Some(health) = combat.stat(&fight.health) {
                let combatant = Cow::Owned(hero.with_health(name.to_owned(), Some(health)));
                let (key, stat) = (HERO.to_owned(), Some(health.id.as_str()));
                rows.push(Row { key, stat, combatant, ..Row::default() });
            }
            let foes_left = combat.foes();
            let target = foes_left
                .first()
                .filter(|_| foes_left.len() > 1 && fight.has_rounds())
                .map(|foe| foe.id);
            let row =
                |foe| Row { is_out: combat.is_beaten(foe), ..Row::of(foe, Some(foe.id) == target) };
            rows.extend(hero.fight.iter().flat_map(Tracker::in_order).map(row));
        }
        let roll = hero
            .roll_in_this_section()
            .filter(|roll| !roll.is_applied && !matches!(roll.purpose, Purpose::Check { .. }));
        // With no rounds to play, every wound is a tap on the row.
        let usual = if fight.has_rounds() { "" } else { "1" };
        Self {
            url,
            formatter: TrackerFormatter { locale, book: Some(book), fight: Some(fight) },
            fields: foe_fields(fight),
            amount: roll.map_or(usual.to_owned(), |roll| roll.total().max(0).to_string()),
            rows,
            save_url: String::new(),
            recent_conditions: &[],
        }
    }

    /// A gamebook's fight has no use for initiative, temporary HP or conditions.
    pub fn is_encounter(&self) -> bool {
        self.formatter.book.is_none()
    }

    pub fn has_all_editors(&self) -> bool {
        let blocks = self.rows.iter().filter_map(|row| row.stat_block);
        !self.is_encounter()
            || (self.rows.len() <= MAX_ROW_EDITORS
                && blocks.map(Creature::text_bytes).sum::<usize>() <= MAX_STAT_BLOCK_BYTES)
    }

    /// The element that a page without JavaScript scrolls to after this row's form. A sheet needs none, as its fight is near the top.
    pub fn anchor(&self, row: &Row) -> String {
        if self.is_encounter() { format!("combatant-{}", row.key) } else { String::new() }
    }

    /// The anchor for removing this row: that of the row above it.
    pub fn anchor_above(&self, row: &Row) -> String {
        let above = self.rows.iter().take_while(|other| other.key != row.key).last();
        above.map(|row| self.anchor(row)).unwrap_or_default()
    }

    /// What a row's health is called. A hero's may differ from the foes'.
    pub fn health_name(&self, row: &Row) -> String {
        let TrackerFormatter { locale, book, fight } = self.formatter;
        let own = book.zip(fight).and_then(|(book, fight)| book.written_stat(&fight.health));
        match own.filter(|_| row.key == HERO) {
            Some(rule) => locale.text(&rule.name).to_owned(),
            None => self.formatter.label(&Field::Hp),
        }
    }

    /// The numbers that the form for a new foe asks for.
    pub fn add_fields(&self) -> impl Iterator<Item = Field<'a>> {
        self.fields.iter().copied().filter(|field| *field != Field::MaxHp)
    }

    /// Whether this is a number that books print for every foe, unlike one that is mostly left at its default.
    pub fn is_main(&self, field: &Field) -> bool {
        *field == Field::Hp || self.default_of(field).is_none()
    }

    /// A foe's line in this book's terms, such as `Orc Skill 6 Stamina 7`.
    pub fn example(&self) -> String {
        let fields = self.add_fields().filter(|field| self.is_main(field)).zip(6..);
        let stats =
            fields.map(|(field, number)| format!("{} {number}", self.formatter.label(&field)));
        let name = self.formatter.locale.t("foe-example").to_string();
        [name].into_iter().chain(stats).collect::<Vec<_>>().join(" ")
    }

    /// What an empty field of a new foe counts as.
    pub fn default_of(&self, field: &Field) -> Option<i32> {
        let fight = self.formatter.fight?;
        if let Field::Stat(id) = field {
            fight.foe_stat(id)?.default
        } else {
            fight.foe_health.default
        }
    }

    /// The numbers shown under a name: each with its field, icon and value. An icon that several share is left empty.
    pub fn facts(&self, row: &Row) -> Vec<(Field<'a>, String, i32)> {
        let stats = self.formatter.foe_stats();
        let icons: Vec<_> = stats.iter().map(|stat| stat.icon().to_string()).collect();
        let own_icon = |icon: &String| {
            if icons.iter().filter(|it| *it == icon).count() == 1 {
                icon.clone()
            } else {
                String::new()
            }
        };
        let of_book =
            stats.iter().zip(&icons).map(|(stat, icon)| (Field::Stat(&stat.id), own_icon(icon)));
        let facts = [(Field::ArmourClass, "shield".to_owned())].into_iter().chain(of_book);
        facts.filter_map(|(field, icon)| Some((field, icon, field.get(&row.combatant)?))).collect()
    }

    pub fn status(&self, row: &Row) -> Option<Message> {
        let status = row.status()?;
        let is_heros_life = self.formatter.book.and_then(Rulebook::health).is_some_and(|health| {
            self.formatter.fight.is_some_and(|fight| fight.health == health.id)
        });
        Some(if row.is_hero() && is_heros_life {
            hero_status(self.formatter.locale, status)
        } else {
            self.formatter.status(status)
        })
    }

    /// What a row's editor starts from.
    pub fn editable(&self, row: &Row) -> Fields {
        if !self.is_encounter() {
            return Fields::of(&row.combatant, &self.fields);
        }
        // Hiding has a button of its own.
        let mut fields = Fields::of_signed_editor(&row.combatant, &self.fields);
        fields.0.remove(&Field::Hidden.name());
        fields
    }

    pub fn initiative(&self, row: &Row) -> String {
        self.formatter.value(Field::Initiative, &row.combatant)
    }

    /// Whether a row has the same initiative as the one above it, and as the one below.
    pub fn ties(&self, row: &Row) -> (bool, bool) {
        let own = row.combatant.initiative;
        let tied = self.rows.iter().filter(|it| own.is_some() && it.combatant.initiative == own);
        let keys: Vec<_> = tied.map(|it| &it.key).collect();
        let is_other = |key: Option<&&String>| key.is_some_and(|key| **key != row.key);
        (is_other(keys.first()), is_other(keys.last()))
    }

    /// The usual conditions in the order of their names, then the player's own, each with its name
    /// and whether the row has it.
    pub fn condition_choices(&self, row: &Row) -> Vec<(String, String, bool)> {
        let held = &row.combatant.conditions;
        let choice = |text: &str| {
            (
                text.to_owned(),
                self.formatter.condition(text),
                held.iter().any(|it| it.to_lowercase() == text.to_lowercase()),
            )
        };
        let mut choices = Vec::from(CONDITIONS.map(choice));
        choices.sort_by_cached_key(|(_, name, _)| typed::words(name));
        for text in held.iter().chain(self.recent_conditions) {
            if choices.iter().all(|(known, ..)| known.to_lowercase() != text.to_lowercase()) {
                choices.push(choice(text));
            }
        }
        choices
    }
}

impl<'a> Row<'a> {
    fn of(combatant: &'a Combatant, has_turn: bool) -> Self {
        Self {
            key: combatant.id.to_string(),
            combatant: Cow::Borrowed(combatant),
            has_turn,
            ..Self::default()
        }
    }

    /// What scripts call its editor. A row that was drawn before it was saved has the same name.
    pub fn editor(&self) -> String {
        let tag = &self.combatant.tag;
        format!("edit-{}", if tag.is_empty() { &self.key } else { tag })
    }

    /// What scripts call one of its numbers.
    pub fn number(&self, field: &str) -> String {
        match self.stat {
            Some(stat) if field == "hp" => stat.to_owned(),
            Some(stat) if field == "max_hp" => preview::max_key(stat),
            _ => format!("{}.{field}", self.editor()),
        }
    }

    pub fn status(&self) -> Option<Status> {
        if self.is_out { Some(Status::Unconscious) } else { self.combatant.status() }
    }

    pub fn is_hero(&self) -> bool {
        self.key == HERO
    }

    /// How many rounds one of its conditions has left, if that is timed.
    pub fn rounds_left(&self, condition: &str) -> Option<u32> {
        self.combatant.rounds_left(condition, self.now?)
    }
}
