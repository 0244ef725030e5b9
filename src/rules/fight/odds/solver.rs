//! Searches the states of a fight, and solves each once all that it leads to are solved.
//!
//! Most steps do the same whatever health each side has left. So a state is split in two: its
//! [`Counters`], and its *context*, which is all the rest. Formulas are evaluated once for each context,
//! to make a [`Plan`], and the many states that share it cost only additions.

use std::ops::Range;
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::counters::{Counters, Counts};
use super::equations::{Equation, Target, Workspace};
use super::outcomes::{Explorer, Policy, State};
use crate::rules::character::Line;
use crate::rules::dice::{TooCostly, spend};
use crate::rules::fight::duel::Bounds;
use crate::rules::fight::{Duel, Ending, Numbers};

/// What is known of a state.
#[derive(Clone, Copy)]
enum Node {
    New,
    /// It is at this index of the open states.
    Open(usize),
    Solved(f64),
}

/// A context by its index, with the index of its first node.
#[derive(Clone, Copy)]
struct Table {
    context: usize,
    first_node: usize,
}

/// One state: its context, its counters, and the index of its node.
#[derive(Clone, Copy)]
struct Place {
    context: usize,
    counts: Counts,
    node: usize,
}

/// Where the states of one context lead.
struct Plan {
    /// Each with how far it moves the counters.
    exits: Vec<(Table, Counts)>,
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

/// A state that has been visited, but not solved.
struct Open {
    node: usize,
    plan: Rc<Plan>,
    /// Where the places of its plan's exits start among the edges.
    first_edge: usize,
}

/// One foe of the line.
struct Foe<'a> {
    duel: &'a Duel<'a>,
    counters: Counters,
    /// The same duel with no bounds to its counters, for making plans.
    unbounded: Duel<'a>,
}

pub struct Solver<'a> {
    foes: Vec<Foe<'a>>,
    explorer: Explorer<'a>,
    contexts: Vec<Context>,
    tables: FxHashMap<(usize, State), Table>,
    nodes: Vec<Node>,
    open: Vec<Open>,
    edges: Vec<Place>,
    /// The numbers of the state that is being visited.
    numbers: Numbers,
    equations: Workspace,
}

