//! Tries one of a rulebook's fights in its editor, with no hero and nothing stored.

use crate::rules::character::{Draft, Stat};
use crate::rules::fight::calculator::Calculator;
use crate::rules::fight::{Chances, FightError};
use crate::rules::rulebook::Rulebook;
use crate::web::locale::Locale;
use crate::web::view::fight::{FightFormatter, Question};
use crate::web::view::{Explain, Problem};

/// What an empty field starts as if nothing in the book suggests a number.
const ANY_HEALTH: i32 = 10;

pub struct Trial {
    pub book: Rulebook,
    pub question: Question,
    /// `None` if the fight is too large for odds.
    pub answer: Option<Chances>,
    /// One fight as it happened to go, a round at a time.
    pub rounds: Vec<String>,
    /// The name of the field at fault.
    pub faulty: Option<String>,
}

impl Trial {
    /// This can take many milliseconds, so run it on a worker.
    pub fn run(book: Rulebook, question: Question, locale: Locale) -> (Self, Option<Problem>) {
        let mut trial = Self { book, question, answer: None, rounds: Vec::new(), faulty: None };
        trial.suggest_numbers();
        let (book, with) = (&trial.book, &trial.question.with);
        let Some(calculator) = trial.calculator() else {
            return (trial, Some(FightError::NoFightInBook.explain(locale)));
        };
        let rounds = calculator.try_out(with, &locale.t("fight-foe").to_string(), &mut rand::rng());
        match rounds.map_err(|error| locale.calculator_problem(calculator, &error)) {
            Ok(rounds) => {
                let rounds =
                    rounds.iter().map(|it| FightFormatter { locale, book }.round(it)).collect();
                (Self { answer: calculator.solve(with).ok(), rounds, ..trial }, None)
            }
            Err((problem, faulty)) => (Self { faulty, ..trial }, Some(problem)),
        }
    }

    pub fn calculator(&self) -> Option<Calculator<'_>> {
        Calculator::of(&self.book, &self.question.fields).ok()
    }

    /// Drops what the text as it now stands does not ask for. Gives each new field the number of a newly
    /// rolled hero, on both sides.
    fn suggest_numbers(&mut self) {
        let book = &self.book;
        let mut typed = self.question.fields.clone();
        typed.0.retain(|name, id| name != "fight" || book.fight(Some(id)).is_ok());
        let Ok(calculator) = Calculator::of(book, &typed) else { return };
        let hero = Draft::sample(book, &mut rand::rng());
        let stats = hero.effective_stats(book);
        let foes = calculator.foe_sides().into_iter().flat_map(|side| calculator.foe(&side));
        let numbers =
            calculator.hero().into_iter().chain(foes).chain(calculator.values()).map(|it| {
                let id = it.field.split('.').nth(1).unwrap_or_default();
                let rolled = book.stat_of(calculator.fighter(), id).map(|rule| stats.total(rule));
                let rolled = rolled.filter(|number| {
                    it.range.contains(number)
                        && (it.default.is_none() || it.field.starts_with("hero"))
                });
                let number = rolled.or(it.default).unwrap_or(if it.range == Stat::MAX_RANGE {
                    ANY_HEALTH
                } else {
                    0
                });
                let text = typed.0.get(&it.field).cloned().unwrap_or_else(|| number.to_string());
                (it.field, text)
            });
        let fight = ("fight".to_owned(), calculator.fight.id.clone());
        self.question.fields = numbers.chain([fight]).collect();
        self.question.with.retain(|id| book.thing_name(id).is_some());
    }
}
