/**
 * Revisions and decisions become the truth, and `records` what follows from them. No statement
 * rewrites every record, so a large catalogue needs no more room. `arc/assembly/upgrade.ts` finishes it.
 */
export const VERSION_2 = `
  -- 'archivelet' or 'repository'.
  ALTER TABLE sources ADD COLUMN kind TEXT NOT NULL DEFAULT 'archivelet';
  UPDATE sources SET kind = 'repository' WHERE instr(id, '.');
  -- The key that an archivelet's records came under, so that no lost registry frees its id.
  ALTER TABLE sources ADD COLUMN public_key TEXT;
  ALTER TABLE sources ADD COLUMN key_serial INTEGER NOT NULL DEFAULT 0;

  -- Archivelets' revisions as they came. A row goes when it is neither latest nor accepted.
  CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    -- Of the description and files. Empty for a withdrawal.
    digest TEXT NOT NULL,
    received INTEGER NOT NULL,
    -- As its archivelet gave it. Null for one that came before the upgrade, or from the journal.
    datestamp TEXT,
    item TEXT NOT NULL
  ) STRICT;
  CREATE TRIGGER revisions_never_change BEFORE UPDATE ON revisions BEGIN
    SELECT RAISE(ABORT, 'A revision never changes');
  END;

  -- One row for each record of an archivelet, whether readers see it or not.
  CREATE TABLE submissions (
    key TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    identifier TEXT NOT NULL,
    latest INTEGER NOT NULL,
    accepted INTEGER,
    -- Why readers do not get the latest revision: its kind, and the whole of it as JSON.
    kind TEXT,
    status TEXT,
    -- The citation that readers last saw of a withdrawn record, as JSON.
    citation TEXT
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX submissions_by_source ON submissions (source, identifier);
  CREATE INDEX submissions_held ON submissions (kind, source) WHERE kind IS NOT NULL;

  -- What an author has closed since the accepted revision, as JSON.
  CREATE TABLE restrictions (key TEXT PRIMARY KEY, restriction TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- Records that an archivelet publishes and Arc could not store.
  CREATE TABLE refusals (
    source TEXT NOT NULL,
    identifier TEXT NOT NULL,
    PRIMARY KEY (source, identifier)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE decisions (
    key TEXT NOT NULL,
    digest TEXT NOT NULL,
    -- The reason for a rejection. Null for an approval.
    rejection TEXT,
    PRIMARY KEY (key, digest)
  ) STRICT, WITHOUT ROWID;

  -- What curators have put in place of an author's values. arc/catalogue/correction.ts explains it.
  CREATE TABLE corrections (
    key TEXT NOT NULL,
    field TEXT NOT NULL,
    version INTEGER NOT NULL,
    until INTEGER,
    -- Fingerprints of the author's value and of the one here, which is JSON.
    original TEXT NOT NULL,
    digest TEXT NOT NULL,
    value TEXT,
    lost INTEGER NOT NULL,
    maker TEXT NOT NULL,
    note TEXT NOT NULL,
    time INTEGER NOT NULL,
    PRIMARY KEY (key, field, version)
  ) STRICT;

  -- The archivelets that skip review, for as long as they have this key.
  CREATE TABLE trusted (source TEXT PRIMARY KEY, trusted_key TEXT NOT NULL) STRICT, WITHOUT ROWID;

  -- What readers have said against records. A row goes once staff have dealt with it.
  CREATE TABLE reports (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    key TEXT NOT NULL,
    reason TEXT NOT NULL,
    text TEXT NOT NULL,
    contact TEXT NOT NULL
  ) STRICT;
  CREATE INDEX reports_by_key ON reports (key, reason, time);

  CREATE TABLE takedowns (
    key TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    reason TEXT NOT NULL,
    since INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX takedowns_by_source ON takedowns (source);
  -- Hashes by which a taken-down record is recognised under another key.
  CREATE TABLE takedown_marks (
    mark TEXT NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (mark, key)
  ) STRICT, WITHOUT ROWID;

  -- 0 while readers see the record; else 1 for withdrawn, 2 for taken down, 3 for blocked, 4 for erased.
  ALTER TABLE records RENAME COLUMN withdrawn TO hidden;
  ALTER TABLE records ADD COLUMN citation TEXT;
  UPDATE records SET (hidden, work, item) =
    (SELECT iif(reason IS NULL, 3, 2), work, item FROM removals WHERE record = records.id)
    WHERE id IN (SELECT record FROM removals);
  DROP INDEX records_by_identifier;
  CREATE INDEX records_by_identifier ON records (identifier) WHERE local;
  CREATE INDEX records_taken_down ON records (id) WHERE hidden = 2;

  -- 0 for a file that only an earlier revision names, so that its tab no longer has it.
  ALTER TABLE files ADD COLUMN in_tab INTEGER NOT NULL DEFAULT 1;
  -- Only for a file that the community holds for its author: its day, or '' once it is open.
  ALTER TABLE files ADD COLUMN held_until TEXT;
  CREATE INDEX files_held ON files (held_until) WHERE held_until IS NOT NULL;
  -- 1 while the bytes are not in the cache. The row stays, so that they count again once back.
  ALTER TABLE copies ADD COLUMN lost INTEGER NOT NULL DEFAULT 0;
  -- The version of the code that read the text. The index answers without reading past the text.
  ALTER TABLE texts ADD COLUMN extractor INTEGER NOT NULL DEFAULT 1;
  CREATE INDEX texts_by_extractor ON texts (sha256, extractor);
  -- In characters, for ranking. They are 0 until the record has been indexed anew, which begins now.
  ALTER TABLE facets ADD COLUMN title_length INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE facets ADD COLUMN abstract_length INTEGER NOT NULL DEFAULT 0;
  INSERT INTO facts SELECT 'rewrite-search', '1' WHERE EXISTS (SELECT 1 FROM records);

  -- Listed records that share a key with joins = 1 are one work. The other key is of their origin.
  CREATE TABLE work_keys (
    record INTEGER NOT NULL,
    key INTEGER NOT NULL,
    joins INTEGER NOT NULL,
    PRIMARY KEY (record, key)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX work_keys_by_key ON work_keys (key);

  INSERT INTO facts SELECT 'fill-authorships', '' WHERE EXISTS (SELECT 1 FROM records);
  -- Each author of each listed record. Who is one person is worked out from it on reading.
  CREATE TABLE authorships (
    record INTEGER NOT NULL,
    -- The name without accents, hyphens and middle initials, its last word first.
    stem TEXT NOT NULL,
    initials TEXT NOT NULL,
    orcid TEXT NOT NULL,
    spelling TEXT NOT NULL,
    -- The change with which the record first named this author so.
    since INTEGER NOT NULL,
    PRIMARY KEY (record, stem, initials, orcid)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX authorships_by_name ON authorships (stem, initials, orcid);
  CREATE INDEX authorships_by_orcid ON authorships (orcid) WHERE orcid != '';

  -- The DOIs that the community registers, and the queue of what DataCite has yet to hear.
  CREATE TABLE dois (
    key TEXT PRIMARY KEY,
    source TEXT NOT NULL,
    doi TEXT NOT NULL,
    -- 'new', 'sent' once DataCite may have it, or 'registered' once it resolves.
    stage TEXT NOT NULL,
    -- 1 if the administrator asked for it.
    asked INTEGER NOT NULL,
    -- 1 if it is one of DataCite's test service.
    trial INTEGER NOT NULL,
    -- Digests of what DataCite should hold, and of what it has confirmed.
    wanted TEXT NOT NULL DEFAULT '',
    sent TEXT NOT NULL DEFAULT '',
    -- 1 if it should not be findable there.
    hidden INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    fault TEXT,
    reason TEXT NOT NULL DEFAULT ''
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX dois_waiting ON dois (hidden DESC, failures, stage != 'registered') WHERE wanted != sent;
  -- The registered DOI, while readers may know it.
  ALTER TABLE records ADD COLUMN doi TEXT;

  -- Each path that an archivelet's record claims as a former address. The lowest turn holds it.
  CREATE TABLE former_addresses (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    -- A hash.
    path TEXT NOT NULL,
    source TEXT NOT NULL,
    -- 0 while only a revision that is held back names it.
    accepted INTEGER NOT NULL,
    -- Null until it is accepted and its archivelet is allowed.
    turn INTEGER,
    -- As JSON.
    addresses TEXT NOT NULL,
    UNIQUE (key, path)
  ) STRICT;
  CREATE INDEX former_addresses_by_path ON former_addresses (path, turn);
  CREATE INDEX former_addresses_by_source ON former_addresses (source);
  CREATE INDEX former_addresses_by_turn ON former_addresses (turn);
  -- The archivelets whose former addresses the administrator has allowed.
  CREATE TABLE address_sources (source TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

  -- Each record's use in a month, YYYY-MM. core/usage/figures.ts explains the columns.
  CREATE TABLE usage (
    record INTEGER NOT NULL,
    month TEXT NOT NULL,
    views INTEGER NOT NULL,
    downloads INTEGER NOT NULL,
    visits INTEGER NOT NULL,
    reads INTEGER NOT NULL,
    unfiltered INTEGER NOT NULL,
    PRIMARY KEY (record, month)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO usage SELECT record, strftime('%Y-%m', day * 86400, 'unixepoch'), 0, 0, 0, 0, sum(count)
    FROM reads GROUP BY 1, 2;
  -- Those who downloaded the file, each once a day. It decides what is popular.
  ALTER TABLE reads ADD COLUMN readers INTEGER NOT NULL DEFAULT 0;
  UPDATE reads SET readers = count WHERE day >= (SELECT max(day) FROM reads) - 30;

  -- What has been erased for good. arc/erasure/tables.ts says how each table is erased.
  CREATE TABLE erasures (key TEXT PRIMARY KEY, time INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  -- Hashes by which an erased record is recognised under another key.
  CREATE TABLE erased_marks (mark TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TABLE erased_files (
    sha256 TEXT PRIMARY KEY,
    -- 0 for one that is left to other records.
    refused INTEGER NOT NULL,
    -- 1 until its bytes have been looked for and deleted.
    on_disk INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE erased_archivelets (
    -- A hash of its id. It is also the id of its tombstones' source, whose kind is 'erased'.
    alias TEXT PRIMARY KEY,
    -- Its id, until all its records are erased.
    source TEXT,
    -- 1 if a file that another archivelet has is left to that one.
    spare INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE erasure_steps (step TEXT PRIMARY KEY, turn INTEGER NOT NULL) STRICT, WITHOUT ROWID;
  -- A tab's records that Arc will not store: erased ones, and new ones with an erased file.
  CREATE TABLE turned_away (
    source TEXT NOT NULL,
    identifier TEXT NOT NULL,
    revision TEXT NOT NULL,
    -- 0 once its author has withdrawn it.
    published INTEGER NOT NULL,
    PRIMARY KEY (source, identifier)
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE quotas (source TEXT PRIMARY KEY, bytes INTEGER NOT NULL) STRICT, WITHOUT ROWID;

  CREATE TABLE staff (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    -- 'administrator' or 'reviewer'.
    role TEXT NOT NULL,
    -- What a reviewer is limited to, as JSON.
    subjects TEXT NOT NULL,
    types TEXT NOT NULL,
    language TEXT NOT NULL,
    -- The hash of the token in their personal link.
    link TEXT NOT NULL UNIQUE
  ) STRICT, WITHOUT ROWID;
  -- The link that opened it. Empty for the operator's secret.
  ALTER TABLE sessions ADD COLUMN link TEXT NOT NULL DEFAULT '';

  -- The text in other languages than English, as JSON.
  ALTER TABLE actions ADD COLUMN translations TEXT NOT NULL DEFAULT '{}';
  ALTER TABLE actions ADD COLUMN actor TEXT NOT NULL DEFAULT 'operator';
  ALTER TABLE actions ADD COLUMN actor_name TEXT NOT NULL DEFAULT '';
  -- Hashes by which a repeat of its form is known, and the page to which that is sent.
  ALTER TABLE actions ADD COLUMN form TEXT;
  ALTER TABLE actions ADD COLUMN fields TEXT;
  ALTER TABLE actions ADD COLUMN next TEXT NOT NULL DEFAULT '';
  CREATE INDEX actions_by_form ON actions (form);
  CREATE INDEX actions_by_path ON actions (path);
  -- For an Undo, the id of the change that it undid.
  ALTER TABLE former_profiles ADD COLUMN undoes INTEGER;

  -- Who is owed which mail. The owner is one of the staff, or an archivelet.
  CREATE TABLE outbox (
    kind TEXT NOT NULL,
    owner TEXT NOT NULL,
    queued INTEGER NOT NULL,
    -- Null once it has been given up.
    due INTEGER,
    attempts INTEGER NOT NULL DEFAULT 0,
    -- Of the last attempt that failed.
    address TEXT NOT NULL DEFAULT '',
    fault TEXT,
    reason TEXT NOT NULL DEFAULT '',
    given_up INTEGER,
    PRIMARY KEY (kind, owner)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE subscriptions (
    source TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    language TEXT NOT NULL,
    -- The tokens of the links that confirm it and that end it.
    confirm TEXT NOT NULL UNIQUE,
    stop TEXT NOT NULL UNIQUE,
    asked INTEGER NOT NULL,
    confirmed INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  -- Requests for mail that nobody has confirmed. The first two are hashes.
  CREATE TABLE confirmations (
    stop TEXT PRIMARY KEY,
    mailbox TEXT NOT NULL,
    source TEXT NOT NULL,
    time INTEGER NOT NULL,
    refused INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE author_news (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    title TEXT NOT NULL,
    reason TEXT NOT NULL,
    time INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX author_news_by_source ON author_news (source, key);
  CREATE TABLE staff_notices (
    person TEXT PRIMARY KEY,
    frequency TEXT NOT NULL,
    language TEXT NOT NULL,
    feed TEXT NOT NULL,
    link TEXT NOT NULL,
    stop TEXT NOT NULL,
    mailbox TEXT NOT NULL,
    sent INTEGER NOT NULL,
    -- As JSON.
    told TEXT NOT NULL
  ) STRICT, WITHOUT ROWID;

  DROP VIEW cached_files;
  CREATE VIEW cached_files AS
    SELECT files.* FROM files JOIN copies USING (source, sha256, size)
    WHERE caching != 'link' AND NOT lost;
`;
