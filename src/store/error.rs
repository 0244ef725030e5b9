//! The ways in which a call to the store can fail.

use crate::rules::Refusal;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The thing does not exist, or belongs to another player.
    #[error("not found")]
    NotFound,
    /// Like `NotFound`, for a device that has no player, such as one that was signed out.
    #[error("no player")]
    NoPlayer,
    /// The document is in its owner's trash, and can still be restored.
    #[error("deleted")]
    Deleted,
    /// The rules or a limit do not allow it. Nothing was changed.
    #[error("refused: {0:?}")]
    Refused(Refusal),
    #[error(transparent)]
    Account(#[from] AccountError),
    /// An undo, a redo or a rewind came from a page that had missed a change.
    #[error("the journal has moved")]
    JournalMoved,
    /// A request cannot be taken back, since it has arrived and is not the latest step.
    #[error("saved already")]
    SavedAlready,
    /// A rulebook has been saved since its editor was opened. This is its text and revision now.
    #[error("the rulebook has changed")]
    RulebookChanged { text: String, revision: i64 },
    /// The hero's rulebook is not in the cache. The caller loads it, and tries again.
    #[error("the rulebook {0} is not loaded")]
    RulebookNotLoaded(String),
    #[error("too many new players from one address")]
    TooManyNewPlayers,
    /// Too many calls are waiting, so this one was not started.
    #[error("overloaded")]
    Busy,
    /// A long write of the same player's, such as an import, is still under way.
    #[error("the player is locked")]
    Locked,
    /// The write would take its player past the quota, of this many mebibytes.
    #[error("over the quota of {0} MiB")]
    OverQuota(u32),
    #[error("the disk is full")]
    DiskFull,
    /// A state or a step would be too large to import again.
    #[error("the record is too large")]
    RecordTooLarge,
    /// What was to be deleted for good has been restored, or a hero has been in that map's title.
    #[error("in use")]
    InUse,
    /// A temporary file could not be written or read.
    #[error(transparent)]
    Io(std::io::Error),
    /// Something that is stored cannot be read. Trying again will not help.
    #[error("a record is damaged: {0}")]
    Damaged(String),
    /// An undo, a redo or a rewind would have to play a step that cannot be read.
    #[error("a step is damaged")]
    DamagedStep,
    /// The write failed, and the writer has logged why.
    #[error("the write was not committed")]
    NotSaved,
    #[error(transparent)]
    Database(sqlx::Error),
}

/// Why a device cannot be signed in or out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{self:?}")]
pub enum AccountError {
    /// The link is used, has expired, or was never made.
    DeadLink,
    /// No player has this recovery key.
    WrongKey,
    /// Without this device, the player would have no way to sign in.
    LastWayIn,
}

impl Error {
    /// Whether the thing asked for does not exist, or is in the trash.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::NotFound | Self::NoPlayer | Self::Deleted)
    }
}

impl<E: Into<Refusal>> From<E> for Error {
    fn from(refusal: E) -> Self {
        Self::Refused(refusal.into())
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::PoolTimedOut => Self::Busy,
            sqlx::Error::Decode(cause) | sqlx::Error::ColumnDecode { source: cause, .. } => {
                Self::Damaged(cause.to_string())
            }
            // SQLITE_FULL
            sqlx::Error::Database(error) if error.code().is_some_and(|code| code == "13") => {
                Self::DiskFull
            }
            error => Self::Database(error),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        if error.kind() == std::io::ErrorKind::StorageFull {
            Self::DiskFull
        } else {
            Self::Io(error)
        }
    }
}
