-- Format 3: what people judged belongs to a corpus, a corpus follows its files, and a claim without evidence is NULL.
-- After this script, the program works out each run's judged_senses, judged_shares, judged_changes and judged_agreement again.
--
-- DuckDB cannot commit a transaction that changes a table's rows and then alters the table. An upgrade is one transaction,
-- so no script may alter a table whose rows an earlier script changes, as that of format 2 does with runs and corpora.

CREATE TABLE spelling_files (
    corpus VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    path VARCHAR NOT NULL,
    rules JSON NOT NULL
);
COMMENT ON TABLE spelling_files IS 'A file that a corpus''s spelling map is made of. A map from before format 3 has none.';
COMMENT ON COLUMN spelling_files.corpus IS 'The corpus.';
COMMENT ON COLUMN spelling_files.position IS 'Its place in the order in which the files were given, from 1.';
COMMENT ON COLUMN spelling_files.path IS 'Where it lay.';
COMMENT ON COLUMN spelling_files.rules IS 'Those of its rules that no later file has overruled.';

ALTER TABLE corpus_paths ADD COLUMN earlier_paths VARCHAR[] DEFAULT [];
COMMENT ON COLUMN corpus_paths.earlier_paths IS 'Where it lay before it was moved. Earlier runs name those paths.';

ALTER TABLE ingests ADD COLUMN command VARCHAR DEFAULT 'ingest';
COMMENT ON COLUMN ingests.command IS 'ingest, or drop where documents were removed.';
COMMENT ON COLUMN run_commands.command IS 'ingest, drop, train, import or analyse. lexshift run is an ingest and a train.';
COMMENT ON COLUMN run_warnings.step IS 'ingest, train, or the analysis that gave it, such as test.';
COMMENT ON COLUMN period_pairs.headline IS 'Whether it is the first period against the last, in each group.';
COMMENT ON COLUMN documents.doc_id IS 'Unique in the file. A moved or renamed text keeps it, and a changed one gets a new one.';

CREATE TABLE ingest_warnings (
    corpus VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    subject VARCHAR NOT NULL,
    doc_id BIGINT,
    path VARCHAR
);
COMMENT ON TABLE ingest_warnings IS 'Something that an ingest found to doubt, and that still holds. A run takes those of its texts into run_warnings.';
COMMENT ON COLUMN ingest_warnings.corpus IS 'The corpus.';
COMMENT ON COLUMN ingest_warnings.kind IS 'span of years, rival year, edition year, unread date, stray year, serial year, overruled name, doubtful span, bad file, skipped file, copy or old copy.';
COMMENT ON COLUMN ingest_warnings.subject IS 'The document or file, as the warning names it.';
COMMENT ON COLUMN ingest_warnings.doc_id IS 'The document; NULL for a file that gave none.';
COMMENT ON COLUMN ingest_warnings.path IS 'For such a file, the PATH that it came with.';

COMMENT ON TABLE onset_uses IS 'An early example from a sample of what rises or appears in a turn, or a late one of what goes. An entry has the first and last uses.';
COMMENT ON COLUMN onset_uses.number IS 'Its place among the examples, from 1: forward in time, or backward for what goes.';
COMMENT ON COLUMN corpora.tokenisation IS 'prose, cased prose (with --keep-case) or tokenized.';

-- Judged uses. Format 2 has a copy of a use for each run, and may have given one use several identifiers.
-- Two data sets may also have brought different passages under one identifier; the later then gets its run's name after it.

