//! `harp health`: asks a running server for `/healthz`, where there is no `curl` to do so.

use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::serve::Listen;
use super::{Failure, addresses, print_line};

const TIMEOUT: Duration = Duration::from_secs(4);
const REPLY_BYTES: u64 = 4096;

pub fn run(Listen { listen }: &Listen) -> Result<(), Failure> {
    let reply =
        request_health(listen).map_err(|error| format!("no Harp answers at {listen}: {error}"))?;
    if reply.split(' ').nth(1) != Some("200") {
        let status = reply.lines().next().unwrap_or_default().escape_debug();
        let body = reply.split_once("\r\n\r\n").and_then(|(_, body)| body.lines().next());
        let cause = body.unwrap_or_default().escape_debug();
        return Err(format!("the server at {listen} is not well: {status}: {cause}").into());
    }
    print_line("ok");
    Ok(())
}

/// Returns the start of the reply.
fn request_health(listen: &str) -> io::Result<String> {
    let connect = |bound| TcpStream::connect_timeout(&addresses::local_address(bound), TIMEOUT);
    let none = Err(io::ErrorKind::AddrNotAvailable.into());
    let mut stream =
        listen.to_socket_addrs()?.fold(none, |tried, bound| tried.or_else(|_| connect(bound)))?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut reply = Vec::new();
    stream.take(REPLY_BYTES).read_to_end(&mut reply)?;
    Ok(String::from_utf8_lossy(&reply).into_owned())
}
