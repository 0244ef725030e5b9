//! `harp health`: for a container or a monitor that has no `curl`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::time::Duration;

use super::serve::Listen;
use super::{Failure, addresses, say};

const PATIENCE: Duration = Duration::from_secs(4);

pub fn run(Listen { listen }: &Listen) -> Result<(), Failure> {
    let status = ask(listen).map_err(|error| format!("no Harp answers at {listen}: {error}"))?;
    if status.split(' ').nth(1) != Some("200") {
        return Err(format!(
            "the server at {listen} is not well: {}",
            status.trim().escape_debug()
        )
        .into());
    }
    say("ok");
    Ok(())
}

/// The status line.
fn ask(listen: &str) -> io::Result<String> {
    let connect = |bound| TcpStream::connect_timeout(&addresses::from_here(bound), PATIENCE);
    let none = Err(io::ErrorKind::AddrNotAvailable.into());
    let mut stream =
        listen.to_socket_addrs()?.fold(none, |tried, bound| tried.or_else(|_| connect(bound)))?;
    stream.set_read_timeout(Some(PATIENCE))?;
    stream.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
    let mut status = String::new();
    BufReader::new(stream).read_line(&mut status).map(|_| status)
}
