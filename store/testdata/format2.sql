-- Frozen by freeze.py.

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

-- Format 2: a run keeps what a later analysis needs. A table whose first column is run belongs to the run that it names.

ALTER TABLE runs ADD COLUMN kind VARCHAR;
COMMENT ON COLUMN runs.kind IS 'words if it has a vector for each word (embeddings), usages if it has one for each sampled use (usages).';
UPDATE runs SET kind = if(run IN (SELECT run FROM usages), 'usages', 'words');

ALTER TABLE corpora ADD COLUMN rules_version INTEGER;
COMMENT ON COLUMN corpora.rules_version IS 'The version of the built-in rules that make its tokens. A corpus keeps those that it was made with.';
UPDATE corpora SET rules_version = 1;

CREATE TABLE ingests (
    corpus VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    paths VARCHAR[] NOT NULL,
    flags VARCHAR[] NOT NULL,
    folder VARCHAR
);
COMMENT ON TABLE ingests IS 'An ingest that changed a corpus. Those made under format 1 are not known.';
COMMENT ON COLUMN ingests.corpus IS 'The corpus.';
COMMENT ON COLUMN ingests.position IS 'The order of the corpus''s ingests, from 1.';
COMMENT ON COLUMN ingests.paths IS 'The PATHs, as typed.';
COMMENT ON COLUMN ingests.flags IS 'The flags that were given, each as --name=value.';
COMMENT ON COLUMN ingests.folder IS 'The working folder, from which relative paths start.';

CREATE TABLE run_commands (
    run VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    command VARCHAR NOT NULL,
    paths VARCHAR[] NOT NULL,
    flags VARCHAR[] NOT NULL,
    folder VARCHAR
);
COMMENT ON TABLE run_commands IS 'A command that had a part in a run: the ingests before it, its training or import, and each later analysis.';
COMMENT ON COLUMN run_commands.run IS 'The run.';
COMMENT ON COLUMN run_commands.position IS 'The order of the commands, from 1.';
COMMENT ON COLUMN run_commands.command IS 'ingest, train, import or analyse. lexshift run is an ingest and a train.';
COMMENT ON COLUMN run_commands.paths IS 'The PATHs, as typed.';
COMMENT ON COLUMN run_commands.flags IS 'The flags that were given, each as --name=value. Of a grid''s lists, a run keeps its own values.';
COMMENT ON COLUMN run_commands.folder IS 'The working folder, from which relative paths start.';

CREATE TABLE run_warnings (
    run VARCHAR NOT NULL,
    step VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    warning VARCHAR NOT NULL
);
COMMENT ON TABLE run_warnings IS 'Something that a run said of its own limits, such as the documents that it left out. Those of format 1 are not known.';
COMMENT ON COLUMN run_warnings.run IS 'The run.';
COMMENT ON COLUMN run_warnings.step IS 'train, or the analysis that gave it, such as test.';
COMMENT ON COLUMN run_warnings.position IS 'The order within the step, from 1.';
COMMENT ON COLUMN run_warnings.warning IS 'The warning as it was printed.';

CREATE TABLE pooled_embeddings (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    vector FLOAT[] NOT NULL USING COMPRESSION uncompressed,
    position INTEGER NOT NULL
);
COMMENT ON TABLE pooled_embeddings IS 'A word''s vector in the pooled model, which is trained on all periods together and describes contexts. Its space is not that of embeddings.';
COMMENT ON COLUMN pooled_embeddings.run IS 'The run.';
COMMENT ON COLUMN pooled_embeddings.word IS 'The word, as normalised.';
COMMENT ON COLUMN pooled_embeddings.vector IS 'The vector, as trained.';
COMMENT ON COLUMN pooled_embeddings.position IS 'Its place by frequency, from 1.';

CREATE TABLE seed_embeddings (
    run VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    seed INTEGER NOT NULL,
    word VARCHAR NOT NULL,
    vector FLOAT[] NOT NULL USING COMPRESSION uncompressed
);
COMMENT ON TABLE seed_embeddings IS 'A word''s vector in a period from one of several --seeds, in the space of embeddings. A run of one seed has its vectors in embeddings alone.';
COMMENT ON COLUMN seed_embeddings.run IS 'The run.';
COMMENT ON COLUMN seed_embeddings.period IS 'The period.';
COMMENT ON COLUMN seed_embeddings.seed IS 'Which of the period''s models, from 1.';
COMMENT ON COLUMN seed_embeddings.word IS 'The word, as normalised.';
COMMENT ON COLUMN seed_embeddings.vector IS 'The vector.';

CREATE TABLE shifts (
    run VARCHAR NOT NULL,
    model VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    shift DOUBLE,
    weight DOUBLE
);
COMMENT ON TABLE shifts IS 'How far a word''s contexts moved between two periods, before any comparison with other words.';
COMMENT ON COLUMN shifts.run IS 'The run.';
COMMENT ON COLUMN shifts.model IS 'The model within the run; empty where the run has one.';
COMMENT ON COLUMN shifts.word IS 'The word, as normalised.';
COMMENT ON COLUMN shifts.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN shifts.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN shifts.shift IS 'The cosine distance between its mean contexts, less sampling noise and the era''s drift; it can be below 0. The z of the metric context standardises it. In a run of usages, the part of apd_cosine that the periods account for.';
COMMENT ON COLUMN shifts.weight IS 'About how many independent uses stand behind it: the harmonic mean over the two periods.';

CREATE TABLE reprints (
    run VARCHAR NOT NULL,
    doc_id BIGINT NOT NULL,
    position INTEGER NOT NULL,
    original_doc_id BIGINT NOT NULL,
    original_position INTEGER NOT NULL,
    tokens INTEGER NOT NULL
);
COMMENT ON TABLE reprints IS 'A sentence that repeats, exactly or nearly, an earlier one of its period. The test passes over it, unless the run has --count-reprints.';
COMMENT ON COLUMN reprints.run IS 'The run.';
COMMENT ON COLUMN reprints.doc_id IS 'Its document.';
COMMENT ON COLUMN reprints.position IS 'Its place in that document, from 1.';
COMMENT ON COLUMN reprints.original_doc_id IS 'The document of the sentence that it repeats.';
COMMENT ON COLUMN reprints.original_position IS 'That sentence''s place there, from 1.';
COMMENT ON COLUMN reprints.tokens IS 'Its length.';

CREATE TABLE causes (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    cause VARCHAR NOT NULL,
    because VARCHAR NOT NULL,
    also_cause VARCHAR,
    uses_a INTEGER NOT NULL,
    uses_b INTEGER NOT NULL,
    shift DOUBLE,
    frame_shift DOUBLE,
    reprint_a DOUBLE,
    reprint_b DOUBLE,
    reprint_left DOUBLE,
    name_a DOUBLE,
    name_b DOUBLE,
    name_left DOUBLE,
    spelling VARCHAR,
    spelling_a DOUBLE,
    spelling_b DOUBLE,
    spelling_left DOUBLE,
    phrase VARCHAR,
    phrase_a DOUBLE,
    phrase_b DOUBLE,
    phrase_left DOUBLE,
    sources VARCHAR,
    source_a DOUBLE,
    source_b DOUBLE,
    source_left DOUBLE
);
COMMENT ON TABLE causes IS 'Why a word''s contexts moved, with every signal. It has the words that are changed, targets, or in the top 200 of a pair.';
COMMENT ON COLUMN causes.run IS 'The run.';
COMMENT ON COLUMN causes.word IS 'The word, as normalised.';
COMMENT ON COLUMN causes.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN causes.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN causes.cause IS 'meaning, topic, name, phrase, source, reprint or spelling.';
COMMENT ON COLUMN causes.because IS 'The evidence for it, in a few words.';
COMMENT ON COLUMN causes.also_cause IS 'phrase, where a word changed in meaning and has a phrase that came or went too.';
COMMENT ON COLUMN causes.uses_a IS 'The uses in period_a that were read: all, or a sample of 2,000.';
COMMENT ON COLUMN causes.uses_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.shift IS 'The cosine distance between the mean contexts of those uses, less sampling noise. NULL if a period has them in fewer than three units.';
COMMENT ON COLUMN causes.frame_shift IS 'The same for the words right beside the uses.';
COMMENT ON COLUMN causes.reprint_a IS 'The share of the uses in period_a that stand in reprints.';
COMMENT ON COLUMN causes.reprint_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.reprint_left IS 'The share of the shift that is left without those uses. NULL if there are none, or too few others.';
COMMENT ON COLUMN causes.name_a IS 'The share of the uses in period_a that have a capital inside a sentence; NULL where capitals show no names.';
COMMENT ON COLUMN causes.name_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.name_left IS 'The share of the shift that is left without those uses. NULL if there are none, or too few others.';
COMMENT ON COLUMN causes.spelling IS 'The word that it is a piece of, or the commoner word that it is a variant of.';
COMMENT ON COLUMN causes.spelling_a IS 'The share of the uses in period_a that form a word together with a neighbour.';
COMMENT ON COLUMN causes.spelling_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.spelling_left IS 'The share of the shift that is left without those uses. NULL if there are none, or too few others.';
COMMENT ON COLUMN causes.phrase IS 'The fixed phrase whose share of its uses moved most.';
COMMENT ON COLUMN causes.phrase_a IS 'The share of the uses in period_a that stand in that phrase.';
COMMENT ON COLUMN causes.phrase_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.phrase_left IS 'The share of the shift that is left without those uses and any phrase of the other period that because names. NULL if there are none, or too few others.';
COMMENT ON COLUMN causes.sources IS 'The three authors, values of --unit or documents that use it most beyond their share of a period.';
COMMENT ON COLUMN causes.source_a IS 'The share of the uses in period_a that those sources supply.';
COMMENT ON COLUMN causes.source_b IS 'The same for period_b.';
COMMENT ON COLUMN causes.source_left IS 'The share of the shift that is left without those uses. NULL if there are none, or too few others.';

CREATE TABLE onsets (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    turn INTEGER NOT NULL,
    kind VARCHAR,
    onset INTEGER,
    onset_low INTEGER,
    onset_high INTEGER,
    established INTEGER,
    onset_month INTEGER,
    onset_low_month INTEGER,
    onset_high_month INTEGER,
    established_month INTEGER,
    share_before DOUBLE,
    share_after DOUBLE,
    p DOUBLE,
    note VARCHAR
);
COMMENT ON TABLE onsets IS 'When a changed word or a target turned. A word without a turn has one row, with the reason.';
COMMENT ON COLUMN onsets.run IS 'The run.';
COMMENT ON COLUMN onsets.word IS 'The word, as normalised.';
COMMENT ON COLUMN onsets.period_a IS 'The earlier period of the pair.';
COMMENT ON COLUMN onsets.period_b IS 'The later one. The time between them counts too.';
COMMENT ON COLUMN onsets.turn IS '1 for the turn that parts the two periods, and then any others in order of time.';
COMMENT ON COLUMN onsets.kind IS 'rises for a new use, fades for one that dies out, and appears or vanishes for the word itself.';
COMMENT ON COLUMN onsets.onset IS 'The first year of the change. -44 is 44 BC.';
COMMENT ON COLUMN onsets.onset_low IS 'The start of its 95% interval.';
COMMENT ON COLUMN onsets.onset_high IS 'The end of that interval.';
COMMENT ON COLUMN onsets.established IS 'The year by which half of the change is done.';
COMMENT ON COLUMN onsets.onset_month IS 'The month of onset, where the texts are dated by month.';
COMMENT ON COLUMN onsets.onset_low_month IS 'That of onset_low.';
COMMENT ON COLUMN onsets.onset_high_month IS 'That of onset_high.';
COMMENT ON COLUMN onsets.established_month IS 'That of established.';
COMMENT ON COLUMN onsets.share_before IS 'The share of the word''s uses that show the use which rises or fades, before the onset. For a word that appears or vanishes, the share of the documents that have it.';
COMMENT ON COLUMN onsets.share_after IS 'The same from the end of the change on.';
COMMENT ON COLUMN onsets.p IS 'How often chance would give so clear a turn at any time.';
COMMENT ON COLUMN onsets.note IS 'Why there is no onset, or what to know of it.';

CREATE TABLE onset_curves (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    turn INTEGER NOT NULL,
    year INTEGER NOT NULL,
    month INTEGER,
    count INTEGER NOT NULL,
    share DOUBLE NOT NULL,
    low DOUBLE NOT NULL,
    high DOUBLE NOT NULL,
    fitted DOUBLE NOT NULL
);
COMMENT ON TABLE onset_curves IS 'A turn''s share, as onsets defines it, in one year or month.';
COMMENT ON COLUMN onset_curves.run IS 'The run.';
COMMENT ON COLUMN onset_curves.word IS 'The word, as normalised.';
COMMENT ON COLUMN onset_curves.period_a IS 'The earlier period of the pair.';
COMMENT ON COLUMN onset_curves.period_b IS 'The later one. The time between them counts too.';
COMMENT ON COLUMN onset_curves.turn IS '1 for the turn that parts the two periods, and then any others in order of time.';
COMMENT ON COLUMN onset_curves.year IS 'The year.';
COMMENT ON COLUMN onset_curves.month IS 'The month, where the texts are dated by month.';
COMMENT ON COLUMN onset_curves.count IS 'The uses that were read, or the documents.';
COMMENT ON COLUMN onset_curves.share IS 'The share.';
COMMENT ON COLUMN onset_curves.low IS 'The start of its 95% interval.';
COMMENT ON COLUMN onset_curves.high IS 'The end of that interval.';
COMMENT ON COLUMN onset_curves.fitted IS 'The share that the fitted change gives.';

CREATE TABLE onset_uses (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    turn INTEGER NOT NULL,
    number INTEGER NOT NULL,
    year INTEGER NOT NULL,
    month INTEGER,
    source VARCHAR NOT NULL,
    title VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    char_start INTEGER,
    char_end INTEGER,
    telling VARCHAR
);
COMMENT ON TABLE onset_uses IS 'One of the earliest sentences that clearly show what rises or appears in a turn, or of the latest that show what goes.';
COMMENT ON COLUMN onset_uses.run IS 'The run.';
COMMENT ON COLUMN onset_uses.word IS 'The word, as normalised.';
COMMENT ON COLUMN onset_uses.period_a IS 'The earlier period of the pair.';
COMMENT ON COLUMN onset_uses.period_b IS 'The later one. The time between them counts too.';
COMMENT ON COLUMN onset_uses.turn IS '1 for the turn that parts the two periods, and then any others in order of time.';
COMMENT ON COLUMN onset_uses.number IS 'Its place, from 1 for the earliest, or the latest of what goes.';
COMMENT ON COLUMN onset_uses.year IS 'Its document''s year.';
COMMENT ON COLUMN onset_uses.month IS 'Its document''s month, where that is known.';
COMMENT ON COLUMN onset_uses.source IS 'Its document''s source.';
COMMENT ON COLUMN onset_uses.title IS 'Its document''s title.';
COMMENT ON COLUMN onset_uses.text IS 'The sentence. It is kept here, since it may be of a document between the periods.';
COMMENT ON COLUMN onset_uses.char_start IS 'The characters before the word.';
COMMENT ON COLUMN onset_uses.char_end IS 'The characters up to the word''s end.';
COMMENT ON COLUMN onset_uses.telling IS 'The words near it that are typical of that use.';

CREATE TABLE judged_uses (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    identifier VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    year INTEGER,
    source VARCHAR,
    unit VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    char_start INTEGER NOT NULL,
    char_end INTEGER NOT NULL,
    doc_id BIGINT
);
COMMENT ON TABLE judged_uses IS 'A use that annotate export drew, or that came with imported judgments.';
COMMENT ON COLUMN judged_uses.run IS 'The run.';
COMMENT ON COLUMN judged_uses.word IS 'The word, as normalised.';
COMMENT ON COLUMN judged_uses.identifier IS 'Its name in the files that people get.';
COMMENT ON COLUMN judged_uses.period IS 'Its period.';
COMMENT ON COLUMN judged_uses.year IS 'Its document''s year.';
COMMENT ON COLUMN judged_uses.source IS 'Its document''s source.';
COMMENT ON COLUMN judged_uses.unit IS 'Its document, or its value of --unit. The intervals of the shares take uses of one unit to be alike.';
COMMENT ON COLUMN judged_uses.text IS 'The passage that people read.';
COMMENT ON COLUMN judged_uses.char_start IS 'The characters before the word.';
COMMENT ON COLUMN judged_uses.char_end IS 'The characters up to the word''s end.';
COMMENT ON COLUMN judged_uses.doc_id IS 'Its document, if it was drawn from the corpus.';

