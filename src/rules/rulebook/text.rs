//! A rulebook's text, in one language or in several.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

/// A label or a help text. It is cheap to clone, since a fight gives a step's text to each of its cases.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "Written")]
pub struct Text(Option<Arc<Written>>);

#[derive(Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged, expecting = "a text")]
enum Written {
    Plain(String),
    ByLanguage(BTreeMap<String, String>),
}

impl From<Written> for Text {
    fn from(written: Written) -> Self {
        Self(Some(written).filter(|it| *it != Written::Plain(String::new())).map(Arc::new))
    }
}

impl Text {
    /// A text that is the same in every language.
    pub fn plain(text: String) -> Self {
        Written::Plain(text).into()
    }

    /// The text in `language`, else in English, else in any language that it has.
    pub fn get(&self, language: &str) -> &str {
        let wanted = match self.0.as_deref() {
            Some(Written::ByLanguage(texts)) => texts.get(language).or_else(|| texts.get("en")),
            _ => None,
        };
        wanted.map_or_else(|| self.all().first().copied().unwrap_or(""), String::as_str)
    }

    pub fn all(&self) -> Vec<&str> {
        match self.0.as_deref() {
            None => vec![""],
            Some(Written::Plain(text)) => vec![text],
            Some(Written::ByLanguage(texts)) => texts.values().map(String::as_str).collect(),
        }
    }

    /// This text with another after it, as in `Skill (Guard)`.
    pub(super) fn of(&self, owner: &Self) -> Self {
        let in_language = |code: &str| format!("{} ({})", self.get(code), owner.get(code));
        let codes = [self, owner].into_iter().flat_map(|text| match text.0.as_deref() {
            Some(Written::ByLanguage(texts)) => texts.keys().cloned().collect(),
            _ => vec!["en".to_owned()],
        });
        Written::ByLanguage(codes.map(|code| (code.clone(), in_language(&code))).collect()).into()
    }

    /// Whether a typed name is this text, in any of its languages.
    pub fn is(&self, name: &str) -> bool {
        let folded = |name: &str| name.trim().to_lowercase().replace('’', "'");
        let name = folded(name);
        self.all().iter().any(|it| folded(it) == name)
    }

    pub fn is_empty(&self) -> bool {
        self.get("en").is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_language_falls_back() {
        let text: Text = toml::from_str("de = 'Glück'\nen = 'Luck'").unwrap();
        assert_eq!((text.get("de"), text.get("fr")), ("Glück", "Luck"));
        let text: Text = toml::from_str("fr = 'Chance'").unwrap();
        assert_eq!(text.get("en"), "Chance");
    }
}
