//! Reads foes from the lines that a book prints, such as `MARSH HAG SKILL 7 STAMINA 11` or `Orc 6 5`.
//!
//! A field of one line joins pasted lines, so a foe also ends where its numbers do. Whatever could be
//! read in two ways that give different numbers is refused.

use unicode_normalization::UnicodeNormalization;

use super::foe_fields;
use super::tokens::{self, Kind, Labels, Token};
use crate::rules::encounter::Field;
use crate::rules::fight::{FightError, LineFault};
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::fight::{Fight, FoeStat};
use crate::rules::{Fields, InputError, limits, typed};

/// What books call health, for a sheet whose fights have no rules to say so.
const COMMON_HEALTH_NAMES: [&str; 4] = ["Stamina", "Endurance", "Life Points", "Points de vie"];

/// Returns the fields of each foe, whose name may be empty. There are none if the text is only a name.
pub fn read(
    text: &str,
    fight: &Fight,
    book: &Rulebook,
    health_names: &[String],
) -> Result<Vec<Fields>, FightError> {
    // Normalising can lengthen a text many times over.
    let length = text.nfkc().count();
    if length > limits::FOE_LINES_LENGTH {
        return Err(InputError::NoteTooLong { limit: limits::FOE_LINES_LENGTH, length }.into());
    }
    let text: String = text.nfkc().collect();
    let stats = printed_stats(fight);
    let common = COMMON_HEALTH_NAMES.into_iter().filter(|_| !fight.has_rounds());
    let health_names: Vec<_> = health_names.iter().map(String::as_str).chain(common).collect();
    let tokens = tokens::split(&text, &labels(&stats, book, &health_names));
    let needed: Vec<_> =
        stats.iter().enumerate().filter(|(_, it)| it.1.default.is_none()).map(|it| it.0).collect();
    let has = |wanted: fn(Kind) -> bool| tokens.iter().any(|it| wanted(it.kind));
    // Where a foe needs no number, `Guard 2` is a name.
    if !has(|it| it == Kind::Number)
        || (needed.is_empty() && !has(|it| matches!(it, Kind::Label(_))))
    {
        return Ok(Vec::new());
    }
    let mut reader = Reader { text: &text, tokens, stats, needed, heading: None, at: 0 };
    std::iter::from_fn(|| (reader.at < reader.tokens.len()).then(|| reader.foe())).collect()
}

/// The numbers that a line can give, each with its field.
pub fn printed_stats(fight: &Fight) -> Vec<(Field<'_>, &FoeStat)> {
    let with_rule = |field| match field {
        Field::Stat(id) => Some((field, fight.foe_stat(id)?)),
        Field::Hp => Some((field, &fight.foe_health)),
        _ => None,
    };
    foe_fields(fight).into_iter().filter_map(with_rule).collect()
}

fn labels(stats: &[(Field, &FoeStat)], book: &Rulebook, health_names: &[&str]) -> Labels {
    let mut names = Vec::new();
    for (index, (field, stat)) in stats.iter().enumerate() {
        let usual = health_names.iter().copied().filter(|_| *field == Field::Hp);
        let all = stat.name.all().into_iter().chain([stat.id.as_str()]).chain(usual);
        names.extend(all.map(|name| (name, Kind::Label(index))));
    }
    let mut labels = Labels::default();
    for (name, kind) in &names {
        labels.add(name, *kind);
    }
    for name in book.stats.iter().flat_map(|rule| rule.name.all()) {
        labels.add(name, Kind::OtherStat);
    }
    labels.add_abbreviations(&names);
    labels
}

/// The numbers of one foe: the index of each stat, and that of the token with its value.
type Numbers = Vec<(usize, usize)>;

struct Reader<'a> {
    text: &'a str,
    tokens: Vec<Token>,
    stats: Vec<(Field<'a>, &'a FoeStat)>,
    /// The stats that have no default. Numbers without labels are these, in this order.
    needed: Vec<usize>,
    /// The columns of the table being read.
    heading: Option<Vec<usize>>,
    /// The index of the next token.
    at: usize,
}

