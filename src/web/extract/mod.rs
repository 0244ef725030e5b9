//! Extractors: what a handler can take from a request.

mod context;
mod form_state;
pub mod import_report;
pub mod preferences;
mod queries;
mod spooled_upload;
mod upload;
mod visitor;

pub use context::{ALL_DELETED_COOKIE, RequestContext};
pub use form_state::{BufferedBody, FormState};
pub use queries::{BookQuery, EditQuery};
pub use spooled_upload::{SpooledUpload, UploadError};
pub use upload::Upload;
pub use visitor::{MAX_ID_LENGTH, Token};
