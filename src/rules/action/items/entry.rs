//! Reads what a player types in an item field, such as `rope, a lantern and 2 torches`.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use crate::rules::character::CharacterError;
use crate::rules::rulebook::{ItemRule, Rulebook, StatRule, Text};
use crate::rules::{InputError, limits, typed};

// The words below are in every language that Harp has, since a book need not be in the page's.
const OPENINGS: [&str; 4] = ["take", "you find", "prenez", "vous trouvez"];
const CONJUNCTIONS: [&str; 3] = ["and", "et", "&"];
const ONE: [&str; 5] = ["a", "an", "one", "un", "une"];
const ARTICLES: [&str; 10] =
    ["the", "some", "le", "la", "les", "l’", "du", "de la", "de l’", "des"];
/// From two up.
const NUMBERS: [&str; 2] = [
    "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
    seventeen eighteen nineteen twenty",
    "deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept \
    dix-huit dix-neuf vingt",
];
/// A number before one of these is part of a name, as in `3 of Clubs` and `50 feet of rope`, or of a larger number.
const NOT_COUNTED: &str = "of to de d du des foot feet ft inch inches yard yards metre metres meter \
    meters m cm mm pied pieds pouce pouces league lieues lb lbs pound pounds oz ounces kg kilos g \
    grammes l litre litres liter liters gallon gallons gauge sided handed pointed headed dozen douzaines \
    hundred cent cents thousand mille one two three four five six seven eight nine \
    deux trois quatre cinq sept huit neuf dix vingt vingts";
/// One of the book's items is looked for in at most this many parts of an entry.
const MOST_PARTS: usize = 4;
const QUOTES: [(char, char); 3] = [('"', '"'), ('“', '”'), ('«', '»')];

/// One of the things that an entry lists.
pub enum Thing<'a> {
    /// `count` is `None` if no number was given.
    Item { name: String, rule: Option<&'a ItemRule>, count: Option<i32> },
    /// Money, a supply or one of the player's own counters.
    Stat { rule: &'a StatRule, amount: i32 },
}

/// One of the names of one of the book's items, split once for the many comparisons that an entry needs.
struct KnownName<'a> {
    key: String,
    words: Vec<String>,
    item: &'a ItemRule,
}

pub struct Reader<'a> {
    book: &'a Rulebook,
    /// The language in which to name one of the book's items that was typed in the plural.
    language: &'a str,
    /// The stats that an amount can go to.
    stats: Vec<&'a StatRule>,
    names: Vec<KnownName<'a>>,
}

impl<'a> Reader<'a> {
    pub fn new(book: &'a Rulebook, language: &'a str, stats: Vec<&'a StatRule>) -> Self {
        let names = book.items.iter().flat_map(|item| {
            let known = move |it| KnownName { key: typed::key(it), words: typed::words(it), item };
            item.names().map(known)
        });
        Self { book, language, stats, names: names.collect() }
    }

