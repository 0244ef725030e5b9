//! What a player adds to a sheet beyond its book: counters, lists and temporary effects.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Character, Stat};
use crate::rules::rulebook::{Choice, ListRule, Rulebook, StatRule, Text};

/// A counter, a list or a temporary effect that the player has added.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Extra {
    pub id: u64,
    pub name: String,
    #[serde(flatten)]
    pub kind: ExtraKind,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ExtraKind {
    Counter,
    List,
    Effect { stat: String, by: i32 },
}

impl Extra {
    pub fn is_effect(&self) -> bool {
        matches!(self.kind, ExtraKind::Effect { .. })
    }

    /// Its id as a stat or a list. It starts with `_`, which no id in a rulebook can.
    pub fn rule_id(&self) -> String {
        format!("_{}", self.id)
    }
}

impl Character {
    /// The hero's rulebook, with the player's counters and lists added as if the book had them.
    /// A choice of one option becomes a choice of several for a hero who has earned more.
    pub fn own_rules(&self, mut book: Arc<Rulebook>) -> Arc<Rulebook> {
        let has_grown = |choice: &Choice| {
            let is_single = choice.pick == 1 && choice.points.is_none();
            is_single && self.choices.options(choice).len() + self.picks_due(choice) > 1
        };
        if book.choices.iter().any(has_grown) {
            let choices = Arc::make_mut(&mut book).choices.0.iter_mut();
            choices.filter(|choice| has_grown(choice)).for_each(|choice| choice.pick = 2);
        }
        for extra in &self.extras {
            let (id, name) = (extra.rule_id(), Text::plain(extra.name.clone()));
            match extra.kind {
                ExtraKind::Counter => Arc::make_mut(&mut book).stats.0.push(StatRule {
                    id,
                    name,
                    ..StatRule::default()
                }),
                ExtraKind::List => Arc::make_mut(&mut book).lists.0.push(ListRule {
                    id,
                    name,
                    ..ListRule::default()
                }),
                ExtraKind::Effect { .. } => {}
            }
        }
        book
    }

    /// Copies the counters and lists of an earlier hero. Each counter starts at its maximum, or at
    /// 0.
    pub fn inherit_extras(&mut self, earlier: &Self) {
        for extra in earlier.extras.iter().filter(|extra| !extra.is_effect()) {
            let stat = earlier
                .stats
                .get(&extra.rule_id())
                .map(|it| Stat { value: it.max.unwrap_or(0), ..*it });
            self.insert_extra(&Extra { id: self.last_id.next(), ..extra.clone() }, stat);
        }
    }

    pub(super) fn insert_extra(&mut self, extra: &Extra, stat: Option<Stat>) {
        self.last_id.mark_used(extra.id);
        let place = self.extras.partition_point(|other| other.id < extra.id);
        self.extras.insert(place, extra.clone());
        self.stats.extend(stat.map(|stat| (extra.rule_id(), stat)));
    }

    pub(super) fn take_extra(&mut self, extra: &Extra) {
        self.extras.retain(|other| other.id != extra.id);
        self.stats.remove(&extra.rule_id());
    }

    /// Finds an extra by its [`Extra::rule_id`].
    pub fn extra_named(&self, rule_id: &str) -> Option<&Extra> {
        self.extras.iter().find(|extra| rule_id.starts_with('_') && extra.rule_id() == rule_id)
    }
}
