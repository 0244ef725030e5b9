//! Reads values of any type or size, and records what had to be changed or has no place in Harp.

use std::fmt::Display;
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use jiff::Timestamp;

use super::json::Json;
use crate::rules::trail::Section;
use crate::rules::{limits, typed};
use crate::transfer::{Context, Report};

/// How many adjustments, and how many leftovers, one log lists. It only counts any more.
const MOST_LINES: usize = 2000;
/// How many bytes of leftovers one log keeps, which is more than the notes can hold.
const MOST_LEFTOVER_BYTES: usize = 8 * limits::NOTES_LENGTH;
/// How much of a value an adjustment quotes.
const QUOTED_LENGTH: usize = 100;
/// How much of an unknown field's JSON goes into the notes.
const UNKNOWN_LENGTH: usize = 1000;
/// The room that adjustments keep in notes that have to be cut.
const ADJUSTMENTS_LENGTH: usize = 10_000;

/// What an import did to one hero or map, in the player's language.
pub struct Log<'a> {
    pub context: &'a Context<'a>,
    tool: &'a str,
    adjustments: IndexSet<String>,
    leftovers: IndexSet<Leftover>,
    leftover_bytes: usize,
    unlisted: usize,
}

/// Something that only the notes have a place for.
#[derive(PartialEq, Eq, Hash)]
struct Leftover {
    /// The name of the bookmark that it is from.
    bookmark: Option<String>,
    label: String,
    text: String,
}

/// A number for a hero: a value of the file, or one that an importer has worked out.
pub trait Number {
    /// Whether the file has it at all, even as something that is not a number.
    fn is_stated(&self) -> bool;

    fn read(self, log: &mut Log) -> Option<i64>;
}

impl Number for &Json<'_> {
    fn is_stated(&self) -> bool {
        !self.raw().is_empty()
    }

    fn read(self, log: &mut Log) -> Option<i64> {
        log.number(self)
    }
}

impl Number for Option<i64> {
    fn is_stated(&self) -> bool {
        self.is_some()
    }

    fn read(self, _: &mut Log) -> Option<i64> {
        self
    }
}

/// Reading a value. One of the wrong type is listed, and then counts as missing.
impl Log<'_> {
    /// A whole number, which may be in quotes. A fraction is rounded.
    pub fn number(&mut self, value: &Json) -> Option<i64> {
        value.integer().or_else(|| {
            let text = value.text().unwrap_or_default();
            let fraction = text.trim().replace('−', "-").replace(',', ".").parse::<f64>();
            let Some(fraction) = fraction.ok().filter(|it| it.is_finite()) else {
                return self.unreadable(value);
            };
            #[expect(clippy::cast_possible_truncation, reason = "the cast saturates")]
            let whole = fraction.round() as i64;
            // A number that is out of range is listed where it is used.
            if fraction.fract() != 0.0 || text.contains([',', '.']) {
                self.changed(&value.path, quoted(&text), whole);
            }
            Some(whole)
        })
    }

    /// A number that may be absent, in which case it is the `usual` one. A blank one is listed.
    pub fn number_or(&mut self, value: &Json, usual: i64) -> i64 {
        if value.is_missing() && value.is_stated() {
            self.adjust(&value.path, self.context.t("adjusted-missing").with("now", usual));
        }
        self.number(value).unwrap_or(usual)
    }

    /// A text, which is empty if it is missing.
    pub fn text(&mut self, value: &Json) -> String {
        value.text().or_else(|| self.unreadable(value)).unwrap_or_default()
    }

    pub fn flag(&mut self, value: &Json) -> bool {
        value.flag().or_else(|| self.unreadable(value)).unwrap_or(false)
    }

    /// A time in ISO 8601. A missing or odd one is the present.
    pub fn time(&mut self, value: &Json) -> Timestamp {
        let time = value.text().and_then(|text| text.trim().parse().ok());
        // No tool is older than 1970, and the store keeps a time in microseconds since then.
        let time = time.filter(|time| *time >= Timestamp::UNIX_EPOCH);
        if time.is_none() && !value.is_missing() {
            self.changed(&value.path, shown(value), self.context.t("adjusted-today"));
        }
        time.unwrap_or(self.context.now)
    }

    pub fn section(&mut self, value: &Json) -> Option<Section> {
        value.text().and_then(|text| Section::typed(&text).ok()).or_else(|| self.unreadable(value))
    }

    /// The elements of a list, without any that is missing.
    pub fn list<'j>(&mut self, value: &Json<'j>) -> impl Iterator<Item = Json<'j>> + use<'j> {
        if !value.is_list() {
            self.unreadable::<()>(value);
        }
        let (elements, more) = value.elements();
        self.past_limit(&value.path, more);
        elements.filter(|it| !it.is_missing())
    }

    /// The keys of an object, in the file's order.
    pub fn keys(&mut self, value: &Json) -> Vec<String> {
        if !value.is_object() {
            self.unreadable::<()>(value);
        }
        let (keys, more) = value.keys();
        self.past_limit(&value.path, more);
        keys
    }

    /// Lists a value as left out, unless it is missing. It always returns `None`.
    pub fn unreadable<T>(&mut self, value: &Json) -> Option<T> {
        if !value.is_missing() && !self.is_full() {
            let line = self.context.t("adjusted-unreadable").with("was", shown(value));
            self.adjust(&value.path, line);
        }
        None
    }
}

