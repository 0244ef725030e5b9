//! Splits printed stat lines into words, numbers and the names of stats.

use std::collections::HashMap;
use std::ops::Range;

use crate::rules::typed;

/// The most words that a stat's name is looked for in.
const LONGEST_LABEL: usize = 6;
/// The fewest letters that a stat's name can be cut to, as in `END`.
const SHORTEST_LABEL: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Number,
    /// The name of one of a foe's numbers, by its index.
    Label(usize),
    /// The name of a stat of the book that these foes do not have.
    OtherStat,
}

#[derive(Debug, Clone)]
pub struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    pub starts_line: bool,
    pub follows_colon: bool,
}

/// What each name of a stat stands for, by its letters without case, accents or spaces.
#[derive(Default)]
pub struct Labels(HashMap<String, Kind>);

impl Labels {
    /// Adds a name, unless it has a meaning already.
    pub fn add(&mut self, name: &str, kind: Kind) {
        self.0.entry(typed::words(name).concat()).or_insert(kind);
    }

    /// Adds the first letters and the initials of these names, except those that two stats share.
    pub fn add_abbreviations(&mut self, names: &[(&str, Kind)]) {
        let mut meanings = HashMap::new();
        for (name, kind) in names {
            let words = typed::words(name);
            let initials = words.iter().filter_map(|word| word.get(..1)).collect::<String>();
            let first = words.first().map_or("", String::as_str);
            let cuts = (SHORTEST_LABEL..first.len().min(5)).filter_map(|end| first.get(..end));
            for short in cuts.chain((words.len() > 1).then_some(initials.as_str())) {
                let meaning = meanings.entry(short.to_owned()).or_insert(Some(*kind));
                *meaning = meaning.filter(|it| it == kind);
            }
        }
        for (short, kind) in meanings.into_iter().filter_map(|(short, kind)| Some((short, kind?))) {
            self.add(&short, kind);
        }
    }

    fn find(&self, text: &str) -> Option<Kind> {
        self.0.get(&typed::words(text).concat()).copied().filter(|_| !text.is_empty())
    }
}

pub fn split(text: &str, labels: &Labels) -> Vec<Token> {
    let plain = words_and_numbers(text, labels);
    let (mut tokens, mut rest) = (Vec::new(), plain.as_slice());
    while let Some(first) = rest.first() {
        let goes_on = |it: &&Token| it.kind == Kind::Word && !it.starts_line && !it.follows_colon;
        let words = 1 + rest.iter().skip(1).take(LONGEST_LABEL - 1).take_while(goes_on).count();
        let label = (1..=words).rev().filter(|_| first.kind == Kind::Word).find_map(|count| {
            let span = first.span.start..rest.get(count - 1)?.span.end;
            Some((count, Token { kind: labels.find(text.get(span.clone())?)?, span, ..*first }))
        });
        let (count, token) = label.unwrap_or_else(|| (1, first.clone()));
        tokens.push(token);
        rest = rest.get(count..).unwrap_or_default();
    }
    tokens
}

fn words_and_numbers(text: &str, labels: &Labels) -> Vec<Token> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    let slice = |span| text.get(span).unwrap_or_default();
    while let Some(skipped) = slice(at..text.len()).find(char::is_alphanumeric) {
        let (gap, start) = (slice(at..at + skipped), at + skipped);
        let rest = slice(start..text.len());
        let mut run = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        // Text from a PDF may have lost its spaces, as in `SKILL7`.
        let letters = run.trim_end_matches(|c: char| c.is_ascii_digit());
        if labels.find(letters).is_some() {
            run = letters;
        }
        at = start + run.len();

        let follows_word = tokens.last().is_some_and(|it| it.kind == Kind::Word);
        // As in `T-800`, `Guard #2` and `Guard (2)`.
        let is_of_name = (gap == "-" && follows_word)
            || gap.ends_with('#')
            || (gap.ends_with('(') && slice(at..text.len()).starts_with(')'));
        let is_number = run.bytes().all(|it| it.is_ascii_digit()) && !is_of_name;
        let sign = gap.chars().next_back().filter(|c| is_number && typed::is_minus(*c));
        // A dash between two numbers, as in `7-11`, only separates them.
        let sign = sign.map(char::len_utf8).filter(|width| gap.len() > *width || tokens.is_empty());
        tokens.push(Token {
            kind: if is_number { Kind::Number } else { Kind::Word },
            span: start - sign.unwrap_or(0)..at,
            starts_line: tokens.is_empty() || gap.contains(['\n', '\r', '\u{2028}', ';']),
            follows_colon: gap.contains(':'),
        });
    }
    tokens
}
