//! Receives a file or a pasted text of any size into a temporary file, so that it is never in memory.

use std::io::{self, BufWriter, Read, Seek, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::header;
use futures_util::{StreamExt, TryStreamExt};
use sha2::{Digest, Sha256};
use tokio::time::Instant;

use crate::rules::limits;
use crate::store::{Spool, Store};
use crate::transfer::{self, START_BYTES};

/// How long an upload may take for each 64 MiB, which is enough for a slow line.
const TIME_PER_STAGE: Duration = Duration::from_mins(5);
/// How much may arrive without any of it being a field's content. The multipart parser holds that in memory.
const UNREAD_BYTES: usize = 4 << 20;
/// A pasted text is shown again with its refusal up to this size.
const SHOWN_BYTES: u64 = 256 << 10;

pub enum UploadError {
    NotAForm,
    TooSlow,
    /// Holds the limit, in mebibytes.
    TooLarge(usize),
    Io(io::Error),
}

impl From<io::Error> for UploadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// The field `file` of a form or, if no file was chosen, its field `text`.
pub struct SpooledUpload {
    pub file: Spool,
    pub digest: [u8; 32],
    /// The text, if it was pasted and is short.
    pub pasted: String,
}

impl SpooledUpload {
    /// Reads a multipart or a URL-encoded form. One of Harp's own files may have `own_limit` bytes.
    pub async fn receive(
        request: Request,
        store: &Store,
        own_limit: usize,
    ) -> Result<Self, UploadError> {
        let kind = request.headers().get(header::CONTENT_TYPE).map_or(&[][..], |it| it.as_bytes());
        let (mut file, mut text) = (Field::new(store, own_limit), Field::new(store, own_limit));
        if kind.starts_with(b"multipart/") {
            read_multipart(request, &mut file, &mut text).await?;
        } else if kind.starts_with(b"application/x-www-form-urlencoded") {
            read_url_encoded(request.into_body(), &mut text).await?;
        } else {
            return Err(UploadError::NotAForm);
        }
        let is_pasted = file.size == 0;
        let Field { spool, hasher, written, .. } = if is_pasted { text } else { file };
        written?;
        let (mut file, mut pasted) =
            (spool.into_inner().map_err(io::IntoInnerError::into_error)?, Vec::new());
        if is_pasted && file.size() <= SHOWN_BYTES {
            file.rewind()?;
            file.read_to_end(&mut pasted)?;
        }
        Ok(Self {
            file,
            digest: hasher.finalize().into(),
            pasted: String::from_utf8_lossy(&pasted).into(),
        })
    }
}

/// The content of one field, as it arrives.
struct Field {
    spool: BufWriter<Spool>,
    /// After a failure the rest is still received, or the sender would not hear the refusal.
    written: io::Result<()>,
    hasher: Sha256,
    start: Vec<u8>,
    size: usize,
    own_limit: usize,
}

impl Field {
    fn new(store: &Store, own_limit: usize) -> Self {
        let spool = BufWriter::with_capacity(64 << 10, store.spool());
        Self {
            spool,
            written: Ok(()),
            hasher: Sha256::new(),
            start: Vec::new(),
            size: 0,
            own_limit,
        }
    }

    fn add(&mut self, bytes: &[u8]) -> Result<(), UploadError> {
        self.start.extend(bytes.iter().take(START_BYTES - self.start.len()));
        self.size += bytes.len();
        if self.size > limits::FOREIGN_BYTES {
            let limit = if transfer::is_harps(&self.start) {
                self.own_limit
            } else {
                limits::FOREIGN_BYTES
            };
            if self.size > limit {
                return Err(UploadError::TooLarge(limit >> 20));
            }
        }
        self.hasher.update(bytes);
        if self.written.is_ok() {
            self.written = self.spool.write_all(bytes);
        }
        Ok(())
    }
}

/// Waits for the next piece of an upload that `began` then, and has brought `size` bytes.
async fn in_time<T, E>(
    began: Instant,
    size: usize,
    next: impl Future<Output = Result<T, E>>,
) -> Result<T, UploadError> {
    let stages = u32::try_from(size / limits::FOREIGN_BYTES).unwrap_or(0) + 1;
    let next = tokio::time::timeout_at(began + TIME_PER_STAGE * stages, next).await;
    next.map_err(|_| UploadError::TooSlow)?.map_err(|_| UploadError::NotAForm)
}

async fn read_multipart(
    request: Request,
    file: &mut Field,
    text: &mut Field,
) -> Result<(), UploadError> {
    let (began, unread) = (Instant::now(), Arc::new(AtomicUsize::new(0)));
    let counter = unread.clone();
    let request = request.map(|body| {
        Body::from_stream(body.into_data_stream().map(move |bytes| {
            let bytes = bytes.map_err(io::Error::other)?;
            let is_held = counter.fetch_add(bytes.len(), Relaxed) > UNREAD_BYTES;
            if is_held { Err(io::Error::from(io::ErrorKind::InvalidData)) } else { Ok(bytes) }
        }))
    });
    let mut form =
        Multipart::from_request(request, &()).await.map_err(|_| UploadError::NotAForm)?;
    while let Some(mut part) = in_time(began, file.size + text.size, form.next_field()).await? {
        let field = match part.name() {
            Some("file") => &mut *file,
            Some("text") => &mut *text,
            _ => continue,
        };
        while let Some(bytes) = in_time(began, field.size, part.chunk()).await? {
            unread.store(0, Relaxed);
            field.add(&bytes)?;
        }
    }
    Ok(())
}

async fn read_url_encoded(body: Body, text: &mut Field) -> Result<(), UploadError> {
    let (began, mut body) = (Instant::now(), body.into_data_stream());
    // The start of the field's name, until its value begins; and an escape that has not arrived whole.
    let (mut name, mut is_in_value, mut held) = (Vec::new(), false, Vec::new());
    loop {
        let bytes = in_time(began, text.size, body.try_next()).await?;
        for byte in bytes.iter().flatten().copied() {
            match byte {
                b'&' => (name, is_in_value) = (Vec::new(), false),
                b'=' if !is_in_value => is_in_value = true,
                _ if !is_in_value && name.len() <= "text".len() => name.push(byte),
                _ if is_in_value && name == b"text" => {
                    held.push(if byte == b'+' { b' ' } else { byte });
                }
                _ => {}
            }
        }
        let unfinished =
            held.iter().rev().take(2).position(|byte| *byte == b'%').filter(|_| bytes.is_some());
        let rest = held.split_off(held.len() - unfinished.map_or(0, |place| place + 1));
        text.add(&percent_encoding::percent_decode(&held).collect::<Vec<_>>())?;
        held = rest;
        if bytes.is_none() {
            return Ok(());
        }
    }
}
