-- A field's name counts without its case, spaces and marks, so that author_name and Author Name are one.
CREATE OR REPLACE MACRO _author_rank(field) AS nullif(list_position(
    ['author', 'creator', 'authorname', 'speaker', 'authors', 'authorid', 'writer', 'speakername', 'speakerid', 'auteur', 'autor', 'autore', 'verfasser'],
    regexp_replace(lower(field), '[[:punct:][:space:][:digit:]]', '', 'g')), 0);
COMMENT ON MACRO _author_rank IS 'Internal: the place of a field among those that name a document''s author, the surest first; NULL for any other.';

-- Catalogues write Anonymous, NA and the like where they know no author, and such texts must not pass for one author's.
CREATE OR REPLACE MACRO _unit_value(field, text) AS CASE
    WHEN _author_rank(field) IS NOT NULL AND regexp_full_match(lower(text),
        '[^\pL\pN]*(author )?(anon|an[oó]n[iy]m\pL*|unknown|unbekannt|inconnu|various|no|none|null|n/?a|n\. ?n)?( author)?[^\pL\pN]*') THEN ''
    ELSE regexp_replace(lower(trim(coalesce(text, ''))), '\s+', ' ', 'g')
END;
COMMENT ON MACRO _unit_value IS 'Internal: a field''s value as the name of a unit, whatever its case; empty if it names nobody.';

CREATE OR REPLACE MACRO _field_value(meta, field) AS meta->>(list_filter(json_keys(meta), lambda _key: lower(_key) = lower(field))[1]);
COMMENT ON MACRO _field_value IS 'Internal: a document''s value of a field, whose name may be in another case.';
