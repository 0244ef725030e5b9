use crate::rules::Refusal;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// It does not exist, or is someone else's.
    #[error("not found")]
    NotFound,
    /// It is the owner's, and can still be restored.
    #[error("deleted")]
    Deleted,
    #[error("refused: {0:?}")]
    Refused(Refusal),
    /// The write failed, and the writer has logged why.
    #[error("the write was not committed")]
    NotSaved,
    #[error(transparent)]
    Database(#[from] sqlx::Error),
}

impl Error {
    /// Whether the thing asked for has no page to show.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::NotFound | Self::Deleted)
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}
