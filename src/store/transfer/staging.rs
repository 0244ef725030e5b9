//! Holds an import's records until the whole file has proved valid, a line of JSON for each.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use super::spool::Spool;
use crate::rules::player_data::{MapHead, Record, Sink};
use crate::store::{Result, Store};

/// The least that any record counts against the quota.
const LEAST_RECORD_BYTES: u64 = 96;

pub struct Staging {
    file: BufWriter<Spool>,
    contents: Contents,
    /// How much of the quota is left, at most.
    room: u64,
}

/// What an import must know of a file before it stores any of it.
#[derive(Default)]
pub struct Contents {
    /// How many things it holds, other than maps.
    pub things: usize,
    pub maps: Vec<MapHead>,
}

impl Store {
    pub fn staging(&self) -> Staging {
        let (file, room) = (BufWriter::with_capacity(64 << 10, self.spool()), self.quota.bytes());
        Staging { file, contents: Contents::default(), room }
    }
}

impl Sink for Staging {
    /// Fails with `QuotaExceeded` as soon as the file cannot fit, even for a player who has nothing else.
    fn push(&mut self, record: Record) -> io::Result<()> {
        let line = serde_json::to_vec(&record)?;
        // Escaping can double a text, and a control character in a hero's notes takes six bytes.
        let escaping = if matches!(record, Record::Hero { .. }) { 6 } else { 2 };
        let bytes = LEAST_RECORD_BYTES.max(line.len() as u64 / escaping);
        self.room = self.room.checked_sub(bytes).ok_or(io::ErrorKind::QuotaExceeded)?;
        match record {
            Record::Map(head) => self.contents.maps.push(head),
            record if !record.is_detail() => self.contents.things += 1,
            _ => {}
        }
        self.file.write_all(&line)?;
        self.file.write_all(b"\n")
    }
}

impl Staging {
    pub(super) fn finish(self) -> Result<(Records, Contents)> {
        let mut file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.rewind()?;
        Ok((Records { file: BufReader::new(file), position: 0, line: Vec::new() }, self.contents))
    }
}

/// Reads the records back. It can return to an earlier one.
pub struct Records {
    file: BufReader<Spool>,
    position: i64,
    line: Vec<u8>,
}

impl Records {
    pub fn next(&mut self) -> Result<Option<Record>> {
        self.line.clear();
        let length = self.file.read_until(b'\n', &mut self.line)?;
        self.position += i64::try_from(length).unwrap_or(0);
        let record = (length > 0).then(|| serde_json::from_slice(&self.line));
        Ok(record.transpose().map_err(io::Error::from)?)
    }

    /// Returns the next record only if it is `wanted`.
    pub fn next_if(&mut self, wanted: fn(&Record) -> bool) -> Result<Option<Record>> {
        let before = self.position;
        let record = self.next()?.filter(wanted);
        if record.is_none() {
            self.seek(before)?;
        }
        Ok(record)
    }

    pub fn position(&self) -> i64 {
        self.position
    }

    pub fn seek(&mut self, position: i64) -> Result<()> {
        self.file.seek_relative(position - self.position)?;
        self.position = position;
        Ok(())
    }
}
