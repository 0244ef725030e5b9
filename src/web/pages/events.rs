//! Server-sent events, which tell an open page when to fetch its regions again. `net/live.js` listens.

use std::convert::Infallible;
use std::time::Duration;

use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures_util::{StreamExt, stream};
use serde::Deserialize;
use tokio::sync::OwnedSemaphorePermit;
use uuid::Uuid;

use crate::store::{Owner, Subscription};
use crate::web::error::{RequestError, Result};
use crate::web::heap::Shed;
use crate::web::route::{Access, Route, get};
use crate::web::state::App;
use crate::web::urls::paths;

/// Well within the 60 seconds of silence after which nginx closes a stream.
const PING_INTERVAL: Duration = Duration::from_secs(20);

pub fn routes() -> Vec<Route> {
    vec![get(listen).open_to(Access::Children), get(listen_to_view).open_to(Access::Anyone)]
}

#[derive(Deserialize)]
struct EventsQuery {
    /// When the page was drawn, in microseconds. A change since then is reported at once.
    since: Option<i64>,
    /// The one document that the page shows.
    document: Option<Uuid>,
    /// The page's tab. Its own changes are left out, since it has their replies.
    tab: Option<String>,
}

/// What gives a stream the right to hear of changes.
enum Audience {
    Device(Owner),
    /// The secret of a players' view.
    View(String),
}

struct Listener {
    app: App,
    audience: Audience,
    query: EventsQuery,
    subscription: Subscription,
    _permit: OwnedSemaphorePermit,
}

async fn listen(
    _: paths::Events,
    State(app): State<App>,
    owner: Owner,
    Query(query): Query<EventsQuery>,
) -> Result<Response> {
    let permit = admit(&app)?;
    let since = query.since.unwrap_or(i64::MAX);
    let Some(subscription) = app.store.subscribe(&owner, since).await? else {
        // This is how a server tells `EventSource` not to reconnect.
        return Ok(StatusCode::NO_CONTENT.into_response());
    };
    let audience = Audience::Device(owner);
    Ok(respond(Listener { app, audience, query, subscription, _permit: permit }))
}

async fn listen_to_view(
    paths::PlayersViewEvents(secret): paths::PlayersViewEvents,
    State(app): State<App>,
    Query(EventsQuery { since, .. }): Query<EventsQuery>,
) -> Result<Response> {
    let permit = admit(&app)?;
    let (subscription, id) =
        app.store.subscribe_to_view(&secret, since.unwrap_or(i64::MAX)).await?;
    let (audience, query) =
        (Audience::View(secret), EventsQuery { since, document: Some(id), tab: None });
    Ok(respond(Listener { app, audience, query, subscription, _permit: permit }))
}

fn respond(listener: Listener) -> Response {
    let changes = stream::unfold(listener, |mut listener| async {
        listener.next_change().await?;
        Some((event("change"), listener))
    });
    // A proxy may hold the headers back until there is some of the body.
    let events = stream::iter([event("ping")]).chain(changes).map(Ok::<_, Infallible>);
    let pings = KeepAlive::new().interval(PING_INTERVAL).event(event("ping"));
    // Without this header, nginx buffers the stream.
    ([("x-accel-buffering", "no")], Sse::new(events).keep_alive(pings)).into_response()
}

/// A browser ignores an event that has no data.
fn event(name: &str) -> Event {
    Event::default().event(name).data(name)
}

impl Listener {
    async fn may_hear(&self) -> bool {
        let Self { app, subscription, .. } = self;
        let answer = match &self.audience {
            Audience::Device(owner) => app.store.may_hear(owner, subscription).await,
            Audience::View(secret) => app.store.view_may_hear(secret, subscription).await,
        };
        answer.unwrap_or(false)
    }

    /// Waits for a change that the page should show. Returns `None` when the stream must end.
    async fn next_change(&mut self) -> Option<()> {
        loop {
            let event = self.subscription.next().await?;
            // Neither a sign-out nor the end of sharing names a document. The query is boxed, so
            // that an idle stream stays small.
            if event.document.is_none() && !Box::pin(self.may_hear()).await {
                return None;
            }
            let is_own = event.tab.is_some() && event.tab == self.query.tab;
            let is_elsewhere = event.document.zip(self.query.document).is_some_and(|(a, b)| a != b);
            if !is_own && !is_elsewhere {
                return Some(());
            }
        }
    }
}

/// A permit for one more stream, if there is a connection and memory to spare.
fn admit(app: &App) -> Result<OwnedSemaphorePermit> {
    let permit =
        app.streams.clone().try_acquire_owned().ok().filter(|_| !Shed::NewStreams.is_due());
    Ok(permit.ok_or(RequestError::Busy)?)
}