/// Fitting a value into Harp's limits.
impl Log<'_> {
    /// The nearest number in the range.
    pub fn within(&mut self, subject: &str, number: i64, range: RangeInclusive<i32>) -> i32 {
        let fitted = limits::clamped(number).max(*range.start()).min(*range.end());
        if i64::from(fitted) != number {
            self.changed(subject, number, fitted);
        }
        fitted
    }

    /// The text on one line of at most `limit` characters. If that cuts it, the notes get it whole.
    pub fn line(&mut self, subject: &str, text: &str, limit: usize) -> String {
        let whole = self.one_line(subject, text);
        let line = shortened(&whole, limit);
        if line != whole {
            self.changed(subject, quoted(&whole), quoted(&line));
            self.keep(subject, whole);
        }
        line
    }

    /// The text on one line, of any length.
    pub fn one_line(&mut self, subject: &str, text: &str) -> String {
        let line = flattened(text);
        if text.trim().contains(char::is_control) {
            self.changed(subject, quoted(&text.trim().replace('\n', "↵")), quoted(&line));
        }
        line
    }
}

/// Recording.
impl<'a> Log<'a> {
    /// `tool` is the name of the tool that wrote the file.
    pub fn new(context: &'a Context<'a>, tool: &'a str) -> Self {
        Self {
            context,
            tool,
            adjustments: IndexSet::new(),
            leftovers: IndexSet::new(),
            leftover_bytes: 0,
            unlisted: 0,
        }
    }

    /// An empty log for the same file.
    pub fn fresh(&self) -> Self {
        Self::new(self.context, self.tool)
    }

    /// Lists something that was done to `subject`.
    pub fn adjust(&mut self, subject: &str, what: impl Display) {
        if !self.is_full() {
            self.adjustments.insert(self.context.labelled(quoted(subject), what));
        }
    }

    pub fn changed(&mut self, subject: &str, was: impl Display, now: impl Display) {
        self.adjust(subject, self.context.t("adjusted-changed").with("was", was).with("now", now));
    }

    /// Lists how many of something were left out for lack of room, if any were.
    pub fn past_limit(&mut self, subject: &str, count: usize) {
        if count > 0 {
            self.adjust(subject, self.context.t("adjusted-past-limit").with("number", count));
        }
    }

    /// Says so if the file's version is later than any that this importer was written for.
    pub fn check_version(&mut self, version: &Json, latest: i64) {
        if let Some(version) = version.integer().filter(|version| *version > latest) {
            self.adjust(self.tool, self.context.t("adjusted-newer").with("version", version));
        }
    }

    /// Keeps something that has no place in Harp for the notes, unless it is empty.
    pub fn keep(&mut self, label: impl Display, text: impl Display) {
        let text = text.to_string().trim().to_owned();
        if !text.is_empty() {
            self.add_leftover(Leftover { bookmark: None, label: quoted(&label.to_string()), text });
        }
    }

    /// Keeps each field of an object that is not among the `known` keys, which spaces separate.
    pub fn keep_unknown(&mut self, object: &Json, known: &str) {
        for key in object.keys().0.iter().filter(|key| known.split(' ').all(|it| it != *key)) {
            let value = object.get(key);
            if !value.is_missing() && !matches!(value.raw(), "[]" | "{}") {
                let json = || flattened(&shortened(value.raw(), UNKNOWN_LENGTH));
                self.keep(key, value.text().unwrap_or_else(json));
            }
        }
    }