impl<'a> Solver<'a> {
    /// A solver for these foes in turn. `starts` holds the numbers of each state that it will be asked about.
    pub fn new(
        line: &'a [Duel<'a>],
        starts: &[&Numbers],
        policy: Policy<'a>,
        kept: &'a [Line],
        budget: usize,
    ) -> Result<Self, TooCostly> {
        let foe = |(place, duel): (usize, &'a Duel<'a>)| {
            let faced: Vec<_> = starts
                .iter()
                .map(|it| if place == 0 { (*it).clone() } else { duel.facing((*it).clone()) })
                .collect();
            let (counters, mut unbounded) = (Counters::of(duel, &faced), duel.clone());
            let bounds = unbounded
                .bounds
                .iter_mut()
                .enumerate()
                .filter(|(slot, _)| counters.slots.contains(slot));
            bounds.for_each(|(_, bounds)| *bounds = Bounds::of(-Bounds::WIDEST, Bounds::WIDEST));
            Foe { duel, counters, unbounded }
        };
        Ok(Self {
            explorer: Explorer::new(line.first().ok_or(TooCostly)?, policy, kept, budget),
            foes: line.iter().enumerate().map(foe).collect(),
            contexts: Vec::new(),
            tables: FxHashMap::default(),
            nodes: Vec::new(),
            open: Vec::new(),
            edges: Vec::new(),
            numbers: Numbers::default(),
            equations: Workspace::default(),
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
        let root = self.place(0, state.clone())?;
        self.edges.push(root);
        // The state in hand: its index among the open ones, its edges still to follow, and the lowest
        // open state that it leads back to. `path` has the same of each state on the way to it.
        let (mut index, mut edges, mut lowest) = (0, 0..1, 0);
        let mut path: Vec<(usize, Range<usize>, usize)> = Vec::new();
        loop {
            if let Some(&place) = edges.next().and_then(|edge| self.edges.get(edge)) {
                match self.nodes.get(place.node).copied() {
                    Some(Node::New) if let Some(own) = self.visit(place)? => {
                        path.push((index, edges, lowest));
                        (index, edges, lowest) = (self.open.len() - 1, own, self.open.len() - 1);
                    }
                    Some(Node::Open(other)) => lowest = lowest.min(other),
                    _ => {}
                }
            } else if let Some(parent) = path.pop() {
                if lowest == index {
                    self.solve_from(index)?;
                }
                (index, edges, lowest) = (parent.0, parent.1, parent.2.min(lowest));
            } else {
                break;
            }
        }
        self.edges.clear();
        match self.nodes.get(root.node) {
            Some(Node::Solved(chance)) => Ok(chance.clamp(0.0, 1.0)),
            _ => Err(TooCostly),
        }
    }

    /// Splits a state into its context's table, which it may have to make, and its counters.
    fn table(&mut self, foe: usize, mut state: State) -> Result<(Table, Counts), TooCostly> {
        let Foe { duel, counters, .. } = self.foes.get(foe).ok_or(TooCostly)?;
        let counts = counters.take(&mut state.numbers);
        for (slot, number) in duel.fight.slots.iter().zip(&mut state.numbers.0) {
            // What nothing depends on is left out, so that it does not multiply the states.
            *number *=
                i32::from(!slot.is_written || slot.is_read || slot.decides || slot.is_local());
        }
        let key = (foe, state);
        if let Some(table) = self.tables.get(&key) {
            return Ok((*table, counts));
        }
        spend(&mut self.explorer.budget, 400 + 32 * (key.1.numbers.0.len() + counters.cells))?;
        let table = Table { context: self.contexts.len(), first_node: self.nodes.len() };
        self.nodes.resize(self.nodes.len() + counters.cells, Node::New);
        self.contexts.push(Context { foe, state: key.1.clone(), plan: None });
        self.tables.insert(key, table);
        Ok((table, counts))
    }

    fn place(&mut self, foe: usize, state: State) -> Result<Place, TooCostly> {
        let (table, counts) = self.table(foe, state)?;
        let (counts, cell) =
            self.foes.get(foe).ok_or(TooCostly)?.counters.moved(counts, Counts::default());
        Ok(Place { context: table.context, counts, node: table.first_node + cell })
    }

    /// Opens a state, and returns its edges. One that ends the fight has none.
    fn visit(
        &mut self,
        Place { context, counts, node }: Place,
    ) -> Result<Option<Range<usize>>, TooCostly> {
        let Context { foe, state, plan } = self.contexts.get(context).ok_or(TooCostly)?;
        let (place, known, first_edge) = (*foe, plan.clone(), self.edges.len());
        let Foe { duel, counters, .. } = self.foes.get(place).ok_or(TooCostly)?;
        self.numbers.0.clone_from(&state.numbers.0);
        counters.put(counts, &mut self.numbers);
        let plan = match (duel.ending(&self.numbers), self.foes.get(place + 1)) {
            (Some(Ending::Won), Some(Foe { duel: next, .. })) => {
                let mut numbers = next.facing(self.numbers.clone());
                let position = next.enter(next.first_turn(&numbers), &mut numbers);
                next.forget_rolls(None, &mut numbers);
                let next = self.place(place + 1, State::at(position, numbers))?;
                self.edges.push(next);
                Rc::new(Plan { exits: Vec::new(), outcomes: vec![(1.0, vec![0])] })
            }
            (Some(ending), _) => {
                self.set(node, Node::Solved(f64::from(ending == Ending::Won)));
                return Ok(None);
            }
            (None, _) => {
                let plan = known.map_or_else(|| self.plan(context), Ok)?;
                let counters = &self.foes.get(place).ok_or(TooCostly)?.counters;
                for (table, moves) in &plan.exits {
                    let (counts, cell) = counters.moved(counts, *moves);
                    self.edges.push(Place {
                        context: table.context,
                        counts,
                        node: table.first_node + cell,
                    });
                }
                plan
            }
        };
        spend(&mut self.explorer.budget, 40 + self.explorer.ending_cost + 8 * plan.exits.len())?;
        self.set(node, Node::Open(self.open.len()));
        self.open.push(Open { node, plan, first_edge });
        Ok(Some(first_edge..self.edges.len()))
    }

    fn set(&mut self, index: usize, to: Node) {
        if let Some(node) = self.nodes.get_mut(index) {
            *node = to;
        }
    }

    fn plan(&mut self, index: usize) -> Result<Rc<Plan>, TooCostly> {
        let Context { foe, state, .. } = self.contexts.get(index).ok_or(TooCostly)?;
        let (foe, duel) = (*foe, &self.foes.get(*foe).ok_or(TooCostly)?.unbounded);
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
            exits: exits.into_iter().map(|exit| self.table(foe, exit)).collect::<Result<_, _>>()?,
            outcomes: outcomes.into_iter().map(|(choices, chance)| (chance, choices)).collect(),
        });
        self.contexts.get_mut(index).into_iter().for_each(|it| it.plan = Some(plan.clone()));
        Ok(plan)
    }

    /// Solves the open states from this index on. They lead only to each other and to solved ones.
    fn solve_from(&mut self, first: usize) -> Result<(), TooCostly> {
        let members = self.open.get(first..).unwrap_or_default();
        let start = members.first().map_or(0, |open| open.first_edge);
        let target = |edge: &Place| match self.nodes.get(edge.node) {
            Some(Node::Open(index)) => Target::Unknown(index - first),
            Some(Node::Solved(chance)) => Target::Known(*chance),
            _ => Target::Known(0.0),
        };
        let targets = self.edges.get(start..).unwrap_or_default().iter().map(target);
        let equations = members.iter().map(|it| Equation {
            outcomes: &it.plan.outcomes,
            first_target: it.first_edge - start,
        });
        let chances = self.equations.solve(&equations, targets, &mut self.explorer.budget)?;
        for (open, chance) in members.iter().zip(chances) {
            if let Some(node) = self.nodes.get_mut(open.node) {
                *node = Node::Solved(*chance);
            }
        }
        self.open.truncate(first);
        self.edges.truncate(start);
        Ok(())
    }
}
