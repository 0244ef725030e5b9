//! Dates, durations, and the sentence that sums up a week.

use std::cmp::Ordering;

use jiff::ToSpan;
use jiff::civil::{Date, DateTime};

use crate::rules::arithmancy::tuning::Millis;
use crate::rules::arithmancy::{Learner, Week, monday_of};
use crate::web::extract::RequestContext;
use crate::web::locale::Message;

/// Two weeks' speeds are compared only if each has this many timed answers.
const ANSWERS_TO_COMPARE: u32 = 10;

pub fn day(ctx: &RequestContext, day: Date) -> Message {
    ctx.t("day-of-month").count(day.month()).with("day", day.day())
}

pub fn date(ctx: &RequestContext, when: &DateTime) -> String {
    format!("{}, {}", day(ctx, when.date()), when.strftime("%H:%M"))
}

fn whole_minutes(time: Millis) -> Millis {
    (time + 30_000) / 60_000
}

pub fn minutes(ctx: &RequestContext, time: Millis) -> Message {
    ctx.t("round-minutes").count(whole_minutes(time).max(1))
}

fn tenths(time: Millis) -> Millis {
    (time + 50) / 100
}

/// Seconds to a tenth, for a program to read.
pub fn plain_seconds(time: Millis) -> String {
    format!("{}.{}", tenths(time) / 10, tenths(time) % 10)
}

/// The same for a reader, with no unit.
pub fn seconds(ctx: &RequestContext, time: Millis) -> String {
    ctx.locale.decimal(&plain_seconds(time))
}

/// Seconds that fit a cell of the heat map.
pub fn short_seconds(ctx: &RequestContext, time: Millis) -> String {
    if tenths(time) < 100 { seconds(ctx, time) } else { ((time + 500) / 1000).to_string() }
}

/// What the parent reads first. Until a week has any play, it also tells of the one before.
pub fn this_week(ctx: &RequestContext, learner: &Learner) -> String {
    let monday = monday_of(learner.settings.today(ctx.started_at));
    if let Some(figures) = figures(ctx, learner, monday) {
        return ctx.t("week-this").with("figures", figures).to_string();
    }
    match figures(ctx, learner, monday.saturating_sub(1.week())) {
        Some(figures) => ctx.t("week-last").with("figures", figures).to_string(),
        None => ctx.t("week-none").to_string(),
    }
}

fn figures(ctx: &RequestContext, learner: &Learner, monday: Date) -> Option<String> {
    let activity = learner.activity();
    let week = activity.weeks.get(&monday)?;
    let new_facts = learner.progress.newly_known(&(monday..=monday.saturating_add(6.days())));
    let is_comparable = |week: &&Week| week.timed >= ANSWERS_TO_COMPARE;
    let earlier = activity.weeks.range(..monday).map(|(_, week)| week).rfind(is_comparable);
    let speed = week.speed().map(|now| {
        match earlier.filter(|_| is_comparable(&week)).and_then(Week::speed) {
            None => ctx.t("week-speed").with("now", seconds(ctx, now)),
            Some(before) => {
                let message = match tenths(now).cmp(&tenths(before)) {
                    Ordering::Less => ctx.t("week-faster"),
                    Ordering::Equal => ctx.t("week-steady"),
                    Ordering::Greater => ctx.t("week-slower"),
                };
                message.with("before", seconds(ctx, before)).with("now", seconds(ctx, now))
            }
        }
    });
    // A week that was worked out from old rounds has no record of its facts.
    let parts = [
        Some(ctx.t("week-days").count(week.days_played())),
        Some(ctx.t("week-minutes").count(whole_minutes(week.time))),
        week.known.map(|_| ctx.t("week-new-facts").count(new_facts)),
        speed,
    ];
    Some(parts.iter().flatten().map(Message::to_string).collect::<Vec<_>>().join(", "))
}
