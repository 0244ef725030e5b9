//! The command line: one file for each command.

mod addresses;
mod rulebook;
mod serve;

use std::io::IsTerminal;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use tracing_subscriber::EnvFilter;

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
    /// Work on a rulebook
    #[command(subcommand)]
    Rulebook(rulebook::Command),
}

/// Runs the command that the process was started with.
#[must_use]
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => {
            let text = error.to_string();
            let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
            eprintln!("harp: {cause} (see harp --help)");
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::try_from_default_env().unwrap_or_else(|_| "warn".into()))
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal())
        .init();

    let result = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(options),
        Command::Rulebook(command) => rulebook::run(command),
    };
    if let Err(error) = result {
        eprintln!("harp: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
