//! Accepts connections, and ends those that dawdle. `axum::serve` has no timeouts.

use std::net::SocketAddr;
use std::pin::pin;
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

use crate::web::middleware::load::PATIENCE;

/// How long requests in flight may take once Harp is told to stop.
const GRACE: Duration = Duration::from_secs(3);
const MOST_CONNECTIONS: u64 = 8192;
/// Kept for the database and its copies.
const SPARE_FILES: u64 = 64;
const MOST_HEAD_BYTES: usize = 64 * 1024;
const BUSY: &[u8] = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 2\r\nConnection: close\r\nContent-Length: 0\r\n\r\n";

/// Serves until `stop`, and then finishes what is in flight.
pub async fn serve(listener: TcpListener, router: Router, stop: impl Future<Output = ()>) {
    let files = rlimit::increase_nofile_limit(MOST_CONNECTIONS + SPARE_FILES).unwrap_or(1024);
    let most =
        usize::try_from(files.saturating_sub(SPARE_FILES).min(MOST_CONNECTIONS)).unwrap_or(0);
    let (graceful, mut connections, mut stop) =
        (GracefulShutdown::new(), JoinSet::new(), pin!(stop));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            Some(_) = connections.join_next() => continue,
            () = &mut stop => break,
        };
        match accepted {
            // A new socket has room for this much, so it never blocks.
            Ok((stream, _)) if connections.len() >= most => {
                drop(
                    stream
                        .into_std()
                        .and_then(|mut stream| std::io::Write::write(&mut stream, BUSY)),
                );
            }
            Ok((stream, peer)) => {
                converse(stream, peer, router.clone(), &graceful, &mut connections);
            }
            Err(error) => {
                tracing::warn!(%error, "could not accept a connection");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    drop(timeout(GRACE, graceful.shutdown()).await);
}

fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    graceful: &GracefulShutdown,
    connections: &mut JoinSet<hyper::Result<()>>,
) {
    drop(stream.set_nodelay(true));
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(PATIENCE));
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(PATIENCE)
        .max_header_size(MOST_HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    connections.spawn(graceful.watch(connection));
}
