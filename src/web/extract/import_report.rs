//! What an import brought, and what it could not. A cookie carries this to the next page, which shows it once.

use axum_extra::extract::CookieJar;
use serde::{Deserialize, Serialize};

use crate::rules::player_data::PlayerData;
use crate::transfer::{Omission, Omissions};
use crate::web::locale::{Locale, Message};
use crate::web::urls::Urls;

const COOKIE: &str = "harp_import";

#[derive(Serialize, Deserialize)]
pub struct ImportReport {
    heroes: usize,
    encounters: usize,
    rulebooks: usize,
    learners: usize,
    omissions: Omissions,
}

impl ImportReport {
    pub fn new(data: &PlayerData, omissions: Omissions) -> Self {
        let (heroes, encounters) = (data.heroes.len(), data.encounters.len());
        Self {
            heroes,
            encounters,
            rulebooks: data.rulebooks.len(),
            learners: data.learners.len(),
            omissions,
        }
    }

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
        (self.heroes, self.encounters, self.rulebooks, self.learners) == (1, 0, 0, 0)
    }

    pub fn summary(&self, locale: Locale) -> Message {
        let counted = [
            (self.heroes, locale.t("imported-heroes")),
            (self.encounters, locale.t("imported-encounters")),
            (self.rulebooks, locale.t("imported-rulebooks")),
            (self.learners, locale.t("imported-learners")),
        ];
        let parts: Vec<_> = counted
            .into_iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, it)| it.count(count).to_string())
            .collect();
        if parts.is_empty() {
            locale.t("imported-nothing")
        } else {
            locale.t("imported").with("things", parts.join(", "))
        }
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