CREATE TABLE judgments (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    identifier VARCHAR NOT NULL,
    other_identifier VARCHAR,
    annotator VARCHAR NOT NULL,
    sense VARCHAR,
    grade DOUBLE,
    comment VARCHAR,
    file VARCHAR NOT NULL,
    imported TIMESTAMP NOT NULL,
    corrected BOOLEAN NOT NULL
);
COMMENT ON TABLE judgments IS 'What one person said of a use, or of a pair of uses.';
COMMENT ON COLUMN judgments.run IS 'The run.';
COMMENT ON COLUMN judgments.word IS 'The word, as normalised.';
COMMENT ON COLUMN judgments.identifier IS 'The use.';
COMMENT ON COLUMN judgments.other_identifier IS 'The second use of a pair.';
COMMENT ON COLUMN judgments.annotator IS 'Who judged it.';
COMMENT ON COLUMN judgments.sense IS 'The sense of a single use, in small letters. NULL is "cannot say".';
COMMENT ON COLUMN judgments.grade IS 'How related a pair is, from 1 for unrelated to 4 for identical. 0 is "cannot say".';
COMMENT ON COLUMN judgments.comment IS 'Their comment.';
COMMENT ON COLUMN judgments.file IS 'The file that it came from.';
COMMENT ON COLUMN judgments.imported IS 'When, in UTC.';
COMMENT ON COLUMN judgments.corrected IS 'Whether a later import replaced it. Such a row no longer counts.';

CREATE TABLE judged_senses (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    basis VARCHAR NOT NULL,
    identifier VARCHAR NOT NULL,
    sense VARCHAR
);
COMMENT ON TABLE judged_senses IS 'The sense that the judgments give a use: that of the majority, or its cluster in the graph of graded pairs.';
COMMENT ON COLUMN judged_senses.run IS 'The run.';
COMMENT ON COLUMN judged_senses.word IS 'The word, as normalised.';
COMMENT ON COLUMN judged_senses.basis IS 'senses if people named a sense for each use, pairs if they graded pairs of uses.';
COMMENT ON COLUMN judged_senses.identifier IS 'The use.';
COMMENT ON COLUMN judged_senses.sense IS 'NULL if people could not say, or were evenly divided.';

CREATE TABLE judged_shares (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    basis VARCHAR NOT NULL,
    sense VARCHAR NOT NULL,
    period VARCHAR NOT NULL,
    uses INTEGER NOT NULL,
    judged INTEGER NOT NULL,
    share DOUBLE NOT NULL,
    low DOUBLE NOT NULL,
    high DOUBLE NOT NULL,
    position INTEGER NOT NULL
);
COMMENT ON TABLE judged_shares IS 'A judged sense''s share in a period.';
COMMENT ON COLUMN judged_shares.run IS 'The run.';
COMMENT ON COLUMN judged_shares.word IS 'The word, as normalised.';
COMMENT ON COLUMN judged_shares.basis IS 'senses if people named a sense for each use, pairs if they graded pairs of uses.';
COMMENT ON COLUMN judged_shares.sense IS 'The sense.';
COMMENT ON COLUMN judged_shares.period IS 'The period.';
COMMENT ON COLUMN judged_shares.uses IS 'The judged uses that have it.';
COMMENT ON COLUMN judged_shares.judged IS 'Those that have any sense.';
COMMENT ON COLUMN judged_shares.share IS 'uses / judged.';
COMMENT ON COLUMN judged_shares.low IS 'The start of its 95% interval.';
COMMENT ON COLUMN judged_shares.high IS 'The end of that interval.';
COMMENT ON COLUMN judged_shares.position IS 'The order of the word''s rows: the commonest sense first, and its periods in order.';

CREATE TABLE judged_changes (
    run VARCHAR NOT NULL,
    word VARCHAR NOT NULL,
    basis VARCHAR NOT NULL,
    period_a VARCHAR NOT NULL,
    period_b VARCHAR NOT NULL,
    uses_a INTEGER NOT NULL,
    uses_b INTEGER NOT NULL,
    graded DOUBLE NOT NULL,
    changed BOOLEAN NOT NULL,
    gained VARCHAR[] NOT NULL,
    lost VARCHAR[] NOT NULL
);
COMMENT ON TABLE judged_changes IS 'How much a word changed, by the judgments of its uses.';
COMMENT ON COLUMN judged_changes.run IS 'The run.';
COMMENT ON COLUMN judged_changes.word IS 'The word, as normalised.';
COMMENT ON COLUMN judged_changes.basis IS 'senses if people named a sense for each use, pairs if they graded pairs of uses.';
COMMENT ON COLUMN judged_changes.period_a IS 'The earlier period, or the first group.';
COMMENT ON COLUMN judged_changes.period_b IS 'The later period, or the second group.';
COMMENT ON COLUMN judged_changes.uses_a IS 'The judged uses in period_a that have a sense.';
COMMENT ON COLUMN judged_changes.uses_b IS 'The same for period_b.';
COMMENT ON COLUMN judged_changes.graded IS 'The Jensen-Shannon distance between the senses'' shares, from 0 to 1.';
COMMENT ON COLUMN judged_changes.changed IS 'Whether it gained or lost a sense.';
COMMENT ON COLUMN judged_changes.gained IS 'The senses that are rare in period_a and attested in period_b.';
COMMENT ON COLUMN judged_changes.lost IS 'The reverse.';

CREATE TABLE judged_agreement (
    run VARCHAR NOT NULL,
    word VARCHAR,
    basis VARCHAR NOT NULL,
    annotators INTEGER NOT NULL,
    judgments INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    alpha DOUBLE
);
COMMENT ON TABLE judged_agreement IS 'How far the annotators agree.';
COMMENT ON COLUMN judged_agreement.run IS 'The run.';
COMMENT ON COLUMN judged_agreement.word IS 'The word; NULL for all words together.';
COMMENT ON COLUMN judged_agreement.basis IS 'senses if people named a sense for each use, pairs if they graded pairs of uses.';
COMMENT ON COLUMN judged_agreement.annotators IS 'How many judged it.';
COMMENT ON COLUMN judged_agreement.judgments IS 'Their judgments.';
COMMENT ON COLUMN judged_agreement.shared IS 'The uses or pairs that two or more of them could judge.';
COMMENT ON COLUMN judged_agreement.alpha IS 'Krippendorff''s alpha: nominal for senses, ordinal for pairs. NULL if nothing is shared, or all shared judgments are the same.';

-- The distances for clients that lack the Go functions. A test holds the two to each other.

-- Gives a list of one pair, so that a lambda over it binds each argument once and subqueries work as arguments.
CREATE OR REPLACE MACRO _vector_pair(a, b) AS
    list_transform([{'a': a::FLOAT[]::DOUBLE[], 'b': b::FLOAT[]::DOUBLE[]}], lambda _v: CASE
        WHEN len(_v.a) <> len(_v.b)
            THEN error(printf('the vectors have %d and %d values; they must be equally long', len(_v.a), len(_v.b)))
        WHEN len(_v.a) > 0 AND list_count(_v.a) = len(_v.a) AND list_count(_v.b) = len(_v.b)
            AND isfinite(list_sum(_v.a) + list_sum(_v.b)) THEN _v
    END);
COMMENT ON MACRO _vector_pair IS 'Internal: two vectors checked for a distance; NULL where none is defined.';

CREATE OR REPLACE MACRO _one_minus_cosine(a, b) AS
    list_transform(
        [1 - list_inner_product(a, b) / nullif(sqrt(list_inner_product(a, a) * list_inner_product(b, b)), 0)],
        lambda _d: CASE WHEN _d < 0 THEN 0 WHEN _d > 2 THEN 2 ELSE _d END)[1];
COMMENT ON MACRO _one_minus_cosine IS 'Internal: the cosine distance of two checked vectors.';

CREATE OR REPLACE MACRO cosine_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p: _one_minus_cosine(_p.a, _p.b))[1];
COMMENT ON MACRO cosine_distance IS '1 - a.b / (|a| |b|), from 0 to 2. NULL for a zero vector.';

CREATE OR REPLACE MACRO euclidean_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p: list_distance(_p.a, _p.b))[1];
COMMENT ON MACRO euclidean_distance IS 'sqrt(sum (a-b)^2).';

CREATE OR REPLACE MACRO manhattan_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p:
        list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x: abs(_x[1] - _x[2]))))[1];
COMMENT ON MACRO manhattan_distance IS 'sum |a-b|.';

CREATE OR REPLACE MACRO canberra_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p:
        list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x:
            CASE WHEN _x[1] = _x[2] THEN 0 ELSE abs(_x[1] - _x[2]) / (abs(_x[1]) + abs(_x[2])) END)))[1];
COMMENT ON MACRO canberra_distance IS 'sum |a-b| / (|a|+|b|); a position where both are zero adds nothing.';

CREATE OR REPLACE MACRO braycurtis_distance(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p:
        list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x: abs(_x[1] - _x[2])))
        / nullif(list_sum(list_transform(list_zip(_p.a, _p.b), lambda _x: abs(_x[1] + _x[2]))), 0))[1];
COMMENT ON MACRO braycurtis_distance IS 'sum |a-b| / sum |a+b|. NULL when b = -a.';

CREATE OR REPLACE MACRO _centred(v) AS
    list_transform([list_avg(v)], lambda _mean: list_transform(v, lambda _x: _x - _mean))[1];
COMMENT ON MACRO _centred IS 'Internal: a vector less its mean.';

CREATE OR REPLACE MACRO correlation_distance(a, b) AS
    list_transform(
        list_transform(_vector_pair(a, b), lambda _q: {'a': _centred(_q.a), 'b': _centred(_q.b)}),
        lambda _p: _one_minus_cosine(_p.a, _p.b))[1];
COMMENT ON MACRO correlation_distance IS '1 - Pearson''s r, from 0 to 2. NULL for a constant vector.';

-- The functions on sets of vectors, for clients that lack the Go functions.

CREATE OR REPLACE MACRO jensen_shannon(a, b) AS
    list_transform(_vector_pair(a, b), lambda _p: CASE
        WHEN least(list_min(_p.a), list_min(_p.b)) >= 0 AND least(list_sum(_p.a), list_sum(_p.b)) > 0 THEN greatest(0, least(1, list_sum(list_transform(
            list_transform(list_zip(_p.a, _p.b), lambda _x: [_x[1] / list_sum(_p.a), _x[2] / list_sum(_p.b)]),
            lambda _pq: list_sum(list_transform(_pq, lambda _s: CASE WHEN _s > 0 THEN _s * log2(2 * _s / list_sum(_pq)) / 2 ELSE 0 END))))))
    END)[1];
COMMENT ON MACRO jensen_shannon IS 'The Jensen-Shannon divergence in bits, from 0 to 1, between two vectors of shares or counts.';

CREATE OR REPLACE MACRO apd(a, b, metric) AS
    list_transform(
        list_transform([{'a': a::FLOAT[][], 'b': b::FLOAT[][], 'metric': metric}], lambda _sets:
            flatten(list_transform(_sets.a, lambda _u: list_transform(_sets.b, lambda _w: CASE _sets.metric
                WHEN 'cosine' THEN cosine_distance(_u, _w)
                WHEN 'euclidean' THEN euclidean_distance(_u, _w)
                WHEN 'manhattan' THEN manhattan_distance(_u, _w)
                WHEN 'canberra' THEN canberra_distance(_u, _w)
                WHEN 'braycurtis' THEN braycurtis_distance(_u, _w)
                WHEN 'correlation' THEN correlation_distance(_u, _w)
                ELSE error('apd: the metric is one of ''cosine'', ''euclidean'', ''manhattan'', ''canberra'', ''braycurtis'', ''correlation''')
            END)))),
        lambda _all: CASE WHEN list_count(_all) = len(_all) THEN list_avg(_all) END)[1];
COMMENT ON MACRO apd IS 'The average distance over all pairs of a vector of a and a vector of b, under a metric such as ''cosine''.';

CREATE OR REPLACE MACRO _sum_of_vectors(vectors) AS CASE WHEN len(vectors) > 0 THEN
    list_reduce(vectors, lambda _sum, _next: CASE WHEN _vector_pair(_sum, _next)[1] IS NOT NULL THEN
        list_transform(list_zip(_sum, _next), lambda _terms: _terms[1] + _terms[2]) END)
END;
COMMENT ON MACRO _sum_of_vectors IS 'Internal: the sum of a list of vectors.';

CREATE OR REPLACE MACRO prt(a, b) AS
    list_transform(
        [list_transform([a::FLOAT[][]::DOUBLE[][], b::FLOAT[][]::DOUBLE[][]], lambda _set: _sum_of_vectors(_set))],
        lambda _sums: cosine_distance(_sums[1], _sums[2]))[1];
COMMENT ON MACRO prt IS 'The cosine distance between the means of two lists of vectors.';

-- Table macros copy their arguments into _arg and prefix their aliases with _:
-- otherwise an argument or an alias of the caller's could be taken for a column of the same name.

CREATE OR REPLACE MACRO _models(params) AS coalesce((params->'models')::VARCHAR[], ['']);
COMMENT ON MACRO _models IS 'Internal: the names of a run''s models.';

CREATE OR REPLACE MACRO _counted(params) AS (params->'min_count') IS NOT NULL;
COMMENT ON MACRO _counted IS 'Internal: whether a run knows its words'' counts, which imported word vectors do not.';

CREATE OR REPLACE MACRO _uses(word, count) AS CASE WHEN word IS NULL THEN 0 ELSE count END;
COMMENT ON MACRO _uses IS 'Internal: the count in a row of vocabulary, or 0 where an outer join found none.';

-- Imported vectors have no min_count.
CREATE OR REPLACE MACRO _too_rare_in(period, uses, min_count) AS CASE
    WHEN uses = 0 AND min_count IS NULL THEN 'no vector in ' || period
    WHEN uses = 0 THEN 'absent from ' || period
    WHEN uses < min_count THEN printf('too rare in %s (%d of the %d uses that --min-count asks)', period, uses, min_count)
END;
COMMENT ON MACRO _too_rare_in IS 'Internal: why a word has no vector in a period, or NULL if it has one.';

CREATE OR REPLACE MACRO _too_rare(period_a, count_a, period_b, count_b, min_count) AS CASE
    WHEN count_a + count_b = 0 AND min_count IS NOT NULL THEN 'absent from both periods'
    ELSE nullif(concat_ws('; ', _too_rare_in(period_a, count_a, min_count), _too_rare_in(period_b, count_b, min_count)), '')
END;
COMMENT ON MACRO _too_rare IS 'Internal: why a word has no distance between two periods, or NULL if it has one.';

CREATE OR REPLACE MACRO _passes(rule, q, score, distance, mean, sd) AS CASE
    WHEN (rule->>'distance') IS NOT NULL THEN distance > (rule->>'distance')::DOUBLE
    WHEN (rule->>'deviations') IS NOT NULL THEN distance > mean + (rule->>'deviations')::DOUBLE * sd
    WHEN q IS NOT NULL AND score IS NOT NULL THEN q <= (rule->>'max_q')::DOUBLE AND score >= (rule->>'min_score')::DOUBLE
END;
COMMENT ON MACRO _passes IS 'Internal: whether a word counts as changed under a rule as runs.params holds it.';

CREATE OR REPLACE MACRO word_changes(run, words) AS TABLE
WITH _arg AS (SELECT DISTINCT run AS _run, unnest(words) AS _word)
SELECT _pair.run, _m.model, _arg._word AS word, _pair.period_a, _pair.period_b,
    _c.rank, _c.score, _c.distance,
    CASE WHEN _counted(_r.params) THEN coalesce(_a.count, 0) END AS count_a,
    CASE WHEN _counted(_r.params) THEN coalesce(_b.count, 0) END AS count_b,
    _c.p, _c.q, _c.changed,
    CASE WHEN _c.word IS NOT NULL THEN _c.note
        WHEN _r.corpus IS NOT NULL AND contains(_arg._word, ' ') AND NOT list_contains(coalesce((_r.params->'phrases')::VARCHAR[], []), _arg._word)
        THEN 'not one word in this run; train with --phrases' ELSE coalesce(
        _too_rare(_pair.period_a, _uses(_a.word, _a.count), _pair.period_b, _uses(_b.word, _b.count), (_r.params->>'min_count')::BIGINT),
        'not a target of this run')
    END AS note
FROM _arg
JOIN runs _r ON _r.run = _arg._run
CROSS JOIN unnest(_models(_r.params)) _m(model)
JOIN period_pairs _pair ON _pair.run = _arg._run
LEFT JOIN changes _c ON _c.run = _arg._run AND _c.model = _m.model AND _c.word = _arg._word AND _c.period_a = _pair.period_a AND _c.period_b = _pair.period_b
LEFT JOIN vocabulary _a ON _a.run = _arg._run AND _a.word = _arg._word AND _a.period = _pair.period_a
LEFT JOIN vocabulary _b ON _b.run = _arg._run AND _b.word = _arg._word AND _b.period = _pair.period_b;
COMMENT ON MACRO TABLE word_changes IS 'The rows of changes for a list of words, with a row and a reason for those that changes lacks.';

