-- Copied from the article, so that publishing reads no article.
ALTER TABLE pairs ADD url text, ADD section text;
UPDATE pairs SET url = "webUrl", section = "sectionId"
FROM articles, json_to_record(result) AS ("webUrl" text, "sectionId" text) WHERE id = article;

-- The pairs that the last publish left out to keep the splits apart.
CREATE TABLE crossings (
    edition text,
    key     bigint,
    PRIMARY KEY (edition, key)
);
