//! What is known of a section, in words, and the form that edits it. The sheet and the map share both.

use serde::Deserialize;

use crate::rules::Fields;
use crate::rules::trail::{Exit, Map, Mark, Section, Spot};
use crate::store::{self, Author, LoreOf};
use crate::web::App;
use crate::web::ui::Ui;
use crate::web::words::{Message, Words};

/// More attempts than this are not all named.
const ATTEMPTS_NAMED: usize = 8;

pub struct Recollection<'a> {
    pub section: &'a Section,
    pub spot: &'a Spot,
    pub exits: Vec<Exit<'a>>,
    /// Such as "You died here on attempt 2", each with its icon.
    pub memories: Vec<(&'static str, String)>,
}

impl<'a> Recollection<'a> {
    /// `attempt` is the one under way, if any.
    pub fn of(map: &'a Map, section: &Section, attempt: Option<u32>, words: Words) -> Option<Self> {
        let (section, spot) = map.spots.get_key_value(section)?;
        let on = |message: Message, attempts: Vec<u32>| {
            let skipped = attempts.len().saturating_sub(ATTEMPTS_NAMED);
            let named = (skipped > 0)
                .then(|| "…".to_owned())
                .into_iter()
                .chain(attempts.iter().skip(skipped).map(u32::to_string));
            message
                .count(attempts.len())
                .with("attempts", named.collect::<Vec<_>>().join(", "))
                .to_string()
        };
        let mut memories = Vec::new();
        for (mark, icon, message) in [
            (Mark::Victory, "crown", words.t("known-victory")),
            (Mark::Death, "skull", words.t("known-death")),
        ] {
            let attempts = Vec::from_iter(spot.ended_in(mark));
            memories.extend((!attempts.is_empty()).then(|| (icon, on(message, attempts))));
        }
        if memories.is_empty() && !spot.attempts.is_empty() {
            let is_only_now = spot.attempts.iter().all(|it| Some(*it) == attempt);
            let attempts =
                if is_only_now { Vec::new() } else { spot.attempts.iter().copied().collect() };
            memories.push(("signpost", on(words.t("known-visit"), attempts)));
        }
        Some(Self { section, spot, exits: map.exits(spot), memories })
    }

    pub fn is_marked(&self, mark: Mark) -> bool {
        self.spot.lore.has(mark)
    }
}

/// `section`, the fields of [`crate::rules::trail::Lore::edit`], and in `seen` what the editor showed.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct LoreForm(Fields);

impl LoreForm {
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
        of: LoreOf,
    ) -> store::Result<()> {
        for field in ["note", "choices"].into_iter().filter(|field| self.0.0.contains_key(*field)) {
            ui.keep(format!("section-{field}"), self.0.text(field));
        }
        let seen = serde_json::from_str(self.0.text("seen")).ok();
        app.store.edit_lore(author, of, Section::typed(self.section())?, self.0, seen).await
    }
}
