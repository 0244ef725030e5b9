//! Finds a section's choices in what a player typed, which may be a list or a whole sentence.

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

use super::{Section, TrailError};

/// The words that join or introduce choices, in English and French. None is ever a section.
const LINKING_WORDS: &str = "or and to turn go then else otherwise either section sections paragraph no \
    yes p pp page pages oui non \
    ou au aux et à puis sinon soit bien alors aller allez rendez-vous paragraphe paragraphes";

/// Reads at most `most` choices, dropping duplicates.
///
/// They are the labels with a digit. A name such as `epilogue` counts too, in a list of labels and
/// in a text with no digit at all. The `known` choices are recognised whatever they look like.
pub fn typed_choices(
    text: &str,
    known: &IndexSet<&Section>,
    most: usize,
) -> Result<Vec<Section>, TrailError> {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let as_known = |text: &str| Section::typed(text).ok().filter(|it| known.contains(it));
    let parts: Vec<_> = text.split([',', ';', '.', '§', '\n']).map(|it| (it, words(it))).collect();
    let is_prose = |words: &[String]| words.len() > 1 && !words.iter().all(|it| has_digit(it));
    let takes_names = !has_digit(&text) || !parts.iter().any(|(_, words)| is_prose(words));

    let mut choices = IndexSet::new();
    for (part, words) in parts {
        if let Some(section) = as_known(part) {
            choices.insert(section);
        } else {
            for word in words.iter().filter(|it| !is_linking(it)) {
                if let Some(section) = as_known(word) {
                    choices.insert(section);
                } else if takes_names || (has_digit(word) && !is_dice(word)) {
                    for label in labels(word) {
                        choices.insert(Section::typed(label)?);
                    }
                }
            }
        }
        if choices.len() > most {
            return Err(TrailError::TooManyChoices);
        }
    }
    if choices.is_empty() && !text.trim().is_empty() {
        return Err(TrailError::NoChoices);
    }
    Ok(choices.into_iter().collect())
}

fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// Whether a word is a roll such as `2d6`, which a sentence may mention beside its sections.
fn is_dice(word: &str) -> bool {
    word.split_once('d')
        .is_some_and(|(count, sides)| [count, sides].iter().all(|it| it.parse::<u8>().is_ok()))
}

fn is_linking(word: &str) -> bool {
    LINKING_WORDS.split_whitespace().any(|it| it == word)
}

/// The words of a text. A lone letter after a number joins it, as in `101 a`, unless a sentence
/// goes on from it.
fn words(text: &str) -> Vec<String> {
    let is_joint = |c: char| "-:/".contains(c);
    let all = text.split(|c: char| !c.is_alphanumeric() && !is_joint(c));
    let mut all = all.map(|it| it.trim_matches(is_joint)).filter(|it| !it.is_empty()).peekable();
    let mut words = Vec::<String>::new();
    while let Some(word) = all.next() {
        let is_suffix = word.len() == 1
            && !has_digit(word)
            && all.peek().is_none_or(|next| has_digit(next) || is_linking(next));
        match words.last_mut() {
            Some(last) if is_suffix && last.ends_with(|c: char| c.is_ascii_digit()) => {
                last.push_str(word);
            }
            _ => words.push(word.to_owned()),
        }
    }
    words
}

/// The labels in one word. There are two in `12/87` and in `12ou87`. `au52` and `north:52` are 52.
fn labels(word: &str) -> Vec<&str> {
    let has_only_numbers = word.split(char::is_alphabetic).any(has_digit)
        && word.split(|c: char| !c.is_alphabetic()).all(|it| it.is_empty() || is_linking(it))
        && !word.contains(['-', ':']);
    if has_only_numbers {
        word.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).collect()
    } else if has_digit(word) && word.split([':', '/']).any(|it| it.len() > 2 && !has_digit(it)) {
        word.split([':', '/']).filter(|it| has_digit(it)).collect()
    } else if word.split('/').all(has_digit) {
        word.split('/').collect()
    } else {
        vec![word]
    }
}
