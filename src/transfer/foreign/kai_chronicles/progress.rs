//! Where a hero is and has been: sections, an open fight, and earlier books.

use super::belongings::{LISTS, name_of};
use crate::rules::limits;
use crate::rules::rulebook::catalogue;
use crate::rules::trail::Section;
use crate::transfer::foreign::builder::HeroBuilder;
use crate::transfer::foreign::json::Json;
use crate::transfer::in_memory::PlayerData;

/// The section of a page such as `sect325`. Other pages, such as `equipmnt`, are the book's rules.
fn section_of(page: &str) -> Option<Section> {
    Section::typed(page.trim().strip_prefix("sect")?).ok()
}

/// Visits each section that has a state, and last the present one. Call [`unlink_visits`] at the end.
pub fn enter_sections(hero: &mut HeroBuilder, states: &Json) {
    let (page, pages) = (hero.log.text(&states.get("currentSection")), states.get("sectionStates"));
    let visited = hero.log.keys(&pages).into_iter().filter_map(|page| section_of(&page));
    let Some(present) = section_of(&page) else {
        let labels: Vec<_> = visited.map(|it| it.to_string()).collect();
        return hero.log.keep(hero.log.context.t("kai-visited"), labels.join(", "));
    };
    visited.filter(|it| *it != present).for_each(|section| hero.turn_to(section));
    hero.turn_to(present);
    enter_fight(hero, &pages.get(page.trim()));
}

/// Removes the links between visits, since a save does not say which section led to which.
pub fn unlink_visits(all: &mut PlayerData) {
    let attempts = all.maps.iter_mut().flat_map(|map| &mut map.attempts);
    let past = attempts.flat_map(|it| &mut it.visits).map(|(visit, _)| visit);
    let present = all.heroes.iter_mut().filter_map(|hero| hero.state.place.visit.as_mut());
    for visit in past.chain(present) {
        (visit.from, visit.parent) = (None, None);
    }
}

/// Adds the foes of the present section who are still to be fought.
fn enter_fight(hero: &mut HeroBuilder, state: &Json) {
    let is = |value: &Json, key| value.get(key).flag() == Some(true);
    let combats = state.get("combats").elements().0.filter(|_| !is(state, "combatEluded"));
    for combat in combats.take(limits::FOES_IN_LINE) {
        let endurance = combat.get("endurance").integer().filter(|it| *it > 0);
        if endurance.is_some() && !is(&combat, "combatFinished") && !is(&combat, "disabled") {
            let (name, skill) =
                (hero.log.text(&combat.get("enemy")), hero.log.number(&combat.get("combatSkill")));
            hero.foe(&name, &[("hp", endurance), ("stat-combat_skill", skill)]);
        }
    }
}

/// Keeps the chart at the end of each earlier book for the notes. They are JSON in strings, in a
/// list or an object, by the book's number.
pub fn keep_earlier_books(hero: &mut HeroBuilder, books: &Json, annotations: &str) {
    let context = hero.log.context;
    let (mut lines, mut listed) = (Vec::new(), books.elements().0.skip(1));
    for number in 1.. {
        let Some(entry) = catalogue::numbered("lone-wolf", number) else { break };
        let value = listed.next().unwrap_or_else(|| books.get(&number.to_string()));
        let text = value.text();
        let inner = text.as_deref().and_then(|text| serde_json::from_str(text).ok());
        if inner.is_none() && !value.is_object() {
            continue;
        }
        let chart = value.or_unquoted(inner);
        let score = |key| chart.get(key).text().unwrap_or_else(|| "?".into());
        let scores = context
            .t("kai-scores")
            .with("skill", score("combatSkill"))
            .with("endurance", score("endurance"));
        let items = LISTS
            .iter()
            .flat_map(|(key, _)| chart.get(key).elements().0)
            .filter_map(|it| name_of(&it));
        let notes = chart.get("annotations").text().filter(|it| !annotations.contains(it.trim()));
        let parts: Vec<_> = [scores.to_string()].into_iter().chain(items).chain(notes).collect();
        lines.push(context.labelled(entry.title.get(context.language), parts.join(", ")));
    }
    hero.log.keep(context.t("kai-earlier-books"), lines.join("\n  "));
}
