-- `long_write` locks a player while a write that spans several transactions is under way. A player
-- who `is_deleted` has no device, and the purge removes their rows a few at a time.
ALTER TABLE players ADD COLUMN long_write INTEGER;
ALTER TABLE players ADD COLUMN is_deleted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_locked ON players (long_write) WHERE long_write IS NOT NULL;

-- The statements that roll a long write back, to be run newest first.
CREATE TABLE undo_log (
    id         INTEGER PRIMARY KEY,
    long_write INTEGER NOT NULL,
    statement  TEXT NOT NULL
) STRICT;
CREATE INDEX undo_log_by_write ON undo_log (long_write);

-- What a player stores, for the quota: the text of each row, and a fixed amount for its other columns and its indexes.
CREATE VIEW document_sizes AS SELECT id, player_id, 256 + octet_length(state)
    + coalesce((SELECT sum(64 + octet_length(changes)) FROM steps WHERE document_id = documents.id), 0)
    + coalesce((SELECT sum(96 + octet_length(state)) FROM bookmarks WHERE document_id = documents.id), 0)
    + coalesce((SELECT octet_length(text) FROM notes WHERE document_id = documents.id), 0) AS bytes
FROM documents;

CREATE VIEW attempt_sizes AS SELECT id, title_id, 256
    + coalesce((SELECT sum(96 + coalesce(octet_length(events), 0)) FROM visits WHERE attempt_id = attempts.id), 0) AS bytes
FROM attempts;

CREATE VIEW title_sizes AS SELECT id, player_id,
      coalesce((SELECT sum(bytes) FROM attempt_sizes WHERE title_id = titles.id), 0)
    + coalesce((SELECT sum(96 + octet_length(state)) FROM lore WHERE title_id = titles.id), 0) AS bytes
FROM titles;

CREATE VIEW player_sizes AS SELECT id,
      coalesce((SELECT sum(bytes) FROM document_sizes WHERE player_id = players.id), 0)
    + coalesce((SELECT sum(bytes) FROM title_sizes WHERE player_id = players.id), 0)
    + coalesce((SELECT sum(octet_length(text)) FROM rulebook_copies WHERE player_id = players.id), 0) AS bytes
FROM players;

-- The triggers below keep this equal to `player_sizes`, which is too slow to read at each tap.
-- REPLACE fires no trigger for the row that it deletes, so these tables take upserts instead.
-- They avoid `octet_length` where they can, since a host's own `sqlite3` may be too old for it.
ALTER TABLE players ADD COLUMN bytes INTEGER NOT NULL DEFAULT 0;
UPDATE players SET bytes = (SELECT bytes FROM player_sizes WHERE id = players.id);

CREATE TRIGGER document_added AFTER INSERT ON documents BEGIN
    UPDATE players SET bytes = bytes + 256 + length(CAST(new.state AS BLOB)) WHERE id = new.player_id;
END;
CREATE TRIGGER document_changed AFTER UPDATE OF state ON documents
WHEN length(CAST(new.state AS BLOB)) != length(CAST(old.state AS BLOB)) BEGIN
    UPDATE players SET bytes = bytes + length(CAST(new.state AS BLOB)) - length(CAST(old.state AS BLOB)) WHERE id = new.player_id;
END;
CREATE TRIGGER document_moved AFTER UPDATE OF player_id ON documents WHEN new.player_id != old.player_id BEGIN
    UPDATE players SET bytes = bytes + iif(id = new.player_id, 1, -1) * (SELECT bytes FROM document_sizes WHERE id = new.id)
    WHERE id IN (old.player_id, new.player_id);
END;
-- A cascade deletes children after their parent, when their own triggers can no longer find the
-- player. So a parent deletes them first.
CREATE TRIGGER document_deleted BEFORE DELETE ON documents BEGIN
    DELETE FROM steps WHERE document_id = old.id;
    DELETE FROM bookmarks WHERE document_id = old.id;
    DELETE FROM notes WHERE document_id = old.id;
    UPDATE players SET bytes = bytes - 256 - length(CAST(old.state AS BLOB)) WHERE id = old.player_id;
END;