CREATE TEMP TABLE _uses_by_run AS
WITH located AS (
    SELECT u.run, u.word, u.identifier, s.position, s.text AS sentence, u.char_start - strpos(u.text, s.text) + 1 AS sentence_offset
    FROM judged_uses u
    JOIN (SELECT doc_id, position, text FROM sentences UNION ALL SELECT doc_id, position, text FROM retired_sentences) s USING (doc_id)
    WHERE strpos(u.text, s.text) BETWEEN 1 AND u.char_start + 1 AND strpos(u.text, s.text) + length(s.text) > u.char_end
    QUALIFY count(*) OVER (PARTITION BY u.run, u.word, u.identifier) = 1
), brought AS (
    SELECT u.run, u.word, u.identifier, r.corpus, r.position, list_distinct(string_split(u.text, ' ')) AS words
    FROM judged_uses u JOIN runs r USING (run) WHERE u.doc_id IS NULL
), namesakes AS (
    SELECT a.run, a.word, a.identifier,
        arg_min(b.run, b.position) FILTER (2 * len(list_intersect(a.words, b.words)) >= least(len(a.words), len(b.words))) AS first_with_passage,
        arg_min(b.run, b.position) AS first_with_identifier
    FROM brought a JOIN brought b ON a.corpus IS NOT DISTINCT FROM b.corpus AND a.word = b.word AND a.identifier = b.identifier GROUP BY ALL
)
SELECT u.*, r.corpus, r.position AS run_position, (SELECT list(p.period ORDER BY p.position) FROM periods p WHERE p.run = u.run) AS run_periods,
    l.position, l.sentence, l.sentence_offset,
    if(l.position IS NULL, if(n.first_with_passage <> n.first_with_identifier, u.identifier || '@' || n.first_with_passage, u.identifier),
        first(u.identifier) OVER (PARTITION BY r.corpus, u.doc_id, l.position, l.sentence_offset, u.char_end - u.char_start ORDER BY r.position, u.identifier)) AS joined_identifier,
    if(l.position IS NULL, u.word,
        first(u.word) OVER (PARTITION BY r.corpus, u.doc_id, l.position, l.sentence_offset, u.char_end - u.char_start ORDER BY r.position, u.identifier)) AS joined_word
FROM judged_uses u LEFT JOIN runs r USING (run) LEFT JOIN located l USING (run, word, identifier) LEFT JOIN namesakes n USING (run, word, identifier);

CREATE TEMP TABLE _judgments_as_named AS
SELECT j.* REPLACE (
        coalesce(a.joined_word, j.word) AS word,
        least(coalesce(a.joined_identifier, j.identifier), coalesce(b.joined_identifier, j.other_identifier)) AS identifier,
        if(j.other_identifier IS NULL, NULL, greatest(coalesce(a.joined_identifier, j.identifier), coalesce(b.joined_identifier, j.other_identifier))) AS other_identifier),
    r.corpus, r.position AS run_position, j.rowid AS place
FROM judgments j LEFT JOIN runs r USING (run)
LEFT JOIN _uses_by_run a ON a.run = j.run AND a.word = j.word AND a.identifier = j.identifier
LEFT JOIN _uses_by_run b ON b.run = j.run AND b.word = j.word AND b.identifier = j.other_identifier;

-- Files in different folders whose one name tells no person, as ana/sample.csv and ben/sample.csv, were taken for one annotator.
-- If their answers differ, each is named after its folder, and no longer corrects the other.
CREATE TEMP TABLE _parted AS
WITH unnamed AS (
    SELECT *, coalesce(nullif(nullif(lower(parse_path(file)[-2]), '.'), '..'), annotator) AS own_name FROM _judgments_as_named
    WHERE annotator = lower(parse_filename(file, true)) AND regexp_full_match(annotator,
        '(samples?|stichprobe|words?|judge?ments?|annotations?|annotated|instances|answers?|senses?|labels?|uses|exports?|data|results?|' ||
        'sheet|book|untitled|final|done|filled|[^\pL])+')
), conflicting AS (
    SELECT corpus, annotator FROM unnamed GROUP BY corpus, annotator, word, identifier, other_identifier
    HAVING count(DISTINCT own_name) > 1 AND count(DISTINCT (sense, grade)) > 1
)
SELECT DISTINCT corpus, annotator, file, own_name FROM unnamed u SEMI JOIN conflicting c ON c.corpus IS NOT DISTINCT FROM u.corpus AND c.annotator = u.annotator;

CREATE TEMP TABLE _judgments_by_run AS
WITH named AS (
    SELECT j.* REPLACE (coalesce(p.own_name, j.annotator) AS annotator), p.own_name IS NOT NULL AS is_parted
    FROM _judgments_as_named j LEFT JOIN _parted p ON p.corpus IS NOT DISTINCT FROM j.corpus AND p.annotator = j.annotator AND p.file = j.file
)
SELECT * EXCLUDE (is_parted) REPLACE (
    if(bool_or(is_parted) OVER one_answer, (NOT corrected, imported) < max((NOT corrected, imported)) OVER one_answer, corrected) AS corrected)
FROM named WINDOW one_answer AS (PARTITION BY run, word, identifier, other_identifier, annotator);

