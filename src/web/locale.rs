//! Languages: choosing one, and looking up its messages in `locales/`.

use std::borrow::{Borrow, Cow};
use std::collections::BTreeMap;
use std::fmt;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};
use jiff::Timestamp;
use serde::Deserialize;

use crate::rules::rulebook::Text;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/locales");

/// Each language's messages, by its code.
static BUNDLES: LazyLock<BTreeMap<&str, Bundle>> =
    LazyLock::new(|| FILES.dirs().filter_map(load_bundle).collect());

type Bundle = FluentBundle<FluentResource>;

/// Reads the `.ftl` files of a folder that is named for its language. A unit test finds any that does not parse.
fn load_bundle(folder: &'static Dir) -> Option<(&'static str, Bundle)> {
    let code = folder.path().to_str()?;
    let mut bundle = Bundle::new_concurrent(vec![code.parse().ok()?]);
    // The invisible isolation marks would end up in copied text and titles.
    bundle.set_use_isolating(false);
    for file in folder.files().filter(|file| file.path().extension().is_some_and(|it| it == "ftl"))
    {
        bundle
            .add_resource(FluentResource::try_new(file.contents_utf8()?.to_owned()).ok()?)
            .ok()?;
    }
    Some((code, bundle))
}

/// One of Harp's languages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Locale(&'static str);

impl Locale {
    pub const ENGLISH: Self = Self("en");

    pub fn all() -> impl Iterator<Item = Self> {
        BUNDLES.keys().copied().map(Self)
    }

    /// The language of a tag such as `fr` or `fr-CA`, if Harp has it.
    pub fn for_tag(tag: &str) -> Option<Self> {
        let language = tag.trim().split('-').next()?;
        Self::all().find(|locale| locale.code().eq_ignore_ascii_case(language))
    }

    /// The best match for an `Accept-Language` header, else English.
    pub fn negotiate(header: &str) -> Self {
        let offers = header.split(',').filter_map(|offer| {
            let (tag, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
            let weight: f32 = weight.trim().strip_prefix("q=")?.parse().ok()?;
            (weight > 0.0).then_some((Self::for_tag(tag)?, weight))
        });
        let best = offers.min_by(|(_, a), (_, b)| b.total_cmp(a));
        best.map_or(Self::ENGLISH, |(locale, _)| locale)
    }

    pub fn code(self) -> &'static str {
        self.0
    }

    /// The message with this key.
    pub fn t(self, key: &'static str) -> Message {
        Message { locale: self, key: key.into(), arguments: FluentArgs::new() }
    }

    /// A message whose key and arguments come as data.
    pub fn t_with_arguments(self, key: &str, arguments: &[(String, String)]) -> Message {
        Message {
            locale: self,
            key: key.to_owned().into(),
            arguments: arguments.iter().cloned().collect(),
        }
    }

    /// The first `count` of some texts, and how many more there are. Returns `None` if there are none.
    pub fn first_of(self, mut texts: impl Iterator<Item = String>, count: usize) -> Option<String> {
        let first = texts.by_ref().take(count).reduce(|list, text| format!("{list}, {text}"))?;
        Some(match texts.count() {
            0 => first,
            more => self.t("and-more").with("names", first).count(more).to_string(),
        })
    }

    /// A rulebook's text, in this language.
    pub fn text(self, text: &Text) -> &str {
        text.get(self.code())
    }

    /// `Label: text`, with the language's own punctuation.
    pub fn labelled(self, label: impl fmt::Display, text: impl fmt::Display) -> Message {
        self.t("labelled").with("label", label).with("text", text)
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

    /// As [`Self::percent`], but never 0 or 100%: a fight's chance is a sum of floats, which may have been rounded to either.
    pub fn fight_percent(self, chance: impl Borrow<f64>) -> Message {
        self.percent(chance.borrow().clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON))
    }

    /// A number with this language's decimal mark, and a true minus sign.
    pub fn decimal(self, number: &str) -> String {
        number.replace('.', &self.t("decimal-mark").to_string()).replace('-', "−")
    }

    /// A time as "5 minutes ago", since the server does not know the reader's time zone.
    pub fn ago(self, then: Timestamp) -> Message {
        match Timestamp::now().duration_since(then).as_mins() {
            ..1 => self.t("ago-now"),
            minutes @ 1..60 => self.t("ago-minutes").count(minutes),
            minutes @ 60..1440 => self.t("ago-hours").count(minutes / 60),
            minutes => self.t("ago-days").count(minutes / 1440),
        }
    }
}

impl<'de> Deserialize<'de> for Locale {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tag = String::deserialize(deserializer)?;
        Self::for_tag(&tag)
            .ok_or_else(|| serde::de::Error::custom(format!("unknown language `{tag}`")))
    }
}

/// A message and its arguments. Displaying it gives plain text, which the
/// templates escape like any other.
pub struct Message {
    locale: Locale,
    key: Cow<'static, str>,
    arguments: FluentArgs<'static>,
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
        self.arguments.set(name, value);
        self
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = [self.locale, Locale::ENGLISH].into_iter().find_map(|locale| {
            let bundle = BUNDLES.get(locale.code())?;
            Some((bundle, bundle.get_message(&self.key)?.value()?))
        });
        let Some((bundle, pattern)) = found else { return f.write_str(&self.key) };
        f.write_str(&bundle.format_pattern(pattern, Some(&self.arguments), &mut Vec::new()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_parses() {
        let folders: Vec<_> = FILES.dirs().map(|folder| folder.path().to_str().unwrap()).collect();
        assert_eq!(Locale::all().map(Locale::code).collect::<Vec<_>>(), folders);
    }

    #[test]
    fn in_french_none_is_not_one() {
        let french = Locale::negotiate("fr");
        let damage = [0, 1, 2].map(|it| french.t("damage-apply").count(it).to_string());
        assert_eq!(damage, ["Subir 0 dégât", "Subir 1 dégât", "Subir 2 dégâts"]);
        assert_eq!(french.t("ago-hours").count(1).to_string(), "il y a une heure");
    }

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
