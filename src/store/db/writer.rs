//! The one task that writes to the database, using group commit.
//!
//! It runs the jobs that are waiting in one transaction, so that they share one sync to disk, and
//! answers each only after the commit. A job runs to its end even if its client hangs up, and so its
//! events are published here too.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use sqlx::{Connection, SqliteConnection};
use tokio::sync::{mpsc, oneshot};
use tokio::task::JoinHandle;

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

enum Message {
    Run(Work, Reply),
    Stop,
}

/// A handle on the writer's queue.
#[derive(Clone)]
pub struct Writer(mpsc::Sender<Message>);

impl Writer {
    pub fn spawn(connection: SqliteConnection, events: Events) -> (Self, JoinHandle<()>) {
        let (sender, receiver) = mpsc::channel(QUEUE_LENGTH);
        (Self(sender), tokio::spawn(process_queue(connection, receiver, events)))
    }

    /// Runs `work`, all or nothing, and returns once it is on disk.
    pub async fn run(&self, work: Work) -> Result<()> {
        let (reply, result) = oneshot::channel();
        self.0.try_send(Message::Run(work, reply)).map_err(|_| Error::Busy)?;
        result.await.map_err(|_| Error::NotSaved)?
    }

    pub fn is_running(&self) -> bool {
        !self.0.is_closed()
    }

    /// Ends the task, once it has done what is already queued.
    pub async fn stop(&self) {
        drop(self.0.send(Message::Stop).await);
    }
}

async fn process_queue(
    mut connection: SqliteConnection,
    mut queue: mpsc::Receiver<Message>,
    events: Events,
) {
    let mut messages = Vec::new();
    while queue.recv_many(&mut messages, BATCH_SIZE).await > 0 {
        let mut jobs = Vec::new();
        for message in messages.drain(..) {
            match message {
                Message::Run(work, reply) => jobs.push((work, reply)),
                Message::Stop => queue.close(),
            }
        }
        if let Err(error) = commit_batch(&mut connection, jobs, &events).await {
            tracing::error!(%error, "could not commit");
            // This fails, harmlessly, if SQLite has rolled back by itself.
            drop(execute(&mut connection, "ROLLBACK").await);
        }
    }
    if let Err(error) = connection.close().await {
        tracing::error!(%error, "could not close the database");
    }
}

/// Runs the jobs in one transaction, and answers them after the commit. Each has a savepoint, so
/// that one which fails is rolled back alone.
///
/// This does not use sqlx's transactions, whose count of open savepoints goes wrong when SQLite
/// aborts a transaction by itself.
async fn commit_batch(
    db: &mut SqliteConnection,
    jobs: Vec<(Work, Reply)>,
    events: &Events,
) -> sqlx::Result<()> {
    // A deferred transaction that starts to write can fail at once as "locked".
    execute(db, "BEGIN IMMEDIATE; SAVEPOINT job").await?;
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