ALTER TABLE judged_uses ALTER COLUMN run DROP NOT NULL;
ALTER TABLE judged_uses ALTER COLUMN period DROP NOT NULL;
ALTER TABLE judged_uses ADD COLUMN corpus VARCHAR;
ALTER TABLE judged_uses ADD COLUMN grouping VARCHAR;
ALTER TABLE judged_uses ADD COLUMN position INTEGER;
ALTER TABLE judged_uses ADD COLUMN sentence VARCHAR;
ALTER TABLE judged_uses ADD COLUMN sentence_offset INTEGER;
ALTER TABLE judged_uses ADD COLUMN other_identifiers VARCHAR[];
ALTER TABLE judged_uses ADD COLUMN placements JSON;
ALTER TABLE judged_uses ADD COLUMN picked BOOLEAN;
COMMENT ON TABLE judged_uses IS 'A use that annotate export drew, or that came with imported judgments. It belongs to its corpus, and outlives any run.';
COMMENT ON COLUMN judged_uses.run IS 'The run that it was first drawn or imported for, which may be gone.';
COMMENT ON COLUMN judged_uses.identifier IS 'Its name in the files that people get, which is the same in every run and export.';
COMMENT ON COLUMN judged_uses.period IS 'Its period in that run. judged_senses has its period in every run.';
COMMENT ON COLUMN judged_uses.corpus IS 'The corpus; NULL if it was imported for vectors without text.';
COMMENT ON COLUMN judged_uses.grouping IS 'The grouping that an imported file of uses gave it.';
COMMENT ON COLUMN judged_uses.position IS 'Its sentence in the document, from 1.';
COMMENT ON COLUMN judged_uses.sentence IS 'That sentence, by which it is found again when its file has been edited.';
COMMENT ON COLUMN judged_uses.sentence_offset IS 'The characters of the sentence before the word.';
COMMENT ON COLUMN judged_uses.other_identifiers IS 'Further names that it got under format 2, and that annotate import still takes.';
COMMENT ON COLUMN judged_uses.placements IS 'For an imported use, the periods of each run that took its grouping by order, with its own among them.';
COMMENT ON COLUMN judged_uses.picked IS 'True if someone picked it from an entry, and did not draw it by lot. Its judgments then teach the entry, and count in no run''s shares.';
DELETE FROM judged_uses;
INSERT INTO judged_uses BY NAME
SELECT * EXCLUDE (run_position, run_periods, joined_identifier, joined_word) REPLACE (joined_identifier AS identifier),
    list_sort(list_distinct(coalesce(list(u.identifier) FILTER (u.identifier <> joined_identifier AND doc_id IS NOT NULL) OVER one_use, []))) AS other_identifiers,
    if(doc_id IS NULL, period, NULL) AS grouping,
    if(doc_id IS NULL, to_json(list_sort(list_distinct(list({'periods': run_periods, 'period': period}) OVER one_use))), NULL) AS placements
FROM _uses_by_run u
WINDOW one_use AS (PARTITION BY corpus, joined_word, joined_identifier)
QUALIFY row_number() OVER (one_use ORDER BY u.identifier <> joined_identifier, word <> joined_word, run_position) = 1
ORDER BY corpus, word, joined_identifier;

-- Judgments. Of what one person said of one item in several runs, the latest import counts. Every other answer stays as a corrected one.

ALTER TABLE judgments ALTER COLUMN run DROP NOT NULL;
ALTER TABLE judgments ADD COLUMN corpus VARCHAR;
COMMENT ON TABLE judgments IS 'What one person said of a use, or of a pair of uses. It belongs to its corpus, and outlives any run.';
COMMENT ON COLUMN judgments.run IS 'The run that it was imported for, which may be gone.';
COMMENT ON COLUMN judgments.corpus IS 'The corpus; NULL if it was imported for vectors without text.';
COMMENT ON COLUMN judgments.sense IS 'The sense of a single use, in small letters; 0+1 is two senses, which count a half each. NULL is "cannot say".';
DELETE FROM judgments;
INSERT INTO judgments BY NAME
WITH forks AS (
    SELECT corpus, word, identifier, other_identifier, annotator, run,
        row_number() OVER (PARTITION BY corpus, word, identifier, other_identifier, annotator ORDER BY max(imported) DESC, count(*) DESC, any_value(run_position)) = 1 AS is_latest
    FROM _judgments_by_run GROUP BY corpus, word, identifier, other_identifier, annotator, run
), answers AS (
    SELECT j.*, f.is_latest FROM _judgments_by_run j JOIN forks f
        ON f.corpus IS NOT DISTINCT FROM j.corpus AND f.word = j.word AND f.identifier = j.identifier
        AND f.other_identifier IS NOT DISTINCT FROM j.other_identifier AND f.annotator = j.annotator AND f.run = j.run
)
SELECT * EXCLUDE (run_position, place, is_latest) REPLACE (corrected OR NOT is_latest AS corrected) FROM answers
QUALIFY is_latest OR row_number() OVER (PARTITION BY corpus, word, identifier, other_identifier, annotator, sense, grade, comment ORDER BY NOT is_latest, imported, place) = 1
ORDER BY imported, place;

