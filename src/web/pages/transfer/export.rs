//! Exports a hero, or all that a player has, as a file that can be imported again.

use std::io::{self, BufWriter, Read, Seek, Write};

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use tokio::sync::mpsc;
use tokio::task::block_in_place;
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

/// The file is written to disk before it is sent, so that a slow download holds no connection to the
/// database. If the disk has no room, it is sent as it is written.
async fn export(app: App, owner: Owner, only_hero: Option<Uuid>) -> Result<Response> {
    let ticket = app.transfer_workers(app.store.usage(&owner).await?.bytes).enqueue()?;
    let export = Export { app, owner, only_hero };
    let spooled = ticket.run(export.clone().write(export.app.store.spool())).await?;
    let (name, length, body) = match spooled {
        Ok((mut file, name)) => {
            file.rewind().map_err(store::Error::from)?;
            (name, Some([(header::CONTENT_LENGTH, file.size())]), spooled_body(file, ticket))
        }
        Err(store::Error::DiskFull | store::Error::Io(_)) => {
            (None, None, direct_body(export, ticket))
        }
        Err(error) => return Err(error.into()),
    };
    let name = name.unwrap_or_else(|| format!("harp {}", jiff::Timestamp::now().strftime("%F")));
    Ok((length, attachment([&name, "hero"], "json", "application/json", body)).into_response())
}

#[derive(Clone)]
struct Export {
    app: App,
    owner: Owner,
    only_hero: Option<Uuid>,
}

impl Export {
    /// Returns `out`, and the name of a lone hero.
    async fn write<W: Write + Send>(self, out: W) -> store::Result<(W, Option<String>)> {
        let Self { app, owner, only_hero } = self;
        let scope =
            if only_hero.is_some() { ExportScope::Character } else { ExportScope::Everything };
        let mut exporter = Exporter::new(BufWriter::with_capacity(PIECE_BYTES, out), scope);
        app.store.export(&owner, only_hero, app.books.library.clone(), &mut exporter).await?;
        let name = exporter.name.take();
        Ok((exporter.finish()?.into_inner().map_err(io::IntoInnerError::into_error)?, name))
    }
}

/// It keeps its place in the queue until it has been sent, which bounds the disk that exports take.
fn spooled_body(mut file: Spool, ticket: Ticket) -> Body {
    Body::from_stream(futures_util::stream::iter(std::iter::from_fn(move || {
        let (_held, mut piece) = (&ticket, Vec::with_capacity(PIECE_BYTES));
        let read = (&mut file).take(PIECE_BYTES as u64).read_to_end(&mut piece);
        read.map(|count| (count > 0).then_some(piece)).transpose()
    })))
}

/// A failure cuts the download off, so that half a file does not pass for a whole one.
fn direct_body(export: Export, ticket: Ticket) -> Body {
    let (sender, mut pieces) = mpsc::channel(1);
    tokio::spawn(async move {
        if !matches!(ticket.run(export.write(Pieces(sender.clone()))).await, Ok(Ok(_))) {
            drop(sender.send(Err(io::ErrorKind::Interrupted.into())).await);
        }
    });
    Body::from_stream(futures_util::stream::poll_fn(move |context| pieces.poll_recv(context)))
}

/// Passes what is written to a download, and waits for the client to take it.
struct Pieces(mpsc::Sender<io::Result<Vec<u8>>>);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = block_in_place(|| self.0.blocking_send(Ok(bytes.to_vec())));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