    /// Takes over the log of a bookmark.
    pub fn absorb(&mut self, other: Self, bookmark: &str) {
        for line in other.adjustments {
            self.adjust(bookmark, line);
        }
        for leftover in other.leftovers {
            self.add_leftover(Leftover { bookmark: Some(bookmark.to_owned()), ..leftover });
        }
        self.unlisted += other.unlisted;
    }

    /// Returns the player's `own` notes with the whole log after them, and adds the log to the
    /// report. `title` says there which book it is about, in a file of several.
    pub fn finish(self, own: &str, title: Option<&str>, report: &mut Report) -> String {
        let Self { context, tool, mut adjustments, leftovers, unlisted, .. } = self;
        let (mut kept, mut mentions) = (Vec::new(), Vec::new());
        for Leftover { bookmark, label, text } in &leftovers {
            let label = match bookmark {
                None => label.clone(),
                Some(name) => {
                    let same =
                        Leftover { bookmark: None, label: label.clone(), text: text.clone() };
                    if leftovers.contains(&same) {
                        continue;
                    }
                    context.labelled(name, label)
                }
            };
            kept.push(context.labelled(&label, text));
            mentions.push(
                context.labelled(label, context.t("adjusted-kept").with("text", quoted(text))),
            );
        }
        if unlisted > 0 {
            adjustments.insert(context.t("adjusted-unlisted").with("number", unlisted).to_string());
        }

        let part = |heading: String, lines: Vec<String>| match lines[..] {
            [] => String::new(),
            _ => format!("\n\n{heading}\n- {}", lines.join("\n- ")),
        };
        let listed = |lines: &IndexSet<String>| {
            part(context.t("notes-adjusted").to_string(), lines.iter().cloned().collect())
        };
        let head =
            own.to_owned() + &part(context.t("notes-kept").with("tool", tool).to_string(), kept);
        let mut head = typed::with_line_feeds(&head).replace('\0', "");
        let mut tail = listed(&adjustments);
        let length = head.chars().count();
        if length + tail.chars().count() > limits::NOTES_LENGTH {
            let cut = context.t("adjusted-notes-cut").with("limit", limits::NOTES_LENGTH);
            adjustments
                .shift_insert(0, cut.with("length", length + tail.chars().count()).to_string());
            tail = shortened(
                &listed(&adjustments),
                ADJUSTMENTS_LENGTH.max(limits::NOTES_LENGTH.saturating_sub(length)),
            );
            head = shortened(&head, limits::NOTES_LENGTH - tail.chars().count());
        }

        let title = title.map(quoted);
        let titled =
            |line: String| title.as_ref().map_or(line.clone(), |it| context.labelled(it, &line));
        report.adjusted.extend(adjustments.into_iter().map(titled));
        report.kept.extend(mentions.into_iter().map(titled));
        let notes = head + &tail;
        if own.is_empty() { notes.trim_start().to_owned() } else { notes }
    }

    /// Whether one more adjustment can only be counted, in which case it is.
    fn is_full(&mut self) -> bool {
        let is_full = self.adjustments.len() >= MOST_LINES;
        self.unlisted += usize::from(is_full);
        is_full
    }

    /// Whether one more leftover can only be counted, in which case it is.
    pub fn is_full_of_leftovers(&mut self) -> bool {
        let is_full =
            self.leftovers.len() >= MOST_LINES || self.leftover_bytes >= MOST_LEFTOVER_BYTES;
        self.unlisted += usize::from(is_full);
        is_full
    }

    fn add_leftover(&mut self, leftover: Leftover) {
        if !self.is_full_of_leftovers() {
            let bytes = leftover.text.len();
            self.leftover_bytes += if self.leftovers.insert(leftover) { bytes } else { 0 };
        }
    }
}

/// The text as one trimmed line.
pub fn flattened(text: &str) -> String {
    typed::line(&text.replace("\r\n", "\n"))
}

/// The text in at most `limit` characters, of which the last is `…` if it is cut.
pub fn shortened(text: &str, limit: usize) -> String {
    if text.chars().nth(limit).is_none() {
        return text.to_owned();
    }
    text.chars().take(limit.saturating_sub(1)).chain(['…']).collect()
}

/// As much of a text as one line of a log can show.
pub fn quoted(text: &str) -> String {
    flattened(&shortened(text, QUOTED_LENGTH))
}

fn shown(value: &Json) -> String {
    quoted(&value.text().unwrap_or_else(|| shortened(value.raw(), QUOTED_LENGTH)))
}
