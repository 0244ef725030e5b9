//! A hero and their journal as Markdown, to post on a forum.

use std::fmt::{self, Display, Formatter};

use crate::rules::character::Character;
use crate::rules::trail::Section;
use crate::web::pages::sheet::formatter::SheetFormatter;
use crate::web::pages::sheet::lists::lists_of;
use crate::web::view::history::History;

const MAX_SECTIONS: usize = 1000;

pub struct Playthrough<'a> {
    pub formatter: SheetFormatter<'a>,
    pub hero: &'a Character,
    pub title: String,
    pub notes: String,
    pub path: Vec<Section>,
    pub history: History,
}

/// Escapes text so that Markdown shows it as it is, wherever in a line it stands.
fn escape(text: impl Display) -> String {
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
        let Self { formatter, hero, .. } = self;
        let SheetFormatter { book, locale } = *formatter;
        writeln!(f, "# {}\n\n*{}*\n", escape(&hero.name), escape(&self.title))?;
        let stats = hero
            .effective_stats(book)
            .listed()
            .into_iter()
            .map(|rule| (locale.text(&rule.name), formatter.stat_in_full(hero, rule)));
        let choices = hero
            .choices
            .open_choices(book)
            .into_iter()
            .filter(|choice| !choice.is_spent_at_creation());
        for (label, text) in stats.chain(
            choices.map(|choice| (locale.text(&choice.name), locale.picks(&hero.choices, choice))),
        ) {
            writeln!(f, "- **{}** {}", escape(label), escape(text))?;
        }
        for effect in hero.extras.iter().filter(|extra| extra.is_effect()) {
            writeln!(f, "- {}", escape(formatter.extra(effect)))?;
        }
        for list in lists_of(hero, book, book.lists.iter().collect())
            .iter()
            .filter(|it| !it.items.is_empty())
        {
            writeln!(f, "\n## {}\n", escape(locale.list_name(list.rule)))?;
            list.items
                .iter()
                .try_for_each(|item| writeln!(f, "- {}", escape(formatter.item_in_full(item))))?;
        }
        if !self.notes.trim().is_empty() {
            // Two spaces keep each line break.
            writeln!(
                f,
                "\n## {}\n\n{}",
                locale.t("notes"),
                self.notes.lines().map(escape).collect::<Vec<_>>().join("  \n")
            )?;
        }
        if !self.path.is_empty() {
            let skipped = self.path.len().saturating_sub(MAX_SECTIONS);
            let told = (skipped > 0)
                .then_some("…")
                .into_iter()
                .chain(self.path.iter().skip(skipped).map(Section::as_str));
            writeln!(f, "\n## {}\n\n{}", locale.t("trail"), told.collect::<Vec<_>>().join(" → "))?;
        }
        self.journal(f)
    }
}

impl Playthrough<'_> {
    /// Writes the journal, oldest step first.
    fn journal(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.history.entries.is_empty() {
            return Ok(());
        }
        writeln!(f, "\n## {}", self.formatter.locale.t("journal"))?;
        if !self.history.reaches_start {
            writeln!(
                f,
                "\n{}",
                self.formatter
                    .locale
                    .t("markdown-latest")
                    .with("count", self.history.entries.len())
            )?;
        }
        for (place, group) in
            self.history.groups().collect::<Vec<_>>().into_iter().rev().enumerate()
        {
            match group.first().and_then(|entry| entry.heading.as_ref()) {
                Some((_, section)) => writeln!(f, "\n### § {section}")?,
                None if place > 0 => {
                    writeln!(f, "\n### {}", self.formatter.locale.t("journal-no-section"))?;
                }
                None => {}
            }
            writeln!(f)?;
            group
                .iter()
                .rev()
                .try_for_each(|entry| writeln!(f, "- {}", escape(&entry.sentence)))?;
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
            assert_eq!(super::escape(text), escaped);
        }
    }
}
