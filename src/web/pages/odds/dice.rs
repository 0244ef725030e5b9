//! The distribution of any dice.

use askama::Template;
use axum::Json;
use axum::extract::{Query, State};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::json;

use crate::rules::dice::DiceError;
use crate::rules::dice::{Dice, Distribution};
use crate::rules::{limits, typed};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Explain, Flash, Page};

/// With more totals than this, each bar stands for a run of them.
const MAX_BARS: usize = 48;
const SMALLEST_BAR: f64 = 1e-5;

#[derive(Deserialize)]
pub struct DiceQuery {
    dice: Option<String>,
    /// A total to tell the chances of.
    #[serde(default)]
    total: String,
}

#[derive(Template)]
#[template(path = "odds/dice.html")]
struct DicePage {
    ctx: RequestContext,
    flash: Flash,
    typed: String,
    total: String,
    chart: Option<Chart>,
}

impl Page for DicePage {
    fn address(&self) -> String {
        self.ctx.url(paths::DiceOdds)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

struct Chart {
    dice: Dice,
    mean: String,
    bars: Vec<Bar>,
    asked: Option<Bar>,
}

/// The chances of the totals from `low` to `high`. Rounding never makes one exactly 0 or 1.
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
        // The chart of dice that explode stops where their tail can no longer be seen.
        let is_seen = |it: &&(i64, f64)| !dice.is_endless() || it.1 >= SMALLEST_BAR;
        let seen = || odds.0.iter().filter(is_seen).map(|(total, _)| *total);
        let (lowest, highest) = (seen().min().unwrap_or(0), seen().max().unwrap_or(0));
        let bars = if seen().count() <= MAX_BARS {
            seen().map(|total| Bar::of(odds, total, total)).collect()
        } else {
            let width = (highest - lowest) / i64::try_from(MAX_BARS).unwrap_or(1) + 1;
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

    /// A bar's height, as a percentage of the tallest.
    fn height(&self, bar: &Bar) -> f64 {
        100.0 * bar.exactly
            / self.bars.iter().map(|it| it.exactly).fold(f64::MIN_POSITIVE, f64::max)
    }
}

/// Works out the distribution on a worker. `show` runs there too, since a wide distribution takes a while to go through.
async fn solve<T: Send + 'static>(
    app: &App,
    text: &str,
    show: impl FnOnce(Dice, &Distribution) -> T + Send + 'static,
) -> Result<T> {
    let dice = typed::dice(text)?;
    let shown = app
        .odds_workers
        .run(move || dice.distribution(limits::ODDS_STEPS).map(|odds| show(dice, &odds)))
        .await?;
    Ok(shown.map_err(|_| DiceError::TooCostlyForOdds)?)
}

pub async fn show(
    _: paths::DiceOdds,
    State(app): State<App>,
    ctx: RequestContext,
    Query(DiceQuery { dice, total }): Query<DiceQuery>,
) -> Result<Response> {
    let typed = dice.unwrap_or_else(|| "2d6".to_owned());
    if ctx.wants_json {
        let as_json = |dice: Dice, odds: &Distribution| {
            let distribution: serde_json::Map<_, _> =
                odds.0.iter().map(|(total, chance)| (total.to_string(), json!(chance))).collect();
            let (min, max, mean) = (dice.lowest(), dice.highest(), odds.mean());
            Json(json!({ "min": min, "max": max, "mean": mean, "distribution": distribution }))
                .into_response()
        };
        return solve(&app, &typed, as_json).await;
    }
    let chart = async {
        let asked = typed::optional_number(&total, limits::SIGNED)?.map(i64::from);
        solve(&app, &typed, move |dice, odds| Chart::of(dice, odds, asked)).await
    };
    let (chart, flash) = match chart.await {
        Ok(chart) => (Some(chart), Flash::None),
        Err(error) => (None, Flash::Alert(error.explain(ctx.locale))),
    };
    DicePage { ctx, flash, typed, total, chart }.respond()
}
