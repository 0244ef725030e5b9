//! The signals that the commands handle.

use super::Failure;

/// Runs a command, but drops it on Ctrl-C or SIGTERM, so that it removes its temporary files.
pub async fn unless_stopped(
    command: impl Future<Output = Result<(), Failure>>,
) -> Result<(), Failure> {
    let stopped = stop_signal()?;
    tokio::select! {
        done = command => done,
        () = stopped => Err("stopped before it had finished; nothing was changed".into()),
    }
}

/// Resolves on Ctrl-C or SIGTERM.
#[cfg(unix)]
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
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
pub fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

/// With SIGXFSZ handled, a write past a size limit fails as on a full disk, instead of killing
/// Harp.
#[cfg(unix)]
pub fn handle_sigxfsz() -> std::io::Result<()> {
    use tokio::signal::unix::{SignalKind, signal};
    signal(SignalKind::from_raw(libc::SIGXFSZ)).map(drop)
}
