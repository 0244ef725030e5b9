//! `harp serve`: open the database, say where Harp is, and serve until stopped.

use std::io::Write;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::FalseyValueParser;
use etcetera::BaseStrategy;
use futures_util::FutureExt;
use tokio::net::TcpListener;

use super::{Failure, addresses};
use crate::rules::rulebook::Library;
use crate::store::Store;
use crate::web;

const SWEEP_EVERY: Duration = Duration::from_hours(24);
/// How long requests in flight may take once Harp is told to stop.
const GRACE: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Options {
    /// The address to listen on; 0.0.0.0:3000 lets in a phone on the same network
    #[arg(long, env = "HARP_LISTEN", value_name = "ADDR", default_value = "127.0.0.1:3000")]
    listen: String,
    /// The database file [default: harp.db in the platform's data directory]
    #[arg(long, env = "HARP_DB", value_name = "PATH")]
    db: Option<PathBuf>,
    /// Serve without the times-table game; its learners are kept
    #[arg(long, env = "HARP_NO_ARITHMANCY", value_parser = FalseyValueParser::new())]
    no_arithmancy: bool,
}

#[tokio::main]
pub async fn run(Options { listen, db, no_arithmancy }: Options) -> Result<(), Failure> {
    let library = Library::built_in()?;
    let stopped = stop_signal()?.shared();
    // First, so that a busy port leaves the database untouched.
    let listener = TcpListener::bind(&listen).await.map_err(|error| {
        format!("cannot listen on {listen}: {error}; choose a HOST:PORT with --listen")
    })?;
    let path = database_path(db)?;
    let (store, writer_task) = Store::open(&path)
        .await
        .map_err(|error| format!("cannot open the database {}: {error}", path.display()))?;

    let sweeper = tokio::spawn(sweep_daily(store.clone()));
    let router = web::router(store.clone(), library, !no_arithmancy);
    announce(listener.local_addr()?, &path);
    tokio::select! {
        served = axum::serve(listener, router).with_graceful_shutdown(stopped.clone()) => served?,
        () = stopped.then(|()| tokio::time::sleep(GRACE)) => {}
    }
    sweeper.abort();
    store.close(writer_task).await;
    Ok(())
}

/// The absolute path, with its folder made.
fn database_path(chosen: Option<PathBuf>) -> Result<PathBuf, Failure> {
    let path = match chosen {
        Some(path) => std::path::absolute(path)?,
        None => etcetera::base_strategy::choose_native_strategy()
            .map_err(|error| format!("{error}; name a database with --db"))?
            .data_dir()
            .join("harp")
            .join("harp.db"),
    };
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("cannot create the folder {}: {error}", folder.display()))?;
    }
    Ok(path)
}

fn announce(bound: SocketAddr, database: &Path) {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let lines = addresses::describe(bound, interfaces.iter().map(if_addrs::Interface::ip));
    // A closed standard output is no reason to stop serving.
    drop(writeln!(std::io::stdout(), "{}\nDatabase: {}", lines.join("\n"), database.display()));
}

async fn sweep_daily(store: Store) {
    loop {
        if let Err(error) = store.sweep().await {
            tracing::warn!(%error, "could not sweep");
        }
        tokio::time::sleep(SWEEP_EVERY).await;
    }
}

/// Resolves on Ctrl-C or SIGTERM.
#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}
