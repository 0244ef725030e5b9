//! Imports a backup of Gamebook Tracker, version 1. One book's export is a backup of that book.
//!
//! Each book becomes a map, and each of its runs an attempt. A run that is not over also becomes a
//! hero. If all are over, the last one that has a character sheet does.

mod sheet;

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::budget::Room;
use super::builder::HeroBuilder;
use super::json::Json;
use super::log::{Log, quoted, shortened};
use super::titles;
use super::trail::{MapBuilder, NO_ATTEMPT, add_visit};
use crate::rules::limits;
use crate::rules::trail::{Mark, Section};
use crate::transfer::in_memory::{Attempt, PlayerData};
use crate::transfer::{Context, Rejection, Report};

const TOOL: &str = "Gamebook Tracker";
const VERSION: i64 = 1;
/// The room that each of these takes. A book's is for finding it by its name, so that empty ones are bounded too.
const BOOK_BYTES: usize = 20_000;
const RUN_BYTES: usize = 500;
const VISIT_BYTES: usize = 160;
const SECTION_BYTES: usize = 350;
const CHOICE_BYTES: usize = 60;

/// One of a book's playthroughs.
struct Run<'a> {
    json: Json<'a>,
    path: Vec<Section>,
    ending: Option<Mark>,
    is_over: bool,
}

pub fn recognises(file: &Json) -> bool {
    file.get("app").text().is_some_and(|app| app == TOOL)
        || (file.has("books") && file.has("exportedAt"))
        || is_book(file)
}

fn is_book(value: &Json) -> bool {
    let state = value.get("state");
    state.has("graph") || state.has("playthroughs")
}

pub fn read(file: &Json, context: &Context, report: &mut Report) -> Result<PlayerData, Rejection> {
    let (mut all, mut log) = (PlayerData::default(), Log::new(context, TOOL));
    log.check_version(&file.get("version"), VERSION);
    let mut room = Room::default();
    let lone = is_book(file).then(|| file.clone());
    for book in log.list(&file.get("books")).chain(lone) {
        let book = book.as_part();
        if !book.is_object() {
            log.unreadable::<()>(&book);
        } else if all.maps.len() >= limits::TITLES as usize || room.is_full() {
            log.adjust(
                &book.get("name").text().unwrap_or(book.path),
                context.t("adjusted-no-room"),
            );
        } else {
            room.take(BOOK_BYTES);
            read_book(&book, &mut all, &mut room, log.fresh(), report)?;
        }
    }
    log.finish("", None, report);
    Ok(all)
}

fn read_book(
    book: &Json,
    all: &mut PlayerData,
    room: &mut Room,
    mut log: Log,
    report: &mut Report,
) -> Result<(), Rejection> {
    let (context, state) = (log.context, book.get("state"));
    let name = Some(log.text(&book.get("name"))).filter(|name| !name.trim().is_empty());
    let name = name.or_else(|| state.get("bookName").text().filter(|name| !name.trim().is_empty()));
    let name = name.unwrap_or_else(|| format!("{} {}", context.t("untitled"), all.maps.len() + 1));
    let series = book.get("seriesName").text().unwrap_or_default();
    let (id, title) = titles::find(&name, &series, "blank", &mut log);
    let mut map = MapBuilder::new(id, title);

    let runs = read_runs(&state, room, &mut log);
    add_attempts(&mut map, &runs, &shortened(&name, limits::SECTION_NOTE_LENGTH));
    add_graph(&mut map, &state.get("graph"), room, &mut log);
    let notebook = log.text(&book.get("notebook"));
    let players = players(&runs, limits::CHARACTERS.saturating_sub(all.heroes.len()));
    if runs.is_empty() && !map.has_sections() && notebook.trim().is_empty() {
        log.finish("", Some(&name), report);
        return Ok(());
    }
    for (place, run) in runs.iter().enumerate().filter(|(place, _)| !players.contains(place)) {
        log.keep(
            context.t("import-sheet-of").with("number", place + 1),
            sheet::as_text(&run.json.as_part(), &mut log.fresh()),
        );
    }

    // A map shows only what an attempt leads to, so it needs one.
    let start = runs.iter().find_map(|run| run.path.first().cloned());
    let start = start
        .or_else(|| section_of(&state.get("startSection"), &mut log))
        .or(Section::typed("1").ok());
    if let Some(start) = start.clone().filter(|_| runs.iter().all(|run| run.path.is_empty())) {
        let (number, mut visits) = (u32::try_from(runs.len() + 1).unwrap_or(1), Vec::new());
        add_visit(&mut visits, 1, start);
        map.attempts.push(Attempt::of_visits(number, visits));
    }

    let (mut book_log, mut left_out) = (Some(log), 0);
    for (place, (run, attempt)) in runs.iter().zip(&mut map.attempts).enumerate().rev() {
        if players.contains(&place) && room.is_full() && book_log.is_none() {
            left_out += 1;
        } else if players.contains(&place) {
            // The newest hero's notes get the notebook, and the book's own log.
            let notes = if book_log.is_some() { notebook.as_str() } else { "" };
            let log = book_log.take().unwrap_or_else(|| Log::new(context, TOOL));
            let mut hero = HeroBuilder::of(context.library.get(id)?, log);
            run.path.iter().for_each(|section| hero.turn_to(section.clone()));
            hero.note(notes);
            sheet::enter(&mut hero, &run.json.as_part());
            attempt.hero = Some(all.heroes.len());
            let (hero, _) = hero.into_hero(Some(&name), report)?;
            room.take_for(&hero.state);
            room.take(hero.notes.capacity());
            all.heroes.push(hero);
        }
    }
    let mut unmade = Log::new(context, TOOL);
    unmade.past_limit(&context.t("import-sheets").to_string(), left_out);
    unmade.finish("", Some(&name), report);
    // With no hero, the first section has the notes.
    if let Some((log, start)) = book_log.zip(start) {
        let mut overflow = log.fresh();
        let notes = log.finish(&notebook, Some(&name), report);
        map.note(&start, &notes, &mut overflow);
        if !notes.trim().is_empty() {
            overflow.adjust(
                &context.t("import-notes").to_string(),
                context.t("adjusted-on-map").with("section", &start),
            );
        }
        overflow.finish("", Some(&name), report);
    }
    room.take(map.note_bytes);
    all.maps.push(map.finish());
    Ok(())
}

