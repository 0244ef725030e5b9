//! A file that was chosen, or text that was pasted instead.

use axum::Form;
use axum::extract::multipart::MultipartError;
use axum::extract::{FromRequest, Multipart, Request};
use axum::http::{StatusCode, header};
use serde::Deserialize;

/// Read from a URL-encoded or a multipart form.
#[derive(Default, Deserialize)]
pub struct Upload {
    #[serde(skip)]
    file: Vec<u8>,
    #[serde(default)]
    pub text: String,
}

impl Upload {
    /// The file, or the text if no file was chosen.
    pub fn bytes(&self) -> &[u8] {
        if self.file.is_empty() { self.text.as_bytes() } else { &self.file }
    }

    async fn of_parts(mut form: Multipart) -> Result<Self, MultipartError> {
        let mut upload = Self::default();
        while let Some(field) = form.next_field().await? {
            match field.name() {
                Some("file") => upload.file = field.bytes().await?.into(),
                Some("text") => upload.text = field.text().await?,
                _ => {}
            }
        }
        Ok(upload)
    }
}

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = (StatusCode, String);

    async fn from_request(request: Request, state: &S) -> Result<Self, Self::Rejection> {
        let kind = request.headers().get(header::CONTENT_TYPE);
        if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/")) {
            let form = Multipart::from_request(request, state).await;
            let form = form.map_err(|it| (it.status(), it.body_text()))?;
            Self::of_parts(form).await.map_err(|it| (it.status(), it.body_text()))
        } else {
            let form = Form::from_request(request, state).await;
            form.map(|Form(upload)| upload).map_err(|it| (it.status(), it.body_text()))
        }
    }
}
