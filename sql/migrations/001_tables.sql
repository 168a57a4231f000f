-- No keys are declared: DuckDB's foreign keys forbid replacing a run in one transaction, and indexes slow every append.

CREATE TABLE lexshift_format (
    version INTEGER NOT NULL
);
COMMENT ON TABLE lexshift_format IS 'Marks a lexshift database. One row.';
COMMENT ON COLUMN lexshift_format.version IS 'The format version of this file.';

CREATE TABLE corpora (
    corpus VARCHAR NOT NULL,
    language VARCHAR,
    tokenisation VARCHAR NOT NULL,
    spelling JSON NOT NULL,
    token VARCHAR NOT NULL,
    strip VARCHAR[] NOT NULL,
    targets VARCHAR[] NOT NULL,
    gold VARCHAR
);
COMMENT ON TABLE corpora IS 'A corpus, with the rules that turned its text into tokens.';
COMMENT ON COLUMN corpora.corpus IS 'Its name.';
COMMENT ON COLUMN corpora.language IS 'The language given with --lang.';
COMMENT ON COLUMN corpora.tokenisation IS 'prose or tokenized.';
COMMENT ON COLUMN corpora.spelling IS 'Its spelling map: letters, words, and a version that counts its changes.';
COMMENT ON COLUMN corpora.token IS 'form, lemma or lemma_pos.';
COMMENT ON COLUMN corpora.strip IS 'The patterns given with --strip.';
COMMENT ON COLUMN corpora.targets IS 'The target words of a SemEval or DWUG folder.';
COMMENT ON COLUMN corpora.gold IS 'The list in gold that came with such a folder.';

CREATE TABLE corpus_paths (
    corpus VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    path VARCHAR NOT NULL
);
COMMENT ON TABLE corpus_paths IS 'A PATH that was ingested into a corpus.';
COMMENT ON COLUMN corpus_paths.corpus IS 'The corpus.';
COMMENT ON COLUMN corpus_paths.position IS 'The order of ingest, from 1.';
COMMENT ON COLUMN corpus_paths.path IS 'The absolute path.';

CREATE TABLE documents (
    doc_id BIGINT NOT NULL,
    corpus VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    year INTEGER,
    date DATE,
    tokens BIGINT NOT NULL,
    meta JSON NOT NULL,
    path VARCHAR NOT NULL,
    text_hash VARCHAR NOT NULL,
    facts JSON NOT NULL
);
COMMENT ON TABLE documents IS 'A text, known by its corpus and source.';
COMMENT ON COLUMN documents.doc_id IS 'Unique in the file. A replaced text gets a new one.';
COMMENT ON COLUMN documents.corpus IS 'The corpus.';
COMMENT ON COLUMN documents.source IS 'The absolute path of its file, which goes on inside an archive, and then #id where the file holds several.';
COMMENT ON COLUMN documents.title IS 'Its title, or else the name of its file.';
COMMENT ON COLUMN documents.year IS '-44 is 44 BC. NULL when undated.';
COMMENT ON COLUMN documents.date IS 'Set where the month is known; the first of the month where the day is not.';
COMMENT ON COLUMN documents.tokens IS 'Its number of tokens.';
COMMENT ON COLUMN documents.meta IS 'Other fields, as text under lower-case keys.';
COMMENT ON COLUMN documents.path IS 'The PATH in corpus_paths that it came with.';
COMMENT ON COLUMN documents.text_hash IS 'SHA-256 of its text, to tell when a file has changed.';
COMMENT ON COLUMN documents.facts IS 'What the file itself and a metadata table each said of it, so that another table can replace the first.';

CREATE TABLE sentences (
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    tokens VARCHAR NOT NULL,
    unmapped VARCHAR
);
COMMENT ON TABLE sentences IS 'A sentence.';
COMMENT ON COLUMN sentences.doc_id IS 'The document.';
COMMENT ON COLUMN sentences.position IS 'Its place in the document, from 1.';
COMMENT ON COLUMN sentences.text IS 'The sentence as written, on one line.';
COMMENT ON COLUMN sentences.tokens IS 'Its normalised words, joined by single spaces.';
COMMENT ON COLUMN sentences.unmapped IS 'Its tokens before the spelling map; NULL where that changed nothing.';

