//! A hero and their journal as Markdown, to post.

use std::fmt::{self, Display, Formatter};

use super::formatter::SheetFormatter;
use super::view::lists_of;
use crate::rules::character::Character;
use crate::rules::trail::Section;
use crate::web::extract::context::Ui;
use crate::web::view::history::History;

const SECTIONS_TOLD: usize = 1000;

pub struct Playthrough<'a> {
    pub ui: &'a Ui,
    pub formatter: SheetFormatter<'a>,
    pub hero: &'a Character,
    pub title: String,
    pub notes: String,
    pub path: Vec<Section>,
    pub history: History,
}

/// Text that must stay text, wherever in a line it stands.
fn plain(text: impl Display) -> String {
    let (text, mut escaped) = (text.to_string(), String::new());
    for c in text.trim().chars() {
        let begins_list = matches!(c, '.' | ')')
            && !escaped.is_empty()
            && escaped.chars().all(|it| it.is_ascii_digit());
        if "\\`*_[]<>|#~&".contains(c) || begins_list || (escaped.is_empty() && "-+=".contains(c)) {
            escaped.push('\\');
        }
        escaped.push(if c.is_control() { ' ' } else { c });
    }
    escaped
}

impl Display for Playthrough<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { ui, formatter, hero, .. } = self;
        let book = formatter.book;
        writeln!(f, "# {}\n\n*{}*\n", plain(&hero.name), plain(&self.title))?;
        let stats =
            book.stats.iter().map(|rule| (ui.of(&rule.name), formatter.stat_in_full(hero, rule)));
        let choices =
            hero.choices.open_choices(book).into_iter().filter(|choice| !choice.is_spent());
        for (label, text) in stats
            .chain(choices.map(|choice| (ui.of(&choice.name), ui.picks(&hero.choices, choice))))
        {
            writeln!(f, "- **{}** {}", plain(label), plain(text))?;
        }
        for effect in hero.extras.iter().filter(|extra| extra.is_effect()) {
            writeln!(f, "- {}", plain(formatter.extra(effect)))?;
        }
        for list in lists_of(hero, book, book.lists.iter().collect())
            .iter()
            .filter(|it| !it.items.is_empty())
        {
            writeln!(f, "\n## {}\n", plain(formatter.list_name(list.rule)))?;
            list.items
                .iter()
                .try_for_each(|item| writeln!(f, "- {}", plain(formatter.item_in_full(item))))?;
        }
        if !self.notes.trim().is_empty() {
            // Two spaces keep each line break.
            writeln!(
                f,
                "\n## {}\n\n{}",
                ui.t("notes"),
                self.notes.lines().map(plain).collect::<Vec<_>>().join("  \n")
            )?;
        }
        if !self.path.is_empty() {
            let skipped = self.path.len().saturating_sub(SECTIONS_TOLD);
            let told = (skipped > 0)
                .then_some("…")
                .into_iter()
                .chain(self.path.iter().skip(skipped).map(Section::as_str));
            writeln!(f, "\n## {}\n\n{}", ui.t("trail"), told.collect::<Vec<_>>().join(" → "))?;
        }
        self.journal(f)
    }
}

impl Playthrough<'_> {
    /// In the order played.
    fn journal(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.history.entries.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n## {}", self.ui.t("journal"))?;
        if !self.history.reaches_start {
            writeln!(
                f,
                "\n{}",
                self.ui.t("markdown-latest").with("count", self.history.entries.len())
            )?;
        }
        for (place, group) in
            self.history.groups().collect::<Vec<_>>().into_iter().rev().enumerate()
        {
            match group.first().and_then(|entry| entry.heading.as_ref()) {
                Some((_, section)) => writeln!(f, "\n### § {section}")?,
                None if place > 0 => writeln!(f, "\n### {}", self.ui.t("journal-no-section"))?,
                None => {}
            }
            writeln!(f)?;
            group.iter().rev().try_for_each(|entry| writeln!(f, "- {}", plain(&entry.sentence)))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_text_becomes_markup() {
        for (text, escaped) in [
            ("*Rope* <b>[x](y)", r"\*Rope\* \<b\>\[x\](y)"),
            ("    # 12. a|b", r"\# 12. a\|b"),
            ("12. door", r"12\. door"),
            ("- half-elf", r"\- half-elf"),
        ] {
            assert_eq!(super::plain(text), escaped);
        }
    }
}
