//! The page of a map, and its picture.

use std::collections::HashSet;
use std::sync::Arc;

use askama::Template;
use axum_extra::routing::TypedPath;
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use super::finder::{Finder, RouteView};
use crate::rules::limits;
use crate::rules::rulebook::Rulebook;
use crate::rules::trail::{Drawing, Link, Mark, Node, Section};
use crate::store::{Owner, TitleMap};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::locale::Locale;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::section::{SectionFormatter, SectionView};
use crate::web::view::{Flash, Page};

#[derive(Default, Serialize, Deserialize)]
pub struct MapQuery {
    /// The hero whose path to show.
    pub hero: Option<Uuid>,
    /// The section to describe, and to draw a large map around.
    pub at: Option<String>,
    /// The section to find a route to.
    pub to: Option<String>,
    /// The words to search for.
    pub q: Option<String>,
}

#[derive(Template)]
#[template(path = "maps/page.html")]
pub struct MapPage {
    pub ctx: RequestContext,
    flash: Flash,
    form: FormState,
    title_map: TitleMap,
    book: Option<Arc<Rulebook>>,
    /// The title of the map's rulebook.
    book_title: String,
    pub name: String,
    /// The section that was picked, or else the hero's.
    at: Option<Section>,
    /// Whether the request named a section.
    is_picked: bool,
    /// What was typed as the end of a route, and as a search. Neither is blank.
    to: Option<String>,
    search: Option<String>,
}

#[derive(Template)]
#[template(path = "maps/picture.svg", escape = "html")]
pub struct Picture<'a> {
    locale: Locale,
    name: &'a str,
    drawing: Drawing<'a>,
    here: Option<&'a Section>,
    /// The sections and the links of the route that was asked for.
    route: HashSet<&'a Section>,
    route_links: HashSet<(&'a Section, &'a Section)>,
    /// A downloaded file carries its own styles. In a page, the content security policy would block them.
    is_file: bool,
}

impl Page for MapPage {
    fn address(&self) -> String {
        self.url(paths::Map)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl MapPage {
    pub async fn load(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        id: Uuid,
        query: MapQuery,
    ) -> Result<Self> {
        let picked = query.at.as_ref().and_then(|at| Section::typed(at).ok());
        let title_map =
            app.store.title_map(owner, id, query.hero, picked.clone(), ctx.spoilers).await?;
        let book = match &title_map.hero {
            Some((_, hero)) => app.stored_book(owner, &hero.book).await.ok(),
            None => app.named_book(owner, &title_map.title.family).await.ok().map(|(book, _)| book),
        };
        let book_title = book
            .as_ref()
            .map_or_else(|| ctx.t("untitled").to_string(), |book| ctx.text(&book.title).to_owned());
        let name = if title_map.title.name.is_empty() {
            book_title.clone()
        } else {
            ctx.locale.own_title(&title_map.title.name)
        };
        let is_picked = query.at.is_some();
        let picked = picked.filter(|at| title_map.map.sections.contains_key(at));
        let at = picked.or_else(|| title_map.map.here.clone());
        Ok(Self {
            ctx,
            flash: Flash::None,
            form: FormState::default(),
            title_map,
            book,
            book_title,
            name,
            at,
            is_picked,
            to: query.to.filter(|it| !it.trim().is_empty()),
            search: query.q.filter(|it| !it.trim().is_empty()),
        })
    }

    /// Adds the result of a write, and the form that asked for it.
    pub fn with(self, flash: Flash, form: FormState) -> Self {
        Self { flash, form, ..self }
    }

    /// Whether the reply draws the map: a whole page does, and so does the reply to a change.
    pub fn has_picture(&self) -> bool {
        !self.ctx.htmx || self.flash.status().is_some()
    }

    /// Lays the map out. That can take a tenth of a second, so call it on a worker.
    pub fn picture(&self, is_file: bool) -> Picture<'_> {
        let map = &self.title_map.map;
        let route = self.route().map(|it| it.sections).unwrap_or_default();
        Picture {
            route_links: route.iter().copied().zip(route.iter().copied().skip(1)).collect(),
            route: route.into_iter().collect(),
            locale: self.ctx.locale,
            name: &self.name,
            drawing: map.draw(self.at.as_ref()),
            here: map.here.as_ref(),
            is_file,
        }
    }

    fn section_view(&self, section: &Section) -> Option<SectionView<'_>> {
        self.formatter().on_map(&self.title_map.map, section)
    }

    fn formatter(&self) -> SectionFormatter<'_> {
        let (book, attempt) = (self.book.as_deref(), self.title_map.attempt);
        SectionFormatter { locale: self.ctx.locale, book, attempt }
    }

    fn finder(&self) -> Finder<'_> {
        Finder { map: &self.title_map.map, formatter: self.formatter() }
    }

    fn route(&self) -> Option<RouteView<'_>> {
        self.to.as_deref().map(|to| self.finder().route(to))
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

    /// The URL of one of this map's routes.
    fn url<P: TypedPath>(&self, path: impl Fn(Uuid) -> P) -> String {
        self.ctx.url(path(self.title_map.title.uuid))
    }

    /// The same, with a query for this page's hero and route, and for the section `at`.
    fn url_at<P: TypedPath>(&self, path: impl Fn(Uuid) -> P, at: Option<&Section>) -> String {
        let query = MapQuery {
            hero: self.title_map.hero.as_ref().map(|(id, _)| *id),
            at: at.map(ToString::to_string),
            to: self.to.as_deref().and_then(|to| Section::typed(to).ok()).map(|to| to.to_string()),
            q: None,
        };
        self.ctx.url(paths::with_query(path(self.title_map.title.uuid), query))
    }

    /// The URL of this map with the route to a section.
    fn url_to(&self, section: &Section) -> String {
        let query = MapQuery {
            hero: self.title_map.hero.as_ref().map(|(id, _)| *id),
            to: Some(section.to_string()),
            ..MapQuery::default()
        };
        self.ctx.url(paths::with_query(paths::Map(self.title_map.title.uuid), query))
    }
}

impl Picture<'_> {
    const STYLES: &'static str = include_str!("../../../../static/css/map-picture.css");

    fn is_on_route(&self, link: &Link) -> bool {
        self.route_links.contains(&(link.from, link.to))
    }

    fn node(&self, section: &Section) -> Option<&Node<'_>> {
        self.drawing.nodes.iter().find(|node| node.section == section)
    }

    fn classes(&self, node: &Node) -> String {
        let classes = [
            ("map-section", true),
            ("untried", node.info.attempts.is_empty()),
            ("on-path", node.info.is_on_path),
            ("on-route", self.route.contains(node.section)),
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