CREATE TABLE marked_uses (
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    word VARCHAR NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER NOT NULL
);
COMMENT ON TABLE marked_uses IS 'A use of a target word that its source marks, as DWUG does.';
COMMENT ON COLUMN marked_uses.doc_id IS 'The document.';
COMMENT ON COLUMN marked_uses.position IS 'The sentence.';
COMMENT ON COLUMN marked_uses.word IS 'The token that stands for it.';
COMMENT ON COLUMN marked_uses.char_start IS 'The characters of the sentence''s text before it.';
COMMENT ON COLUMN marked_uses.char_end IS 'The characters up to its end.';

CREATE TABLE earlier_tokens (
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    version INTEGER NOT NULL,
    tokens VARCHAR NOT NULL
);
COMMENT ON TABLE earlier_tokens IS 'A sentence''s tokens before a new spelling map changed them, kept while a run rests on them.';
COMMENT ON COLUMN earlier_tokens.doc_id IS 'The document.';
COMMENT ON COLUMN earlier_tokens.position IS 'The sentence.';
COMMENT ON COLUMN earlier_tokens.version IS 'The last version of the map under which it had these tokens.';
COMMENT ON COLUMN earlier_tokens.tokens IS 'The tokens, joined by single spaces.';

CREATE TABLE retired_sentences (
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    tokens VARCHAR NOT NULL
);
COMMENT ON TABLE retired_sentences IS 'A sentence of a replaced text, kept while a run rests on it.';
COMMENT ON COLUMN retired_sentences.doc_id IS 'The document.';
COMMENT ON COLUMN retired_sentences.position IS 'Its place in the document, from 1.';
COMMENT ON COLUMN retired_sentences.text IS 'The sentence as written, on one line.';
COMMENT ON COLUMN retired_sentences.tokens IS 'Its normalised words, joined by single spaces.';

CREATE TABLE runs (
    run VARCHAR NOT NULL,
    corpus VARCHAR,
    method VARCHAR NOT NULL,
    params JSON NOT NULL,
    position INTEGER NOT NULL,
    finished TIMESTAMP NOT NULL,
    seconds JSON NOT NULL
);
COMMENT ON TABLE runs IS 'A finished run.';
COMMENT ON COLUMN runs.run IS 'Its name.';
COMMENT ON COLUMN runs.corpus IS 'The corpus it was trained on. NULL for imported vectors, which have no counts, documents or sentences.';
COMMENT ON COLUMN runs.method IS 'The method.';
COMMENT ON COLUMN runs.params IS 'Every setting, the seed, the program version, the kernel and a hash of the texts.';
COMMENT ON COLUMN runs.position IS 'The order in which runs were stored; the newest is highest.';
COMMENT ON COLUMN runs.finished IS 'When it was stored, in UTC.';
COMMENT ON COLUMN runs.seconds IS 'Wall time by stage.';

CREATE TABLE periods (
    run VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    documents BIGINT,
    tokens BIGINT,
    group_name VARCHAR
);
COMMENT ON TABLE periods IS 'A period of a run.';
COMMENT ON COLUMN periods.run IS 'The run.';
COMMENT ON COLUMN periods.period IS 'Its name.';
COMMENT ON COLUMN periods.position IS 'Its place in the run, from 1.';
COMMENT ON COLUMN periods.documents IS 'Its number of documents.';
COMMENT ON COLUMN periods.tokens IS 'Its number of tokens.';
COMMENT ON COLUMN periods.group_name IS 'Its value of the field given with --by.';

CREATE TABLE period_pairs (
    run VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    consecutive BOOLEAN NOT NULL,
    headline BOOLEAN NOT NULL
);
COMMENT ON TABLE period_pairs IS 'Two periods that a run compares.';
COMMENT ON COLUMN period_pairs.run IS 'The run.';
COMMENT ON COLUMN period_pairs.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN period_pairs.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN period_pairs.position IS 'Its place in the run, from 1.';
COMMENT ON COLUMN period_pairs.consecutive IS 'Whether period_b directly follows period_a.';
COMMENT ON COLUMN period_pairs.headline IS 'Whether rank shows this pair by default: the first period against the last, in each group.';

