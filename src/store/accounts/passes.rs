//! Passes: the one-time links and recovery keys that sign a device in. Only hashes are stored.

use std::str::FromStr;

use rand::distr::{Alphanumeric, SampleString};
use rand::seq::IndexedRandom;
use sha2::{Digest, Sha256};

use crate::rules::limits;
use crate::store::db::scope::Scope;
use crate::store::{AccountError, Author, MINUTE, Result, Store, now};

/// Crockford's base 32, which has no letters to mistake for each other.
const KEY_ALPHABET: &[u8] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// Six groups of four characters are 120 random bits, so a fast hash is enough.
const KEY_GROUPS: usize = 6;
const LINK_LENGTH: usize = 32;
/// How many unused links of one kind a player may have.
const MAX_OPEN_LINKS: i64 = 50;

#[derive(Clone, Copy, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum PassKind {
    Link,
    ChildLink,
    Key,
}

/// The hash of a link's or a key's secret, which may or may not be valid.
#[derive(Clone, Copy)]
pub struct Pass {
    hash: [u8; 32],
    pub is_key: bool,
}

impl Pass {
    pub fn digest(self) -> [u8; 32] {
        self.hash
    }

    pub fn link(secret: &str) -> Self {
        Self { hash: Sha256::digest(secret).into(), is_key: false }
    }

    /// Reads a recovery key as typed: in either case, and with any dashes or spaces.
    pub fn key(typed: &str) -> Self {
        let plain = typed
            .to_uppercase()
            .replace(|c: char| !c.is_alphanumeric(), "")
            .replace('O', "0")
            .replace(['I', 'L'], "1");
        Self { hash: Sha256::digest(plain).into(), is_key: true }
    }
}

/// A link that was made before this time has expired.
pub fn link_cutoff() -> i64 {
    now() - limits::LINK_MINUTES * MINUTE
}

impl Store {
    /// Checks a pass and returns its kind, without using it up.
    pub async fn pass_kind(&self, pass: Pass) -> Result<PassKind> {
        let mut scope = Scope { db: &mut *self.readers.acquire().await?, player: None };
        Ok(scope.find_pass(pass).await?.1)
    }

    /// Makes a link or a key, and returns its secret. Returns `None` if the idempotency key was
    /// used before.
    pub async fn issue_pass(&self, author: &Author, kind: PassKind) -> Result<Option<String>> {
        let (secret, pass) = new_secret(kind);
        let write = self.write(author, move |mut scope| {
            Box::pin(async move { scope.insert_pass(kind, pass).await })
        });
        Ok(write.await?.map(|()| secret))
    }
}

impl Scope<'_> {
    /// Stores a pass. A new key replaces any other, and a link beyond the limit replaces the
    /// oldest.
    pub async fn insert_pass(&mut self, kind: PassKind, pass: Pass) -> Result<()> {
        let kind: &str = kind.into();
        sqlx::query(
            "DELETE FROM passes WHERE secret_hash IN (
                 SELECT secret_hash FROM passes WHERE player_id = ? AND kind = ?
                 ORDER BY created_at DESC LIMIT -1 OFFSET ?)",
        )
        .bind(self.player)
        .bind(kind)
        .bind(if pass.is_key { 0 } else { MAX_OPEN_LINKS - 1 })
        .execute(&mut *self.db)
        .await?;
        sqlx::query(
            "INSERT INTO passes (player_id, kind, secret_hash, created_at) VALUES (?, ?, ?, ?)",
        )
        .bind(self.player)
        .bind(kind)
        .bind(pass.hash.as_slice())
        .bind(now())
        .execute(&mut *self.db)
        .await?;
        Ok(())
    }

    /// Returns a valid pass's player and kind. The secret is the authority, so this is not scoped.
    pub async fn find_pass(&mut self, pass: Pass) -> Result<(i64, PassKind)> {
        let find = sqlx::query_as(
            "SELECT player_id, kind FROM passes WHERE secret_hash = ?1 AND (kind = 'key') = ?2 AND (?2 OR created_at > ?3)",
        );
        let found: Option<(i64, String)> = find
            .bind(pass.hash.as_slice())
            .bind(pass.is_key)
            .bind(link_cutoff())
            .fetch_optional(&mut *self.db)
            .await?;
        let (player, kind) = found.ok_or(if pass.is_key {
            AccountError::WrongKey
        } else {
            AccountError::DeadLink
        })?;
        let kind = PassKind::from_str(&kind).map_err(|error| sqlx::Error::Decode(error.into()))?;
        Ok((player, kind))
    }

    /// Deletes the pass if it is a link. A key can be used again.
    pub async fn consume_link(&mut self, pass: Pass) -> Result<()> {
        let delete = sqlx::query("DELETE FROM passes WHERE secret_hash = ? AND kind != 'key'");
        delete.bind(pass.hash.as_slice()).execute(&mut *self.db).await?;
        Ok(())
    }
}

/// Returns a random secret, both as it is shown to the player and as it is stored.
pub fn new_secret(kind: PassKind) -> (String, Pass) {
    let mut rng = rand::rng();
    if kind != PassKind::Key {
        let secret = Alphanumeric.sample_string(&mut rng, LINK_LENGTH);
        return (secret.clone(), Pass::link(&secret));
    }
    let group = |_| {
        (0..4).filter_map(|_| KEY_ALPHABET.choose(&mut rng)).map(|it| char::from(*it)).collect()
    };
    let secret = (0..KEY_GROUPS).map(group).collect::<Vec<String>>().join("-");
    (secret.clone(), Pass::key(&secret))
}
