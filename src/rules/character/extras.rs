//! What a player adds to a sheet beyond its book: counters, lists and temporary effects.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::edit::{Done, Edit};
use super::{Change, Character, Stat};
use crate::rules::journal::Journaled;
use crate::rules::rulebook::{ListRule, Rulebook, StatRule, Text};
use crate::rules::{Fields, Refusal, limits, typed};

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

    /// Its id as a stat or a list. No id of a book begins so.
    pub fn rule_id(&self) -> String {
        format!("_{}", self.id)
    }
}

impl Character {
    /// Its book, with the player's counters and lists as if the book had them.
    pub fn own_rules(&self, mut book: Arc<Rulebook>) -> Arc<Rulebook> {
        for extra in &self.extras {
            let (id, name) = (extra.rule_id(), Text::Plain(extra.name.clone()));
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

    /// Takes on the counters and lists of an earlier attempt, each as if new.
    pub fn inherit_extras(&mut self, earlier: &Self) {
        for extra in earlier.extras.iter().filter(|extra| !extra.is_effect()) {
            let stat = earlier
                .stats
                .get(&extra.rule_id())
                .map(|it| Stat { value: it.max.unwrap_or(0), ..*it });
            self.apply(&Change::ExtraAdded {
                extra: Extra { id: self.last_id.next(), ..extra.clone() },
                stat,
            });
        }
    }

    pub(super) fn extra_named(&self, rule_id: &str) -> Option<&Extra> {
        self.extras.iter().find(|extra| rule_id.starts_with('_') && extra.rule_id() == rule_id)
    }
}

impl Edit<'_> {
    /// A maximum alone means full.
    pub fn add_counter(&mut self, fields: &Fields) -> Done {
        let max = fields.number("max", Stat::MAX_RANGE)?;
        let value = fields.number("value", 0..=max.unwrap_or(limits::NUMBER))?.or(max).unwrap_or(0);
        self.add_extra(fields.text("name"), ExtraKind::Counter, Some(Stat { value, max }))
    }

    pub fn add_list(&mut self, name: &str) -> Done {
        self.add_extra(name, ExtraKind::List, None)
    }

    pub fn add_effect(&mut self, fields: &Fields) -> Done {
        let stat = self.book.stat(fields.text("stat"))?.id.clone();
        let by = typed::signed(fields.text("by"))?;
        self.add_extra(fields.text("name"), ExtraKind::Effect { stat, by }, None)
    }

    fn add_extra(&mut self, name: &str, kind: ExtraKind, stat: Option<Stat>) -> Done {
        let name = typed::name(name, limits::ITEM_NAME_LENGTH)?;
        if self.hero.extras.len() >= limits::EXTRAS {
            return Err(Refusal::TooManyExtras);
        }
        self.push(Change::ExtraAdded {
            extra: Extra { id: self.hero.last_id.next(), name, kind },
            stat,
        });
        Ok(())
    }

    /// A counter takes its effects along. A list's items fall back to the main one.
    pub fn remove_extra(&mut self, id: &str) -> Done {
        let rule_id = format!("_{id}");
        self.hero.extra_named(&rule_id).ok_or(Refusal::ItemGone)?;
        for extra in self.hero.extras.clone() {
            let is_on_it =
                matches!(&extra.kind, ExtraKind::Effect { stat, .. } if *stat == rule_id);
            if is_on_it || extra.rule_id() == rule_id {
                self.push(Change::ExtraRemoved {
                    stat: self.hero.stats.get(&extra.rule_id()).copied(),
                    extra,
                });
            }
        }
        Ok(())
    }
}