impl Reader<'_> {
    fn foe(&mut self) -> Result<Fields, FightError> {
        let mut start = self.at;
        // The words before a heading name a row that has no name of its own.
        let mut title = String::new();
        let (name, mut numbers) = loop {
            let name_end = self.at;
            if self.take_heading() {
                (title, start) = (self.name(start, name_end), self.at);
            } else if self.is_stat(self.at) {
                break (self.name(start, name_end), Numbers::new());
            } else if self.at == self.tokens.len() {
                return Err(self.fault(LineFault::Incomplete, start, self.at));
            } else if let Some(row) = self.row(start)? {
                break (self.name(start, row.first().map_or(name_end, |it| it.1)), row);
            }
        };
        self.take_stats(&mut numbers)?;
        for (stat, token) in numbers.iter().filter(|it| self.needed.contains(&it.0)) {
            // In `SKILL -7` the dash may be only punctuation.
            if let Some((field @ Field::Stat(_), _)) = self.stats.get(*stat)
                && self.slice(*token, token + 1).starts_with(typed::is_minus)
            {
                return Err(InputError::FieldOutOfRange(field.name(), 0..=limits::NUMBER).into());
            }
        }
        if !self.needed.iter().all(|stat| numbers.iter().any(|it| it.0 == *stat)) {
            let end = self.at;
            return Err(if self.is_unknown_stat(end) && !self.starts_line(end) {
                self.fault(LineFault::UnknownStat, end, end + 1)
            } else {
                self.fault(LineFault::Incomplete, start, end)
            });
        }
        let field = |(stat, token): (usize, usize)| {
            Some((self.stats.get(stat)?.0.name(), self.slice(token, token + 1).to_owned()))
        };
        let name = if name.is_empty() { title } else { name };
        Ok(numbers.into_iter().filter_map(field).chain([("name".to_owned(), name)]).collect())
    }

    /// Takes a row's numbers, or else one more word of the name that begins at `start`.
    fn row(&mut self, start: usize) -> Result<Option<Numbers>, FightError> {
        let (at, count) = (self.at, self.numbers_at(self.at));
        let (end, columns) = (at + count, self.heading.as_ref().unwrap_or(&self.needed));
        if count == 0 {
            if at > start && self.starts_line(at) {
                return Err(self.fault(LineFault::Incomplete, start, at));
            } else if self.kind(at) == Some(Kind::OtherStat) && self.is_unknown_stat(at) {
                return Err(self.fault(LineFault::UnknownStat, at, at + 1));
            }
            self.at += 1;
            return Ok(None);
        }
        let (goes_on, is_joined) = (!self.starts_line(end), !self.starts_line(start));
        let ends_name = self.tokens.get(end).is_some_and(|it| it.follows_colon)
            || (self.is_stat(end) && (goes_on || columns.len() != 1));
        // As in `Guard 2: 6 5`, `Guard 2 SKILL 6 STAMINA 5` and `2 Giaks`.
        if count == 1 && (ends_name || (at == start && goes_on)) {
            self.at += 1;
            return Ok(None);
        }
        let is_among_stats =
            (is_joined && at == start + 1) || (goes_on && self.is_unknown_stat(end));
        if count == 1 && at > start && is_among_stats {
            return Err(self.fault(LineFault::UnknownStat, at - 1, at));
        }
        // A heading tells how many numbers are stats, so one more ends the name.
        let of_name = usize::from(self.heading.is_some() && at > start && count > columns.len());
        // These are sections, as in `turn to 12, 45`.
        let is_prose = at > start && matches!(self.slice(at - 1, at), "to" | "au");
        if count - of_name > columns.len() || is_prose {
            Err(self.fault(LineFault::TooManyNumbers, start, end))
        } else if count < columns.len() || (count == 1 && (is_joined || goes_on)) {
            Err(self.fault(LineFault::Incomplete, start, end))
        } else {
            let row = columns.iter().copied().zip(at + of_name..).collect();
            self.at = end;
            Ok(Some(row))
        }
    }

    /// Takes labels and their numbers. One that the foe has already begins the next foe.
    fn take_stats(&mut self, numbers: &mut Numbers) -> Result<(), FightError> {
        let is_row = !numbers.is_empty();
        while let Some(Kind::Label(stat)) = self.kind(self.at).filter(|_| self.is_stat(self.at)) {
            if numbers.iter().any(|it| it.0 == stat) || (is_row && self.starts_line(self.at)) {
                break;
            }
            numbers.push((stat, self.at + 1));
            self.at += 2;
            let more = if self.starts_line(self.at) { 0 } else { self.numbers_at(self.at) };
            if more > 0 {
                return Err(self.fault(LineFault::TooManyNumbers, self.at - 2, self.at + more));
            }
        }
        Ok(())
    }

    /// Takes a table's heading, which names every needed stat and gives no number.
    fn take_heading(&mut self) -> bool {
        let mut columns = Vec::new();
        while let Some(Kind::Label(stat)) = self.kind(self.at + columns.len())
            && !columns.contains(&stat)
        {
            columns.push(stat);
        }
        let end = self.at + columns.len();
        let is_heading = columns.len() > 1
            && self.needed.iter().all(|stat| columns.contains(stat))
            && (self.starts_line(end) || self.numbers_at(end) != 1);
        if is_heading {
            (self.heading, self.at) = (Some(columns), end);
        }
        is_heading
    }

    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|it| it.kind)
    }

    /// The end of the text counts as a new line.
    fn starts_line(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|it| it.starts_line)
    }

    /// How many numbers are side by side here.
    fn numbers_at(&self, at: usize) -> usize {
        let tokens = self.tokens.get(at..).unwrap_or_default().iter().enumerate();
        let goes_on = |it: &Token| !it.starts_line && !it.follows_colon;
        tokens.take_while(|(nth, it)| it.kind == Kind::Number && (*nth == 0 || goes_on(it))).count()
    }

    fn is_stat(&self, at: usize) -> bool {
        matches!(self.kind(at), Some(Kind::Label(_))) && self.kind(at + 1) == Some(Kind::Number)
    }

    /// Whether a word with a single number is here, which looks like a stat.
    fn is_unknown_stat(&self, at: usize) -> bool {
        matches!(self.kind(at), Some(Kind::Word | Kind::OtherStat)) && self.numbers_at(at + 1) == 1
    }

    fn slice(&self, start: usize, end: usize) -> &str {
        let tokens = self.tokens.get(start..end).unwrap_or_default();
        let span = tokens.first().zip(tokens.last()).map(|(a, b)| a.span.start..b.span.end);
        span.and_then(|span| self.text.get(span)).unwrap_or_default()
    }

    /// These tokens as they were typed, with single spaces, and with a bracket or a quote that closes them.
    fn name(&self, start: usize, end: usize) -> String {
        let mut name = self.slice(start, end).split_whitespace().collect::<Vec<_>>().join(" ");
        for (open, close) in [('“', '”'), ('‘', '’'), ('(', ')')] {
            name.extend((name.rfind(open) > name.rfind(close)).then_some(close));
        }
        name
    }

    fn fault(&self, fault: LineFault, start: usize, end: usize) -> FightError {
        let is_listed = |stat: &&FoeStat| fault == LineFault::UnknownStat || stat.default.is_none();
        let stats = self.stats.iter().map(|it| it.1).filter(is_listed).map(|it| it.name.clone());
        // Only a heading that no row follows leaves nothing to quote.
        let start = if start == end { 0 } else { start };
        FightError::FoeLine { fault, text: self.name(start, end), stats: stats.collect() }
    }
}
