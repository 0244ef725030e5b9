//! The distribution of any dice.

use askama::Template;
use axum::Json;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;

use crate::rules::dice::{Dice, Distribution};
use crate::rules::{Refusal, limits, typed};
use crate::web::App;
use crate::web::error::{Error, Result};
use crate::web::extract::context::{Page, Ui};

/// With more totals than this, each bar stands for a run of them.
const MOST_BARS: usize = 48;

#[derive(Deserialize)]
pub struct Question {
    dice: Option<String>,
    /// A total to tell the chances of.
    #[serde(default)]
    total: String,
}

#[derive(Template)]
#[template(path = "odds/dice.html")]
struct DicePage {
    ui: Ui,
    typed: String,
    total: String,
    chart: Option<Chart>,
}

impl Page for DicePage {
    fn ui(&self) -> &Ui {
        &self.ui
    }

    fn address(&self) -> String {
        self.ui.urls.odds()
    }
}

struct Chart {
    dice: Dice,
    mean: String,
    bars: Vec<Bar>,
    asked: Option<Bar>,
}

/// The totals from `low` to `high`. A chance is exactly 0 or 1 only if that is sure.
struct Bar {
    low: i64,
    high: i64,
    exactly: f64,
    at_least: f64,
    at_most: f64,
}

impl Bar {
    fn of(odds: &Distribution, low: i64, high: i64) -> Self {
        Self {
            low,
            high,
            exactly: odds.chance(|total| (low..=high).contains(&total)),
            at_least: odds.chance(|total| total >= low),
            at_most: odds.chance(|total| total <= high),
        }
    }
}

impl Chart {
    fn of(dice: Dice, odds: &Distribution, asked: Option<i64>) -> Self {
        let (lowest, highest) = (dice.lowest(), dice.highest());
        let bars = if odds.0.len() <= MOST_BARS {
            odds.0.iter().map(|(total, _)| Bar::of(odds, *total, *total)).collect()
        } else {
            let width = (highest - lowest) / i64::try_from(MOST_BARS).unwrap_or(1) + 1;
            let starts = (0..).map(|bar| lowest + bar * width).take_while(|low| *low <= highest);
            starts.map(|low| Bar::of(odds, low, (low + width - 1).min(highest))).collect()
        };
        Self {
            mean: ((odds.mean() * 100.0).round() / 100.0 + 0.0).to_string(),
            bars,
            asked: asked.map(|total| Bar::of(odds, total, total)),
            dice,
        }
    }

    /// As a share of the tallest, in percent.
    fn height(&self, bar: &Bar) -> f64 {
        100.0 * bar.exactly
            / self.bars.iter().map(|it| it.exactly).fold(f64::MIN_POSITIVE, f64::max)
    }
}

/// `show` runs on the worker too, since a wide distribution takes a while to go through.
async fn solve<T: Send + 'static>(
    app: &App,
    text: &str,
    show: impl FnOnce(Dice, &Distribution) -> T + Send + 'static,
) -> Result<T> {
    let dice = typed::dice(text)?;
    let shown = app
        .heavy
        .run(move || dice.distribution(limits::ODDS_STEPS).map(|odds| show(dice, &odds)))
        .await?;
    Ok(shown.map_err(|_| Refusal::TooCostlyForOdds)?)
}

pub async fn show(
    State(app): State<App>,
    mut ui: Ui,
    Query(Question { dice, total }): Query<Question>,
) -> Result<Response> {
    let typed = dice.unwrap_or_else(|| "2d6".to_owned());
    if ui.wants_json {
        let as_json = |dice: Dice, odds: &Distribution| {
            let distribution: serde_json::Map<_, _> =
                odds.0.iter().map(|(total, chance)| (total.to_string(), json!(chance))).collect();
            Json(json!({ "min": dice.lowest(), "max": dice.highest(), "mean": odds.mean(), "distribution": distribution })).into_response()
        };
        return solve(&app, &typed, as_json).await;
    }
    let chart = async {
        let asked = typed::optional_number(&total, limits::SIGNED)?.map(i64::from);
        solve(&app, &typed, move |dice, odds| Chart::of(dice, odds, asked)).await
    };
    let chart = chart.await.map_err(|error: Error| ui.problem = Some(error.worded(ui.locale))).ok();
    DicePage { ui, typed, total, chart }.respond()
}
