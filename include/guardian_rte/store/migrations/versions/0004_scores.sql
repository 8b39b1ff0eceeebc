CREATE TABLE scores (
    snapshot text,
    edition  text,
    model    text,
    file     text,  -- its name, and the start of its hash
    accuracy float8 NOT NULL,
    pairs    integer NOT NULL,
    PRIMARY KEY (snapshot, edition, model, file)
);
