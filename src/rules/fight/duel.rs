//! The definition of a round: at each stage, what is rolled and where it can lead.

use crate::rules::character::{Fighter, RollOutcome, Side, Stage};
use crate::rules::rulebook::{FightKind, FightRules, LuckRules, SmallDice};

/// The hero against one foe. A round is one or more exchanges, and each exchange is a chain of
/// [`Stage`]s.
#[derive(Debug, Clone)]
pub struct Duel<'a> {
    pub rules: &'a FightRules,
    pub luck: Option<&'a LuckRules>,
    /// What bonuses add to a test of Luck.
    pub luck_bonus: i32,
    pub hero: Fighter,
    pub foe: Fighter,
    pub hero_damage: Option<&'a SmallDice>,
    pub foe_damage: Option<&'a SmallDice>,
    pub first: Side,
}

/// The numbers that a fight wears down: each side's health, and the hero's Luck.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Vitals {
    pub hero: i32,
    pub foe: i32,
    pub luck: i32,
}

impl Fighter {
    /// Reads a side's stats, by id. Returns `None` if one is missing, unless it is the damage
    /// bonus.
    pub fn with(rules: &FightRules, stat: impl Fn(&str) -> Option<i32>) -> Option<Self> {
        Some(Self {
            attack: stat(&rules.attack)?,
            defence: rules.defence.as_deref().map_or(Some(0), &stat)?,
            damage_bonus: rules.damage_bonus.as_deref().and_then(&stat).unwrap_or(0),
        })
    }
}

impl RollOutcome {
    /// The Luck that choosing this outcome takes, at once or through the test that it leads to.
    pub fn price(self) -> i32 {
        self.cost + i32::from(matches!(self.next, Some(Stage::LuckTest { .. })))
    }

    fn to(next: Stage) -> Self {
        Self { next: Some(next), ..Self::default() }
    }

    fn wound(striker: Side, amount: i32) -> Self {
        match striker {
            Side::Hero => Self { foe_loss: amount.max(0), ..Self::default() },
            Side::Foe => Self { hero_loss: amount.max(0), ..Self::default() },
        }
    }

    /// Whether this is better for the hero than `other` in some respect. Damage beyond a kill does
    /// not count.
    fn improves_on(self, other: Self, vitals: Vitals) -> bool {
        let merits = |outcome: Self| {
            let blow = i32::from(outcome.next == Some(Stage::Damage(Side::Hero)))
                - i32::from(outcome.next == Some(Stage::Damage(Side::Foe)));
            [outcome.foe_loss.min(vitals.foe), -outcome.hero_loss.min(vitals.hero), blow]
        };
        merits(self).into_iter().zip(merits(other)).any(|(own, others)| own > others)
    }
}

impl Stage {
    pub fn is_heros_roll(self) -> bool {
        !matches!(self, Self::Attack(Side::Foe) | Self::Damage(Side::Foe) | Self::Escape)
    }
}

impl<'a> Duel<'a> {
    pub fn new(
        rules: &'a FightRules,
        luck: Option<&'a LuckRules>,
        hero: Fighter,
        foe: Fighter,
    ) -> Self {
        let damage = rules.damage.as_ref();
        Self {
            rules,
            luck,
            luck_bonus: 0,
            hero,
            foe,
            hero_damage: damage,
            foe_damage: damage,
            first: Side::Hero,
        }
    }

    /// The stage that opens each exchange of a round.
    pub fn round(&self) -> Vec<Stage> {
        match (self.rules.kind, self.first) {
            (FightKind::Opposed, _) => vec![Stage::Clash { is_parry: false }],
            (FightKind::Table, _) => vec![Stage::Table { is_evasion: false }],
            (FightKind::Alternating, Side::Hero) => {
                vec![Stage::Attack(Side::Hero), Stage::Attack(Side::Foe)]
            }
            (FightKind::Alternating, Side::Foe) => {
                vec![Stage::Attack(Side::Foe), Stage::Attack(Side::Hero)]
            }
        }
    }

    /// The stage that this foe opens in a round where the hero attacks another.
    pub fn off_target_stage(&self) -> Stage {
        match self.rules.kind {
            FightKind::Opposed => Stage::Clash { is_parry: true },
            FightKind::Alternating => Stage::Attack(Side::Foe),
            FightKind::Table => Stage::Table { is_evasion: true },
        }
    }

    /// The stage that an escape rolls, or `None` if escaping is free.
    pub fn escape(&self) -> Option<Stage> {
        match self.rules.kind {
            FightKind::Table => Some(self.off_target_stage()),
            _ => self.rules.escape.as_ref().map(|_| Stage::Escape),
        }
    }

