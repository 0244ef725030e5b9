-- The roster is documents of kind 'creature'. This index covers a search, which therefore reads no stat block.
CREATE INDEX roster_by_name ON documents (player_id, state ->> 'search_name', state ->> 'side')
    WHERE kind = 'creature' AND deleted_at IS NULL;
CREATE INDEX roster_party ON documents (player_id)
    WHERE kind = 'creature' AND deleted_at IS NULL AND state ->> 'side' = 'party';
CREATE INDEX roster_trash ON documents (player_id, deleted_at)
    WHERE kind = 'creature' AND deleted_at IS NOT NULL;

-- The players' view of an encounter. Its secret is stored as it is, since the encounter's page shows it again.
CREATE TABLE shared_views (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    secret      TEXT NOT NULL UNIQUE
) STRICT;

-- The last few conditions that a player typed in their own words.
CREATE TABLE recent_conditions (
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    text      TEXT NOT NULL COLLATE NOCASE,
    used_at   INTEGER NOT NULL,
    PRIMARY KEY (player_id, text)
) STRICT, WITHOUT ROWID;
