//! What is known of a section, in words, and the form that edits it. The sheet and the map share both.

use serde::Deserialize;

use super::tracker::TrackerFormatter;
use crate::rules::Fields;
use crate::rules::encounter::Field;
use crate::rules::rulebook::{Role, Rulebook};
use crate::rules::trail::{
    Ending, Exit, Findings, Foe, Map, Mark, PastFight, Section, SectionInfo,
};
use crate::store::{self, Author, SectionOf};
use crate::web::locale::{Locale, Message};
use crate::web::state::App;

/// Only this many of the latest attempts are named.
const ATTEMPTS_NAMED: usize = 8;
/// Only this many of a section's latest fights are told.
const FIGHTS_TOLD: usize = 6;
/// A memory names this many foes or items, and counts the rest.
const THINGS_NAMED: usize = 20;

/// One thing that is known of a section.
pub struct Memory {
    pub icon: &'static str,
    /// Introduces a list of foes or items, as in "Found:".
    pub label: Option<String>,
    pub text: String,
}

impl Memory {
    fn sentence(icon: &'static str, text: &Message) -> Self {
        Self { icon, label: None, text: text.to_string() }
    }

    /// Whether it tells of a death, and so comes before all else.
    pub fn is_warning(&self) -> bool {
        self.icon == "skull"
    }
}

pub struct SectionView<'a> {
    pub section: &'a Section,
    pub info: &'a SectionInfo,
    pub exits: Vec<Exit<'a>>,
    pub memories: Vec<Memory>,
}

impl SectionView<'_> {
    pub fn is_marked(&self, mark: Mark) -> bool {
        self.info.section_notes.has(mark)
    }

    /// The fights of a kind that `book` has, other than those of the `present` visit. Each is its
    /// key and its foes' names.
    pub fn fights_to_repeat(
        &self,
        present: &Findings,
        book: &Rulebook,
        locale: Locale,
    ) -> Vec<(u64, String)> {
        let fights = self.info.findings.fights.iter().take(FIGHTS_TOLD).filter(|(key, fight)| {
            !present.fights.contains_key(*key)
                && fight.kind.as_deref().is_none_or(|kind| book.fight_kind(Some(kind)).is_ok())
        });
        let names = |fight: &PastFight| {
            let names = fight.foes.iter().map(|foe| foe.name.clone()).filter(|it| !it.is_empty());
            TrackerFormatter::of_encounter(locale)
                .listed(&names.collect::<Vec<_>>())
                .unwrap_or_default()
        };
        fights.map(|(key, fight)| (*key, names(fight))).collect()
    }
}

/// Puts what is known of a section into words.
#[derive(Clone, Copy)]
pub struct SectionFormatter<'b> {
    pub locale: Locale,
    /// It names the stats. A map can outlive it.
    pub book: Option<&'b Rulebook>,
    /// The number of the attempt under way, if any.
    pub attempt: Option<u32>,
}