    pub fn read(&self, entry: &str) -> Result<Vec<Thing<'a>>, CharacterError> {
        let entry = entry.trim().replace(['\n', '\r'], ",");
        let entry = typed::name(&entry, limits::ITEM_ENTRY_LENGTH)?;
        let opened = OPENINGS.iter().find_map(|it| after_words(&entry, it));
        let entry = opened.filter(|_| self.named(&entry).is_none()).unwrap_or(&entry);
        let parts = parts(entry);
        if parts.len() > limits::THINGS_IN_AN_ENTRY {
            return Err(CharacterError::TooManyThings);
        }
        let longest = self.book.items.iter().map(most_parts).max().unwrap_or(1).min(MOST_PARTS);
        let (mut things, mut next) = (Vec::new(), 0);
        while let Some(first) = parts.get(next) {
            // One of the book's items may have a comma or an "and" in its name.
            let whole = (2..=longest.min(parts.len())).rev().find_map(|length| {
                let last = parts.get(next + length - 1)?;
                let thing = self.thing(entry.get(first.start..last.end)?).ok()?;
                matches!(thing, Thing::Item { rule: Some(it), .. } if most_parts(it) >= length)
                    .then_some((thing, length))
            });
            let (thing, length) = match whole {
                Some(found) => found,
                None => (self.thing(entry.get(first.clone()).unwrap_or_default())?, 1),
            };
            things.push(thing);
            next += length;
        }
        if things.is_empty() { Err(InputError::EmptyName.into()) } else { Ok(things) }
    }

    fn thing(&self, text: &str) -> Result<Thing<'a>, InputError> {
        let text = without_full_stop(text);
        if unquoted(text).is_some() {
            return self.item(text, None);
        }
        if let Some(thing) = self.counted(text)? {
            return Ok(thing);
        }
        let article = ONE.iter().chain(&ARTICLES).find_map(|it| Some((it, after_words(text, it)?)));
        let Some((article, rest)) = article else { return self.item(text, None) };
        // `a 50 gold piece gem` is one gem.
        if !ONE.contains(article)
            && let Some(thing) = self.counted(rest)?
        {
            return Ok(thing);
        }
        if let Some(rule) = self.stat(rest).filter(|_| ONE.contains(article)) {
            return Ok(Thing::Stat { rule, amount: 1 });
        }
        // The articles of `The Eye of Fire` and `a pound of salt` are part of their names.
        let is_title = [text, rest].iter().all(|it| it.starts_with(char::is_uppercase));
        let is_measure = rest.starts_with(char::is_alphabetic) && !is_countable(rest);
        let is_kept = (is_title || is_measure) && self.known(rest).is_none();
        self.item(if is_kept { text } else { rest }, ONE.contains(article).then_some(1))
    }

    /// Reads a name with a number before or after it, unless that number is part of the name.
    fn counted(&self, text: &str) -> Result<Option<Thing<'a>>, InputError> {
        let found = leading_count(text).or_else(|| trailing_count(text));
        let Some((count, name)) = found.filter(|_| self.named(text).is_none()) else {
            return Ok(None);
        };
        if let Some(rule) = self.stat(name) {
            return Ok(Some(Thing::Stat { rule, amount: typed::signed(&count.digits)? }));
        }
        let Ok(number) = typed::number(&count.digits, 1..=limits::NUMBER) else { return Ok(None) };
        // `Seven League Boots` and `1984 diary` are names.
        let needs_plural = count.is_word || number >= 1000;
        let is_plural = typed::words(name).iter().any(|word| word.ends_with(['s', 'x']));
        let is_counted = unquoted(name).is_some()
            || self.known(name).is_some()
            || (is_countable(name) && (is_plural || !needs_plural));
        (is_counted && !count.is_attached).then(|| self.item(name, Some(number))).transpose()
    }

    fn item(&self, text: &str, count: Option<i32>) -> Result<Thing<'a>, InputError> {
        let name = typed::name(unquoted(text).unwrap_or(text), limits::ITEM_NAME_LENGTH)?;
        Ok(match (self.named(&name), self.known(&name)) {
            (None, Some(rule)) if unquoted(text).is_none() => {
                Thing::Item { name: rule.name_in(self.language), rule: Some(rule), count }
            }
            (rule, _) => Thing::Item { name, rule, count },
        })
    }

    /// The book's item of this name.
    fn named(&self, name: &str) -> Option<&'a ItemRule> {
        let key = typed::key(name);
        self.names.iter().any(|it| it.key == key).then(|| self.book.item_named(name))?
    }

    /// The book's item of this name, in the singular or the plural.
    fn known(&self, name: &str) -> Option<&'a ItemRule> {
        let words = typed::words(name);
        let plural = || Some(self.names.iter().rfind(|it| is_form_of(&words, &it.words))?.item);
        self.named(name).or_else(plural)
    }

    /// The stat of this name, unless the book has an item of that name too.
    fn stat(&self, name: &str) -> Option<&'a StatRule> {
        let is_meant = |rule: &&StatRule| {
            let mut names = rule.aliases.iter().chain([&rule.name]).flat_map(Text::all);
            names.any(|it| is_same_name(it, name))
        };
        let rule = self.stats.iter().copied().find(is_meant);
        rule.filter(|_| unquoted(name).is_none() && self.known(name).is_none())
    }
}

/// Whether two names differ at most in case, accents, punctuation and being plural.
pub fn is_same_name(a: &str, b: &str) -> bool {
    let (a, b) = (typed::words(a), typed::words(b));
    is_form_of(&a, &b) || is_form_of(&b, &a)
}

/// Whether each word is the one in `singular`, or its plural.
fn is_form_of(words: &[String], singular: &[String]) -> bool {
    const ENDINGS: [(&str, &str); 7] =
        [("", ""), ("", "s"), ("", "es"), ("", "x"), ("y", "ies"), ("f", "ves"), ("fe", "ves")];
    let is_form = |(word, one): (&String, &String)| {
        ENDINGS.iter().any(|(old, new)| {
            one.strip_suffix(old).is_some_and(|stem| word.strip_suffix(new) == Some(stem))
        })
    };
    !words.is_empty() && words.len() == singular.len() && words.iter().zip(singular).all(is_form)
}

fn most_parts(item: &ItemRule) -> usize {
    item.names().map(|name| parts(name).len()).max().unwrap_or(1)
}

