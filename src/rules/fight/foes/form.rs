//! The forms that add and edit foes. The first takes one foe's numbers in their fields, or printed lines.

use super::foe_fields;
use super::lines::{self, printed_stats};
use crate::rules::character::{Character, Edit};
use crate::rules::encounter::{Action, EncounterError};
use crate::rules::fight::FightError;
use crate::rules::rulebook::Rulebook;
use crate::rules::rulebook::fight::Fight;
use crate::rules::{Fields, Seen, limits, typed};

/// The words about foes that come from Harp's languages, not from the book.
pub struct FoeWords {
    /// What to call a foe who has no name, in the reader's language.
    pub unnamed: String,
    /// What a line may call any foe's health, such as `HP`.
    pub health: Vec<String>,
}

impl Character {
    /// Like [`Action::merged`], in the open fight. There `-3` is a wound or a penalty, and never a
    /// foe's new health or attack.
    pub fn merged_in_fight(
        &self,
        action: &Action,
        seen: &Seen,
        book: &Rulebook,
    ) -> Result<Action, FightError> {
        let fight = self.fight_rules(book).ok_or(FightError::NoFight)?;
        if let Action::Edit { fields, .. } = action {
            main_fields(fight).try_for_each(|name| seen.refuse_signs(fields, &name, &['-']))?;
        }
        Ok(action.merged(seen, self.fight.as_ref(), &foe_fields(fight))?)
    }
}

impl Edit<'_> {
    pub fn add_typed_foes(&mut self, form: &Fields, words: &FoeWords) -> Result<(), FightError> {
        let fight = self.start_fight(form.text("fight"))?;
        let mut foes = Vec::new();
        if let Some((text, others)) = printed_text(form, fight) {
            let with_others = |foe: Fields| others.iter().chain(foe.iter()).collect::<Fields>();
            foes.extend(
                lines::read(&text, fight, self.book, &words.health)?.into_iter().map(with_others),
            );
        }
        if foes.is_empty() {
            foes.push(form.clone());
        } else if foes.len() > limits::COMBATANTS.into() {
            return Err(EncounterError::TooManyCombatants.into());
        }
        let is_unnamed = |foe: &Fields| typed::line(foe.text("name")).is_empty();
        let has_several = foes.iter().filter(|foe| is_unnamed(foe)).count() > 1;
        let (is_one_line, mut tags) = (foes.len() == 1, form.tags(foes.len()));
        for mut foe in foes {
            let tag = if is_one_line { form.text("tags") } else { tags.next().unwrap_or("") };
            foe.0.insert("tags".into(), tag.into());
            if is_unnamed(&foe) {
                // The tracker numbers the copies of a count.
                let is_counted = typed::amount(foe.text("count")).is_ok_and(|count| count > 1);
                let number = self.next_number(&words.unnamed, has_several).filter(|_| !is_counted);
                let name = format!("{} {}", words.unnamed, Fields::optional(number));
                foe.0.insert("name".into(), name);
            }
            self.perform_in_tracker(&Action::Add(foe))?;
        }
        Ok(())
    }

    /// The number that tells a new foe from the others of this name, if there are any.
    fn next_number(&self, name: &str, has_several: bool) -> Option<u64> {
        let highest = self.hero.fight.as_ref()?.highest_number(name);
        (highest > 0 || has_several).then_some(highest + 1)
    }
}

/// The text that may hold printed lines, and the fields that are left. There is none if a number that
/// a foe needs is in its own field, since the name is then only a name.
fn printed_text(form: &Fields, fight: &Fight) -> Option<(String, Fields)> {
    let mut filled =
        main_fields(fight).enumerate().filter(|(_, name)| !form.text(name).trim().is_empty());
    let (name, mut others) = (form.text("name"), form.clone());
    let Some((place, field)) = filled.next() else { return Some((name.to_owned(), others)) };

    // A line was put in a number's field. Numbers alone count only in the first, whose number leads.
    let text = others.0.remove(&field)?;
    let has_words = text.contains(char::is_alphabetic) && text.contains(char::is_whitespace);
    let numbers = text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).count();
    let is_line = numbers > 0 && (has_words || (place == 0 && numbers > 1));
    (is_line && filled.next().is_none()).then(|| (format!("{name}: {text}"), others))
}

/// The names of the fields for a foe's health, and for its stats that have no default.
fn main_fields(fight: &Fight) -> impl Iterator<Item = String> {
    let stats = printed_stats(fight).into_iter();
    let main = stats.filter(|(_, it)| it.default.is_none() || it.id == fight.foe_health.id);
    main.map(|(field, _)| field.name()).chain(["max_hp".to_owned()])
}
