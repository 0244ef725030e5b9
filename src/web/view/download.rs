//! A response that the browser saves as a file.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::rules::typed::truncated;

/// Every file system takes a name this long.
const STEM_LENGTH: usize = 80;

/// A file to save. It is named, in plain letters and digits, after the first of `names` that has any.
pub fn attachment(
    names: [&str; 2],
    extension: &str,
    kind: &str,
    body: impl Into<Body>,
) -> Response {
    let stem =
        names.into_iter().map(slug::slugify).find(|stem| !stem.is_empty()).unwrap_or_default();
    let stem = truncated(&stem, STEM_LENGTH);
    // Windows cannot save a file under the name of a device.
    let is_device = matches!(
        stem.trim_end_matches(|c: char| c.is_ascii_digit()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    let disposition = format!(
        "attachment; filename=\"{}{}.{extension}\"",
        stem.trim_end_matches('-'),
        if is_device { "-harp" } else { "" }
    );
    ([(header::CONTENT_TYPE, kind), (header::CONTENT_DISPOSITION, &disposition)], body.into())
        .into_response()
}
