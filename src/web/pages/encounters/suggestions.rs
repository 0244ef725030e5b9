//! Finds creatures of the roster by what is typed in the form that adds a combatant.

use askama::Template;
use axum::extract::{Query, State};
use axum::response::{Html, IntoResponse, Response};
use serde::Deserialize;
use uuid::Uuid;

use super::page::EncounterPage;
use crate::rules::encounter::{Creature, Encounter, Side, split_count};
use crate::rules::{Fields, limits, typed};
use crate::store::{self, Owner, RosterEntry};
use crate::web::error::Result;
use crate::web::extract::RequestContext;
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::{Page, shortened};

/// As many as fit above a phone's keyboard.
const SUGGESTIONS: u32 = 5;

#[derive(Default)]
pub struct Suggestions {
    pub typed: String,
    /// The same, without a count.
    name: String,
    pub count: Option<u8>,
    pub found: Vec<(Uuid, Creature)>,
}

impl Suggestions {
    /// A number counts as part of the name if the roster has such a name.
    async fn find(app: &App, owner: &Owner, text: &str) -> store::Result<Self> {
        let typed = shortened(text.trim(), limits::NAME_LENGTH);
        let mut found = Vec::new();
        let readings = [(typed.as_str(), None), split_count(&typed)];
        let (mut name, mut count) = ("", None);
        for reading in readings.into_iter().filter(|(name, _)| !name.is_empty()) {
            if found.is_empty() && reading != (name, count) {
                (name, count) = reading;
                found = app.store.search_roster(owner, name, SUGGESTIONS).await?;
            }
        }
        Ok(Self { name: name.to_owned(), typed, count, found })
    }

    /// The creature that Enter adds: the first, if each typed word begins a word of its name.
    pub fn best(&self) -> Option<&Creature> {
        let (_, first) = self.found.first()?;
        let own = typed::words(&first.name);
        let begins_one = |word: &String| own.iter().any(|it| it.starts_with(word));
        typed::words(&self.name).iter().all(begins_one).then_some(first)
    }
}

/// The creature of the roster that the form for a new combatant asks for, if any, and that form with its count.
///
/// `creature` holds an id, or `best`. Without it, Harp's own form gets a creature by its whole name.
/// A name that comes with HP is only a name.
pub async fn chosen(
    app: &App,
    owner: &Owner,
    form: &Fields,
) -> store::Result<Option<(Creature, Fields)>> {
    let (wanted, text) = (form.text("creature"), form.text("name"));
    let id = Uuid::try_parse(wanted).ok();
    let has_hp = ["hp", "max_hp"].iter().any(|name| !form.text(name).trim().is_empty());
    if id.is_none() && (has_hp || (wanted.is_empty() && form.text("full").is_empty())) {
        return Ok(None);
    }
    let suggestions = Suggestions::find(app, owner, text).await?;
    let is_meant = |it: &&Creature| {
        let is_of_side = it.is_party() || Side::typed(form.text("side")) == Ok(Side::Foes);
        it.name.to_lowercase() == suggestions.name.to_lowercase()
            || (wanted == "best" && is_of_side)
    };
    let creature = match id {
        Some(id) => Some(app.store.document::<RosterEntry>(owner, id).await?.creature),
        None => suggestions.best().filter(is_meant).cloned(),
    };
    let mut form = form.clone();
    if form.text("count").trim().is_empty() {
        form.0.insert("count".into(), Fields::optional(suggestions.count));
    }
    Ok(creature.map(|creature| (creature, form)))
}

#[derive(Deserialize)]
pub struct NameQuery {
    #[serde(default)]
    name: String,
}

#[derive(Template)]
#[template(path = "encounters/adding/suggestions_reply.html")]
struct Reply {
    ctx: RequestContext,
    suggestions: Suggestions,
}

/// Answers htmx as the player types. Without JavaScript, it is the encounter's page with the suggestions.
pub async fn show(
    paths::EncounterCreatures(id): paths::EncounterCreatures,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(NameQuery { name }): Query<NameQuery>,
) -> Result<Response> {
    let suggestions = Suggestions::find(&app, &owner, &name).await?;
    if ctx.htmx {
        app.store.document::<Encounter>(&owner, id).await?;
        return Ok(Html(Reply { ctx, suggestions }.render()?).into_response());
    }
    let mut page = EncounterPage::load(&app, ctx, &owner, id).await?;
    page.suggestions = suggestions;
    page.respond()
}
