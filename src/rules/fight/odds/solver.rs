//! Searches the states of a fight, and solves each once all that it leads to are solved.
//!
//! Most steps do the same whatever health each side has left. So a state is split in two: its
//! *counters*, which steps only move, and its *context*, which is all the rest. Formulas are evaluated
//! once for each context, to make a [`Plan`], and the many states that share it cost only additions.

use std::ops::Range;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::equations::{self, Equation, Target};
use super::outcomes::{Explorer, Policy, State};
use crate::rules::character::Line;
use crate::rules::dice::{TooCostly, spend};
use crate::rules::fight::duel::Bounds;
use crate::rules::fight::{Duel, Ending};

const COUNTERS: usize = 3;

/// A context by its index, and the counters. In a [`Plan`], they hold how far each moves.
type Key = (u32, [i32; COUNTERS]);

/// Where the states of one context lead.
struct Plan {
    exits: Vec<Key>,
    /// Each chance, with the indexes of the exits to choose from.
    outcomes: Vec<(f64, Vec<usize>)>,
}

struct Context {
    /// The foe's index in the line.
    foe: usize,
    /// With 0 for each counter.
    state: State,
    plan: Option<Rc<Plan>>,
}

#[derive(Clone, Copy)]
enum Node {
    New(Key),
    /// It is at this index of the open states.
    Open(usize),
    Solved(f64),
}

/// A state that has been visited, but not solved.
struct Open {
    node: usize,
    plan: Rc<Plan>,
    /// Where the nodes of its plan's exits are among the edges.
    edges: Range<usize>,
}

pub struct Solver<'a> {
    line: &'a [Duel<'a>],
    /// The same duels with no bounds to their counters, for making plans.
    unbounded: Vec<Duel<'a>>,
    explorer: Explorer<'a>,
    /// The slots of the counters.
    counters: Vec<usize>,
    /// The slots that are changed, but that nothing depends on.
    ignored: Vec<usize>,
    contexts: Vec<Context>,
    context_indexes: FxHashMap<(usize, State), u32>,
    nodes: Vec<Node>,
    node_indexes: FxHashMap<Key, usize>,
    open: Vec<Open>,
    edges: Vec<usize>,
    equations: equations::Workspace,
}

