CREATE TABLE articles (
    id           text COLLATE "C" PRIMARY KEY,
    day          date NOT NULL,
    published    timestamptz NOT NULL,
    modified     timestamptz NOT NULL,  -- -infinity when the result has none
    has_body     boolean NOT NULL,
    has_tags     boolean NOT NULL,
    hash         bytea NOT NULL,
    fetched_at   timestamptz NOT NULL,  -- when the API last returned it, or else when it was imported
    checked_at   timestamptz NOT NULL,  -- when the API was last asked about it, or -infinity
    missing      boolean NOT NULL DEFAULT false,  -- not found at the last check, but not withdrawn
    withdrawn_at timestamptz,
    result       json NOT NULL
);
CREATE INDEX ON articles (day);
CREATE INDEX ON articles (checked_at, id);
CREATE INDEX ON articles (id) WHERE missing;

-- Several times faster than the default, but not in every build of Postgres.
DO $$ BEGIN
    ALTER TABLE articles ALTER result SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

-- A summary of each day's articles, so that finding pending work reads none of them.
CREATE TABLE days (
    day         date PRIMARY KEY,
    articles    integer NOT NULL,
    withdrawn   integer NOT NULL,
    fingerprint bigint NOT NULL  -- the XOR of the day's marks, which needs no order and undoes itself
);

CREATE FUNCTION mark(hash bytea, withdrawn boolean) RETURNS bigint LANGUAGE sql IMMUTABLE
RETURN ('x' || encode(substr(hash, CASE WHEN withdrawn THEN 9 ELSE 1 END, 8), 'hex'))::bit(64)::bigint;

CREATE FUNCTION summarise_days() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    added text := 'SELECT day, hash, withdrawn_at IS NOT NULL AS gone, 1 AS sign FROM added';
    removed text := 'SELECT day, hash, withdrawn_at IS NOT NULL AS gone, -1 AS sign FROM removed';
BEGIN
    EXECUTE '
        INSERT INTO days
        SELECT day, sum(sign * (NOT gone)::int), sum(sign * gone::int), bit_xor(mark(hash, gone))
        FROM (' || CASE TG_OP WHEN 'INSERT' THEN added WHEN 'DELETE' THEN removed
                   ELSE added || ' UNION ALL ' || removed END || ') AS changes
        GROUP BY day HAVING bit_xor(mark(hash, gone)) <> 0
        ON CONFLICT (day) DO UPDATE SET
            articles = days.articles + excluded.articles,
            withdrawn = days.withdrawn + excluded.withdrawn,
            fingerprint = days.fingerprint # excluded.fingerprint';
    RETURN NULL;
END $$;

CREATE TRIGGER inserted AFTER INSERT ON articles REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION summarise_days();
CREATE TRIGGER updated AFTER UPDATE ON articles REFERENCING OLD TABLE AS removed NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION summarise_days();
CREATE TRIGGER deleted AFTER DELETE ON articles REFERENCING OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION summarise_days();

-- Results that were seen but never stored.
CREATE TABLE refused (
    name   text COLLATE "C" PRIMARY KEY,  -- the id, or else where the result was found
    reason text NOT NULL
);

CREATE TABLE purged (
    id           text COLLATE "C" PRIMARY KEY,
    barred       boolean NOT NULL,  -- purged by id, so never stored again
    withdrawn_at timestamptz
);

-- One row each for the news, the edits and every unfinished range.
CREATE TABLE scans (
    name       text PRIMARY KEY,
    since      timestamptz NOT NULL,
    until      timestamptz NOT NULL,
    instant    timestamptz NOT NULL,  -- everything from `since` to just before this has been read
    crowd      jsonb,
    remaining  integer,
    counts     jsonb NOT NULL,
    started_at timestamptz NOT NULL
);

CREATE TABLE watermark (
    single  boolean PRIMARY KEY DEFAULT true CHECK (single),
    origin  timestamptz NOT NULL,
    instant timestamptz NOT NULL
);

CREATE TABLE complete_days (day date PRIMARY KEY);

CREATE TABLE calls (
    day     date,
    purpose text,
    count   integer NOT NULL,
    last_at timestamptz NOT NULL,
    PRIMARY KEY (day, purpose)
);

CREATE TABLE builds (
    edition     text,
    day         date,
    fingerprint bigint NOT NULL,  -- of the articles that it read
    recipe      text NOT NULL,    -- a hash of the rules and models that it used
    counts      jsonb NOT NULL,
    built_at    timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (edition, day)
);

CREATE TABLE pairs (
    edition    text,
    day        date,
    key        bigint,            -- the same for pairs that differ only in case, spacing or punctuation
    couple     integer NOT NULL,  -- shared with one pair of the other label on this day
    repeats_on bigint[] NOT NULL, -- the couple is not published if an earlier day has one of these
    label      boolean NOT NULL,
    text       text NOT NULL,
    hypothesis text NOT NULL,
    article    text COLLATE "C" NOT NULL,
    kind       text,
    edited     boolean NOT NULL,
    score      float8,
    PRIMARY KEY (edition, day, key),
    FOREIGN KEY (edition, day) REFERENCES builds ON DELETE CASCADE
);

CREATE TABLE verdicts (
    key   bytea,  -- a hash of the exact text and hypothesis
    model text,
    score float8 NOT NULL,
    PRIMARY KEY (key, model)
);
