//! The roster: a search of the player's creatures and party, and the form that edits one.

use askama::Template;
use axum::Form;
use axum::extract::{Query, State};
use axum::response::Response;
use serde::Deserialize;
use uuid::Uuid;

use crate::rules::encounter::{Creature, Side};
use crate::rules::typed::truncated;
use crate::rules::{Fields, Seen, limits, typed};
use crate::store::{self, Author, Owner, RosterEntry, RosterSearch};
use crate::web::error::Result;
use crate::web::extract::{FormState, RequestContext};
use crate::web::route::{Route, get, post};
use crate::web::state::App;
use crate::web::urls::paths;
use crate::web::view::collection::{self, Collection};
use crate::web::view::tracker::TrackerFormatter;
use crate::web::view::{Flash, Page};

const ENTRIES_PER_PAGE: u32 = 50;

pub fn routes() -> Vec<Route> {
    vec![
        get(search),
        post(create),
        get(show_new),
        get(show),
        post(save),
        post(collection::delete::<RosterEntry, paths::DeleteCreature>),
        post(collection::restore::<RosterEntry, paths::RestoreCreature>),
    ]
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SearchQuery {
    q: String,
    /// The first is 1.
    page: u32,
}

#[derive(Template)]
#[template(path = "roster/list.html")]
struct ListPage {
    ctx: RequestContext,
    flash: Flash,
    query: String,
    page: u32,
    roster: RosterSearch,
}

impl Page for ListPage {
    fn address(&self) -> String {
        self.page_url(self.page)
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl ListPage {
    async fn load(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        SearchQuery { q, page }: SearchQuery,
    ) -> Result<Self> {
        let (query, page) = (truncated(q.trim(), limits::NAME_LENGTH), page.max(1));
        let skip = (page - 1).saturating_mul(ENTRIES_PER_PAGE);
        let roster = app.store.roster_page(owner, &query, skip, ENTRIES_PER_PAGE).await?;
        Ok(Self { ctx, flash, query, page, roster })
    }

    fn page_url(&self, page: u32) -> String {
        let q = Some(self.query.clone()).filter(|it| !it.is_empty());
        let query = [("q", q), ("page", (page > 1).then(|| page.to_string()))];
        self.ctx.url(paths::with_query(paths::Roster, query))
    }
}

impl Collection for RosterEntry {
    type ListPath = paths::Roster;
    const LIST_PATH: paths::Roster = paths::Roster;

    async fn list(
        app: &App,
        ctx: RequestContext,
        owner: &Owner,
        flash: Flash,
        _: FormState,
    ) -> Result<Response> {
        ListPage::load(app, ctx, owner, flash, SearchQuery::default()).await?.respond()
    }
}

async fn search(
    _: paths::Roster,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
    Query(query): Query<SearchQuery>,
) -> Result<Response> {
    ListPage::load(&app, ctx, &owner, Flash::None, query).await?.respond()
}

#[derive(Template)]
#[template(path = "roster/editor.html")]
struct CreaturePage {
    ctx: RequestContext,
    flash: Flash,
    form: FormState,
    /// A new creature has none.
    id: Option<Uuid>,
    creature: Creature,
}

impl Page for CreaturePage {
    fn address(&self) -> String {
        self.id.map_or_else(
            || self.ctx.url(paths::NewCreature),
            |id| self.ctx.url(paths::Creature(id)),
        )
    }

    fn flash(&self) -> &Flash {
        &self.flash
    }
}

impl CreaturePage {
    fn new(ctx: RequestContext, id: Option<Uuid>, creature: Creature) -> Self {
        Self { ctx, flash: Flash::None, form: FormState::default(), id, creature }
    }

    fn refusing(self, error: store::Error, form: FormState) -> Result<Response> {
        let formatter = TrackerFormatter::of_encounter(self.ctx.locale);
        let flash = Flash::failure(error, self.ctx.locale)?
            .with_field_label(self.ctx.locale, |field| formatter.label_of(field));
        Self { flash, form, ..self }.respond()
    }
}

#[derive(Deserialize)]
struct SideQuery {
    #[serde(default)]
    side: Side,
}

async fn show_new(
    _: paths::NewCreature,
    ctx: RequestContext,
    Query(SideQuery { side }): Query<SideQuery>,
) -> Result<Response> {
    CreaturePage::new(ctx, None, Creature { side, ..Creature::default() }).respond()
}

async fn show(
    paths::Creature(id): paths::Creature,
    State(app): State<App>,
    ctx: RequestContext,
    owner: Owner,
) -> Result<Response> {
    let entry: RosterEntry = app.store.document(&owner, id).await?;
    CreaturePage::new(ctx, Some(id), entry.creature).respond()
}

async fn create(
    _: paths::Roster,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    match async { app.store.add_creature(&author, Creature::typed(&fields)?).await }.await {
        Ok(()) => Ok(list_showing(&ctx, &fields)),
        Err(error) => CreaturePage::new(ctx, None, Creature::default()).refusing(error, form),
    }
}

async fn save(
    paths::Creature(id): paths::Creature,
    State(app): State<App>,
    ctx: RequestContext,
    author: Author,
    form: FormState,
    Form(fields): Form<Fields>,
) -> Result<Response> {
    let done = list_showing(&ctx, &fields);
    let edit = move |stored: &Creature, seen: &Seen| {
        let typed = fields.iter().map(|(name, text)| (name, typed::with_line_feeds(text)));
        let mut merged = stored.fields();
        merged.0.extend(seen.changes(&typed.collect(), &merged)?.0);
        Ok(Creature::typed(&merged)?.renamed_from(stored))
    };
    let saved = app.store.edit_creature(&author, id, edit).await;
    if saved.is_ok() && !ctx.htmx {
        return Ok(done);
    }
    let entry: RosterEntry = app.store.document(&author.owner, id).await?;
    let page = CreaturePage::new(ctx, Some(id), entry.creature);
    match saved {
        Ok(()) => {
            let flash = Flash::Status(page.ctx.t("roster-saved").to_string());
            CreaturePage { flash, ..page }.respond()
        }
        Err(error) => page.refusing(error, form),
    }
}

/// Leads to the list, where what was saved is in sight: the party is at its top, and a foe is searched for.
fn list_showing(ctx: &RequestContext, saved: &Fields) -> Response {
    let name = typed::name(saved.text("name"), limits::NAME_LENGTH).ok();
    let q = name.filter(|name| saved.text("side") != "party" && !typed::words(name).is_empty());
    ctx.redirect(paths::with_query(paths::Roster, [("q", q)]))
}
