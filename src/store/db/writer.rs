//! The one task that writes.
//!
//! It commits the jobs that are waiting in one transaction, so they share
//! one sync to disk, and answers each only after that commit. A job runs to its
//! end even if its client hangs up.
//!
//! Each query is a round trip to sqlx's thread, and the writer makes them one at a time.
//! That bounds the taps a second, so a tap makes only two.

use std::future::poll_fn;
use std::panic::AssertUnwindSafe;
use std::pin::pin;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tokio::runtime::Handle;
use tokio::sync::{mpsc, oneshot};
use tokio::task::{JoinHandle, spawn_blocking};

use super::checkpoints::Checkpoints;
use crate::store::{Error, Result};

const QUEUE_LENGTH: usize = 1024;
/// Few enough that one batch's replies are rendered while the next is written.
const BATCH_SIZE: usize = 32;

type Work = dyn for<'c> FnOnce(&'c mut SqliteConnection, Option<SqliteRow>) -> BoxFuture<'c, Finished>
    + Send;

/// A job's first query, which travels with its savepoint.
#[derive(Default)]
pub struct Opening {
    pub sql: &'static str,
    pub arguments: SqliteArguments,
}

struct Job {
    opening: Opening,
    work: Box<Work>,
}

enum Message {
    Run(Job),
    Stop,
}

/// A job that has run, and whose caller is still waiting.
struct Finished {
    succeeded: bool,
    /// Dropping this instead tells the caller [`Error::NotSaved`].
    answer: Box<dyn FnOnce() + Send>,
}

#[derive(Clone)]
pub struct Writer(mpsc::Sender<Message>);

impl Writer {
    pub fn spawn(connection: SqliteConnection, checkpoints: Checkpoints) -> (Self, JoinHandle<()>) {
        let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
        // On a thread of its own, so that it never waits behind a page being rendered.
        let runtime = Handle::current();
        let work = giving_way(serve(connection, checkpoints, receiver));
        (Self(sender), spawn_blocking(move || runtime.block_on(work)))
    }

    /// Runs `work`, all or nothing, and returns once it is on disk.
    pub async fn run<T, F>(&self, work: F) -> Result<T>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut SqliteConnection) -> BoxFuture<'c, Result<T>> + Send + 'static,
    {
        self.run_after(Opening::default(), |connection, _| work(connection)).await
    }

    /// As [`Self::run`], and `work` is given the row that `opening` has found.
    pub async fn run_after<T, F>(&self, opening: Opening, work: F) -> Result<T>
    where
        T: Send + 'static,
        F: for<'c> FnOnce(&'c mut SqliteConnection, Option<SqliteRow>) -> BoxFuture<'c, Result<T>>
            + Send
            + 'static,
    {
        let (reply, replied) = oneshot::channel();
        let work: Box<Work> = Box::new(|connection, row| {
            Box::pin(async {
                let attempt =
                    AssertUnwindSafe(async { work(connection, row).await }).catch_unwind();
                let result = match attempt.await {
                    // Logged here, since a failed batch passes on no job's result.
                    Ok(Err(Error::Database(error))) => {
                        tracing::error!(%error, "a write failed");
                        Err(Error::NotSaved)
                    }
                    Ok(result) => result,
                    Err(_panic) => Err(Error::NotSaved),
                };
                Finished {
                    succeeded: result.is_ok(),
                    answer: Box::new(|| drop(reply.send(result))),
                }
            })
        });
        self.0.try_send(Message::Run(Job { opening, work })).map_err(|_| Error::Busy)?;
        replied.await.map_err(|_| Error::NotSaved)?
    }

    pub fn is_running(&self) -> bool {
        !self.0.is_closed()
    }

    /// Ends the task, once it has done what is already queued.
    pub async fn stop(&self) {
        drop(self.0.send(Message::Stop).await);
    }
}

/// Offers the core to other threads before each sleep. sqlx reports every statement of a query,
/// and a sleeping writer would be woken for each, only to interrupt the next.
async fn giving_way(work: impl Future<Output = ()>) {
    let mut work = pin!(work);
    let poll = poll_fn(|context| {
        let progress = work.as_mut().poll(context);
        std::thread::yield_now();
        progress
    });
    poll.await;
}

