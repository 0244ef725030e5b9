//! A saved encounter: a tracker with a name, notes, dice and stat blocks.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::edit::Edit;
use super::{
    Action, Cause, Combatant, Creature, EncounterError, Field, Roller, Tracker, TrackerChange,
};
use crate::rules::dice::Throw;
use crate::rules::is_default;
use crate::rules::journal::{IdCounter, Journaled, has_outgrown, json_bytes};
use crate::rules::{Fields, InputError, Seen, limits, typed};

/// A named tracker that is saved by itself, apart from any hero.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounter {
    pub name: String,
    #[serde(default)]
    pub tracker: Tracker,
    #[serde(default)]
    pub(in crate::rules) last_id: IdCounter,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: String,
    /// A copy of each creature that combatants were made from. A band shares one, which keeps
    /// its text out of the journal's every wound.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stat_blocks: BTreeMap<u64, Creature>,
}

/// One difference in an encounter, as its journal stores it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Change {
    Renamed {
        before: String,
        after: String,
    },
    Tracker {
        change: Box<TrackerChange>,
    },
    Notes {
        before: String,
        after: String,
    },
    StatBlock {
        id: u64,
        before: Option<Box<Creature>>,
        after: Option<Box<Creature>>,
    },
    /// The dice of its step. It changes nothing, and is there to be shown.
    Rolled {
        throws: Vec<Throw>,
    },
}

type Decision = Result<Vec<Change>, EncounterError>;

impl Encounter {
    pub fn named(name: &str) -> Result<Self, InputError> {
        Ok(Self { name: typed::name(name, limits::NAME_LENGTH)?, ..Self::default() })
    }

    pub fn rename(&self, name: &str) -> Result<Vec<Change>, InputError> {
        let (before, after) = (self.name.clone(), typed::name(name, limits::NAME_LENGTH)?);
        Ok(if before == after { Vec::new() } else { vec![Change::Renamed { before, after }] })
    }

    pub fn stat_block(&self, combatant: &Combatant) -> Option<&Creature> {
        self.stat_blocks.get(&combatant.stat_block?)
    }

    /// The place in `party` of the member that a row stands for. It goes by the name that the row
    /// joined under, so either can be renamed.
    pub fn member_of(&self, combatant: &Combatant, party: &[Creature]) -> Option<usize> {
        let block = self.stat_block(combatant).filter(|block| block.is_party());
        let name = block.map_or(&combatant.name, |block| &block.name).to_lowercase();
        let is_own = |other: &String| combatant.is_party() && other.to_lowercase() == name;
        let former = || party.iter().position(|it| it.former_names.iter().any(is_own));
        party.iter().position(|it| is_own(&it.name)).or_else(former)
    }

    /// The first row of each member of `party` who is here, by their place in it.
    fn rows_of(&self, party: &[Creature]) -> BTreeMap<usize, &Combatant> {
        let all = self.tracker.combatants.iter().rev();
        all.filter_map(|it| Some((self.member_of(it, party)?, it))).collect()
    }

    /// Whether a member has other wounds here than they now carry, as when this was prepared before the last fight.
    pub fn is_behind(&self, party: &[Creature]) -> bool {
        let is_behind =
            |(place, row)| party.get(place).is_some_and(|it: &Creature| differs(it, row));
        self.rows_of(party).into_iter().any(is_behind)
    }

    /// Returns the changes that `action` makes, which may be none. `seen` is what its editor showed.
    pub fn decide(&self, action: &Action, seen: &Seen, rng: &mut impl Rng) -> Decision {
        if let Action::SetNotes { notes } = action {
            let typed = typed::lines(notes, limits::STAT_BLOCK_LENGTH)?;
            let after = seen.change("notes", &typed, &self.notes)?.filter(|it| *it != self.notes);
            let change = after.map(|after| Change::Notes { before: self.notes.clone(), after });
            return self.if_storable(Vec::from_iter(change));
        }
        let mut edit = self.edit(rng);
        edit.perform(&action.merged(seen, Some(&self.tracker), &Field::OF_ENCOUNTER)?)?;
        self.finish(edit, BTreeMap::new())
    }

    /// Adds a creature of the roster. `form` is that of [`Action::Add`].
    pub fn add_creature(&self, creature: &Creature, form: &Fields, rng: &mut impl Rng) -> Decision {
        let (mut edit, mut blocks) = (self.edit(rng), BTreeMap::new());
        self.add_to(&mut edit, &mut blocks, creature, form)?;
        self.finish(edit, blocks)
    }

