//! What heroes have met and found in a section, summed up from the events of their visits.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use sha2::{Digest, Sha256};

use super::{Ending, Event, Events, Foe};
use crate::rules::typed;

/// A fight that a section held.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PastFight {
    /// The id of the kind of fight. `None` is the book's first.
    pub kind: Option<String>,
    pub foes: Vec<Foe>,
    pub ending: Option<Ending>,
}

impl PastFight {
    /// The same for every fight of this kind against these foes, however their names were typed.
    pub fn key(&self) -> u64 {
        let foes: Vec<_> =
            self.foes.iter().map(|it| (typed::key(&it.name), it.hp, &it.stats)).collect();
        let digest = Sha256::digest(serde_json::to_string(&(&self.kind, foes)).unwrap_or_default());
        digest.iter().fold(0, |last_eight, byte| (last_eight << 8) | u64::from(*byte))
    }
}

/// The fights, items and gains of a section. Each is there once, however many visits came upon it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Findings {
    /// By [`PastFight::key`].
    pub fights: IndexMap<u64, PastFight>,
    /// Each item's name and quantity, by a key of its name.
    pub items: IndexMap<String, (String, i32)>,
    /// How much each stat rose, by its id.
    pub gains: BTreeMap<String, i32>,
}

impl Findings {
    /// Merges in those of an earlier visit. Names and endings stay those of the later one, and each
    /// quantity is the highest.
    pub fn absorb(&mut self, earlier: Self) {
        for (key, fight) in earlier.fights {
            let ending = fight.ending;
            let known = self.fights.entry(key).or_insert(fight);
            known.ending = known.ending.or(ending);
        }
        for (key, (name, quantity)) in earlier.items {
            let (_, most) = self.items.entry(key).or_insert((name, 0));
            *most = quantity.max(*most);
        }
        for (stat, by) in earlier.gains {
            let most = self.gains.entry(stat).or_default();
            *most = by.max(*most);
        }
    }
}

/// The running totals of one play of a visit.
#[derive(Default)]
struct Play {
    fights: Vec<PastFight>,
    is_fighting: bool,
    items: IndexMap<u64, (String, i32)>,
    stats: BTreeMap<String, i32>,
}

impl Events {
    /// What each play of the visit came upon, the latest first. There is one, and one more for each
    /// return by a rewind or a bookmark.
    pub fn findings(&self) -> Vec<Findings> {
        let mut plays = Vec::<Play>::new();
        // The indexes of each foe's play and fight. A bookmark can resume a fight in a later play.
        let mut places = HashMap::<u64, (usize, usize)>::new();
        for events in self.0.split(|it| *it == Event::Returned) {
            let latest = plays.len();
            plays.push(Play::default());
            for event in events {
                if let Some(foes) = event.earlier_foes() {
                    for &(play, fight) in foes.iter().filter_map(|id| places.get(id)) {
                        if let Some(fight) =
                            plays.get_mut(play).and_then(|it| it.fights.get_mut(fight))
                        {
                            fight.update(event);
                        }
                    }
                } else if let Some(play) = plays.last_mut() {
                    play.add(event);
                    if let Event::FoeMet { foe, .. } = event {
                        places.insert(foe.id, (latest, play.fights.len().saturating_sub(1)));
                    }
                }
            }
        }
        plays.into_iter().rev().map(Play::findings).collect()
    }
}

impl PastFight {
    fn update(&mut self, event: &Event) {
        match event {
            Event::FoeCorrected { foe: new } => {
                for foe in self.foes.iter_mut().filter(|it| it.id == new.id) {
                    if !new.name.is_empty() {
                        foe.name.clone_from(&new.name);
                    }
                    foe.hp = new.hp.or(foe.hp);
                    foe.stats.extend(new.stats.clone());
                }
            }
            Event::FoeRemoved { id } => self.foes.retain(|it| it.id != *id),
            Event::KindCorrected { kind, .. } => self.kind.clone_from(kind),
            Event::FightEnded { ending, .. } => self.ending = Some(*ending),
            _ => {}
        }
    }
}

impl Play {
    fn add(&mut self, event: &Event) {
        match event {
            Event::FightStarted => self.is_fighting = false,
            Event::FoeMet { foe, kind } => {
                if !std::mem::replace(&mut self.is_fighting, true) {
                    self.fights.push(PastFight {
                        kind: kind.clone(),
                        foes: Vec::new(),
                        ending: None,
                    });
                }
                if let Some(fight) = self.fights.last_mut() {
                    fight.foes.push(foe.clone());
                    fight.ending = None;
                }
            }
            Event::Item { id, name, by } => {
                let item = self.items.entry(*id).or_default();
                *item = (name.clone(), item.1.saturating_add(*by));
            }
            Event::Stat { stat, by } => {
                let total = self.stats.entry(stat.clone()).or_default();
                *total = total.saturating_add(*by);
            }
            _ => {}
        }
    }

    fn findings(self) -> Findings {
        let mut items = IndexMap::<_, (String, i32)>::new();
        for (name, quantity) in self.items.into_values().filter(|(_, quantity)| *quantity > 0) {
            let key = Some(typed::key(&name)).filter(|it| !it.is_empty());
            let (_, total) = items.entry(key.unwrap_or_else(|| name.clone())).or_insert((name, 0));
            *total = total.saturating_add(quantity);
        }
        let fights = self.fights.into_iter().filter(|it| !it.foes.is_empty());
        Findings {
            fights: fights.map(|it| (it.key(), it)).collect(),
            items,
            gains: self.stats.into_iter().filter(|(_, by)| *by > 0).collect(),
        }
    }
}
