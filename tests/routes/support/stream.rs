//! An open stream of server-sent events.

use std::io::{BufRead, BufReader, Lines};

use reqwest::Method;
use reqwest::blocking::Response;

use super::{Page, Visitor};

pub struct Stream(Lines<BufReader<Response>>);

impl Stream {
    /// Opens the page's stream, as the tab `here`.
    pub fn of(visitor: &Visitor, page: &Page) -> Self {
        let url = format!("{}&tab=here", page.attr("#refresher", "data-events"));
        let request = visitor.request(Method::GET, &url).header("Accept", "text/event-stream");
        let response = request.header("Accept-Encoding", "gzip").send().unwrap();
        let header = |name| response.headers().get(name).map(|it| it.to_str().unwrap());
        assert_eq!(
            ["content-type", "x-accel-buffering", "content-encoding", "set-cookie"].map(header),
            [Some("text/event-stream"), Some("no"), None, None]
        );
        let mut stream = Self(BufReader::new(response).lines());
        assert_eq!(stream.0.next().unwrap().unwrap(), "event: ping");
        stream
    }

    /// Waits for a change. Returns false if the stream ends first.
    pub fn has_change(&mut self) -> bool {
        self.0.any(|line| line.unwrap() == "event: change")
    }

    pub fn changes_until_end(mut self) -> usize {
        std::iter::from_fn(|| self.has_change().then_some(())).count()
    }
}
