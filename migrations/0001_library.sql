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

-- The player's own words, for the spelling checker.
CREATE TABLE dictionary (
    folded TEXT PRIMARY KEY,
    word   TEXT NOT NULL
) STRICT;

-- The latest lines that each plugin has logged, in any story.
CREATE TABLE plugin_log (
    id      INTEGER PRIMARY KEY,
    plugin  TEXT NOT NULL,
    at      INTEGER NOT NULL,
    level   TEXT NOT NULL,
    message TEXT NOT NULL
) STRICT;
CREATE INDEX plugin_log_by_plugin ON plugin_log (plugin);

CREATE TABLE plugin_usage (
    plugin       TEXT PRIMARY KEY,
    calls        INTEGER NOT NULL,
    microseconds INTEGER NOT NULL
) STRICT;

-- What was spent stays spent, so this does not follow the path.
CREATE TABLE model_calls (
    at        INTEGER NOT NULL,
    story     BLOB,
    position  INTEGER NOT NULL,
    plugin    TEXT NOT NULL,
    model     TEXT NOT NULL,
    sent      INTEGER NOT NULL,
    cached    INTEGER NOT NULL,
    received  INTEGER NOT NULL,
    -- US dollars, or NULL where no price is known.
    cost      REAL,
    estimated INTEGER NOT NULL
) STRICT;
CREATE INDEX model_calls_by_story ON model_calls (story, position);
CREATE INDEX model_calls_by_time ON model_calls (at, cost);

-- Characters, personas, lorebooks and scenarios, with as much as a list of them shows.
CREATE TABLE vault (
    id         BLOB PRIMARY KEY,
    kind       TEXT NOT NULL CHECK (kind IN ('character', 'persona', 'lorebook', 'scenario')),
    name       TEXT NOT NULL,
    -- The name without case and typography, which it is found and sorted by.
    folded     TEXT NOT NULL,
    summary    TEXT NOT NULL,
    -- JSON lists.
    tags       TEXT NOT NULL,
    links      TEXT NOT NULL,
    picture    TEXT REFERENCES pictures,
    -- The hash of the file that it was imported from, until it is edited.
    origin     TEXT,
    revision   INTEGER NOT NULL,
    changed_at INTEGER NOT NULL,
    deleted    INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX vault_by_name ON vault (folded);
CREATE INDEX vault_by_origin ON vault (origin);

-- Apart from the vault, so that listing thousands of cards reads few pages.
CREATE TABLE vault_materials (
    id         BLOB PRIMARY KEY REFERENCES vault,
    searchable TEXT NOT NULL,
    material   TEXT NOT NULL
) STRICT;
CREATE INDEX cards_by_book ON vault_materials (lower(material ->> '$.character.linked_book'));

-- The vault assistant's conversation and pending changes, as one row of JSON.
CREATE TABLE assistant (
    id       INTEGER PRIMARY KEY CHECK (id = 1),
    revision INTEGER NOT NULL,
    record   TEXT NOT NULL
) STRICT;

-- Hashes of the lore that an item once had, so that a story's old copy does not undo an edit.
CREATE TABLE vault_past (
    item    BLOB NOT NULL REFERENCES vault,
    version TEXT NOT NULL,
    PRIMARY KEY (item, version)
) STRICT, WITHOUT ROWID;

CREATE TABLE stories (
    id                BLOB PRIMARY KEY,
    title             TEXT NOT NULL,
    cover             TEXT REFERENCES pictures,
    created_at        INTEGER NOT NULL,
    played_at         INTEGER NOT NULL,
    -- A deleted story keeps all of its rows until it is erased.
    deleted_at        INTEGER,
    -- These count changes, so that a reader knows when what it holds is out of date.
    play_revision     INTEGER NOT NULL DEFAULT 0,
    authored_revision INTEGER NOT NULL DEFAULT 0
) STRICT;

-- What is in a story's composer.
CREATE TABLE drafts (
    story BLOB PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    text  TEXT NOT NULL
) STRICT;

-- Background work that the player asked of a plugin and that failed, so that it can be retried.
CREATE TABLE failed_requests (
    story   BLOB NOT NULL REFERENCES stories ON DELETE CASCADE,
    plugin  TEXT NOT NULL,
    request TEXT NOT NULL,
    cause   TEXT NOT NULL,
    PRIMARY KEY (story, plugin)
) STRICT;

-- The pictures that a story refers to, which go with it when it is exported.
CREATE TABLE story_pictures (
    story BLOB NOT NULL REFERENCES stories,
    hash  TEXT NOT NULL REFERENCES pictures,
    PRIMARY KEY (story, hash)
) STRICT, WITHOUT ROWID;

-- What an author or the player wrote. It is not on the timeline, so it survives undo.
CREATE TABLE authored (
    story BLOB NOT NULL REFERENCES stories,
    kind  TEXT NOT NULL,
    id    TEXT NOT NULL,
    body  TEXT NOT NULL,
    -- Indexed, so that listing the stories reads no world or character whole.
    name  TEXT AS (CASE WHEN kind IN ('world', 'character') AND json_valid(body)
                        THEN body ->> 'name' END),
    UNIQUE (story, kind, id)
) STRICT;
CREATE INDEX authored_names ON authored (story, kind, name) WHERE name IS NOT NULL;
CREATE INDEX receipts_by_hash ON authored (id) WHERE kind = 'receipt';
CREATE INDEX receipts_by_line ON authored (body ->> 'line') WHERE kind = 'receipt';

-- The tree. Rows of turns, entries, writes and results change or go only when erased.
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
    -- The depth of the last imported turn on that path.
    imported      INTEGER,
    created_at    INTEGER NOT NULL
) STRICT;
CREATE INDEX turns_by_parent ON turns (parent, first_attempt);
CREATE INDEX turns_by_story ON turns (story);