CREATE TABLE period_documents (
    run VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    doc_id BIGINT NOT NULL,
    source VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    year INTEGER,
    date DATE,
    tokens BIGINT NOT NULL,
    meta JSON NOT NULL
);
COMMENT ON TABLE period_documents IS 'A document''s place in a run, with what was known of the document then.';
COMMENT ON COLUMN period_documents.run IS 'The run.';
COMMENT ON COLUMN period_documents.period IS 'The period.';
COMMENT ON COLUMN period_documents.doc_id IS 'The document.';
COMMENT ON COLUMN period_documents.source IS 'Its source.';
COMMENT ON COLUMN period_documents.title IS 'Its title.';
COMMENT ON COLUMN period_documents.year IS 'Its year.';
COMMENT ON COLUMN period_documents.date IS 'Its date.';
COMMENT ON COLUMN period_documents.tokens IS 'Its number of tokens.';
COMMENT ON COLUMN period_documents.meta IS 'Its other fields.';

CREATE TABLE targets (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL
);
COMMENT ON TABLE targets IS 'A word given to a run with --words. It has a row in changes even if it never occurs.';
COMMENT ON COLUMN targets.run IS 'The run.';
COMMENT ON COLUMN targets.word IS 'The word, as normalised.';

CREATE TABLE vocabulary (
    run VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    count BIGINT,
    documents BIGINT,
    first_doc_id BIGINT
);
COMMENT ON TABLE vocabulary IS 'A word in a period, however rare.';
COMMENT ON COLUMN vocabulary.run IS 'The run.';
COMMENT ON COLUMN vocabulary.period IS 'The period.';
COMMENT ON COLUMN vocabulary.word IS 'The word, as normalised.';
COMMENT ON COLUMN vocabulary.count IS 'Its uses.';
COMMENT ON COLUMN vocabulary.documents IS 'The documents that use it.';
COMMENT ON COLUMN vocabulary.first_doc_id IS 'The period''s earliest document that uses it.';

CREATE TABLE embeddings (
    run VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    vector FLOAT[] NOT NULL USING COMPRESSION uncompressed, -- to compress saves an eighth, and slows every search
    spread DOUBLE,
    position INTEGER NOT NULL
);
COMMENT ON TABLE embeddings IS 'A word''s vector in a period. All periods of a run share one space.';
COMMENT ON COLUMN embeddings.run IS 'The run.';
COMMENT ON COLUMN embeddings.period IS 'The period.';
COMMENT ON COLUMN embeddings.word IS 'The word, as normalised.';
COMMENT ON COLUMN embeddings.vector IS 'The vector.';
COMMENT ON COLUMN embeddings.spread IS 'Under --seeds, the mean cosine distance between its vectors from different seeds.';
COMMENT ON COLUMN embeddings.position IS 'Its place in the period, from 1: by frequency, or as in an imported file.';

CREATE TABLE usages (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    doc_id BIGINT,
    position INTEGER,
    char_start INTEGER,
    char_end INTEGER,
    vector FLOAT[] NOT NULL,
    sense INTEGER NOT NULL,
    centrality DOUBLE,
    number INTEGER NOT NULL,
    text VARCHAR
);
COMMENT ON TABLE usages IS 'A sampled use of a word under one model. Only vectors of one model compare.';
COMMENT ON COLUMN usages.run IS 'The run.';
COMMENT ON COLUMN usages.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN usages.period IS 'The period of the use.';
COMMENT ON COLUMN usages.word IS 'The word, as normalised.';
COMMENT ON COLUMN usages.doc_id IS 'The document.';
COMMENT ON COLUMN usages.position IS 'The sentence.';
COMMENT ON COLUMN usages.char_start IS 'The characters of the sentence''s text before it.';
COMMENT ON COLUMN usages.char_end IS 'The characters up to its end.';
COMMENT ON COLUMN usages.vector IS 'The vector.';
COMMENT ON COLUMN usages.sense IS 'Its cluster among the word''s uses in all periods; 1 is the largest.';
COMMENT ON COLUMN usages.centrality IS 'The cosine between it and the mean of its sense.';
COMMENT ON COLUMN usages.number IS 'Its place in the run, from 1, and the same under every model.';
COMMENT ON COLUMN usages.text IS 'The sentence of an imported use; NULL where it is in sentences.';

