//! The command line: a file for each command, or family of commands.

mod addresses;
mod backup;
mod database;
mod health;
mod maintenance;
mod players;
mod rulebook;
mod serve;
mod signals;

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use clap::{Arg, CommandFactory, FromArgMatches, Parser, Subcommand};
use tracing_subscriber::filter::{EnvFilter, filter_fn};
use tracing_subscriber::prelude::*;

use database::Database;
use serve::Listen;

/// Why a command failed, as a message for the terminal.
type Failure = Box<dyn std::error::Error>;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Serve Harp (the default)
    Serve(serve::Options),
    /// Write a verified copy of the database, even while Harp runs
    Backup(backup::Options),
    /// Put a backup in the database's place, and keep the one that it replaces
    Restore(backup::Options),
    /// Check the database for damage
    Check(Database),
    /// Check that a running Harp is healthy
    Health(Listen),
    /// List the players
    Players(Database),
    /// Print a link that lets a player back in, once
    Link(players::LinkOptions),
    /// Work on a rulebook
    #[command(subcommand, arg_required_else_help = false)]
    Rulebook(rulebook::Command),
}

impl Command {
    async fn run(self) -> Result<(), Failure> {
        #[cfg(unix)]
        signals::handle_sigxfsz()?;
        match self {
            Self::Serve(options) => serve::run(options).await,
            Self::Backup(options) => signals::unless_stopped(backup::back_up(options)).await,
            Self::Restore(options) => signals::unless_stopped(backup::restore(options)).await,
            Self::Check(database) => backup::check(database).await,
            Self::Health(listen) => health::run(&listen),
            Self::Players(database) => players::list(database).await,
            Self::Link(options) => players::link(options).await,
            Self::Rulebook(command) => rulebook::run(command),
        }
    }
}

/// Like `println!`, but does not panic if standard output is closed.
fn print_line(line: impl std::fmt::Display) {
    drop(writeln!(std::io::stdout(), "{line}"));
}

/// Makes a command, and those under it, take a blank variable to be unset, since that is how a
/// Compose file leaves one. A blank access code is still refused, or it would open the server to all.
fn ignoring_blank_variables(command: clap::Command) -> clap::Command {
    let is_blank = |name: &std::ffi::OsStr| {
        name != "HARP_ACCESS_CODE" && std::env::var(name).is_ok_and(|it| it.trim().is_empty())
    };
    let unset = |arg: Arg| if arg.get_env().is_some_and(is_blank) { arg.env(None) } else { arg };
    command.mut_args(unset).mut_subcommands(ignoring_blank_variables)
}

/// Runs the command that the process was started with.
#[must_use]
pub fn run() -> ExitCode {
    let matches = ignoring_blank_variables(Cli::command()).try_get_matches();
    let cli = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            // Prints only the first paragraph of clap's message, joined into one line.
            let text = error.to_string();
            let cause = text.lines().take_while(|line| !line.is_empty()).map(str::trim);
            let cause = cause.collect::<Vec<_>>().join(" ");
            eprintln!("harp: {} (see harp --help)", cause.trim_start_matches("error: "));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn".into()))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        // On a full disk, the logger's report of its own failure would panic.
        .log_internal_errors(false)
        .finish()
        // The CSRF layer logs whole URLs, and a sign-in link's URL is a secret.
        .with(filter_fn(|event| !event.target().starts_with("tower_http::csrf")))
        .init();

    let result = tokio::runtime::Runtime::new().map_err(Failure::from).and_then(|runtime| {
        let result = runtime.block_on(cli.command.unwrap_or(Command::Serve(cli.serve)).run());
        // Does not wait for blocking tasks, such as odds for a client that has gone.
        runtime.shutdown_background();
        result
    });
    if let Err(error) = result {
        eprintln!("harp: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