-- The program tells the user of these answers, which counted in some run and no longer do.
CREATE TEMP TABLE _overruled AS
SELECT corpus, word, identifier, other_identifier, annotator, sense, grade FROM _judgments_by_run WHERE NOT corrected
EXCEPT SELECT corpus, word, identifier, other_identifier, annotator, sense, grade FROM judgments WHERE NOT corrected;

DROP TABLE _uses_by_run;
DROP TABLE _judgments_as_named;
DROP TABLE _judgments_by_run;

ALTER TABLE judged_senses ADD COLUMN period VARCHAR;
ALTER TABLE judged_senses ADD COLUMN doc_id BIGINT;
ALTER TABLE judged_senses ADD COLUMN use_word VARCHAR;
COMMENT ON TABLE judged_senses IS 'A judged use that lies in a run, with the sense of the majority, or its cluster in the graph of graded pairs. A use of several senses has a row for each.';
COMMENT ON COLUMN judged_senses.period IS 'The period of the run that has the use.';
COMMENT ON COLUMN judged_senses.doc_id IS 'The document of the run that has it.';
COMMENT ON COLUMN judged_senses.use_word IS 'Its word in judged_uses, which may be spelt by other rules than the run''s.';

ALTER TABLE judged_shares ALTER COLUMN uses TYPE DOUBLE;
COMMENT ON COLUMN judged_shares.uses IS 'The judged uses that have it. A use of two senses counts a half for each.';

ALTER TABLE judged_changes ADD COLUMN moved BOOLEAN;
ALTER TABLE judged_changes ADD COLUMN note VARCHAR;
COMMENT ON COLUMN judged_changes.changed IS 'Whether it gained or lost a sense by the rule of SemEval-2020 Task 1. A sense that both periods have may still have moved.';
COMMENT ON COLUMN judged_changes.moved IS 'Whether the share of a sense differs between the periods by more than chance.';
COMMENT ON COLUMN judged_changes.note IS 'Where changed is false: the rule that no sense met, and the shares that moved.';

COMMENT ON TABLE judged_agreement IS 'How far the annotators agree on the uses that lie in a run.';

CREATE TABLE appearance_tests (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    units_a INTEGER NOT NULL,
    units_b INTEGER NOT NULL,
    p DOUBLE NOT NULL,
    q DOUBLE NOT NULL
);
COMMENT ON TABLE appearance_tests IS 'A word that one period of a pair nearly lacks, with the test of whether that is chance. The view appearances has those that pass.';
COMMENT ON COLUMN appearance_tests.run IS 'The run.';
COMMENT ON COLUMN appearance_tests.word IS 'The word, as normalised.';
COMMENT ON COLUMN appearance_tests.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN appearance_tests.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN appearance_tests.units_a IS 'The units of the test in period_a that have the word, outside reprints.';
COMMENT ON COLUMN appearance_tests.units_b IS 'The same for period_b.';
COMMENT ON COLUMN appearance_tests.p IS 'How often chance would deal those units to the periods as unevenly, given their numbers and lengths.';
COMMENT ON COLUMN appearance_tests.q IS 'p adjusted for every word that has a vector in either period (Benjamini-Hochberg).';

CREATE TABLE foreign_marks (
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER NOT NULL
);
COMMENT ON TABLE foreign_marks IS 'Words that their file marks as in another language, as TEI does with <foreign> and xml:lang.';
COMMENT ON COLUMN foreign_marks.doc_id IS 'Their document.';
COMMENT ON COLUMN foreign_marks.position IS 'The place of their sentence in it, from 1.';
COMMENT ON COLUMN foreign_marks.char_start IS 'The characters of that sentence before them.';
COMMENT ON COLUMN foreign_marks.char_end IS 'The characters up to their end.';

CREATE TABLE foreign_spans (
    run VARCHAR NOT NULL,
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    token_start INTEGER NOT NULL,
    token_end INTEGER NOT NULL,
    marked BOOLEAN NOT NULL
);
COMMENT ON TABLE foreign_spans IS 'Where a run''s text is in another language. A run with --skip-foreign leaves that out. The view foreign_passages has the words.';
COMMENT ON COLUMN foreign_spans.run IS 'The run.';
COMMENT ON COLUMN foreign_spans.doc_id IS 'The document.';
COMMENT ON COLUMN foreign_spans.position IS 'The place of the sentence in it, from 1.';
COMMENT ON COLUMN foreign_spans.token_start IS 'The tokens of that sentence before the passage.';
COMMENT ON COLUMN foreign_spans.token_end IS 'The tokens up to its end.';
COMMENT ON COLUMN foreign_spans.marked IS 'Whether the file marks any of it. Otherwise it was found from the text alone.';

