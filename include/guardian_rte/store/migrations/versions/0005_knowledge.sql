-- The index that `ask` reads. Nothing in the pipeline writes to it, but purging an article clears its traces here.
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
    article text COLLATE "C" NOT NULL,  -- one that has the name, so that the name can go with the last of them
    PRIMARY KEY (key, kind, name)
);
CREATE INDEX ON known_names (name, kind);
CREATE INDEX ON known_names (article);

CREATE FUNCTION articles_with(kind text, name text) RETURNS SETOF text LANGUAGE sql STABLE AS $$
    SELECT id FROM indexed_articles WHERE $1 = 'section' AND section = $2
    UNION ALL SELECT id FROM indexed_articles WHERE $1 = 'author' AND authors @> ARRAY[$2]
    UNION ALL SELECT id FROM indexed_articles WHERE $1 NOT IN ('section', 'author')
        AND string_to_array(mentions, ' ') @> string_to_array($2, ' ') AND strpos(mentions, ' ' || $2 || ' ') > 0
$$ SET search_path FROM CURRENT;

-- The names that only these articles had, and have no longer.
CREATE FUNCTION forget_names(changed text[]) RETURNS void LANGUAGE sql SET search_path FROM CURRENT AS $$
    UPDATE known_names SET article = (SELECT coalesce(min(id), '') FROM articles_with(kind, name COLLATE "default") AS id)
    WHERE article = ANY(changed) AND NOT EXISTS (
        SELECT FROM indexed_articles WHERE id = article AND CASE kind
            WHEN 'section' THEN section = name WHEN 'author' THEN name = ANY(authors)
            ELSE strpos(mentions, ' ' || name || ' ') > 0 END);
    DELETE FROM known_names WHERE article = ''
$$;

CREATE FUNCTION unindex() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM forget_names(array(SELECT id FROM removed));
    -- A day that is loaded again would otherwise match its old fingerprint.
    DELETE FROM indexed_days WHERE day IN (SELECT day FROM removed);
    RETURN NULL;
END $$;
CREATE TRIGGER unindexed AFTER DELETE ON articles REFERENCING OLD TABLE AS removed
    FOR EACH STATEMENT EXECUTE FUNCTION unindex();
