-- The idempotency key of a document's latest write. A browser whose reply was lost learns from it
-- that a page includes its edit, and can take that edit back.
ALTER TABLE documents ADD COLUMN latest_key TEXT;
