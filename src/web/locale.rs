//! Languages: choosing one, and looking up its messages in `locales/`.

use std::borrow::{Borrow, Cow};
use std::collections::HashMap;
use std::fmt;

use fluent_templates::fluent_bundle::FluentValue;
use fluent_templates::{LanguageIdentifier, Loader, langid, static_loader};
use jiff::Timestamp;

use crate::rules::rulebook::Text;

static_loader! {
    static LOCALES = {
        locales: "./locales",
        fallback_language: "en",
        // The invisible isolation marks would end up in copied text and titles.
        customise: |bundle| bundle.set_use_isolating(false),
    };
}

static ENGLISH: LanguageIdentifier = langid!("en");

/// One language's messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Locale(&'static LanguageIdentifier);

impl Locale {
    pub fn all() -> Vec<Self> {
        let mut all: Vec<_> = LOCALES.locales().map(Self).collect();
        all.sort_by_key(|locale| locale.code());
        all
    }

    /// For a tag such as `fr` or `fr-CA`.
    pub fn for_tag(tag: &str) -> Option<Self> {
        let language = tag.trim().split('-').next()?;
        LOCALES.locales().map(Self).find(|locale| locale.code().eq_ignore_ascii_case(language))
    }

    /// The best match for an `Accept-Language` header, else English.
    pub fn negotiate(header: &str) -> Self {
        let offers = header.split(',').filter_map(|offer| {
            let (tag, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            (weight > 0.0).then_some((Self::for_tag(tag)?, weight))
        });
        let best = offers.min_by(|(_, a), (_, b)| b.total_cmp(a));
        best.map_or(Self(&ENGLISH), |(locale, _)| locale)
    }

    pub fn code(self) -> &'static str {
        self.0.language.as_str()
    }

    /// The message with this key.
    pub fn t(self, key: &'static str) -> Message {
        Message { locale: self, key, arguments: HashMap::new() }
    }

    /// A rulebook's text.
    pub fn of(self, text: &Text) -> &str {
        text.get(self.code())
    }

    /// A chance, to a tenth of a percent. Only exactly 0 or 1 reads as a certainty.
    pub fn percent(self, chance: impl Borrow<f64>) -> Message {
        let chance = *chance.borrow();
        let number = match chance {
            ..=0.0 => "0".to_owned(),
            1.0.. => "100".to_owned(),
            ..0.001 => "<0.1".to_owned(),
            _ if chance > 0.999 => ">99.9".to_owned(),
            _ => format!("{:.1}", 100.0 * chance).trim_end_matches(".0").to_owned(),
        };
        self.t("percent").with("number", self.decimal(&number))
    }

    /// A fight's chance is a sum of floats, and so never proves a certainty.
    pub fn fight_percent(self, chance: impl Borrow<f64>) -> Message {
        self.percent(chance.borrow().clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON))
    }

    pub fn decimal(self, number: &str) -> String {
        number.replace('.', &self.t("decimal-mark").to_string()).replace('-', "−")
    }

    /// How long ago, since the server does not know the reader's time zone.
    pub fn ago(self, then: Timestamp) -> Message {
        match Timestamp::now().duration_since(then).as_mins() {
            ..1 => self.t("ago-now"),
            minutes @ 1..60 => self.t("ago-minutes").count(minutes),
            minutes @ 60..1440 => self.t("ago-hours").count(minutes / 60),
            minutes => self.t("ago-days").count(minutes / 1440),
        }
    }
}

/// A message and its arguments. Displaying it gives plain text, which the
/// templates escape like any other.
pub struct Message {
    locale: Locale,
    key: &'static str,
    arguments: HashMap<Cow<'static, str>, FluentValue<'static>>,
}

impl Message {
    /// Adds `$count`, the number that selects a plural form.
    pub fn count(self, number: impl fmt::Display) -> Self {
        self.argument("count", FluentValue::try_number(&number.to_string()).into_owned())
    }

    /// Adds an argument, shown exactly as given.
    pub fn with(self, name: &'static str, text: impl fmt::Display) -> Self {
        self.argument(name, text.to_string().into())
    }

    fn argument(mut self, name: &'static str, value: FluentValue<'static>) -> Self {
        self.arguments.insert(name.into(), value);
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The loader's own `lookup` negotiates the language anew for each message.
        let arguments = Some(&self.arguments).filter(|it| !it.is_empty());
        let text_in = |language| LOCALES.lookup_single_language(language, self.key, arguments).ok();
        let text = text_in(self.locale.0).or_else(|| text_in(&ENGLISH));
        f.write_str(text.as_deref().unwrap_or(self.key))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_is_never_rounded_to_a_certainty() {
        let english = Locale::negotiate("en");
        let shown = [0.0, 1e-19, 0.001, 0.5, 0.5833, 0.999, 0.99951, 1.0]
            .map(|it| english.percent(it).to_string());
        assert_eq!(shown, ["0%", "<0.1%", "0.1%", "50%", "58.3%", "99.9%", ">99.9%", "100%"]);
        assert_eq!(Locale::negotiate("fr").fight_percent(1.0).to_string(), ">99,9\u{a0}%");
    }

    #[test]
    fn the_most_wanted_language_that_harp_has_wins() {
        for (header, expected) in [
            ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
            ("de, FR ;q=0.5, en;q=0.4", "fr"),
            ("en;q=0.2, fr;q=0.7", "fr"),
            ("en,fr", "en"),
            ("fr;q=0", "en"),
            ("fr;q=NaN,;;,", "en"),
            ("", "en"),
        ] {
            assert_eq!(Locale::negotiate(header).code(), expected, "{header}");
        }
    }
}