-- At each position, the deepest turn on the path wins. That is how an edit works.
CREATE TABLE entries (
    -- Never used again after erasing, since sessions keep embeddings by it.
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    story    BLOB NOT NULL,
    position INTEGER NOT NULL,
    depth    INTEGER NOT NULL,
    turn     BLOB NOT NULL REFERENCES turns,
    hidden   INTEGER NOT NULL,
    words    INTEGER NOT NULL,
    tokens   INTEGER NOT NULL,
    -- The tokens of the path up to the end of this entry, when it was written.
    running  INTEGER NOT NULL,
    UNIQUE (story, position, depth, turn)
) STRICT;
CREATE INDEX entries_by_turn ON entries (turn);

-- Apart from entries, so that checking thousands of those against the path reads few pages.
CREATE TABLE wordings (
    entry INTEGER PRIMARY KEY REFERENCES entries,
    sent  TEXT,
    scene TEXT NOT NULL,
    body  TEXT NOT NULL
) STRICT;

-- Every field of play state that any turn of a story has written.
CREATE TABLE fields (
    id     INTEGER PRIMARY KEY,
    story  BLOB NOT NULL REFERENCES stories,
    -- The plugin whose own data this is, '' for shared state, '#chapters', '#badges' or
    -- '#illustrations'.
    owner  TEXT NOT NULL,
    -- The table of a shared record. For a plugin's data, the character that it was playing, or ''.
    kind   TEXT NOT NULL,
    record TEXT NOT NULL,
    name   TEXT NOT NULL,
    UNIQUE (story, owner, kind, record, name)
) STRICT;

-- A field's value is its last write on the path, in the order of depth, phase, plugin and step.
CREATE TABLE writes (
    id     INTEGER PRIMARY KEY,
    field  INTEGER NOT NULL REFERENCES fields,
    depth  INTEGER NOT NULL,
    turn   BLOB NOT NULL REFERENCES turns,
    -- 0: the player's correction. 1: the turn's own operations. 2: a job's result.
    phase  INTEGER NOT NULL,
    -- Whose result it is, in phase 2. Otherwise ''.
    plugin TEXT NOT NULL,
    -- That result's step.
    step   INTEGER NOT NULL,
    -- JSON, or NULL where the field was cleared.
    value  TEXT,
    UNIQUE (field, depth, turn, phase, plugin, step)
) STRICT;
CREATE INDEX writes_by_turn ON writes (turn);

