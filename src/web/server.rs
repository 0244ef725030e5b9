//! Accepts connections, and closes those that are too slow. It replaces `axum::serve`, which has no timeouts.

use std::future::poll_fn;
use std::net::SocketAddr;
use std::pin::pin;
use std::task::Poll;
use std::time::Duration;

use axum::Router;
use axum::extract::ConnectInfo;
use hyper::Request;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;

use super::heap::Shed;

/// How long a client may take over a request's head or a form's body, or stay silent in an upload or a download.
pub const CLIENT_TIMEOUT: Duration = Duration::from_secs(15);
/// How long requests in flight may take once Harp is told to stop.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(3);
const MAX_CONNECTIONS: u64 = 8192;
/// File descriptors kept free for the database and its copies.
const SPARE_FILES: u64 = 64;
const MAX_HEAD_BYTES: usize = 64 * 1024;
const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 2\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

/// How many connections may be open at once. This raises the limit on open files, as far as it may.
pub fn max_connections() -> usize {
    let files = rlimit::increase_nofile_limit(MAX_CONNECTIONS + SPARE_FILES).unwrap_or(1024);
    usize::try_from(files.saturating_sub(SPARE_FILES).min(MAX_CONNECTIONS)).unwrap_or(0)
}

/// Serves until `stop`, and then finishes what is in flight.
pub async fn serve(listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let max_connections = max_connections();
    let (graceful, mut connections, mut stop) =
        (GracefulShutdown::new(), JoinSet::new(), pin!(stop));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            () = &mut stop => break,
        };
        match accepted {
            // A new socket's buffer has room for this short reply, so the write never blocks.
            Ok((stream, _)) if connections.len() >= max_connections => {
                drop(
                    stream
                        .into_std()
                        .and_then(|mut stream| std::io::Write::write(&mut stream, BUSY)),
                );
            }
            Ok((stream, peer)) => {
                serve_connection(stream, peer, router.clone(), &graceful, &mut connections);
            }
            Err(error) => {
                tracing::warn!(%error, "could not accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    drop(timeout(SHUTDOWN_TIMEOUT, graceful.shutdown()).await);
}

fn serve_connection(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    graceful: &GracefulShutdown,
    connections: &mut JoinSet<hyper::Result<()>>,
) {
    drop(stream.set_nodelay(true));
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(CLIENT_TIMEOUT));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(CLIENT_TIMEOUT)
        .max_header_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    let mut connection = Box::pin(graceful.watch(connection));
    // A connection's buffers grow only while it is polled, so this bounds them all.
    connections.spawn(poll_fn(move |context| match connection.as_mut().poll(context) {
        Poll::Pending if Shed::Connections.is_due() => Poll::Ready(Ok(())),
        polled => polled,
    }));
}
