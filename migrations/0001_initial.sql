-- Times are microseconds since the Unix epoch.

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    created_at INTEGER NOT NULL
) STRICT;

-- A browser, known by the SHA-256 of the token in its cookie.
CREATE TABLE devices (
    token_hash BLOB PRIMARY KEY,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX devices_by_player ON devices (player_id);

-- The Idempotency-Key of each write that carried one, hashed.
CREATE TABLE request_keys (
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    key_hash   BLOB NOT NULL,
    created_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, key_hash)
) STRICT, WITHOUT ROWID;

-- A hero in creation. The character takes over its uuid.
CREATE TABLE drafts (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    book      TEXT NOT NULL,
    uuid      BLOB NOT NULL UNIQUE,
    state     TEXT NOT NULL,
    played_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, book)
) STRICT;

-- Anything with a journal. `state` is JSON, in the shape that `kind` and
-- `version` name, as it stands after step number `cursor`.
CREATE TABLE documents (
    id         INTEGER PRIMARY KEY,
    uuid       BLOB NOT NULL UNIQUE,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    version    INTEGER NOT NULL,
    cursor     INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL,
    played_at  INTEGER NOT NULL,
    deleted_at INTEGER,
    state      TEXT NOT NULL
) STRICT;
CREATE INDEX documents_by_player ON documents (player_id, kind);

-- `changes` is a JSON array. Steps past the cursor are undone, and can be redone.
CREATE TABLE steps (
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    created_at  INTEGER NOT NULL,
    changes     TEXT NOT NULL,
    PRIMARY KEY (document_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE notes (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    tab         TEXT,
    serial      INTEGER NOT NULL,
    text        TEXT NOT NULL
) STRICT;