/// Where each thing is in an entry. Commas, semicolons and conjunctions separate them, except within
/// quotes or brackets, and in a number such as `1,000`.
fn parts(entry: &str) -> Vec<Range<usize>> {
    let (mut parts, mut start, mut skip_to) = (Vec::new(), 0, 0);
    for (at, c) in entry.char_indices() {
        if at < skip_to {
            continue;
        }
        let (before, rest) = entry.split_at(at);
        let after = rest.strip_prefix(c).unwrap_or_default();
        let begins_word = !before.ends_with(char::is_alphanumeric);
        let pair = QUOTES.iter().chain(&[('(', ')')]).find(|it| it.0 == c && begins_word);
        if let Some(length) = pair.and_then(|it| Some(after.find(it.1)? + it.1.len_utf8())) {
            skip_to = entry.len() - after.len() + length;
            continue;
        }
        let is_in_number =
            before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric);
        let next = match c {
            ',' if is_in_number => None,
            ';' if after.starts_with(|c: char| !c.is_whitespace()) => None,
            ',' | ';' | '，' => Some(after),
            _ if before.ends_with([',', ';']) || before.ends_with(char::is_whitespace) => {
                CONJUNCTIONS.iter().find_map(|it| after_words(rest, it))
            }
            _ => None,
        };
        if let Some(next) = next {
            parts.push(start..at);
            start = entry.len() - next.len();
            skip_to = start;
        }
    }
    parts.push(start..entry.len());
    parts
        .retain(|part| entry.get(part.clone()).is_some_and(|it| !without_full_stop(it).is_empty()));
    parts
}

/// What follows these lower-case words at the start of a text, if anything does.
fn after_words<'t>(text: &'t str, words: &str) -> Option<&'t str> {
    let mut chars = text.chars();
    let folded = |c: char| match c {
        '\'' => '’',
        c if c.is_whitespace() => ' ',
        c => c.to_ascii_lowercase(),
    };
    let starts = words.chars().all(|wanted| chars.next().map(folded) == Some(wanted));
    let rest = chars.as_str();
    let ends = words.ends_with('’') || rest.starts_with(char::is_whitespace);
    Some(rest.trim_start()).filter(|rest| starts && ends && !rest.is_empty())
}

/// Trims a text, and drops the stop that ends a sentence, but not that of `S.O.S.`
fn without_full_stop(text: &str) -> &str {
    let text = text.trim();
    let is_short_form = |rest: &str| rest.rsplit(' ').next().is_some_and(|it| it.contains('.'));
    text.strip_suffix('.').filter(|rest| !is_short_form(rest)).map_or(text, str::trim_end)
}

fn unquoted(text: &str) -> Option<&str> {
    QUOTES.iter().find_map(|(open, close)| {
        text.strip_prefix(*open)?.strip_suffix(*close).filter(|inside| !inside.contains(*close))
    })
}

fn is_countable(name: &str) -> bool {
    let is_counted = |first: &String| NOT_COUNTED.split(' ').all(|it| it != first);
    name.starts_with(char::is_alphabetic) && typed::words(name).first().is_some_and(is_counted)
}

/// A number that was typed beside a name.
#[derive(Default)]
struct Count {
    digits: String,
    is_word: bool,
    /// It has a sign, or no space after it. `+5 gold` and `5gp` are amounts, but `+1 sword` is a name.
    is_attached: bool,
}

/// Splits `2 torches`, `2x torch`, `two torches` or `1,000 gold`.
fn leading_count(text: &str) -> Option<(Count, &str)> {
    let mut words = NUMBERS.iter().flat_map(|all| all.split(' ').zip(2..));
    if let Some((rest, number)) = words.find_map(|(it, n)| Some((after_words(text, it)?, n))) {
        return Some((
            Count { digits: number.to_string(), is_word: true, is_attached: false },
            rest,
        ));
    }
    let unsigned = text.strip_prefix(['+', '-', '−', '–', '—']);
    let (mut digits, mut rest) = leading_digits(unsigned.map_or(text, str::trim_start))?;
    while let Some((thousands, after)) = rest
        .strip_prefix(|c: char| c == ',' || c.is_whitespace())
        .and_then(leading_digits)
        .filter(|(group, _)| group.len() == 3)
    {
        digits.push_str(&thousands);
        rest = after;
    }
    if unsigned.is_some() && !text.starts_with('+') {
        digits.insert(0, '-');
    }
    let spaced = rest.trim_start();
    let after_times = spaced.strip_prefix('×').or_else(|| after_words(spaced, "x"));
    let is_attached = unsigned.is_some() || (after_times.is_none() && spaced.len() == rest.len());
    let name = after_times.map_or(spaced, str::trim_start);
    name.starts_with(|c: char| c.is_alphanumeric() || QUOTES.iter().any(|it| it.0 == c))
        .then_some((Count { digits, is_word: false, is_attached }, name))
}

/// Splits `torch x2` or `torch ×2`.
fn trailing_count(text: &str) -> Option<(Count, &str)> {
    let before = text.trim_end_matches(char::is_numeric);
    let (digits, _) = leading_digits(text.strip_prefix(before)?)?;
    let before = before.trim_end();
    let name = before.strip_suffix('×').or_else(|| before.strip_suffix(" x"))?.trim_end();
    (!name.is_empty()).then(|| (Count { digits, ..Count::default() }, name))
}

/// The digits that begin a text, in ASCII, and what follows them.
fn leading_digits(text: &str) -> Option<(String, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || ('０'..='９').contains(&c));
    let digits: String = text.strip_suffix(rest)?.nfkc().collect();
    (!digits.is_empty()).then_some((digits, rest))
}