ALTER TABLE causes ALTER COLUMN cause DROP NOT NULL;
ALTER TABLE causes ADD COLUMN candidate VARCHAR;
ALTER TABLE causes ADD COLUMN evidence VARCHAR;
ALTER TABLE causes ADD COLUMN language_a DOUBLE;
ALTER TABLE causes ADD COLUMN language_b DOUBLE;
ALTER TABLE causes ADD COLUMN language_left DOUBLE;
ALTER TABLE causes ADD COLUMN kind VARCHAR;
ALTER TABLE causes ADD COLUMN kind_a DOUBLE;
ALTER TABLE causes ADD COLUMN kind_b DOUBLE;
ALTER TABLE causes ADD COLUMN first_cause VARCHAR;
ALTER TABLE causes ADD COLUMN first_because VARCHAR;
ALTER TABLE causes ADD COLUMN first_candidate VARCHAR;
ALTER TABLE causes ADD COLUMN first_changed BOOLEAN;
ALTER TABLE causes ADD COLUMN changed_by_senses BOOLEAN DEFAULT false;
COMMENT ON COLUMN causes.kind IS 'The telling words of a kind of use that came or went, and that other units confirm.';
COMMENT ON COLUMN causes.kind_a IS 'The share of the uses in period_a that are of that kind. NULL where none was sought.';
COMMENT ON COLUMN causes.kind_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.first_cause IS 'What cause was before the word''s senses were read.';
COMMENT ON COLUMN causes.first_because IS 'What because was then. NULL if its senses have not been read.';
COMMENT ON COLUMN causes.first_candidate IS 'What candidate was then.';
COMMENT ON COLUMN causes.first_changed IS 'Whether the run''s rule called it changed. NULL if its senses have not been read.';
COMMENT ON COLUMN causes.changed_by_senses IS 'Whether it is changed only because one of its senses moved clearly.';
COMMENT ON COLUMN changes.changed IS 'Whether it passes the rule that the run was given for change, or has causes.changed_by_senses.';
COMMENT ON COLUMN causes.language_a IS 'The share of the uses in period_a that stand in passages of another language.';
COMMENT ON COLUMN causes.language_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.language_left IS 'The share of the shift that is left without those uses. NULL if there are none, or too few others.';
COMMENT ON COLUMN causes.spelling IS 'The word that it is a piece of, the spelling that it exchanged uses with, or the commoner word that it is a variant of.';
COMMENT ON COLUMN causes.spelling_a IS 'The share of the uses in period_a that form a word together with a neighbour, or that period_b spells otherwise.';
COMMENT ON COLUMN causes.spelling_left IS 'The share of the shift that is left without those uses, or with both periods spelling alike. NULL if there are none, or too few others.';
COMMENT ON COLUMN causes.cause IS 'meaning, topic, name, phrase, source, reprint, spelling, language or unexplained. NULL without evidence; meaning, topic and unexplained need a word that is changed.';
COMMENT ON COLUMN causes.because IS 'The evidence for it in a few words, or why there is no cause.';
COMMENT ON COLUMN causes.candidate IS 'The cause that it has under any rule that calls it changed; NULL if its uses are too few to tell.';
COMMENT ON COLUMN causes.evidence IS 'What because says under such a rule.';
UPDATE causes SET candidate = cause, evidence = because;
UPDATE causes SET candidate = NULL, cause = NULL, also_cause = NULL, evidence = 'its uses are too few to measure its shift', because = 'its uses are too few to measure its shift'
WHERE shift IS NULL AND (cause IN ('meaning', 'topic') OR least(uses_a, uses_b) < 5);
UPDATE causes SET candidate = NULL, cause = NULL, evidence = 'too few uses show a cause; ' || evidence, because = 'too few uses show a cause; ' || evidence
WHERE round(CASE cause WHEN 'name' THEN greatest(name_a * uses_a, name_b * uses_b) WHEN 'reprint' THEN greatest(reprint_a * uses_a, reprint_b * uses_b)
    WHEN 'phrase' THEN greatest(phrase_a * uses_a, phrase_b * uses_b) END) < 3;