fn read_runs<'a>(state: &Json<'a>, room: &mut Room, log: &mut Log) -> Vec<Run<'a>> {
    let (mut runs, mut left_out) = (Vec::new(), 0);
    for json in log.list(&state.get("preSeriesRuns")).chain(log.list(&state.get("playthroughs"))) {
        if runs.len() + 1 >= limits::ATTEMPTS || room.is_full() {
            left_out += 1;
            continue;
        }
        let (mut path, mut ending) = (Vec::new(), None);
        for step in log.list(&json.get("path")) {
            room.take(VISIT_BYTES);
            // Older versions end the path with its result.
            ending = mark_of(&step);
            path.extend(section_of(&step, log));
        }
        let result = log.text(&json.get("result"));
        let ending = match result.as_str() {
            "success" => Some(Mark::Victory),
            "death" | "battle" => Some(Mark::Death),
            _ => ending,
        };
        let is_over = ending.is_some() || log.flag(&json.get("completed"));
        // In an open world, a run that was played in another book has an empty copy here.
        let is_copy = json.has("startedAt")
            && json.get("startedAt").is_missing()
            && path.len() <= 1
            && ending.is_none();
        if !is_copy && (!path.is_empty() || sheet::exists(&json)) {
            room.take(RUN_BYTES);
            runs.push(Run { json, path, ending, is_over });
        }
    }
    log.past_limit(&state.get("playthroughs").path, left_out);
    runs
}

/// The places of the runs that become heroes, of which there is `room` for so many.
fn players(runs: &[Run], room: usize) -> HashSet<usize> {
    let open = runs.iter().enumerate().filter(|(_, run)| !run.is_over).map(|(place, _)| place);
    let last_sheet = runs.iter().rposition(|run| sheet::exists(&run.json));
    open.rev().chain(last_sheet.filter(|_| runs.iter().all(|run| run.is_over))).take(room).collect()
}

fn add_attempts(map: &mut MapBuilder, runs: &[Run], book: &str) {
    let mut ids = HashSet::new();
    for (number, run) in (1..).zip(runs) {
        let mut visits = Vec::with_capacity(run.path.len());
        (1..).zip(&run.path).for_each(|(id, section)| add_visit(&mut visits, id, section.clone()));
        if let Some(((last, deaths), mark)) = visits.last_mut().zip(run.ending) {
            *deaths = (mark == Mark::Death).into();
            map.mark(&last.section, mark, number);
        }
        // A run's start tells it from the others in every backup, however far it has been played.
        let uuid = run.json.get("startedAt").text().and_then(|start| {
            let digest = Sha256::digest(format!("{TOOL}\n{book}\n{start}"));
            Uuid::from_slice(digest.get(..16)?).ok().filter(|id| ids.insert(*id))
        });
        map.attempts.push(Attempt { uuid, ..Attempt::of_visits(number, visits) });
    }
}

fn add_graph(map: &mut MapBuilder, graph: &Json, room: &mut Room, log: &mut Log) {
    let (context, mut left_out) = (log.context, 0);
    for key in log.keys(graph).iter().filter(|key| !matches!(key.as_str(), "0" | "-1")) {
        if room.is_full() {
            left_out += 1;
            continue;
        }
        room.take(SECTION_BYTES);
        let entry = graph.get(key);
        let note = log.text(&entry.get("note"));
        let Ok(section) = Section::typed(key) else {
            log.adjust(&graph.path, context.t("adjusted-unreadable").with("was", quoted(key)));
            log.keep(key, note);
            continue;
        };
        map.note(&section, &note, log);
        let priority = match entry.get("priority").text().as_deref() {
            Some("high") => Some(context.t("import-priority-high")),
            Some("low") => Some(context.t("import-priority-low")),
            _ => None,
        };
        let battle = log.flag(&entry.get("battle")).then(|| context.t("import-battle"));
        battle.into_iter().chain(priority).for_each(|it| map.note(&section, &it.to_string(), log));
        for choice in log.list(&entry.get("choices")) {
            room.take(CHOICE_BYTES);
            if let Some(mark) = mark_of(&choice) {
                map.mark(&section, mark, NO_ATTEMPT);
            } else if let Some(to) = log.section(&choice) {
                map.choice(&section, to, log);
            }
        }
    }
    log.past_limit(&graph.path, left_out);
}

/// In place of a section, −1 is a death and 0 a victory.
fn mark_of(value: &Json) -> Option<Mark> {
    match value.integer()? {
        -1 => Some(Mark::Death),
        0 => Some(Mark::Victory),
        _ => None,
    }
}

fn section_of(value: &Json, log: &mut Log) -> Option<Section> {
    mark_of(value).is_none().then(|| log.section(value)).flatten()
}
