//! `harp health`: asks a running server for `/healthz`, where there is no `curl` to do so.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::serve::Listen;
use super::{Failure, addresses, print_line};

const TIMEOUT: Duration = Duration::from_secs(4);

pub fn run(Listen { listen }: &Listen) -> Result<(), Failure> {
    let status =
        request_health(listen).map_err(|error| format!("no Harp answers at {listen}: {error}"))?;
    if status.split(' ').nth(1) != Some("200") {
        return Err(format!(
            "the server at {listen} is not well: {}",
            status.trim().escape_debug()
        )
        .into());
    }
    print_line("ok");
    Ok(())
}

/// Returns the status line of the reply.
fn request_health(listen: &str) -> io::Result<String> {
    let connect = |bound| TcpStream::connect_timeout(&addresses::local_address(bound), TIMEOUT);
    let none = Err(io::ErrorKind::AddrNotAvailable.into());
    let mut stream =
        listen.to_socket_addrs()?.fold(none, |tried, bound| tried.or_else(|_| connect(bound)))?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut status = String::new();
    BufReader::new(stream).read_line(&mut status).map(|_| status)
}
