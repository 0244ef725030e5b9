//! The answers of a map's page, in words: a route, a search, and the untried choices.

use crate::rules::trail::{Distance, Map, Route, Section, Untried};
use crate::web::locale::Message;
use crate::web::view::Explain;
use crate::web::view::section::{SectionFormatter, SectionView};

/// A list shows this many of the nearest results.
const RESULTS_SHOWN: usize = 100;

pub struct Finder<'a> {
    pub map: &'a Map,
    pub formatter: SectionFormatter<'a>,
}

pub struct RouteView<'a> {
    /// From the hero's section on. It is empty if there is no route.
    pub sections: Vec<&'a Section>,
    /// Whether it passes through a known death.
    pub is_deadly: bool,
    pub summary: String,
}

/// The nearest results, and how many there are in all.
pub struct Results<T> {
    pub shown: Vec<T>,
    pub count: usize,
}

impl<'a> Finder<'a> {
    pub fn route(&self, typed: &str) -> RouteView<'a> {
        let (map, locale) = (self.map, self.formatter.locale);
        let none = |summary| RouteView { sections: Vec::new(), is_deadly: false, summary };
        let to = match Section::typed(typed) {
            Ok(to) => to,
            Err(error) => return none(error.explain(locale).message),
        };
        let (sections, is_deadly, message) = match map.route_to(&to) {
            Route::Safe(route) if route.len() == 1 => (route, false, locale.t("route-here")),
            Route::Safe(route) if map.is_deadly(&to) => (route, false, locale.t("route-to-death")),
            Route::Safe(route) => (route, false, locale.t("route-safe")),
            Route::Deadly(route) => (route, true, locale.t("route-deadly")),
            Route::Unknown if map.here.is_none() => (Vec::new(), false, locale.t("route-no-hero")),
            Route::Unknown if map.sections.contains_key(&to) => {
                (Vec::new(), false, locale.t("route-unknown"))
            }
            Route::Unknown => (Vec::new(), false, locale.t("route-not-mapped")),
        };
        let message = message.with("section", &to).count(sections.len().saturating_sub(1));
        RouteView { sections, is_deadly, summary: message.to_string() }
    }

    pub fn search(&self, query: &str) -> Results<SectionView<'a>> {
        let found = self.map.search(query, |id| self.formatter.supply_name(id));
        let shown = found.iter().take(RESULTS_SHOWN);
        let shown = shown.filter_map(|section| self.formatter.on_map(self.map, section));
        Results { shown: shown.collect(), count: found.len() }
    }

    pub fn untried(&self) -> Results<Untried<'a>> {
        let mut shown = self.map.untried();
        let count = shown.len();
        shown.truncate(RESULTS_SHOWN);
        Results { shown, count }
    }

    /// Where an untried choice is, and how far.
    pub fn distance_of(&self, choice: &Untried<'_>) -> Message {
        let locale = self.formatter.locale;
        let message = match choice.distance {
            Distance::Safe(turns) => locale.t("untried-safe").count(turns),
            Distance::Deadly(turns) => locale.t("untried-deadly").count(turns),
            Distance::Unknown => locale.t("untried-unknown"),
        };
        message.with("from", choice.from)
    }

    /// The `inputmode` of the route's field.
    pub fn keypad(&self) -> &'static str {
        let is_number = |it: &Section| it.as_str().bytes().all(|byte| byte.is_ascii_digit());
        if self.map.sections.keys().all(is_number) { "numeric" } else { "text" }
    }
}
