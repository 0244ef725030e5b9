//! Merges a file's table over that of the book that it extends.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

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

/// Merges `own` into `inherited`. Tables merge, `false` removes, and a text in several languages is
/// replaced whole.
pub fn merge<'i>(inherited: &mut DeTable<'i>, own: DeTable<'i>) {
    for (key, value) in own {
        let is_text = ["title", "premise", "default_name", "name", "prompt", "help"]
            .contains(&key.get_ref().as_ref());
        let span = value.span();
        match (inherited.get_mut(&key).map(Spanned::get_mut), value.into_inner()) {
            (Some(DeValue::Table(under)), DeValue::Table(over)) if !is_text => merge(under, over),
            (Some(under), DeValue::Boolean(false)) if !under.is_bool() => {
                drop(inherited.remove(&key));
            }
            (_, value) => drop(inherited.insert(key, Spanned::new(span, value))),
        }
    }
}
