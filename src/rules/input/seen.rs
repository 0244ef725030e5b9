//! The three-way merge behind every editor: what it showed, what was typed, and what is stored now.

use std::fmt::Display;

use super::{Fields, InputError, typed};

/// The fields that an editor showed, from the JSON in its hidden `seen` field.
///
/// A field that was posted as it was shown is left alone, so a stale editor cannot put an old value
/// back. A field that is not listed is simply set, as is every field of a form without `seen`.
#[derive(Debug, Clone, Default)]
pub struct Seen {
    fields: Fields,
    /// Whether a changed field may replace a stored value that the editor did not show.
    overwrites: bool,
}

impl Seen {
    pub fn from_json(json: &str) -> Self {
        Self { fields: serde_json::from_str(json).unwrap_or_default(), overwrites: false }
    }

    /// The same, but with no conflicts. It is for a page that has missed only its own changes.
    pub fn overwriting(self) -> Self {
        Self { overwrites: true, ..self }
    }

    /// What the editor showed in this field.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.fields.0.get(name).map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.fields.0.is_empty()
    }

    /// Adds each field that was shown but not posted, as empty. That is how a browser sends an
    /// unticked box.
    pub fn with_unticked(&self, typed: &Fields) -> Fields {
        self.fields.iter().map(|(name, _)| (name, "")).chain(typed.iter()).collect()
    }

    /// Returns the fields that the player changed.
    pub fn touched(&self, typed: &Fields) -> Fields {
        typed.iter().filter(|(name, text)| self.get(name) != Some(text)).collect()
    }

    /// Like [`Self::touched`], but fails if another device has given one of them a different value.
    pub fn changes(&self, typed: &Fields, stored: &Fields) -> Result<Fields, InputError> {
        let changes = self.touched(typed);
        let is_conflict = |(name, theirs): &(&str, &str)| {
            changes.0.get(*name).is_some_and(|mine| !is_same(mine, theirs))
                && self.get(name).is_some_and(|shown| !is_same(shown, theirs))
        };
        let conflicts: Fields = stored.iter().filter(is_conflict).collect();
        if conflicts.0.is_empty() || self.overwrites {
            Ok(changes)
        } else {
            Err(InputError::Conflict(conflicts.0))
        }
    }

    /// Fails if the player began this field with one of these `signs`. In an editor that only sets a
    /// number, `+4` would silently become 4.
    pub fn refuse_signs(
        &self,
        typed: &Fields,
        name: &str,
        signs: &[char],
    ) -> Result<(), InputError> {
        let text = typed.text(name);
        let is_signed = self.get(name).is_some_and(|shown| shown != text)
            && typed::arithmetic(text).starts_with(signs);
        if is_signed { Err(InputError::Signed(name.to_owned())) } else { Ok(()) }
    }

    /// For an editor of one field: returns its text, if the player changed it.
    pub fn change(
        &self,
        name: &str,
        typed: &str,
        stored: impl Display,
    ) -> Result<Option<String>, InputError> {
        let changes = self.changes(&Fields::one(name, typed), &Fields::one(name, stored))?;
        Ok(changes.0.into_values().next())
    }

    /// For a form that sets all its fields at once: returns `stored`, with the player's changes.
    pub fn merge(&self, typed: &Fields, mut stored: Fields) -> Result<Fields, InputError> {
        if self.is_empty() {
            return Ok(typed.clone());
        }
        stored.0.extend(self.changes(&self.with_unticked(typed), &stored)?.0);
        Ok(stored)
    }
}

/// Whether two texts stand for one value, as ` +6` and `6` do.
fn is_same(a: &str, b: &str) -> bool {
    a.trim() == b.trim() || typed::signed(a).is_ok_and(|number| typed::signed(b) == Ok(number))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded;

    fn fields(query: &str) -> Fields {
        serde_urlencoded::from_str(query).unwrap()
    }

    fn seen(query: &str) -> Seen {
        Seen::from_json(&fields(query).to_json())
    }

    #[test]
    fn only_a_touched_field_is_a_change() {
        let changes = seen("n=1&note=").changes(&fields("n=1&note=old"), &fields("n=3&note="));
        assert_eq!(changes, Ok(fields("note=old")));
        assert_eq!(seen("value=24").change("value", "24", 99), Ok(None));
    }

    #[test]
    fn two_values_for_one_field_conflict_unless_they_agree() {
        let shown = seen("value=24");
        assert_eq!(shown.change("value", "5", 99), Err(InputError::Conflict(fields("value=99").0)));
        assert_eq!(shown.change("value", " +99", 99), Ok(Some(" +99".into())));
        assert_eq!(shown.overwriting().change("value", "5", 99), Ok(Some("5".into())));
    }

    #[test]
    fn without_seen_a_form_sets_what_it_posts() {
        for nothing in [Seen::default(), Seen::from_json("{not json")] {
            assert_eq!(nothing.change("value", "5", 99), Ok(Some("5".into())));
            assert_eq!(nothing.merge(&fields("a=1"), fields("a=2&b=true")), Ok(fields("a=1")));
        }
    }

    #[test]
    fn a_missing_box_was_unticked_only_if_it_was_shown_ticked() {
        let merged = seen("a=true&b=").merge(&fields(""), fields("a=true&b=true&c=true"));
        assert_eq!(merged, Ok(fields("a=&b=true&c=true")));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_merge_keeps_each_devices_change_or_refuses(values in any::<[[bool; 6]; 3]>()) {
            let side = |at: usize| -> Fields {
                let value = |row: &[bool; 6]| u8::from(row[2 * at]) + u8::from(row[2 * at + 1]);
                ["a", "b", "c"].into_iter().zip(values.iter().map(value)).collect()
            };
            let [base, mine, theirs] = [0, 1, 2].map(side);
            let changed = |side: &Fields, name| side.text(name) != base.text(name);
            let clash = |name| {
                changed(&mine, name) && changed(&theirs, name) && mine.text(name) != theirs.text(name)
            };
            let merged = Seen::from_json(&base.to_json()).merge(&mine, theirs.clone());
            prop_assert_eq!(merged.is_err(), ["a", "b", "c"].into_iter().any(clash));
            for (name, text) in merged.iter().flat_map(Fields::iter) {
                prop_assert_eq!(text, if changed(&mine, name) { &mine } else { &theirs }.text(name));
            }
        }
    }
}