-- Step 0: a plugin has followed up the path to this turn, and what lies deeper is pending.
-- Later steps are the results of its tasks.
CREATE TABLE results (
    story  BLOB NOT NULL,
    plugin TEXT NOT NULL,
    depth  INTEGER NOT NULL,
    turn   BLOB NOT NULL REFERENCES turns,
    step   INTEGER NOT NULL,
    id     BLOB NOT NULL,
    PRIMARY KEY (story, plugin, depth, turn, step)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_turn ON results (turn);

-- The turns from the root to the head, which is the deepest. Undo deletes one row.
CREATE TABLE path (
    story BLOB NOT NULL REFERENCES stories,
    depth INTEGER NOT NULL,
    turn  BLOB NOT NULL REFERENCES turns,
    PRIMARY KEY (story, depth)
) STRICT, WITHOUT ROWID;
CREATE INDEX path_by_turn ON path (turn);

-- Where the player has been, so that they can go back.
CREATE TABLE visits (
    turn BLOB PRIMARY KEY REFERENCES turns ON DELETE CASCADE,
    -- The child that was last undone.
    redo BLOB REFERENCES turns ON DELETE SET NULL,
    -- The head when the player left this reply for another attempt.
    tip  BLOB REFERENCES turns ON DELETE SET NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX visits_by_redo ON visits (redo);
CREATE INDEX visits_by_tip ON visits (tip);

-- Named places in the tree. The one that was last made or gone to has the highest id.
CREATE TABLE marks (
    id     INTEGER PRIMARY KEY,
    story  BLOB NOT NULL REFERENCES stories,
    name   TEXT NOT NULL,
    folded TEXT NOT NULL,
    kind   TEXT NOT NULL CHECK (kind IN ('checkpoint', 'branch')),
    turn   BLOB NOT NULL REFERENCES turns ON DELETE CASCADE,
    UNIQUE (story, folded)
) STRICT;
CREATE INDEX marks_by_turn ON marks (turn);

-- An entry as plugins rewrote it for the model, under a hash of the entry and of those plugins.
CREATE TABLE rewrites (
    story BLOB NOT NULL REFERENCES stories,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,
    UNIQUE (story, key)
) STRICT;

-- A text in the player's language, under a hash of the text, the plugin and its edition.
CREATE TABLE translations (
    id      INTEGER PRIMARY KEY,
    story   BLOB NOT NULL,
    key     TEXT NOT NULL,
    -- The turn that wrote its entry or, for a view's text, the head when it was shown.
    turn    BLOB NOT NULL REFERENCES turns ON DELETE CASCADE,
    of_view INTEGER NOT NULL,
    text    TEXT NOT NULL,
    UNIQUE (story, key)
) STRICT;
CREATE INDEX translations_by_turn ON translations (turn);
CREATE INDEX translations_of_views ON translations (story) WHERE of_view;

-- The inspector's records of the latest turns and jobs. There are few, so they have no index.
CREATE TABLE traces (
    id       INTEGER PRIMARY KEY,
    story    BLOB NOT NULL REFERENCES stories ON DELETE CASCADE,
    -- Not in the tree, if it failed. For a job, the turn that it followed.
    turn     BLOB NOT NULL,
    is_job   INTEGER NOT NULL,
    -- The positions of its action and its reply.
    first    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    -- A family's first record is whole, and the others are compressed against it.
    family   BLOB NOT NULL,
    is_whole INTEGER NOT NULL,
    size     INTEGER NOT NULL
) STRICT;

-- JSON, compressed with Zstandard.
CREATE TABLE trace_bodies (
    id    INTEGER PRIMARY KEY REFERENCES traces ON DELETE CASCADE,
    bytes BLOB NOT NULL
) STRICT;

-- When something was last erased. A record that began earlier may quote it, and is not stored.
CREATE TABLE traces_forgotten (
    story BLOB PRIMARY KEY REFERENCES stories ON DELETE CASCADE,
    at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The revisions of a story's authored records, for sync. The vault's are under the nil id.
CREATE TABLE ledgers (
    story      BLOB PRIMARY KEY,
    generation INTEGER NOT NULL,
    -- How many versions from other computers wait in it for the player to choose.
    conflicts  INTEGER NOT NULL,
    -- Where another computer's play has arrived, until the player has been told.
    branch     TEXT,
    body       TEXT NOT NULL
) STRICT;

-- What was erased for good, so that sync does not bring it back: a turn, or one entry that it added.
CREATE TABLE erased (
    story    BLOB NOT NULL REFERENCES stories,
    turn     BLOB NOT NULL,
    position INTEGER
) STRICT;
CREATE INDEX erased_by_story ON erased (story);

CREATE TABLE erased_stories (id BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- The rest is for search. It covers the whole tree, and what it finds is checked against the path.

-- The folded text of the entries at 32 positions, each as U+0001, its id, U+0002 and the text.
CREATE TABLE folded_pages (
    story BLOB NOT NULL REFERENCES stories,
    page  INTEGER NOT NULL,
    text  TEXT NOT NULL,
    UNIQUE (story, page)
) STRICT;

-- Which passages have each term. A rowid is an entry's id times 65,536, plus the passage's number.
-- Terms start with a tag for their story, so that no story's search reads another's.
CREATE VIRTUAL TABLE passage_terms USING fts5 (
    terms, content = '', detail = none, columnsize = 0, tokenize = ascii
);

-- The same for plugins' searchable data, by the write's id.
CREATE VIRTUAL TABLE data_terms USING fts5 (
    terms, content = '', detail = none, columnsize = 0, tokenize = ascii
);

-- A model's embeddings of an entry's passages, one after another, as signed bytes.
CREATE TABLE embeddings (
    story    BLOB NOT NULL,
    model    TEXT NOT NULL,
    entry    INTEGER NOT NULL REFERENCES entries,
    passages INTEGER NOT NULL,
    vectors  BLOB NOT NULL,
    UNIQUE (story, model, entry)
) STRICT;
CREATE INDEX embeddings_by_entry ON embeddings (entry);
