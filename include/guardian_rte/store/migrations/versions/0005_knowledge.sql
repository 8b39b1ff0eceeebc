-- The index that `ask` reads. Nothing in the pipeline writes to it, but purging an article cascades here.
CREATE TABLE indexed_days (
    day         date PRIMARY KEY,
    fingerprint bigint NOT NULL,
    version     integer NOT NULL
);

CREATE TABLE indexed_articles (
    id        text COLLATE "C" PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    day       date NOT NULL,
    published timestamptz NOT NULL,
    section   text NOT NULL,
    headline  text NOT NULL,
    authors   text[] NOT NULL,
    mentions  text NOT NULL  -- every name in it, as ' Ann Lee | Leeds '
);
CREATE INDEX ON indexed_articles (day);
CREATE INDEX ON indexed_articles (section, day);
CREATE INDEX ON indexed_articles USING gin (authors);
CREATE INDEX ON indexed_articles USING gin (string_to_array(mentions, ' '));

-- What a phrase of a question may stand for.
CREATE TABLE known_names (
    key     text COLLATE "C",  -- the phrase, in lower case and with no accents
    kind    text,              -- section, author, person, place, organisation or name
    name    text COLLATE "C",
    uses    integer NOT NULL,  -- in the articles that were indexed along with its first use
    article text COLLATE "C" NOT NULL REFERENCES articles ON DELETE CASCADE,
    PRIMARY KEY (key, kind, name)
);
CREATE INDEX ON known_names (name, kind);
CREATE INDEX ON known_names (article);
