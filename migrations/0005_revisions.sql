-- `revision` counts a document's writes, undo included, so it only rises. Every write after
-- revision `tab_since` came from the browser tab `tab`.
ALTER TABLE documents ADD COLUMN revision INTEGER NOT NULL DEFAULT 0;
ALTER TABLE documents ADD COLUMN tab TEXT;
ALTER TABLE documents ADD COLUMN tab_since INTEGER NOT NULL DEFAULT 0;
-- For a document that was imported, a SHA-256 of its file, and one of itself until it is changed.
ALTER TABLE documents ADD COLUMN import_file BLOB;
ALTER TABLE documents ADD COLUMN import_digest BLOB;

-- The same in every export of an attempt, so that an import knows it again.
ALTER TABLE attempts ADD COLUMN export_id BLOB;

-- What a browser files waiting edits under: the player's own id, then those of any players who
-- were merged into this one, separated by spaces.
ALTER TABLE players ADD COLUMN public_ids TEXT NOT NULL DEFAULT '';
UPDATE players SET public_ids = lower(hex(randomblob(8)));

-- The tokens of devices that were signed out, so that they can be told.
CREATE TABLE signed_out (
    token_hash BLOB PRIMARY KEY,
    player_id  INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX signed_out_by_player ON signed_out (player_id);