CREATE TRIGGER step_added AFTER INSERT ON steps BEGIN
    UPDATE players SET bytes = bytes + 64 + length(CAST(new.changes AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = new.document_id);
END;
CREATE TRIGGER step_changed AFTER UPDATE OF changes ON steps BEGIN
    UPDATE players SET bytes = bytes + length(CAST(new.changes AS BLOB)) - length(CAST(old.changes AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = new.document_id);
END;
CREATE TRIGGER step_deleted AFTER DELETE ON steps BEGIN
    UPDATE players SET bytes = bytes - 64 - length(CAST(old.changes AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = old.document_id);
END;

CREATE TRIGGER bookmark_added AFTER INSERT ON bookmarks BEGIN
    UPDATE players SET bytes = bytes + 96 + length(CAST(new.state AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = new.document_id);
END;
CREATE TRIGGER bookmark_deleted AFTER DELETE ON bookmarks BEGIN
    UPDATE players SET bytes = bytes - 96 - length(CAST(old.state AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = old.document_id);
END;

CREATE TRIGGER notes_added AFTER INSERT ON notes BEGIN
    UPDATE players SET bytes = bytes + length(CAST(new.text AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = new.document_id);
END;
CREATE TRIGGER notes_changed AFTER UPDATE OF text ON notes BEGIN
    UPDATE players SET bytes = bytes + length(CAST(new.text AS BLOB)) - length(CAST(old.text AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = new.document_id);
END;
CREATE TRIGGER notes_deleted AFTER DELETE ON notes BEGIN
    UPDATE players SET bytes = bytes - length(CAST(old.text AS BLOB))
    WHERE id = (SELECT player_id FROM documents WHERE id = old.document_id);
END;

CREATE TRIGGER rulebook_copy_added AFTER INSERT ON rulebook_copies BEGIN
    UPDATE players SET bytes = bytes + length(CAST(new.text AS BLOB)) WHERE id = new.player_id;
END;
CREATE TRIGGER rulebook_copy_deleted AFTER DELETE ON rulebook_copies BEGIN
    UPDATE players SET bytes = bytes - length(CAST(old.text AS BLOB)) WHERE id = old.player_id;
END;

CREATE TRIGGER title_moved AFTER UPDATE OF player_id ON titles WHEN new.player_id != old.player_id BEGIN
    UPDATE players SET bytes = bytes + iif(id = new.player_id, 1, -1) * (SELECT bytes FROM title_sizes WHERE id = new.id)
    WHERE id IN (old.player_id, new.player_id);
END;
CREATE TRIGGER title_deleted BEFORE DELETE ON titles BEGIN
    DELETE FROM attempts WHERE title_id = old.id;
    DELETE FROM lore WHERE title_id = old.id;
END;

CREATE TRIGGER attempt_added AFTER INSERT ON attempts BEGIN
    UPDATE players SET bytes = bytes + 256 WHERE id = (SELECT player_id FROM titles WHERE id = new.title_id);
END;
CREATE TRIGGER attempt_moved AFTER UPDATE OF title_id ON attempts
WHEN (SELECT count(DISTINCT player_id) FROM titles WHERE id IN (old.title_id, new.title_id)) = 2 BEGIN
    UPDATE players SET bytes = bytes - (SELECT bytes FROM attempt_sizes WHERE id = new.id)
    WHERE id = (SELECT player_id FROM titles WHERE id = old.title_id);
    UPDATE players SET bytes = bytes + (SELECT bytes FROM attempt_sizes WHERE id = new.id)
    WHERE id = (SELECT player_id FROM titles WHERE id = new.title_id);
END;
CREATE TRIGGER attempt_deleted BEFORE DELETE ON attempts BEGIN
    DELETE FROM visits WHERE attempt_id = old.id;
    UPDATE players SET bytes = bytes - 256 WHERE id = (SELECT player_id FROM titles WHERE id = old.title_id);
END;

CREATE TRIGGER visit_added AFTER INSERT ON visits BEGIN
    UPDATE players SET bytes = bytes + 96 + coalesce(length(CAST(new.events AS BLOB)), 0)
    WHERE id = (SELECT player_id FROM attempts JOIN titles ON titles.id = title_id WHERE attempts.id = new.attempt_id);
END;
CREATE TRIGGER visit_changed AFTER UPDATE OF events ON visits BEGIN
    UPDATE players SET bytes = bytes + coalesce(length(CAST(new.events AS BLOB)), 0) - coalesce(length(CAST(old.events AS BLOB)), 0)
    WHERE id = (SELECT player_id FROM attempts JOIN titles ON titles.id = title_id WHERE attempts.id = new.attempt_id);
END;
CREATE TRIGGER visit_deleted AFTER DELETE ON visits BEGIN
    UPDATE players SET bytes = bytes - 96 - coalesce(length(CAST(old.events AS BLOB)), 0)
    WHERE id = (SELECT player_id FROM attempts JOIN titles ON titles.id = title_id WHERE attempts.id = old.attempt_id);
END;

CREATE TRIGGER lore_added AFTER INSERT ON lore BEGIN
    UPDATE players SET bytes = bytes + 96 + length(CAST(new.state AS BLOB))
    WHERE id = (SELECT player_id FROM titles WHERE id = new.title_id);
END;
CREATE TRIGGER lore_changed AFTER UPDATE OF state ON lore BEGIN
    UPDATE players SET bytes = bytes + length(CAST(new.state AS BLOB)) - length(CAST(old.state AS BLOB))
    WHERE id = (SELECT player_id FROM titles WHERE id = new.title_id);
END;
CREATE TRIGGER lore_deleted AFTER DELETE ON lore BEGIN
    UPDATE players SET bytes = bytes - 96 - length(CAST(old.state AS BLOB))
    WHERE id = (SELECT player_id FROM titles WHERE id = old.title_id);
END;
