//! What an import brought, and what it could not. A cookie carries this to the next page, which shows it once.

use axum_extra::extract::CookieJar;
use serde::{Deserialize, Serialize};

use crate::store::Imported;
use crate::transfer::{Omission, Omissions};
use crate::web::locale::{Locale, Message};
use crate::web::urls::Urls;

const COOKIE: &str = "harp_import";

#[derive(Serialize, Deserialize)]
pub struct ImportReport {
    #[serde(flatten)]
    pub added: Imported,
    pub omissions: Omissions,
}

impl ImportReport {
    pub fn of(cookies: &CookieJar) -> Option<Self> {
        serde_json::from_str(cookies.get(COOKIE)?.value()).ok()
    }

    pub fn cookie(&self, urls: &Urls) -> CookieJar {
        CookieJar::new().add(urls.cookie(COOKIE, serde_json::to_string(self).unwrap_or_default()))
    }

    pub fn removal_cookie(urls: &Urls) -> CookieJar {
        let mut cookie = urls.cookie(COOKIE, String::new());
        cookie.make_removal();
        CookieJar::new().add(cookie)
    }

    pub fn is_of_one_hero(&self) -> bool {
        let Imported { heroes, known, .. } = self.added;
        heroes + known == 1 && self.added.total() == heroes
    }

    pub fn summary(&self, locale: Locale) -> Message {
        let counted = [
            (self.added.heroes, locale.t("imported-heroes")),
            (self.added.encounters, locale.t("imported-encounters")),
            (self.added.rulebooks, locale.t("imported-rulebooks")),
            (self.added.learners, locale.t("imported-learners")),
        ];
        let parts: Vec<_> = counted
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, it)| it.count(count).to_string())
            .collect();
        match self.added.known {
            _ if !parts.is_empty() => locale.t("imported").with("things", parts.join(", ")),
            0 => locale.t("imported-nothing"),
            _ => locale.t("imported-before"),
        }
    }

    /// Says how much was left out because the player has it, if anything else was added.
    pub fn known(&self, locale: Locale) -> Option<Message> {
        let known = self.added.known;
        (known > 0 && self.added.total() > 0).then(|| locale.t("imported-known").count(known))
    }

    pub fn left_out(&self, locale: Locale) -> Vec<Message> {
        let word = |(omission, count): (&Omission, &usize)| {
            let message = match omission {
                Omission::Steps => locale.t("omitted-steps"),
                Omission::StepsLeftOut => locale.t("omitted-old-steps"),
                Omission::OldRolls => locale.t("omitted-rolls"),
                Omission::Pick => locale.t("omitted-option"),
                Omission::GameSettings => locale.t("omitted-settings"),
                Omission::SlotNotes => locale.t("omitted-slot-notes"),
                Omission::UnknownFields => locale.t("omitted-fields"),
            };
            message.count(count)
        };
        self.omissions.0.iter().map(word).collect()
    }
}
