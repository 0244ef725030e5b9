-- `uuid` is what a form calls a device. A child's may use only Arithmancy.
-- `seen_at` is that of its latest write, to within a few minutes.
ALTER TABLE devices ADD COLUMN uuid BLOB;
ALTER TABLE devices ADD COLUMN label TEXT NOT NULL DEFAULT '';
ALTER TABLE devices ADD COLUMN is_child INTEGER NOT NULL DEFAULT 0;
ALTER TABLE devices ADD COLUMN seen_at INTEGER NOT NULL DEFAULT 0;
UPDATE devices SET uuid = randomblob(16), seen_at = coalesce(
    (SELECT max(played_at) FROM documents WHERE player_id = devices.player_id), created_at);

-- Whether the player has waved away the reminder to make a recovery key.
ALTER TABLE players ADD COLUMN declines_key INTEGER NOT NULL DEFAULT 0;

-- What lets a new device in, known by its SHA-256: a `link`, a `child-link`, or a recovery `key`.
CREATE TABLE passes (
    secret_hash BLOB PRIMARY KEY,
    player_id   INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    created_at  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX passes_by_player ON passes (player_id);

-- Where the server was last reached, for `harp link`.
CREATE TABLE server (
    id      INTEGER PRIMARY KEY CHECK (id = 1),
    address TEXT NOT NULL
) STRICT;
