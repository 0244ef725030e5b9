//! Imports a save of Kai Chronicles, of any version or fork.

mod belongings;
mod disciplines;
mod objects;
mod progress;
mod scores;
#[cfg(test)]
mod tests;

use super::builder::HeroBuilder;
use super::json::Json;
use super::log::Log;
use crate::rules::rulebook::catalogue;
use crate::transfer::in_memory::PlayerData;
use crate::transfer::{Context, Rejection, Report};
use belongings::Belongings;
use disciplines::{Disciplines, Series};
use scores::Training;

const TOOL: &str = "Kai Chronicles";
/// The keys of a chart that are read, or that hold only the tool's settings.
const CHART_KEYS: &str = "combatSkill endurance currentEndurance weapons backpackItems specialItems fightUnarmed \
    selectedWeapon beltPouch beltPouchNoble beltPouchNobles \
    meals arrows fireseeds hasBackpack disciplines weaponSkill kaiDisciplines \
    magnakaiDisciplines grandMasterDisciplines newOrderDisciplines annotations adganaUsed restore20EPUsed \
    newOrderCuringEPRestored kaiMonasterySafekeeping kaiName tags manualRandomTable extendedCRT yScrollPosition";
/// The page on which things are left at the monastery.
const MONASTERY: &str = "kaimonastery";

/// A save has `currentState`. The value in the browser's localStorage is that state alone.
pub fn recognises(file: &Json) -> bool {
    file.get("currentState").has("actionChart")
        || (file.has("actionChart") && file.has("bookNumber"))
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let state = if file.has("currentState") { file.get("currentState") } else { file.clone() };
    let (chart, states) = (state.get("actionChart"), state.get("sectionStates"));
    let mut log = Log::new(context, TOOL);
    let (book, series) = find_book(&state.get("bookNumber"), &chart, &mut log);
    let book = context.library.get(book)?;
    let mut hero = HeroBuilder::of(book.clone(), log);

    enter_name(&mut hero, &chart, series);
    let training = enter_training(&mut hero, &chart, series);
    belongings::enter_money(&mut hero, &chart);
    let belongings =
        Belongings::enter(&mut hero, &chart, &safekeeping(&chart, &states), &training.current);
    scores::enter(&mut hero, &chart, &training);
    scores::explain_skill(&mut hero, &training, &belongings.in_hand);
    progress::enter_sections(&mut hero, &states);

    let annotations = hero.log.text(&chart.get("annotations"));
    hero.note(&annotations);
    keep_leftovers(&mut hero.log, &chart);
    progress::keep_earlier_books(&mut hero, &file.get("previousBooksState"), &annotations);

    let mut all = hero.finish(report)?;
    progress::unlink_visits(&mut all);
    for hero in &mut all.heroes {
        belongings.restore_names_and_lists(&mut hero.state.items, &book);
    }
    Ok(all)
}

/// The id of the title. With no number that Harp knows, it is that of the common rules of the
/// latest series in which the hero has disciplines.
fn find_book(number: &Json, chart: &Json, log: &mut Log) -> (&'static str, Series) {
    let known = number.integer().and_then(|it| u16::try_from(it).ok());
    if let Some((number, title)) =
        known.and_then(|it| Some((it, catalogue::numbered("lone-wolf", it)?)))
    {
        return (title.id, Series::of_book(number));
    }
    let is_played =
        |series: &Series| chart.get(series.key()).get("disciplines").elements().0.next().is_some();
    let series = Series::ALL.into_iter().rfind(is_played).unwrap_or(Series::Kai);
    log.unreadable::<()>(number);
    log.adjust(&log.context.t("import-book").to_string(), log.context.t("kai-unknown-book"));
    (series.rules(), series)
}

/// Only a hero of the New Order has a name of their own. Any other is the one that the series is named for.
fn enter_name(hero: &mut HeroBuilder, chart: &Json, series: Series) {
    let name = hero.log.text(&chart.get("kaiName"));
    match catalogue::find("lone-wolf")
        .filter(|_| name.trim().is_empty() && series != Series::NewOrder)
    {
        Some(entry) => hero.name(entry.title.get(hero.log.context.language)),
        None => hero.name(&name),
    }
}

fn enter_training(hero: &mut HeroBuilder, chart: &Json, series: Series) -> Training {
    let current = Disciplines::current(chart, series, &mut hero.log);
    current.pick(hero);
    let mut earlier = |of: Series| {
        let disciplines = Disciplines::earlier(chart, of, &mut hero.log);
        disciplines.keep(&mut hero.log);
        disciplines
    };
    let kai = (series > Series::Kai).then(|| earlier(Series::Kai));
    let magnakai = (series == Series::GrandMaster).then(|| earlier(Series::Magnakai));
    Training { current, kai, magnakai }
}

/// The things at the monastery. Its page has them first, and the chart only once that page is left.
fn safekeeping<'a>(chart: &Json<'a>, states: &Json<'a>) -> Json<'a> {
    let on_page = states.get("sectionStates").get(MONASTERY).get("objects");
    let is_open = states.get("currentSection").text().is_some_and(|page| page == MONASTERY);
    let is_newer = on_page.is_list() && (is_open || on_page.elements().0.next().is_some());
    if is_newer { on_page } else { chart.get("kaiMonasterySafekeeping") }
}

fn keep_leftovers(log: &mut Log, chart: &Json) {
    let context = log.context;
    if chart.get("hasBackpack").flag() == Some(false) {
        log.keep(context.t("kai-backpack"), context.t("import-no"));
    }
    if log.flag(&chart.get("adganaUsed")) {
        log.keep(context.t("kai-adgana"), context.t("import-yes"));
    }
    let tags: Vec<_> = log.list(&chart.get("tags")).filter_map(|tag| tag.text()).collect();
    log.keep(context.t("kai-tags"), tags.join(", "));
    log.keep_unknown(chart, CHART_KEYS);
}
