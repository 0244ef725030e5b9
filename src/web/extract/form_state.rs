//! The posted form, kept so that a page that refuses it can show what was typed.

use std::collections::HashSet;
use std::convert::Infallible;
use std::fmt::Display;
use std::sync::LazyLock;

use axum::body::Bytes;
use axum::extract::FromRequestParts;
use axum::http::Uri;
use axum::http::request::Parts;
use axum_extra::routing::TypedPath;
use uuid::Uuid;

use crate::rules::{Fields, Seen, typed};

/// A request's body, which `middleware/load.rs` has read. A clone shares the bytes.
#[derive(Clone)]
pub struct BufferedBody(pub Bytes);

impl BufferedBody {
    /// The first value of each of these fields.
    pub fn find<const N: usize>(&self, names: [&str; N]) -> [Option<String>; N] {
        let fields: Vec<(String, String)> =
            serde_urlencoded::from_bytes(&self.0).unwrap_or_default();
        names.map(|name| fields.iter().find(|(own, _)| own == name).map(|(_, text)| text.clone()))
    }

    /// The texts that the player typed, if this is the form of an editor.
    pub fn typed_texts(&self) -> Vec<String> {
        let fields: Fields = serde_urlencoded::from_bytes(&self.0).unwrap_or_default();
        let seen = Seen::from_json(fields.text("seen"));
        let is_typed = |(name, text): &(String, String)| {
            seen.get(name).is_some() && !["", "true"].contains(&text.as_str())
        };
        seen.touched(&fields).0.into_iter().filter(is_typed).map(|(_, text)| text).collect()
    }
}

/// The fields of the posted form, whatever the form. It is empty for a GET, and for htmx, which
/// leaves the fields of a refused form as they are. Of an editor it holds only the fields that the
/// player changed, so that the others show what is stored now.
///
/// A page has many forms, so a template narrows it to the one that it is drawing:
/// `form.action("set").with("stat", "hp")` is empty unless that very form was posted.
#[derive(Default)]
pub struct FormState {
    /// Where it was posted.
    path: Option<String>,
    fields: Fields,
    seen: Seen,
    /// Every name and value, since several boxes can share a name.
    pairs: HashSet<(String, String)>,
}

static EMPTY: LazyLock<FormState> = LazyLock::new(FormState::default);

impl<S: Send + Sync> FromRequestParts<S> for FormState {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        if parts.headers.contains_key("hx-request") {
            return Ok(Self::default());
        }
        let body = parts.extensions.get().map_or(&[][..], |BufferedBody(bytes)| bytes);
        Ok(Self::new(parts.uri.path(), body))
    }
}

impl FormState {
    fn new(path: &str, body: &[u8]) -> Self {
        let pairs: Vec<(String, String)> = serde_urlencoded::from_bytes(body).unwrap_or_default();
        let mut fields: Fields =
            pairs.iter().map(|(name, text)| (name, typed::with_line_feeds(text))).collect();
        let seen = Seen::from_json(fields.text("seen"));
        if !seen.is_empty() {
            fields = seen.touched(&seen.with_unticked(&fields));
        }
        Self { path: Some(path.to_owned()), fields, seen, pairs: pairs.into_iter().collect() }
    }

    /// A form that was sent by a button with `formmethod="get"`.
    pub fn of_query(uri: &Uri) -> Self {
        Self::new(uri.path(), uri.query().unwrap_or_default().as_bytes())
    }

    /// The form, if it was posted to this path.
    #[expect(clippy::needless_pass_by_value, reason = "a path is made just for this call")]
    pub fn to(&self, path: impl TypedPath) -> &Self {
        self.only_if(self.path.as_ref().is_some_and(|own| *own == path.to_string()))
    }

    /// As [`Self::to`], for templates, which hold an id by reference: `form.to_id(paths::Notes, id)`.
    pub fn to_id<P: TypedPath>(&self, path: impl Fn(Uuid) -> P, id: &Uuid) -> &Self {
        self.to(path(*id))
    }

    /// The form, if its `do` field names this action.
    pub fn action(&self, name: impl Display) -> &Self {
        self.with("do", name)
    }

    /// The form, if this field has this value. A missing field counts as empty.
    pub fn with(&self, field: &str, value: impl Display) -> &Self {
        self.only_if(self.is_posted() && self.get(field).unwrap_or_default() == value.to_string())
    }

    fn only_if(&self, is_match: bool) -> &Self {
        if is_match { self } else { &EMPTY }
    }

    pub fn is_posted(&self) -> bool {
        self.path.is_some()
    }

    pub fn has(&self, field: impl AsRef<str>) -> bool {
        self.get(field).is_some()
    }

    /// Whether the box with this name and value was ticked.
    pub fn is_ticked(&self, field: &str, value: &str) -> bool {
        self.is_posted() && self.pairs.contains(&(field.to_owned(), value.to_owned()))
    }

    /// What a field should show: the text that was posted in it, or else `stored`.
    pub fn value(&self, field: impl AsRef<str>, stored: impl Display) -> String {
        self.get(field).map_or_else(|| stored.to_string(), str::to_owned)
    }

    /// The `seen` of an editor that merges instead of asking. A refused field still builds on what
    /// it showed before, not on what is `stored` now.
    pub fn seen(&self, stored: &Fields) -> Fields {
        let shown = |name| self.seen.get(name).filter(|_| self.has(name));
        stored.iter().map(|(name, text)| (name, shown(name).unwrap_or(text))).collect()
    }

    fn get(&self, field: impl AsRef<str>) -> Option<&str> {
        self.fields.0.get(field.as_ref()).map(String::as_str)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::web::urls::paths;

    #[test]
    fn only_the_form_that_was_posted_gets_its_text_back() {
        let form = FormState::new("/import", b"do=set&stat=hp&value=1+%26+2&note=");
        let shown = |form: &FormState| form.value("value", 20);
        assert_eq!(
            shown(form.to(paths::Import).action("set").with("stat", "hp").with("list", "")),
            "1 & 2"
        );
        assert_eq!(form.value("note", "stored"), "");
        assert_eq!(form.value("other", "stored"), "stored");
        for other in [
            form.to(paths::Export),
            form.action("set-max"),
            form.action("set").with("stat", "luck"),
        ] {
            assert_eq!((shown(other), other.is_posted()), ("20".to_owned(), false));
        }
        assert!(!FormState::default().with("list", "").is_posted());
    }
}