UPDATE causes SET cause = NULL, also_cause = NULL, because = 'not called changed; ' || evidence
WHERE cause IN ('meaning', 'topic') AND (run, word, period_a, period_b) NOT IN (SELECT (run, word, period_a, period_b) FROM changes WHERE changed);

-- The index. After this script, the program fills it from the sentences.

CREATE TABLE index_words (
    word_id BIGINT NOT NULL,
    word VARCHAR NOT NULL
);
COMMENT ON TABLE index_words IS 'A word of the index, which all corpora share. The view word_counts is easier to ask.';
COMMENT ON COLUMN index_words.word_id IS 'Its number in index_counts. The index is written in parts, and a word has a number for each part that holds it.';
COMMENT ON COLUMN index_words.word IS 'The word, as sentences.tokens has it.';

CREATE TABLE index_counts (
    word_id BIGINT NOT NULL,
    doc_id BIGINT NOT NULL,
    count BIGINT NOT NULL
);
COMMENT ON TABLE index_counts IS 'How often a word occurs in a document of the table documents. A word and a document have one row at most.';
COMMENT ON COLUMN index_counts.word_id IS 'The word, in index_words. The rows are in this order, so that a search reads few of them.';
COMMENT ON COLUMN index_counts.doc_id IS 'The document.';
COMMENT ON COLUMN index_counts.count IS 'Its uses there.';

CREATE TABLE index_sample (
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    text VARCHAR,
    tokens VARCHAR
);
COMMENT ON TABLE index_sample IS 'A copy of one in 32 of the sentences, drawn by lot, from which a question samples frequent words without reading all the text.';
COMMENT ON COLUMN index_sample.doc_id IS 'The document.';
COMMENT ON COLUMN index_sample.position IS 'The place of the sentence in it, from 1.';
COMMENT ON COLUMN index_sample.text IS 'The sentence as written; NULL where tokens is.';
COMMENT ON COLUMN index_sample.tokens IS 'Its tokens. NULL marks a sentence of over 5,000 bytes, whatever its lot, since each of its words draws its own.';

CREATE TABLE index_folds (
    corpus VARCHAR NOT NULL,
    folds JSON NOT NULL
);
COMMENT ON TABLE index_folds IS 'How the stored SQL puts a typed word into the letters of a corpus''s tokens.';
COMMENT ON COLUMN index_folds.corpus IS 'The corpus.';
COMMENT ON COLUMN index_folds.folds IS 'Regular expressions with their replacements, in the order in which they apply.';

CREATE TABLE word_forms (
    run VARCHAR NOT NULL,
    form VARCHAR NOT NULL,
    word VARCHAR NOT NULL
);
COMMENT ON TABLE word_forms IS 'A form that a run with --lemmas or --stems reads as another word.';
COMMENT ON COLUMN word_forms.run IS 'The run.';
COMMENT ON COLUMN word_forms.form IS 'The form, as the corpus spells it.';
COMMENT ON COLUMN word_forms.word IS 'The word that stands for it in the run.';

-- Entries: the senses of a corpus's words. They belong to the corpus, and outlive any run.

CREATE TABLE entries (
    corpus VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    revision VARCHAR NOT NULL,
    uses BIGINT NOT NULL,
    induced_at BIGINT NOT NULL,
    read_until INTEGER,
    read_from INTEGER,
    texts VARCHAR NOT NULL,
    version INTEGER NOT NULL
);
COMMENT ON TABLE entries IS 'A word whose senses have been read.';
COMMENT ON COLUMN entries.corpus IS 'The corpus.';
COMMENT ON COLUMN entries.word IS 'The query, in the corpus''s spelling. A regular expression stands between slashes.';
COMMENT ON COLUMN entries.model IS 'The model that read its uses.';
COMMENT ON COLUMN entries.revision IS 'What tells that model''s weights from others of its name.';
COMMENT ON COLUMN entries.uses IS 'Its uses in the corpus, read or not.';
COMMENT ON COLUMN entries.induced_at IS 'Its uses in the corpus when senses were last sought. A tenth more has them sought again.';
COMMENT ON COLUMN entries.read_until IS 'Every dated use before this year has been read. NULL if all have.';
COMMENT ON COLUMN entries.read_from IS 'Every dated use after this year has been read. NULL if all have.';
COMMENT ON COLUMN entries.texts IS 'A hash of the corpus''s texts as the entry last read them.';
COMMENT ON COLUMN entries.version IS 'How often it has been stored.';

