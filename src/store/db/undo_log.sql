-- While `recording` holds a long write's id, these triggers log a statement that reverses each change.
--
-- They cover only what a long write may change before its last slice. Rows that it adds under a new
-- document or attempt need no entry, since they go with their parent. It deletes no document, title
-- or attempt, because another player's row could take that id before the rollback.
CREATE TEMP TABLE recording (long_write INTEGER NOT NULL);

-- The document expires, and the purge deletes it.
CREATE TEMP TRIGGER undo_document_added AFTER INSERT ON documents BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('UPDATE documents SET deleted_at = 0, import_file = NULL WHERE uuid = %s', quote(new.uuid))
    FROM recording;
END;
CREATE TEMP TRIGGER undo_document_changed AFTER UPDATE OF player_id, deleted_at ON documents BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('UPDATE documents SET player_id = %d, deleted_at = %s WHERE uuid = %s',
               old.player_id, quote(old.deleted_at), quote(old.uuid))
    FROM recording;
END;

CREATE TEMP TRIGGER undo_title_added AFTER INSERT ON titles BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write, format('DELETE FROM titles WHERE id = %d', new.id)
    FROM recording;
END;
CREATE TEMP TRIGGER undo_title_changed AFTER UPDATE ON titles BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('UPDATE titles SET player_id = %d, family = %Q, name = %Q, folded = %Q, is_untitled = %d WHERE id = %d',
               old.player_id, old.family, old.name, old.folded, old.is_untitled, old.id)
    FROM recording;
END;

-- A statement is run again for as long as it changes several rows, so the visits go a few at a time.
CREATE TEMP TRIGGER undo_attempt_added AFTER INSERT ON attempts BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write, format('DELETE FROM attempts WHERE id = %d', new.id)
    FROM recording;
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('DELETE FROM visits WHERE attempt_id = %d AND id IN (SELECT id FROM visits WHERE attempt_id = %d LIMIT 100)',
               new.id, new.id)
    FROM recording;
END;
CREATE TEMP TRIGGER undo_attempt_changed AFTER UPDATE OF title_id, number ON attempts BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('UPDATE attempts SET title_id = %d, number = %d WHERE id = %d', old.title_id, old.number, old.id)
    FROM recording;
END;

CREATE TEMP TRIGGER undo_lore_added AFTER INSERT ON lore BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('DELETE FROM lore WHERE title_id = %d AND section = %Q', new.title_id, new.section)
    FROM recording;
END;
CREATE TEMP TRIGGER undo_lore_changed AFTER UPDATE ON lore BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('UPDATE lore SET state = %Q WHERE title_id = %d AND section = %Q', old.state, old.title_id, old.section)
    FROM recording;
END;
CREATE TEMP TRIGGER undo_lore_deleted AFTER DELETE ON lore BEGIN
    INSERT INTO undo_log (long_write, statement) SELECT long_write,
        format('INSERT INTO lore (title_id, section, state) VALUES (%d, %Q, %Q)', old.title_id, old.section, old.state)
    FROM recording;
END;