CREATE TABLE sense_words (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    sense INTEGER NOT NULL,
    context_words VARCHAR[] NOT NULL
);
COMMENT ON TABLE sense_words IS 'A sense of a word. The view senses adds its shares and sentences.';
COMMENT ON COLUMN sense_words.run IS 'The run.';
COMMENT ON COLUMN sense_words.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN sense_words.word IS 'The word, as normalised.';
COMMENT ON COLUMN sense_words.sense IS 'Its number in usages.';
COMMENT ON COLUMN sense_words.context_words IS 'The words that stand near this sense more than near the others, the most telling first.';

CREATE TABLE models (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    part VARCHAR NOT NULL,
    data BLOB NOT NULL
);
COMMENT ON TABLE models IS 'A part of a trained model that can embed more words later.';
COMMENT ON COLUMN models.run IS 'The run.';
COMMENT ON COLUMN models.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN models.part IS 'shape, or the name of a matrix.';
COMMENT ON COLUMN models.data IS 'JSON for the shape; else little-endian float32, row by row.';

CREATE TABLE losses (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    period VARCHAR,
    epoch INTEGER NOT NULL,
    loss DOUBLE,
    perplexity DOUBLE,
    unigram_perplexity DOUBLE
);
COMMENT ON TABLE losses IS 'An epoch of training.';
COMMENT ON COLUMN losses.run IS 'The run.';
COMMENT ON COLUMN losses.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN losses.period IS 'The period; NULL for one training on all periods.';
COMMENT ON COLUMN losses.epoch IS 'The epoch, from 1.';
COMMENT ON COLUMN losses.loss IS 'The mean over --seeds. Skip-gram: the loss per pair after the epoch, on a fixed sample. GloVe: the cost per co-occurrence during it. ELMo: the sampled softmax''s loss per prediction.';
COMMENT ON COLUMN losses.perplexity IS 'For ELMo, on held-out sentences after the epoch, over both directions.';
COMMENT ON COLUMN losses.unigram_perplexity IS 'The same for a model that knows only the words'' frequencies.';

CREATE TABLE updates (
    run VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    epoch INTEGER NOT NULL,
    updates BIGINT NOT NULL
);
COMMENT ON TABLE updates IS 'A word''s vector in an epoch of training.';
COMMENT ON COLUMN updates.run IS 'The run.';
COMMENT ON COLUMN updates.period IS 'The period.';
COMMENT ON COLUMN updates.word IS 'The word, as normalised.';
COMMENT ON COLUMN updates.epoch IS 'The epoch, from 1.';
COMMENT ON COLUMN updates.updates IS 'The steps that the vector took, as the mean over --seeds: one per pair in skip-gram, one per distinct context in GloVe.';

CREATE TABLE scores (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    metric VARCHAR NOT NULL,
    distance DOUBLE,
    z DOUBLE
);
COMMENT ON TABLE scores IS 'A word, period pair and metric.';
COMMENT ON COLUMN scores.run IS 'The run.';
COMMENT ON COLUMN scores.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN scores.word IS 'The word, as normalised.';
COMMENT ON COLUMN scores.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN scores.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN scores.metric IS 'The name of the metric.';
COMMENT ON COLUMN scores.distance IS 'How far the word moved under the metric; NULL where that is undefined.';
COMMENT ON COLUMN scores.z IS 'The distance standardised among words of like frequency.';

