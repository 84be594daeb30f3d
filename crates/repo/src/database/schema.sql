-- Format 1. Users query these tables, so columns may be added but never changed.

CREATE TABLE commits (
    id       INTEGER PRIMARY KEY,
    sha1     TEXT NOT NULL,
    parent   TEXT NOT NULL,    -- the commit that it was compared with; empty for a root commit
    author   TEXT NOT NULL,
    date     TEXT NOT NULL,
    subject  TEXT NOT NULL,
    engine   TEXT NOT NULL,
    verdicts INTEGER NOT NULL, -- whether its refactorings were judged
    UNIQUE (sha1, parent)
);

CREATE TABLE refactorings (
    commit_id   INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    number      INTEGER NOT NULL, -- its place in the commit's list, from 0
    type        TEXT NOT NULL,
    description TEXT NOT NULL,
    summary     TEXT NOT NULL,
    verdict     TEXT,
    reason      TEXT,
    part_of     INTEGER,          -- the number of the refactoring that it follows from
    PRIMARY KEY (commit_id, number)
);

CREATE TABLE locations (
    commit_id    INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    refactoring  INTEGER NOT NULL, -- its number
    side         TEXT NOT NULL,    -- 'before' or 'after'
    number       INTEGER NOT NULL, -- 0 is the main element
    file         TEXT NOT NULL,
    start_line   INTEGER NOT NULL,
    end_line     INTEGER NOT NULL,
    start_column INTEGER NOT NULL,
    end_column   INTEGER NOT NULL,
    element_type TEXT NOT NULL,
    role         TEXT NOT NULL,
    element      TEXT,
    PRIMARY KEY (commit_id, refactoring, side, number)
) WITHOUT ROWID;

CREATE TABLE skipped (
    commit_id INTEGER NOT NULL REFERENCES commits ON DELETE CASCADE,
    file      TEXT NOT NULL,
    reason    TEXT NOT NULL,
    PRIMARY KEY (commit_id, file, reason)
) WITHOUT ROWID;

-- What `history` has worked out. Its contents are private to one engine.
CREATE TABLE history_steps (
    question TEXT PRIMARY KEY,
    engine   TEXT NOT NULL,
    answer   TEXT NOT NULL
);
