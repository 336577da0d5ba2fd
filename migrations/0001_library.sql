-- Pictures are stored once, under their BLAKE3 hash.
CREATE TABLE pictures (
    hash  TEXT PRIMARY KEY,
    bytes BLOB NOT NULL
) STRICT;

-- Only what the player changed. Values are JSON. Keys to model servers are never stored here.
CREATE TABLE settings (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT;

CREATE TABLE stories (
    id                BLOB PRIMARY KEY,
    title             TEXT NOT NULL,
    cover             TEXT REFERENCES pictures,
    created_at        INTEGER NOT NULL,
    played_at         INTEGER NOT NULL,
    -- These count changes, so that a reader knows when what it holds is out of date.
    play_revision     INTEGER NOT NULL DEFAULT 0,
    authored_revision INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What an author or the player wrote. It is not on the timeline, so it survives undo.
CREATE TABLE authored (
    story BLOB NOT NULL REFERENCES stories,
    kind  TEXT NOT NULL,
    id    TEXT NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (story, kind, id)
) STRICT;

-- The tree. Rows of turns, entries, writes and results never change.
CREATE TABLE turns (
    id            BLOB PRIMARY KEY,
    story         BLOB NOT NULL REFERENCES stories,
    parent        BLOB REFERENCES turns,
    depth         INTEGER NOT NULL,
    kind          TEXT NOT NULL CHECK (kind IN ('opening', 'played', 'continued', 'corrected')),
    -- A turn and its retries share this: the id of the first of them.
    first_attempt BLOB NOT NULL,
    -- Entries and words on the path that ends here.
    length        INTEGER NOT NULL,
    words         INTEGER NOT NULL,
    created_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX turns_by_attempt ON turns (first_attempt);

-- At each position, the deepest turn on the path wins. That is how an edit works.
CREATE TABLE entries (
    story    BLOB NOT NULL,
    position INTEGER NOT NULL,
    depth    INTEGER NOT NULL,
    turn     BLOB NOT NULL REFERENCES turns,
    tokens   INTEGER NOT NULL,
    words    INTEGER NOT NULL,
    scene    TEXT NOT NULL,
    body     TEXT NOT NULL,
    UNIQUE (story, position, depth, turn)
) STRICT;
CREATE INDEX entries_by_turn ON entries (turn);

-- Every field of play state that any turn of a story has written.
CREATE TABLE fields (
    id     INTEGER PRIMARY KEY,
    story  BLOB NOT NULL REFERENCES stories,
    -- The plugin whose own data this is, or '' for shared state.
    owner  TEXT NOT NULL,
    -- The table of a shared record. For a plugin's data, the character that it was playing, or ''.
    kind   TEXT NOT NULL,
    record TEXT NOT NULL,
    name   TEXT NOT NULL,
    UNIQUE (story, owner, kind, record, name)
) STRICT;

-- A field's value is its last write on the path, in the order of depth, phase and plugin.
CREATE TABLE writes (
    field  INTEGER NOT NULL REFERENCES fields,
    depth  INTEGER NOT NULL,
    turn   BLOB NOT NULL REFERENCES turns,
    -- 0: the player's correction. 1: the turn's own operations. 2: a follow-up's result.
    phase  INTEGER NOT NULL,
    -- Whose result it is, in phase 2. Otherwise ''.
    plugin TEXT NOT NULL,
    -- JSON, or NULL where the field was cleared.
    value  TEXT,
    UNIQUE (field, depth, turn, phase, plugin)
) STRICT;
CREATE INDEX corrections_by_turn ON writes (turn) WHERE phase = 0;

-- A plugin has handled the path up to this turn. What lies deeper is its pending work.
CREATE TABLE results (
    story  BLOB NOT NULL,
    plugin TEXT NOT NULL,
    depth  INTEGER NOT NULL,
    turn   BLOB NOT NULL REFERENCES turns,
    id     BLOB NOT NULL,
    PRIMARY KEY (story, plugin, depth, turn)
) STRICT, WITHOUT ROWID;

-- The turns from the root to the head, which is the deepest. Undo deletes one row.
CREATE TABLE path (
    story BLOB NOT NULL REFERENCES stories,
    depth INTEGER NOT NULL,
    turn  BLOB NOT NULL REFERENCES turns,
    PRIMARY KEY (story, depth)
) STRICT, WITHOUT ROWID;

-- Where the player has been, so that they can go back.
CREATE TABLE visits (
    turn BLOB PRIMARY KEY REFERENCES turns,
    -- The child that was last undone.
    redo BLOB REFERENCES turns,
    -- The head when the player left this reply for another attempt.
    tip  BLOB REFERENCES turns
) STRICT, WITHOUT ROWID;