impl<'b> SectionFormatter<'b> {
    /// The hero's own section, as it was known when they arrived.
    pub fn on_sheet<'a>(self, map: &'a Map, section: &Section) -> Option<SectionView<'a>> {
        let (section, info) = map.sections.get_key_value(section)?;
        let mut memories = self.endings(info, self.attempt);
        let visits = self.visits(info).filter(|_| memories.is_empty());
        memories.extend(self.findings(&info.findings).chain(visits));
        Some(SectionView { section, info, exits: map.exits(info), memories })
    }

    /// Any section of the map. One on the hero's path that no other attempt saw has no visits to tell.
    pub fn on_map<'a>(self, map: &'a Map, section: &Section) -> Option<SectionView<'a>> {
        let (section, info) = map.sections.get_key_value(section)?;
        let mut memories = self.endings(info, None);
        let is_plain = info.is_on_path && info.attempts.len() <= 1;
        let visits = self.visits(info).filter(|_| memories.is_empty() && !is_plain);
        memories.extend(visits.into_iter().chain(self.findings(&info.findings)));
        if map.here.as_ref() == Some(section) {
            memories.insert(0, Memory::sentence("flag", &self.locale.t("map-key-here")));
        }
        Some(SectionView { section, info, exits: map.exits(info), memories })
    }

    /// The name of a stat that can be found, such as money or meals.
    pub fn supply_name(self, id: &str) -> Option<&'b str> {
        let rule = self.book?.stat(id).ok()?;
        matches!(rule.role, Some(Role::Money | Role::Supply)).then(|| self.locale.text(&rule.name))
    }

    /// The victories and deaths in a section. A mark where no attempt ended is called only a mark.
    fn endings(self, info: &SectionInfo, present: Option<u32>) -> Vec<Memory> {
        let locale = self.locale;
        let kinds = [
            (Mark::Victory, "crown", locale.t("known-victory"), locale.t("marked-victory")),
            (Mark::Death, "skull", locale.t("known-death"), locale.t("marked-death")),
        ];
        let told =
            kinds.into_iter().filter_map(|(mark, icon, ended, marked)| {
                match &Vec::from_iter(info.ended_in(mark, present))[..] {
                    [] => info.section_notes.has(mark).then(|| Memory::sentence(icon, &marked)),
                    attempts => Some(Memory::sentence(icon, &with_attempts(ended, attempts))),
                }
            });
        told.collect()
    }

    /// The attempts that came to a section.
    fn visits(self, info: &SectionInfo) -> Option<Memory> {
        let attempts: Vec<_> = info.attempts.iter().copied().collect();
        let named = match attempts[..] {
            [] => return None,
            [only] if Some(only) == self.attempt => &[][..],
            _ => &attempts,
        };
        Some(Memory::sentence("signpost", &with_attempts(self.locale.t("known-visit"), named)))
    }

    /// A memory for each fight, and one for all that was found.
    fn findings(self, findings: &Findings) -> impl Iterator<Item = Memory> {
        let items = findings.items.values().map(|(name, quantity)| match quantity {
            1 => name.clone(),
            _ => format!("{name} ×{quantity}"),
        });
        let gains = findings.gains.iter();
        let gains = gains.filter_map(|(id, by)| Some(format!("{} +{by}", self.supply_name(id)?)));
        let found = Some(self.listed(gains.chain(items))).filter(|it| !it.is_empty()).map(|text| {
            Memory { icon: "backpack", label: Some(self.locale.t("known-found").to_string()), text }
        });
        findings.fights.values().take(FIGHTS_TOLD).map(move |it| self.fight(it)).chain(found)
    }

    fn fight(self, past: &PastFight) -> Memory {
        let label = match past.ending {
            None => self.locale.t("known-fight"),
            Some(Ending::Won) => self.locale.t("known-fight-won"),
            Some(Ending::Fled) => self.locale.t("known-fight-fled"),
            Some(Ending::Lost) => self.locale.t("known-fight-lost"),
            Some(Ending::Drawn) => self.locale.t("known-fight-drawn"),
        };
        let fight = self.book.and_then(|book| book.fight_kind(past.kind.as_deref()).ok());
        let labels = TrackerFormatter { locale: self.locale, book: self.book, fight };
        let text = self.listed(past.foes.iter().map(|it| foe(it, labels)));
        Memory { icon: "swords", label: Some(label.to_string()), text }
    }

    fn listed(self, things: impl Iterator<Item = String>) -> String {
        self.locale.first_of(things, THINGS_NAMED).unwrap_or_default()
    }
}

/// A foe as `Orc (Skill 6, Stamina 5)`, without the stats that have their usual value.
fn foe(foe: &Foe, labels: TrackerFormatter<'_>) -> String {
    let rules = labels.foe_stats();
    let rule = |id: &str| rules.iter().enumerate().find(|(_, rule)| rule.id == id);
    let mut stats: Vec<_> = foe.stats.iter().collect();
    stats.retain(|(id, number)| rule(id).is_none_or(|(_, it)| it.default != Some(**number)));
    stats.sort_by_key(|(id, _)| rule(id).map(|(place, _)| place));
    let stats = stats.into_iter().map(|(id, number)| (Field::Stat(id), *number));
    let numbers = stats.chain(foe.hp.map(|hp| (Field::Hp, hp)));
    let numbers = numbers.map(|(field, number)| format!("{} {number}", labels.label(&field)));
    match (foe.name.as_str(), numbers.collect::<Vec<_>>().join(", ")) {
        ("", numbers) => numbers,
        (name, numbers) if numbers.is_empty() => name.to_owned(),
        (name, numbers) => format!("{name} ({numbers})"),
    }
}

/// Fills in the numbers of these attempts.
fn with_attempts(message: Message, attempts: &[u32]) -> Message {
    let skipped = attempts.len().saturating_sub(ATTEMPTS_NAMED);
    let gap = (skipped > 0).then(|| "…".to_owned());
    let named: Vec<_> =
        gap.into_iter().chain(attempts.iter().skip(skipped).map(u32::to_string)).collect();
    message.count(attempts.len()).with("attempts", named.join(", "))
}

/// The editor of a section's notes: `section`, and the fields of [`crate::rules::trail::SectionNotes::edit`].
#[derive(Deserialize)]
#[serde(transparent)]
pub struct SectionForm(Fields);

impl SectionForm {
    /// The section's label, as it was posted.
    pub fn label(&self) -> &str {
        self.0.text("section")
    }

    /// Which of a hero's titles the sheet showed.
    pub fn reading(&self) -> u32 {
        self.0.text("reading").parse().unwrap_or(0)
    }

    pub async fn save(self, app: &App, author: &Author, of: SectionOf) -> store::Result<()> {
        app.store.edit_section_notes(author, of, Section::typed(self.label())?, self.0).await
    }
}
