//! Every URL that Harp writes is built here, under one root.

pub mod public_url;

use std::sync::Arc;

use uuid::Uuid;

use crate::web::PublicUrl;
use crate::web::static_files::{FILES, VERSION};

#[derive(Clone)]
pub struct Urls {
    /// Empty, or a sub-path such as `/harp`.
    root: Arc<str>,
    is_https: bool,
}

impl Urls {
    pub fn new(public: Option<&PublicUrl>) -> Self {
        let root = public.map_or("", |url| &url.root).into();
        Self { root, is_https: public.is_some_and(PublicUrl::is_https) }
    }

    pub fn root(&self) -> &str {
        &self.root
    }

    pub fn is_https(&self) -> bool {
        self.is_https
    }

    pub fn home(&self) -> String {
        format!("{}/", self.root)
    }

    /// The hashed URL of a file in `static/`, such as `/css/base.css`.
    pub fn asset(&self, file: impl AsRef<str>) -> String {
        format!("{}/static/{}{}", self.root, *VERSION, file.as_ref())
    }

    /// The URLs of the scripts directly in a folder of `static/`, such as `/js/net`.
    #[allow(dead_code)]
    pub fn modules(&self, folder: &str) -> impl Iterator<Item = String> {
        let files =
            FILES.get_dir(folder.trim_start_matches('/')).into_iter().flat_map(|it| it.files());
        files.map(|file| self.asset(format!("/{}", file.path().display())))
    }

    pub fn preferences(&self) -> String {
        format!("{}/preferences", self.root)
    }

    pub fn web_manifest(&self) -> String {
        format!("{}/manifest.webmanifest", self.root)
    }

    pub fn access(&self) -> String {
        format!("{}/access", self.root)
    }

    pub fn devices(&self) -> String {
        format!("{}/devices", self.root)
    }

    pub fn link(&self, secret: &str) -> String {
        format!("{}/link/{secret}", self.root)
    }

    pub fn recovery(&self) -> String {
        format!("{}/recover", self.root)
    }

    pub fn shelf(&self) -> String {
        format!("{}/characters", self.root)
    }

    pub fn creation(&self, book: &str) -> String {
        format!("{}/new?book={book}", self.shelf())
    }

    pub fn creation_step(&self, book: &str, step: &str) -> String {
        format!("{}/new/{step}?book={book}", self.shelf())
    }

    pub fn sheet(&self, id: &Uuid) -> String {
        format!("{}/{id}", self.shelf())
    }

    /// Something under a sheet, such as `notes` or `delete`.
    pub fn character(&self, id: &Uuid, part: &str) -> String {
        Self::under(&self.sheet(id), part)
    }

    pub fn map(&self, id: &Uuid) -> String {
        format!("{}/maps/{id}", self.root)
    }

    pub fn import(&self) -> String {
        format!("{}/import", self.root)
    }

    pub fn export(&self) -> String {
        format!("{}/export", self.root)
    }

    pub fn blank_sheet(&self, book: &str) -> String {
        format!("{}/print?book={book}", self.root)
    }

    pub fn encounters(&self) -> String {
        format!("{}/encounters", self.root)
    }

    pub fn encounter(&self, id: &Uuid) -> String {
        format!("{}/{id}", self.encounters())
    }

    pub fn rulebooks(&self) -> String {
        format!("{}/rulebooks", self.root)
    }

    pub fn rulebook(&self, id: impl std::fmt::Display) -> String {
        format!("{}/{id}", self.rulebooks())
    }

    pub fn odds(&self) -> String {
        format!("{}/odds", self.root)
    }

    pub fn fight_odds(&self, book: &str) -> String {
        format!("{}/fight?book={book}", self.odds())
    }

    pub fn arithmancy(&self) -> String {
        format!("{}/arithmancy", self.root)
    }

    /// Where a learner plays.
    pub fn game(&self, id: &Uuid) -> String {
        format!("{}/{id}", self.arithmancy())
    }

    /// Something under a learner's game, such as `trunk`.
    pub fn learner(&self, id: &Uuid, part: &str) -> String {
        Self::under(&self.game(id), part)
    }

    /// Something under a page whose URL was built here.
    pub fn under(page: &str, part: &str) -> String {
        format!("{page}/{part}")
    }

    pub fn journal(page: &str, number: u32) -> String {
        format!("{page}/journal?page={number}")
    }

    /// `url` if it is one of Harp's own pages, else the home page.
    pub fn own_or_home(&self, url: &str) -> String {
        let is_own = url.starts_with(&self.home())
            && !url.contains("//")
            && !url.contains("..")
            && url.chars().all(|c| c.is_ascii_alphanumeric() || "/?=&-_.~".contains(c));
        if is_own { url.to_owned() } else { self.home() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_url_is_under_the_root() {
        let (urls, id) = (Urls::new(Some(&"http://a/harp".parse().unwrap())), Uuid::nil());
        for url in [
            urls.home(),
            urls.asset("/icons.svg"),
            urls.preferences(),
            urls.encounter(&id),
            urls.map(&id),
            urls.import(),
            urls.web_manifest(),
            urls.access(),
            urls.devices(),
            urls.link("a"),
            urls.recovery(),
            urls.own_or_home("/harp/../elsewhere").replace("/harp/..", ""),
            urls.export(),
            urls.blank_sheet("harp"),
            urls.rulebook("harp"),
            urls.fight_odds("harp"),
            urls.learner(&id, "trunk"),
            urls.creation("harp"),
            urls.creation_step("harp", "roll"),
            urls.character(&id, "undo"),
            urls.own_or_home("/elsewhere"),
        ] {
            assert!(url.starts_with("/harp/"), "{url}");
        }
    }
}
