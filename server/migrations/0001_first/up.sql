-- "BULL", so that no other program's database is taken for ours.
PRAGMA application_id = 1112886348;

-- A player with no name has a numbered one. The likenesses keep look-alike names apart.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    key BLOB NOT NULL UNIQUE,
    name TEXT,
    likeness_a TEXT,
    likeness_b TEXT
);
CREATE INDEX players_by_likeness_a ON players (likeness_a) WHERE likeness_a IS NOT NULL;
CREATE INDEX players_by_likeness_b ON players (likeness_b) WHERE likeness_b IS NOT NULL;

CREATE TABLE ratings (
    player INTEGER NOT NULL,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    rated_at INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (game, rating DESC, player);

-- What the operator has imposed: "ban" or "mute". A ban may cover a network too.
CREATE TABLE sanctions (
    key BLOB NOT NULL,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    network TEXT,
    PRIMARY KEY (key, kind)
) WITHOUT ROWID;

-- What games are played with, such as card sets, by SHA-256.
CREATE TABLE contents (hash BLOB PRIMARY KEY NOT NULL, bytes BLOB NOT NULL);

CREATE TABLE setups (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    settings TEXT NOT NULL,
    content BLOB NOT NULL,
    UNIQUE (game, rules_version, settings, content)
);

-- Open rooms. A code is its six characters as one big-endian number.
CREATE TABLE rooms (
    code INTEGER PRIMARY KEY,
    setup INTEGER NOT NULL,
    state BLOB NOT NULL,
    tape BLOB NOT NULL
);
CREATE TABLE audiences (code INTEGER PRIMARY KEY, audience BLOB NOT NULL);
CREATE TABLE unreadable_rooms (code INTEGER, setup INTEGER, state BLOB, tape BLOB);

-- Finished matches. A public one has no witnesses: anyone may replay it.
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    setup INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    winner INTEGER,
    ending TEXT NOT NULL,
    witnesses BLOB,
    tape BLOB NOT NULL
);
CREATE TABLE seats (
    match_id INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    rating INTEGER,
    rating_change INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player, match_id);

-- One row, so that a deleted match's number is never given to another.
CREATE TABLE retention (last_deleted INTEGER PRIMARY KEY);
INSERT INTO retention VALUES (0);
