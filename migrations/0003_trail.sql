-- One paper book of a player's. `family` is its rulebook's id, and `name` is
-- empty for the book that the rulebook is named after. `is_untitled` says that
-- Harp made the name up, so another title of that name may be another book.
CREATE TABLE titles (
    id        INTEGER PRIMARY KEY,
    uuid      BLOB NOT NULL UNIQUE,
    player_id INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    family    TEXT NOT NULL,
    name      TEXT NOT NULL,
    folded    TEXT NOT NULL,
    is_untitled INTEGER NOT NULL DEFAULT 0,
    UNIQUE (player_id, family, folded)
) STRICT;

-- One hero in one title. It outlives the hero, so that the map does.
-- `reading` is what the hero's state calls this title.
CREATE TABLE attempts (
    id          INTEGER PRIMARY KEY,
    title_id    INTEGER NOT NULL REFERENCES titles ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    document_id INTEGER REFERENCES documents ON DELETE SET NULL,
    reading     INTEGER NOT NULL,
    UNIQUE (document_id, reading)
) STRICT;
CREATE INDEX attempts_by_title ON attempts (title_id, number);

CREATE TABLE visits (
    attempt_id INTEGER NOT NULL REFERENCES attempts ON DELETE CASCADE,
    id         INTEGER NOT NULL,
    section    TEXT NOT NULL,
    came_from  TEXT,
    parent     INTEGER,
    deaths     INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (attempt_id, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX visits_to ON visits (attempt_id, section, deaths);
CREATE INDEX visits_from ON visits (attempt_id, came_from, section, deaths);

-- What the player has written about a section, as JSON.
CREATE TABLE lore (
    title_id INTEGER NOT NULL REFERENCES titles ON DELETE CASCADE,
    section  TEXT NOT NULL,
    state    TEXT NOT NULL,
    PRIMARY KEY (title_id, section)
) STRICT, WITHOUT ROWID;

-- `state` is a whole character. An id is never used twice, so a stale tab cannot hit the wrong one.
CREATE TABLE bookmarks (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    name        TEXT NOT NULL,
    created_at  INTEGER NOT NULL,
    state       TEXT NOT NULL
) STRICT;
CREATE INDEX bookmarks_by_document ON bookmarks (document_id);

-- Where a step left its hero.
ALTER TABLE steps ADD COLUMN visit INTEGER;
ALTER TABLE steps ADD COLUMN section TEXT;
