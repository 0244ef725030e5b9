//! Words the lines of a round: its dice, its sums and what came of them.

use std::fmt::Write;

use crate::rules::character::{Applied, Line, Sum, Term, Turn};
use crate::rules::dice::{Dice, Throw};
use crate::rules::rulebook::fight::{EffectKind, FOE_DAMAGE, Fight, HERO_DAMAGE, Source, Step};
use crate::rules::rulebook::{LETHAL, Rulebook, Text};
use crate::web::locale::Locale;
use crate::web::view::names::signed;

/// One step's dice, and all that followed from them.
#[derive(Default)]
pub struct Paragraph {
    pub throws: Vec<Throw>,
    pub sums: String,
    pub result: String,
    /// Whether the fighter lost health.
    pub is_harm: bool,
    /// Whether either side lost anything.
    pub has_losses: bool,
    /// Whether what comes of it waits for a choice.
    pub is_waiting: bool,
}

/// Words what one fighter does against one foe.
#[derive(Clone, Copy)]
pub struct LineFormatter<'a> {
    pub locale: Locale,
    pub book: &'a Rulebook,
    pub fight: &'a Fight,
    pub fighter: &'a str,
    pub foe: &'a str,
}

fn append(text: &mut String, joint: &str, part: impl std::fmt::Display) {
    let part = part.to_string();
    *text += if text.is_empty() || part.is_empty() { "" } else { joint };
    *text += &part;
}

fn number(value: i32) -> Dice {
    Dice::number(value.into())
}

