//! The names of a rulebook's things, in the reader's language.

use crate::rules::character::Picks;
use crate::rules::fight::FoeWords;
use crate::rules::rulebook::{Choice, ListRule, Rulebook, StatRule, Text, catalogue};
use crate::rules::trail::TitleName;
use crate::web::locale::Locale;

impl Locale {
    /// A stat's name, or its id if the book does not have it.
    pub fn stat_name<'a>(self, book: &'a Rulebook, id: &'a str) -> &'a str {
        book.stat(id).map_or(id, |stat| self.text(&stat.name))
    }

    /// The name of the stat that a book spends as Luck. It is empty if there is none.
    pub fn luck_name(self, book: &Rulebook) -> &str {
        book.luck.as_ref().map_or("", |luck| self.stat_name(book, &luck.stat))
    }

    /// The name of one of a foe's stats. A book without health leaves that of a foe's to Harp.
    pub fn foe_stat_name(self, name: &Text) -> String {
        if name.is_empty() { self.t("field-hp").to_string() } else { self.text(name).to_owned() }
    }

    pub fn foe_words(self) -> FoeWords {
        let health = Self::all().map(|locale| locale.t("field-hp").to_string()).collect();
        FoeWords { unnamed: self.t("fight-foe").to_string(), health }
    }

    /// A list's name. A book that defines no lists has one nameless list, which is called "Items".
    pub fn list_name(self, list: &ListRule) -> String {
        if list.name.is_empty() {
            self.t("items").to_string()
        } else {
            self.text(&list.name).to_owned()
        }
    }

    /// The names of the options picked for a choice.
    pub fn picks(self, picks: &Picks, choice: &Choice) -> String {
        let name = |option| match picks.count(choice, option) {
            0 => None,
            1 if choice.points.is_none() => Some(self.text(&option.name).to_owned()),
            count => Some(format!("{} ×{count}", self.text(&option.name))),
        };
        let names: Vec<_> = choice.options.iter().filter_map(name).collect();
        names.join(", ")
    }

    /// A title's name. One that has none of its own goes by its rulebook's.
    pub fn title_name(self, book: &Text, name: &TitleName) -> String {
        if name.is_empty() { self.text(book).to_owned() } else { self.own_title(name) }
    }

    /// A name as it was typed. One that Harp made up, such as `Untitled book 2`, is put in this language.
    pub fn own_title(self, name: &TitleName) -> String {
        match untitled_parts(name) {
            Some((_, number)) => format!("{}{number}", self.t("untitled")),
            None => name.as_str().to_owned(),
        }
    }

    /// A built-in title with its number, such as `7. Castle Death`.
    pub fn numbered_title(self, book: &catalogue::Entry) -> String {
        let number = book.number.map(|number| format!("{number}. ")).unwrap_or_default();
        format!("{number}{}", self.text(&book.title))
    }

    /// What the player should check against the printed book, if anything.
    pub fn caveat(self, book: &Rulebook) -> Option<String> {
        let name = |id: &String| book.stat(id).map(|it| &it.name).ok().or(book.thing_name(id));
        let names: Vec<_> = book.unsure.iter().filter_map(name).map(|it| self.text(it)).collect();
        let unsure = (!names.is_empty())
            .then(|| self.t("check-against-book").with("names", names.join(", ")).to_string());
        let caveat = (!book.caveat.is_empty()).then(|| self.text(&book.caveat).to_owned());
        unsure.into_iter().chain(caveat).reduce(|first, second| format!("{first} {second}"))
    }

    /// A title with its rulebook's, such as `Book 2 · Lone Wolf`.
    pub fn title(self, book: &Text, name: Option<&TitleName>) -> String {
        match name.filter(|name| !name.is_empty() && !name.is(book)) {
            Some(name) => format!("{} · {}", self.own_title(name), self.text(book)),
            None => self.text(book).to_owned(),
        }
    }
}

/// Splits a title that Harp made up, in any language, into its words and its number.
pub fn untitled_parts(name: &TitleName) -> Option<(&str, &str)> {
    let words = name.as_str().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    Locale::all()
        .any(|locale| locale.t("untitled").to_string() == words)
        .then(|| name.as_str().split_at(words.len()))
}

/// A number with its sign, such as `+2` or `−1`.
pub fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}

/// The `inputmode` for a stat's field. A phone's digit pad may have no minus.
pub fn keypad(rule: &StatRule) -> &'static str {
    if rule.bounds()[0] < 0 { "text" } else { "numeric" }
}
