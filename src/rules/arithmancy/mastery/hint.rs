//! Working a fact out from one that the learner knows, which teachers call a derived fact.

use super::{Equation, Fact, Kind, Progress, TABLES};

/// How to get from the known fact to the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Method {
    /// There is no fact to start from: count `groups` tens.
    CountTens,
    /// Nor here: add `each` to itself.
    AddTwice,
    Double,
    OneMore,
    OneLess,
    Halve,
    TwoMore,
    /// For a division or a missing factor: count on to the product, in steps of `each`.
    CountOn,
    CountBack,
}

/// A way to an answer, which starts from the fact `groups` × `each`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hint {
    pub method: Method,
    pub groups: u8,
    pub each: u8,
}

impl Hint {
    pub fn product(self) -> u16 {
        u16::from(self.groups) * u16::from(self.each)
    }

    /// When its table is taught. One group needs no teaching.
    fn level(self) -> usize {
        if self.groups == 1 { 0 } else { Fact::of(self.groups, self.groups).level() }
    }
}

impl Progress {
    /// The simplest hint that starts from a Learned fact, or else from the earliest table.
    pub fn hint(&self, equation: Equation) -> Option<Hint> {
        let Equation { kind, a, b } = equation;
        let is_learned = |hint: &Hint| self.card(Fact::of(hint.groups, hint.each)).is_learned();
        if kind != Kind::Times {
            let starts = (1..=*TABLES.end()).filter(|groups| *groups != b).map(|groups| {
                let method = if groups < b { Method::CountOn } else { Method::CountBack };
                Hint { method, groups, each: a }
            });
            let usable = starts.filter(|it| is_learned(it) || [1, 5, 10].contains(&it.groups));
            return usable.min_by_key(|it| (it.groups.abs_diff(b), !is_learned(it), it.level()));
        }
        if equation.fact().is_in_table(2) {
            return Some(Hint { method: Method::AddTwice, groups: 2, each: a.max(b) });
        }
        if equation.fact().is_in_table(10) {
            let groups = if a == 10 { b } else { a };
            return Some(Hint { method: Method::CountTens, groups, each: 10 });
        }
        let all = hints_for(a, b).chain(hints_for(b, a));
        all.min_by_key(|it| (!is_learned(it), it.level(), it.method))
    }
}

/// Every way to make `wanted` groups of `each` from another number of groups.
fn hints_for(wanted: u8, each: u8) -> impl Iterator<Item = Hint> {
    let starts = [
        (Method::Double, wanted.is_multiple_of(2).then_some(wanted / 2)),
        (Method::OneMore, wanted.checked_sub(1)),
        (Method::OneLess, wanted.checked_add(1).filter(|it| TABLES.contains(it))),
        (Method::Halve, (wanted == 5).then_some(10)),
        (Method::TwoMore, wanted.checked_sub(2).filter(|it| [5, 10].contains(it))),
    ];
    starts
        .into_iter()
        .filter_map(move |(method, groups)| Some(Hint { method, groups: groups?, each }))
}

#[cfg(test)]
mod tests {
    use super::Method::*;
    use super::*;

    fn knowing(facts: impl IntoIterator<Item = Fact>) -> Progress {
        let mut progress = Progress::default();
        facts.into_iter().for_each(|fact| progress.card_mut(fact).box_number = Some(3));
        progress
    }

    fn hint(progress: &Progress, kind: Kind, a: u8, b: u8) -> (u8, u8, Method) {
        let hint = progress.hint(Equation { kind, a, b }).unwrap();
        (hint.groups, hint.each, hint.method)
    }

    #[test]
    fn a_hint_starts_from_the_earliest_table() {
        for progress in [knowing([]), knowing(Fact::up_to(12))] {
            let hints = [(9, 7), (6, 8), (7, 2), (4, 7), (12, 12), (7, 10)]
                .map(|(a, b)| hint(&progress, Kind::Times, a, b));
            let expected = [
                (10, 7, OneLess),
                (5, 8, OneMore),
                (2, 7, AddTwice),
                (2, 7, Double),
                (10, 12, TwoMore),
                (7, 10, CountTens),
            ];
            assert_eq!(hints, expected);
        }
    }

    #[test]
    fn a_learned_fact_outranks_an_earlier_table() {
        assert_eq!(hint(&knowing([Fact::of(4, 6)]), Kind::Times, 6, 8), (4, 6, Double));
        assert_eq!(hint(&knowing([]), Kind::Divide, 7, 8), (10, 7, CountBack));
        assert_eq!(hint(&knowing([Fact::of(7, 7)]), Kind::Missing, 7, 8), (7, 7, CountOn));
    }

    #[test]
    fn every_hint_leads_to_the_product_whatever_is_learned() {
        let facts = Fact::up_to(12);
        for progress in facts.iter().map(|fact| knowing([*fact])) {
            for fact in facts.iter().flat_map(|fact| Kind::ALL.map(|kind| fact.as_kind(kind))) {
                for equation in [fact.equation(), fact.equation().reversed()] {
                    let hint = progress.hint(equation).unwrap();
                    let (from, each, to) = (hint.product(), u16::from(hint.each), fact.product());
                    let leads_there = match hint.method {
                        CountTens | AddTwice => from == to,
                        Double => from * 2 == to,
                        OneMore => from + each == to,
                        OneLess => from - each == to,
                        Halve => from == to * 2,
                        TwoMore => from + 2 * each == to,
                        CountOn => from < to && hint.each == equation.a,
                        CountBack => from > to && hint.each == equation.a,
                    };
                    assert!(leads_there, "{equation:?} {hint:?}");
                }
            }
        }
    }
}
