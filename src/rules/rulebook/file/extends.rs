//! Merges a file's table over that of the book that it extends.

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

/// Moves every span to the offset `to`, so that an error in an inherited value points at the
/// `extends` line.
pub fn moved(table: DeTable<'_>, to: usize) -> DeTable<'_> {
    fn moved_value(value: Spanned<DeValue<'_>>, to: usize) -> Spanned<DeValue<'_>> {
        let value = match value.into_inner() {
            DeValue::Table(table) => DeValue::Table(moved(table, to)),
            DeValue::Array(values) => {
                DeValue::Array(values.into_iter().map(|it| moved_value(it, to)).collect())
            }
            plain => plain,
        };
        Spanned::new(to..to, value)
    }
    table
        .into_iter()
        .map(|(key, value)| (Spanned::new(to..to, key.into_inner()), moved_value(value, to)))
        .collect()
}

/// Something that a file has removed from the book that it extends, and where it did so.
pub struct Removal {
    pub id: String,
    pub offset: usize,
}

/// Merges `own` into `inherited`. Tables merge, `false` removes, and a text in several languages is
/// replaced whole.
pub fn merge<'i>(inherited: &mut DeTable<'i>, own: DeTable<'i>) -> Vec<Removal> {
    let mut removals = Vec::new();
    for (key, value) in own {
        let is_text = [
            "title",
            "premise",
            "default_name",
            "name",
            "prompt",
            "help",
            "say",
            "passed",
            "failed",
        ]
        .contains(&key.get_ref().as_ref());
        let span = value.span();
        match (inherited.get_mut(&key).map(Spanned::get_mut), value.into_inner()) {
            (Some(DeValue::Table(under)), DeValue::Table(over)) if !is_text => {
                removals.extend(merge(under, over));
            }
            (Some(under), DeValue::Boolean(false)) if !under.is_bool() => {
                let ids = [key.get_ref().to_string()].into_iter().chain(keys_within(under));
                removals.extend(ids.map(|id| Removal { id, offset: span.start }));
                inherited.remove(&key);
            }
            (_, value) => drop(inherited.insert(key, Spanned::new(span, value))),
        }
    }
    removals
}

fn keys_within(value: &DeValue<'_>) -> Vec<String> {
    let entries = value.as_table().into_iter().flatten();
    let tables = entries.filter(|(_, inner)| inner.get_ref().is_table());
    let keys = |(key, inner): (&Spanned<DeString<'_>>, &Spanned<DeValue<'_>>)| {
        [key.get_ref().to_string()].into_iter().chain(keys_within(inner.get_ref()))
    };
    tables.flat_map(keys).collect()
}
