//! The chart of a learner's weeks: bars for the facts known, above a line for their speed.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::rules::arithmancy::{Activity, Week};

/// In the units of the SVG's `viewBox`, in `templates/arithmancy/progress/chart.html`.
const LEFT: i64 = 8;
const WIDTH: i64 = 304;
pub const BARS_BASELINE: i64 = 100;
pub const LINE_BASELINE: i64 = 214;
const HEIGHT: i64 = 64;

const MOST_WEEKS: usize = 52;
/// A new learner's weeks leave room for those to come.
const FEWEST_COLUMNS: i64 = 6;
const MOST_LABELS: i64 = 6;

pub struct Chart {
    pub bars: Vec<Mark>,
    pub points: Vec<Mark>,
    /// The labels of the axis: where each is, and its week's Monday.
    pub dates: Vec<(i64, Date)>,
    pub bar_width: i64,
}

/// One week's value, drawn with its middle at `x` and its top at `y`.
pub struct Mark {
    pub x: i64,
    pub y: i64,
    pub value: i64,
    pub is_labelled: bool,
}

impl Chart {
    /// Has a column for each week from the first to the latest that was played, gaps included.
    pub fn of(activity: &Activity) -> Option<Self> {
        let (first, last) = (activity.weeks.keys().next()?, activity.weeks.keys().next_back()?);
        let backwards = last.series((-1).week()).take_while(|monday| monday >= first);
        let mut mondays: Vec<_> = backwards.take(MOST_WEEKS).collect();
        mondays.reverse();
        let count = i64::try_from(mondays.len()).ok()?;
        let columns = count.max(FEWEST_COLUMNS);
        // Labels are counted back from the latest week, so that it always has one.
        let step = (columns + MOST_LABELS - 1) / MOST_LABELS;
        let place = |index: i64| {
            (LEFT + WIDTH * (2 * index + 1) / (2 * columns), (count - 1 - index) % step == 0)
        };

        let marks = |baseline: i64, value_of: fn(&Week) -> Option<i64>| -> Vec<Mark> {
            let values = mondays.iter().map(|monday| activity.weeks.get(monday).and_then(value_of));
            let top = values.clone().flatten().max().unwrap_or(0).max(1);
            let mark = |(index, value): (i64, Option<i64>)| {
                let (x, is_labelled) = place(index);
                Some(Mark { x, y: baseline - HEIGHT * value? / top, value: value?, is_labelled })
            };
            (0..).zip(values).filter_map(mark).collect()
        };
        let dates = (0..).map(place).zip(&mondays).filter(|((_, is_labelled), _)| *is_labelled);
        Some(Self {
            bars: marks(BARS_BASELINE, |week| week.known?.try_into().ok()),
            points: marks(LINE_BASELINE, Week::speed),
            dates: dates.map(|((x, _), monday)| (x.min(LEFT + WIDTH - 14), *monday)).collect(),
            bar_width: WIDTH * 2 / (3 * columns),
        })
    }
}
