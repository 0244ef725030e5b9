//! A tracker's labels in plain words.

use crate::rules::encounter::{Combatant, Field, Side, Status};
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
            (Field::InitiativeBonus, _) => locale.t("field-initiative-bonus"),
            (Field::Side, _) => locale.t("field-side"),
            (Field::Note, _) => locale.t("field-note"),
            (Field::Hidden, _) => locale.t("field-hidden"),
            (Field::Stat(id), _) => {
                let stat = self.foe_stats().into_iter().find(|stat| stat.id == *id);
                return stat.map_or(*id, |stat| locale.text(&stat.name)).to_owned();
            }
        };
        message.to_string()
    }

    /// The label of a form's field, by its name.
    pub fn label_of(self, name: &str) -> Option<String> {
        let locale = self.locale;
        let message = match name {
            "name" => locale.t("name"),
            "count" => locale.t("field-count"),
            "rounds" => locale.t("field-rounds"),
            "wounds" => locale.t("field-wounds"),
            "challenge" => locale.t("field-challenge"),
            "traits" => locale.t("field-traits"),
            "actions" => locale.t("field-actions"),
            "notes" => locale.t("notes"),
            _ => return self.fields().find(|it| it.name() == name).map(|it| self.label(&it)),
        };
        Some(message.to_string())
    }

    pub(super) fn fields(self) -> impl Iterator<Item = Field<'a>> {
        Field::OF_ENCOUNTER
            .into_iter()
            .chain(self.foe_stats().into_iter().map(|rule| Field::Stat(&rule.id)))
    }

    pub fn condition(self, text: &str) -> String {
        let message = match text {
            "blinded" => self.locale.t("condition-blinded"),
            "charmed" => self.locale.t("condition-charmed"),
            "concentrating" => self.locale.t("condition-concentrating"),
            "dazed" => self.locale.t("condition-dazed"),
            "deafened" => self.locale.t("condition-deafened"),
            "exhausted" => self.locale.t("condition-exhausted"),
            "frightened" => self.locale.t("condition-frightened"),
            "grappled" => self.locale.t("condition-grappled"),
            "incapacitated" => self.locale.t("condition-incapacitated"),
            "invisible" => self.locale.t("condition-invisible"),
            "off-guard" => self.locale.t("condition-off-guard"),
            "paralyzed" => self.locale.t("condition-paralyzed"),
            "petrified" => self.locale.t("condition-petrified"),
            "poisoned" => self.locale.t("condition-poisoned"),
            "prone" => self.locale.t("condition-prone"),
            "restrained" => self.locale.t("condition-restrained"),
            "sickened" => self.locale.t("condition-sickened"),
            "slowed" => self.locale.t("condition-slowed"),
            "stunned" => self.locale.t("condition-stunned"),
            "unconscious" => self.locale.t("condition-unconscious"),
            _ => return text.to_owned(),
        };
        message.to_string()
    }

    /// The first few names, and how many more there are.
    pub fn listed(self, names: &[String]) -> Option<String> {
        self.locale.first_of(names.iter().cloned(), NAMED)
    }

    pub fn side(self, side: Side) -> Message {
        match side {
            Side::Foes => self.locale.t("side-foes"),
            Side::Party => self.locale.t("side-party"),
        }
    }

    /// A field's value as the reader writes it. Only an initiative can have a decimal mark.
    pub fn value(self, field: Field, combatant: &Combatant) -> String {
        match field {
            Field::Initiative if combatant.initiative.is_some() => {
                field.text(combatant).replace('.', &self.locale.t("decimal-mark").to_string())
            }
            Field::Side => self.side(combatant.side).to_string(),
            _ => field.text(combatant),
        }
    }
}
