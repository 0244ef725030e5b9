//! The state of a hero's fight, worked out for the templates in `templates/sheet/fight/`.

use crate::rules::character::{FightResult, Pick};
use crate::rules::fight::{Combat, FightOdds, Offer, Remembered, WantedDice};
use crate::rules::limits;
use crate::rules::rulebook::fight::{Branch, EffectKind, HERO_DAMAGE, Source};
use crate::web::view::fight::{FightFormatter, LineFormatter};

/// An offer stands out if it raises the chance to win by this much.
const NOTABLE_GAIN: f64 = 0.03;

pub struct FightView<'a> {
    pub combat: Combat<'a>,
    pub formatter: FightFormatter<'a>,
    pub odds: Option<&'a FightOdds>,
    pub result: Option<FightResult>,
}

/// The button of an offer, or an entry in the list of a remembered choice.
pub struct OptionView {
    pub key: String,
    pub label: String,
    /// The chance to win that it gives, or that it is fatal.
    pub note: Option<String>,
    /// For an offer, whether it matters. For an entry, whether it is the one that stands.
    pub is_marked: bool,
}

pub struct ChoiceView {
    pub field: String,
    pub label: String,
    pub options: Vec<OptionView>,
}

impl<'a> FightView<'a> {
    pub fn of(
        combat: Combat<'a>,
        formatter: FightFormatter<'a>,
        odds: Option<&'a FightOdds>,
    ) -> Self {
        Self { result: combat.result(), combat, formatter, odds }
    }

    /// Whether it has rounds still to play.
    pub fn is_under_way(&self) -> bool {
        self.combat.fight.has_rounds() && self.result.is_none() && !self.combat.foes().is_empty()
    }

    fn lines(&self, foe: &'a str) -> LineFormatter<'a> {
        self.formatter.of_lines(self.combat.fight, self.combat.fighter, foe)
    }

    fn against_target(&self) -> LineFormatter<'a> {
        self.lines(self.combat.foes().first().map_or("", |foe| &foe.name))
    }

    /// Whether a round can leave offers, so that there must be room for them.
    pub fn can_have_offers(&self) -> bool {
        let mut choices = self.combat.fight.steps.iter().filter(|step| !step.is_remembered);
        choices
            .any(|step| step.options().count() > 1 || step.options().any(|it| it.spend.is_some()))
    }

    /// Whether a round can have a remembered choice, so that there must be room for one.
    pub fn can_have_choices(&self) -> bool {
        self.combat.fight.steps.iter().any(|step| step.is_remembered)
    }

    pub fn offers(&self) -> Vec<OptionView> {
        let (locale, offers) = (self.formatter.locale, self.combat.offers());
        let has_several_foes = offers
            .windows(2)
            .any(|pair| pair.first().map(|it| it.foe.id) != pair.last().map(|it| it.foe.id));
        let best = self.odds.iter().flat_map(|odds| &odds.offers).copied().fold(0.0, f64::max);
        let view = |(index, offer): (usize, &Offer<'a>)| {
            let chance = self.odds.and_then(|odds| Some((*odds.offers.get(index)?, odds.declined)));
            let note = match chance {
                _ if has_several_foes => Some(offer.foe.name.clone()),
                _ if offer.is_fatal => Some(locale.t("offer-fatal").to_string()),
                Some((chance, _)) => Some(self.chance(chance)),
                None => None,
            };
            let could_save = self.result == Some(FightResult::Defeat) && !offer.is_fatal;
            let is_marked = chance.map_or(could_save, |(chance, declined)| {
                chance >= best
                    && (chance - declined >= NOTABLE_GAIN || (could_save && chance > 0.0))
            });
            OptionView { key: offer.key.clone(), label: self.offer(offer), note, is_marked }
        };
        offers.iter().enumerate().map(view).collect()
    }

    fn chance(&self, chance: f64) -> String {
        let locale = self.formatter.locale;
        format!("{} {}", locale.t("odds-win"), locale.fight_percent(chance))
    }

    fn offer(&self, offer: &Offer<'a>) -> String {
        let (locale, lines) = (self.formatter.locale, self.lines(&offer.foe.name));
        let moves_roll = offer.option.spend.as_ref().is_some_and(|spend| spend.moves.is_some());
        let name = match offer.losses {
            [_, dealt @ (1..)] if moves_roll => {
                locale.t("offer-deal").with("amount", dealt).to_string()
            }
            [taken @ (1..), _] if moves_roll => {
                locale.t("offer-take").with("amount", taken).to_string()
            }
            _ => lines.text(&offer.option.name),
        };
        // Every reader knows what a test of Luck costs.
        let is_test = offer.option.uses_luck
            && offer.option.spend.is_none()
            && matches!(offer.price[..], [(_, 1)]);
        self.priced(name, if is_test { &[] } else { &offer.price })
    }

