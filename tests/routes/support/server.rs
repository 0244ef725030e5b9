use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};
use tempfile::TempDir;

use super::Visitor;

/// The binary, untouched by the developer's own settings.
pub fn harp() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_harp"));
    command.env_remove("HARP_LISTEN").env_remove("HARP_DB").env_remove("RUST_LOG");
    command.env_remove("HARP_NO_ARITHMANCY");
    command
}

pub struct Server {
    pub process: Child,
    /// Shared with the visitors, since a restart changes the port.
    url: Arc<Mutex<String>>,
    pub start_message: String,
    folder: TempDir,
}

impl Server {
    pub fn start() -> Self {
        Self::start_with(Self::usual_command)
    }

    pub fn start_with(command: impl FnOnce(&TempDir) -> Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (process, url, start_message) = launch(command(&folder));
        Self { process, url: Arc::new(Mutex::new(url)), start_message, folder }
    }

    pub fn usual_command(folder: &TempDir) -> Command {
        let mut command = harp();
        command.args(["--listen", "127.0.0.1:0", "--db"]).arg(folder.path().join("harp.db"));
        command
    }

    /// Kills it without warning, then starts it on the same file.
    pub fn restart(&mut self) {
        self.kill();
        let (process, url, _) = launch(Self::usual_command(&self.folder));
        self.process = process;
        *self.url.lock().unwrap() = url;
    }

    pub fn kill(&mut self) {
        drop(self.process.kill());
        self.process.wait().unwrap();
    }

    pub fn url(&self) -> String {
        self.url.lock().unwrap().clone()
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A browser that has never been here.
    pub fn visitor(&self) -> Visitor {
        Visitor::new(self.url.clone())
    }

    /// Runs SQL on its file, to age data or to see what was stored. Returns the
    /// first value of the first row, or 0.
    pub fn sql(&self, sql: &str) -> i64 {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let options = SqliteConnectOptions::new().filename(self.file("harp.db"));
            let mut db = options.connect().await.unwrap();
            let values = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut db).await.unwrap();
            db.close().await.unwrap();
            values.first().copied().unwrap_or(0)
        })
    }

    /// Copies the first document until there are 500 like it.
    pub fn fill_shelf(&self) {
        self.sql(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)
             INSERT INTO documents (uuid, player_id, kind, version, created_at, played_at, state)
             SELECT randomblob(16), player_id, kind, version, 0, 0, state FROM n, documents WHERE id = 1",
    );
    }

    pub fn count(&self, table: &str) -> i64 {
        self.sql(&format!("SELECT count(*) FROM {table}"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

fn launch(mut command: Command) -> (Child, String, String) {
    let mut process = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(process.stdout.take().unwrap());
    let mut message = String::new();
    while !message.contains("Database: ") {
        assert_ne!(output.read_line(&mut message).unwrap(), 0, "it stopped after: {message}");
    }
    let url = message.split_whitespace().find(|word| word.starts_with("http://")).unwrap();
    (process, url.to_owned(), message)
}