impl LineFormatter<'_> {
    /// A rulebook's text, with `{foe}` and `{luck}` filled in.
    pub fn text(self, text: &Text) -> String {
        self.locale
            .text(text)
            .replace("{luck}", self.locale.luck_name(self.book))
            .replace("{foe}", self.foe)
    }

    fn companion(self) -> Option<String> {
        self.book.companions.find(self.fighter).ok().map(|it| self.text(&it.name))
    }

    /// What a number is called, if it has a name for players.
    pub fn name(self, source: &Source) -> Option<String> {
        let text = match source {
            Source::Hero(id) => Some(&self.book.written_stat(id)?.name),
            Source::Foe(id) => Some(&self.fight.foe_stat(id)?.name),
            Source::Thing(id) => self.book.thing_name(id),
            Source::Value(id) => self.fight.names.get(id).or(self
                .fight
                .values
                .iter()
                .find(|it| it.id == *id)
                .map(|it| &it.name)),
            Source::Local(id) => self.fight.names.get(id),
            Source::HeroMax(_) | Source::FoeMax(_) | Source::Parrying => None,
        };
        text.filter(|text| !text.is_empty()).map(|text| self.text(text))
    }

    /// What a roll is called: as the book names it or its step, or else as its id suggests.
    pub fn label(self, step: Option<&Step>, roll: &str) -> String {
        let is_alone = |step: &&Step| step.rolls.iter().filter(|it| it.has_dice).count() <= 1;
        let of_step = step.filter(is_alone).map(|step| &step.name).filter(|name| !name.is_empty());
        match self.fight.names.get(roll).or(of_step) {
            Some(name) => self.text(name),
            None if [HERO_DAMAGE, FOE_DAMAGE].contains(&roll) => {
                self.locale.t("damage").to_string()
            }
            None if roll.starts_with("hero") => {
                self.companion().unwrap_or_else(|| self.locale.t("line-you").to_string())
            }
            None if roll.starts_with("foe") => self.foe.to_owned(),
            None if roll.starts_with('_') => self.locale.t("line-roll").to_string(),
            None => {
                let mut letters = roll.chars().map(|it| if it == '_' { ' ' } else { it });
                letters
                    .next()
                    .map(|first| first.to_ascii_uppercase())
                    .into_iter()
                    .chain(letters)
                    .collect()
            }
        }
    }

    /// Adds a line to a paragraph.
    pub fn tell(self, line: &Line, told: &mut Paragraph) {
        let step = self.fight.step_index(&line.step).and_then(|index| self.fight.steps.get(index));
        let is_clash = line.rolls.iter().filter(|sum| sum.throw.dice.has_dice()).count() > 1;
        let mut last = None;
        for sum in &line.rolls {
            let has_dice = sum.throw.dice.has_dice();
            if has_dice
                || !sum.terms.is_empty()
                    && (self.fight.names.contains_key(&sum.name) || sum.name.ends_with("damage"))
            {
                let label = self.label(step.filter(|_| has_dice), &sum.name);
                let text = self.locale.labelled(label, self.sum(sum, is_clash));
                append(&mut told.sums, if is_clash && has_dice { ".\n" } else { ". " }, text);
                told.throws.extend((!sum.throw.faces.is_empty()).then(|| sum.throw.clone()));
                last = Some(sum.total);
            }
        }
        let has_margin = line.effects.iter().any(|effect| effect.margin.is_some());
        if let Some([roll, target]) = line.against.filter(|_| !has_margin) {
            let is_shown = last == Some(roll)
                || (last.is_none()
                    && told.sums.split_whitespace().next_back() == Some(&number(roll).to_string()));
            if !is_shown {
                append(&mut told.sums, ". ", number(roll));
            }
            append(
                &mut told.sums,
                " ",
                self.locale.t("line-against").with("target", number(target)),
            );
        }
        if let Some((step, branch)) =
            step.and_then(|step| Some((step, step.branches.get(line.pick.0)?)))
        {
            let is_news =
                step.is_choice && line.pick.0 > 0 && (step.is_remembered || !branch.uses_luck);
            if is_news && branch.spend.is_none() {
                append(&mut told.result, ", ", self.text(&branch.name));
            }
            let from = branch.spend.iter().filter_map(|spend| self.fight.slots.get(spend.from));
            from.for_each(|slot| {
                append(&mut told.result, ", ", self.spent(&slot.source, line.pick.1));
            });
            append(&mut told.result, ", ", self.text(&branch.say));
            if line.turn == Turn::Flee && told.sums.is_empty() {
                told.sums = self.text(&step.name);
            }
            if line.turn == Turn::Flee && branch.stays && branch.say.is_empty() {
                append(&mut told.result, ", ", self.locale.t("line-caught"));
            }
        }
        line.effects.iter().for_each(|effect| self.tell_effect(effect, told));
    }

    fn tell_effect(self, effect: &Applied, told: &mut Paragraph) {
        append(&mut told.sums, ". ", self.working(effect));
        let is_loss = effect.kind == EffectKind::Lose && effect.amount > 0;
        told.has_losses |= is_loss && matches!(effect.target, Source::Hero(_) | Source::Foe(_));
        told.is_harm |= is_loss
            && matches!(effect.target, Source::Hero(_))
            && self.fight.is_health(&effect.target);
        self.effect(effect).into_iter().for_each(|result| append(&mut told.result, ", ", result));
    }

    /// `3 + 4 + 2 Brawn = 9`. Two attacks side by side go without names.
    fn sum(self, sum: &Sum, is_clash: bool) -> String {
        let has_start = sum.throw.dice.has_dice() || sum.throw.total != 0;
        let start = if has_start { sum.throw.terms() } else { String::new() };
        let is_attack = |source: &Source| self.fight.attack.as_deref() == Some(source.id());
        let (terms, total) = (
            self.terms(&start, &sum.terms, |it| !is_clash && !is_attack(it)),
            number(sum.total).to_string(),
        );
        if terms == total { total } else { format!("{terms}\u{a0}=\u{a0}{total}") }
    }

    /// Adds terms to the start of a sum. It may break across lines only before a term that has a name.
    fn terms(self, start: &str, terms: &[Term], is_named: impl Fn(&Source) -> bool) -> String {
        let mut text = start.replace(' ', "\u{a0}");
        for term in terms {
            let name = term.source.as_ref().filter(|it| is_named(it)).and_then(|it| self.name(it));
            text += match (text.is_empty(), term.value < 0, name.is_some()) {
                (true, false, _) => "",
                (true, true, _) => "−",
                (false, false, true) => " +\u{a0}",
                (false, true, true) => " −\u{a0}",
                (false, false, false) => "\u{a0}+\u{a0}",
                (false, true, false) => "\u{a0}−\u{a0}",
            };
            let _ = match (term.factors.filter(|[a, b]| *a >= 0 && *b >= 0), name) {
                (Some([a, b]), _) => write!(text, "{a}\u{a0}×\u{a0}{b}"),
                (None, Some(name)) => write!(text, "{}\u{a0}{name}", term.value.abs()),
                (None, None) => write!(text, "{}", term.value.abs()),
            };
        }
        text
    }

    /// `9 beats 6 by 3, + 5 Weapon − 2 Armour: 6`. It is empty for an amount that needs no working.
    fn working(self, effect: &Applied) -> String {
        let terms: Vec<_> = effect.terms.iter().filter(|term| term.value != 0).cloned().collect();
        let has_name = |term: &Term| term.source.as_ref().is_some_and(|it| self.name(it).is_some());
        let is_product = |term: &Term| term.factors.is_some_and(|it| !it.contains(&1));
        let sum = match effect.margin {
            Some([roll, target]) => {
                let margin = if roll > target {
                    self.locale.t("line-beats").count(roll - target)
                } else {
                    self.locale.t("line-meets")
                };
                let margin =
                    margin.with("roll", number(roll)).with("target", number(target)).to_string();
                if terms.is_empty() {
                    return margin;
                }
                margin + &self.terms(",", &terms, |_| true)
            }
            None if effect.amount >= LETHAL => return String::new(),
            None if (terms.len() > 1 && terms.iter().any(has_name))
                || terms.iter().any(is_product) =>
            {
                self.terms("", &terms, |_| true)
            }
            None => return String::new(),
        };
        self.locale.labelled(sum, number(effect.amount)).to_string()
    }

    fn spent(self, source: &Source, amount: i32) -> String {
        let message = self.locale.t("blow-spent").count(amount);
        self.name(source).map(|name| message.with("luck", name).to_string()).unwrap_or_default()
    }

    fn effect(self, &Applied { ref target, kind, amount, .. }: &Applied) -> Option<String> {
        let locale = self.locale;
        let (name, is_health) = (self.name(target)?, self.fight.is_health(target));
        let who = match target {
            Source::Hero(_) => self.companion(),
            Source::Foe(_) => Some(self.foe.to_owned()),
            Source::Value(_) if kind != EffectKind::Price => {
                let by = if kind == EffectKind::Lose { -amount } else { amount };
                let change =
                    if kind == EffectKind::Set { number(by).to_string() } else { signed(by) };
                return Some(locale.labelled(name, change).to_string());
            }
            Source::Value(_) => None,
            _ => return None,
        };
        let is_killed = is_health
            && if kind == EffectKind::Set {
                amount <= 0
            } else {
                kind == EffectKind::Lose && amount >= LETHAL
            };
        let message = match (kind, who.is_some()) {
            (_, true) if is_killed => locale.t("blow-foe-killed"),
            (_, false) if is_killed => locale.t("blow-hero-killed"),
            (EffectKind::Set, true) => locale.t("line-set"),
            (EffectKind::Set, false) => locale.t("line-hero-set"),
            _ if amount == 0 => return None,
            (EffectKind::Price, _) => return Some(self.spent(target, amount)),
            (EffectKind::Lose, true) => locale.t("blow-foe-loses"),
            (EffectKind::Lose, false) => locale.t("blow-hero-loses"),
            (EffectKind::Gain, true) => locale.t("line-gains"),
            (EffectKind::Gain, false) => locale.t("line-hero-gains"),
        };
        let is_bare = is_health && kind != EffectKind::Set;
        let amount =
            if is_bare { amount.to_string() } else { format!("{}\u{a0}{name}", number(amount)) };
        Some(message.with("count", amount).with("foe", who.unwrap_or_default()).to_string())
    }
}
