//! The exact chance to win, with the best use of Luck, from every state of a duel.
//!
//! This is expectimax by dynamic programming. Every outcome lowers someone's health or the Luck, or
//! goes further in the round, or returns to its start. So states are solved from the smallest up,
//! and only the return to the start needs an equation.

use super::{Duel, RollOutcome, Stage, Vitals};
use crate::rules::dice::{TooCostly, spend};

/// A stage, and the number of the exchange that it belongs to.
type Node = (usize, Stage);

/// A [`RollOutcome`], with its next stage as an index into the nodes.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    cost: usize,
    hero_loss: usize,
    foe_loss: usize,
    node: usize,
}

impl Step {
    fn changes_nothing(self) -> bool {
        self.cost + self.hero_loss + self.foe_loss == 0
    }
}

/// What can happen at one node: each chance, and the steps to choose from then.
type Branches = Vec<(f64, Vec<Step>)>;

/// A chance as `sure + again × x`, where x is the chance from the start of this same round.
#[derive(Clone, Copy, Default)]
struct Linear {
    sure: f64,
    again: f64,
}

/// A solved duel: a table of the chance to win from each state.
pub struct Odds {
    /// The stage that opens each exchange of a round.
    openers: Vec<Stage>,
    /// In topological order: each comes after all that lead to it.
    nodes: Vec<Node>,
    /// The size of the table along the hero's health, and along the foe's. Each includes 0.
    heroes: usize,
    foes: usize,
    /// The chances, indexed by Luck, the hero's health, the foe's health and the node.
    wins: Vec<f64>,
}

fn size(number: i32) -> usize {
    usize::try_from(number).unwrap_or(0)
}

