//! What is known of a section, in words, and the form that edits it. The sheet and the map share both.

use serde::Deserialize;

use crate::rules::Fields;
use crate::rules::trail::{Exit, Map, Mark, Section, SectionInfo};
use crate::store::{self, Author, SectionOf};
use crate::web::App;
use crate::web::extract::context::Ui;
use crate::web::locale::{Locale, Message};

/// More attempts than this are not all named.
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
    /// For a sheet, where `attempt` is the one under way, if any.
    pub fn of(
        map: &'a Map,
        section: &Section,
        attempt: Option<u32>,
        locale: Locale,
    ) -> Option<Self> {
        let (section, info) = map.sections.get_key_value(section)?;
        let mut memories = endings(info, locale);
        if memories.is_empty() {
            memories.extend(visits(info, attempt, locale));
        }
        Some(Self { section, info, exits: map.exits(info), memories })
    }

    /// For the map, which also says where the hero stands.
    pub fn on_map(map: &'a Map, section: &Section, locale: Locale) -> Option<Self> {
        let mut known = Self::of(map, section, None, locale)?;
        if map.here.as_ref() == Some(section) {
            // A lone visit here is the one under way.
            if known.info.attempts.len() <= 1 {
                known.memories = endings(known.info, locale);
            }
            known.memories.insert(0, ("flag", locale.t("map-key-here").to_string()));
        }
        Some(known)
    }

    pub fn is_marked(&self, mark: Mark) -> bool {
        self.info.section_notes.has(mark)
    }
}

fn endings(info: &SectionInfo, locale: Locale) -> Vec<Memory> {
    let kinds = [
        (Mark::Victory, "crown", locale.t("known-victory")),
        (Mark::Death, "skull", locale.t("known-death")),
    ];
    let told = kinds.into_iter().filter_map(|(mark, icon, message)| {
        let attempts = Vec::from_iter(info.ended_in(mark));
        (!attempts.is_empty()).then(|| (icon, naming(message, &attempts)))
    });
    told.collect()
}

fn visits(info: &SectionInfo, under_way: Option<u32>, locale: Locale) -> Option<Memory> {
    let attempts: Vec<_> = info.attempts.iter().copied().collect();
    let named = match attempts[..] {
        [] => return None,
        [only] if Some(only) == under_way => &[][..],
        _ => &attempts,
    };
    Some(("signpost", naming(locale.t("known-visit"), named)))
}

fn naming(message: Message, attempts: &[u32]) -> String {
    let skipped = attempts.len().saturating_sub(ATTEMPTS_NAMED);
    let gap = (skipped > 0).then(|| "…".to_owned());
    let named: Vec<_> =
        gap.into_iter().chain(attempts.iter().skip(skipped).map(u32::to_string)).collect();
    message.count(attempts.len()).with("attempts", named.join(", ")).to_string()
}

/// `section`, the fields of [`crate::rules::trail::SectionNotes::edit`], and in `seen` what the editor showed.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct SectionForm(Fields);

impl SectionForm {
    pub fn section(&self) -> &str {
        self.0.text("section")
    }

    /// Which of a hero's titles the sheet showed.
    pub fn reading(&self) -> u32 {
        self.0.text("reading").parse().unwrap_or(0)
    }

    pub async fn save(
        self,
        app: &App,
        ui: &mut Ui,
        author: &Author,
        of: SectionOf,
    ) -> store::Result<()> {
        for field in ["note", "choices"].into_iter().filter(|field| self.0.0.contains_key(*field)) {
            ui.keep(format!("section-{field}"), self.0.text(field));
        }
        let seen = serde_json::from_str(self.0.text("seen")).ok();
        app.store
            .edit_section_notes(author, of, Section::typed(self.section())?, self.0, seen)
            .await
    }
}