    /// What a stage rolls. In a clash, the hero's dice come first.
    pub fn dice(&self, stage: Stage) -> Vec<&'a SmallDice> {
        let own = match stage {
            Stage::Clash { .. } => return vec![&self.rules.dice; 2],
            Stage::Attack(_) | Stage::Table { .. } => Some(&self.rules.dice),
            Stage::Damage(Side::Hero) => self.hero_damage,
            Stage::Damage(Side::Foe) => self.foe_damage,
            Stage::Escape => self.rules.escape.as_ref(),
            Stage::LuckTest { .. } => self.luck.and_then(|luck| luck.test.as_ref()),
        };
        own.into_iter().collect()
    }

    /// Returns the striker, then the one who is struck.
    pub fn sides(&self, striker: Side) -> (Fighter, Fighter) {
        match striker {
            Side::Hero => (self.hero, self.foe),
            Side::Foe => (self.foe, self.hero),
        }
    }

    /// What these totals can lead to: first the outcome without Luck, then each use of Luck that
    /// could help.
    pub fn outcomes(&self, stage: Stage, totals: [i32; 2], vitals: Vitals) -> Vec<RollOutcome> {
        let plain = self.result(stage, totals, vitals.luck);
        let mut outcomes = vec![plain];
        match self.luck.map(|luck| &luck.test) {
            Some(Some(dice)) => outcomes.extend(self.test_of_luck(stage, plain, dice, vitals)),
            Some(None) if stage.is_heros_roll() => {
                let (Some(dice), [own, other]) = (self.dice(stage).first().copied(), totals) else {
                    return outcomes;
                };
                let mut reachable: Vec<_> =
                    dice.results().map(|total| ((total - own).abs(), total)).collect();
                reachable.sort_unstable();
                for (cost, total) in reachable.into_iter().filter(|(cost, _)| *cost <= vitals.luck)
                {
                    let outcome =
                        RollOutcome { cost, ..self.result(stage, [total, other], vitals.luck) };
                    if outcomes.iter().all(|cheaper| outcome.improves_on(*cheaper, vitals)) {
                        outcomes.push(outcome);
                    }
                }
            }
            _ => {}
        }
        outcomes
    }

    pub fn is_lucky(&self, total: i32, luck: i32) -> bool {
        total <= luck + self.luck_bonus
    }

    fn test_of_luck(
        &self,
        stage: Stage,
        plain: RollOutcome,
        dice: &SmallDice,
        vitals: Vitals,
    ) -> Option<RollOutcome> {
        let (striker, wound) = match (stage, plain.foe_loss, plain.hero_loss) {
            (Stage::LuckTest { .. } | Stage::Table { .. }, ..) | (_, 0, 0) => return None,
            (_, wound, 0) => (Side::Hero, wound),
            (_, _, wound) => (Side::Foe, wound),
        };
        let test = Stage::LuckTest { striker, wound };
        let can_help = dice
            .results()
            .any(|total| self.result(test, [total, 0], vitals.luck).improves_on(plain, vitals));
        (vitals.luck > 0 && can_help).then_some(RollOutcome::to(test))
    }

    fn result(&self, stage: Stage, [roll, foes_roll]: [i32; 2], luck: i32) -> RollOutcome {
        match stage {
            Stage::Clash { is_parry } => {
                match (roll + self.hero.attack) - (foes_roll + self.foe.attack) {
                    1.. if !is_parry => RollOutcome::to(Stage::Damage(Side::Hero)),
                    ..=-1 => RollOutcome::to(Stage::Damage(Side::Foe)),
                    _ => RollOutcome::default(),
                }
            }
            Stage::Attack(side) => match self.sides(side) {
                (striker, struck) if self.rules.defence.is_some() => {
                    RollOutcome::wound(side, roll + striker.attack - struck.defence)
                }
                (striker, _) if roll <= striker.attack => RollOutcome::to(Stage::Damage(side)),
                _ => RollOutcome::default(),
            },
            Stage::Damage(side) => RollOutcome::wound(side, roll + self.sides(side).0.damage_bonus),
            Stage::Table { is_evasion } => {
                let (foe_loss, hero_loss) =
                    self.rules.cell(self.hero.attack - self.foe.attack, roll);
                RollOutcome {
                    hero_loss,
                    foe_loss: if is_evasion { 0 } else { foe_loss },
                    ..RollOutcome::default()
                }
            }
            Stage::Escape => RollOutcome::wound(Side::Foe, roll),
            Stage::LuckTest { striker, wound } => {
                let changes =
                    self.luck.map(|it| if striker == Side::Hero { it.dealt } else { it.taken });
                let [lucky, unlucky] = changes.unwrap_or_default().map(i32::from);
                let change = if self.is_lucky(roll, luck) { lucky } else { unlucky };
                RollOutcome { cost: 1, ..RollOutcome::wound(striker, wound + change) }
            }
        }
    }

    /// Every pair of totals that a stage's dice can show, with its chance.
    pub fn roll_chances(&self, stage: Stage) -> Vec<([i32; 2], f64)> {
        let dice = self.dice(stage);
        let chances = |place: usize| -> Vec<_> {
            dice.get(place).map_or(vec![(0, 1.0)], |it| {
                it.results().zip(it.chances.0.iter().map(|it| it.1)).collect()
            })
        };
        let others = chances(1);
        chances(0)
            .into_iter()
            .flat_map(|(own, p)| others.iter().map(move |(other, q)| ([own, *other], p * q)))
            .collect()
    }

    /// The most that the hero, and the foe, can lose in the exchange that this stage opens.
    pub fn greatest_losses(&self, stage: Stage, luck: i32) -> (i32, i32) {
        let vitals = Vitals { hero: i32::MAX, foe: i32::MAX, luck };
        let (mut most, mut later) = ((0, 0), Vec::new());
        for outcome in self
            .roll_chances(stage)
            .into_iter()
            .flat_map(|(totals, _)| self.outcomes(stage, totals, vitals))
        {
            most = (most.0.max(outcome.hero_loss), most.1.max(outcome.foe_loss));
            later.extend(outcome.next.filter(|next| !later.contains(next)));
        }
        let later = later.into_iter().map(|next| self.greatest_losses(next, luck));
        later.fold(most, |most, (hero, foe)| (most.0.max(hero), most.1.max(foe)))
    }
}