impl<'a> Solver<'a> {
    /// A solver for these foes in turn.
    pub fn new(
        line: &'a [Duel<'a>],
        policy: Policy<'a>,
        kept: &'a [Line],
        budget: usize,
    ) -> Result<Self, TooCostly> {
        let first = line.first().ok_or(TooCostly)?;
        let slots = first.fight.slots.iter().enumerate();
        let (mut counters, mut ignored) = (Vec::new(), Vec::new());
        for (index, slot) in slots.filter(|(_, it)| it.is_written && !it.is_read && !it.is_local())
        {
            if slot.decides { &mut counters } else { &mut ignored }.push(index);
        }
        counters.truncate(COUNTERS);
        let mut unbounded = line.to_vec();
        for (slot, bounds) in unbounded.iter_mut().flat_map(|it| it.bounds.iter_mut().enumerate()) {
            if counters.contains(&slot) {
                *bounds = Bounds::of(i32::MIN, i32::MAX);
            }
        }
        Ok(Self {
            explorer: Explorer::new(first, policy, kept, budget),
            line,
            unbounded,
            counters,
            ignored,
            contexts: Vec::new(),
            context_indexes: FxHashMap::default(),
            nodes: Vec::new(),
            node_indexes: FxHashMap::default(),
            open: Vec::new(),
            edges: Vec::new(),
            equations: equations::Workspace::default(),
        })
    }

    /// The work that is left of its budget.
    pub fn budget(&self) -> usize {
        self.explorer.budget
    }

    /// The chance to win from a state against the first foe.
    ///
    /// This is Tarjan's search for strongly connected components, with a stack in place of recursion.
    pub fn chance(&mut self, state: &State) -> Result<f64, TooCostly> {
        let key = self.key(0, state.clone())?;
        let root = self.node(key);
        // For each state on the path: its index among the open ones, its edges still to follow, and
        // the lowest open state that it leads back to.
        let mut path: Vec<(usize, Range<usize>, usize)> = Vec::new();
        let mut next = Some(root);
        loop {
            match next.and_then(|node| Some((node, *self.nodes.get(node)?))) {
                Some((node, Node::New(key))) => {
                    let index = self.open.len();
                    path.extend(self.visit(node, key)?.map(|edges| (index, edges, index)));
                }
                Some((_, Node::Open(index))) => {
                    path.last_mut().into_iter().for_each(|it| it.2 = it.2.min(index))
                }
                Some((_, Node::Solved(_))) => {}
                None => match (path.pop(), path.last_mut()) {
                    (Some((index, _, lowest)), Some(parent)) if lowest < index => {
                        parent.2 = parent.2.min(lowest)
                    }
                    (Some((index, ..)), _) => self.solve_from(index)?,
                    (None, _) => break,
                },
            }
            next = path.last_mut().and_then(|it| self.edges.get(it.1.next()?).copied());
        }
        match self.nodes.get(root) {
            Some(Node::Solved(chance)) => Ok(chance.clamp(0.0, 1.0)),
            _ => Err(TooCostly),
        }
    }

    fn key(&mut self, foe: usize, mut state: State) -> Result<Key, TooCostly> {
        let mut counters = [0; COUNTERS];
        for (counter, slot) in counters.iter_mut().zip(&self.counters) {
            *counter = state.numbers.get(*slot);
        }
        self.counters.iter().chain(&self.ignored).for_each(|slot| state.numbers.set(*slot, 0));
        let key = (foe, state);
        if let Some(index) = self.context_indexes.get(&key) {
            return Ok((*index, counters));
        }
        spend(&mut self.explorer.budget, 400 + 16 * key.1.numbers.0.len())?;
        let index = u32::try_from(self.contexts.len()).map_err(|_| TooCostly)?;
        self.contexts.push(Context { foe, state: key.1.clone(), plan: None });
        self.context_indexes.insert(key, index);
        Ok((index, counters))
    }

    fn node(&mut self, key: Key) -> usize {
        *self.node_indexes.entry(key).or_insert_with(|| {
            self.nodes.push(Node::New(key));
            self.nodes.len() - 1
        })
    }

    /// Opens a state, and returns its edges. One that ends the fight has none.
    fn visit(
        &mut self,
        node: usize,
        (index, counters): Key,
    ) -> Result<Option<Range<usize>>, TooCostly> {
        let Context { foe, state, plan } = self.contexts.get(index as usize).ok_or(TooCostly)?;
        let (foe, mut numbers, known) = (*foe, state.numbers.clone(), plan.clone());
        let duel = self.line.get(foe).ok_or(TooCostly)?;
        self.counters.iter().zip(counters).for_each(|(slot, value)| numbers.set(*slot, value));
        let (start, nodes) = (self.edges.len(), self.nodes.len());
        let plan = match (duel.ending(&numbers), self.line.get(foe + 1)) {
            (Some(Ending::Won), Some(next)) => {
                let mut numbers = next.facing(numbers);
                let position = next.enter(next.first_turn(&numbers), &mut numbers);
                next.forget_rolls(None, &mut numbers);
                let key = self.key(foe + 1, State::at(position, numbers))?;
                let next = self.node(key);
                self.edges.push(next);
                Rc::new(Plan { exits: vec![key], outcomes: vec![(1.0, vec![0])] })
            }
            (Some(ending), _) => {
                self.set(node, Node::Solved(f64::from(ending == Ending::Won)));
                return Ok(None);
            }
            (None, _) => {
                let plan = known.map_or_else(|| self.plan(index as usize), Ok)?;
                let free = Bounds::of(0, 0);
                let bounds: [_; COUNTERS] = std::array::from_fn(|place| {
                    self.counters
                        .get(place)
                        .and_then(|slot| duel.bounds.get(*slot))
                        .unwrap_or(&free)
                });
                for (context, moves) in &plan.exits {
                    let mut moved = counters;
                    for ((counter, by), bounds) in moved.iter_mut().zip(moves).zip(bounds) {
                        *counter = bounds.stop(*counter, counter.saturating_add(*by));
                    }
                    let next = self.node((*context, moved));
                    self.edges.push(next);
                }
                plan
            }
        };
        spend(&mut self.explorer.budget, 120 * (self.nodes.len() - nodes) + 12 * plan.exits.len())?;
        self.set(node, Node::Open(self.open.len()));
        self.open.push(Open { node, plan, edges: start..self.edges.len() });
        Ok(Some(start..self.edges.len()))
    }

    fn set(&mut self, index: usize, to: Node) {
        if let Some(node) = self.nodes.get_mut(index) {
            *node = to;
        }
    }

    fn plan(&mut self, index: usize) -> Result<Rc<Plan>, TooCostly> {
        let Context { foe, state, .. } = self.contexts.get(index).ok_or(TooCostly)?;
        let (foe, duel) = (*foe, self.unbounded.get(*foe).ok_or(TooCostly)?);
        let mut exits = IndexSet::<State, FxBuildHasher>::default();
        let mut outcomes = IndexMap::<Vec<usize>, f64, FxBuildHasher>::default();
        self.explorer.explore(duel, state, |chance, reached| {
            let mut choices: Vec<_> = reached.drain(..).map(|it| exits.insert_full(it).0).collect();
            choices.sort_unstable();
            choices.dedup();
            *outcomes.entry(choices).or_default() += chance;
            Ok(())
        })?;
        let plan = Rc::new(Plan {
            exits: exits.into_iter().map(|exit| self.key(foe, exit)).collect::<Result<_, _>>()?,
            outcomes: outcomes.into_iter().map(|(choices, chance)| (chance, choices)).collect(),
        });
        self.contexts.get_mut(index).into_iter().for_each(|it| it.plan = Some(plan.clone()));
        Ok(plan)
    }

    /// Solves the open states from this index on. They lead only to each other and to solved ones.
    fn solve_from(&mut self, first: usize) -> Result<(), TooCostly> {
        let members = self.open.get(first..).unwrap_or_default();
        let start = members.first().map_or(0, |open| open.edges.start);
        let target = |node: &usize| match self.nodes.get(*node) {
            Some(Node::Open(index)) => Target::Unknown(index - first),
            Some(Node::Solved(chance)) => Target::Known(*chance),
            _ => Target::Known(0.0),
        };
        let targets = self.edges.get(start..).unwrap_or_default().iter().map(target);
        let equations = members.iter().map(|open| Equation {
            outcomes: &open.plan.outcomes,
            first_target: open.edges.start - start,
        });
        let chances = self.equations.solve(equations, targets, &mut self.explorer.budget)?;
        for (open, chance) in self.open.drain(first..).zip(chances) {
            self.nodes
                .get_mut(open.node)
                .into_iter()
                .for_each(|node| *node = Node::Solved(*chance));
        }
        self.edges.truncate(start);
        Ok(())
    }
}
