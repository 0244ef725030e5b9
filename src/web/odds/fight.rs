//! The duel calculator.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::extract::{Query, State};
use axum::http::HeaderMap;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Serialize;

use super::wants_json;
use crate::rules::encounter::Fields;
use crate::rules::fight::{Duel, Fighter, Odds, Vitals};
use crate::rules::rulebook::{DEFAULT_BOOK, Rulebook, StatRule};
use crate::rules::{Refusal, limits};
use crate::store::Owner;
use crate::web::App;
use crate::web::error::{Error, Result};
use crate::web::ui::{Page, Ui};

#[derive(Template)]
#[template(path = "odds/fight.html")]
struct FightPage {
    ui: Ui,
    book: Arc<Rulebook>,
    titles: Vec<(String, String)>,
    fields: Fields,
    answer: Option<Answer>,
}

impl Page for FightPage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.fight_odds(&self.book.id)
    }
}

#[derive(Serialize)]
struct Answer {
    win: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_with_luck: Option<f64>,
}

/// The stats that this side brings to a duel, each with its parameter.
fn parameters<'a>(book: &'a Rulebook, side: &str) -> Vec<(String, &'a StatRule)> {
    let luck =
        book.luck.as_ref().filter(|_| side == "hero").and_then(|luck| book.stat(&luck.stat).ok());
    let stats = book.foe_stats().chain(book.health()).chain(luck);
    stats.map(|rule| (format!("{side}.{}", rule.id), rule)).collect()
}

fn solve(book: &Rulebook, fields: &Fields) -> std::result::Result<Answer, Refusal> {
    let (Some(rules), Some(health)) = (&book.fight, book.health()) else {
        return Err(Refusal::NotInRulebook("fight".into()));
    };
    if book.has_shifting_fight_stats() {
        return Err(Refusal::ShiftingStats);
    }
    let luck = book.luck.as_ref().map(|luck| &luck.stat);
    let mut numbers = BTreeMap::new();
    for (name, rule) in [parameters(book, "hero"), parameters(book, "foe")].concat() {
        let range = match &rule.id {
            id if *id == health.id => 1..=limits::NUMBER,
            id if Some(id) == luck => 0..=limits::NUMBER,
            _ => limits::SIGNED,
        };
        let usual = [luck, rules.damage_bonus.as_ref()].contains(&Some(&rule.id)).then_some(0);
        let number = fields.number(&name, range.clone())?.or(usual);
        numbers.insert(name.clone(), number.ok_or(Refusal::FieldOutOfRange(name, range))?);
    }
    if let Some(unknown) =
        fields.0.keys().find(|name| name.contains('.') && !numbers.contains_key(*name))
    {
        return Err(Refusal::NotInRulebook(unknown.clone()));
    }

    let of = |side: &str, id: &str| numbers.get(&format!("{side}.{id}")).copied();
    let [hero, foe] =
        ["hero", "foe"].map(|side| Fighter::with(rules, |id| of(side, id)).unwrap_or_default());
    let [hero_hp, foe_hp] = ["hero", "foe"].map(|side| of(side, &health.id).unwrap_or(0));
    let vitals = Vitals {
        hero: hero_hp,
        foe: foe_hp,
        luck: luck.and_then(|id| of("hero", id)).unwrap_or(0),
    };
    let duel = Duel::new(rules, book.luck.as_ref(), hero, foe);
    let odds = Odds::of(&[(duel, foe_hp)], hero_hp, vitals.luck, limits::ODDS_STEPS)
        .map_err(|_| Refusal::TooCostlyForOdds)?;
    Ok(Answer {
        win: odds.to_win(Vitals { luck: 0, ..vitals }),
        win_with_luck: luck.map(|_| odds.to_win(vitals)),
    })
}

pub async fn show(
    State(app): State<App>,
    mut ui: Ui,
    Extension(owner): Extension<Owner>,
    headers: HeaderMap,
    Query(fields): Query<Fields>,
) -> Result<Response> {
    let (book, _) =
        app.named_book(&owner, fields.0.get("book").map_or(DEFAULT_BOOK, String::as_str)).await?;
    let mut answer = None;
    if wants_json(&headers)
        || book.fight.is_none()
        || fields.0.keys().any(|name| name.contains('.'))
    {
        let (rules, asked) = (book.clone(), fields.clone());
        let solved = app.heavy.run(move || solve(&rules, &asked)).await?;
        match solved.map_err(|refusal| Error::from(refusal).worded(ui.words)) {
            Ok(solved) if wants_json(&headers) => return Ok(Json(solved).into_response()),
            Ok(solved) => answer = Some(solved),
            Err(mut problem) => {
                problem.name_field(ui.words, |name| Some(name.to_owned()));
                if wants_json(&headers) {
                    return Ok(problem.into_json());
                }
                ui.problem = Some(problem);
            }
        }
    }
    let mut titles = app.book_titles(&owner, ui.words.code()).await?;
    titles.retain(|(id, _)| !app.books.library.get(id).is_ok_and(|it| it.fight.is_none()));
    FightPage { ui, book, titles, fields, answer }.respond()
}