-- Scores of different pairs do not compare, and shifts do. A run without shifts has only distances to go by.
CREATE OR REPLACE VIEW turning_points AS
SELECT c.*, first.group_name, s.shift
FROM changes c
JOIN period_pairs pair USING (run, period_a, period_b)
JOIN periods first ON first.run = c.run AND first.period = c.period_a
LEFT JOIN shifts s ON s.run = c.run AND s.model = c.model AND s.word = c.word AND s.period_a = c.period_a AND s.period_b = c.period_b
WHERE c.score IS NOT NULL AND (c.changed OR c.q <= 0.05)
WINDOW of_word AS (PARTITION BY c.run, c.model, first.group_name, c.word)
QUALIFY pair.consecutive AND bool_or(c.changed) OVER of_word
    AND row_number() OVER (of_word ORDER BY pair.consecutive DESC, s.shift DESC NULLS LAST, c.distance DESC, pair.position) = 1;
COMMENT ON VIEW turning_points IS 'For each word that is changed in some pair of a group, the row of changes for the consecutive periods with its largest shift that is more than chance.';

CREATE OR REPLACE VIEW appearances AS
WITH rates AS (
    SELECT c.run, c.word, c.period_a, c.period_b,
        CASE WHEN c.count_b / b.tokens > c.count_a / a.tokens THEN 'appears' ELSE 'vanishes' END AS event,
        c.count_a, c.count_b, 1e6 * c.count_a / a.tokens AS per_million_a, 1e6 * c.count_b / b.tokens AS per_million_b,
        CASE event WHEN 'appears' THEN c.count_b / b.tokens * a.tokens ELSE c.count_a / a.tokens * b.tokens END AS expected
    FROM changes c
    JOIN periods a ON a.run = c.run AND a.period = c.period_a
    JOIN periods b ON b.run = c.run AND b.period = c.period_b
    WHERE c.model = '' AND c.distance IS NULL
)
SELECT r.*, v.documents, d.year AS first_year, earliest.year AS earliest_year
FROM rates r
JOIN vocabulary v ON v.run = r.run AND v.word = r.word AND v.period = CASE event WHEN 'appears' THEN period_b ELSE period_a END
JOIN period_documents d ON d.run = r.run AND d.doc_id = v.first_doc_id
LEFT JOIN (
    SELECT w.run, w.word, min(f.year) AS year FROM vocabulary w JOIN period_documents f ON f.run = w.run AND f.doc_id = w.first_doc_id GROUP BY ALL
) earliest ON earliest.run = r.run AND earliest.word = r.word
WHERE expected >= 5 AND CASE event WHEN 'appears' THEN count_a ELSE count_b END <= expected / 10;
COMMENT ON VIEW appearances IS 'Words without a distance that appear or vanish: at its rate in one period a word would have 5 uses or more in the other (expected), and it has at most a tenth of them. documents and first_year are of the period that has it, and earliest_year is of its first use in any period of the run.';

CREATE OR REPLACE VIEW alignments AS
SELECT run, period_a, period_b, count(*) AS words, 1 - avg(c.distance) AS mean_similarity, 1 - median(c.distance) AS median_similarity,
    sqrt(avg(e.distance * e.distance)) AS residual
FROM (FROM scores WHERE metric = 'cosine' AND distance IS NOT NULL) c JOIN (FROM scores WHERE metric = 'euclidean') e USING (run, model, word, period_a, period_b)
GROUP BY run, period_a, period_b;
COMMENT ON VIEW alignments IS 'How well two periods'' vectors fit each other, over the words that both have: the cosine between a word''s two vectors, and the root mean square of the Euclidean distance between them.';

CREATE OR REPLACE MACRO _replaced(text, pairs) AS
    list_reduce([[text]] || coalesce(pairs::VARCHAR[][], []), lambda _so_far, _pair: [replace(_so_far[1], _pair[1], _pair[2])])[1];
COMMENT ON MACRO _replaced IS 'Internal: a text after each replacement in a JSON list of pairs.';

CREATE OR REPLACE MACRO _spelled(run, word) AS TABLE
WITH _given AS (SELECT run AS _run, word AS _word),
_lowered AS (
    SELECT _given.*, _r.params, _replaced(_replaced(
        lower(_replaced(nfc_normalize(regexp_replace(trim(_given._word), '\s+', ' ', 'g')),
            CASE WHEN (_r.params->>'$.normalisation.language') IN ('tr', 'az') THEN '[["I", "ı"], ["İ", "i"]]'::JSON END)),
        _r.params->'folds'), _r.params->'$.normalisation.spelling.letters') AS _lettered
    FROM _given LEFT JOIN runs _r ON _r.run = _given._run
),
_mapped AS (
    SELECT _l._run, _l._word, _l._lettered, (_l.params->'$.normalisation.spelling.words')::MAP(VARCHAR, VARCHAR) AS _forms FROM _lowered _l
),
_arg AS (
    SELECT _m._run, _m._word, lower(coalesce(
        map_extract(_m._forms, _m._word)[1], map_extract(_m._forms, _m._lettered)[1],
        array_to_string(list_transform(string_split(_m._lettered, ' '), lambda _part: coalesce(map_extract(_m._forms, _part)[1], _part)), ' '))) AS _folded
    FROM _mapped _m
),
_as_typed AS (
    SELECT any_value(_hit.word) AS word FROM (SELECT _v.word FROM vocabulary _v JOIN _given ON _v.run = _given._run AND _v.word = _given._word LIMIT 1) _hit
)
SELECT _arg._run, coalesce(_as_typed.word, _alike.word, _arg._folded) AS _word
FROM _arg, _as_typed, (
    SELECT first(_v.word ORDER BY _v.count DESC, _v.word) AS word
    FROM vocabulary _v JOIN (SELECT _arg.* FROM _arg, _as_typed WHERE _as_typed.word IS NULL) _sought
        ON _v.run = _sought._run AND lower(nfc_normalize(_v.word)) = _sought._folded) _alike;
COMMENT ON MACRO TABLE _spelled IS 'Internal: one row with a run and a typed word in the form that the run has it, after its rules of case and spelling.';

-- DuckDB's versions differ on the cosine of a zero vector, which is -1 or NaN.
CREATE OR REPLACE MACRO _nearest(run, word, period, k, min_count) AS TABLE
WITH _arg AS (SELECT _s.*, period::VARCHAR AS _period, k AS _k, min_count AS _min_count FROM _spelled(run, word) _s),
_own AS (
    SELECT _e.run, _e.period, _e.word, _e.vector FROM embeddings _e JOIN _arg ON _e.run = _arg._run AND _e.word = _arg._word
    WHERE _arg._k > 0 AND _e.period = coalesce(_arg._period, _e.period) AND list_inner_product(_e.vector, _e.vector) > 0
),
_similar AS (
    SELECT _pair.period, _pair.word, CASE
        WHEN _pair.word = _pair._self THEN NULL
        WHEN _pair._cosine > -1 AND _pair._cosine <= 1 THEN _pair._cosine
        WHEN list_inner_product(_pair.vector, _pair.vector) > 0 THEN _pair._cosine
    END::DOUBLE AS similarity
    FROM (
        SELECT _other.period, _other.word, _other.vector, _own.word AS _self, list_cosine_similarity(_own.vector, _other.vector) AS _cosine
        FROM embeddings _other JOIN _own ON _other.run = _own.run AND _other.period = _own.period) _pair
),
_common AS MATERIALIZED (
    SELECT _similar.* FROM _similar LEFT JOIN (
        SELECT _v.period, _v.word FROM vocabulary _v JOIN (FROM _arg WHERE _arg._min_count > 1) _bar ON _v.run = _bar._run AND _v.count < _bar._min_count
    ) _rare ON _rare.period = _similar.period AND _rare.word = _similar.word
    WHERE _rare.word IS NULL
),
-- To find the k-th value first spares sorting the whole vocabulary.
_ranked AS (
    SELECT _common.*, row_number() OVER (PARTITION BY _common.period ORDER BY _common.similarity DESC, _common.word) AS rank
    FROM _common JOIN (
        SELECT _c.period, list_min(max(_c.similarity, least(greatest(_arg._k, 1), 999999)::BIGINT)) AS _least FROM _common _c, _arg GROUP BY _c.period
    ) _cut ON _cut.period = _common.period AND _common.similarity >= _cut._least
)
SELECT _top.*, _v.count
FROM vocabulary _v JOIN (SELECT _ranked.*, _arg._run FROM _ranked JOIN _arg ON _ranked.rank <= _arg._k) _top
    ON _v.run = _top._run AND _v.period = _top.period AND _v.word = _top.word;
COMMENT ON MACRO TABLE _nearest IS 'Internal: the k nearest to a typed word in a period, or for NULL in each.';

CREATE OR REPLACE MACRO neighbours(run, word, period, k, min_count := 1) AS TABLE
SELECT _n.rank, _n.word, _n.similarity, _n.count FROM _nearest(run, word, coalesce(period, ''), k, min_count) _n ORDER BY 1;
COMMENT ON MACRO TABLE neighbours IS 'The k words nearest to a word in a period, by cosine similarity.';

-- A neighbour counts as kept while it stays among the 50 nearest, since ranks close to each other trade places by chance.
CREATE OR REPLACE MACRO neighbours_by_period(run, word, k, min_count := 1) AS TABLE
WITH _asked AS (SELECT k AS _k),
_near AS MATERIALIZED (
    SELECT _n.*, _p.position, nullif(_p.group_name, _p.period) AS _series
    FROM _nearest(run, word, NULL, greatest(k, 50), min_count) _n JOIN periods _p ON _p.run = _n._run AND _p.period = _n.period
),
_steps AS (
    SELECT _t.*, dense_rank() OVER (PARTITION BY _t._series ORDER BY _t.position) AS _step, count(DISTINCT _t.position) OVER (PARTITION BY _t._series) AS _last FROM _near _t
),
_marked AS (
    SELECT _s.*, coalesce(lag(_s._step) OVER _life, 0) < _s._step - 1 AS gained, coalesce(lead(_s._step) OVER _life, _s._last + 1) > _s._step + 1 AS lost
    FROM _steps _s WINDOW _life AS (PARTITION BY _s._series, _s.word ORDER BY _s._step)
)
SELECT _m.period, _m.rank, _m.word, _m.similarity, _m.count, _m.gained, _m.lost FROM _marked _m JOIN _asked ON _m.rank <= _asked._k ORDER BY _m.position, _m.rank;
COMMENT ON MACRO TABLE neighbours_by_period IS 'The k words nearest to a word in each period. One is gained if it was not among the 50 nearest in the period before, and lost if it is not in the next; periods in which the word has no vector are passed over.';

CREATE OR REPLACE MACRO trajectory(run, word, model := NULL, k := 10) AS TABLE
WITH _arg AS MATERIALIZED (SELECT _s.*, model::VARCHAR AS _model FROM _spelled(run, word) _s),
_near AS (SELECT _n.period, list(_n.word ORDER BY _n.rank) AS words FROM _nearest(run, word, NULL, k, 1) _n GROUP BY _n.period),
-- Only an inner join narrows the scan of a table.
_counts AS (SELECT _v.* FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.word = _arg._word),
_vectors AS MATERIALIZED (SELECT _e.* FROM embeddings _e JOIN _arg ON _e.run = _arg._run AND _e.word = _arg._word),
_moves AS (SELECT _c.* FROM changes _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word),
_shifts AS (SELECT _h.* FROM shifts _h JOIN _arg ON _h.run = _arg._run AND _h.word = _arg._word),
_turns AS (SELECT _t.* FROM turning_points _t JOIN _arg ON _t.run = _arg._run AND _t.word = _arg._word),
_steps AS (
    SELECT _p.*, _arg._model,
        lag(_p.period) OVER _group AS _previous, first(_p.period) OVER _group AS _first
    FROM _arg JOIN periods _p ON _p.run = _arg._run
    WINDOW _group AS (PARTITION BY _p.group_name ORDER BY _p.position)
)
SELECT _s.period, _s.position, _s.group_name, CASE WHEN _counted(_r.params) THEN coalesce(_v.count, 0) END AS count,
    1e6 * coalesce(_v.count, 0) / _s.tokens AS per_million, CASE WHEN _r.corpus IS NOT NULL THEN coalesce(_v.documents, 0) END AS documents,
    _d.year AS first_year, _d.title AS first_title,
    _c.distance, _c.score, _c.q, _c.changed,
    CASE WHEN _c.score IS NOT NULL THEN _t.word IS NOT NULL END AS moved_most,
    CASE WHEN _s._previous IS NOT NULL THEN cosine_distance(_start.vector, _e.vector) END AS distance_from_first,
    _e.spread, _near.words AS neighbours,
    _too_rare_in(_s.period, _uses(_v.word, _v.count), (_r.params->>'min_count')::BIGINT) AS note, _h.shift
FROM _steps _s
JOIN runs _r ON _r.run = _s.run
LEFT JOIN _counts _v ON _v.period = _s.period
LEFT JOIN period_documents _d ON _d.run = _s.run AND _d.doc_id = _v.first_doc_id
LEFT JOIN _vectors _e ON _e.period = _s.period
LEFT JOIN _vectors _start ON _start.period = _s._first
LEFT JOIN _moves _c ON _c.model = coalesce(_s._model, _models(_r.params)[1]) AND _c.period_a = _s._previous AND _c.period_b = _s.period
LEFT JOIN _shifts _h ON _h.model = _c.model AND _h.period_a = _c.period_a AND _h.period_b = _c.period_b
LEFT JOIN _turns _t ON _t.model = _c.model AND _t.period_a = _c.period_a AND _t.period_b = _c.period_b
LEFT JOIN _near ON _near.period = _s.period
ORDER BY _s.position;
COMMENT ON MACRO TABLE trajectory IS 'A word in each period: its count, rate, first use and k neighbours, and its change from the period before. moved_most marks its row of turning_points.';

-- Of alternatives that all match, a regular expression takes the first, and a run lists its longest phrases first.
CREATE OR REPLACE MACRO _joined(tokens, phrases) AS CASE
    WHEN len(phrases) = 0 THEN string_split(tokens, ' ')
    ELSE regexp_extract_all(tokens || ' ', '(' || array_to_string(list_transform(phrases, lambda _p: regexp_escape(_p)), '|') || '|[^ ]+) ', 1)
END;
COMMENT ON MACRO _joined IS 'Internal: a sentence''s tokens as a list, with each phrase as one.';

CREATE OR REPLACE VIEW _all_sentences AS SELECT doc_id, position, text, tokens FROM sentences UNION ALL FROM retired_sentences;
COMMENT ON VIEW _all_sentences IS 'Internal: every sentence that a run may rest on.';

CREATE OR REPLACE MACRO _sentences_with(run, word, period, every) AS TABLE
WITH _given AS (SELECT _s.*, period::VARCHAR AS _period, every AS _every FROM _spelled(run, word) _s),
_arg AS (
    SELECT _given.*, (_r.params->>'$.normalisation.spelling.version')::INTEGER AS _version,
        coalesce((_r.params->'phrases')::VARCHAR[], []) || CASE WHEN contains(_given._word, ' ') THEN [_given._word] ELSE [] END AS _phrases
    FROM _given JOIN runs _r ON _r.run = _given._run
),
_chosen AS (
    SELECT _d.doc_id, _given._word FROM _given JOIN period_documents _d ON _d.run = _given._run AND _d.period = coalesce(_given._period, _d.period)
    QUALIFY (row_number() OVER (ORDER BY _d.doc_id) - 1) % _given._every = 0
),
_then AS (
    SELECT _e.doc_id, _e.position, arg_min(_e.tokens, _e.version) AS tokens FROM _arg JOIN earlier_tokens _e ON _e.version >= _arg._version GROUP BY ALL
),
_found AS (
    SELECT _s.doc_id, _s.position, _s.text, _s._line, _arg._word, _arg._run, list_filter(_arg._phrases, lambda _p: contains(_s._line, _p)) AS _present
    FROM _arg, (
        SELECT _all.doc_id, _all.position, _all.text, coalesce(_then.tokens, _all.tokens) AS _line
        FROM _all_sentences _all JOIN _chosen ON _chosen.doc_id = _all.doc_id
        LEFT JOIN _then ON _then.doc_id = _all.doc_id AND _then.position = _all.position
        WHERE CASE WHEN contains(_line, _chosen._word) THEN contains(' ' || _line || ' ', ' ' || _chosen._word || ' ') END
    ) _s
),
_split AS (
    SELECT _d.period, _d.doc_id, _d.year, _d.source, _d.title, _d.meta, _f.position, _f.text, _f._run, _f._word, _joined(_f._line, _f._present) AS _tokens
    FROM _found _f JOIN period_documents _d ON _d.run = _f._run AND _d.doc_id = _f.doc_id
)
FROM _split WHERE list_contains(_split._tokens, _split._word);
COMMENT ON MACRO TABLE _sentences_with IS 'Internal: the sentences of a run that hold a typed word, with their tokens as the run had them.';

