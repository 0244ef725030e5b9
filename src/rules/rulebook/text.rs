use std::collections::BTreeMap;

use serde::Deserialize;

/// A label or a help text, by language code.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Text(BTreeMap<String, String>);

impl Text {
    /// The text in `language`, else in English, else in any language that it has.
    pub fn get(&self, language: &str) -> &str {
        let Self(texts) = self;
        let text =
            texts.get(language).or_else(|| texts.get("en")).or_else(|| texts.values().next());
        text.map_or("", String::as_str)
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
