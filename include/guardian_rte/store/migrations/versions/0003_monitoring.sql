-- Postgres would take whatever follows a < for markup, and leave it out.
CREATE FUNCTION words_of(text text, hypothesis text) RETURNS tsvector LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN to_tsvector('simple', translate(text || ' ' || hypothesis, '<>/', '   '));
CREATE INDEX pairs_words ON pairs USING gin (words_of(text, hypothesis));

-- When publishing last finished, whether or not it made a version.
CREATE TABLE published (
    single  boolean PRIMARY KEY DEFAULT true CHECK (single),
    instant timestamptz NOT NULL,
    version text NOT NULL,
    state   text NOT NULL  -- a hash of the builds that the version was found to hold
);