CREATE TABLE entry_senses (
    corpus VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    sense VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    named_by VARCHAR NOT NULL,
    aliases VARCHAR[],
    stand_ins VARCHAR[],
    collocates VARCHAR[],
    definition VARCHAR,
    merged_into VARCHAR,
    words_before VARCHAR,
    words_after VARCHAR,
    seeds VARCHAR[],
    uses BIGINT NOT NULL,
    first_year INTEGER,
    last_year INTEGER
);
COMMENT ON TABLE entry_senses IS 'A sense of an entry, or a name or a fixed phrase that it sets apart. One without uses has been merged, or has given way to those of people, or is a definition that no use fits.';
COMMENT ON COLUMN entry_senses.corpus IS 'The corpus.';
COMMENT ON COLUMN entry_senses.word IS 'The word of the entry.';
COMMENT ON COLUMN entry_senses.sense IS 'Its number, which it keeps, or the label by which a person brought it in.';
COMMENT ON COLUMN entry_senses.position IS 'Its place among the entry''s, from 1, and so in entry_uses.probabilities.';
COMMENT ON COLUMN entry_senses.kind IS 'sense, name or phrase.';
COMMENT ON COLUMN entry_senses.name IS 'What it is called.';
COMMENT ON COLUMN entry_senses.named_by IS 'model, person or dictionary.';
COMMENT ON COLUMN entry_senses.aliases IS 'Each name that people have given it, in small letters. A label may use any.';
COMMENT ON COLUMN entry_senses.stand_ins IS 'Words of the corpus that could stand for it, the best first.';
COMMENT ON COLUMN entry_senses.collocates IS 'Words that stand near it more than near the other senses.';
COMMENT ON COLUMN entry_senses.definition IS 'Its definition, from senses --define.';
COMMENT ON COLUMN entry_senses.merged_into IS 'The sense that a person merged it into.';
COMMENT ON COLUMN entry_senses.words_before IS 'For a phrase or a name, its tokens before the word.';
COMMENT ON COLUMN entry_senses.words_after IS 'The same after the word. A name without either is any use with a capital.';
COMMENT ON COLUMN entry_senses.seeds IS 'The ids in entry_vectors from which the model learns it.';
COMMENT ON COLUMN entry_senses.uses IS 'Its uses that are not doubtful; an estimate if the entry read a sample.';
COMMENT ON COLUMN entry_senses.first_year IS 'The year of its first sure use among those that were read.';
COMMENT ON COLUMN entry_senses.last_year IS 'The same for its last.';

CREATE TABLE entry_uses (
    corpus VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    token_start INTEGER NOT NULL,
    token_end INTEGER NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER NOT NULL,
    sense VARCHAR NOT NULL,
    probability DOUBLE NOT NULL,
    judged BOOLEAN NOT NULL,
    doubtful BOOLEAN NOT NULL,
    weight DOUBLE NOT NULL,
    lot DOUBLE NOT NULL,
    centrality DOUBLE,
    labels VARCHAR[],
    stratum INTEGER NOT NULL,
    is_random BOOLEAN NOT NULL,
    probabilities FLOAT[] NOT NULL
);
COMMENT ON TABLE entry_uses IS 'A use that an entry has read. The view sense_uses adds its sentence.';
COMMENT ON COLUMN entry_uses.corpus IS 'The corpus.';
COMMENT ON COLUMN entry_uses.word IS 'The word of the entry.';
COMMENT ON COLUMN entry_uses.id IS 'What annotate import takes.';
COMMENT ON COLUMN entry_uses.doc_id IS 'The document.';
COMMENT ON COLUMN entry_uses.position IS 'The sentence.';
COMMENT ON COLUMN entry_uses.token_start IS 'The sentence''s tokens before it.';
COMMENT ON COLUMN entry_uses.token_end IS 'The tokens up to its end.';
COMMENT ON COLUMN entry_uses.char_start IS 'The characters of the sentence''s text before it.';
COMMENT ON COLUMN entry_uses.char_end IS 'The characters up to its end; 0 if it was not found there.';
COMMENT ON COLUMN entry_uses.sense IS 'A person''s sense for it, and else the model''s likeliest.';
COMMENT ON COLUMN entry_uses.probability IS 'That of the sense: 1 for a person''s label, or less if that names several.';
COMMENT ON COLUMN entry_uses.judged IS 'Whether a person labelled it.';
COMMENT ON COLUMN entry_uses.doubtful IS 'Whether it counts for no sense, since the model is unsure, or people could not say.';
COMMENT ON COLUMN entry_uses.weight IS 'The corpus''s uses that it stands for: 1 where all were read, and 0 for one that was read only for its label.';
COMMENT ON COLUMN entry_uses.lot IS 'A number from 0 to 1 that was drawn for it. A sample takes the lowest.';
COMMENT ON COLUMN entry_uses.centrality IS 'The cosine between it and the centre of its sense.';
COMMENT ON COLUMN entry_uses.labels IS 'The senses that people gave it.';
COMMENT ON COLUMN entry_uses.stratum IS 'The part of the corpus within which random labels were drawn with equal chance.';
COMMENT ON COLUMN entry_uses.is_random IS 'Whether it was drawn by lot to be labelled. Such labels correct the shares.';
COMMENT ON COLUMN entry_uses.probabilities IS 'The model''s probability for each of entry_senses, found without any label of this use.';

