//! The one task that writes to the database, using group commit.
//!
//! It runs the jobs that are waiting in one transaction, so that they share one sync to disk, and
//! answers each only after the commit. A job runs to its end even if its client hangs up, and so its
//! events are published here too. Between batches, it lends its connection for a [`Slice`] of longer work.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{Mutex, OwnedMutexGuard, mpsc, oneshot};
use tokio::task::JoinHandle;

use super::disk::{Disk, Reserve, truncate_wal};
use super::events::{Event, Events};
use crate::store::{Error, Result};

/// With this many jobs waiting, the next fails with [`Error::Busy`].
const QUEUE_LENGTH: usize = 1024;
/// The most jobs in one transaction, which bounds how long the first of them waits for its answer.
const BATCH_SIZE: usize = 32;

/// The queries of one job. They return the events to publish once it is committed.
pub type Work =
    Box<dyn for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, Result<Vec<Event>>> + Send>;

/// Where a job's result goes. Dropping it tells the caller [`Error::NotSaved`].
type Reply = oneshot::Sender<Result<()>>;

/// The connection with a transaction open, and where to ask for its commit.
type Loan = (OwnedMutexGuard<SqliteConnection>, oneshot::Sender<Reply>);

enum Message {
    Run(Work, Reply),
    Lend(oneshot::Sender<Loan>),
    Vacuum(oneshot::Sender<sqlx::Result<()>>),
    TruncateWal(oneshot::Sender<bool>),
    Stop,
}

/// A handle on the writer's queue.
#[derive(Clone)]
pub struct Writer {
    queue: mpsc::Sender<Message>,
    /// Lets only one slice wait at a time, so that a job never queues behind several.
    slice_turn: Arc<Mutex<()>>,
}

/// One transaction of a longer piece of work. Every other write waits while it is held, and
/// dropping it rolls it back.
pub struct Slice {
    pub db: OwnedMutexGuard<SqliteConnection>,
    commit: oneshot::Sender<Reply>,
    _turn: OwnedMutexGuard<()>,
}

impl Slice {
    pub async fn commit(self) -> Result<()> {
        let (reply, result) = oneshot::channel();
        drop((self.db, self.commit.send(reply)));
        result.await.map_err(|_| Error::NotSaved)?
    }
}

impl Writer {
    pub fn spawn(db: SqliteConnection, disk: Disk, events: Events) -> (Self, JoinHandle<()>) {
        let (queue, receiver) = mpsc::channel(QUEUE_LENGTH);
        let task = tokio::spawn(process_queue(db, Reserve::new(disk), receiver, events));
        (Self { queue, slice_turn: Arc::default() }, task)
    }

    /// Runs `work`, all or nothing, and returns once it is on disk.
    pub async fn run(&self, work: Work) -> Result<()> {
        let (reply, result) = oneshot::channel();
        self.queue.try_send(Message::Run(work, reply)).map_err(|_| Error::Busy)?;
        result.await.map_err(|_| Error::NotSaved)?
    }

    /// Begins a slice, after the jobs that are already waiting.
    pub async fn slice(&self) -> Result<Slice> {
        let turn = self.slice_turn.clone().lock_owned().await;
        let (db, commit) = self.ask(Message::Lend).await?;
        Ok(Slice { db, commit, _turn: turn })
    }

    /// See [`Reserve::vacuum_if_quick`].
    pub async fn vacuum_if_quick(&self) -> Result<()> {
        Ok(self.ask(Message::Vacuum).await??)
    }

    /// See [`truncate_wal`].
    pub async fn truncate_wal(&self) -> Result<bool> {
        self.ask(Message::TruncateWal).await
    }

    async fn ask<T>(&self, message: fn(oneshot::Sender<T>) -> Message) -> Result<T> {
        let (reply, answer) = oneshot::channel();
        self.queue.send(message(reply)).await.map_err(|_| Error::Busy)?;
        answer.await.map_err(|_| Error::NotSaved)
    }

    /// Ends the task, once it has done what is already queued.
    pub async fn stop(&self) {
        drop(self.queue.send(Message::Stop).await);
    }
}

async fn process_queue(
    connection: SqliteConnection,
    mut reserve: Reserve,
    mut queue: mpsc::Receiver<Message>,
    events: Events,
) {
    let (connection, mut messages) = (Arc::new(Mutex::new(connection)), Vec::new());
    while queue.recv_many(&mut messages, BATCH_SIZE).await > 0 {
        let (mut jobs, mut borrowers) = (Vec::new(), Vec::new());
        for message in messages.drain(..) {
            match message {
                Message::Run(work, reply) => jobs.push((work, reply)),
                Message::Lend(borrower) => borrowers.push(borrower),
                Message::Vacuum(reply) => {
                    drop(reply.send(reserve.vacuum_if_quick(&mut *connection.lock().await).await));
                }
                Message::TruncateWal(reply) => {
                    let is_empty = truncate_wal(&mut *connection.lock().await).await;
                    let _ = reply.send(is_empty.unwrap_or(false));
                }
                Message::Stop => queue.close(),
            }
        }
        if !jobs.is_empty() {
            let db = &mut *connection.lock().await;
            let batch = async {
                begin(db, &mut reserve).await?;
                commit_batch(db, jobs, &events).await
            };
            clean_up(batch.await, db, &mut reserve).await;
        }
        for borrower in borrowers {
            let result = lend(&connection, &mut reserve, borrower).await;
            clean_up(result, &mut *connection.lock().await, &mut reserve).await;
        }
    }
    if let Some(connection) = Arc::into_inner(connection)
        && let Err(error) = connection.into_inner().close().await
    {
        tracing::error!(%error, "could not close the database");
    }
}

