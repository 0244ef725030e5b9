//! Why a device cannot be signed in or out.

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