CREATE OR REPLACE MACRO _similarity(a, b) AS
    CASE WHEN list_inner_product(a, a) > 0 AND list_inner_product(b, b) > 0 THEN list_cosine_similarity(a, b) END;
COMMENT ON MACRO _similarity IS 'Internal: the cosine, or NULL for a zero vector, where DuckDB''s versions differ.';

-- A context word speaks for a period by how much nearer it lies to the word there than to the word in the other periods.
-- Dividing by the window's length plus three keeps the shortest sentences from the top.
CREATE OR REPLACE MACRO concordance(run, word, period := NULL, every := 1) AS TABLE
WITH _hits AS MATERIALIZED (FROM _sentences_with(run, word, period, every)),
_arg AS (SELECT DISTINCT _h._run, _h._word FROM _hits _h),
_around AS MATERIALIZED (
    SELECT _h.period, _h.doc_id, _h.position,
        unnest(_h._tokens[greatest(list_position(_h._tokens, _h._word) - 5, 1):list_position(_h._tokens, _h._word) + 5]) AS _token
    FROM _hits _h
),
_own AS (
    SELECT _e.period, _e.vector FROM _arg JOIN embeddings _e ON _e.run = _arg._run AND _e.word = _arg._word
),
_affinity AS (
    SELECT _e.period, _e.word,
        max(_similarity(_e.vector, _own.vector)) FILTER (_own.period = _e.period)
            - coalesce(avg(_similarity(_e.vector, _own.vector)::DECIMAL(9, 6)) FILTER (_own.period <> _e.period), 0) AS _value
    FROM embeddings _e
    JOIN (SELECT DISTINCT _arg._run, _around.period, _around._token FROM _around JOIN _arg ON _around._token <> _arg._word) _seen
        ON _e.run = _seen._run AND _e.period = _seen.period AND _e.word = _seen._token, _own
    GROUP BY ALL
),
_typical AS (
    SELECT _around.doc_id, _around.position, sum(_affinity._value::DECIMAL(9, 6))::DOUBLE / (count(*) + 3) AS _value
    FROM _around LEFT JOIN _affinity ON _affinity.period = _around.period AND _affinity.word = _around._token
    GROUP BY ALL
)
SELECT _h.period, _h.year, _h.title, _h.text, _typical._value AS typicality,
    len(list_filter(_h._tokens, lambda _token: _token = _h._word)) AS uses, _h.source, _h.doc_id, _h.position, _h.meta, _h._tokens AS tokens
FROM _hits _h
JOIN _typical ON _typical.doc_id = _h.doc_id AND _typical.position = _h.position
JOIN (SELECT _p.period, _p.position FROM _arg JOIN periods _p ON _p.run = _arg._run) _order ON _order.period = _h.period
ORDER BY _order.position, _typical._value DESC NULLS LAST, _h.year, _h.doc_id, _h.position;
COMMENT ON MACRO TABLE concordance IS 'Every sentence of a run that holds a word, by period, those most typical of its use in that period first. period keeps one period, and every := 10 each tenth document.';

CREATE OR REPLACE VIEW reprint_shares AS
SELECT p.run, p.period, count(r.doc_id) AS sentences, coalesce(sum(r.tokens), 0)::BIGINT AS tokens, coalesce(sum(r.tokens), 0) / any_value(p.tokens) AS share
FROM periods p JOIN period_documents d USING (run, period) LEFT JOIN reprints r ON r.run = p.run AND r.doc_id = d.doc_id
WHERE p.run IN (SELECT run FROM runs WHERE json_contains(params->'analyses', '"reprints"'))
GROUP BY p.run, p.period;
COMMENT ON VIEW reprint_shares IS 'How much of each period repeats an earlier passage of it: sentences, tokens, and their share of its tokens.';

