-- Committed changes to rooms and matches that a busy server has yet to file in their tables.
CREATE TABLE intake (id INTEGER PRIMARY KEY, changes BLOB NOT NULL);
