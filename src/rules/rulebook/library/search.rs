//! Finds built-in books by name: loosely for a search, and strictly for a title that was typed.

use std::sync::LazyLock;

use super::catalogue::{self, Entry};
use crate::rules::typed;
use crate::rules::typed::truncated;

/// Words that people add or leave out at will.
const FILLERS: [&str; 25] = [
    "the",
    "a",
    "an",
    "of",
    "and",
    "book",
    "gamebook",
    "gamebooks",
    "series",
    "no",
    "number",
    "vol",
    "volume",
    "le",
    "la",
    "les",
    "l",
    "de",
    "du",
    "des",
    "d",
    "et",
    "livre",
    "tome",
    "n",
];
/// The numbers from 1 to 10, as people also write them.
const NUMERALS: [[&str; 10]; 2] = [
    ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"],
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"],
];
/// How many characters of a name are read.
const NAME_LENGTH: usize = 120;

/// What one book can be found by.
struct Names {
    book: &'static Entry,
    /// The [`typed::key`] of each of its own names.
    keys: Vec<String>,
    /// The same for its series, and for the part of the series that it is in.
    series_keys: Vec<String>,
    /// The words of all those names, and its number in words, sorted.
    words: Vec<String>,
    /// The words of its own names alone, without fillers.
    own_words: Vec<String>,
}

static INDEX: LazyLock<Vec<Names>> = LazyLock::new(|| listed().map(Names::of).collect());

/// How well one word of a query fits a book. Lower is better.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fit {
    Whole,
    Start,
    /// A filler that the book's names lack.
    Spare,
    Typo,
    Miss,
}

/// The words of a name, with digits apart from letters, as in `ff21`.
fn terms(name: &str) -> Vec<String> {
    let name = truncated(name, NAME_LENGTH);
    let words = typed::words(&name.replace(['°', 'º'], " "));
    let parts = words
        .iter()
        .flat_map(|word| word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()));
    parts.map(|part| String::from_utf8_lossy(part).into_owned()).collect()
}

fn is_typo(term: &str, word: &str) -> bool {
    let allowed = match term.len() {
        0..4 => return false,
        4..9 => 1,
        _ => 2,
    };
    let is_near = |word: &str| {
        term.len().abs_diff(word.len()) <= allowed && strsim::osa_distance(term, word) <= allowed
    };
    // The player may not have finished the word.
    is_near(word) || word.get(..term.len()).filter(|_| term.len() > 4).is_some_and(is_near)
}

impl Names {
    fn of(book: &'static Entry) -> Self {
        let rules = [book.series, book.common_rules].into_iter().filter_map(catalogue::find);
        let series: Vec<_> = rules.flat_map(Entry::names).collect();
        // People also run words together: `wolfs`, `fear`, `lonewolf`.
        let forms = |name: &str| {
            let parts = name.split_whitespace().chain([name]);
            [typed::words(name), parts.map(|part| typed::words(part).concat()).collect()].concat()
        };
        let mut words: Vec<_> =
            book.names().chain(series.iter().copied()).flat_map(forms).collect();
        let place = book.number.and_then(|number| usize::from(number).checked_sub(1));
        words.extend(NUMERALS.iter().filter_map(|all| Some((*all.get(place?)?).to_owned())));
        let mut own_words: Vec<_> = book.names().flat_map(typed::words).collect();
        own_words.retain(|word| !FILLERS.contains(&word.as_str()));
        words.sort();
        words.dedup();
        let keys = book.names().map(typed::key).collect();
        Self {
            book,
            keys,
            series_keys: series.into_iter().map(typed::key).collect(),
            words,
            own_words,
        }
    }

    fn has_word(&self, term: &str) -> bool {
        self.words.binary_search_by(|word| word.as_str().cmp(term)).is_ok()
    }

    /// `None` means that the term rules the book out, as another number does.
    fn fit(&self, term: &str) -> Option<Fit> {
        if let Ok(number) = term.parse::<u16>() {
            let spelled = usize::from(number).checked_sub(1).and_then(|it| NUMERALS[0].get(it));
            let is_in_title =
                spelled.is_some_and(|it| self.own_words.iter().any(|word| word == it));
            return (self.book.number == Some(number))
                .then_some(Fit::Whole)
                .or(is_in_title.then_some(Fit::Start));
        }
        Some(if self.has_word(term) {
            Fit::Whole
        } else if self.words.iter().any(|word| word.starts_with(term)) {
            Fit::Start
        } else if FILLERS.contains(&term) {
            Fit::Spare
        } else if self.words.iter().any(|word| is_typo(term, word)) {
            Fit::Typo
        } else {
            Fit::Miss
        })
    }

    /// The terms, with any two joined that make one of its words, as in `death trap`.
    fn joined(&self, terms: &[String]) -> Vec<String> {
        let mut joined: Vec<String> = Vec::new();
        for term in terms {
            match joined.last_mut() {
                Some(last) if !self.has_word(term) && self.has_word(&format!("{last}{term}")) => {
                    last.push_str(term);
                }
                _ => joined.push(term.clone()),
            }
        }
        joined
    }