async fn begin(db: &mut SqliteConnection, reserve: &mut Reserve) -> sqlx::Result<()> {
    reserve.prepare(db).await?;
    // A deferred transaction that starts to write can fail at once as "locked".
    execute(db, "BEGIN IMMEDIATE; SAVEPOINT job").await
}

async fn clean_up(result: sqlx::Result<()>, db: &mut SqliteConnection, reserve: &mut Reserve) {
    let Err(error) = result else { return };
    tracing::error!(%error, "could not commit");
    // This fails, harmlessly, if SQLite has rolled back by itself.
    drop(execute(db, "ROLLBACK").await);
    reserve.recover(db).await;
}

/// Lends the connection for one transaction, and ends that as the borrower asks.
async fn lend(
    connection: &Arc<Mutex<SqliteConnection>>,
    reserve: &mut Reserve,
    borrower: oneshot::Sender<Loan>,
) -> sqlx::Result<()> {
    let mut db = connection.clone().lock_owned().await;
    begin(&mut db, reserve).await?;
    let (commit, asked) = oneshot::channel();
    drop(borrower.send((db, commit)));
    let asked = asked.await;
    let db = &mut *connection.lock().await;
    let Ok(reply) = asked else { return execute(db, "ROLLBACK").await };
    execute(db, "COMMIT").await?;
    drop(reply.send(Ok(())));
    // Slices write much, and one checkpoint of them all would stall every other write.
    execute(db, "PRAGMA wal_checkpoint(PASSIVE)").await
}

/// Runs the jobs in the open transaction, and answers them after its commit. Each has a savepoint, so
/// that one which fails is rolled back alone.
///
/// This does not use sqlx's transactions, whose count of open savepoints goes wrong when SQLite
/// aborts a transaction by itself.
async fn commit_batch(
    db: &mut SqliteConnection,
    jobs: Vec<(Work, Reply)>,
    events: &Events,
) -> sqlx::Result<()> {
    let mut finished = Vec::new();
    for (work, reply) in jobs {
        let result = run_job(db, work).await;
        // Either leaves an empty savepoint for the next job, and fails if the transaction is gone.
        let end_job = if result.is_ok() { "RELEASE job; SAVEPOINT job" } else { "ROLLBACK TO job" };
        execute(db, end_job).await?;
        finished.push((reply, result));
    }
    execute(db, "COMMIT").await?;
    for (reply, result) in finished {
        drop(reply.send(result.map(|all| all.into_iter().for_each(|event| events.publish(event)))));
    }
    Ok(())
}

/// Runs one job. A panic fails only that job.
async fn run_job(db: &mut SqliteConnection, work: Work) -> Result<Vec<Event>> {
    match AssertUnwindSafe(async { work(db).await }).catch_unwind().await {
        // Logged here, because the caller never sees this error if the whole batch fails.
        Ok(Err(Error::Database(error))) => {
            tracing::error!(%error, "a write failed");
            Err(Error::NotSaved)
        }
        Ok(result) => result,
        Err(_panic) => Err(Error::NotSaved),
    }
}

async fn execute(db: &mut SqliteConnection, sql: &'static str) -> sqlx::Result<()> {
    sqlx::query(sql).execute(db).await.map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    /// Runs the statements as jobs of one batch, then one more job by itself.
    /// Returns which of the batch succeeded, and the players stored.
    async fn run_batch(jobs: [&'static str; 3]) -> (Vec<bool>, Vec<i64>) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("harp.db");
        let (store, _task) = Store::open_or_create(&path).await.unwrap();
        let run = |sql: &'static str| {
            store.writer.run(Box::new(move |connection| {
                Box::pin(async move {
                    execute(connection, sql).await?;
                    assert!(!sql.contains("panic"));
                    Ok(Vec::new())
                })
            }))
        };
        // A first job holds the writer until all three are queued.
        let ((start, started), (release, released)) = (oneshot::channel(), oneshot::channel());
        let hold = store.writer.run(Box::new(|_| {
            start.send(()).unwrap();
            Box::pin(released.map(|_| Ok(Vec::new())))
        }));
        let batch = async {
            started.await.unwrap();
            let queued = futures_util::future::join_all(jobs.map(run));
            tokio::join!(biased; queued, async { release.send(()).unwrap() }).0
        };
        let (_, results) = tokio::join!(hold, batch);
        run("INSERT INTO players (id, created_at) VALUES (9, 0)").await.unwrap();
        let stored = sqlx::query_scalar("SELECT id FROM players").fetch_all(&store.readers).await;
        (results.iter().map(Result::is_ok).collect(), stored.unwrap())
    }

    const FIRST: &str = "INSERT INTO players (id, created_at) VALUES (1, 0)";
    const LAST: &str = "INSERT INTO players (id, created_at) VALUES (3, 0)";

    #[tokio::test]
    async fn a_failed_job_leaves_nothing_and_spares_its_neighbours() {
        for failing in [
            "INSERT INTO players (id, created_at) VALUES (2, 0); INSERT INTO players (id, created_at) VALUES (1, 0)",
            "INSERT INTO players (id, created_at) VALUES (2, 0) /* then panic */",
        ] {
            let outcome = run_batch([FIRST, failing, LAST]).await;
            assert_eq!(outcome, (vec![true, false, true], vec![1, 3, 9]));
        }
    }

    #[tokio::test]
    async fn an_aborted_transaction_fails_its_whole_batch_and_no_other() {
        let outcome = run_batch([
            FIRST,
            "INSERT OR ROLLBACK INTO players (id, created_at) VALUES (1, 0)",
            LAST,
        ])
        .await;
        assert_eq!(outcome, (vec![false, false, false], vec![9]));
    }
}
