//! Exports a hero, or all that a player has, as a file that can be imported again.

use std::io::{self, BufWriter, Read, Seek};

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use uuid::Uuid;

use crate::store::{self, Owner, Spool};
use crate::transfer::{ExportScope, Exporter};
use crate::web::error::Result;
use crate::web::state::App;
use crate::web::state::workers::Ticket;
use crate::web::urls::paths;
use crate::web::view::download::attachment;

/// How much of a file is written or sent at a time.
const PIECE_BYTES: usize = 64 << 10;

pub async fn character(
    paths::ExportCharacter(id): paths::ExportCharacter,
    State(app): State<App>,
    owner: Owner,
) -> Result<Response> {
    export(app, owner, Some(id)).await
}

pub async fn everything(
    _: paths::Export,
    State(app): State<App>,
    owner: Owner,
) -> Result<Response> {
    export(app, owner, None).await
}

/// The file is written to disk before it is sent, so that a slow download holds no connection to the database.
async fn export(app: App, owner: Owner, only_hero: Option<Uuid>) -> Result<Response> {
    let ticket = app.transfer_workers(app.store.usage(&owner).await?.bytes).enqueue()?;
    let write = ticket.run(async move {
        let scope =
            if only_hero.is_some() { ExportScope::Character } else { ExportScope::Everything };
        let mut exporter =
            Exporter::new(BufWriter::with_capacity(PIECE_BYTES, app.store.spool()), scope);
        app.store.export(&owner, only_hero, app.books.library.clone(), &mut exporter).await?;
        let name = exporter.name.take();
        let mut file = exporter.finish()?.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        Ok::<_, store::Error>((file, name))
    });
    let (file, name) = write.await??;
    let name = name.unwrap_or_else(|| format!("harp {}", jiff::Timestamp::now().strftime("%F")));
    let length = [(header::CONTENT_LENGTH, file.size())];
    Ok((length, attachment([&name, "hero"], "json", "application/json", body(file, ticket)))
        .into_response())
}

/// It keeps its place in the queue until it has been sent, which bounds the disk that exports take.
fn body(mut file: Spool, ticket: Ticket) -> Body {
    Body::from_stream(futures_util::stream::iter(std::iter::from_fn(move || {
        let (_held, mut piece) = (&ticket, Vec::with_capacity(PIECE_BYTES));
        let read = file.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut piece);
        read.map(|count| (count > 0).then_some(piece)).transpose()
    })))
}