    /// Ranks it for a query, if that fits: by mistakes, then by whether its name is or starts with the
    /// query, then by how well the words fit. `key` is that of the whole query.
    fn score(&self, terms: &[String], key: &str) -> Option<(usize, usize, usize)> {
        let terms = self.joined(terms);
        let fits = terms.iter().map(|term| self.fit(term)).collect::<Option<Vec<_>>>()?;
        let count = |kind| fits.iter().filter(|fit| **fit == kind).count();
        // Two words of the title make up for one that it lacks, and the whole title for any number.
        let own = terms.iter().filter(|term| self.own_words.contains(term)).count();
        let is_whole = own > 1 && self.keys.iter().any(|own| key.contains(own));
        if count(Fit::Spare) == fits.len() || (count(Fit::Miss) > own / 2 && !is_whole) {
            return None;
        }
        let rest = self.keys.iter().filter_map(|own| own.strip_prefix(key)).map(str::len).min();
        let cost = fits.iter().map(|fit| *fit as usize).sum();
        Some((count(Fit::Typo) + 2 * count(Fit::Miss), rest.map_or(2, |rest| rest.min(1)), cost))
    }

    /// Whether each term is one of its words, a filler or a number.
    fn covers(&self, terms: &[String]) -> bool {
        terms.iter().all(|term| {
            self.has_word(term) || FILLERS.contains(&term.as_str()) || term.parse::<u16>().is_ok()
        })
    }
}

/// What a search can find: each title, and each rulebook of no series or with no titles.
pub fn listed() -> impl Iterator<Item = &'static Entry> {
    catalogue::all().iter().filter(|it| it.number.is_some() || it.titles().next().is_none())
}

/// The books that a query finds, best first. Near misses are given only if nothing fits better.
pub fn search(query: &str) -> Vec<&'static Entry> {
    let terms = terms(query);
    let key = typed::key(&terms.join(" "));
    let scored = INDEX.iter().filter_map(|names| Some((names.score(&terms, &key)?, names.book)));
    let mut found: Vec<_> = scored.collect();
    found.sort_by_key(|(score, _)| *score);
    let fewest = found.first().map(|((mistakes, ..), _)| *mistakes);
    found
        .into_iter()
        .filter(|((mistakes, ..), _)| Some(*mistakes) == fewest)
        .map(|it| it.1)
        .collect()
}

/// The book that a name means beyond doubt: a whole title with no more than its series and a number,
/// or a series and a number. Under the `rules` of a series, a number is enough, as in `Book 2`.
pub fn recognise(name: &str, rules: Option<&Entry>) -> Option<&'static Entry> {
    let (terms, books) = (terms(name), INDEX.iter().filter(|it| it.book.is_one_book()));
    let (joined, key) = (terms.concat(), typed::key(&terms.join(" ")));
    let has_any = |keys: &[String]| keys.iter().any(|key| joined.contains(key));
    if let Some(exact) = books.clone().find(|it| it.keys.contains(&key)) {
        return Some(exact.book);
    }
    // Editions number their titles differently, so a whole title outweighs its number.
    let mut close = books.filter(|it| it.covers(&terms));
    if let Some(titled) = close.clone().find(|it| has_any(&it.keys)) {
        return Some(titled.book);
    }
    let numbers: Vec<u16> = terms.iter().filter_map(|term| term.parse().ok()).collect();
    let is_numbered = |it: &&Names| it.book.number.is_some_and(|number| numbers == [number]);
    // Under the rules of one part of a series, `Book 2` may mean the second of that part.
    let is_in_rules = |it: &&Names| {
        rules.is_some_and(|rules| {
            rules.series == it.book.series
                && (rules.number.is_some()
                    || [it.book.series, it.book.common_rules].contains(&rules.id))
        })
    };
    let in_rules = close.clone().filter(is_numbered).find(is_in_rules);
    in_rules
        .or_else(|| close.find(|it| is_numbered(it) && has_any(&it.series_keys)))
        .map(|it| it.book)
}

/// The common rules whose name a text begins with. The longest name wins.
pub fn series_in(text: &str) -> Option<&'static Entry> {
    let without_article =
        |text: &str| terms(text).into_iter().skip_while(|term| term == "the").collect::<Vec<_>>();
    let typed = without_article(text);
    let rules = catalogue::all().iter().filter(|it| it.asks_title);
    let names = rules.flat_map(|it| it.names().map(move |name| (it, without_article(name))));
    names.filter(|(_, name)| typed.starts_with(name)).max_by_key(|it| it.1.len()).map(|it| it.0)
}

/// The book that a player's title stands for. `family` is the id of the rulebook that it is kept
/// under, and an empty name means that rulebook's own title.
pub fn identify(family: &str, name: &str) -> Option<&'static Entry> {
    let rules = catalogue::find(family)?;
    match name {
        "" if rules.number.is_some() => Some(rules),
        "" => recognise(rules.title.get("en"), None).filter(|_| rules.is_one_book()),
        _ => recognise(name, Some(rules)),
    }
}
