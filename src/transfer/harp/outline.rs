//! Writes nested JSON from start to end, without holding it in memory.

use std::io::{self, Write};

use serde::Serialize;

/// A value is indented up to this size. A larger one takes one line, since indenting can multiply its size.
const INDENTED_BYTES: usize = 16 << 10;

/// A list or an object that its parent always has, even if it stays empty.
#[derive(Clone, Copy)]
pub enum Child {
    List(&'static str),
    Object(&'static str, &'static [Child]),
}

/// A list or an object that is open.
struct Level {
    key: &'static str,
    closing: &'static [u8],
    is_empty: bool,
    /// The children that have not been opened yet.
    rest: &'static [Child],
}

pub struct Outline<W> {
    out: W,
    open: Vec<Level>,
}

impl<W: Write> Outline<W> {
    pub fn new(out: W) -> Self {
        Self { out, open: Vec::new() }
    }

    pub fn has_begun(&self) -> bool {
        !self.open.is_empty()
    }

    /// Opens an object that has no key: the root, or an element of a list.
    pub fn begin(&mut self, children: &'static [Child]) -> io::Result<()> {
        self.new_line(None)?;
        self.enter(Child::Object("", children))
    }

    /// Moves on to the child with this key, closing and opening all that comes before it. If the
    /// root has no such child, it gets one more list.
    pub fn go_to(&mut self, key: &'static str) -> io::Result<()> {
        while self.open.last().is_some_and(|level| level.key != key) {
            if !self.advance()? {
                self.new_line(Some(key))?;
                self.enter(Child::List(key))?;
            }
        }
        Ok(())
    }

    /// Writes a value on one line, with a key unless it is in a list.
    pub fn line(&mut self, key: Option<&str>, value: &impl Serialize) -> io::Result<()> {
        self.new_line(key)?;
        Ok(serde_json::to_writer(&mut self.out, value)?)
    }

    /// Like [`Self::line`], but indented for a person to read, unless it is large.
    pub fn block(&mut self, key: Option<&str>, value: &impl Serialize) -> io::Result<()> {
        let mut json = serde_json::to_string(value)?;
        if json.len() <= INDENTED_BYTES {
            json = serde_json::to_string_pretty(value)?.replace('\n', &self.line_break());
        }
        self.new_line(key)?;
        self.out.write_all(json.as_bytes())
    }

    pub fn finish(mut self) -> io::Result<W> {
        while self.advance()? {}
        self.close().map(|()| self.out)
    }

    /// Opens the next child, or else closes the innermost level. Returns `false` at the end of the root.
    fn advance(&mut self) -> io::Result<bool> {
        if let Some(child) = self.open.last_mut().and_then(|level| level.rest.split_off_first()) {
            let (Child::List(key) | Child::Object(key, _)) = child;
            self.new_line(Some(key))?;
            self.enter(*child)?;
        } else if self.open.len() > 1 {
            self.close()?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn enter(&mut self, child: Child) -> io::Result<()> {
        let (key, opening, closing, rest) = match child {
            Child::List(key) => (key, b"[", b"]", [].as_slice()),
            Child::Object(key, children) => (key, b"{", b"}", children),
        };
        self.open.push(Level { key, closing, is_empty: true, rest });
        self.out.write_all(opening)
    }

    fn close(&mut self) -> io::Result<()> {
        let Some(level) = self.open.pop() else { return Ok(()) };
        if !level.is_empty {
            self.out.write_all(self.line_break().as_bytes())?;
        }
        self.out.write_all(level.closing)
    }

    fn new_line(&mut self, key: Option<&str>) -> io::Result<()> {
        let Some(level) = self.open.last_mut() else { return Ok(()) };
        let comma = if std::mem::take(&mut level.is_empty) { "" } else { "," };
        write!(self.out, "{comma}{}", self.line_break())?;
        let Some(key) = key else { return Ok(()) };
        serde_json::to_writer(&mut self.out, key)?;
        self.out.write_all(b": ")
    }

    fn line_break(&self) -> String {
        format!("\n{}", "  ".repeat(self.open.len()))
    }
}
