//! What a map's templates see.

use askama::Template;
use uuid::Uuid;

use super::{SectionView, View};
use crate::rules::limits;
use crate::rules::trail::{Drawing, Mark, Node, Section};
use crate::store::{Owner, TitleMap};
use crate::web::App;
use crate::web::error::Result;
use crate::web::extract::context::{Page, Ui};
use crate::web::locale::Locale;

#[derive(Template)]
#[template(path = "maps/page.html")]
pub struct MapPage {
    ui: Ui,
    title_map: TitleMap,
    /// Of its rulebook.
    book_title: String,
    pub name: String,
    /// The section picked, or else the hero's.
    at: Option<Section>,
}

#[derive(Template)]
#[template(path = "maps/picture.svg", escape = "html")]
pub struct Picture<'a> {
    locale: Locale,
    name: &'a str,
    drawing: Drawing<'a>,
    here: Option<&'a Section>,
    /// A file must carry its own styles, which a page's policy would block.
    is_file: bool,
}

impl Page for MapPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.map(&self.title_map.title.uuid)
    }
}

pub fn url(page: &str, hero: Option<Uuid>, at: Option<&str>) -> String {
    let hero = hero.map(|id| id.to_string());
    let query =
        serde_urlencoded::to_string([("hero", hero.as_deref()), ("at", at)]).unwrap_or_default();
    if query.is_empty() { page.to_owned() } else { format!("{page}?{query}") }
}

impl MapPage {
    pub async fn load(app: &App, ui: Ui, owner: &Owner, id: Uuid, view: View) -> Result<Self> {
        let title_map = app.store.title_map(owner, id, view.hero).await?;
        let book = match &title_map.hero {
            Some((_, hero)) => app.stored_book(owner, &hero.book).await.ok(),
            None => app.named_book(owner, &title_map.title.family).await.ok().map(|(book, _)| book),
        };
        let book_title =
            book.map_or_else(|| ui.t("untitled").to_string(), |book| ui.of(&book.title).to_owned());
        let name = if title_map.title.name.is_empty() {
            &book_title
        } else {
            title_map.title.name.as_str()
        }
        .to_owned();
        let picked = view
            .at
            .and_then(|at| Section::typed(&at).ok())
            .filter(|at| title_map.map.sections.contains_key(at));
        let at = picked.or_else(|| title_map.map.here.clone());
        Ok(Self { ui, title_map, book_title, name, at })
    }

    /// This can take a tenth of a second: keep it off the async threads.
    pub fn picture(&self, is_file: bool) -> Picture<'_> {
        let map = &self.title_map.map;
        Picture {
            locale: self.ui.locale,
            name: &self.name,
            drawing: map.draw(self.at.as_ref()),
            here: map.here.as_ref(),
            is_file,
        }
    }

    fn section_view(&self, section: &Section) -> Option<SectionView<'_>> {
        SectionView::on_map(&self.title_map.map, section, self.ui.locale)
    }

    fn listed(&self) -> Vec<SectionView<'_>> {
        let mut sections =
            Vec::from_iter(self.title_map.map.around(self.at.as_ref(), limits::SECTIONS_LISTED));
        sections.sort_unstable();
        sections.into_iter().filter_map(|section| self.section_view(section)).collect()
    }

    fn visited(&self) -> usize {
        self.title_map.map.sections.values().filter(|info| !info.attempts.is_empty()).count()
    }

    /// The map or a route under it, as this page is viewed but about the section `at`.
    fn view_url(&self, part: &str, at: Option<&Section>) -> String {
        let page = if part.is_empty() { self.address() } else { self.url(part) };
        url(&page, self.title_map.hero.as_ref().map(|(id, _)| *id), at.map(Section::as_str))
    }
}

impl Picture<'_> {
    const STYLES: &'static str = include_str!("../../../../static/css/map-picture.css");

    fn classes(&self, node: &Node) -> String {
        let classes = [
            ("map-section", true),
            ("untried", node.info.attempts.is_empty()),
            ("on-path", node.info.is_on_path),
            ("here", self.here == Some(node.section)),
            ("death", node.info.mark() == Some(Mark::Death)),
            ("victory", node.info.mark() == Some(Mark::Victory)),
        ];
        classes
            .into_iter()
            .filter_map(|(class, holds)| holds.then_some(class))
            .collect::<Vec<_>>()
            .join(" ")
    }
}