    /// `Psi-surge: 2 Endurance`.
    fn priced(&self, name: String, price: &[(&Source, i32)]) -> String {
        let lines = self.lines("");
        let parts = price
            .iter()
            .filter_map(|(source, amount)| Some(format!("{amount}\u{a0}{}", lines.name(source)?)));
        match parts.collect::<Vec<_>>().join(", ") {
            price if price.is_empty() => name,
            price => self.formatter.locale.labelled(name, price).to_string(),
        }
    }

    /// The remembered choices, each as a list to pick from.
    pub fn choices(&self) -> Vec<ChoiceView> {
        let lines = self.against_target();
        let view = |(place, Remembered { step, picks, standing }): (usize, Remembered<'a>)| {
            let entry = |(index, pick): (usize, &Pick)| {
                let option = step.branches.get(pick.0)?;
                let chance =
                    self.odds.filter(|_| place == 0).and_then(|odds| odds.answers.get(index));
                Some(OptionView {
                    key: pick.key(),
                    label: self.priced(lines.text(&option.name), &self.fixed_price(option, *pick)),
                    note: chance.map(|chance| self.chance(*chance)),
                    is_marked: *pick == standing,
                })
            };
            let name = Some(lines.text(&step.name)).filter(|name| !name.is_empty());
            ChoiceView {
                field: format!("pick-{}", step.id),
                label: name.unwrap_or_else(|| self.formatter.locale.t("round-choice").to_string()),
                options: picks.iter().enumerate().filter_map(entry).collect(),
            }
        };
        self.combat.remembered().into_iter().enumerate().map(view).collect()
    }

    /// The parts of an option's price that are known ahead of the round.
    fn fixed_price(&self, option: &Branch, pick: Pick) -> Vec<(&'a Source, i32)> {
        let prices =
            option.effects.iter().filter(|it| it.kind == EffectKind::Price && it.amount.is_plain());
        let prices = prices.map(|it| (it.slot, limits::clamped(it.amount.lowest())));
        let all = option.spend.iter().map(|spend| (spend.from, pick.1)).chain(prices);
        all.filter_map(|(slot, amount)| Some((&self.combat.fight.slots.get(slot)?.source, amount)))
            .collect()
    }

    /// What some real dice are for, such as `Throw: You attack`.
    pub fn purpose(&self, wanted: &WantedDice<'a>) -> String {
        let lines = self.lines(wanted.foe);
        let label = lines.label(Some(wanted.step), &wanted.roll.name);
        match wanted.option.map(|option| lines.text(&option.name)).filter(|name| !name.is_empty()) {
            Some(option) => self.formatter.locale.labelled(option, label).to_string(),
            None => label,
        }
    }

    /// The book's dice for damage, if both sides have the same, and nothing has changed them.
    pub fn damage_dice(&self) -> Option<String> {
        let (fight, options) = (self.combat.fight, &self.combat.stats.hero.fight_state.options);
        let is_usual = options.hero_damage.is_none()
            && options.foe_damage.is_none()
            && self.combat.stats.weapon_dice(self.combat.fighter).is_none();
        Some(
            fight
                .roll(HERO_DAMAGE)
                .filter(|_| is_usual && !fight.shorthand.is_empty())?
                .dice
                .to_string(),
        )
    }

    /// How many lines to keep free for a round against one foe, so that nothing under it moves.
    /// `fight.css` gives each number its height.
    pub fn round_lines(&self) -> usize {
        let turns = self.combat.fight.turns.round.len();
        let rolls = self.combat.fight.steps.iter().flat_map(|step| &step.rolls);
        match rolls.filter(|roll| roll.has_dice).count() + turns {
            ..=2 => 2,
            3 => 3,
            4 | 5 => 5,
            _ => 7,
        }
    }

    /// The fighter's name, if others could step in.
    pub fn fighter_among_others(&self) -> Option<&'a str> {
        let able = Some(self.fighters()).filter(|able| able.len() > 1)?;
        able.into_iter().find(|(id, _)| *id == self.combat.fighter).map(|(_, name)| name)
    }

    /// Those who could fight instead, each with their id and name.
    pub fn fighters(&self) -> Vec<(&'a str, &'a str)> {
        let stats = &self.combat.stats;
        let name = |id| {
            stats
                .book
                .companions
                .find(id)
                .map_or(stats.hero.name.as_str(), |it| self.formatter.locale.text(&it.name))
        };
        let mut able = stats.fighters(self.combat.fight);
        able.retain(|id| self.combat.fought_by(id).is_some_and(|it| !it.has_lost()));
        able.into_iter().map(|id| (id, name(id))).collect()
    }
}