async fn serve(
    mut connection: SqliteConnection,
    mut checkpoints: Checkpoints,
    mut queue: mpsc::Receiver<Message>,
) {
    let mut waiting = Vec::new();
    while queue.recv_many(&mut waiting, BATCH_SIZE).await > 0 {
        let mut jobs = Vec::new();
        for message in waiting.drain(..) {
            match message {
                Message::Run(job) => jobs.push(job),
                Message::Stop => queue.close(),
            }
        }
        checkpoints.count(jobs.len());
        match commit(&mut connection, jobs).await {
            Ok(batch) => batch.into_iter().for_each(|finished| (finished.answer)()),
            Err(error) => {
                tracing::error!(%error, "could not commit");
                // This fails, harmlessly, if SQLite has rolled back by itself.
                drop(execute(&mut connection, "ROLLBACK").await);
            }
        }
    }
    checkpoints.finish().await;
    if let Err(error) = connection.close().await {
        tracing::error!(%error, "could not close the database");
    }
}

/// Plain statements rather than sqlx's transactions, whose count of open
/// savepoints goes wrong when SQLite aborts a transaction by itself.
async fn commit(connection: &mut SqliteConnection, jobs: Vec<Job>) -> sqlx::Result<Vec<Finished>> {
    // A deferred transaction that starts to write can fail at once as "locked".
    execute(connection, "BEGIN IMMEDIATE; SAVEPOINT job").await?;
    let mut batch = Vec::new();
    for Job { opening: Opening { sql, arguments }, work } in jobs {
        let sql = AssertSqlSafe(format!("RELEASE job; SAVEPOINT job; {sql}"));
        let row = sqlx::query_with(sql, arguments).fetch_optional(&mut *connection).await?;
        let finished = work(connection, row).await;
        if !finished.succeeded {
            execute(connection, "ROLLBACK TO job").await?;
        }
        batch.push(finished);
    }
    execute(connection, "COMMIT").await?;
    Ok(batch)
}

async fn execute(connection: &mut SqliteConnection, sql: &'static str) -> sqlx::Result<()> {
    sqlx::query(sql).execute(connection).await.map(drop)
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
            store.writer.run(move |connection| {
                Box::pin(async move {
                    execute(connection, sql).await?;
                    assert!(!sql.contains("panic"));
                    Ok(())
                })
            })
        };
        // A first job holds the writer until all three are queued.
        let ((start, started), (release, released)) = (oneshot::channel(), oneshot::channel());
        let hold = store.writer.run(|_| {
            start.send(()).unwrap();
            Box::pin(released.map(Ok))
        });
        let batch = async {
            started.await.unwrap();
            let queued = futures_util::future::join_all(jobs.map(run));
            tokio::join!(biased; queued, async { release.send(()).unwrap() }).0
        };
        let (_, results) = tokio::join!(hold, batch);
        run("INSERT INTO players VALUES (9, 0, 0)").await.unwrap();
        let stored = sqlx::query_scalar("SELECT id FROM players").fetch_all(&store.readers).await;
        (results.iter().map(Result::is_ok).collect(), stored.unwrap())
    }

    const FIRST: &str = "INSERT INTO players VALUES (1, 0, 0)";
    const LAST: &str = "INSERT INTO players VALUES (3, 0, 0)";

    #[tokio::test]
    async fn a_failed_job_leaves_nothing_and_spares_its_neighbours() {
        for failing in [
            "INSERT INTO players VALUES (2, 0, 0); INSERT INTO players VALUES (1, 0, 0)",
            "INSERT INTO players VALUES (2, 0, 0) /* then panic */",
        ] {
            let outcome = run_batch([FIRST, failing, LAST]).await;
            assert_eq!(outcome, (vec![true, false, true], vec![1, 3, 9]));
        }
    }

    #[tokio::test]
    async fn an_aborted_transaction_fails_its_whole_batch_and_no_other() {
        let outcome =
            run_batch([FIRST, "INSERT OR ROLLBACK INTO players VALUES (1, 0, 0)", LAST]).await;
        assert_eq!(outcome, (vec![false, false, false], vec![9]));
    }
}
