-- A player's own rulebook as it stood when a hero set out, with `extends`
-- resolved. It never changes: `id` holds a digest of `text`.
CREATE TABLE rulebook_copies (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    id        TEXT NOT NULL,
    text      TEXT NOT NULL,
    PRIMARY KEY (player_id, id)
) STRICT;