-- A share is of the word's uses. Its variance is that of resampling whole units, plus that of one more use in each
-- direction, without which a count of zero would pass for certain.
-- Collocates are ranked by how far the share moved, times the log of how many times likelier the collocate is there than anywhere.
-- Each use carries only the words within its reach, since a sentence may be as long as a whole period.
CREATE OR REPLACE MACRO collocates(run, word, period_a := NULL, period_b := NULL, reach := 3, unit := NULL, every := 1) AS TABLE
WITH _given AS (SELECT run AS _run, period_a::VARCHAR AS _a, period_b::VARCHAR AS _b, reach::BIGINT AS _reach, unit::VARCHAR AS _unit),
_arg AS MATERIALIZED (
    SELECT _given._run, _given._reach, _p.period_a AS _a, _p.period_b AS _b, lower(coalesce(_given._unit, _r.params->>'unit')) AS _unit
    FROM _given JOIN runs _r ON _r.run = _given._run
    JOIN period_pairs _p ON _p.run = _given._run AND _p.period_a = coalesce(_given._a, _p.period_a) AND _p.period_b = coalesce(_given._b, _p.period_b)
    QUALIFY row_number() OVER (ORDER BY _p.headline DESC, _p.position) = 1
),
_uses AS MATERIALIZED (
    SELECT _t.* EXCLUDE (_use), _t._use._at AS _at, _t._use._window AS _tokens, least(_t._use._at, _t._reach + 1) AS _middle FROM (
        SELECT _s.period = _arg._b AS _late, _s._word, _s.doc_id, _s.position, _arg._reach,
            CASE WHEN _p.documents < 10 THEN concat_ws(' ', _s.doc_id, _s.position // 50) ELSE coalesce('=' || coalesce(_s.meta->>_arg._unit, _d.meta->>_arg._unit, CASE _arg._unit WHEN 'year' THEN _s.year::VARCHAR WHEN 'title' THEN _s.title END), _s.doc_id::VARCHAR) END AS _unit,
            unnest(list_transform(list_filter(range(1, len(_s._tokens) + 1), lambda _i: _s._tokens[_i] = _s._word),
                lambda _j: {'_at': _j, '_window': _s._tokens[greatest(_j - _arg._reach, 1):_j + _arg._reach]})) AS _use
        FROM _sentences_with(run, word, NULL, every) _s JOIN _arg ON _s.period IN (_arg._a, _arg._b)
        JOIN periods _p ON _p.run = _s._run AND _p.period = _s.period
        LEFT JOIN documents _d ON _d.doc_id = _s.doc_id
        LEFT JOIN reprints _r ON _r.run = _s._run AND _r.doc_id = _s.doc_id AND _r.position = _s.position
        WHERE _r.run IS NULL
    ) _t
),
_sizes AS MATERIALIZED (SELECT _u._late, _u._unit, count(*) AS _size FROM _uses _u GROUP BY ALL),
_totals AS MATERIALIZED (
    SELECT _side._late, coalesce(sum(_z._size), 0) AS _all, coalesce(sum(_z._size * _z._size), 0) AS _squares
    FROM (SELECT unnest([false, true]) AS _late) _side LEFT JOIN _sizes _z ON _z._late = _side._late GROUP BY ALL
),
_beside AS MATERIALIZED (
    SELECT _n._late, _n._unit, _n._tokens[_n._near] AS collocate, CASE WHEN _n._near < _n._middle THEN 'left' ELSE 'right' END AS side, abs(_n._near - _n._middle) AS distance,
        _n.doc_id, _n.position, _n._at, array_to_string(_n._tokens[least(_n._near, _n._middle):greatest(_n._near, _n._middle)], ' ') AS _run_of_words
    FROM (SELECT _u.*, unnest(range(1, len(_u._tokens) + 1)) AS _near FROM _uses _u) _n
    WHERE _n._near <> _n._middle
),
_by_unit AS (
    SELECT _b.collocate, _b.side, _b._late, _b._unit, count(DISTINCT (_b.doc_id, _b.position, _b._at)) AS _count FROM _beside _b GROUP BY ALL
),
_sums AS MATERIALIZED (
    SELECT _b.collocate, _b.side, _b._late, sum(_b._count) AS _count, count(*) AS _units, sum(_b._count * _b._count) AS _own, sum(_b._count * _z._size) AS _cross
    FROM _by_unit _b JOIN _sizes _z ON _z._late = _b._late AND _z._unit = _b._unit GROUP BY ALL
),
_kept AS MATERIALIZED (SELECT DISTINCT _m.collocate, _m.side FROM _sums _m WHERE _m._count >= 3 AND _m._units >= 2),
_frequencies AS MATERIALIZED (
    SELECT _v.word, _v.period = _arg._b AS _late, _v.count FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.period IN (_arg._a, _arg._b)
),
_shares AS MATERIALIZED (
    SELECT _k.collocate, _k.side, _t._late, coalesce(_m._count, 0)::BIGINT AS _count, coalesce(_m._count >= 3 AND _m._units >= 2, false) AS _attested, coalesce(_m._count, 0) / nullif(_t._all, 0) AS _share,
        (coalesce(_m._own, 0) - 2 * _share * coalesce(_m._cross, 0) + _share * _share * _t._squares + 1) / (_t._all * _t._all) AS _variance,
        14 + log2(nullif(2 * _share * _node.count / (_node.count + _other.count), 0)) AS _logdice,
        _share / (_arg._reach * _other.count / _p.tokens) AS _lift
    FROM _kept _k CROSS JOIN _totals _t CROSS JOIN _arg
    JOIN periods _p ON _p.run = _arg._run AND _p.period = CASE WHEN _t._late THEN _arg._b ELSE _arg._a END
    LEFT JOIN _sums _m ON _m.collocate = _k.collocate AND _m.side = _k.side AND _m._late = _t._late
    LEFT JOIN _frequencies _other ON _other.word = _k.collocate AND _other._late = _t._late
    LEFT JOIN (SELECT _f.* FROM _frequencies _f JOIN (SELECT any_value(_u._word) AS _word FROM _uses _u) _w ON _f.word = _w._word) _node ON _node._late = _t._late
),
_usual AS (
    SELECT _c.* FROM (
        SELECT _b.collocate, _b.side, _b._late, _b._run_of_words, _b.distance, count(*) AS _count FROM _beside _b JOIN _kept _k ON _k.collocate = _b.collocate AND _k.side = _b.side GROUP BY ALL
    ) _c QUALIFY row_number() OVER (PARTITION BY _c.collocate, _c.side, _c._late ORDER BY _c._count DESC, _c.distance, _c._run_of_words) = 1
),
_compared AS (
    SELECT _x.collocate, _x.side, _x._count AS count_a, _y._count AS count_b, _x._share AS share_a, _y._share AS share_b, _x._logdice AS logdice_a, _y._logdice AS logdice_b,
        _y._share - _x._share AS change, 1.96 * sqrt(_x._variance + _y._variance) AS _margin, coalesce(_y._share, 0) > coalesce(_x._share, 0) AS _rose,
        abs(coalesce(_y._share, 0) - coalesce(_x._share, 0)) * ln(greatest(CASE WHEN _rose THEN _y._lift ELSE _x._lift END, 1)) AS _merit
    FROM _shares _x JOIN _shares _y ON _y.collocate = _x.collocate AND _y.side = _x.side AND _y._late AND NOT _x._late
    WHERE CASE WHEN coalesce(_y._share, 0) > coalesce(_x._share, 0) THEN _y._attested ELSE _x._attested END
)
SELECT _arg._a AS period_a, _arg._b AS period_b, _c.collocate, _c.side, _usual.distance,
    CASE WHEN coalesce(_c.share_b, 0) >= 2 * coalesce(_c.share_a, 0) THEN 'gained' WHEN coalesce(_c.share_a, 0) >= 2 * coalesce(_c.share_b, 0) THEN 'lost' ELSE 'kept' END AS status,
    _c.count_a, _c.count_b, _c.share_a, _c.share_b, _c.logdice_a, _c.logdice_b, _c.change, _c.change - least(_c._margin, 1 + _c.change) AS low, _c.change + least(_c._margin, 1 - _c.change) AS high,
    CASE WHEN _usual._count >= greatest(5, 0.8 * CASE WHEN _c._rose THEN _c.count_b ELSE _c.count_a END) AND greatest(_c.share_a, _c.share_b) >= 0.1 THEN _usual._run_of_words END AS phrase,
    row_number() OVER (ORDER BY _c._merit DESC, _c.collocate, _c.side) AS rank
FROM _compared _c CROSS JOIN _arg JOIN _usual ON _usual.collocate = _c.collocate AND _usual.side = _c.side AND _usual._late = _c._rose
ORDER BY rank;
COMMENT ON MACRO TABLE collocates IS 'The words that stand within reach of a word, on its left or right, in two periods, outside reprints: counts, shares of its uses, logDice, and the change of the share with a 95% interval. One is gained or lost if its share doubled or halved. distance is the usual one, and phrase is set where the words are nearly always the same. The interval resamples the values of the field unit, which is by default the run''s. every := 10 counts in each tenth document.';

CREATE OR REPLACE MACRO onset_curve(run, word) AS TABLE
WITH _arg AS (FROM _spelled(run, word))
SELECT _c.turn, _c.year, _c.month, _c.count, _c.share, _c.low, _c.high, _c.fitted, _c.period_a, _c.period_b
FROM onset_curves _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word
JOIN period_pairs _p ON _p.run = _c.run AND _p.period_a = _c.period_a AND _p.period_b = _c.period_b
QUALIFY rank() OVER (ORDER BY _p.headline DESC, _p.position) = 1
ORDER BY 1, 2, 3;
COMMENT ON MACRO TABLE onset_curve IS 'The share of a changed word''s new use in each year or month, with a 95% band and the fitted rise. With several pairs it is that of the headline pair, or else of the first in which the word changed.';

-- Vectors are centred within each period first, since rare words otherwise all look alike.
-- The steps are materialised so that the planner cannot join two lists of vectors on their period alone.
CREATE OR REPLACE MACRO spelling_candidates(run, min_similarity := 0.3) AS TABLE
WITH _arg AS (SELECT run AS _run, min_similarity AS _least),
_means AS MATERIALIZED (
    SELECT _x.period, list(_x._mean ORDER BY _x._i) AS _mean FROM (
        SELECT _y.period, _y._i, avg(_y._value::DECIMAL(18, 8))::FLOAT AS _mean
        FROM (SELECT _e.period, unnest(_e.vector) AS _value, generate_subscripts(_e.vector, 1) AS _i FROM _arg JOIN embeddings _e ON _e.run = _arg._run) _y
        GROUP BY ALL) _x
    GROUP BY ALL
),
_moving AS MATERIALIZED (
    SELECT _c.run, _p.position AS _pair, _c.period_a, _c.period_b, _c.word, _c.count_a, _c.count_b, strip_accents(_c.word) AS _bare,
        _c.count_a / _a.tokens > _c.count_b / _b.tokens AS _fades, if(_fades, _c.period_a, _c.period_b) AS _period,
        concat_ws(' ', _p.position, _c.word) AS _id
    FROM _arg
    JOIN changes _c ON _c.run = _arg._run AND _c.model = ''
    JOIN period_pairs _p ON _p.run = _c.run AND _p.period_a = _c.period_a AND _p.period_b = _c.period_b AND _p.headline
    JOIN periods _a ON _a.run = _c.run AND _a.period = _c.period_a
    JOIN periods _b ON _b.run = _c.run AND _b.period = _c.period_b
    -- A standard form is often there from the start, so less is asked of the rise than of the fall.
    WHERE NOT regexp_matches(_c.word, '[0-9]') AND length(_c.word) BETWEEN 2 AND 40 AND greatest(_c.count_a, _c.count_b) >= 10
        AND (_c.count_a / _a.tokens >= 3 * _c.count_b / _b.tokens OR _c.count_b / _b.tokens >= 1.25 * _c.count_a / _a.tokens)
),
_vectors AS MATERIALIZED (
    SELECT _w.*, list_transform(list_zip(_e.vector, _m._mean), lambda _v: _v[1] - _v[2]) AS _vector
    FROM _moving _w JOIN embeddings _e ON _e.run = _w.run AND _e.period = _w._period AND _e.word = _w.word JOIN _means _m ON _m.period = _e.period
),
-- Two words within two edits become equal when up to two letters are left out of each, which spares comparing all with all.
_shortened AS MATERIALIZED (
    SELECT _w._id, _w._pair, _w._fades, unnest(list_distinct(flatten(list_transform(range(1, length(_w._bare) + 2), lambda _i:
        list_transform(range(if(length(_w._bare) >= 4, _i + 1, greatest(_i + 1, length(_w._bare) + 1)), length(_w._bare) + 3), lambda _j:
            concat(substr(_w._bare, 1, _i - 1), substr(_w._bare, _i + 1, _j - _i - 1), substr(_w._bare, _j + 1))))))) AS _key
    FROM _moving _w
),
_close AS MATERIALIZED (
    SELECT DISTINCT _f._id AS _variant, _r._id AS _form
    FROM _shortened _f JOIN _shortened _r ON _r._pair = _f._pair AND _r._key = _f._key WHERE _f._fades AND NOT _r._fades
),
_judged AS MATERIALIZED (
    SELECT _f.word AS variant, _r.word AS form, list_cosine_similarity(_f._vector, _r._vector)::DOUBLE AS similarity, editdist3(_f._bare, _r._bare) AS edits,
        _f.count_a AS variant_a, _f.count_b AS variant_b, _r.count_a AS form_a, _r.count_b AS form_b, _f.period_a, _f.period_b,
        similarity - 0.15 * edits + 0.04 * ln(_r.count_b) AS _merit
    FROM _close JOIN _vectors _f ON _f._id = _close._variant JOIN _vectors _r ON _r._id = _close._form
)
SELECT _judged.* EXCLUDE (_merit) FROM _judged, _arg
WHERE isfinite(_judged.similarity) AND _judged.similarity >= _arg._least + 0.15 * _judged.edits
QUALIFY row_number() OVER (PARTITION BY _judged.period_a, _judged.period_b, _judged.variant ORDER BY _judged._merit DESC, _judged.form) = 1
ORDER BY _judged._merit DESC, _judged.variant;
COMMENT ON MACRO TABLE spelling_candidates IS 'Pairs that may be one word: close in spelling, the variant fading as the form rises, and alike in use. The likeliest come first.';

CREATE OR REPLACE VIEW senses AS
WITH counted AS (
    SELECT run, model, word, period, sense, count(*) AS uses FROM usages GROUP BY ALL
), shares AS (
    SELECT w.run, w.model, w.word, w.sense, t.period, coalesce(c.uses, 0) AS uses, coalesce(c.uses, 0) / t.uses AS share,
        w.context_words, p.position, nullif(p.group_name, p.period) AS series
    FROM sense_words w
    JOIN (SELECT run, model, word, period, sum(uses) AS uses FROM counted GROUP BY ALL) t USING (run, model, word)
    JOIN periods p USING (run, period)
    LEFT JOIN counted c USING (run, model, word, period, sense)
), central AS (
    SELECT u.run, u.model, u.word, u.period, u.sense, list(coalesce(u.text, s.text) ORDER BY u.place) FILTER (coalesce(u.text, s.text) IS NOT NULL) AS sentences
    FROM (
        SELECT * EXCLUDE (vector), row_number() OVER (PARTITION BY run, model, word, period, sense ORDER BY centrality DESC, number) AS place
        FROM usages QUALIFY place <= 3) u
    LEFT JOIN _all_sentences s USING (doc_id, position)
    GROUP BY ALL
)
SELECT run, model, word, sense, period, uses, share,
    CASE
        WHEN count(*) OVER life = 1 THEN NULL
        WHEN last(uses) OVER life >= 4 AND first(share) OVER life <= least(0.05, last(share) OVER life / 5) THEN 'gained'
        WHEN first(uses) OVER life >= 4 AND last(share) OVER life <= least(0.05, first(share) OVER life / 5) THEN 'lost'
        ELSE 'kept'
    END AS status,
    context_words, sentences
FROM shares LEFT JOIN central USING (run, model, word, period, sense)
WINDOW life AS (PARTITION BY run, model, word, sense, series ORDER BY position ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING);
COMMENT ON VIEW senses IS 'A sense of a word in a period, with its share of the sampled uses and its three most central sentences. It is gained if it has 4 uses or more in the word''s last period, and in the first at most a twentieth of the uses and a fifth of its later share; lost is the reverse.';

CREATE OR REPLACE MACRO sense_sentences(run, word, k) AS TABLE
WITH _arg AS (SELECT _s.*, k AS _k FROM _spelled(run, word) _s),
_central AS (
    SELECT _u.* EXCLUDE (vector), _arg._k, row_number() OVER (PARTITION BY _u.model, _u.sense ORDER BY _u.centrality DESC, _u.number) AS _place
    FROM usages _u JOIN _arg ON _u.run = _arg._run AND _u.word = _arg._word
)
SELECT _c.model, _c.sense, _c.period, _d.year, _d.title, coalesce(_c.text, _s.text) AS text, _c.char_start, _c.char_end, _d.source, _d.meta
FROM _central _c
LEFT JOIN _all_sentences _s ON _s.doc_id = _c.doc_id AND _s.position = _c.position
LEFT JOIN period_documents _d ON _d.run = _c.run AND _d.doc_id = _c.doc_id
WHERE _c._place <= _c._k AND coalesce(_c.text, _s.text) IS NOT NULL ORDER BY _c.model DESC, _c.sense, _c._place;
COMMENT ON MACRO TABLE sense_sentences IS 'The k most central sentences of each sense of a word, with the word''s place in them.';

INSERT INTO causes VALUES
('words', 'barn', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '3', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1880', '0.6666666666666666', '0.0', NULL),
('words', 'by', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '4', '4', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL),
('words', 'bye', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL),
('words', 'cow''s', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL),
('words', 'disk', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '2', '3', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1980', '0.0', '0.6666666666666666', NULL),
('words', 'is', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '4', '4', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL),
('words', 'mouse', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL),
('words', 'the', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '10', '10', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL),
('uses', 'barn', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '3', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1880', '0.6666666666666666', '0.0', NULL),
('uses', 'disk', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '2', '3', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1980', '0.0', '0.6666666666666666', NULL),
('uses', 'mouse', '1880..1899', '1900..1990', 'meaning', 'no name, phrase, source or spelling accounts for it', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL);

INSERT INTO changes VALUES
('words', '', 'disk', '1880..1899', '1900..1990', '1', '1.2648374443829005', '1.8830750619299195', '2', '3', '1.0', '1.0', 'false', NULL),
('words', '', 'bye', '1880..1899', '1900..1990', '2', '0.6903537073484491', '0.6143364063693277', '2', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'barn', '1880..1899', '1900..1990', '3', '0.1637906214581135', '0.1865617775093975', '3', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'is', '1880..1899', '1900..1990', '4', '0.028963143219862448', '0.056673237486957184', '4', '4', '0.8285714285714286', '1.0', 'false', NULL),
('words', '', 'mouse', '1880..1899', '1900..1990', '5', '-0.028963143219862434', '0.15443425509217146', '2', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'by', '1880..1899', '1900..1990', '6', '-0.6586278116047412', '0.09362975739987478', '4', '4', '0.8285714285714286', '1.0', 'false', NULL),
('words', '', 'cow''s', '1880..1899', '1900..1990', '7', '-0.9406238625565302', '0.004186415889090744', '2', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'the', '1880..1899', '1900..1990', '8', '-35.99813557648445', '0.00880078992294464', '10', '10', '1.0', '1.0', 'false', NULL),
('uses', '', 'mouse', '1880..1899', '1900..1990', '1', '93.37862439035982', '0.1962749898375159', '2', '2', '0.3333333333333333', '1.0', 'false', NULL),
('uses', '', 'disk', '1880..1899', '1900..1990', '2', '1.0067960767398546e-05', '0.09751430692887182', '2', '3', '1.0', '1.0', 'false', NULL),
('uses', '', 'barn', '1880..1899', '1900..1990', '3', '-3.0203882245936526e-05', '0.0022222209678779046', '3', '2', '1.0', '1.0', 'false', NULL);

INSERT INTO corpora VALUES
('main', NULL, 'prose', '{"version":1,"words":{"bye":"by"}}', 'form', '[]', '[]', NULL, '2');

INSERT INTO corpus_paths VALUES
('main', '1', '/study/texts');

INSERT INTO documents VALUES
('1', 'main', '/study/texts/1880.txt', '1880', '1880', NULL, '15', '{}', '/study/texts', '78eaf9cfad998cf0ad913bea7566c83637ce765927d7242a175b3755aa30efbb', '{"name":{"title":"1880","date":{"known":true,"year":1880}}}'),
('2', 'main', '/study/texts/1890.txt', '1890', '1890', NULL, '15', '{}', '/study/texts', 'b803ac03815ebbb15ce5cf0a3a8ec619b1b3f49cacd77005268e57787840a899', '{"name":{"title":"1890","date":{"known":true,"year":1890}}}'),
('3', 'main', '/study/texts/1980.txt', '1980', '1980', NULL, '15', '{}', '/study/texts', 'cc5ee79d6a9ebf513203a71ea3b6516569e5348047d974023ceb43e5ec5d34c3', '{"name":{"title":"1980","date":{"known":true,"year":1980}}}'),
('8', 'main', '/study/texts/1990.txt', '1990', '1990', NULL, '2', '{}', '/study/texts', '1d0e6240a803478e3bb01ace152cc7dcb7bf032e068ba74070f0ef43dc35b4fd', '{"name":{"title":"1990","date":{"known":true,"year":1990}}}');

INSERT INTO earlier_tokens VALUES
('2', '3', '0', 'the disk is bye'),
('1', '3', '0', 'the disk is bye'),
('4', '3', '0', 'the disk is bye'),
('3', '3', '0', 'the disk is bye');

INSERT INTO embeddings VALUES
('words', '1880..1899', 'the', '[0.9929855, -0.11823614]', NULL, '1'),
('words', '1880..1899', 'is', '[0.12512013, -0.9921416]', NULL, '2'),
('words', '1880..1899', 'by', '[-0.90807545, 0.41880664]', NULL, '3'),
('words', '1880..1899', 'barn', '[0.66316783, 0.7484707]', NULL, '4'),
('words', '1880..1899', 'mouse', '[-0.86150205, 0.50775415]', NULL, '5'),
('words', '1880..1899', 'cow''s', '[-0.76524603, 0.6437379]', NULL, '6'),
('words', '1880..1899', 'disk', '[0.87420124, -0.48556378]', NULL, '7'),
('words', '1880..1899', 'bye', '[0.037587874, 0.9992933]', NULL, '8'),
('words', '1900..1990', 'the', '[0.9961191, -0.2557115]', NULL, '1'),
('words', '1900..1990', 'is', '[0.19288476, -0.3856908]', NULL, '2'),
('words', '1900..1990', 'by', '[-0.5491336, 0.64868116]', NULL, '3'),
('words', '1900..1990', 'disk', '[-0.52499074, 0.8094616]', NULL, '4'),
('words', '1900..1990', 'mouse', '[-0.35735676, -0.0109372735]', NULL, '5'),
('words', '1900..1990', 'barn', '[1.4149278, 0.32383585]', NULL, '6'),
('words', '1900..1990', 'cow''s', '[-0.5283701, 0.36758983]', NULL, '7'),
('words', '1900..1990', 'bye', '[-0.48584142, 0.22489248]', NULL, '8');

INSERT INTO evaluations VALUES
('words', '', 'gold', '1880..1899', '1900..1990', 'score', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', NULL, '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'cosine', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'euclidean', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'manhattan', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'canberra', 'q <= 0.05 and score >= 4', '3', '3', '[]', '0.5', '-1.0', '1.0', '0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'braycurtis', 'q <= 0.05 and score >= 4', '3', '3', '[]', '0.5', '-1.0', '1.0', '0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'correlation', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.8660254037844387', '-1.0', '1.0', '-0.8660254037844387', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'context', 'q <= 0.05 and score >= 4', '3', '3', '[]', '1.0', '1.0', '1.0', '0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'neighbourhood', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'majority_baseline', 'always stable', '3', '3', '[]', NULL, NULL, NULL, NULL, '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'frequency_baseline', 'difference > mean', '3', '3', '[]', '-0.8660254037844387', '-1.0', '1.0', NULL, '0', '0', '2', '1', '0.0', '0.0', NULL);

INSERT INTO gold VALUES
('gold', 'mouse', '1.0', 'true'),
('gold', 'barn', '0.0', 'false'),
('gold', 'disk', '0.1', 'false');

INSERT INTO ingests VALUES
('main', '1', '[texts]', '[]', '/study'),
('main', '2', '[texts]', '[''--spelling=spelling.csv'', ''--replace=true'']', '/study');

INSERT INTO judged_agreement VALUES
('words', NULL, 'senses', '1', '4', '0', NULL),
('words', 'mouse', 'senses', '1', '4', '0', NULL);

INSERT INTO judged_changes VALUES
('words', 'mouse', 'senses', '1880..1899', '1900..1990', '2', '2', '1.0', 'false', '[]', '[]');

INSERT INTO judged_senses VALUES
('words', 'mouse', 'senses', 'ugckfqro62u', '19'),
('words', 'mouse', 'senses', 'uoqw7dv3vgq', '18'),
('words', 'mouse', 'senses', 'uqguhrncg6e', '18'),
('words', 'mouse', 'senses', 'uvv6ic24k25', '19');

INSERT INTO judged_shares VALUES
('words', 'mouse', 'senses', '18', '1880..1899', '2', '2', '1.0', '0.34238022395464934', '1.0', '1'),
('words', 'mouse', 'senses', '18', '1900..1990', '0', '2', '0.0', '0.0', '0.6576197760453506', '2'),
('words', 'mouse', 'senses', '19', '1880..1899', '0', '2', '0.0', '0.0', '0.6576197760453506', '3'),
('words', 'mouse', 'senses', '19', '1900..1990', '2', '2', '1.0', '0.34238022395464934', '1.0', '4');

INSERT INTO judged_uses VALUES
('words', 'mouse', 'ugckfqro62u', '1900..1990', '1990', '/study/texts/1990.txt', 'document 4', 'The mouse is by the screen. The cow''s by the barn.', '4', '9', '4'),
('words', 'mouse', 'uoqw7dv3vgq', '1880..1899', '1880', '/study/texts/1880.txt', 'document 1', 'The mouse is by the barn. The cow''s by the barn.', '4', '9', '1'),
('words', 'mouse', 'uqguhrncg6e', '1880..1899', '1890', '/study/texts/1890.txt', 'document 2', 'The mouse is by the hay. The cow''s by the barn.', '4', '9', '2'),
('words', 'mouse', 'uvv6ic24k25', '1900..1990', '1980', '/study/texts/1980.txt', 'document 3', 'The mouse is by the disk. The cow''s by the barn.', '4', '9', '3');

INSERT INTO judgments VALUES
('words', 'mouse', 'uoqw7dv3vgq', NULL, 'ana', '18', NULL, NULL, 'ana.csv', '2026-12-29 01:39:15', 'false'),
('words', 'mouse', 'ugckfqro62u', NULL, 'ana', '19', NULL, NULL, 'ana.csv', '2026-12-29 01:39:15', 'false'),
('words', 'mouse', 'uqguhrncg6e', NULL, 'ana', '18', NULL, NULL, 'ana.csv', '2026-12-29 01:39:15', 'false'),
('words', 'mouse', 'uvv6ic24k25', NULL, 'ana', '19', NULL, NULL, 'ana.csv', '2026-12-29 01:39:15', 'false');

INSERT INTO lexshift_format VALUES
('2');

INSERT INTO losses VALUES
('words', '', '1880..1899', '1', '3.6604401670019664', NULL, NULL),
('words', '', '1900..1990', '1', '3.5602559728760905', NULL, NULL),
('uses', '', NULL, '1', '2.0974499705346474', NULL, NULL);

INSERT INTO models VALUES
('uses', '', 'backward1', '\xDD\xBD\x86>\xAEd\x18\xBF<\xDA\x0B?cF\x06?\xE6g\xA3\xBEe\x033\xBE\x94J0\xBE\xED\x88\x22?4\xA0\x07\xBF\xF2L\x1A?\xA3\xC2\x91?t&Z?X\x09M>\xCF\xA9\x93?\xC5\xA0f\xBFS\x01\x9F\xBE'),
('uses', '', 'backward1_bias', 'QI\x9D8NI\x9D\xB8\x16\xFB\x7F?\x16\xFB\x7F?PI\x9D8NI\x9D\xB8RI\x9D8RI\x9D8'),
('uses', '', 'backward1_recurrent', '\x14\x5C\xFB>\xD0\xBC:?WmD>\xC0\xDB?>f\xB6&?\x07\x16R?X\xB8+?\x8C\xDD\x81\xBF\xF3\xBC\x84?\x99\xC4\xDC:\xA1/\x84?\xD5\xEA@\xBF\x82\xE3$\xBF\xAF\xF5\x8C\xBE+\x13\x81?+\xFB\x09\xBF'),
('uses', '', 'characters', 'N\xDCO\xBF\x06$\xEE>&>\xEE\xBE_\x1D\xD3\xBE\xF0\xB1&?}\x114\xBF\x92>\xC3>\x7F\x9A\xA2\xBE\x06\xEEW?d\xBEY\xBFc\xC6a\xBE\x07\x135>\xB2\x8C\xF9>\xAE\xD9\x90\xBE\xE5\x17S\xBD\x17\x09-?P\xBF<?\xF9\xF3\x0A\xBE<\xF6*\xBE\x9B\xB0\xDF\xBE]B\x19>\xAEvb>Mz\xC7\xBEF$\xE7\xBD3%\x92\xBE\x93K7\xBF\xF8\xA8\xDF=~wa\xBE\xB0\xD1y>ok\xAA\xBC\xF8tX?\xB4\xFAH\xBF\xD9Xs>j\x01I?ga&?\x13\xB7F?w#)\xBD\xCB8\x17\xBFRlT\xBE*\xAC\xD7>\xC8)\xB1\xBE\xCE{\x05>\xD4\xB07>\x9ATN?\x27\x84\x8E=}Q8\xBF\x96\xBF\x9E\xBD\x91\xB2\xEF\xBE,\x06G\xBF2\xB3\x05?\xED\x18F?\xD7s\xF0>|\xB5\xFE\xBD\x5C\xAE`>\xEF#\x12\xBEr\xB5\x80\xBE\xCD\x8CR?ev\xCE\xBE\x85\xA9\xE0\xBE\x88|\xFC>hi%?\xBB#e\xBC\xC7\xB5!?39J\xBF]\x96S>\x02\xE0<\xBFR\xCC??\xBB0\xCA>\xB1\xAAN\xBF\xF4m\xFF\xBE\x82xk>\xC3)\xDB\xBCk\xCE\xF2>\xCF\xC9\xC9>\xD9N\x0B\xBF0p\x19?\xD7\xB2\xC6\xBE\x9Bq\x27\xBFV8b>\x1Fe\xDE>\x09\x0D\xDF\xBDH\xE8Z\xBFq-@?\x94\xF5y<Lu\x0E?\x06\x12\xD8\xBE&\xDF\xB1\xBEm\x85\x00?\x86/O\xBF\x86\x0EN\xBF)_\xA6\xBD\x10\xAC\x14?\xA5\x1A\xA6\xBE\xB3\xC7G\xBEE*\xD8\xBE\xE8c\x27?P;\x81\xBDQ@6\xBFQlK?\x18\xDB\xC5\xBD\xD4m(?\x10?\x14>\x9B\xA9O\xBF\x05[0\xBDT\xF3\xC8\xBDDm,?\xEC\xB0\x9A>\x11\xFC\x10\xBF\xB1X\xB3\xBE\xFC\x5C\xEB\xBE\x03\x06\xAD\xBE<A\x04\xBF\x9A]\xB3>S\x818\xBF\x96\x8A\xDC\xBE\xA6aS\xBEI\x96\xA5\xBCr7\x08? t\xB2>\xE1k\x0E\xBF\xF3@\x03?\x13S<?\xB6\xB9+>^\xF0\x22\xBF\x1D;\x16\xBFU\x190?\x0A\xF4\x88\xBE/\xB7$?kj\xF7=5V\xB2\xBE\xBE\xB5>\xBF\x9C\x03\x8B<\xE7\xAFN?=\xC7\x13\xBFq^\xE5\xBE\xC4\xE5\x06?o\xDF\x10\xBF\xE9\x15)?\x0A;\xF7\xBEO\x12I?g\xCA\x0C>\x09~\x94>n\x84O\xBFy\x1C`>\xFF\xC2\xE7>\xB1\x84\xA5\xBErIS\xBF\xFF,\x15\xBE\x7F\x22\xEF\xBEb\x94\x9E\xBD\x99\x16?\xBF&@Q?\x17\x11M>v\xAB\xDE\xBE\xAAM=?\xE5\xEA\x27\xBE\xED\xFE\xAE\xBD\xDB\xC0\x12?\xEE\xAEQ?\x03\x88\x1A?\x94M\xB3\xBE5J\xC5>\xBE\xCBP\xBF\x01\xF8\x9A>S*\xDF\xBE\xF4 V>8\x9Bf\xBE6\xB5\xCB>\xAB^\x98>=\x0A\x89\xBE\xB1%\xD5>\xF4\x9Dm=/a-\xBE\x07t\xBA<\xCC\xA4\xBA>G\x80\x09\xBF\x84\x85\x1B\xBF\xBC\xE6\x03?s\xF6Y\xBF\xD9\x27\x02?\x01AF?\x957\xE4\xBEl\x82)?\xC2p\x01\xBF\xD0F\xE5>\xF507?\xD0P\xA4\xBE\xB1\x1D\x09\xBE\xAB74=\x91\xB9\x99\xBE\x1C7\x00?\xDFI\xC8>\x0El\xF0\xBE\xD7\xD7\x91>W#\xA8\xBEc\xA4\x22\xBF\x84l\xDF\xBC\x03O\x1A?\xCD\xA3[\xBF\xF7h\xA3\xBE%\x0DX?9\xBA9\xBD\x1A\x12W?\xD4\xED@\xBF#\xA09\xBD\xECX;?\xC7\x27\xC6>v\xD5>\xBE\xD9p\xD7=\xC6Gd\xBE\xAB\xF37?\x83\xE9\x99=c\x89&?\xAD\x88\x15\xBFm\x88\x93>MK_\xBE\xD5\xF6\x0C?\x98u(?\xBA\xBEW\xBF-\x97E?x\xCA,\xBF\x9C\xC7\xD5>\x27\xD4)?\xA9J\x8C\xBC\x17\xAD\xC6\xBD`\x8BY\xBD\xC6_\xBC>\xDB\x95l<\xD4\x89\x10\xBF\xE4\x14\xB5\xBE\x9A\xB5\xD3>\xF0su\xBE\xD7&\x06?\xB4\xCC\xAC>\xEEH\xE1\xBE\x83\xBE\x9C\xBE$m\x09\xBF!*\xCB>\x8D\x12A\xBFK\x08\x01?,\x9F\x87>\xD2\xF7\x5C\xBF#\xCE\xED\xBB\xD3\x81=\xBE\xA1{;?\x8A\xAC\xFA>-q\x18?=2\x1B?\xC4\x1B\x7F\xBD\x009\xD2\xBE\xB8\xC4\x06\xBF\x17&*\xBFO\xC2\xA3\xBEa4\x1D\xBEE\xF9\x1B\xBF\x0E\x07\xB2=\x1E/5\xBF\x8F? >'),
('uses', '', 'convolution1', '&k\xF2>'),
('uses', '', 'convolution1_bias', 'QI\x9D\xB8'),
('uses', '', 'convolution2', '\x09\xAF\xCE=\x19\xD2\x18\xBF'),
('uses', '', 'convolution2_bias', 'QI\x9D8'),
('uses', '', 'convolution3', '\xE2\x9D)\xBF\x07-\x10\xBF\xF0&\x94>ME\x12\xBE\xA7 \x05\xBF\xC5z\x10\xBF'),
('uses', '', 'convolution3_bias', 'RI\x9D8SI\x9D\xB8'),
('uses', '', 'convolution4', '\x97\xE8\xD8>\x0F\xE6O?\x16qG?\xBF$\xD6\xBE\x80:\xC5>\x27\xA9\xAD\xBE`\x07\x0D\xBF;\x07V?\xB4\xEB\x0C?\xE1q:>t\xA3\xBF=\xA983?\xE4\xF6\xA2\xBE\xC6\x08/?*f\x15\xBF\xDFH-\xBF'),
('uses', '', 'convolution4_bias', 'RI\x9D\xB8RI\x9D8RI\x9D\xB8PI\x9D\xB8'),
('uses', '', 'convolution5', '\xC9\xFD\x91>\x06#\x1E?6o\x8A>\xFB\x98\x22>\xEF\xBE\xB2\xBESJn>\x1AB\xAB\xBE\x99\xBF\x9A\xBE8\xD7\xAA\xBEy\xF2\x81>a@\x14?^\x0F&\xBD\xC5`\x8C>\xD6\xAB\x07?\x83\x11\xAE>\xD1\x1F9\xBF\x93\x9D\xA7;\xD4\x13\x0D\xBE\xF8\x98\x16>\x0C\xAA#>\x86\xF1\x03>\xFC\xA2\x10?w\xDA\x14?<\x1B`>TD\x9A\xBBp\xBC:\xBE\xE1\xFF*>\xB4,\x0E\xBE\x92\xAE\x9B\xBE\x02\x91c>\xB1\x96\xCB\xBE\x9B\xAF\x10>\xA6W\x14\xBF\x27\x96\xAA>\x96>*>\x17\xE8E\xBF\xFF%\x92\xBE\xFF\x8A2\xBF\x83\xBBD?\xC9\x9F\x18\xBF'),
('uses', '', 'convolution5_bias', 'OI\x9D\xB8RI\x9D8QI\x9D8RI\x9D\xB8RI\x9D8\xD3H\x9D8OI\x9D\xB8SI\x9D8'),
('uses', '', 'forward1', '2\x04\x0A?\xAC3\x93>\x0B\xD9\xE0=\xDC\xA3\x8E\xBF\xAFz`\xBFT;\xB6\xBE\x8C8\x93\xBE\xBD\x85\x9B\xBE\xD2\xEA\xDA\xBE\x95\x19\x13\xBF\x82\xAD\xFC\xBEBQn?\x1A\x9E.?\x89\x03\x91?$\x1D\xA7\xBE\x27\xCCD\xBF'),
('uses', '', 'forward1_bias', '\x1DI\x9D8MI\x9D\xB8u\x02\x80?\x16\xFB\x7F?/I\x9D8NI\x9D\xB8SI\x9D8RI\x9D\xB8'),
('uses', '', 'forward1_recurrent', '\x80\x18x>c\xD7\xC3\xBE2\xFD\x92?y?\x03\xBE R\xDE>\xCE\xA3l=q\xE4\x89\xBFV\xFFi\xBF^\xFD\x05?o\xB6\x97\xBF\xAE\xE9\x82\xBF#\x87\x85\xBF\x17G\x81\xBFF\xC0g\xBF\xA6\x07\xA5\xBE\xDA.;\xBF'),
('uses', '', 'projection', '\xB43\x18=\x18>\xA0={KJ>Pi9=\x12\x06\x95>\x94;\xF7\xBCq\xA5\xBD\xBE{\x83\x91>F0\xB6=\xB4\xC5\xA0>}Y\x86>5v\x89\xBDTy8\xBE\xAF\xD2\xA4>\x87\x01\xC6\xBE\x0F\xF6\xD8\xBDL\xB0\x9F\xBER\xF9\x18\xBDOR\x86>\xE4\xB4\xBC\xBE\xF3u\xD7=\xDF\xB2^\xBC:\xE3#\xBE\xF2\xC4\x97>\xBB\xED6=\x0A\xFD\x11\xBEM\x81\xE7=0\x1E\xF6=\x94\x81\xA0\xBE\xD2\xA9\xC6\xBE{&\xAD>\xC3\xBA\x05='),
('uses', '', 'projection_bias', 'RI\x9D8RI\x9D\xB8'),
('uses', '', 'shape', '{\x22char_dim\x22:1,\x22filters\x22:16,\x22highways\x22:0,\x22dim\x22:2,\x22lstm_layers\x22:1}');

INSERT INTO onsets VALUES
('uses', 'barn', '1880..1899', '1900..1990', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'no turn stands out from chance in its 5 dated uses'),
('uses', 'disk', '1880..1899', '1900..1990', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'no turn stands out from chance in its 5 dated uses'),
('uses', 'mouse', '1880..1899', '1900..1990', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'no turn stands out from chance in its 4 dated uses');

INSERT INTO period_documents VALUES
('words', '1880..1899', '1', '/study/texts/1880.txt', '1880', '1880', NULL, '15', '{}'),
('words', '1880..1899', '2', '/study/texts/1890.txt', '1890', '1890', NULL, '15', '{}'),
('words', '1900..1990', '3', '/study/texts/1980.txt', '1980', '1980', NULL, '15', '{}'),
('words', '1900..1990', '4', '/study/texts/1990.txt', '1990', '1990', NULL, '15', '{}'),
('uses', '1880..1899', '1', '/study/texts/1880.txt', '1880', '1880', NULL, '15', '{}'),
('uses', '1880..1899', '2', '/study/texts/1890.txt', '1890', '1890', NULL, '15', '{}'),
('uses', '1900..1990', '3', '/study/texts/1980.txt', '1980', '1980', NULL, '15', '{}'),
('uses', '1900..1990', '4', '/study/texts/1990.txt', '1990', '1990', NULL, '15', '{}');

INSERT INTO period_pairs VALUES
('words', '1880..1899', '1900..1990', '1', 'true', 'true'),
('uses', '1880..1899', '1900..1990', '1', 'true', 'true');

INSERT INTO periods VALUES
('words', '1880..1899', '1', '2', '30', NULL),
('words', '1900..1990', '2', '2', '30', NULL),
('uses', '1880..1899', '1', '2', '30', NULL),
('uses', '1900..1990', '2', '2', '30', NULL);

INSERT INTO pooled_embeddings VALUES
('words', 'the', '[-0.29563266, 0.1959998]', '1'),
('words', 'is', '[-0.05924511, -0.4419375]', '2'),
('words', 'by', '[0.37686673, -0.32552886]', '3'),
('words', 'barn', '[-0.43139306, -0.013898927]', '4'),
('words', 'disk', '[0.32477602, 0.114039734]', '5'),
('words', 'mouse', '[-0.067003086, 0.054184046]', '6'),
('words', 'cow''s', '[0.13902758, -0.3051428]', '7'),
('words', 'bye', '[-0.08753288, 0.29765266]', '8'),
('uses', 'the', '[-0.005911659, 0.0039233794, -0.0011842315, -0.008838243, 0.007536981, -0.0065129907, -0.008632005, -0.0002794289, 0.00649569, 0.0022780895, -0.0013409349, 0.0010859368, 0.002780759, -0.0061018607, -0.0017513403, 0.0059537217, -0.008120163, -0.006321041, 0.00891183, 0.003934774, 0.0022718294, -0.009778944, -0.003967768, 0.0038771597, 0.0037382597, 0.0027500843, 0.0066913236, -0.007510319, 0.0058940146, 0.0072772847, 0.005041029, 0.00306532, 0.007547451, 0.001004658, 0.00800774, -0.0025187903, 0.0052038007, 0.0033301872, -0.003966942, -0.008991483, 0.009383692, 0.0031823346, 0.0043979646, 0.008346009, -0.004350369, -0.0074525587, -0.00886083, -0.0043631555, 0.00083638175, 0.009870972, 0.005716104, 0.003930901, -0.006307757, -0.006551994, -0.001840937, -0.000647843, -0.0045495313, 0.0061953897, -0.0042362446, 0.008703428, 0.0064250412, -0.0061668176, -0.003455975, -0.0011406015, 0.005666751, -0.005552131, -0.0011481948, 0.0023948415, -0.002863744, -0.003001954, 0.004308435, 0.009371597, -0.0045077847, 0.0067895786, 0.003151782, 0.0031779066, 0.0017790695, 0.002834247, 0.0047487095, 0.007988856, 0.00685203, 0.00608392, 0.0075494954, 0.0022971747, -7.340944e-05, 0.0066280626, -0.008866187, 0.0022785168, 0.0023467627, 0.0040231934, -0.00848664, -0.007941347, -0.0044573448, -0.00016121294, -0.005118678, -0.0022329963, -0.009384259, -0.008356512, 0.0072971354, 0.0011403837]', '1'),
('uses', 'is', '[0.007878404, 0.00059258984, 0.004395253, 0.006757842, 0.0079436265, -0.0065986672, -0.009654715, -0.00832826, 0.0052418686, -0.0054077883, -0.004556086, 0.0033106853, -0.001852107, 0.00851705, 0.0004346848, 0.0056742253, 0.0022048322, -0.005350659, 0.0043649916, 0.008510837, 9.693091e-05, 0.0007933998, 0.008135767, -0.007642992, -0.0016008981, -0.0089566875, -0.009302909, 0.0077528004, 0.005840304, -0.00035059833, -0.004719011, -0.0047583054, -0.0060607716, 0.0067752823, 0.00510974, 0.0034273725, 0.007305552, -0.0057973657, -0.00042875184, 0.0050838063, -0.006209569, 0.005796416, -0.008084659, -0.00019146997, -0.00811393, -0.004623679, -0.00013314925, 2.89444e-05, -0.009985297, 0.009514354, -0.009711385, -0.0044081267, 0.0013685429, -0.006394929, 0.007759536, 0.003981316, -0.0074754525, -0.0054550944, 0.0029591562, -0.009937455, -0.00903403, 0.008807689, -0.0049129766, 0.005433089, 0.009224373, 0.0048937793, -0.009576774, -0.002377468, -0.008674728, 0.0067380224, 0.010001404, 0.0024581072, -0.0050292006, 0.0067716795, 0.0070748865, -0.0022555576, -0.0071900436, -0.0013977922, 0.004987729, 0.006501678, 0.0070426925, 0.0047369287, -0.00027655784, 0.0017770232, -0.008149907, 0.0037999847, -0.0028049408, -0.0059474055, -0.0019354313, 0.008034348, 0.00020323068, 0.007389287, -0.005580917, 0.0028760443, -0.0014561203, -0.004465881, 0.009711671, 0.0063813883, -0.0087772105, 0.0017373614]', '2'),
('uses', 'by', '[-0.008181776, 0.0034790286, -0.006343087, 0.0012720423, -0.0019446631, -0.0066567883, 0.0014303004, 0.008170704, -0.0032794024, 0.00805706, 0.007753564, -0.004888701, 0.0062218485, -0.0073949103, -0.0061926153, -0.008104358, -8.395392e-06, 0.00339697, -0.009115737, 0.003314076, 0.0005545937, 0.007345347, -0.0021082049, 0.0008556136, -0.005932405, -0.0022270337, 0.0072272182, 0.004084921, 0.0013685314, 0.0014972845, 0.0076867784, 0.003557389, 0.00708049, -0.0034312038, 0.0052518174, 0.0035929717, 0.008635817, 0.00847095, 0.0075722705, 0.0026417682, -0.00996573, -0.0019835515, 0.006977673, -0.009743945, -0.006578572, 0.004195025, -0.008650372, -0.0055354685, -0.008636877, -0.0003921876, 0.0035671648, -0.009127548, 0.0029688836, 0.0012899212, 0.008262713, -0.006009806, 0.002969977, -0.0050552604, 0.0064416663, -0.0050129653, 0.005672129, 0.0061817793, 0.0008392229, -0.004235107, -0.009147962, 0.009293295, 0.002757698, -0.0009594927, -0.0040126718, -0.00496142, 0.0064198626, -0.0067061153, -0.008091702, 0.0005727874, -0.0057883156, -0.0005116631, -0.0032987222, 0.0025367963, 0.00016188622, 0.009984185, -0.007558778, -0.0008120751, -0.007077735, 0.0018652573, -0.0039813025, 0.008070892, -0.0029711297, -0.0052587567, -0.0050072153, 0.00055012846, 0.009008032, -0.0045515657, 0.00028812772, -0.0018367781, -0.00242424, -0.007153399, -0.0032467707, -0.0009107619, -0.0076904288, 0.0035940276]', '3'),
('uses', 'barn', '[-0.008369404, -0.009720308, -0.002447713, 0.007007088, 0.0025233692, 0.0045519895, -0.0053454363, -0.0011839702, -0.008516351, 0.0007216951, -0.009430813, -0.0073775984, 0.005427297, 1.5829359e-05, 0.0051951073, -0.00824271, 0.009881401, 0.005955938, -0.0028471581, 0.0016014929, 0.007933989, -0.0038566738, 0.005490389, -0.0025693905, 0.006444209, -0.008778441, -0.007821791, -0.0071093007, 0.007388696, 0.006244515, 0.00625336, 0.0069393218, 0.008325445, 0.009958314, -0.0038119114, 0.003951399, 0.0027162598, 0.005490803, -0.006906696, 0.0039706915, 0.009393529, 0.007692034, 0.005236944, -0.00043994287, -0.0010391156, -0.00067047094, -0.0019392933, -0.003326161, -0.0063713784, 0.009476893, 0.009786905, 0.006440262, -0.0018883385, -0.0034648613, 0.008957134, 0.007172076, 0.00017763527, -0.008577934, 0.0010780555, -0.00710512, -0.007944471, 0.0016892706, -0.0054369527, -0.002665664, 0.001767235, 0.0091459695, 0.000970473, 0.008920866, -0.0074764555, 0.00634979, 0.0026677554, -0.007926997, 0.0008534252, 0.0011610035, 0.008526485, -0.0017098906, -0.008135924, 0.0029533394, -0.0049236966, 0.009695061, 0.00080273574, -0.00054963515, -0.0039471244, 0.009328688, -0.0069388384, -0.0090982625, 0.0014896953, 0.0025392915, -0.0050885277, -0.0038850438, 0.0071967132, -0.0054964107, 0.0011457027, -0.0014544956, 0.008431049, 0.0039604385, 0.0015635978, 0.005934451, 0.006310372, 0.0032649224]', '4'),
('uses', 'disk', '[-0.0010052883, 0.009928404, 0.00082668144, 0.00086473516, 0.007024258, -0.0034552303, -0.004001935, -0.007826282, -0.0011105223, -0.009152024, 0.0030376867, 0.0041847373, -0.002339598, -0.0029386543, 0.008448512, -0.005918359, 0.0080062, 0.0039722025, 0.008781099, -0.004538116, -0.0098289605, -0.0077236155, 0.0048852144, 0.0022152532, 0.00505487, 0.0061961995, 0.00029449735, 0.0070351255, -0.004907547, 0.0035647082, -0.0095630605, -0.005590185, -0.008051077, -0.0061323047, 0.003890659, -0.004786389, -0.004598303, 0.008491858, 0.002402246, 0.002214098, 0.0018342643, -0.0052165966, -0.0044231266, -0.007110021, 0.008780699, -0.004056956, 0.009497137, -0.008260839, 0.0014456616, -0.007239382, 0.007449744, 0.0022060995, 0.008735588, 0.006301815, -0.009805237, 0.0064302483, -0.003759067, 0.0019410062, 0.0030127794, 0.0013160775, -0.006788898, -0.0064856396, -0.0012912228, -0.0053069517, -0.007512102, 0.0053324155, -0.0051585543, -0.000391531, -0.0074284985, -0.0015786852, -0.006204555, -0.008363313, 0.0012811179, 0.009291406, -0.00727069, 0.00158118, -0.006452431, -0.0012753977, 0.004738771, -0.0012144964, 0.0092858905, -0.00883829, -0.008624246, -0.0064151054, -0.001687055, 0.0010447156, -0.0040115626, 0.00019461026, -0.0077434587, 0.008648357, 0.004444086, -0.009579443, 0.003865372, 0.002015087, 0.00036738277, -0.0061569707, -0.009888079, 2.2792185e-05, -0.0018760104, 0.0046817632]', '5'),
('uses', 'mouse', '[0.0027871334, 0.009615875, 0.002975877, 0.002323476, -0.0031389357, -0.0013943029, -0.008421873, 0.00060729706, -0.006160106, -0.0061670323, 0.0053478233, -0.0017574076, -0.00017022302, -0.0016970406, 0.00021511152, 0.007283676, -0.004916417, -0.0086453175, -0.004183556, -0.005179736, 0.008503936, -0.0039491854, 0.00819271, -0.0021724438, 0.003216624, 0.006501644, 0.0089888675, -0.00042216407, -8.0742284e-05, 0.006543217, 0.0043949094, -0.00050818693, -0.007965044, 0.0043059136, 0.00955759, 0.00851135, -0.00648371, 0.0013306746, -0.007830912, 0.0005715732, 0.006956773, -0.009294453, 0.008748238, -0.00947018, 0.0051101735, -0.005763704, 0.004955121, 0.006587036, 0.0096138995, -0.008615042, -0.0067622927, -0.009753911, -0.0093143275, -0.0020334153, -0.0066775354, -0.008014265, -0.0013537051, -0.004534109, -0.008905143, 0.00065317063, 0.0072879395, -0.006330154, -0.009547905, 0.009214076, 0.004099136, -0.0077588144, -0.0065208166, -0.0024158906, 0.0050564883, -0.002911808, 0.007907885, 0.0039424207, -0.0046796487, -0.0023670404, 0.0055816364, 0.0052958885, -0.001576483, 0.008650944, 0.0063795336, -0.0041195066, -0.00421138, 0.00889163, 0.0023472093, 0.0023515844, 0.007492156, -0.005004717, -0.009457653, 0.002812141, 0.008077818, -0.008723039, -0.0036607347, 0.0060726823, 0.00707849, 0.007877077, -0.0037867625, -0.0054494254, 0.0043493155, -0.004974911, -0.0012420901, -0.0017244066]', '6'),
('uses', 'cow''s', '[0.004422038, -0.0030652285, -0.007936392, -0.0048001003, -0.002203653, -0.00034874596, -0.00636624, 0.0010266557, -0.0005223673, 0.0028426251, -0.0030885232, -0.008451882, 0.007185761, 0.0064718155, 0.0024981396, 0.007948428, 0.0067154425, 0.0040092235, 0.0038124404, -0.0038645756, 0.003132358, -0.008103429, 0.005344981, -0.009348351, -0.002530839, 0.008116655, 0.00974637, 0.008943913, -0.009506293, -0.005864786, 0.0054807705, -0.0038130372, 0.007292136, -0.00926871, -0.0018640793, 0.0033457696, 0.0069957483, 0.0099289715, 0.002665639, -0.009055523, -0.008662829, 0.008885901, 0.000831768, 0.004615923, 0.005473215, 0.0049132635, -0.0022017332, -0.005026515, 0.0024053305, 0.0023340979, 0.0010431461, -0.008902559, 0.008510199, -0.007242371, 0.006059996, 0.005795606, -0.0062298262, -0.0026234577, -0.0064681415, 0.009676228, 0.0096891215, 0.006241682, 0.0065322067, 0.0076580923, 0.008518847, 0.0030979388, 0.0015547671, 0.0010622795, -0.004545114, -0.00091648306, -0.009963173, 0.006723834, -0.005769197, 0.007111143, 0.008277402, 0.0017549876, 0.00254161, -0.0014339788, 0.008034318, -0.0035362386, -0.008486021, 0.00843382, -0.00033408433, -0.009609992, 0.009862576, -0.004810501, -0.0026937786, -0.0015817714, -0.0014244649, -0.00022066355, 0.009679298, 0.003767155, 0.0029984189, 0.008440414, 0.0057336334, 0.0040526777, -0.001711332, -0.0055383057, 0.009766553, -0.006999804]', '7'),
('uses', 'bye', '[-0.0018417604, 3.8280385e-05, -0.0026320438, -0.0038987207, -0.005902915, -0.0042193052, -0.0030176826, 0.0010752247, 0.0048440206, 0.0015238392, -0.008441448, 0.007956977, 0.0031808494, 0.0032958295, -0.0076674805, -0.0042184843, -0.009811944, 0.0070729484, -0.0016947937, -0.0013986486, 0.004444303, -0.0010810691, 0.0039993776, 0.008525174, 0.008536213, 0.0032244602, 0.00036905505, -0.0058230637, -0.0066679637, -0.0065533184, -0.00010385624, 0.0062263603, -0.006181718, 0.0070505273, -0.009892605, 0.0066394676, 0.004783253, 0.0032265633, -0.008040843, -0.009183729, -0.009160026, 0.0061935657, -0.00085058087, 0.0029587282, 0.002588755, 0.00048840616, -0.0035029743, 0.0022506912, 0.009709461, -0.0054635047, 0.008899394, -0.005870437, 0.0053503294, 0.0044265348, -0.003889423, 0.009473777, 0.009858953, 0.009455155, 0.00024540172, 0.006117033, -0.0030617083, 0.009002543, -0.003721767, 0.0067723338, -0.0067324056, -0.0040126876, -0.0017600163, 0.008413213, -0.0069343853, -0.00944834, 0.0078048366, -0.0030330329, 0.00085204386, -0.0048106485, -0.00802547, -0.0036275322, 0.008643587, -0.0072676567, 0.0014249196, 0.008757062, 0.006041311, -0.005262643, 0.0053139688, -0.007046394, -0.0053494438, 0.009381304, -0.004953636, -0.004862797, 0.009547023, 0.0018516255, -0.002307153, -0.0021667932, 0.0014987448, -0.007938217, 0.005889404, 0.0072016483, -0.0027460428, -0.0035611705, 0.007849709, -0.009651636]', '8');

INSERT INTO retired_sentences VALUES
('4', '1', 'The mouse is by the screen.', 'the mouse is by the screen'),
('4', '2', 'The cow''s by the barn.', 'the cow''s by the barn'),
('4', '3', 'The disk is bye.', 'the disk is by');

INSERT INTO run_commands VALUES
('words', '1', 'ingest', '[texts]', '[]', '/study'),
('words', '2', 'train', '[]', '[''--split=1900'', ''--name=words'', ''--dim=2'', ''--epochs=1'', ''--min-count=2'']', '/study'),
('uses', '1', 'ingest', '[texts]', '[]', '/study'),
('uses', '2', 'train', '[]', '[''--split=1900'', ''--name=uses'', ''--method=elmo'', ''--dim=2'', ''--epochs=1'', ''--min-count=2'', ''--char-dim=1'', ''--filters=16'', ''--highways=0'', ''--lstm-layers=1'', ''--joint=true'', ''--gold=gold.csv'']', '/study');

INSERT INTO run_warnings VALUES
('words', 'test', '1', 'Fewer than 10 documents in 1880..1899, 1900..1990, so the context test shuffles blocks of text there; one text''s habits can then pass for change.'),
('words', 'causes', '1', 'No word has a capital inside a sentence in 1880..1899, 1900..1990, so a name cannot be told there and gets another cause.'),
('uses', 'test', '1', 'Fewer than 10 documents in 1880..1899, 1900..1990, so the context test shuffles blocks of text there; one text''s habits can then pass for change.'),
('uses', 'causes', '1', 'No word has a capital inside a sentence in 1880..1899, 1900..1990, so a name cannot be told there and gets another cause.');

INSERT INTO runs VALUES
('words', 'main', 'sgns-op', '{"method":"sgns-op","split":"1900","dim":2,"window":5,"epochs":1,"negative":5,"min_count":2,"rate":0.025,"sample":0.001,"exponent":0.75,"seed":1,"seeds":1,"threads":2,"memory":2000000000,"hogwild":false,"keep_lengths":false,"min_tokens":10000,"no_test":false,"rule":{"max_q":0.05,"min_score":4},"count_reprints":false,"score_version":2,"version":"0.1.0-dev","kernel":"avx512","repeatable":true,"corpus_hash":"1452eed01f8ad2bed16e3f09380ca3e8ad6e0697def388d356c5029b8d0a2811","fingerprint":"383c20be97c8359993b7","normalisation":{"tokenized":false,"token":"form","spelling":{"version":0},"version":2},"folds":[["’","''"],["‘","''"],["ʼ","''"],["‐","-"],["‑","-"],["­",""],["⁠",""],["﻿",""],["‎",""],["‏",""],["ſ","s"],["ẛ","ṡ"],["ﬀ","ff"],["ﬁ","fi"],["ﬂ","fl"],["ﬃ","ffi"],["ﬄ","ffl"],["ﬅ","st"],["ﬆ","st"],["ĳ","ij"],["aͤ","ä"],["oͤ","ö"],["uͤ","ü"],["Aͤ","Ä"],["Oͤ","Ö"],["Uͤ","Ü"],["ꝛ","r"],["⸗","-"]],"analyses":["reprints","causes","onsets"],"shuffled":{"1880..1899":"blocks of sentences","1900..1990":"blocks of sentences"}}', '1', '2026-12-29 01:39:14', '{"count":0,"load":0.107,"neighbourhood":0,"reprints":0,"test":0,"train":0.054,"causes":0.053,"onsets":0.013}', 'words'),
('uses', 'main', 'elmo', '{"method":"elmo","split":"1900","dim":2,"epochs":1,"negative":512,"min_count":2,"rate":0.003,"seed":1,"threads":2,"memory":2000000000,"max_uses":200,"layers":[-1],"char_dim":1,"filters":16,"highways":0,"lstm_layers":1,"joint":true,"min_tokens":10000,"no_test":false,"rule":{"max_q":0.05,"min_score":4},"count_reprints":false,"score_version":2,"version":"0.1.0-dev","kernel":"avx512","repeatable":true,"corpus_hash":"1452eed01f8ad2bed16e3f09380ca3e8ad6e0697def388d356c5029b8d0a2811","fingerprint":"d7e9a572ffca15936080","normalisation":{"tokenized":false,"token":"form","spelling":{"version":0},"version":2},"folds":[["’","''"],["‘","''"],["ʼ","''"],["‐","-"],["‑","-"],["­",""],["⁠",""],["﻿",""],["‎",""],["‏",""],["ſ","s"],["ẛ","ṡ"],["ﬀ","ff"],["ﬁ","fi"],["ﬂ","fl"],["ﬃ","ffi"],["ﬄ","ffl"],["ﬅ","st"],["ﬆ","st"],["ĳ","ij"],["aͤ","ä"],["oͤ","ö"],["uͤ","ü"],["Aͤ","Ä"],["Oͤ","Ö"],["Uͤ","Ü"],["ꝛ","r"],["⸗","-"]],"analyses":["reprints","causes","onsets"],"shuffled":{"1880..1899":"blocks of sentences","1900..1990":"blocks of sentences"}}', '2', '2026-12-29 01:39:14', '{"compare":0,"count":0,"load":0.108,"reprints":0,"test":0,"train":0.008,"causes":0.045,"onsets":0.059}', 'usages');

INSERT INTO scores VALUES
('words', '', 'barn', '1880..1899', '1900..1990', 'braycurtis', '0.37341100826092466', '-0.04024207508271463'),
('words', '', 'by', '1880..1899', '1900..1990', 'braycurtis', '0.2332226037233248', '-0.644497283912243'),
('words', '', 'bye', '1880..1899', '1900..1990', 'braycurtis', '0.776010284018367', '0.8988212266522297'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'braycurtis', '0.2225755000427845', '-0.7044842350409473'),
('words', '', 'disk', '1880..1899', '1900..1990', 'braycurtis', '4.002650563073638', '3.0049130538794917'),
('words', '', 'is', '1880..1899', '1900..1990', 'braycurtis', '0.3975708161931938', '0.04024207508271449'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'braycurtis', '0.596171366077952', '0.5603699189316736'),
('words', '', 'the', '1880..1899', '1900..1990', 'braycurtis', '0.059503108393639925', '-2.398088373869599'),
('words', '', 'barn', '1880..1899', '1900..1990', 'canberra', '0.7577556523222913', '0.09285307417927936'),
('words', '', 'by', '1880..1899', '1900..1990', 'canberra', '0.46166304464740837', '-0.5271833864472336'),
('words', '', 'bye', '1880..1899', '1900..1990', 'canberra', '1.6325843994962663', '1.0532761492618148'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'canberra', '0.456166456057607', '-0.542170481433955'),
('words', '', 'disk', '1880..1899', '1900..1990', 'canberra', '2.0', '1.3072625748317948'),
('words', '', 'is', '1880..1899', '1900..1990', 'canberra', '0.6532414738166881', '-0.09285307417927936'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'canberra', '1.4136207500027813', '0.8730807985409158'),
('words', '', 'the', '1880..1899', '1900..1990', 'canberra', '0.3692080199162249', '-0.8068110375192353'),
('words', '', 'barn', '1880..1899', '1900..1990', 'context', '0.02260471176584722', '-1.5446443508101646'),
('words', '', 'by', '1880..1899', '1900..1990', 'context', '0.02040702119209148', '-6.957368297227838'),
('words', '', 'bye', '1880..1899', '1900..1990', 'context', '0.004470587989655828', '0.7509410450758589'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'context', '0.0020243290415035142', '0.5980404738773313'),
('words', '', 'disk', '1880..1899', '1900..1990', 'context', '0.15385276026784067', '0.03334812240336774'),
('words', '', 'is', '1880..1899', '1900..1990', 'context', '0.0009545081445052617', '-0.03334812240336774'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'context', '0.09525263920112248', '0.4252367747282837'),
('words', '', 'the', '1880..1899', '1900..1990', 'context', '0.002871734015689076', '-224.20024341131858'),
('words', '', 'barn', '1880..1899', '1900..1990', 'correlation', '2.0', '4.0'),
('words', '', 'by', '1880..1899', '1900..1990', 'correlation', '0.0', '0.0'),
('words', '', 'bye', '1880..1899', '1900..1990', 'correlation', '0.0', '0.0'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'correlation', '0.0', '0.0'),
('words', '', 'disk', '1880..1899', '1900..1990', 'correlation', '2.0', '4.0'),
('words', '', 'is', '1880..1899', '1900..1990', 'correlation', '0.0', '0.0'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'correlation', '0.0', '0.0'),
('words', '', 'the', '1880..1899', '1900..1990', 'correlation', '0.0', '0.0'),
('words', '', 'barn', '1880..1899', '1900..1990', 'cosine', '0.1865617775093975', '0.24860191496628364'),
('words', '', 'by', '1880..1899', '1900..1990', 'cosine', '0.09362975739987478', '-0.14162599316411723'),
('words', '', 'bye', '1880..1899', '1900..1990', 'cosine', '0.6143364063693277', '0.9231832125493842'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'cosine', '0.004186415889090744', '-1.900560673938451'),
('words', '', 'disk', '1880..1899', '1900..1990', 'cosine', '1.8830750619299195', '1.5572020641529158'),
('words', '', 'is', '1880..1899', '1900..1990', 'cosine', '0.056673237486957184', '-0.42579830640380645'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'cosine', '0.15443425509217146', '0.14162599316411711'),
('words', '', 'the', '1880..1899', '1900..1990', 'cosine', '0.00880078992294464', '-1.4800036510575705'),
('words', '', 'barn', '1880..1899', '1900..1990', 'euclidean', '0.8633990286370559', '0.4501579616575136'),
('words', '', 'by', '1880..1899', '1900..1990', 'euclidean', '0.4262411870061957', '-0.7624957187695911'),
('words', '', 'bye', '1880..1899', '1900..1990', 'euclidean', '0.9347057814438393', '0.5864858001835992'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'euclidean', '0.36382410426383244', '-1.0345073923365373'),
('words', '', 'disk', '1880..1899', '1900..1990', 'euclidean', '1.90652272880119', '1.8110498510292752'),
('words', '', 'is', '1880..1899', '1900..1990', 'euclidean', '0.6102250507136828', '-0.146055862028259'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'euclidean', '0.723327911566565', '0.146055862028259'),
('words', '', 'the', '1880..1899', '1900..1990', 'euclidean', '0.13751106519571027', '-2.7060167049700556'),
('words', '', 'barn', '1880..1899', '1900..1990', 'manhattan', '1.1763948798179626', '0.5911193746913636'),
('words', '', 'by', '1880..1899', '1900..1990', 'manhattan', '0.588816374540329', '-0.5835842892003649'),
('words', '', 'bye', '1880..1899', '1900..1990', 'manhattan', '1.2978301420807838', '0.7578621442618269'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'manhattan', '0.5130240321159363', '-0.8174601121248373'),
('words', '', 'disk', '1880..1899', '1900..1990', 'manhattan', '2.6942173540592194', '1.997604403132562'),
('words', '', 'is', '1880..1899', '1900..1990', 'manhattan', '0.6742154210805893', '-0.35370799788374335'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'manhattan', '1.0228367149829865', '0.35370799788374335'),
('words', '', 'the', '1880..1899', '1900..1990', 'manhattan', '0.14060895144939423', '-3.014362194963538'),
('words', '', 'barn', '1880..1899', '1900..1990', 'neighbourhood', '0.7036053262382203', '0.29098480243887476'),
('words', '', 'by', '1880..1899', '1900..1990', 'neighbourhood', '0.5066076966918981', '-0.29098480243887476'),
('words', '', 'bye', '1880..1899', '1900..1990', 'neighbourhood', '0.8950046968494774', '0.7172763072961545'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'neighbourhood', '0.4179761502522348', '-0.631705211657036'),
('words', '', 'disk', '1880..1899', '1900..1990', 'neighbourhood', '1.9090195624593178', '2.0593685886595834'),
('words', '', 'is', '1880..1899', '1900..1990', 'neighbourhood', '0.8970896025001025', '0.7213986704509189'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'neighbourhood', '0.38963639206666434', '-0.7560970660937371'),
('words', '', 'the', '1880..1899', '1900..1990', 'neighbourhood', '0.4456701333737325', '-0.5180422575063991'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'apd_braycurtis', '0.016801722718081807', '-0.6744907594765952'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'apd_braycurtis', '0.10628505277041302', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'apd_braycurtis', '0.2440561952391927', '1.0384656277697897'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'apd_canberra', '0.33335136733534054', '-11.495426768565729'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'apd_canberra', '0.6930826039298535', '0.6744907594765952'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'apd_canberra', '0.6731452958569764', '0.0'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'apd_correlation', '0.0019854570021227516', '-0.6744907594765952'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'apd_correlation', '0.0473538183852672', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'apd_correlation', '0.49305489655872303', '6.626231354885133'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'apd_cosine', '0.0022222209678779046', '-0.6744907594765953'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'apd_cosine', '0.09751430692887182', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'apd_cosine', '0.1962749898375159', '0.6990419755187796'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'apd_euclidean', '0.0018353158829595652', '-0.6744907594765952'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'apd_euclidean', '0.007262818526552688', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'apd_euclidean', '0.03800267277040246', '3.8201266764207205'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'apd_manhattan', '0.0018354718728611867', '-0.6744907594765952'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'apd_manhattan', '0.008192430444978527', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'apd_manhattan', '0.05193204479292035', '4.640893182811841'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'cluster_count', '1.0', '0.0'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'cluster_count', '1.0', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'cluster_count', '0.0', '-4.0'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'prt', '0.0007426619253859679', '-0.6744907594765952'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'prt', '0.02006876193238394', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'prt', '0.14537706164817166', '4.373323651094535'),
('uses', '', 'barn', '1880..1899', '1900..1990', 'sense_jsd', '0.0', '0.0'),
('uses', '', 'disk', '1880..1899', '1900..1990', 'sense_jsd', '0.0', '0.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', 'sense_jsd', '0.3112781244591328', '4.0');

INSERT INTO sense_words VALUES
('uses', '', 'mouse', '1', '[]'),
('uses', '', 'barn', '1', '[''cow\''s'']'),
('uses', '', 'disk', '1', '[bye]');

INSERT INTO sentences VALUES
('1', '1', 'The mouse is by the barn.', 'the mouse is by the barn', NULL),
('1', '2', 'The cow''s by the barn.', 'the cow''s by the barn', NULL),
('1', '3', 'The disk is bye.', 'the disk is by', 'the disk is bye'),
('2', '1', 'The mouse is by the hay.', 'the mouse is by the hay', NULL),
('2', '2', 'The cow''s by the barn.', 'the cow''s by the barn', NULL),
('2', '3', 'The disk is bye.', 'the disk is by', 'the disk is bye'),
('3', '1', 'The mouse is by the disk.', 'the mouse is by the disk', NULL),
('3', '2', 'The cow''s by the barn.', 'the cow''s by the barn', NULL),
('3', '3', 'The disk is bye.', 'the disk is by', 'the disk is bye'),
('8', '1', 'Another mouse.', 'another mouse', NULL);

INSERT INTO shifts VALUES
('words', '', 'the', '1880..1899', '1900..1990', '-23.09204823105956', '8.153846153846153'),
('words', '', 'is', '1880..1899', '1900..1990', '-0.045481105348653066', '4.0'),
('words', '', 'by', '1880..1899', '1900..1990', '-0.7573386502961452', '4.0'),
('words', '', 'barn', '1880..1899', '1900..1990', '-0.20085725903950216', '2.4'),
('words', '', 'disk', '1880..1899', '1900..1990', '-0.03862407375623093', '2.4'),
('words', '', 'mouse', '1880..1899', '1900..1990', '0.001665943732614431', '2.0'),
('words', '', 'cow''s', '1880..1899', '1900..1990', '0.019431867853019605', '2.0'),
('words', '', 'bye', '1880..1899', '1900..1990', '0.03515155417487703', '2.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', '0.0921371579170227', '2.0'),
('uses', '', 'barn', '1880..1899', '1900..1990', '-2.9802322387695312e-08', '2.4000000000000004'),
('uses', '', 'disk', '1880..1899', '1900..1990', '9.934107481068821e-09', '2.4000000000000004');

INSERT INTO targets VALUES
('uses', 'barn'),
('uses', 'disk'),
('uses', 'mouse');

INSERT INTO updates VALUES
('words', '1880..1899', 'the', '1', '0'),
('words', '1880..1899', 'is', '1', '0'),
('words', '1880..1899', 'by', '1', '0'),
('words', '1880..1899', 'barn', '1', '0'),
('words', '1880..1899', 'mouse', '1', '0'),
('words', '1880..1899', 'cow''s', '1', '0'),
('words', '1880..1899', 'disk', '1', '0'),
('words', '1880..1899', 'bye', '1', '0'),
('words', '1900..1990', 'the', '1', '0'),
('words', '1900..1990', 'is', '1', '0'),
('words', '1900..1990', 'by', '1', '0'),
('words', '1900..1990', 'disk', '1', '0'),
('words', '1900..1990', 'mouse', '1', '0'),
('words', '1900..1990', 'barn', '1', '0'),
('words', '1900..1990', 'cow''s', '1', '0'),
('words', '1900..1990', 'bye', '1', '0');

INSERT INTO usages VALUES
('uses', '', '1880..1899', 'mouse', '1', '1', '4', '9', '[-0.005153049, -0.018815229, -0.038620163, -0.050875135]', '1', '0.9998658178828', '1', NULL),
('uses', '', '1880..1899', 'mouse', '2', '1', '4', '9', '[-0.005153049, -0.018815229, -0.056796696, -0.019715726]', '1', '0.8236425216727485', '2', NULL),
('uses', '', '1900..1990', 'mouse', '3', '1', '4', '9', '[-0.005153049, -0.018815229, -0.012329626, -0.066133715]', '1', '0.883655314390549', '3', NULL),
('uses', '', '1900..1990', 'mouse', '4', '1', '4', '9', '[-0.005153049, -0.018815229, -0.03617877, -0.061412774]', '1', '0.9915725529901194', '4', NULL),
('uses', '', '1880..1899', 'barn', '1', '1', '20', '24', '[0.004325301, -0.0035544862, -0.0021508106, -0.04734415]', '1', '0.996393593455379', '5', NULL),
('uses', '', '1880..1899', 'barn', '1', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997744233355759', '6', NULL),
('uses', '', '1880..1899', 'barn', '2', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997744233355759', '7', NULL),
('uses', '', '1900..1990', 'barn', '3', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997744233355759', '8', NULL),
('uses', '', '1900..1990', 'barn', '4', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997744233355759', '9', NULL),
('uses', '', '1880..1899', 'disk', '1', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166723473095', '10', NULL),
('uses', '', '1880..1899', 'disk', '2', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166723473095', '11', NULL),
('uses', '', '1900..1990', 'disk', '3', '1', '20', '24', '[0.0010448936, 0.007090554, 0.021071196, 0.000981658]', '1', '0.8045492569280456', '12', NULL),
('uses', '', '1900..1990', 'disk', '3', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166723473095', '13', NULL),
('uses', '', '1900..1990', 'disk', '4', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166723473095', '14', NULL);

INSERT INTO vocabulary VALUES
('words', '1880..1899', 'the', '10', '2', '1'),
('words', '1880..1899', 'mouse', '2', '2', '1'),
('words', '1880..1899', 'is', '4', '2', '1'),
('words', '1880..1899', 'by', '4', '2', '1'),
('words', '1880..1899', 'barn', '3', '2', '1'),
('words', '1880..1899', 'cow''s', '2', '2', '1'),
('words', '1880..1899', 'disk', '2', '2', '1'),
('words', '1880..1899', 'bye', '2', '2', '1'),
('words', '1880..1899', 'hay', '1', '1', '2'),
('words', '1900..1990', 'the', '10', '2', '3'),
('words', '1900..1990', 'mouse', '2', '2', '3'),
('words', '1900..1990', 'is', '4', '2', '3'),
('words', '1900..1990', 'by', '4', '2', '3'),
('words', '1900..1990', 'barn', '2', '2', '3'),
('words', '1900..1990', 'cow''s', '2', '2', '3'),
('words', '1900..1990', 'disk', '3', '2', '3'),
('words', '1900..1990', 'bye', '2', '2', '3'),
('words', '1900..1990', 'screen', '1', '1', '4'),
('uses', '1880..1899', 'the', '10', '2', '1'),
('uses', '1880..1899', 'mouse', '2', '2', '1'),
('uses', '1880..1899', 'is', '4', '2', '1'),
('uses', '1880..1899', 'by', '4', '2', '1'),
('uses', '1880..1899', 'barn', '3', '2', '1'),
('uses', '1880..1899', 'cow''s', '2', '2', '1'),
('uses', '1880..1899', 'disk', '2', '2', '1'),
('uses', '1880..1899', 'bye', '2', '2', '1'),
('uses', '1880..1899', 'hay', '1', '1', '2'),
('uses', '1900..1990', 'the', '10', '2', '3'),
('uses', '1900..1990', 'mouse', '2', '2', '3'),
('uses', '1900..1990', 'is', '4', '2', '3'),
('uses', '1900..1990', 'by', '4', '2', '3'),
('uses', '1900..1990', 'barn', '2', '2', '3'),
('uses', '1900..1990', 'cow''s', '2', '2', '3'),
('uses', '1900..1990', 'disk', '3', '2', '3'),
('uses', '1900..1990', 'bye', '2', '2', '3'),
('uses', '1900..1990', 'screen', '1', '1', '4');
