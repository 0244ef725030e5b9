//! Starts, stops and inspects the real binary.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::Visitor;

/// The binary, untouched by the developer's own settings.
pub fn harp() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_harp"));
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("HARP_") || name == "RUST_LOG")
    {
        command.env_remove(name);
    }
    command
}

/// Runs a command that must fail, and gives its one line.
pub fn failure(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && message.lines().count() == 1, "{message}");
    message
}

/// Runs a command that must succeed, and gives what it prints.
pub fn success(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Sends SIGTERM.
pub fn terminate(process: &Child) {
    success(Command::new("sh").args(["-c", &format!("kill {}", process.id())]));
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

    /// With these flags, and the rate limits that a host would have.
    pub fn with_flags(flags: &str) -> Self {
        Self::start_with(|folder| {
            let mut command = Self::usual_command(folder);
            command.env_remove("HARP_RATE_LIMIT").args(flags.split_whitespace());
            command
        })
    }

    /// With `harp.db` as a symbolic link to this file.
    #[cfg(unix)]
    pub fn linked_to(target: &str) -> Self {
        Self::start_with(|folder| {
            std::os::unix::fs::symlink(target, folder.path().join("harp.db")).unwrap();
            Self::usual_command(folder)
        })
    }

    pub fn start_with(command: impl FnOnce(&TempDir) -> Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (process, url, start_message) = launch(command(&folder));
        Self { process, url: Arc::new(Mutex::new(url)), start_message, folder }
    }

    pub fn usual_command(folder: &TempDir) -> Command {
        let mut command = harp();
        command.args(["--listen", "127.0.0.1:0", "--db"]).arg(folder.path().join("harp.db"));
        command.current_dir(folder.path()).env("HARP_RATE_LIMIT", "0");
        command
    }

    /// The usual command, with its standard error in the file `log`.
    pub fn logging_command(folder: &TempDir) -> Command {
        let mut command = Self::usual_command(folder);
        command.stderr(File::create(folder.path().join("log")).unwrap());
        command
    }

    /// Kills it without warning, then starts it on the same file.
    pub fn restart(&mut self) {
        self.restart_with_flags("");
    }

    pub fn restart_with_flags(&mut self, flags: &str) {
        self.kill();
        let mut command = Self::usual_command(&self.folder);
        command.args(flags.split_whitespace());
        let (process, url, _) = launch(command);
        self.process = process;
        *self.url.lock().unwrap() = url;
    }

    pub fn kill(&mut self) {
        drop(self.process.kill());
        self.process.wait().unwrap();
    }

    /// Sends SIGTERM, on which it must exit with 0.
    pub fn stop(&mut self) {
        terminate(&self.process);
        assert!(self.process.wait().unwrap().success());
    }

    /// Runs `work` while another connection, which has run this SQL, is open.
    pub fn with_other_connection(
        &mut self,
        sql: &'static str,
        is_read_only: bool,
        work: impl FnOnce(&mut Self),
    ) {
        let (runtime, mut db) = self.open_database(is_read_only);
        runtime.block_on(sqlx::raw_sql(sql).execute(&mut db)).unwrap();
        work(self);
        runtime.block_on(db.close()).unwrap();
    }

    /// A connection to its file, and a runtime on which to use that.
    fn open_database(&self, is_read_only: bool) -> (Runtime, SqliteConnection) {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let options = SqliteConnectOptions::new().filename(self.file("harp.db"));
        let db = runtime.block_on(options.read_only(is_read_only).connect()).unwrap();
        (runtime, db)
    }

    /// Another `harp` command, on the same database.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = harp();
        command
            .current_dir(self.folder.path())
            .args(arguments.split(' '))
            .args(["--db", "harp.db"]);
        command
    }

    /// The names in its folder, in order.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.file(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A connection on which this much has been sent.
    pub fn connect(&self, sent: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.url().split('/').nth(2).unwrap()).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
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
        let (runtime, mut db) = self.open_database(false);
        runtime.block_on(async {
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
    let origin = url.split('/').take(3).collect::<Vec<_>>().join("/");
    (process, origin, message)
}