    /// Adds the party's members who are not here. Those who are get the HP that they now carry.
    pub fn add_party(&self, party: &[Creature], rng: &mut impl Rng) -> Decision {
        if party.is_empty() {
            return Err(EncounterError::NoParty);
        }
        let (mut edit, mut blocks) = (self.edit(rng), BTreeMap::new());
        let (present, mut names) = (self.rows_of(party), BTreeSet::new());
        for (place, member) in party.iter().enumerate() {
            // Restoring a member, or linking a device, can bring a second of one name.
            if !names.insert(member.identity()) {
                return Err(EncounterError::InPartyAlready(member.name.clone()));
            }
            match present.get(&place).copied() {
                None => self.add_to(&mut edit, &mut blocks, member, &Fields::default())?,
                Some(row) if differs(member, row) => {
                    let (hp, max_hp) = (member.hp_left(), member.hp);
                    edit.update(Cause::Carried, Combatant { hp, max_hp, ..row.clone() });
                }
                Some(_) => {}
            }
        }
        self.finish(edit, blocks)
    }

    fn edit<'a>(&self, rng: &'a mut impl Rng) -> Edit<'a> {
        Edit::of(&self.tracker, &Field::OF_ENCOUNTER, self.last_id, Roller::new(rng))
    }

    /// A new stat block goes in `blocks`, under the id of its first combatant.
    fn add_to(
        &self,
        edit: &mut Edit,
        blocks: &mut BTreeMap<u64, Creature>,
        creature: &Creature,
        form: &Fields,
    ) -> Result<(), EncounterError> {
        let block = Creature { wounds: 0, former_names: Vec::new(), ..creature.clone() };
        let known = self.stat_blocks.iter().find(|(_, it)| **it == block).map(|(id, _)| *id);
        let id = known.unwrap_or_else(|| {
            blocks.insert(edit.ids.next(), block);
            edit.ids.next()
        });
        edit.add(&creature.added_with(form), Some(id))
    }

    /// Lists an action's dice, its new stat blocks, its changes, and then the stat blocks that nobody has any more.
    fn finish(&self, edit: Edit, new_blocks: BTreeMap<u64, Creature>) -> Decision {
        if !Self::has_room_for(self.stat_blocks.values().chain(new_blocks.values())) {
            return Err(EncounterError::TooManyStatBlocks);
        }
        let Edit { tracker, roller: Roller { throws, .. }, changes, .. } = edit;
        let used: BTreeSet<_> = tracker.combatants.iter().filter_map(|it| it.stat_block).collect();
        let added = new_blocks.into_iter().map(|(id, block)| (id, None, Some(block)));
        let unused = self.stat_blocks.iter().filter(|(id, _)| !used.contains(id));
        let dropped = unused.map(|(id, block)| (*id, Some(block.clone()), None));
        let block_change = |(id, before, after): (_, Option<_>, Option<_>)| Change::StatBlock {
            id,
            before: before.map(Box::new),
            after: after.map(Box::new),
        };

        let mut all = Vec::from_iter((!throws.is_empty()).then_some(Change::Rolled { throws }));
        all.extend(added.map(block_change));
        all.extend(changes.into_iter().map(|change| Change::Tracker { change: change.into() }));
        all.extend(dropped.map(block_change));
        self.if_storable(all)
    }

    /// Refuses changes, or an encounter, that an export could not bring back.
    fn if_storable(&self, changes: Vec<Change>) -> Decision {
        let mut after = self.clone();
        after.apply_step(&changes);
        let is_too_large = json_bytes(&changes) > limits::ENCOUNTER_STEP_BYTES
            || has_outgrown(self, &after, limits::ENCOUNTER_BYTES);
        if is_too_large { Err(EncounterError::TooLarge) } else { Ok(changes) }
    }

    /// Whether one encounter can hold all these stat blocks. Each tap reads and writes them.
    pub fn has_room_for<'a>(blocks: impl Iterator<Item = &'a Creature>) -> bool {
        let bytes: usize = blocks.map(Creature::text_bytes).sum();
        bytes <= limits::STAT_BLOCKS_BYTES
    }

    fn put_stat_block(&mut self, id: u64, block: Option<&Creature>) {
        match block {
            Some(block) => self.stat_blocks.insert(id, block.clone()),
            None => self.stat_blocks.remove(&id),
        };
    }
}

/// Whether a row has other HP than its party member carries.
fn differs(member: &Creature, row: &Combatant) -> bool {
    member.hp.is_some()
        && member.with_hp_of(row).wounds != member.wounds.min(member.hp.unwrap_or(0))
}

impl Change {
    pub fn in_tracker(&self) -> Option<&TrackerChange> {
        if let Self::Tracker { change } = self { Some(change) } else { None }
    }
}

impl Journaled for Encounter {
    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Renamed { after, .. } => self.name.clone_from(after),
            Change::Tracker { change } => self.tracker.apply(change, &mut self.last_id),
            Change::Notes { after, .. } => self.notes.clone_from(after),
            Change::StatBlock { id, after, .. } => self.put_stat_block(*id, after.as_deref()),
            Change::Rolled { .. } => {}
        }
    }

    fn revert(&mut self, change: &Change) {
        match change {
            Change::Renamed { before, .. } => self.name.clone_from(before),
            Change::Tracker { change } => self.tracker.revert(change),
            Change::Notes { before, .. } => self.notes.clone_from(before),
            Change::StatBlock { id, before, .. } => self.put_stat_block(*id, before.as_deref()),
            Change::Rolled { .. } => {}
        }
    }
}