CREATE TABLE changes (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    rank INTEGER,
    score DOUBLE,
    distance DOUBLE,
    count_a BIGINT,
    count_b BIGINT,
    p DOUBLE,
    q DOUBLE,
    changed BOOLEAN,
    note VARCHAR
);
COMMENT ON TABLE changes IS 'A word and period pair: the ranking.';
COMMENT ON COLUMN changes.run IS 'The run.';
COMMENT ON COLUMN changes.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN changes.word IS 'The word, as normalised.';
COMMENT ON COLUMN changes.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN changes.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN changes.rank IS 'Its place by score within the pair, from 1.';
COMMENT ON COLUMN changes.score IS 'Its z under context, cosine and neighbourhood, weighted 4:2:1 and standardised again: how far it stands out among words of like frequency. In a run of usages, the part of apd_cosine that the periods account for, less the era''s drift, as a percentage of the targets'' mean apd_cosine.';
COMMENT ON COLUMN changes.distance IS 'The cosine distance between its two vectors, or in a run of usages apd_cosine.';
COMMENT ON COLUMN changes.count_a IS 'Its uses in period_a.';
COMMENT ON COLUMN changes.count_b IS 'Its uses in period_b.';
COMMENT ON COLUMN changes.p IS 'How often shuffling the documents between the periods moves its contexts as far.';
COMMENT ON COLUMN changes.q IS 'p adjusted for testing every word of the pair (Benjamini-Hochberg).';
COMMENT ON COLUMN changes.changed IS 'Whether it passes the rule that the run was given for change.';
COMMENT ON COLUMN changes.note IS 'The reason for a NULL in this row.';

CREATE TABLE gold (
    list VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    graded DOUBLE,
    changed BOOLEAN
);
COMMENT ON TABLE gold IS 'A labelled word in a list that eval has read.';
COMMENT ON COLUMN gold.list IS 'The list, named after its files.';
COMMENT ON COLUMN gold.word IS 'The word as the list has it.';
COMMENT ON COLUMN gold.graded IS 'How much it changed, on the scale of the list.';
COMMENT ON COLUMN gold.changed IS 'Whether it changed.';

CREATE TABLE evaluations (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    list VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    metric VARCHAR NOT NULL,
    protocol VARCHAR NOT NULL,
    words INTEGER NOT NULL,
    covered INTEGER NOT NULL,
    missing VARCHAR[] NOT NULL,
    spearman DOUBLE,
    spearman_low DOUBLE,
    spearman_high DOUBLE,
    spearman_raw DOUBLE,
    tp INTEGER,
    tn INTEGER,
    fp INTEGER,
    fn INTEGER,
    accuracy DOUBLE,
    f1 DOUBLE,
    note VARCHAR
);
COMMENT ON TABLE evaluations IS 'A run and metric judged against a list.';
COMMENT ON COLUMN evaluations.run IS 'The run.';
COMMENT ON COLUMN evaluations.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN evaluations.list IS 'The list in gold.';
COMMENT ON COLUMN evaluations.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN evaluations.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN evaluations.metric IS 'score, a metric, or a baseline: majority_baseline or frequency_baseline.';
COMMENT ON COLUMN evaluations.protocol IS 'The rule that called a word changed.';
COMMENT ON COLUMN evaluations.words IS 'The words in the list.';
COMMENT ON COLUMN evaluations.covered IS 'Those with a value; only they are judged.';
COMMENT ON COLUMN evaluations.missing IS 'The others.';
COMMENT ON COLUMN evaluations.spearman IS 'Spearman''s rho between the list and the score, or the metric''s z.';
COMMENT ON COLUMN evaluations.spearman_low IS 'The lower end of its 95% bootstrap interval.';
COMMENT ON COLUMN evaluations.spearman_high IS 'The upper end of that interval.';
COMMENT ON COLUMN evaluations.spearman_raw IS 'Spearman''s rho for the metric''s distance, not standardised.';
COMMENT ON COLUMN evaluations.tp IS 'Changed words called changed.';
COMMENT ON COLUMN evaluations.tn IS 'Stable words called stable.';
COMMENT ON COLUMN evaluations.fp IS 'Stable words called changed.';
COMMENT ON COLUMN evaluations.fn IS 'Changed words called stable.';
COMMENT ON COLUMN evaluations.accuracy IS '(tp + tn) over all four.';
COMMENT ON COLUMN evaluations.f1 IS '2 tp / (2 tp + fp + fn).';
COMMENT ON COLUMN evaluations.note IS 'The reason for a NULL in this row.';
