//! What is known of a section, in words, and the form that edits it. The sheet and the map share both.

use serde::Deserialize;

use crate::rules::Fields;
use crate::rules::trail::{Exit, Map, Mark, Section, SectionInfo};
use crate::store::{self, Author, SectionOf};
use crate::web::locale::{Locale, Message};
use crate::web::state::App;

/// Only this many of the latest attempts are named.
const ATTEMPTS_NAMED: usize = 8;

/// An icon, and words such as "You died here on attempt 2".
type Memory = (&'static str, String);

pub struct SectionView<'a> {
    pub section: &'a Section,
    pub info: &'a SectionInfo,
    pub exits: Vec<Exit<'a>>,
    pub memories: Vec<Memory>,
}

impl<'a> SectionView<'a> {
    /// A section as a sheet shows it. `attempt` is the number of the attempt under way, if any.
    pub fn of(
        map: &'a Map,
        section: &Section,
        attempt: Option<u32>,
        locale: Locale,
    ) -> Option<Self> {
        let (section, info) = map.sections.get_key_value(section)?;
        let mut memories = endings(info, attempt, locale);
        if memories.is_empty() {
            memories.extend(visits(info, attempt, locale));
        }
        Some(Self { section, info, exits: map.exits(info), memories })
    }

    /// A section as the map shows it, which also says whether the hero is there.
    pub fn on_map(map: &'a Map, section: &Section, locale: Locale) -> Option<Self> {
        let mut known = Self::of(map, section, None, locale)?;
        if map.here.as_ref() == Some(section) {
            // If only one attempt came here, it is the present one, and not worth a mention.
            if known.info.attempts.len() <= 1 {
                known.memories = endings(known.info, None, locale);
            }
            known.memories.insert(0, ("flag", locale.t("map-key-here").to_string()));
        }
        Some(known)
    }

    pub fn is_marked(&self, mark: Mark) -> bool {
        self.info.section_notes.has(mark)
    }
}

/// The victories and deaths in a section. A mark where no attempt ended is called only a mark.
fn endings(info: &SectionInfo, present: Option<u32>, locale: Locale) -> Vec<Memory> {
    let kinds = [
        (Mark::Victory, "crown", locale.t("known-victory"), locale.t("marked-victory")),
        (Mark::Death, "skull", locale.t("known-death"), locale.t("marked-death")),
    ];
    let told = kinds.into_iter().filter_map(|(mark, icon, ended, marked)| {
        match &Vec::from_iter(info.ended_in(mark, present))[..] {
            [] => info.section_notes.has(mark).then(|| (icon, marked.to_string())),
            attempts => Some((icon, with_attempts(ended, attempts))),
        }
    });
    told.collect()
}

/// The attempts that came to a section.
fn visits(info: &SectionInfo, under_way: Option<u32>, locale: Locale) -> Option<Memory> {
    let attempts: Vec<_> = info.attempts.iter().copied().collect();
    let named = match attempts[..] {
        [] => return None,
        [only] if Some(only) == under_way => &[][..],
        _ => &attempts,
    };
    Some(("signpost", with_attempts(locale.t("known-visit"), named)))
}

/// Fills in the numbers of these attempts.
fn with_attempts(message: Message, attempts: &[u32]) -> String {
    let skipped = attempts.len().saturating_sub(ATTEMPTS_NAMED);
    let gap = (skipped > 0).then(|| "…".to_owned());
    let named: Vec<_> =
        gap.into_iter().chain(attempts.iter().skip(skipped).map(u32::to_string)).collect();
    message.count(attempts.len()).with("attempts", named.join(", ")).to_string()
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
