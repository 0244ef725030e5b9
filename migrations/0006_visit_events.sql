-- What happened during a visit, as a JSON array: foes met, items found. NULL if nothing did.
ALTER TABLE visits ADD COLUMN events TEXT;
CREATE INDEX visits_with_events ON visits (attempt_id, section) WHERE events IS NOT NULL;

-- The heroes whose earlier visits have yet to get their events. Harp reads their journals when it
-- starts, and deletes each row as it goes.
CREATE TABLE unread_journals (
    document_id INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE
) STRICT;
INSERT INTO unread_journals
SELECT DISTINCT document_id FROM attempts
WHERE document_id IS NOT NULL AND EXISTS (SELECT 1 FROM visits WHERE attempt_id = attempts.id);