CREATE TABLE entry_vectors (
    corpus VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    vector BLOB NOT NULL
);
COMMENT ON TABLE entry_vectors IS 'The vector of a use or of a dictionary''s example, by which an entry is corrected without its model.';
COMMENT ON COLUMN entry_vectors.corpus IS 'The corpus.';
COMMENT ON COLUMN entry_vectors.word IS 'The word of the entry.';
COMMENT ON COLUMN entry_vectors.id IS 'The id in entry_uses or in entry_senses.seeds.';
COMMENT ON COLUMN entry_vectors.vector IS 'Little-endian 16-bit integers, in which 32767 is 1.';

CREATE TABLE entry_edits (
    corpus VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    texts VARCHAR NOT NULL,
    details JSON NOT NULL
);
COMMENT ON TABLE entry_edits IS 'Something that was done to an entry. By these, senses --undo takes a correction back, and a report repeats the entry.';
COMMENT ON COLUMN entry_edits.corpus IS 'The corpus.';
COMMENT ON COLUMN entry_edits.word IS 'The word of the entry.';
COMMENT ON COLUMN entry_edits.position IS 'Rises in the order in which they were done. One that was undone is removed.';
COMMENT ON COLUMN entry_edits.kind IS 'reading, definition, correction, or import for what annotate did to the labels before the next edit.';
COMMENT ON COLUMN entry_edits.texts IS 'A hash of the corpus''s texts at the time.';
COMMENT ON COLUMN entry_edits.details IS 'What was asked for, how the labels changed, and the senses as they were before.';

CREATE TABLE entry_lexicon (
    corpus VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    vector BLOB NOT NULL
);
COMMENT ON TABLE entry_lexicon IS 'A model''s vector for a word by itself. Senses are named from these.';
COMMENT ON COLUMN entry_lexicon.corpus IS 'The corpus.';
COMMENT ON COLUMN entry_lexicon.model IS 'The model and its revision.';
COMMENT ON COLUMN entry_lexicon.word IS 'The word, as normalised.';
COMMENT ON COLUMN entry_lexicon.vector IS 'As in entry_vectors.';

CREATE TABLE sense_changes (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    shift DOUBLE,
    p DOUBLE,
    q DOUBLE,
    gained VARCHAR,
    lost VARCHAR,
    moved VARCHAR,
    uses_a INTEGER NOT NULL,
    uses_b INTEGER NOT NULL,
    model VARCHAR NOT NULL,
    entry VARCHAR,
    note VARCHAR
);
COMMENT ON TABLE sense_changes IS 'How far a word''s senses shifted in a pair of a run''s periods.';
COMMENT ON COLUMN sense_changes.run IS 'The run.';
COMMENT ON COLUMN sense_changes.word IS 'The word, as the run has it.';
COMMENT ON COLUMN sense_changes.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN sense_changes.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN sense_changes.shift IS 'The gap between the periods'' uses, shrunk where they have few units.';
COMMENT ON COLUMN sense_changes.p IS 'How often shuffling the units between the periods parts its uses as far.';
COMMENT ON COLUMN sense_changes.q IS 'p adjusted for all the words that the run ranks in the pair (Benjamini-Hochberg).';
COMMENT ON COLUMN sense_changes.gained IS 'The senses that came, by name.';
COMMENT ON COLUMN sense_changes.lost IS 'The senses that went.';
COMMENT ON COLUMN sense_changes.moved IS 'Every sense, name and phrase whose share moved by more than chance, with its shares.';
COMMENT ON COLUMN sense_changes.uses_a IS 'The uses of period_a that the shift rests on.';
COMMENT ON COLUMN sense_changes.uses_b IS 'The same for period_b.';
COMMENT ON COLUMN sense_changes.model IS 'The model that read them.';
COMMENT ON COLUMN sense_changes.entry IS 'Its word in entries. NULL if only senses --all has read it.';
COMMENT ON COLUMN sense_changes.note IS 'The reason for a NULL in this row.';
