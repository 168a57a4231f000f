-- A text without punctuation is one sentence, which must not be repeated whole beside each of its uses. These macros cut
-- it as sample.Quote does: from 5,001 characters on, to whole words within about 300 characters of the use.
CREATE OR REPLACE MACRO _before_use(text, char_start) AS CASE
    WHEN char_start > 300 THEN '… ' || regexp_replace(substr(text, char_start - 299, 300), '^[^ ]* ', '')
    ELSE substr(text, 1, char_start)
END;
COMMENT ON MACRO _before_use IS 'Internal: what a passage of a very long sentence has before its word.';

CREATE OR REPLACE MACRO _passage(text, char_start, char_end) AS CASE
    WHEN length(text) > 5000 THEN _before_use(text, coalesce(char_start, 0))
        || substr(text, coalesce(char_start, 0) + 1, coalesce(char_end - char_start, 0) + 300)
        || CASE WHEN length(text) > coalesce(char_end, 0) + 300 THEN regexp_extract(substr(text, coalesce(char_end, 0) + 301, 300), '^([^ ]*) ', 1) || ' …' ELSE '' END
    ELSE text
END;
COMMENT ON MACRO _passage IS 'Internal: a sentence, or of a very long one the part around a use.';

CREATE OR REPLACE MACRO _passage_shift(text, char_start) AS CASE
    WHEN length(text) > 5000 THEN (length(_before_use(text, char_start)) - char_start)::INTEGER
    ELSE 0
END;
COMMENT ON MACRO _passage_shift IS 'Internal: what to add to the offsets of a use in its sentence, to get those in its _passage.';
