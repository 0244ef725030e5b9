//! What an import brought, and what it changed. A cookie carries this to the next page, which shows it once.

use axum_extra::extract::CookieJar;
use serde::{Deserialize, Serialize};

use crate::store::Imported;
use crate::transfer::{Omission, Omissions, Report};
use crate::web::locale::{Locale, Message};
use crate::web::urls::Urls;

pub const COOKIE: &str = "harp_import";
/// How many bytes of the cookie the changes may take. A browser drops a cookie of over 4,096, and
/// a proxy may allow no more than that for all of a response's headers.
const CHANGES_BYTES: usize = 2200;

#[derive(Serialize, Deserialize)]
pub struct ImportReport {
    #[serde(flatten)]
    added: Imported,
    /// How many maps the file holds, new or not.
    maps_in_file: usize,
    omissions: Omissions,
    /// The first of the changes, as plain text. The notes have them all.
    pub changes: Vec<String>,
    more_changes: usize,
}

impl ImportReport {
    pub fn new(added: Imported, maps_in_file: usize, report: Report) -> Self {
        // What was there already was not changed by this import.
        let Report { omissions, adjusted, kept } =
            if added.total() == 0 && added.known + maps_in_file > 0 {
                Report::default()
            } else {
                report
            };
        let (count, mut room) = (adjusted.count + kept.count, Some(CHANGES_BYTES));
        let fits = |line: &String| {
            room = room.and_then(|room| room.checked_sub(encoded_length(line)));
            room.is_some()
        };
        let changes: Vec<_> =
            adjusted.first.into_iter().chain(kept.first).take_while(fits).collect();
        Self { added, maps_in_file, omissions, more_changes: count - changes.len(), changes }
    }

    pub fn of(cookies: &CookieJar) -> Option<Self> {
        serde_json::from_str(cookies.get(COOKIE)?.value()).ok()
    }

    pub fn cookie(&self, urls: &Urls) -> CookieJar {
        CookieJar::new().add(urls.cookie(COOKIE, serde_json::to_string(self).unwrap_or_default()))
    }

    pub fn summary(&self, locale: Locale) -> Message {
        let counted = [
            (self.added.heroes, locale.t("imported-heroes")),
            (self.added.maps, locale.t("imported-maps")),
            (self.added.encounters, locale.t("imported-encounters")),
            (self.added.creatures, locale.t("imported-creatures")),
            (self.added.rulebooks, locale.t("imported-rulebooks")),
            (self.added.learners, locale.t("imported-learners")),
        ];
        let parts: Vec<_> = counted
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, it)| it.count(count).to_string())
            .collect();
        match self.added.known.saturating_add(self.maps_in_file) {
            _ if !parts.is_empty() => locale.t("imported").with("things", parts.join(", ")),
            0 => locale.t("imported-nothing"),
            _ => locale.t("imported-before"),
        }
    }

    /// Says how much was left out because the player has it, if anything else was added.
    pub fn known(&self, locale: Locale) -> Option<Message> {
        let known = self.added.known;
        (known > 0 && self.has_added()).then(|| locale.t("imported-known").count(known))
    }

    pub fn has_added(&self) -> bool {
        self.added.total() > 0
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty() || self.more_changes > 0
    }

    /// Says how many changes there was no room for, if any.
    pub fn more_changes(&self, locale: Locale) -> Option<Message> {
        (self.more_changes > 0).then(|| locale.t("imported-more-changes").count(self.more_changes))
    }

    pub fn left_out(&self, locale: Locale) -> Vec<Message> {
        let word = |(omission, count): (&Omission, &usize)| {
            let message = match omission {
                Omission::Steps => locale.t("omitted-steps"),
                Omission::Damaged => locale.t("omitted-damaged"),
                Omission::StepsLeftOut => locale.t("omitted-old-steps"),
            };
            message.count(count)
        };
        self.omissions.0.iter().map(word).collect()
    }
}

/// The most bytes that a line takes in the cookie, as percent-encoded JSON with a comma after it.
fn encoded_length(line: &str) -> usize {
    let json = serde_json::to_string(line).unwrap_or_default() + ",";
    json.bytes().map(|byte| if byte.is_ascii_alphanumeric() { 1 } else { 3 }).sum()
}