impl Odds {
    /// Solves a fight against these foes in turn, each given with its health. The table is that of
    /// the first foe. `budget` counts arithmetic steps.
    pub fn of(
        foes: &[(Duel<'_>, i32)],
        hero: i32,
        luck: i32,
        mut budget: usize,
    ) -> Result<Self, TooCostly> {
        let mut later: Option<Self> = None;
        for (duel, foe) in foes.iter().rev() {
            later = Some(Self::solve(
                duel,
                Vitals { hero, foe: *foe, luck },
                later.as_ref(),
                &mut budget,
            )?);
        }
        later.ok_or(TooCostly)
    }

    /// The chance to win from the start of a round.
    pub fn to_win(&self, vitals: Vitals) -> f64 {
        self.after(Step { cost: 0, hero_loss: 0, foe_loss: 0, node: 0 }, vitals)
    }

    /// The chance to win after this outcome, with `exchanges_left` still to come in the round.
    pub fn to_win_by(
        &self,
        outcome: RollOutcome,
        exchanges_left: usize,
        vitals: Vitals,
    ) -> Option<f64> {
        let exchange = self.openers.len().checked_sub(exchanges_left + 1)?;
        Some(self.after(self.step(outcome, exchange)?, vitals))
    }

    fn after(&self, step: Step, Vitals { hero, foe, luck }: Vitals) -> f64 {
        self.look_up(step, size(luck), size(hero), size(foe)).clamp(0.0, 1.0)
    }

    /// The chance to win after a step. The table's rows for 0 health hold the chance once that side
    /// has fallen.
    fn look_up(&self, step: Step, luck: usize, hero: usize, foe: usize) -> f64 {
        let state = self.state(
            luck.saturating_sub(step.cost),
            hero.saturating_sub(step.hero_loss),
            foe.saturating_sub(step.foe_loss),
        );
        self.wins.get(state + step.node).copied().unwrap_or(0.0)
    }

    fn state(&self, luck: usize, hero: usize, foe: usize) -> usize {
        ((luck * self.heroes + hero) * self.foes + foe) * self.nodes.len()
    }

    fn next_node(&self, outcome: RollOutcome, exchange: usize) -> Option<Node> {
        let following = (exchange + 1) % self.openers.len();
        outcome
            .next
            .map(|stage| (exchange, stage))
            .or_else(|| Some((following, *self.openers.get(following)?)))
    }

    fn step(&self, outcome: RollOutcome, exchange: usize) -> Option<Step> {
        let next = self.next_node(outcome, exchange)?;
        let node = self.nodes.iter().position(|node| *node == next)?;
        Some(Step {
            cost: size(outcome.cost),
            hero_loss: size(outcome.hero_loss),
            foe_loss: size(outcome.foe_loss),
            node,
        })
    }

    fn solve(
        duel: &Duel<'_>,
        start: Vitals,
        later: Option<&Self>,
        budget: &mut usize,
    ) -> Result<Self, TooCostly> {
        let (lucks, heroes, foes) =
            (size(start.luck) + 1, size(start.hero) + 1, size(start.foe) + 1);
        let mut odds =
            Self { openers: duel.round(), nodes: Vec::new(), heroes, foes, wins: Vec::new() };
        odds.find_nodes(duel, start.luck);

        // Listing the outcomes of one roll takes about as long as 100 steps.
        let rolls: usize =
            odds.nodes.iter().map(|(_, stage)| duel.roll_chances(*stage).len()).sum();
        spend(budget, rolls.saturating_mul(lucks).saturating_mul(100))?;
        let by_luck: Vec<Vec<_>> = (0..=start.luck)
            .map(|luck| odds.nodes.iter().map(|node| odds.branches(duel, *node, luck)).collect())
            .collect();
        let steps: usize = by_luck.iter().flatten().flatten().map(|(_, steps)| steps.len()).sum();
        // The second term charges for the table's memory, which would be large even for a simple
        // duel.
        spend(
            budget,
            (steps + 8 * lucks * odds.nodes.len()).saturating_mul(heroes).saturating_mul(foes),
        )?;

        odds.wins.reserve_exact(odds.state(lucks, 0, 0));
        let mut row = vec![Linear::default(); odds.nodes.len()];
        for (luck, nodes) in by_luck.iter().enumerate() {
            let has_choice =
                |branches: &Branches| branches.iter().any(|(_, steps)| steps.len() > 1);
            let loops = |branches: &Branches| {
                branches.iter().flat_map(|it| &it.1).any(|step| step.changes_nothing())
            };
            let looping: Vec<_> = nodes.iter().map(loops).collect();
            let needs_search =
                nodes.iter().zip(&looping).any(|(branches, loops)| *loops && has_choice(branches));
            for (hero, foe) in (0..heroes).flat_map(|hero| (0..foes).map(move |foe| (hero, foe))) {
                let start = Step { cost: 0, hero_loss: 0, foe_loss: 0, node: 0 };
                let settled = match (hero, foe) {
                    (0, _) => 0.0,
                    (_, 0) => {
                        later.map_or(1.0, |next| next.look_up(start, luck, hero, next.foes - 1))
                    }
                    _ => {
                        let x = odds.solve_round(
                            nodes,
                            (&looping, needs_search),
                            [luck, hero, foe],
                            &mut row,
                        );
                        odds.wins.extend(row.iter().map(|it| it.sure + it.again * x));
                        continue;
                    }
                };
                odds.wins.extend(row.iter().map(|_| settled));
            }
        }
        Ok(odds)
    }

    /// Fills `row`, and returns x, the chance to win from the start of the round. The best use of
    /// Luck depends on x, so this is policy iteration: each estimate picks the choices that give a
    /// better one.
    fn solve_round(
        &self,
        nodes: &[Branches],
        (looping, needs_search): (&[bool], bool),
        [luck, hero, foe]: [usize; 3],
        row: &mut [Linear],
    ) -> f64 {
        // Start from a lower bound: the chance with 1 health less.
        let mut x =
            self.look_up(Step { cost: 0, hero_loss: 1, foe_loss: 0, node: 0 }, luck, hero, foe);
        for pass in 0..50 {
            for (node, (branches, _)) in nodes
                .iter()
                .zip(looping)
                .enumerate()
                .rev()
                .filter(|(_, (_, loops))| pass == 0 || **loops)
            {
                let mut sum = Linear::default();
                for (chance, steps) in branches {
                    let (mut best, mut best_value) = (Linear::default(), -1.0);
                    for step in steps {
                        let value = match step.node {
                            _ if !step.changes_nothing() => {
                                Linear { sure: self.look_up(*step, luck, hero, foe), again: 0.0 }
                            }
                            0 => Linear { sure: 0.0, again: 1.0 },
                            next => row.get(next).copied().unwrap_or_default(),
                        };
                        if value.sure + value.again * x > best_value {
                            (best, best_value) = (value, value.sure + value.again * x);
                        }
                    }
                    sum = Linear {
                        sure: sum.sure + chance * best.sure,
                        again: sum.again + chance * best.again,
                    };
                }
                if let Some(slot) = row.get_mut(node) {
                    *slot = sum;
                }
            }
            let Linear { sure, again } = row.first().copied().unwrap_or_default();
            // A round that can only repeat is never won.
            let better = if again < 1.0 { sure / (1.0 - again) } else { 0.0 };
            if !needs_search || (pass > 0 && better <= x) {
                return better;
            }
            x = better;
        }
        x
    }

    fn find_nodes(&mut self, duel: &Duel<'_>, luck: i32) {
        let vitals = Vitals { hero: i32::MAX, foe: i32::MAX, luck };
        for (exchange, opener) in self.openers.iter().enumerate() {
            let mut stages = vec![*opener];
            let mut place = 0;
            while let Some(stage) = stages.get(place).copied() {
                for outcome in duel
                    .roll_chances(stage)
                    .into_iter()
                    .flat_map(|(totals, _)| duel.outcomes(stage, totals, vitals))
                {
                    stages.extend(outcome.next.filter(|next| !stages.contains(next)));
                }
                place += 1;
            }
            self.nodes.extend(stages.into_iter().map(|stage| (exchange, stage)));
        }
    }

    /// What can happen at a node. Rolls that offer the same steps are merged into one branch.
    fn branches(&self, duel: &Duel<'_>, (exchange, stage): Node, luck: i32) -> Branches {
        let vitals = Vitals { hero: i32::MAX, foe: i32::MAX, luck };
        let mut branches = Branches::new();
        for (totals, chance) in duel.roll_chances(stage) {
            let steps: Vec<_> = duel
                .outcomes(stage, totals, vitals)
                .into_iter()
                .filter_map(|outcome| self.step(outcome, exchange))
                .collect();
            match branches.iter_mut().find(|(_, same)| *same == steps) {
                Some((sum, _)) => *sum += chance,
                None => branches.push((chance, steps)),
            }
        }
        branches
    }
}
