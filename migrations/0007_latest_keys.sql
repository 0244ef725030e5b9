-- The idempotency key of the latest write by each of the last few tabs, newest first and separated by spaces.
-- A browser whose reply was lost learns from them that a page includes its edit, and can take that edit back.
ALTER TABLE documents ADD COLUMN latest_keys TEXT NOT NULL DEFAULT '';
