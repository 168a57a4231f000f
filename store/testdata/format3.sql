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

CREATE OR REPLACE MACRO _models(params) AS coalesce(TRY_CAST(params->'models' AS VARCHAR[]), ['']);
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
WITH _arg AS (SELECT DISTINCT run AS _run, unnest(words) AS _word),
_settings AS MATERIALIZED (
    SELECT _r.run, _r.corpus, _models(_r.params) AS _model_names, TRY_CAST(_r.params->>'min_count' AS BIGINT) AS _min_count,
        _counted(_r.params) AS _has_counts, coalesce(TRY_CAST(_r.params->'phrases' AS VARCHAR[]), []) AS _phrases
    FROM runs _r
),
-- Only an inner join narrows the scan of a table.
_changes AS (SELECT _c.* FROM changes _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word),
_counts AS MATERIALIZED (SELECT _v.* FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.word = _arg._word)
SELECT _pair.run, _m.model, _arg._word AS word, _pair.period_a, _pair.period_b,
    _c.rank, _c.score, _c.distance,
    CASE WHEN _r._has_counts THEN coalesce(_a.count, 0) END AS count_a,
    CASE WHEN _r._has_counts THEN coalesce(_b.count, 0) END AS count_b,
    _c.p, _c.q, _c.changed,
    CASE WHEN _c.word IS NOT NULL THEN _c.note
        WHEN _r.corpus IS NOT NULL AND contains(_arg._word, ' ') AND NOT list_contains(_r._phrases, _arg._word)
        THEN 'not one word in this run; train with --phrases' ELSE coalesce(
        _too_rare(_pair.period_a, _uses(_a.word, _a.count), _pair.period_b, _uses(_b.word, _b.count), _r._min_count),
        'not a target of this run')
    END AS note
FROM _arg
JOIN _settings _r ON _r.run = _arg._run
CROSS JOIN unnest(_r._model_names) _m(model)
JOIN period_pairs _pair ON _pair.run = _arg._run
LEFT JOIN _changes _c ON _c.run = _arg._run AND _c.model = _m.model AND _c.word = _arg._word AND _c.period_a = _pair.period_a AND _c.period_b = _pair.period_b
LEFT JOIN _counts _a ON _a.run = _arg._run AND _a.word = _arg._word AND _a.period = _pair.period_a
LEFT JOIN _counts _b ON _b.run = _arg._run AND _b.word = _arg._word AND _b.period = _pair.period_b;
COMMENT ON MACRO TABLE word_changes IS 'The rows of changes for a list of words, with a row and a reason for those that changes lacks.';

-- Scores of different pairs do not compare, and shifts do. A run without shifts has only distances to go by.
CREATE OR REPLACE VIEW turning_points AS
SELECT c.*, first.group_name, s.shift
FROM changes c
JOIN period_pairs pair USING (run, period_a, period_b)
JOIN periods first ON first.run = c.run AND first.period = c.period_a
LEFT JOIN shifts s ON s.run = c.run AND s.model = c.model AND s.word = c.word AND s.period_a = c.period_a AND s.period_b = c.period_b
WHERE c.score IS NOT NULL AND (c.changed OR c.q <= 0.05) AND c.word IN (SELECT word FROM changes WHERE changed)
WINDOW of_word AS (PARTITION BY c.run, c.model, first.group_name, c.word)
QUALIFY pair.consecutive AND bool_or(c.changed) OVER of_word
    AND row_number() OVER (of_word ORDER BY pair.consecutive DESC, s.shift DESC NULLS LAST, c.distance DESC, pair.position) = 1;
COMMENT ON VIEW turning_points IS 'For each word that is changed in some pair of a group, the row of changes for the consecutive periods with its largest shift that is more than chance.';

-- The one rule by which a command, a page or a macro chooses among a run's pairs where none is named. It is the widest pair,
-- the first period against the last or the two largest groups, unless another has more to say of the words asked about:
-- that they changed; failing that, that they appear or vanish; failing that, a score. Of several such pairs it is the one in which
-- most words changed, and rank highest. A ranking of groups keeps to the largest, since a small group's few texts most easily differ.
-- words is NULL for the whole vocabulary, and empty for no word. place orders all pairs so, and leads marks the first of each
-- group that is divided in time, or else of the run.
CREATE OR REPLACE MACRO _pair_order(run, words) AS TABLE
WITH _arg AS (SELECT run::VARCHAR AS _run, words::VARCHAR[] AS _words),
_found AS (
    SELECT _c.period_a, _c.period_b, count(DISTINCT _c.word) FILTER (_c.changed) AS _changed, count(_c.changed) > 0 AS _judged,
        coalesce(min(_c.rank) FILTER (_c.changed), min(_c.rank)) AS _best
    FROM changes _c JOIN _arg ON _c.run = _arg._run
    WHERE _arg._words IS NULL OR list_contains(_arg._words, _c.word)
    GROUP BY _c.period_a, _c.period_b
),
_appearing AS (
    SELECT DISTINCT _t.period_a, _t.period_b
    FROM appearance_tests _t JOIN _arg ON _t.run = _arg._run JOIN runs _r ON _r.run = _arg._run
    WHERE list_contains(_arg._words, _t.word) AND _t.q <= (_r.params->>'$.rule.max_q')::DOUBLE
),
_weighed AS (
    SELECT _p.period_a, _p.period_b, _p.position, coalesce(_f._changed, 0) AS changed_words, coalesce(_f._judged, false) AS judged, _f._best,
        nullif(_a.group_name, _a.period) AS _series, least(_a.tokens, _b.tokens) AS _size,
        _a.group_name IS NOT DISTINCT FROM _a.period AS _of_groups, _p.headline OR _of_groups AS widest,
        CASE WHEN _arg._words IS NULL AND _of_groups THEN 0 WHEN changed_words > 0 THEN 3 WHEN _arg._words IS NULL THEN 0
            WHEN _t.period_a IS NOT NULL THEN 2 WHEN _f._best IS NOT NULL THEN 1 ELSE 0 END AS _to_say
    FROM period_pairs _p JOIN _arg ON _p.run = _arg._run
    JOIN periods _a ON _a.run = _p.run AND _a.period = _p.period_a
    JOIN periods _b ON _b.run = _p.run AND _b.period = _p.period_b
    LEFT JOIN _found _f ON _f.period_a = _p.period_a AND _f.period_b = _p.period_b
    LEFT JOIN _appearing _t ON _t.period_a = _p.period_a AND _t.period_b = _p.period_b
),
_placed AS (
    SELECT *, row_number() OVER (ORDER BY _to_say DESC, NOT widest, if(widest, 0, changed_words) DESC, if(widest OR _to_say = 0, 0, _best), _size DESC, position) AS place
    FROM _weighed
)
SELECT period_a, period_b, changed_words, judged, widest, place, place = min(place) OVER (PARTITION BY _series) AS leads FROM _placed;
COMMENT ON MACRO TABLE _pair_order IS 'Internal: a run''s pairs in the order in which a question about some words takes them.';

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

CREATE OR REPLACE VIEW alignments AS
SELECT run, period_a, period_b, count(*) AS words, 1 - avg(c.distance) AS mean_similarity, 1 - median(c.distance) AS median_similarity,
    sqrt(avg(e.distance * e.distance)) AS residual
FROM (FROM scores WHERE metric = 'cosine' AND distance IS NOT NULL) c JOIN (FROM scores WHERE metric = 'euclidean') e USING (run, model, word, period_a, period_b)
GROUP BY run, period_a, period_b;
COMMENT ON VIEW alignments IS 'How well two periods'' vectors fit each other, over the words that both have: the cosine between a word''s two vectors, and the root mean square of the Euclidean distance between them.';

CREATE OR REPLACE VIEW word_counts AS
SELECT d.corpus, w.word, d.doc_id, d.year, c.count
FROM index_words w JOIN index_counts c ON c.word_id = w.word_id JOIN documents d ON d.doc_id = c.doc_id;
COMMENT ON VIEW word_counts IS 'How often each word occurs in each document that has it, from the index.';

CREATE OR REPLACE MACRO _replaced(text, pairs) AS
    list_reduce([[text]] || coalesce(pairs::VARCHAR[][], []), lambda _so_far, _pair: [replace(_so_far[1], _pair[1], _pair[2])])[1];
COMMENT ON MACRO _replaced IS 'Internal: a text after each replacement in a JSON list of pairs.';

-- From version 3 of the rules, a run's folds are regular expressions. The order of the look-ups is that of tokenise.Rules.FindJoinedWords.
CREATE OR REPLACE MACRO _spelled(run, word) AS TABLE
WITH _given AS (
    SELECT _g.*, _r.params, nfc_normalize(regexp_replace(trim(_g._word), '\s+', ' ', 'g')) AS _typed,
        coalesce((_r.params->>'$.normalisation.keep_case')::BOOLEAN, false) AS _keeps_case,
        coalesce((_r.params->>'$.normalisation.version')::INTEGER, 1) >= 3 AS _has_patterns
    FROM (SELECT run AS _run, word AS _word) _g LEFT JOIN runs _r ON _r.run = _g._run
),
_cased AS (
    SELECT _given.*, CASE WHEN _given._keeps_case THEN _given._typed ELSE lower(_replaced(_given._typed,
        CASE WHEN (_given.params->>'$.normalisation.language') IN ('tr', 'az') THEN '[["I", "ı"], ["İ", "i"]]'::JSON END)) END AS _text
    FROM _given
),
_mapped AS (
    SELECT _c.*, (_c.params->'$.normalisation.spelling.words')::MAP(VARCHAR, VARCHAR) AS _forms, _replaced(CASE
        WHEN _c._has_patterns THEN nfc_normalize(list_reduce([[_c._text]] || coalesce((_c.params->'folds')::VARCHAR[][], []),
            lambda _so_far, _pair: [regexp_replace(_so_far[1], _pair[1], _pair[2], 'g')])[1])
        ELSE _replaced(_c._text, _c.params->'folds') END, _c.params->'$.normalisation.spelling.letters') AS _lettered
    FROM _cased _c
),
_arg AS (
    SELECT _m._run, _m._word, _m._keeps_case, coalesce(
        map_extract(_m._forms, _m._word)[1], map_extract(_m._forms, _m._lettered)[1],
        array_to_string(list_transform(string_split(_m._lettered, ' '), lambda _part: coalesce(map_extract(_m._forms, _part)[1], _part)), ' ')) AS _form,
        CASE WHEN _m._keeps_case THEN _form ELSE lower(_form) END AS _folded,
        CASE WHEN _m._has_patterns AND (_m.params->>'method') = 'import' THEN _m._text END AS _unfolded,
        CASE WHEN _m._has_patterns AND regexp_full_match(_m._typed, '[Α-Ω]+') THEN _m._typed END AS _greek_capitals
    FROM _mapped _m
),
_as_typed AS (
    SELECT any_value(_hit.word) AS word FROM (SELECT _v.word FROM vocabulary _v JOIN _given ON _v.run = _given._run AND _v.word = _given._word LIMIT 1) _hit
),
-- Under --lemmas or --stems a form stands for its word, unless it is a word of the run itself.
_known AS (
    SELECT _v.run, _v.word, _v.count, _v.word AS stands_for FROM vocabulary _v
    UNION ALL SELECT _f.run, _f.form, 0, _f.word FROM word_forms _f
),
_in_phrase AS (
    SELECT list(_f.form) AS forms, list(_f.word) AS words
    FROM word_forms _f JOIN _arg ON _f.run = _arg._run AND list_contains(string_split(_arg._folded, ' '), _f.form)
    LEFT JOIN vocabulary _v ON _v.run = _f.run AND _v.word = _f.form WHERE _v.word IS NULL -- a lateral call allows no ANTI JOIN
)
-- A query must not pass for a word that is absent.
SELECT _arg._run, coalesce(_as_typed.word, _alike.word, CASE WHEN regexp_matches(_arg._word, '[*?]|[^0-9],|,[^0-9]')
    THEN error(_arg._word || ' is a query, and this macro takes one word of a run; search_forms, search_sentences and search_frequency take queries') END,
    array_to_string(list_transform(string_split(_arg._folded, ' '),
    lambda _part: coalesce(_in_phrase.words[list_position(_in_phrase.forms, _part)], _part)), ' ')) AS _word
FROM _arg, _as_typed, _in_phrase, (
    SELECT first(_found.stands_for ORDER BY _found.step, _found.count DESC, _found.word, _found.word <> _found.stands_for)
        FILTER (_found.step IS NOT NULL) AS word
    FROM (
        SELECT _v.word, _v.count, _v.stands_for, CASE
            WHEN _v.word = _sought._word THEN 0
            WHEN _sought._keeps_case AND _v.word = _sought._folded THEN 1
            WHEN lower(nfc_normalize(_v.word)) = _sought._unfolded THEN 2
            WHEN lower(nfc_normalize(_v.word)) = lower(_sought._folded) THEN 3
            WHEN _sought._greek_capitals IS NULL THEN NULL
            WHEN upper(strip_accents(_v.word)) = _sought._greek_capitals THEN 4 END AS step
        FROM _known _v JOIN (SELECT _arg.* FROM _arg, _as_typed WHERE _as_typed.word IS NULL) _sought ON _v.run = _sought._run) _found) _alike;
COMMENT ON MACRO TABLE _spelled IS 'Internal: one row with a run and a typed word in the form that the run has it, after its rules of case and spelling.';

CREATE OR REPLACE MACRO _has_phrase(words, choices) AS len(list_filter(range(len(words)), lambda _start:
    CASE WHEN list_contains(choices[1], words[_start + 1])
        THEN len(list_filter(range(1, len(choices) + 1), lambda _at: list_contains(choices[_at], words[_start + _at]))) = len(choices) END)) > 0;
COMMENT ON MACRO _has_phrase IS 'Internal: whether a list of words has a run of them with one of the choices at each place.';

-- A word of a run is its forms in the corpus, and a phrase has some at each of its places. The index names the documents that
-- have a form for every place. Only for a phrase are their sentences read, and _any_phrase spares that scan where there is none.
CREATE OR REPLACE MACRO _attested(asked) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT _r.run, _r.corpus, _a._pair[2] AS word, string_split(_a._pair[2], ' ') AS _parts
    FROM (SELECT DISTINCT unnest(asked::VARCHAR[][]) AS _pair) _a JOIN runs _r ON _r.run = _a._pair[1]
),
_places AS MATERIALIZED (
    SELECT _arg.run, _arg.corpus, _arg.word, len(_arg._parts) AS _length, unnest(_arg._parts) AS _part, generate_subscripts(_arg._parts, 1) AS _place
    FROM _arg
),
_forms AS MATERIALIZED (
    SELECT _p.*, _f.form FROM _places _p JOIN word_forms _f ON _f.run = _p.run AND _f.word = _p._part
    UNION SELECT _p.*, _p._part FROM _places _p LEFT JOIN word_forms _f ON _f.run = _p.run AND _f.form = _p._part WHERE _f.form IS NULL
),
_ids AS MATERIALIZED (SELECT _f.*, _w.word_id FROM index_words _w JOIN _forms _f ON _f.form = _w.word),
_hits AS MATERIALIZED (
    SELECT _i.run, _i.corpus, _i.word, _i._length, _i._place, _c.doc_id FROM index_counts _c JOIN _ids _i ON _i.word_id = _c.word_id
),
_candidates AS MATERIALIZED (
    SELECT _h.run, _h.corpus, _h.word, _h.doc_id FROM _hits _h WHERE _h._length > 1
    GROUP BY _h.run, _h.corpus, _h.word, _h.doc_id, _h._length HAVING count(DISTINCT _h._place) = _h._length
),
_any_phrase AS (SELECT min(_c.doc_id) AS _from, max(_c.doc_id) AS _to FROM _candidates _c HAVING count(*) > 0),
_phrases AS (
    SELECT _x.run, _x.word, list(_x._choices ORDER BY _x._place) AS _choices, bool_and(len(_x._choices) = 1 AND _x._choices[1] = _x._part) AS _is_plain
    FROM (SELECT _f.run, _f.word, _f._place, _f._part, list(_f.form) AS _choices FROM _forms _f WHERE _f._length > 1 GROUP BY ALL) _x
    GROUP BY _x.run, _x.word
),
_having AS (
    SELECT _h.run, _h.corpus, _h.word, _h.doc_id FROM _hits _h WHERE _h._length = 1
    UNION ALL
    SELECT _c.run, _c.corpus, _c.word, _c.doc_id
    FROM (SELECT _t.doc_id, _t.tokens FROM sentences _t JOIN _any_phrase _n ON _t.doc_id BETWEEN _n._from AND _n._to) _s
    JOIN _candidates _c ON _c.doc_id = _s.doc_id
    JOIN _phrases _p ON _p.run = _c.run AND _p.word = _c.word
    WHERE CASE WHEN _p._is_plain THEN contains(' ' || _s.tokens || ' ', ' ' || _p.word || ' ')
        ELSE _has_phrase(string_split(_s.tokens, ' '), _p._choices) END
)
SELECT _h.run, _h.word,
    min(_d.year) AS first_year, min({'year': _d.year, 'date': _d.date, 'source': _d.source, 'title': _d.title}).title AS first_title,
    max(_d.year) AS last_year, max({'year': _d.year, 'date': _d.date, 'source': _d.source, 'title': _d.title}).title AS last_title
FROM _having _h JOIN documents _d ON _d.doc_id = _h.doc_id AND _d.corpus = _h.corpus AND _d.year IS NOT NULL
GROUP BY _h.run, _h.word;
COMMENT ON MACRO TABLE _attested IS 'Internal: for a list of [run, word], the first and last dated document that has the word in the run''s whole corpus, as that is now.';

CREATE OR REPLACE VIEW _appearances AS
WITH rules AS MATERIALIZED (
    SELECT run, TRY_CAST(params->>'$.rule.max_q' AS DOUBLE) AS max_q,
        list_contains(coalesce(TRY_CAST(params->'analyses' AS VARCHAR[]), []), 'appearances') AS is_tested
    FROM runs
),
rates AS (
    SELECT c.run, c.word, c.period_a, c.period_b,
        CASE WHEN c.count_b / b.tokens > c.count_a / a.tokens THEN 'appears' ELSE 'vanishes' END AS event,
        c.count_a, c.count_b, 1e6 * c.count_a / a.tokens AS per_million_a, 1e6 * c.count_b / b.tokens AS per_million_b,
        CASE event WHEN 'appears' THEN c.count_b / b.tokens * a.tokens ELSE c.count_a / a.tokens * b.tokens END AS expected
    FROM changes c
    JOIN periods a ON a.run = c.run AND a.period = c.period_a
    JOIN periods b ON b.run = c.run AND b.period = c.period_b
    WHERE c.model = '' AND c.distance IS NULL
)
SELECT r.*, v.documents, d.year AS first_in_period, t.units_a, t.units_b, t.p, t.q
FROM rates r
JOIN rules ON rules.run = r.run
LEFT JOIN appearance_tests t ON t.run = r.run AND t.word = r.word AND t.period_a = r.period_a AND t.period_b = r.period_b
JOIN vocabulary v ON v.run = r.run AND v.word = r.word AND v.period = CASE event WHEN 'appears' THEN r.period_b ELSE r.period_a END
JOIN period_documents d ON d.run = r.run AND d.doc_id = v.first_doc_id
WHERE expected >= 5 AND CASE event WHEN 'appears' THEN count_a ELSE count_b END <= least(expected / 10, CASE event WHEN 'appears' THEN count_b ELSE count_a END)
    AND (t.q <= rules.max_q OR NOT rules.is_tested);
COMMENT ON VIEW _appearances IS 'Internal: appearances without the years that take a search of the corpus.';

CREATE OR REPLACE VIEW appearances AS
SELECT a.run, a.word, period_a, period_b, event, count_a, count_b, per_million_a, per_million_b, expected, documents,
    first_year, first_year AS earliest_year, units_a, units_b, p, q, last_year, first_in_period
FROM _appearances a
LEFT JOIN _attested((SELECT list([run, word]) FROM _appearances)) years ON years.run = a.run AND years.word = a.word;
COMMENT ON VIEW appearances IS 'Words without a distance that appear or vanish between two periods: at its rate in one a word would have 5 uses or more in the other (expected), it has at most a tenth of them, and the units that have it lie in one period by more than chance (q). In a run without that test, q is NULL and the rows are mere candidates. documents and first_in_period are of the period that has it. first_year and last_year are of the whole corpus, and earliest_year is first_year.';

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
_years AS (FROM _attested((SELECT [[_run, _word]] FROM _spelled(run, word)))),
_turns AS (SELECT _t.* FROM turning_points _t JOIN _arg ON _t.run = _arg._run AND _t.word = _arg._word),
_steps AS (
    SELECT _p.*, _arg._model,
        lag(_p.period) OVER _group AS _previous, first(_p.period) OVER _group AS _first
    FROM _arg JOIN periods _p ON _p.run = _arg._run
    WINDOW _group AS (PARTITION BY _p.group_name ORDER BY _p.position)
)
SELECT _s.period, _s.position, _s.group_name, CASE WHEN _counted(_r.params) THEN coalesce(_v.count, 0) END AS count,
    1e6 * coalesce(_v.count, 0) / _s.tokens AS per_million, CASE WHEN _r.corpus IS NOT NULL THEN coalesce(_v.documents, 0) END AS documents,
    _y.first_year, _y.first_title,
    _c.distance, _c.score, _c.q, _c.changed,
    CASE WHEN _c.score IS NOT NULL THEN _t.word IS NOT NULL END AS moved_most,
    CASE WHEN _s._previous IS NOT NULL THEN cosine_distance(_start.vector, _e.vector) END AS distance_from_first,
    _e.spread, _near.words AS neighbours,
    _too_rare_in(_s.period, _uses(_v.word, _v.count), (_r.params->>'min_count')::BIGINT) AS note, _h.shift,
    _y.last_year, _y.last_title, _d.year AS first_in_period, _d.title AS first_title_in_period
FROM _steps _s
JOIN runs _r ON _r.run = _s.run
LEFT JOIN _years _y ON _y.run = _s.run
LEFT JOIN _counts _v ON _v.period = _s.period
LEFT JOIN period_documents _d ON _d.run = _s.run AND _d.doc_id = _v.first_doc_id
LEFT JOIN _vectors _e ON _e.period = _s.period
LEFT JOIN _vectors _start ON _start.period = _s._first
LEFT JOIN _moves _c ON _c.model = coalesce(_s._model, _models(_r.params)[1]) AND _c.period_a = _s._previous AND _c.period_b = _s.period
LEFT JOIN _shifts _h ON _h.model = _c.model AND _h.period_a = _c.period_a AND _h.period_b = _c.period_b
LEFT JOIN _turns _t ON _t.model = _c.model AND _t.period_a = _c.period_a AND _t.period_b = _c.period_b
LEFT JOIN _near ON _near.period = _s.period
ORDER BY _s.position;
COMMENT ON MACRO TABLE trajectory IS 'A word in each period: its count, rate and k neighbours, and its change from the period before. first_year and last_year are of the whole corpus, and first_in_period is the period''s own. moved_most marks its row of turning_points.';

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

-- Of alternatives that all match, a regular expression takes the first, and a run lists its longest phrases first.
CREATE OR REPLACE MACRO _joined(tokens, phrases) AS CASE
    WHEN len(phrases) = 0 THEN string_split(tokens, ' ')
    ELSE regexp_extract_all(tokens || ' ', '(' || array_to_string(list_transform(phrases, lambda _p: regexp_escape(_p)), '|') || '|[^ ]+) ', 1)
END;
COMMENT ON MACRO _joined IS 'Internal: a sentence''s tokens as a list, with each phrase as one.';

CREATE OR REPLACE VIEW _all_sentences AS SELECT doc_id, position, text, tokens FROM sentences UNION ALL FROM retired_sentences;
COMMENT ON VIEW _all_sentences IS 'Internal: every sentence that a run may rest on.';

CREATE OR REPLACE VIEW foreign_passages AS
WITH spellings AS MATERIALIZED (SELECT run, TRY_CAST(params->>'$.normalisation.spelling.version' AS INTEGER) AS version FROM runs)
SELECT f.run, d.period, d.year, d.title, array_to_string(string_split(coalesce((
        SELECT arg_min(e.tokens, e.version) FROM earlier_tokens e
        WHERE e.doc_id = f.doc_id AND e.position = f.position AND e.version >= r.version
    ), s.tokens), ' ')[f.token_start + 1:f.token_end], ' ') AS words,
    f.token_end - f.token_start AS tokens, f.marked, d.source, f.doc_id, f.position
FROM foreign_spans f JOIN spellings r ON r.run = f.run
JOIN period_documents d ON d.run = f.run AND d.doc_id = f.doc_id
JOIN _all_sentences s ON s.doc_id = f.doc_id AND s.position = f.position;
COMMENT ON VIEW foreign_passages IS 'Each passage of a run that is in another language, with its words. marked says that its file marks it so.';

-- Each of the spans has the tokens before it, those up to its end, and those up to the end of the span before it.
-- A masked token matches no word, yet keeps its place and can still be found in the text as written.
CREATE OR REPLACE MACRO _masked(tokens, spans) AS array_to_string(list_concat(
    flatten(list_transform(spans, lambda _span: list_append(tokens[_span[3] + 1:_span[1]], chr(160) || array_to_string(tokens[_span[1] + 1:_span[2]], ' ' || chr(160))))),
    tokens[spans[-1][2] + 1:]), ' ');
COMMENT ON MACRO _masked IS 'Internal: a list of tokens as a line, with a no-break space before each that was left out.';

-- The argument sentences names _all_sentences, or a table with some of its rows that has all those of the word.
-- It is read in a subquery, since DuckDB 1.1 drops an alias on query_table.
-- A run with lemmas or stems reads each form as its word before it joins phrases. Only such a run has _forms, which are those
-- of the word's first token.
CREATE OR REPLACE MACRO _sentences_with(sentences, run, word, period, every) AS TABLE
WITH _given AS (SELECT _s.*, period::VARCHAR AS _period, every AS _every FROM _spelled(run, word) _s),
_arg AS (
    SELECT _given.*, (_r.params->>'$.normalisation.spelling.version')::INTEGER AS _version,
        (_r.params->>'skip_foreign') = 'true' AS _skips,
        coalesce((_r.params->'phrases')::VARCHAR[], []) || CASE WHEN contains(_given._word, ' ') THEN [_given._word] ELSE [] END AS _phrases
    FROM _given JOIN runs _r ON _r.run = _given._run
),
_stored AS (
    SELECT CASE WHEN count(*) > 0 THEN list_append(coalesce(list(_w.form) FILTER (_w.word = split_part(_given._word, ' ', 1)), []),
        any_value(split_part(_given._word, ' ', 1))) END AS _forms
    FROM _given JOIN word_forms _w ON _w.run = _given._run
),
_chosen AS (
    SELECT _d.doc_id, _given._word, _stored._forms FROM _given CROSS JOIN _stored
    JOIN period_documents _d ON _d.run = _given._run AND _d.period = coalesce(_given._period, _d.period)
    QUALIFY (row_number() OVER (ORDER BY _d.doc_id) - 1) % _given._every = 0
),
_then AS (
    SELECT _e.doc_id, _e.position, arg_min(_e.tokens, _e.version) AS tokens FROM _arg JOIN earlier_tokens _e ON _e.version >= _arg._version GROUP BY ALL
),
_left_out AS (
    SELECT _f.doc_id, _f.position, list([_f.token_start, _f.token_end, _f._after] ORDER BY _f.token_start) AS _spans FROM (
        SELECT _g.*, lag(_g.token_end, 1, 0) OVER (PARTITION BY _g.doc_id, _g.position ORDER BY _g.token_start) AS _after
        FROM _arg JOIN foreign_spans _g ON _g.run = _arg._run WHERE _arg._skips
    ) _f GROUP BY ALL
),
_lines AS MATERIALIZED (
    SELECT _s.doc_id, _s.position, _s.text, _s._has_forms,
        CASE WHEN _left_out._spans IS NULL THEN _s._line ELSE _masked(string_split(_s._line, ' '), _left_out._spans) END AS _line,
        _left_out._spans IS NULL AS _is_whole
    FROM (
        SELECT _all.doc_id, _all.position, _all.text, _chosen._forms IS NOT NULL AS _has_forms, coalesce(_then.tokens, _all.tokens) AS _line
        FROM (FROM query_table(sentences)) _all JOIN _chosen ON _chosen.doc_id = _all.doc_id
        LEFT JOIN _then ON _then.doc_id = _all.doc_id AND _then.position = _all.position
        WHERE CASE WHEN _chosen._forms IS NOT NULL THEN list_has_any(string_split(_line, ' '), _chosen._forms)
            WHEN contains(_line, _chosen._word) THEN contains(' ' || _line || ' ', ' ' || _chosen._word || ' ') END
    ) _s LEFT JOIN _left_out ON _left_out.doc_id = _s.doc_id AND _left_out.position = _s.position
),
_as_words AS (
    SELECT _t.doc_id, _t.position, string_agg(coalesce(_w.word, _t._form), ' ' ORDER BY _t._place) AS _line FROM (
        SELECT _l.doc_id, _l.position, unnest(string_split(_l._line, ' ')) AS _form, generate_subscripts(string_split(_l._line, ' '), 1) AS _place
        FROM _lines _l WHERE _l._has_forms
    ) _t LEFT JOIN (SELECT _w.form, _w.word FROM _arg JOIN word_forms _w ON _w.run = _arg._run) _w ON _w.form = _t._form
    GROUP BY _t.doc_id, _t.position
),
_found AS (
    SELECT _l.doc_id, _l.position, _l.text, _arg._word, _arg._run, coalesce(_a._line, _l._line) AS _line, _l._is_whole AND NOT _l._has_forms AS _is_whole,
        list_filter(_arg._phrases, lambda _p: contains(coalesce(_a._line, _l._line), _p)) AS _present
    FROM _arg CROSS JOIN _lines _l LEFT JOIN _as_words _a ON _a.doc_id = _l.doc_id AND _a.position = _l.position
)
SELECT _d.period, _d.doc_id, _d.year, _d.source, _d.title, _d.meta, _f.position, _f.text, _f._run, _f._word, _joined(_f._line, _f._present) AS _tokens
FROM _found _f JOIN period_documents _d ON _d.run = _f._run AND _d.doc_id = _f.doc_id
-- Only a phrase, a passage that was left out or the reading of forms can hide the word that was found, so other sentences are split no more than once.
WHERE CASE WHEN len(_f._present) = 0 AND _f._is_whole THEN true ELSE list_contains(_joined(_f._line, _f._present), _f._word) END;
COMMENT ON MACRO TABLE _sentences_with IS 'Internal: the sentences of a run that hold a typed word, with their tokens as the run had them.';

CREATE OR REPLACE MACRO _similarity(a, b) AS
    CASE WHEN list_inner_product(a, a) > 0 AND list_inner_product(b, b) > 0 THEN list_cosine_similarity(a, b) END;
COMMENT ON MACRO _similarity IS 'Internal: the cosine, or NULL for a zero vector, where DuckDB''s versions differ.';

-- A context word speaks for a period by how much nearer it lies to the word there than to the word in the other periods.
-- Dividing by the window's length plus three keeps the shortest sentences from the top.
CREATE OR REPLACE MACRO _concordance_in(sentences, run, word, period, every) AS TABLE
WITH _hits AS MATERIALIZED (FROM _sentences_with(sentences, run, word, period, every)),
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
COMMENT ON MACRO TABLE _concordance_in IS 'Internal: concordance, from the named table of sentences.';

CREATE OR REPLACE MACRO concordance(run, word, period := NULL, every := 1) AS TABLE
FROM _concordance_in('_all_sentences', run, word, period, every);
COMMENT ON MACRO TABLE concordance IS 'Every sentence of a run that holds a word, by period, those most typical of its use in that period first. period keeps one period, and every := 10 each tenth document.';

CREATE OR REPLACE VIEW reprint_shares AS
SELECT p.run, p.period, count(r.doc_id) AS sentences, coalesce(sum(r.tokens), 0)::BIGINT AS tokens, coalesce(sum(r.tokens), 0) / any_value(p.tokens) AS share
FROM periods p JOIN period_documents d USING (run, period) LEFT JOIN reprints r ON r.run = p.run AND r.doc_id = d.doc_id
WHERE p.run IN (SELECT run FROM runs WHERE json_contains(params->'analyses', '"reprints"'))
GROUP BY p.run, p.period;
COMMENT ON VIEW reprint_shares IS 'How much of each period repeats an earlier passage of it: sentences, tokens, and their share of its tokens.';

-- A share is of the word's uses. Its variance is that of resampling whole units, plus that of one more use in each
-- direction, without which a count of zero would pass for certain.
-- A collocate must occur in two units. Where one author has all the uses of a period, one is enough, and the interval is the whole range.
-- Collocates are ranked by how far the share moved, times the log of how many times likelier the collocate is there than anywhere.
-- Each use carries only the words within its reach, since a sentence may be as long as a whole period. They are taken with
-- list_select, because a slice copies the whole sentence for every use.
-- For a query that is no word of the run, the program finds the uses and gives them in item, as JSON. That has the count in
-- each period, and each use with the words within its reach, where a no-break space stands for none.
CREATE OR REPLACE MACRO _collocates_in(sentences, run, word, period_a, period_b, reach, unit, every, item := NULL) AS TABLE
WITH _given AS (SELECT run AS _run, period_a::VARCHAR AS _a, period_b::VARCHAR AS _b, reach::BIGINT AS _reach, unit::VARCHAR AS _unit),
_item AS MATERIALIZED (
    SELECT unnest(from_json(coalesce(item::VARCHAR, '{}'),
        '{"counts": "MAP(VARCHAR, BIGINT)", "uses": [{"doc_id": "BIGINT", "position": "INTEGER", "place": "BIGINT", "words": ["VARCHAR"]}]}'))
),
_arg AS MATERIALIZED (
    SELECT _given._run, _given._reach, _p.period_a AS _a, _p.period_b AS _b,
        from_json(_r.params->'shuffled', '"MAP(VARCHAR, VARCHAR)"') AS _shuffled,
        list_has_any(list_concat(map_extract(_shuffled, _p.period_a), map_extract(_shuffled, _p.period_b)), ['documents', 'blocks of sentences'])
            OR list_contains((_r.params->'by_document')::VARCHAR[][], [_p.period_a, _p.period_b]) AS _by_document,
        nullif(lower(coalesce(_given._unit, CASE WHEN NOT coalesce(_by_document, false) THEN _r.params->>'unit' END)), 'document') AS _unit,
        CASE WHEN coalesce(_given._unit, _r.params->>'unit') IS NOT NULL OR (_r.params->>'unit_from') = 'flag' THEN 10 ELSE 2 END AS _fewest_whole
    FROM _given JOIN runs _r ON _r.run = _given._run
    JOIN _pair_order(run, (SELECT [_word] FROM _spelled(run, word))) _p ON _p.period_a = coalesce(_given._a, _p.period_a) AND _p.period_b = coalesce(_given._b, _p.period_b)
    QUALIFY row_number() OVER (ORDER BY _p.place) = 1
),
-- A period of too few documents is cut into 200 blocks of sentences, as in the test.
_cut AS MATERIALIZED (
    SELECT _n.doc_id, sum(_n._count) OVER (PARTITION BY _n.period ORDER BY _n.doc_id) - _n._count AS _before,
        (sum(_n._count) OVER (PARTITION BY _n.period) + 199) // 200 AS _size
    FROM (
        SELECT _d.period, _d.doc_id, _all._count FROM (
            SELECT _s.doc_id, count(*) AS _count FROM _all_sentences _s
            WHERE _s.doc_id IN (SELECT _d.doc_id FROM period_documents _d JOIN periods _p USING (run, period) WHERE _p.documents < 10) GROUP BY _s.doc_id
        ) _all JOIN (
            SELECT _d.period, _d.doc_id FROM _arg
            JOIN periods _p ON _p.run = _arg._run AND _p.period IN (_arg._a, _arg._b)
            JOIN period_documents _d ON _d.run = _p.run AND _d.period = _p.period
            WHERE _p.documents < _arg._fewest_whole AND _arg._unit IS NULL
        ) _d ON _d.doc_id = _all.doc_id
    ) _n
),
_windows AS (
    SELECT _t.* EXCLUDE (_use, _reach), _t._use._at AS _at, _t._use._window AS _tokens, least(_t._use._at, _t._reach + 1) AS _middle FROM (
        SELECT _s.period, _s.doc_id, _s.year, _s.title, _s.meta, _s.position, _s._word, _arg._reach,
            unnest(list_transform(list_filter(range(1, len(_s._tokens) + 1), lambda _i: _s._tokens[_i] = _s._word),
                lambda _j: {'_at': _j, '_window': list_select(_s._tokens, range(greatest(_j - _arg._reach, 1), least(_j + _arg._reach, len(_s._tokens)) + 1))})) AS _use
        FROM _sentences_with(sentences, run, word, NULL, every) _s JOIN _arg ON _s.period IN (_arg._a, _arg._b)
        WHERE item IS NULL
    ) _t
    UNION ALL
    SELECT _d.period, _d.doc_id, _d.year, _d.title, _d.meta, _i.position, NULL, _i.place, _i.words, _arg._reach + 1
    FROM (SELECT unnest(_item.uses, max_depth := 2) FROM _item) _i CROSS JOIN _arg
    JOIN period_documents _d ON _d.run = _arg._run AND _d.doc_id = _i.doc_id
    WHERE item IS NOT NULL
),
_uses AS MATERIALIZED (
    SELECT _s.period = _arg._b AS _late, _s._word, _s.doc_id, _s.position, _s._at, _s._tokens, _s._middle,
        CASE WHEN _cut._size IS NOT NULL THEN ((_cut._before + _s.position - 1) // _cut._size)::VARCHAR ELSE coalesce('=' || nullif(_unit_value(_arg._unit,
            coalesce(_field_value(_s.meta, _arg._unit), _field_value(_d.meta, _arg._unit),
                CASE _arg._unit WHEN 'year' THEN _s.year::VARCHAR WHEN 'title' THEN _s.title END)), ''), _s.doc_id::VARCHAR) END AS _unit
    FROM _windows _s CROSS JOIN _arg
    LEFT JOIN _cut ON _cut.doc_id = _s.doc_id
    LEFT JOIN documents _d ON _d.doc_id = _s.doc_id
    -- DuckDB would otherwise put all the run's reprints in a hash table, and they may be millions.
    LEFT JOIN (
        SELECT _p.* FROM reprints _p WHERE item IS NOT NULL
            OR (_p.doc_id << 32) + _p.position IN (SELECT (_q.doc_id << 32) + _q.position FROM (FROM query_table(sentences)) _q)
    ) _r ON _r.run = _arg._run AND _r.doc_id = _s.doc_id AND _r.position = _s.position
    WHERE _r.run IS NULL
),
_sizes AS MATERIALIZED (SELECT _u._late, _u._unit, count(*) AS _size FROM _uses _u GROUP BY ALL),
_totals AS MATERIALIZED (
    SELECT _side._late, coalesce(sum(_z._size), 0) AS _all, coalesce(sum(_z._size * _z._size), 0) AS _squares, count(_z._size) AS _units,
        CASE WHEN _units = 1 AND (SELECT _unit FROM _arg) IS NOT NULL THEN 1 ELSE 2 END AS _needed
    FROM (SELECT unnest([false, true]) AS _late) _side LEFT JOIN _sizes _z ON _z._late = _side._late GROUP BY ALL
),
_beside AS MATERIALIZED (
    SELECT _n._late, _n._unit, _n._tokens[_n._near] AS collocate, CASE WHEN _n._near < _n._middle THEN 'left' ELSE 'right' END AS side, abs(_n._near - _n._middle) AS distance,
        _n.doc_id, _n.position, _n._at, array_to_string(_n._tokens[least(_n._near, _n._middle):greatest(_n._near, _n._middle)], ' ') AS _run_of_words
    FROM (SELECT _u.*, unnest(range(1, len(_u._tokens) + 1)) AS _near FROM _uses _u) _n
    WHERE _n._near <> _n._middle AND NOT starts_with(_n._tokens[_n._near], chr(160)) -- which _masked puts before a word that was left out
),
_by_unit AS (
    SELECT _b.collocate, _b.side, _b._late, _b._unit, count(DISTINCT (_b.doc_id, _b.position, _b._at)) AS _count FROM _beside _b GROUP BY ALL
),
_sums AS MATERIALIZED (
    SELECT _b.collocate, _b.side, _b._late, sum(_b._count) AS _count, count(*) AS _units, sum(_b._count * _b._count) AS _own, sum(_b._count * _z._size) AS _cross
    FROM _by_unit _b JOIN _sizes _z ON _z._late = _b._late AND _z._unit = _b._unit GROUP BY ALL
),
_kept AS MATERIALIZED (
    SELECT DISTINCT _m.collocate, _m.side FROM _sums _m JOIN _totals _t ON _t._late = _m._late WHERE _m._count >= 3 AND _m._units >= _t._needed
),
_frequencies AS MATERIALIZED (
    SELECT _v.word, _v.period = _arg._b AS _late, _v.count FROM vocabulary _v JOIN _arg ON _v.run = _arg._run AND _v.period IN (_arg._a, _arg._b)
),
_shares AS MATERIALIZED (
    SELECT _k.collocate, _k.side, _t._late, coalesce(_m._count, 0)::BIGINT AS _count, coalesce(_m._count >= 3 AND _m._units >= _t._needed, false) AS _attested, coalesce(_m._count, 0) / nullif(_t._all, 0) AS _share,
        CASE WHEN _t._needed > 1 THEN (coalesce(_m._own, 0) - 2 * _share * coalesce(_m._cross, 0) + _share * _share * _t._squares + 1) / (_t._all * _t._all) END AS _variance,
        coalesce(_node.count, map_extract(_item.counts, _p.period)[1]) AS _of_node,
        14 + log2(nullif(2 * _share * _of_node / (_of_node + _other.count), 0)) AS _logdice,
        _share / (_arg._reach * _other.count / _p.tokens) AS _lift
    FROM _kept _k CROSS JOIN _totals _t CROSS JOIN _arg CROSS JOIN (SELECT _item.counts FROM _item) _item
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
COMMENT ON MACRO TABLE _collocates_in IS 'Internal: collocates, from the named table of sentences.';

CREATE OR REPLACE MACRO collocates(run, word, period_a := NULL, period_b := NULL, reach := 3, unit := NULL, every := 1) AS TABLE
FROM _collocates_in('_all_sentences', run, word, period_a, period_b, reach, unit, every);
COMMENT ON MACRO TABLE collocates IS 'The words that stand within reach of a word, on its left or right, in two periods, outside reprints: counts, shares of its uses, logDice, and the change of the share with a 95% interval. One is gained or lost if its share doubled or halved. distance is the usual one, and phrase is set where the words are nearly always the same. The interval resamples the values of the field unit, which is by default what the run''s test shuffled. The periods are by default those that explain takes. every := 10 counts in each tenth document.';

CREATE OR REPLACE MACRO onset_curve(run, word) AS TABLE
WITH _arg AS (FROM _spelled(run, word))
SELECT _c.turn, _c.year, _c.month, _c.count, _c.share, _c.low, _c.high, _c.fitted, _c.period_a, _c.period_b
FROM onset_curves _c JOIN _arg ON _c.run = _arg._run AND _c.word = _arg._word
JOIN _pair_order(run, (SELECT [_word] FROM _spelled(run, word))) _p ON _p.period_a = _c.period_a AND _p.period_b = _c.period_b
QUALIFY rank() OVER (ORDER BY _p.place) = 1
ORDER BY 1, 2, 3;
COMMENT ON MACRO TABLE onset_curve IS 'The share of a changed word''s new use in each year or month, with a 95% band and the fitted rise. With several pairs it is that of the one that explain takes.';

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

-- These macros read a query as package query does, and find its words in the index as package search does.

CREATE OR REPLACE MACRO _chosen_corpus(corpus) AS TABLE
SELECT _c.* FROM corpora _c JOIN (
    SELECT CASE
        WHEN _given._name IS NULL AND len(_all._names) = 1 THEN _all._names[1]
        WHEN list_contains(_all._names, _given._name) THEN _given._name
        ELSE error('name a corpus with corpus := ''NAME''; this file has ' || coalesce(array_to_string(_all._names, ', '), 'none')) END AS _name
    FROM (SELECT corpus::VARCHAR AS _name) _given, (SELECT list(_k.corpus ORDER BY _k.corpus) AS _names FROM corpora _k) _all
) _named ON _c.corpus = _named._name;
COMMENT ON MACRO TABLE _chosen_corpus IS 'Internal: the row of corpora with a name, or for NULL the only one.';

-- The commas that group thousands are protected twice, since the matches in 1,000,000 overlap.
-- The rare letters ᴀ and ᴁ stand for * and ?, so that the rules of spelling take a pattern for a word.
CREATE OR REPLACE MACRO _unescaped(text) AS _replaced(
    regexp_replace(regexp_replace(text, '\b(\d{1,3}),(\d{3})\b', '\1\\,\2', 'g'), '\b(\d{1,3}),(\d{3})\b', '\1\\,\2', 'g'),
    [['\\', chr(1)], ['\*', chr(2)], ['\?', chr(3)], ['\,', chr(4)], ['*', 'ᴀ'], ['?', 'ᴁ'], [',', chr(5)],
        [chr(1), '\'], [chr(2), '*'], [chr(3), '?'], [chr(4), ',']]);
COMMENT ON MACRO _unescaped IS 'Internal: a query without its backslashes, with ᴀ and ᴁ for its wildcards and chr(5) for the commas that part its choices.';

CREATE OR REPLACE MACRO _query_terms(query, corpus, regex) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT _given.*, _c.corpus AS _corpus, _c.language AS _language, _c.tokenisation <> 'prose' AS _keeps_case, _f.folds AS _folds,
        _c.spelling->'letters' AS _letters, (_c.spelling->'words')::MAP(VARCHAR, VARCHAR) AS _variants
    FROM (SELECT regexp_replace(trim(query::VARCHAR), '[\s\pZ]+', ' ', 'g') AS _query, regex::BOOLEAN AS _regex) _given
    CROSS JOIN (FROM _chosen_corpus(corpus)) _c LEFT JOIN index_folds _f ON _f.corpus = _c.corpus
),
-- A word that has a comma in it, as 3,5 has in German, stands for itself. A comma beside a quotation mark parts whole phrases.
_phrases AS (
    SELECT unnest(_p._all) AS _phrase, generate_subscripts(_p._all, 1) AS _number FROM (
        SELECT CASE WHEN _arg._regex THEN [_arg._query] ELSE regexp_split_to_array(regexp_replace(regexp_replace(
            _unescaped(array_to_string(list_transform(string_split(_arg._query, ' '),
                lambda _part: CASE WHEN list_contains(_known._words, _part) THEN replace(_part, ',', '\,') ELSE _part END), ' ')),
            '\x05["“”„«»]+|["“”„«»]+\x05', chr(5) || ' ', 'g'), '(^|[ \x05])["“”„«»]+|["“”„«»]+($|[ \x05])', '\1\2', 'g'), ' ?\x05 | \x05') END AS _all
        FROM _arg, (SELECT list(DISTINCT _w.word) AS _words FROM index_words _w WHERE contains(_w.word, ',')) _known) _p
),
-- A spelling map may join words or part them, so a whole phrase is looked up in it first.
_slots AS (
    SELECT _p._number, len(_p._all) AS _length, unnest(_p._all) AS _choices, generate_subscripts(_p._all, 1) AS _slot FROM (
        SELECT _phrases._number, string_split(trim(coalesce(
            map_extract(_arg._variants, CASE WHEN _arg._regex THEN '' WHEN _arg._keeps_case THEN _phrases._phrase ELSE lower(_phrases._phrase) END)[1],
            _phrases._phrase), ' "“”„«»'[:CASE WHEN _arg._regex THEN 1 ELSE 7 END]), ' ') AS _all
        FROM _phrases, _arg) _p
),
_lettered AS (
    SELECT _t.*, _arg._corpus, _arg._language, _arg._regex, _arg._keeps_case, _arg._variants, _replaced(nfc_normalize(list_reduce(
        [[CASE WHEN _arg._keeps_case THEN nfc_normalize(_t._typed)
            WHEN _arg._language IN ('tr', 'az') THEN lower(replace(replace(nfc_normalize(_t._typed), 'I', 'ı'), 'İ', 'i'))
            ELSE lower(nfc_normalize(_t._typed)) END]] || coalesce(_arg._folds::VARCHAR[][], []),
        lambda _so_far, _pair: [regexp_replace(_so_far[1], _pair[1], _pair[2], 'g')])[1]), _arg._letters) AS _lettered
    FROM (SELECT _slots.* EXCLUDE (_choices), contains(_slots._choices, chr(5)) AS _is_choice, unnest(string_split(_slots._choices, chr(5))) AS _typed FROM _slots) _t, _arg WHERE _t._typed <> ''
)
SELECT _l.* EXCLUDE (_variants, _lettered), coalesce(map_extract(_l._variants, _l._lettered)[1], _l._lettered) AS _spelt,
    NOT _l._regex AND regexp_matches(_l._typed, '[ᴀᴁ]') AS _is_pattern,
    _l._length > 1 AND CASE WHEN _l._regex THEN _l._typed IN ('.*', '.+') ELSE trim(_l._typed, 'ᴀ') = '' END AS _is_any,
    NOT _l._regex AND _l._is_choice AND trim(_l._typed, 'ᴀ') = '' AS _is_stray
FROM _lettered _l;
COMMENT ON MACRO TABLE _query_terms IS 'Internal: each choice of a query as typed and as the corpus spells it, with the number and length of its phrase and its slot there.';

CREATE OR REPLACE MACRO _like_pattern(text) AS
    _replaced(text, [['\', '\\'], ['%', '\%'], ['_', '\_'], ['ᴀ', '%'], ['ᴁ', '_%'], ['ς', 'σ']]);
COMMENT ON MACRO _like_pattern IS 'Internal: a pattern for LIKE that every match of one from _unescaped has, with one sigma for both.';

-- It has no lambda, so that an old client too takes its value for a constant.
CREATE OR REPLACE MACRO _any_part(query) AS '(?:' || regexp_replace(
    coalesce(nullif(trim(regexp_replace(' ' || query || ' ', '\s+(\.[*+]\s+)+', ' ', 'g')), ''), '.*'), '\s+', ')|(?:', 'g') || ')';
COMMENT ON MACRO _any_part IS 'Internal: one regular expression for the words that any part of a query matches, apart from those that take every word.';

-- A term takes the words of the first step that the corpus has any of: the reading that comes first, the other, either in any case,
-- and for Greek capitals a word with accents. The word NULL keeps a term that has none.
-- A regular expression that differs from row to row is compiled for each, so quicker tests come before it.
-- DuckDB 1.1 plans a step anew wherever it is named, so these macros name each as seldom as they can.
CREATE OR REPLACE MACRO _query_words(query, corpus, regex) AS TABLE
WITH _terms AS (FROM _query_terms(query, corpus, regex)),
_entries AS (SELECT _w.word_id AS _id, _w.word AS _word FROM index_words _w),
_index AS (
    SELECT _entries.*, replace(_word, 'ς', 'σ') AS _evened, replace(lower(_word), 'ς', 'σ') AS _small FROM _entries
    WHERE CASE WHEN regex::BOOLEAN THEN regexp_full_match(_word, _any_part(if(regex::BOOLEAN, query::VARCHAR, '')), 'i') ELSE true END
    UNION ALL SELECT NULL, NULL, NULL, NULL
),
_readings AS (
    SELECT _r.*, replace(lower(_r._text), 'ς', 'σ') AS _small_text, _like_pattern(lower(_r._text)) AS _like,
        regexp_full_match(_r._typed, '[Α-Ω]+') AS _is_capitals, regexp_full_match(_r._typed, '[\pL\pN]+') AS _is_bare,
        _replaced(regexp_escape(replace(_r._text, 'ς', 'σ')), [['\ᴀ', 'ᴀ'], ['\ᴁ', 'ᴁ'], ['ᴀ', '.*'], ['ᴁ', '\PM\pM*']]) AS _expression
    FROM (SELECT _terms.*, unnest(CASE WHEN _is_pattern THEN [_spelt, _typed] ELSE [_typed, _spelt] END) AS _text, unnest([1, 2]) AS _reading FROM _terms) _r
    WHERE _r._reading = 1 OR _r._spelt <> _r._typed AND NOT _r._regex
),
_candidates AS (
    SELECT _r._corpus, _r._language, _r._number, _r._length, _r._slot, _r._typed, _r._spelt, _r._is_any, _r._is_stray, _r._is_pattern, _r._regex, _i._id, _i._word, min(CASE
        WHEN _r._regex THEN CASE WHEN NOT _r._keeps_case THEN 1 WHEN regexp_full_match(_i._word, _r._typed) THEN 1 ELSE 3 END
        WHEN _r._is_pattern THEN CASE WHEN _i._evened LIKE _like_pattern(_r._text) ESCAPE '\' THEN _r._reading ELSE 3 END
        WHEN _i._word = _r._text THEN _r._reading WHEN _i._small = _r._small_text THEN 3 ELSE 4 END) AS _step
    FROM _index _i, _readings _r WHERE CASE
        WHEN _i._word IS NULL THEN true
        WHEN _r._is_any THEN false
        WHEN _r._regex THEN CASE WHEN _r._length = 1 THEN true WHEN _r._is_bare THEN _i._small = replace(lower(_r._typed), 'ς', 'σ')
            ELSE regexp_full_match(_i._word, _r._typed, 'i') END
        WHEN _r._is_capitals THEN _i._small = _r._small_text OR upper(strip_accents(_i._word)) = _r._typed
        WHEN NOT _r._is_pattern THEN _i._small = _r._small_text
        WHEN _i._small NOT LIKE _r._like ESCAPE '\' THEN false
        WHEN NOT contains(_r._text, 'ᴁ') THEN true
        WHEN NOT regexp_matches(_i._word, '\pM') THEN _i._small LIKE replace(_r._like, '_%', '_') ESCAPE '\'
        ELSE regexp_full_match(_i._evened, _r._expression, 'i') END
    GROUP BY ALL
),
_present AS (
    SELECT _k.* EXCLUDE (_id), sum(_n.count) AS _uses, list([_n.doc_id, _n.count]) FILTER (_n.doc_id IS NOT NULL) AS _postings
    FROM _candidates _k LEFT JOIN index_counts _n ON _n.word_id = _k._id LEFT JOIN documents _d ON _d.doc_id = _n.doc_id
    WHERE _k._word IS NULL OR _d.corpus = _k._corpus GROUP BY ALL
)
-- A word with a sign may be several in the corpus, which only the program can tell. It must not pass for one that is absent.
SELECT _t._number, _t._length, _t._slot, _t._is_any, _t._postings, CASE
    WHEN _t._is_stray THEN error('* among other forms would match every word; put a backslash before a comma that is part of a word')
    WHEN _t._word IS NULL AND NOT _t._regex AND (regexp_matches(_t._spelt, '[^\pL\pM\pN''_-]|^[''_-]|[''_-]$|[\p{Han}\p{Hiragana}\p{Thai}].')
        OR _t._language IN ('fr', 'ca', 'oc', 'it') AND regexp_matches(_t._spelt, '''.') OR _t._language = 'ro' AND regexp_matches(_t._spelt, '[''-].'))
    THEN error('the corpus has no word ' || translate(_t._typed, 'ᴀᴁ', '*?') || ', and may hold it without its signs or as several words; '
        || 'type it as the column tokens of sentences would have it')
    ELSE _t._word END AS _word
FROM (
    FROM _present _p QUALIFY rank() OVER (PARTITION BY _p._number, _p._slot, _p._typed
        ORDER BY _p._word IS NULL, _p._step, CASE WHEN NOT (_p._is_pattern OR _p._regex) THEN (-_p._uses, _p._word) END) = 1) _t;
COMMENT ON MACRO TABLE _query_words IS 'Internal: the words of a corpus that fill each slot of each phrase of a query, each with its documents and counts. A choice that has none, or takes any, has NULL.';

-- Of the matches that start at one token the longest counts, and none that lies within another.
-- Words are taken with list_select, because a slice copies the whole sentence for every match.
CREATE OR REPLACE MACRO _query_matches(query, corpus, regex, always_read) AS TABLE
WITH _words AS (SELECT _w.*, always_read AS _always_read FROM (FROM _query_words(query, corpus, regex)) _w),
_narrow AS (
    SELECT _w._number, _w._length, _w._slot, list({'_word': _w._word, '_postings': _w._postings}) AS _all,
        count(*) OVER (PARTITION BY _w._number) AS _slots, max(max(_w._length)) OVER () > 1 OR bool_or(_w._always_read) AS _reads_text
    FROM _words _w GROUP BY _w._number, _w._length, _w._slot HAVING NOT bool_or(_w._is_any)
),
_bound AS MATERIALIZED (
    SELECT _n.* EXCLUDE (_postings), any_value(_n._postings) AS _postings
    FROM (SELECT _narrow.* EXCLUDE (_all), unnest(_narrow._all, max_depth := 2) FROM _narrow) _n GROUP BY ALL
),
_postings AS (
    SELECT _p.* EXCLUDE (_pair), _p._pair[1] AS doc_id, _p._pair[2] AS count FROM (SELECT _b.* EXCLUDE (_postings), unnest(_b._postings) AS _pair FROM _bound _b) _p
),
_to_read AS (
    SELECT DISTINCT _p.doc_id FROM _postings _p WHERE _p._reads_text GROUP BY _p.doc_id, _p._number, _p._slots HAVING count(DISTINCT _p._slot) = _p._slots
),
_starts AS (
    SELECT _t.doc_id, _t.position, _t._at - _b._slot + 1 AS _start, _t._at - _b._slot + _b._length AS _end
    FROM (
        SELECT _s.doc_id, _s.position, len(_s._tokens) AS _size, unnest(_s._tokens) AS _word, generate_subscripts(_s._tokens, 1) AS _at
        FROM (SELECT _all.doc_id, _all.position, string_split(_all.tokens, ' ') AS _tokens FROM sentences _all JOIN _to_read ON _to_read.doc_id = _all.doc_id) _s
    ) _t JOIN _bound _b ON _b._word = _t._word
    WHERE _t._at >= _b._slot AND _t._at - _b._slot + _b._length <= _t._size
    GROUP BY _t.doc_id, _t.position, _b._number, _b._slots, _start, _end HAVING count(*) = _b._slots
),
_spans AS MATERIALIZED (
    SELECT _k.doc_id, _k.position, list([_k._start, _k._end]) AS _all FROM (
        FROM (SELECT _starts.doc_id, _starts.position, _starts._start, max(_starts._end) AS _end FROM _starts GROUP BY ALL) _l
        QUALIFY _l._end > coalesce(max(_l._end) OVER (PARTITION BY _l.doc_id, _l.position ORDER BY _l._start ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING), 0)
    ) _k GROUP BY ALL
)
SELECT _m.doc_id, _m.position, unnest(list_transform(list_sort(_m._all), lambda _span: {
    '_start': _span[1], '_form': array_to_string(list_select(_m._tokens, range(_span[1], _span[2] + 1)), ' '), '_uses': 1::BIGINT}), max_depth := 2)
FROM (SELECT _spans.*, string_split(_s.tokens, ' ') AS _tokens FROM sentences _s JOIN _spans ON _spans.doc_id = _s.doc_id AND _spans.position = _s.position) _m
UNION ALL
SELECT DISTINCT _p.doc_id, NULL::INTEGER, NULL::BIGINT, _p._word, _p.count FROM _postings _p WHERE NOT _p._reads_text;
COMMENT ON MACRO TABLE _query_matches IS 'Internal: a row for each match of a query. For single words, unless always_read, it is instead a row of the index for each form and document.';

CREATE OR REPLACE MACRO search_forms(query, corpus := NULL, regex := false) AS TABLE
SELECT _m._form AS form, sum(_m._uses)::BIGINT AS uses, count(DISTINCT _m.doc_id) AS documents
FROM (FROM _query_matches(query, corpus, regex, false)) _m GROUP BY _m._form ORDER BY 2 DESC, 1;
COMMENT ON MACRO TABLE search_forms IS 'The forms that a query matches in the corpus, with their uses and documents, the commonest first. A query is a word, forms joined by commas, a pattern with * and ?, or a phrase of those. corpus chooses among several, and regex := true reads each part as a regular expression for a whole word.';

CREATE OR REPLACE MACRO search_sentences(query, corpus := NULL, regex := false) AS TABLE
WITH _found AS MATERIALIZED (
    SELECT _m.doc_id, _m.position, list(_m._form ORDER BY _m._start) AS _forms FROM (FROM _query_matches(query, corpus, regex, true)) _m GROUP BY ALL
)
SELECT _d.year, _d.title, _s.text, len(_f._forms) AS uses, _f._forms AS forms, _d.source, _d.doc_id, _s.position, _d.meta
FROM sentences _s JOIN _found _f ON _f.doc_id = _s.doc_id AND _f.position = _s.position JOIN documents _d ON _d.doc_id = _s.doc_id
ORDER BY _d.year NULLS LAST, _d.date NULLS FIRST, _d.doc_id, _s.position;
COMMENT ON MACRO TABLE search_sentences IS 'Every sentence of the corpus that a query matches, by date, with the number of its matches and their forms. It takes what search_forms takes.';

-- The first macros are those of package rate. Their sums are a list, over units with c uses in t tokens:
-- the units, those with a use, and the sums of c, t, c², ct and t².
CREATE OR REPLACE MACRO _effective_units(sums) AS sums[4] * sums[4] / sums[7];
COMMENT ON MACRO _effective_units IS 'Internal: the number of equally long units that would weigh as evenly as some do.';

CREATE OR REPLACE MACRO _dispersion(sums) AS CASE WHEN sums[3] = 0 OR sums[1] < 2 OR _effective_units(sums) <= 1 THEN 1 ELSE greatest(1,
    _effective_units(sums) / (_effective_units(sums) - 1) * (sums[5] - 2 * sums[3] / sums[4] * sums[6] + pow(sums[3] / sums[4], 2) * sums[7]) / sums[3]) END;
COMMENT ON MACRO _dispersion IS 'Internal: the variance of a number of uses when whole units are resampled, over that number; at least 1.';

CREATE OR REPLACE MACRO _cautious_dispersion(sums) AS 1 + (_dispersion(sums) - 1) * list_transform(
    [greatest(1, least(_effective_units(sums) - 1, sums[3] * sums[3] / greatest(sums[5], 1) + 2))],
    lambda _freedom: pow((1.96 + 2.4 / _freedom + 3 / (_freedom * _freedom)) / 1.96, 2))[1];
COMMENT ON MACRO _cautious_dispersion IS 'Internal: a dispersion, widened for the error of one that few units have shown.';

-- Authors are the units by the rule of store.AuthorUnit, unless much the same few wrote every step, as package units decides.
-- A row with few units borrows the dispersion of the steps around it, within the limits of rate.IntervalAmong.
CREATE OR REPLACE MACRO search_frequency(query, every := 1, corpus := NULL, regex := false, unit := NULL) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT query::VARCHAR AS _query, lower(unit::VARCHAR) AS _unit,
        CASE WHEN every::DOUBLE >= 1 AND every::DOUBLE = every::BIGINT THEN every::BIGINT ELSE error('every must be a whole number of years, from 1') END AS _every
),
_corpus AS (FROM _chosen_corpus(corpus)),
_matched AS (SELECT _q.doc_id, sum(_q._uses) AS _uses FROM (FROM _query_matches(query, corpus, regex, false)) _q GROUP BY ALL),
_documents AS MATERIALIZED (SELECT _d.* FROM documents _d JOIN _corpus ON _corpus.corpus = _d.corpus),
_fields AS MATERIALIZED (SELECT DISTINCT unnest(json_keys(_documents.meta)) AS _field FROM _documents),
_authors AS (
    SELECT _a._field FROM (
        SELECT _f._field, _unit_value(_f._field, _field_value(_d.meta, _f._field)) AS _author, count(*) AS _written
        FROM _documents _d, (FROM _fields WHERE _author_rank(_field) IS NOT NULL) _f GROUP BY ALL
    ) _a GROUP BY _a._field HAVING max(_a._written) FILTER (_a._author <> '') > CASE WHEN sum(_a._written) < 20 THEN 0 ELSE 1 END
    ORDER BY _author_rank(_a._field), _a._field LIMIT 1
),
_unit_field AS MATERIALIZED (
    SELECT CASE WHEN _arg._unit IS NULL THEN (SELECT _field FROM _authors) WHEN _arg._unit IN ('document', 'documents') THEN NULL
        WHEN _arg._unit IN (SELECT lower(_field) FROM _fields UNION ALL SELECT unnest(['year', 'title'])) THEN _arg._unit
        ELSE error('the documents have no field ' || _arg._unit) END AS _field
    FROM _arg
),
_placed AS MATERIALIZED (
    SELECT _d.doc_id, _d.year, floor(_d.year / _arg._every) AS _step, _d.tokens::DOUBLE AS _tokens,
        coalesce('=' || nullif(_unit_value(_u._field, coalesce(_field_value(_d.meta, _u._field),
            CASE _u._field WHEN 'year' THEN _d.year::VARCHAR WHEN 'title' THEN _d.title END)), ''), _d.doc_id::VARCHAR) AS _unit
    FROM _documents _d CROSS JOIN _arg CROSS JOIN _unit_field _u WHERE _d.tokens > 0
),
_shares AS (
    SELECT _s.*, CASE WHEN lag(_s._place) OVER _later = _s._place - 1 THEN least(_s._share, lag(_s._share) OVER _later) ELSE 0 END AS _in_both FROM (
        SELECT dense_rank() OVER (ORDER BY _p._step NULLS LAST) AS _place, _p._unit, sum(_p._tokens) / sum(sum(_p._tokens)) OVER (PARTITION BY _p._step) AS _share
        FROM _placed _p GROUP BY _p._step, _p._unit
    ) _s WINDOW _later AS (PARTITION BY _s._unit ORDER BY _s._place)
),
_choice AS (
    SELECT max(_r._units) > 1 AND (count(*) = 1 OR bool_or(_r._place > 1 AND _r._has_values AND (_r._fewest >= 10 AND _r._largest <= 0.5 OR _r._overlap < 0.8))) AS _by_value
    FROM (
        SELECT _place, count(*) AS _units, sum(_in_both) AS _overlap, max(_in_both) AS _largest, min(count(*)) OVER _pair AS _fewest,
            bool_or(bool_or(starts_with(_unit, '='))) OVER _pair AS _has_values
        FROM _shares GROUP BY _place WINDOW _pair AS (ORDER BY _place ROWS 1 PRECEDING)) _r
),
_units AS (
    SELECT _p._step, min(_p.year) AS _first, max(_p.year) AS _last, coalesce(sum(_m._uses), 0)::DOUBLE AS _uses, sum(_p._tokens) AS _tokens,
        count(_m._uses) AS _with_uses, count(*) AS _all
    FROM _placed _p CROSS JOIN _choice LEFT JOIN _matched _m ON _m.doc_id = _p.doc_id
    GROUP BY _p._step, CASE WHEN _choice._by_value THEN _p._unit ELSE _p.doc_id::VARCHAR END
),
_steps AS (
    SELECT _u._step, min(_u._first) AS _first, max(_u._last) AS _last, sum(_u._with_uses) AS _with_uses, sum(_u._all) AS _all, [count(*)::DOUBLE,
        sum(least(_u._uses, 1)), sum(_u._uses), sum(_u._tokens), sum(_u._uses * _u._uses), sum(_u._uses * _u._tokens), sum(_u._tokens * _u._tokens)] AS _own
    FROM _units _u GROUP BY _u._step
),
_around AS MATERIALIZED (
    SELECT _s.*, CASE
        WHEN _s._step IS NULL OR count(_s._step) OVER () = 1 THEN list(_s._own) OVER ()
        WHEN _effective_units(_s._own) < 5 THEN list(_s._own) OVER (PARTITION BY _s._step IS NULL ORDER BY _s._step ROWS BETWEEN 5 PRECEDING AND 5 FOLLOWING)
        ELSE list(_s._own) OVER (PARTITION BY _s._step IS NULL ORDER BY _s._step ROWS BETWEEN 1 PRECEDING AND 1 FOLLOWING) END AS _near
    FROM _steps _s
),
_whole AS MATERIALIZED (
    SELECT [sum(_own[1]), sum(_own[2]), sum(_own[3]), sum(_own[4]), sum(_own[5]), sum(_own[6]), sum(_own[7])] AS _total_of, max(_own[3] / _own[4]) AS _highest FROM _around
),
_borrowing AS MATERIALIZED (
    SELECT _w.*, CASE WHEN NOT _w._thin THEN _cautious_dispersion(_w._own)
        WHEN _w._wider[1] >= 2 THEN greatest(_dispersion(_w._own), least(_w._own[3] + _w._burst, _cautious_dispersion(_w._wider))) END AS _spread
    FROM (
        SELECT _around.*, _highest, _own[2] < 5 OR _effective_units(_own) < 5 AS _thin,
            list_reduce(_around._near, lambda _total, _more: list_transform(list_zip(_total, _more), lambda _two: _two[1] + _two[2])) AS _wider,
            1 + (least(greatest(1, _total_of[3] / greatest(1, _total_of[2])), _dispersion(_total_of)) - 1) * least(1, _own[4] / _own[1] / (_total_of[4] / _total_of[1])) AS _burst
        FROM _around, _whole) _w
),
_bounded AS (
    SELECT _b.*, _b._spread IS NOT NULL AND _b._own[3] = 0 AND (_b._top >= _b._own[4] OR _b._highest > 0 AND _b._top / _b._own[4] > 10 * _b._highest) AS _says_nothing FROM (
        SELECT *, _own[3] + _spread * 1.96 * 1.96 / 2 + 1.96 * sqrt(_spread * _own[3] + pow(_spread * 1.96, 2) / 4) AS _most,
            CASE WHEN _thin AND _most < 1.96 * 1.96 * _burst THEN 1.96 * 1.96 * _burst ELSE _most END AS _top
        FROM _borrowing) _b
)
SELECT _arg._query AS query, _b._first AS first_year, _b._last AS last_year, _b._own[3]::BIGINT AS count, 1e6 * _b._own[3] / _b._own[4] AS per_million,
    CASE WHEN NOT _b._says_nothing THEN 1e6 * _b._own[3] * _b._own[3] / _b._most / _b._own[4] END AS low,
    CASE WHEN NOT _b._says_nothing THEN 1e6 * _b._top / greatest(_b._own[4], _b._top) END AS high,
    _b._with_uses::BIGINT AS documents, _b._all::BIGINT AS all_documents, _b._own[4]::BIGINT AS tokens,
    nullif(concat_ws('; ', CASE WHEN _b._step IS NULL THEN 'no year' END,
        CASE WHEN _b._says_nothing THEN 'too little text for an interval' WHEN _b._most IS NULL THEN 'a single document gives no interval' END), '') AS note
FROM _bounded _b, _arg ORDER BY _b._step NULLS LAST;
COMMENT ON MACRO TABLE search_frequency IS 'What lexshift frequency gives for one query: its uses in each year, per million tokens, with a 95% interval that resamples whole units. every := 10 takes decades. unit names the field whose values are the units, or document; by default they are the authors, where those are known. corpus and regex are as for search_forms.';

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
    SELECT u.run, u.model, u.word, u.period, u.sense,
        list(coalesce(u.text, _passage(s.text, u.char_start, u.char_end)) ORDER BY u.place) FILTER (u.text IS NOT NULL OR s.text IS NOT NULL) AS sentences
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
SELECT _c.model, _c.sense, _c.period, _d.year, _d.title, coalesce(_c.text, _passage(_s.text, _c.char_start, _c.char_end)) AS text,
    _c.char_start + if(_c.text IS NULL, _passage_shift(_s.text, _c.char_start), 0) AS char_start,
    _c.char_end + if(_c.text IS NULL, _passage_shift(_s.text, _c.char_start), 0) AS char_end, _d.source, _d.meta
FROM _central _c
LEFT JOIN _all_sentences _s ON _s.doc_id = _c.doc_id AND _s.position = _c.position
LEFT JOIN period_documents _d ON _d.run = _c.run AND _d.doc_id = _c.doc_id
WHERE _c._place <= _c._k AND (_c.text IS NOT NULL OR _s.text IS NOT NULL) ORDER BY _c.model DESC, _c.sense, _c._place;
COMMENT ON MACRO TABLE sense_sentences IS 'The k most central sentences of each sense of a word, with the word''s place in them. Of a sentence of over 5,000 characters it gives the passage around the word.';

CREATE OR REPLACE VIEW sense_uses AS
SELECT u.corpus, u.word, u.id, u.sense, e.name, e.kind, u.probability, u.judged, u.doubtful, u.weight, d.year, d.source, d.title,
    _passage(s.text, u.char_start, u.char_end) AS text,
    u.char_start + _passage_shift(s.text, u.char_start) AS char_start, u.char_end + _passage_shift(s.text, u.char_start) AS char_end,
    u.doc_id, u.position, d.meta
FROM entry_uses u
JOIN entry_senses e ON e.corpus = u.corpus AND e.word = u.word AND e.sense = u.sense
JOIN documents d ON d.doc_id = u.doc_id
JOIN sentences s ON s.doc_id = u.doc_id AND s.position = u.position;
COMMENT ON VIEW sense_uses IS 'A use that an entry has read, with its sense and its sentence. To count a sense, sum weight over the uses that are not doubtful.';

-- This is the hash of store.TextsHash.
CREATE OR REPLACE VIEW _corpus_texts AS
SELECT c.corpus, md5(concat(coalesce(d.documents, 0), ' ', d.hashes, ' ', c.spelling)) AS texts
FROM corpora c LEFT JOIN (
    SELECT o.corpus, count(*) AS documents, sum(md5_number_lower(concat_ws(' ', o.doc_id, o.text_hash, o.year, o.date))) AS hashes
    FROM documents o GROUP BY o.corpus
) d ON d.corpus = c.corpus;
COMMENT ON VIEW _corpus_texts IS 'Internal: a hash that changes whenever a corpus''s documents, their dates or its spelling do. An entry with another is out of date.';

-- A count is the word's uses in the step, from the index, times the weighted share of the sense among those that the entry read there.
CREATE OR REPLACE MACRO sense_frequency(query, every := 1, corpus := NULL) AS TABLE
WITH _arg AS MATERIALIZED (
    SELECT query::VARCHAR AS _query,
        CASE WHEN every::DOUBLE >= 1 AND every::DOUBLE = every::BIGINT THEN every::BIGINT ELSE error('every must be a whole number of years, from 1') END AS _every
),
_corpus AS MATERIALIZED (FROM _chosen_corpus(corpus)),
_entry AS MATERIALIZED (
    SELECT _corpus.corpus AS _corpus, _e.uses AS _all, CASE
        WHEN _e.word IS NULL THEN error('no entry has the word ' || _arg._query || '; lexshift info lists them, and lexshift senses makes one')
        WHEN _e.texts <> _t.texts THEN error('the corpus has changed since the entry of ' || _e.word || ' was made; lexshift senses brings it up to date')
        ELSE _e.word END AS _word
    FROM _arg CROSS JOIN _corpus JOIN _corpus_texts _t ON _t.corpus = _corpus.corpus
    LEFT JOIN entries _e ON _e.corpus = _corpus.corpus AND _e.word IN (_arg._query, lower(_arg._query))
    QUALIFY row_number() OVER (ORDER BY _e.word = _arg._query DESC) = 1
),
_documents AS MATERIALIZED (
    SELECT _d.doc_id, _d.year, _d.tokens, floor(_d.year / _arg._every) AS _step
    FROM documents _d, _arg, _entry WHERE _d.corpus = _entry._corpus AND _d.tokens > 0 AND _entry._word IS NOT NULL
),
_matched AS (
    SELECT _q.doc_id, sum(_q._uses) AS _uses FROM (FROM _query_matches(query, corpus, false, false)) _q GROUP BY ALL
),
_read AS MATERIALIZED (
    SELECT _d._step, _u.sense, _u.labels, _u.doubtful, _u.weight, count(*) OVER () >= _entry._all AS _is_whole
    FROM entry_uses _u JOIN _entry ON _u.corpus = _entry._corpus AND _u.word = _entry._word JOIN _documents _d ON _d.doc_id = _u.doc_id
),
_steps AS (
    SELECT _d._step, min(_d.year) AS _first, max(_d.year) AS _last, sum(_d.tokens)::BIGINT AS _tokens, coalesce(sum(_m._uses), 0) AS _uses
    FROM _documents _d LEFT JOIN _matched _m ON _m.doc_id = _d.doc_id GROUP BY ALL
),
_counted AS (
    SELECT _e.word, _e.sense, _e.name, _e.position, _s._step, _s._first, _s._last, _s._tokens, count(_r.weight) AS _read,
        coalesce(sum(_r.weight) FILTER (NOT _r.doubtful AND (_r.sense = _e.sense OR list_contains(_r.labels, _e.sense))), 0) AS _having,
        sum(_r.weight) FILTER (NOT _r.doubtful) AS _sure,
        CASE WHEN _s._uses = 0 AND count(_r.weight) = 0 OR bool_and(_r._is_whole) THEN 1 ELSE _s._uses / nullif(sum(_r.weight), 0) END AS _scale
    FROM entry_senses _e JOIN _entry ON _e.corpus = _entry._corpus AND _e.word = _entry._word AND _e.uses > 0
    CROSS JOIN _steps _s LEFT JOIN _read _r ON _r._step IS NOT DISTINCT FROM _s._step
    GROUP BY _e.word, _e.sense, _e.name, _e.position, _s._step, _s._first, _s._last, _s._tokens, _s._uses
)
SELECT _c.word, _c.sense, _c.name, _c._first AS first_year, _c._last AS last_year, round(_c._having * _c._scale)::BIGINT AS count,
    1e6 * _c._having * _c._scale / _c._tokens AS per_million, _c._having / nullif(_c._sure, 0) AS share, _c._read AS uses_read, _c._tokens AS tokens
FROM _counted _c ORDER BY _c.position, _c._step NULLS LAST;
COMMENT ON MACRO TABLE sense_frequency IS 'Each sense of a word''s entry in each step of years: its count, its rate, and its share of the uses that are not doubtful. count is NULL where the entry has read none of the word''s uses.';

CREATE OR REPLACE VIEW _judged_in_run AS
SELECT s.run, s.word, s.basis, s.identifier, s.sense, s.period, s.doc_id,
    if(d.doc_id IS NULL, u.year, d.year) AS year, coalesce(d.source, u.source) AS source, u.text, u.char_start, u.char_end
FROM judged_senses s
JOIN runs r ON r.run = s.run
JOIN judged_uses u ON u.corpus IS NOT DISTINCT FROM r.corpus AND u.word = s.use_word AND u.identifier = s.identifier
LEFT JOIN period_documents d ON d.run = s.run AND d.doc_id = s.doc_id;
COMMENT ON VIEW _judged_in_run IS 'Internal: a row of judged_senses with the passage that people read, and the date that the run gives it.';

INSERT INTO causes VALUES
('words', 'barn', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 3 uses in 2 units of 1880..1899', NULL, '3', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1880', '0.6666666666666666', '0.0', NULL, NULL, 'its shift cannot be measured from 3 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'by', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 4 uses in 2 units of 1880..1899', NULL, '4', '4', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 4 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'bye', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'cow''s', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'disk', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', NULL, '2', '3', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1980', '0.0', '0.6666666666666666', NULL, NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'is', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 4 uses in 2 units of 1880..1899', NULL, '4', '4', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 4 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'mouse', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('words', 'the', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 10 uses in 2 units of 1880..1899', NULL, '10', '10', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 10 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('uses', 'barn', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 3 uses in 2 units of 1880..1899', NULL, '3', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1880', '0.6666666666666666', '0.0', NULL, NULL, 'its shift cannot be measured from 3 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('uses', 'disk', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', NULL, '2', '3', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, '1980', '0.0', '0.6666666666666666', NULL, NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false'),
('uses', 'mouse', '1880..1899', '1900..1990', NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', NULL, '2', '2', NULL, NULL, '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, '0.0', '0.0', NULL, NULL, 'its shift cannot be measured from 2 uses in 2 units of 1880..1899', '0.0', '0.0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'false');

INSERT INTO changes VALUES
('words', '', 'disk', '1880..1899', '1900..1990', '1', '2.027396269020197', '1.8830750619299195', '2', '3', '1.0', '1.0', 'false', NULL),
('words', '', 'bye', '1880..1899', '1900..1990', '2', '1.0420614273844848', '0.6143364063693277', '2', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'barn', '1880..1899', '1900..1990', '3', '0.3069200915687056', '0.1865617775093975', '3', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'is', '1880..1899', '1900..1990', '4', '0.10281304341805617', '0.056673237486957184', '4', '4', '1.0', '1.0', 'false', NULL),
('words', '', 'mouse', '1880..1899', '1900..1990', '5', '-0.10281304341805617', '0.15443425509217146', '2', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'by', '1880..1899', '1900..1990', '6', '-0.12434266742468403', '0.09362975739987478', '4', '4', '1.0', '1.0', 'false', NULL),
('words', '', 'cow''s', '1880..1899', '1900..1990', '7', '-1.4189571154947695', '0.004186415889090744', '2', '2', '1.0', '1.0', 'false', NULL),
('words', '', 'the', '1880..1899', '1900..1990', '8', '-3.966613085916766', '0.00880078992294464', '10', '10', '1.0', '1.0', 'false', NULL),
('uses', '', 'mouse', '1880..1899', '1900..1990', '1', '101.96771054931645', '0.1962749898375159', '2', '2', '0.3333333333333333', '1.0', 'false', NULL),
('uses', '', 'disk', '1880..1899', '1900..1990', '2', '6.596414848529824e-05', '0.09751430692887182', '2', '3', '1.0', '1.0', 'false', NULL),
('uses', '', 'barn', '1880..1899', '1900..1990', '3', '-6.596414848529824e-05', '0.0022222209678779046', '3', '2', '1.0', '1.0', 'false', NULL);

INSERT INTO corpora VALUES
('main', NULL, 'prose', '{"version":1,"words":{"bye":"by"}}', 'form', '[]', '[]', NULL, '3'),
('more', NULL, 'prose', '{"version":0}', 'form', '[]', '[]', NULL, '3');

INSERT INTO corpus_paths VALUES
('main', '1', '/study/texts', '[]'),
('more', '1', '/study/more', '[]');

INSERT INTO documents VALUES
('1', 'main', '/study/texts/1880.txt', '1880', '1880', NULL, '15', '{}', '/study/texts', '78eaf9cfad998cf0ad913bea7566c83637ce765927d7242a175b3755aa30efbb', '{"name":{"title":"1880","date":{"known":true,"year":1880}}}'),
('2', 'main', '/study/texts/1890.txt', '1890', '1890', NULL, '15', '{}', '/study/texts', 'b803ac03815ebbb15ce5cf0a3a8ec619b1b3f49cacd77005268e57787840a899', '{"name":{"title":"1890","date":{"known":true,"year":1890}}}'),
('3', 'main', '/study/texts/1980.txt', '1980', '1980', NULL, '15', '{}', '/study/texts', 'cc5ee79d6a9ebf513203a71ea3b6516569e5348047d974023ceb43e5ec5d34c3', '{"name":{"title":"1980","date":{"known":true,"year":1980}}}'),
('8', 'main', '/study/texts/1990.txt', '1990', '1990', NULL, '2', '{}', '/study/texts', '1d0e6240a803478e3bb01ace152cc7dcb7bf032e068ba74070f0ef43dc35b4fd', '{"name":{"title":"1990","date":{"known":true,"year":1990}},"earlier_hashes":["686f845f3b81ede83707729a590501f405a3ea53806a49704de66949fceed750"]}'),
('9', 'more', '/study/more/1890.txt', '1890', '1890', NULL, '21', '{}', '/study/more', '8165e9abcc9a066fc71addf43b4a3a9cfcdd9e0de839eae3659f2522a4867aff', '{"name":{"title":"1890","date":{"known":true,"year":1890}}}'),
('10', 'more', '/study/more/1891.txt', '1891', '1891', NULL, '21', '{}', '/study/more', 'c320c391e336cca92a3d31cd1fbbea660103d3928769efc28b5d2322aa88d3d6', '{"name":{"title":"1891","date":{"known":true,"year":1891}}}'),
('11', 'more', '/study/more/1892.txt', '1892', '1892', NULL, '21', '{}', '/study/more', 'dc1127e7e7b934ecdc53d00be102a551b19d9ec6d61a1d074b7a192adf42c3e7', '{"name":{"title":"1892","date":{"known":true,"year":1892}}}'),
('12', 'more', '/study/more/1893.txt', '1893', '1893', NULL, '21', '{}', '/study/more', '1e15999bc9b3b04b98961491bbc67fc55f63ddd3499fcbce338883d655a05115', '{"name":{"title":"1893","date":{"known":true,"year":1893}}}'),
('13', 'more', '/study/more/1894.txt', '1894', '1894', NULL, '21', '{}', '/study/more', '8c00a955a6a9cc81cc1967e954855dda0d5b836e4ea4b42213a1bb2c2200ca3a', '{"name":{"title":"1894","date":{"known":true,"year":1894}}}'),
('14', 'more', '/study/more/1895.txt', '1895', '1895', NULL, '21', '{}', '/study/more', 'fc754c0f9c1d8cd6975ff555de627d460b67e946110a9d332750286d24a658cd', '{"name":{"title":"1895","date":{"known":true,"year":1895}}}'),
('15', 'more', '/study/more/1896.txt', '1896', '1896', NULL, '21', '{}', '/study/more', '9f8bf944e1873aa9869695d104e6baf8ab9ffaacc1a5ab7324803a34a9101408', '{"name":{"title":"1896","date":{"known":true,"year":1896}}}'),
('16', 'more', '/study/more/1897.txt', '1897', '1897', NULL, '21', '{}', '/study/more', 'fa257c45cf5f7a81506ab39e0a43cf4e447c4f355584d1538c2b6e5ee9f1b7d1', '{"name":{"title":"1897","date":{"known":true,"year":1897}}}'),
('17', 'more', '/study/more/1898.txt', '1898', '1898', NULL, '21', '{}', '/study/more', '434744ff1dc8bf01b242df748af017a26d0fb7d544f29a07ae115de890f29328', '{"name":{"title":"1898","date":{"known":true,"year":1898}}}'),
('18', 'more', '/study/more/1899.txt', '1899', '1899', NULL, '21', '{}', '/study/more', '192cd5fbfc77638f978dcd1e0a4550e614c6a73f4134aded42185f499444ef52', '{"name":{"title":"1899","date":{"known":true,"year":1899}}}'),
('19', 'more', '/study/more/1900.txt', '1900', '1900', NULL, '21', '{}', '/study/more', '14d26183be215f05a45f923b2b63239b9b150a6e766661d59b0daf68aac4aab9', '{"name":{"title":"1900","date":{"known":true,"year":1900}}}'),
('20', 'more', '/study/more/1901.txt', '1901', '1901', NULL, '21', '{}', '/study/more', 'f01a0a0195ce4bcc7fbd1173359cb0b5dc55ab7f58c886145f347a5ebd967126', '{"name":{"title":"1901","date":{"known":true,"year":1901}}}'),
('21', 'more', '/study/more/1902.txt', '1902', '1902', NULL, '21', '{}', '/study/more', 'e065ab46c5d74a27d3509ee0acb15129220796aa36156d55345b3fdb608197c6', '{"name":{"title":"1902","date":{"known":true,"year":1902}}}'),
('22', 'more', '/study/more/1903.txt', '1903', '1903', NULL, '21', '{}', '/study/more', '897b39976bc3dc5defc586b3b4ab8793eb573ec1fc81f854f7bc5297d453d5d5', '{"name":{"title":"1903","date":{"known":true,"year":1903}}}'),
('23', 'more', '/study/more/1904.txt', '1904', '1904', NULL, '21', '{}', '/study/more', '2c0e90d55157e1342b65e3df5cd8d76380479cfde78668907e2099b684ee4ebc', '{"name":{"title":"1904","date":{"known":true,"year":1904}}}'),
('24', 'more', '/study/more/1905.txt', '1905', '1905', NULL, '21', '{}', '/study/more', '8ab23610e134468a514d7afcf29d4ab26792848b05e6097d230d5a0910bd52d1', '{"name":{"title":"1905","date":{"known":true,"year":1905}}}'),
('25', 'more', '/study/more/1906.txt', '1906', '1906', NULL, '21', '{}', '/study/more', '77d3667108c8e94a613b97e1fe018f92e70bbfba86cdb257ce7771d910a86195', '{"name":{"title":"1906","date":{"known":true,"year":1906}}}'),
('26', 'more', '/study/more/1907.txt', '1907', '1907', NULL, '21', '{}', '/study/more', '8b48cb0e50af87efa5f5fd5446d2df79c29ff719c55b183452c7056eb4cccbce', '{"name":{"title":"1907","date":{"known":true,"year":1907}}}'),
('27', 'more', '/study/more/1908.txt', '1908', '1908', NULL, '21', '{}', '/study/more', 'e3eda4c51fbee96140cba27985773073694481f94cd5f164fc144c5b71c3b3a4', '{"name":{"title":"1908","date":{"known":true,"year":1908}}}'),
('28', 'more', '/study/more/1909.txt', '1909', '1909', NULL, '21', '{}', '/study/more', 'ba3452b61321041f36be25b96ac69a6ae05d7ad92b1be1bea0325af60f2825ff', '{"name":{"title":"1909","date":{"known":true,"year":1909}}}');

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

INSERT INTO entries VALUES
('more', 'mouse', 'corpus', '', '40', '40', NULL, NULL, '892bbb41bbc62c1f94b7843a5c7c1cc1', '3');

INSERT INTO entry_edits VALUES
('more', 'mouse', '1', 'reading', '892bbb41bbc62c1f94b7843a5c7c1cc1', '{"reading":{"model":"corpus","complete":true}}'),
('more', 'mouse', '2', 'correction', '892bbb41bbc62c1f94b7843a5c7c1cc1', '{"corrections":{"names":[["1","animal"]]},"annotator":"command-line","labels":[{"id":"ufycwln7oqq","annotator":"command-line","sense":"pet"}],"added":["pet"],"earlier":[{"Sense":"1","Position":1,"Kind":"sense","Name":"of, saw, is","NamedBy":"model","Aliases":null,"StandIns":["of","saw","is","a","the","by","in","on"],"Collocates":null,"Definition":"","MergedInto":"","WordsBefore":"","WordsAfter":"","Seeds":["u747ywaqiay","u5enwl7zguq","u2nvy42jqad"],"Uses":40,"FirstYear":1890,"LastYear":1909}]}');

INSERT INTO entry_lexicon VALUES
('more', 'corpus', 'the', '\x1F\xF2\xDE\x09s\xFC\x9F\xEC[\x11\x8F\xF0\x12\xECn\xFF\x9B\x0E=\x05\xB6\xFC\xFF\x02S\x07\x15\xF2\x83\xFB\xC5\x0Dm\xED\xD6\xF1\xDD\x13\x03\x09\xED\x05\xBB\xE9\xF4\xF7\xD4\x08\x85\x09,\x07_\x10\x0F\xEFL\x0D\xBF\x0F\x9B\x0B\x96\x06\xE2\x10A\x02\x91\x11\x0B\xFB\x8A\x0B\x93\x08\xD7\xF6\xFD\xEA\x0D\x142\x07\xCF\x0Ar\x12\xD7\xF6^\xEF\xAD\xEB\x01\xF6\xDE\x02C\x15\xA6\x0D\xB2\x06m\xF1\x27\xF1\x94\xFB}\xFE?\xF6J\x0D\xBE\xF6m\x13[\x0Ea\xF2\x16\xF7\xF7\xFE\x0F\x0D\x99\xF3[\xFC,\x05J\xF8\x15\xF9\x0A\x0BJ\x14\x91\xF5I\x0F$\x07w\x074\x04-\x07:\x0B\xC6\x12\xE4\x0E\xAA\x0Dl\x11&\x04\xBD\xFFa\x0E\x8E\xEA\xBC\x04q\x06%\x09y\xEDj\xED\x03\xF7M\x00\x7F\xF4\xD6\xFAh\xEBI\xEC~\x10\xBC\x01'),
('more', 'corpus', 'of', '\xF9\xEDA\xEB\xAD\xFA\x04\x0Fm\x05\xA1\x09x\xF4\x83\xFD\xC8\xED\x99\x01\xC7\xEBC\xF0\xB9\x0B\xFB\xFF\x08\x0BW\xEE\x0C\x15\xBF\x0C\xD6\xF9u\x03\x14\x11\xBE\xF7\xD0\x0B\x8C\xFA\xE7\x0DB\xED[\xEF\xBB\xF0\xD5\x0F_\x0Dr\x0D\xE9\x0E\xD1\x11d\x15\xD7\xF7\x8D\x08\xE5\x05\xDA\x0B)\xF1k\x08\x0E\x14\x81\x10Q\x0B\x06\xFF\xC4\xFD\x8A\xFE\xBD\xFB\xD8\xF8i\xF2G\x14\x0A\x15\xA0\x0D\xEA\xFB\x92\xF84\x13\x5C\x0Fw\x00\xA3\xEDM\x02\xC6\xF0\x01\xEF\xAA\x03@\xF4a\xFA\xC0\x03\x96\x13\x01\x02%\x13\xE2\xEF\x84\x0D\xE6\x05\xFA\xEE\xC1\x01v\x02:\x12]\xFC\x96\xEE\x5C\x06\x7F\xF5\xED\x14\xB8\x01\xD2\xFE\x93\xF7\xF1\x13\x14\xF1\x99\xEC\x04\x03^\x053\xF5\xB4\xF7k\x0F%\xF4\x7F\x02\xDE\xFC\x0E\x12r\x08W\x03\x9C\x0C\x86\x0D\xF4\x06'),
('more', 'corpus', 'is', '|\xFD\xFC\x15\x8F\x01\xE2\x01\x92\x0F.\xF8\x05\xF7\xEA\xEE\xAA\xFD\x1C\xEC\x90\x06O\x094\xFB[\xF9M\x12;\xF3<\x11\x8E\x08<\x13:\xF6\xCD\xEA\xE9\xEE\xC9\x0A\xF1\x04e\x0B\xCA\x0D\x14\x01,\x0Fj\xF5\xCC\x07>\xEB\xC9\xF3\x8A\xEE\xA7\xF2\x88\x08\xA3\xF5\x01\xF6\xD7\x12\x19\x05\x81\x04\xFA\x03\xAB\xF4\xB3\xF6\x82\xF0;\x13\x0D\xF7x\x14\xDA\xEDg\x03+\xF0\x8C\x10h\x04\xD0\x12\xAA\x0D\x85\xEA\x02\x0E\xD8\xF7*\x04\x88\x06\xF4\x02G\xF1\xBB\xF1\xD1\xFC\xBB\xF4\xC1\xEF\x98\x0Bp\xF4\x27\xFFs\xEFs\xFC\xDF\xF2\xAF\xED\xA4\x02b\x144\xF0\x93\x03\xED\xF1~\xFD\x8D\x0A\xB6\xFD@\x14\xCC\xEC]\xED\xDB\xF1:\xFC?\x02\xAE\xF6]\x00i\xEF\xFE\x12\xB4\x09\xBD\xEA\x98\x08\x88\x04\xB4\x00n\xF2X\xEA\xB6\xFF\x04\xFC\x19\x0A'),
('more', 'corpus', 'hay', '\xD2\x08\x12\xFA%\xEF\xF5\xF5\xBF\xFB\xE3\xFEl\xF2\x27\x02\x14\xFF\x0D\x06|\xF9\xAE\xEEa\x0F/\x0D\xFC\x04\xDA\x10\x9F\x0D$\x08\x13\x08\x1E\xF8\xDE\x06\xCD\xEED\x0B\xB0\xEC;\xFBX\x11\xF3\x14]\x12_\xEC\xC1\xF3\x93\x0B\x02\xF8Q\x0F\xB6\xEC%\xFC\x15\x07\x93\x0E\x12\x15Z\x05\xA6\xEC\xE7\xED\x92\x121\x02\xB8\x09\x83\x0B\x15\x0A\x10\xFBi\xF5g\x05\xC7\x04\x89\x02\xDB\xECV\x11\xC3\xF0s\x0C\xFD\x0B\x17\xF3x\xFAt\xF2P\x14U\x14\xD3\x0C\x1B\x0Dm\x10\x00\x12M\x06\xCD\x020\x02\x1E\xF6\xF7\xFD\xCE\xEB\xF9\x0D\xCE\xF3\xEF\x0ER\x11\xE0\x03a\x05i\xFD\x05\x11\x16\xF9L\xEE\xAE\x11\xA4\xFF\xBA\xEB|\x14\xE9\xF5\x9C\xF9\xA7\xFC\x89\xFD\xAC\xFF\x16\x14_\x07|\x06\xCC\x11\xC5\x0BJ\x08c\xFC\xEF\xF3\x86\x144\xF1'),
('more', 'corpus', 'a', '\xE3\xED\xE8\x13\xB5\xF9\xE0\x00\x09\x04%\x05U\x12x\xEAQ\x0C\xA4\x02\xC0\xFB\xD8\x0C\xA3\x0A\xCC\xEE\x95\xFA\x0F\x00\xE5\xF8\xCD\x08D\x0E\xF4\x14\xB2\x0D\x9F\xEF\x9E\xFC\xC2\x0Fy\x06\xB3\x002\x10\xB6\xF2^\x05`\xF2\x1A\xF2\xDA\xF2\x05\x14\x5C\xF3\xEB\xEEg\xF1\xE5\xF2\xAA\xFF\xB3\xF8A\xF1\xCC\xED\xA2\xFEH\x12h\x03X\x00\x9C\x11.\xFBA\x09\x93\x13D\xF6\xD8\x10\x0B\xF9\x83\xF6\x92\x14\x91\xF2y\x06\xE2\xF8\xA7\xF1l\x0D4\x08\xAE\x04\xAD\xF5\x08\xEF\x0A\x15\xDE\x0E5\x06r\xF0@\xF7g\xEC\xE6\xFA=\x08>\xF2\x0B\x00\x82\x0E\xE9\x04\xC5\xED\xF8\x02\x1E\x129\x14\xEB\x08]\xF3\xBC\x04\xCF\x0F\xE1\xFA9\xEC\xAE\xED>\xF0\xBF\xFF\xF4\x14\xFD\x13\xB9\x0D\xA6\xF2\xA0\xFE\x9B\x02q\xF4c\xFD;\xF2m\x0B\xFE\x01v\xF2'),
('more', 'corpus', 'disk', '\x89\x08v\x0C^\x039\xF6\x0A\x08\xDD\xF7\xF2\xF6\xF6\x05\xFF\x08\x9E\x09\x22\x00\xAE\x00\xA6\x090\x08)\xF5\x0E\x12s\x15\x00\xFE\x87\x13\x1F\x00\x5C\x03T\xF4\xB3\xFB\xC5\x0BP\xFF\x8E\x10\x1D\x14)\xFCl\x11\xA7\xF2\x15\x13\x1D\xFA\x0C\x07)\xF3\xDA\xF7\xDA\x12\x00\xF5\x04\x0E\x7F\xFBx\x01%\xEEm\x04\x9C\xF9\xED\x11\xA5\xFD!\xF2\xA7\x02\xD6\x07=\xFCZ\xF3\x04\x11\xB2\xE9\xA9\xF6$\xEF\xF4\xED/\xF7\xFF\xF1\xD5\xF2\xFB\x13\xEF\x096\xF9\xD3\x06\xA0\xF2T\x0D\xFB\x11.\xF6)\xF3\x00\xF9s\xF6\xC6\x0D\xD3\x05\xF7\xFBA\x05&\x10\x1C\xF5\x5C\x14~\x11\xE3\x12\xF9\x05\x0A\x0F\xD0\xFE1\xF4\xB7\x15+\xEC\xCD\x0D?\xF0\xC8\xFFM\x11\xF9\x0F&\xF2\xBA\xF4\x9F\xF2Z\x0E\x15\x11\xF8\xF6\xF7\x0A\xC7\x12\x0C\xF2\xD7\x15\xC0\xEC'),
('more', 'corpus', 'on', '\xC9\xEC-\x0F\xC0\x04\x00\x0Cl\x07\xA6\xF0\xAE\x12\xA5\xF2C\x12Z\xFCl\xEA\x1C\xFF\x1F\x05\x97\x06\x1A\xEC3\x13b\xFDC\x09\xD4\xEAD\xF0(\xF2c\x0D\xD5\xFAq\x15=\xF2\xC3\x0B\x07\x04\x0B\x06x\xF7m\x04<\xEB\x15\xF24\x0B\xC2\xE9\x94\xF9\x8D\x11m\xFCQ\xEE:\x09\xA6\x06_\x0E\xAA\x00\x80\x0F\xA4\x01 \x01Z\xFD\x9B\xF8N\xF7\xD1\x0F\x06\x0D+\x02\xD9\xFD\xC3\xE9B\x12\xC2\x0A\xE7\xF2\xBB\x0B\xE5\xFD\xF5\xFD\xB1\xED\x15\xF5\x84\xF7y\x0D\xD4\x12\xE6\x01\xFE\x06\x83\x08\xC2\xEB\xD8\xF4\xE0\xED\xD9\x0C\x0B\xEEE\xF3\x89\x03\xD1\x01\xC5\x00F\xFD\x22\xFD\x22\x07\xF4\x02\xE1\xE9\x97\xF2\x7F\x0E\xA0\xF4\x15\x12&\x0D\x0F\xEB\xFB\xEE\xBB\x10\xE4\x07\xA0\xF2]\xFB\x95\xF8(\xF4 \x04\x9E\x05\xC8\xED\xF2\x04>\x16G\x06'),
('more', 'corpus', 'screen', '\xD5\x04\xFB\x11\x9B\xF0\x12\x10`\x10e\xEF7\xFA\xB5\x04\x8E\xF8U\xE9\xC5\xF9_\xFE\xA0\x07\x96\x08\xB4\xFA\xBD\x05\x17\xF4h\x01#\x04\x8D\x00\x04\xFE:\x0A\xEA\x15\x9C\xF1\x10\x12\xCC\x03\xD5\xFF:\x07\xA4\x08t\xFE\xB0\x0AN\xFCF\x02\x87\x07\xB6\x06\xE1\xFB<\xF7\x00\x0E\xE9\x13g\xEE\xBF\xF9\xD6\xEA\x93\x06\xD7\xFAa\x12p\x0C\x8B\xFC!\xEB\xA2\x13\xC3\xEC\xD4\x0Am\xE7\xF9\x04\x99\xEE\x05\xF9\x01\xF5\x1C\x14\x0F\x05\xB0\x15\xC2\xF3\x93\xF5>\x04\xE2\xFBU\x13\xAD\x00\xE9\xF9P\x0B\xFB\xEB\xE6\xE8\xBF\x0Ab\x15e\xFE\x88\x07z\xF40\x10\xFC\xF8\x07\x12Y\xFD\xBE\xF1\xB9\xEA\xAC\x01b\x12\x92\x0F\x15\xF0\xE6\x0F\x89\xFE:\x05\xDD\xF8\xEF\x03b\xFE\x5C\x09\xD9\xFF#\x14\xCC\x0D\xEE\x01T\x0A6\x0D]\xE8+\xEC\xFB\xF2'),
('more', 'corpus', 'mouse', '\xE3\x0F\x07\x02\x9D\x08!\x0E@\x11n\xF18\xEB\x88\xEEI\x0B\xD9\xF4H\xF6R\x07\xDA\xFCo\x11\x86\x00M\x0C!\x04\x96\xF4l\x09/\x12\xB1\x00+\x01W\x110\xF0`\xFD\xD9\xED\x84\xED\xFA\x0F\x87\x0C-\xFFe\xF6\xEA\xF5\xA0\xF3(\x0E\xC9\x0A`\x07u\x0F\x98\xF4\xEE\xFE\xDC\x09\xAC\xF2I\x0C\xC1\xEF\xBA\xFF\x1F\xEF*\xF6\x17\xFF\xB6\xFF\x97\xEB\xD7\x13U\xEC\xB3\xF5o\x02R\xF2\x16\x10G\x08h\xF0i\xF4I\x06_\xEBB\xED[\x12\xF4\xF4+\x0C\xB8\x130\x0AH\xEB\xEB\xFA\xEA\xEC\xEC\x0D\xE6\x15\x06\x05\x17\xF5\x86\x0E\xF8\x0E\x85\xFB\x11\xF1\xA5\xFD\xF5\x0Am\x0E\xB6\x0E&\x0A\xED\xFF<\x03\xC6\xEE\xF6\x07\xEA\xF8X\xF3\xA2\xFC.\x11~\x00\xB4\x0E\xAA\xF4c\x06\xB3\xFCf\xF69\x14\x91\x0C\xD1\xEDE\x03'),
('more', 'corpus', 'in', '\xB0\xEC\xC4\x08\xEC\xF0\xC9\x02S\xFC!\xF0\x86\x02d\x12\x00\xF9u\x12,\x11\x8C\xF5\xFE\x0E\xC5\xEE\x8F\xF1H\xEEE\xFFc\x07\xC3\xEB\xE0\x07\xFC\x01\xD7\x0F\x9B\xFB@\x02\xB0\xF3\xD9\xFB\xA1\x11\xB7\x08c\x03:\x03\xA7\x11\xEA\x07W\x10F\xF8\xCD\x0B^\x08\x9F\x13\x04\x14\xAD\x10\xDA\x04;\xE9\xCE\xFB\xAF\x10H\xEAe\xF1>\x09\xB0\xEB+\xF3T\xED\x00\xFF\xF1\x08\x1A\xEA\x0A\x06\x9A\x02_\x12s\xF2\xD7\x06r\xF4t\x0E\x0B\xF5\x0F\x0D\xBC\x0D\xDF\x00\x84\xF7\xEA\xEB\xC8\x14Q\x05\xD5\xFD\xDC\xF5\x82\xF4\xA8\x0F\xBC\xF0S\xED\xA4\x01$\xF32\xFF\xBF\xF8x\x06\x07\x01\x92\x17\xE5\xEEi\xFE\xBB\xF0\x95\x03\xCF\xF6\x1B\x12\xA6\xF7\xEE\xF3\xBA\xF5\xA5\x01R\x14\xB5\xF4\x1F\x01F\xFCG\xFA\x9E\xEF\x7F\xF8\xE4\xFC\x1A\xEF\x94\x07'),
('more', 'corpus', 'by', '2\x05\xB9\x14\xB2\x05\xB3\x04\x0E\xFAl\xFC\xDB\xEDA\x01\x85\xF3X\xF3\xE8\x0A\xD0\xFCL\x00\x0D\xFC\x19\x00\xAD\x0F(\xF5\xAB\xED\x98\xF7y\xF58\x121\xF7F\x11\xC2\xFB\x88\x07<\x0E\xB3\x13\xAD\xFE\x1C\x00\x9A\x0Dg\x09\xE5\xFE\xA0\xEF\x07\x09\xF6\x13\xEB\x11\x95\xF2e\x03V\xEFZ\x00t\x0E\xD6\xEC\xE2\x12\x8F\xEC\xCC\x0A\xAE\xF3\xB9\x09x\x0D\xA3\x14\x08\xEE\x8E\xF2\xCD\xEA\x04\xECw\xFB\xD2\xF1D\xEFD\xFD\x8F\xF6R\xED\xAE\x01`\x0F\x91\xF2W\xEB\xEF\x13\xF9\x08\x91\xEF\xBD\xF1\xFB\xFA\xCE\x09\xB7\xF9\x5C\x11:\x08\xF6\xF5S\xFB\xC1\x0Bc\x0B\xE3\xFC\x92\x12\xC1\x0D3\xF8P\xF7\xB2\x12{\x05v\x04\x82\x0F\x92\xF5\x0C\xEB\xC3\x05\x9D\x11\x1A\xEE-\xF8\xDB\x0B\x10\x0F\xB5\x10\xE0\xF7v\xF4\xEA\x08\xC3\xF4\xCF\xFD\x0E\xFC'),
('more', 'corpus', 'barn', '\xC4\xFB\x96\x00\x1C\xFA\xAB\xF7\xD3\xF3\x92\xF6.\xF9U\x02l\x0AI\x03\x01\xEE\x1B\x11&\x07\xC5\x06\x7F\xEFK\xF7\xE0\xEA\xDC\x0E\x95\xFC%\xFD\xB3\x09e\xFD\xAF\x08A\x12\x99\x12D\x07b\x01r\xF3\x0A\xF2\x1C\xF2\x06\x005\x0D\xFC\xF2\xFF\x0E\x1D\xEBF\x0E1\x0AU\x07\xCA\xEE\x0D\xECy\xEC(\x0D\x95\xFEX\x06\x9E\x05\xD8\x00?\xF8\x92\x04\xF3\x14F\xF4U\x13\xEC\xF2\x15\x0B-\x09\x89\xF7\x06\x14\x00\x15\x0D\x14\x90\x00#\x0D\x97\xF9\x04\x13\xA0\xF7\xCD\x0E\xE2\xF1W\xF7\xE8\xFB\xD3\x11\xCA\xF0\xD3\xEB%\x11\x83\xF9\xA0\x01\xF4\xF5\xFE\xEE\x87\xF8{\x12\xE8\xF0G\x03\x0A\x13\xE3\x0C\xEE\xF4\x9C\x0B\xBF\xF0\xA7\xF4\xF3\x13\xCC\xF4\xA2\xF5\xAE\x14\x08\x04\x09\xFB\xEC\xFAu\x03_\xEFZ\x0C,\x0F\x1C\xFA\xE0\xF7\xD6\x10I\xEB'),
('more', 'corpus', 'saw', 'Y\xEF\xF9\xEF\xD4\xE9l\x11V\x13/\x02\xAB\x0E\xBE\x0A\x85\xFF\xDE\x14\x99\x00,\x14\xEB\x09@\xF5\x9D\x06\xBB\x09b\xFC7\xEEK\xEC\x87\x02O\xFA\x86\x12\x0B\xF5\x92\xF0\xCA\x12\xB3\x111\x09\xB8\x01\x1B\xFD\xCB\xF0\xD4\xED\xAD\xF2\xBA\xF9\xCA\xF8\xFD\xEE\xBB\xEF\x03\xFD:\xFCX\x0F\xA7\xFCw\x06\xFA\x0C\x80\x05\xF5\x07\xEF\x08\x13\x03f\xF4s\xF4\xF5\xFC\x85\x0A\x00\xF2\x84\xF2\xEF\xEC\x82\xFD\x96\x14\x85\xF8\xEB\x0F\xEF\xF8e\xED\xA0\xEBv\xF9\xD0\xF1\xB1\x03\xAC\xFEA\x04\xA6\x06-\xF0\xB2\xFB\xE1\x08\x17\x0E.\xFC\xA9\xF7\xB6\x07T\xEB\xB2\x00t\x15 \xEFV\x08\xFC\xED\x1A\xFF0\xF2\xF8\xEC\x87\xEF\xE8\xF6\xBD\xFB\xE7\xEC\xB0\xEA\x95\xF5\xCD\x02\x14\x07\xFB\x01R\xEE\xC2\x06\xBD\x05Q\x03\xBE\xF2\x11\x15/\xEF\xEB\xF2>\x0F');

INSERT INTO entry_senses VALUES
('more', 'mouse', '1', '1', 'sense', 'animal', 'person', '[animal]', '[saw, a, on, disk, hay, in, the, screen]', '[a, saw]', NULL, NULL, NULL, NULL, '[u747ywaqiay, u5enwl7zguq, u2nvy42jqad]', '20', '1890', '1909'),
('more', 'mouse', 'pet', '2', 'sense', 'pet', 'person', NULL, '[of, is, the, by, in, screen, saw, hay]', '[by, is, of]', NULL, NULL, NULL, NULL, NULL, '20', '1890', '1909');

INSERT INTO entry_uses VALUES
('more', 'mouse', 'ufycwln7oqq', '9', '1', '1', '2', '4', '9', 'pet', '1.0', 'true', 'false', '1.0', '0.5792544269384979', '0.9999999999999909', '[pet]', '0', 'false', '[0.9940593, 0.00594067]'),
('more', 'mouse', 'udhyq32scc5', '9', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.584633632463985', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'u57v22g6ptc', '10', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.9120336755991219', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'ufdjgcv4eqe', '10', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.4480794530961756', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'unkqznuxl4w', '11', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.783972186122873', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uwwkneckewk', '11', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.4542774051592332', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'undpq252ivh', '12', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.40039082245005475', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uae6ec537tq', '12', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.5105977298833528', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'ummdonlejhw', '13', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.7393200068467987', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'u2nvy42jqad', '13', '2', '1', '2', '2', '7', '1', '0.9395949244499207', 'false', 'false', '1.0', '0.13049422404785016', '0.9387158646151539', NULL, '0', 'false', '[0.9395949, 0.060405083]'),
('more', 'mouse', 'up5qd7amj23', '14', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.9913656655412793', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'up2kt7s4wqn', '14', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.2037195128388849', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'uxo2y7pj2ur', '15', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.7391770478660091', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uknbzk26jkt', '15', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.8139466994497887', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'use3haxfqz2', '16', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.24980454841106858', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'ueqskmmhvfg', '16', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.8857080786419654', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'u747ywaqiay', '17', '1', '1', '2', '4', '9', 'pet', '0.9955641031265259', 'false', 'false', '1.0', '0.023040977192484324', '0.9999999999999909', NULL, '0', 'false', '[0.004435827, 0.9955641]'),
('more', 'mouse', 'u2qcx2lvfoj', '17', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.2137669497542647', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'ubfnmja2ffu', '18', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.8794842363810673', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'ugsvccg6sfy', '18', '2', '1', '2', '2', '7', '1', '0.986329197883606', 'false', 'false', '1.0', '0.8851109750177887', '0.9387158646151539', NULL, '0', 'false', '[0.9863292, 0.013670783]'),
('more', 'mouse', 'uh5zcd3hrjn', '19', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.4241838270404149', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uqs2mvrpd6w', '19', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.7457467626582047', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'u2umyxsreio', '20', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.2550097266937804', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uov72w46eg5', '20', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.8962372274304905', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'uuwqh7fug46', '21', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.5974715080979198', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uvn5nx7xwup', '21', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.0813272415265004', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'ut2cgt7em32', '22', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.2555705771122998', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uexv3yscqno', '22', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.6519611296593192', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'ululv75xz6d', '23', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.7325543669636928', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'up54uffnd2l', '23', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.47385801038098996', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'umstgdbm36k', '24', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.2887967533183995', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'u6kkh5fejup', '24', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.07618664403788955', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'uohixu6lu2g', '25', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.5426853672995541', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'ubejuics3v5', '25', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.9779184001935086', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'uzctlaa7g2f', '26', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.9631762846965174', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'uamkchie5ib', '26', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.30395948962204256', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]'),
('more', 'mouse', 'uhzmp5hb5xy', '27', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.3196273118879238', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'u5enwl7zguq', '27', '2', '1', '2', '2', '7', '1', '0.949504554271698', 'false', 'false', '1.0', '0.07115151648932083', '0.9387160762186081', NULL, '0', 'false', '[0.94950455, 0.05049538]'),
('more', 'mouse', 'unkp4dgnhpr', '28', '1', '1', '2', '4', '9', 'pet', '0.9882332682609558', 'false', 'false', '1.0', '0.5247517595172554', '0.9999999999999909', NULL, '0', 'false', '[0.011766743, 0.98823327]'),
('more', 'mouse', 'utcjdmsaxkg', '28', '2', '1', '2', '2', '7', '1', '0.9878031015396118', 'false', 'false', '1.0', '0.6095998940608861', '0.9387160762186081', NULL, '0', 'false', '[0.9878031, 0.012196893]');

INSERT INTO entry_vectors VALUES
('more', 'mouse', 'uohixu6lu2g', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'uhzmp5hb5xy', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'u57v22g6ptc', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'up2kt7s4wqn', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'uxo2y7pj2ur', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'use3haxfqz2', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'ueqskmmhvfg', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'uh5zcd3hrjn', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'uvn5nx7xwup', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'ut2cgt7em32', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'ufycwln7oqq', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'udhyq32scc5', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'undpq252ivh', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'ufdjgcv4eqe', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'uwwkneckewk', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'uae6ec537tq', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'uov72w46eg5', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'uuwqh7fug46', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'utcjdmsaxkg', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'u2nvy42jqad', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'ugsvccg6sfy', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'u2umyxsreio', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'unkp4dgnhpr', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'ummdonlejhw', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'uknbzk26jkt', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'unkqznuxl4w', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'ubfnmja2ffu', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'uexv3yscqno', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'ubejuics3v5', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'uamkchie5ib', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'up5qd7amj23', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'u747ywaqiay', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'u2qcx2lvfoj', 'Y\xEEv\xF4\xF9\xE9\xD0\xFE\xD6\x02\xF1\x11\xC2\x1D\xCB\xFE\x84\x06\xD3\x1A\x91\x06Y\x0D(\x0B\x98\xEAs\x06\x14\x05\xA0\xF9\xEB\xFA\x81\xFE\xE7\x10\xE4\x05\xAA\xFE\x1B\xEB\x90\xF8#\x04o\x0A\xC4\x14\xEE\xFA\xAA\xF7\xA1\xE7S\xEE\xEF\xEF\xD3\x12W\xE9\xFA\xE7.\xE0&\xFC\x9B\xFBX\x09\xDC\xEE\xCA\xF2\x83\x0D\xB2\x0C\x9F\x0D\xBB\x024\x18\xC6\xF2c\x02x\x05\xC4\x05`\xF9\x97\xFC\xD2\xF6\xEA\x0B\xF0\x0Ap\x02\xDE\xFDH\xF5\x93\xF2\xBA\x070\x13\xD0\xF0\x0A\x06\x04\x03i\x0Ee\x08\xAA\xF4:\xFC\xBF\x08\xAE\x03E\xEBS\x002\x04H\xFC\xA0\x05\x92\xFEu\xF9\x1E\x0DN\x03\xFD\xFA\xF6\xE5M\xFF\x27\xF9\x5C\xFA\xE8\xF2\x08\xE5\x9D\xF2t\xFC\x0B\x07\xD4\x10\x14\x11|\xF4\x0E\xFCy\x05N\xFA\xFD\xF5B\xFE\xB0\xFF=\xFA\xEC\x00'),
('more', 'mouse', 'uqs2mvrpd6w', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'u6kkh5fejup', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'uzctlaa7g2f', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'u5enwl7zguq', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'ululv75xz6d', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10'),
('more', 'mouse', 'up54uffnd2l', 'J\xEEU\x00\x1E\xFA\x8E\x01\x1F\x0A\xDE\x0B\xB3\x22\x1E\xFA\xE4\x10\xFC\x15^\x00p\x15\xA3\x05r\xEF#\xFBx\x0D\x95\xFD@\xF8\xF9\x00\xB3\x0C\xDD\xFE\x1F\x03S\xE4\xB9\x0D\x8E\x02\xC0\x0C\x02\x10\x7F\xF1c\x064\xEA\xA4\xEA[\xED\x95\x0D\x1A\xE9o\xE4a\xEC3\xEC|\xEF\xEB\x03\x09\xFCG\xFCX\x06}\x08_\x14e\xFEz\x08J\xF9\xFC\x0A\xD8\x07\x0C\x010\xFF\x84\xFF#\xE4\x18\x0F\xB7\xFB\xB4\xF6\xA6\xFFm\xF4b\x00\xF5\xFE\xAF\xFF\xE0\xEA\xD4\xFDI\x07\x86\x10V\xFE\xEB\xF0\xDD\xF2\xD8\x07P\x07i\xF9\xB8\xF5\xA4\x0B\xA2\xFD\x22\xFA\xAF\x06u\x00p\x13R\xFF\xDC\x01t\xEC\xCC\xED\xA7\x0A\xA2\xF7O\xF8\x08\xE6p\xF3\xE5\x03\x0A\x15K\x0A\x1D\xF9O\xEDN\xFDb\x01M\xF3\xEA\xFC\xD5\x04e\x01\xCA\x04\x7F\xFF'),
('more', 'mouse', 'umstgdbm36k', '\x8C\xF7\xCE\xF5)\x08\x01\x05=\x02\xAF\x0D\xC9\xED\xFD\xF8\xE2\xE8W\xF3n\xFD\xEB\xF2\x1B\xFBT\xF8\xD6\x18\xBF\xE9;\x13\x17\x04\xD7\x04\x8F\xF9\xD1\x06\xB8\xEC\xE4\x0A/\xFD\x18\x0D\xB0\xF2\x9C\xEE\x94\xF3\xE6\x08K\x1C\xF4\x05\x9E\x0E&\xFE\x84\x14\xFA\x0Ap\xFF~\xFB\xE5\x0A\x1C\xECH\x0E\xC8%\xAC\xFE\x9E\x03\xBF\xF37\x05K\xF2A\x0Ez\xFCB\xF6w\x08\x96\x0D\xFD\x1D(\x01\x86\xFF%\xFDB\x0E$\xF7\xEF\xF9\x19\xF8x\xFD/\xF6\xAC\xF1\x0C\xF4C\xEA\xDE\xF8\xBF\x08 \x00N\x15\xA3\x00@\x07s\xF7=\xF87\x04\xC4\x06n\x08\xB2\x00\xDD\xE9q\x04(\xFB2\x06\x18\x12W\xFE\xE9\xED\xAE\x19\xB7\xF5\x9B\xF2\x97\x053\x0Fj\xEBa\xF7y\x05p\xF6C\x02\x0F\xFE\x03\x0Ap\xFC\xA1\xF5\x8D\x0Cu\x07\x87\x10');

INSERT INTO evaluations VALUES
('words', '', 'gold', '1880..1899', '1900..1990', 'score', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', NULL, '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'cosine', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'euclidean', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'manhattan', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'canberra', 'q <= 0.05 and score >= 4', '3', '3', '[]', '0.5', '-1.0', '1.0', '0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'braycurtis', 'q <= 0.05 and score >= 4', '3', '3', '[]', '0.5', '-1.0', '1.0', '0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'correlation', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.8660254037844387', '-1.0', '1.0', '-0.8660254037844387', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'context', 'q <= 0.05 and score >= 4', '3', '3', '[]', '0.5', '-1.0', '1.0', '0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'neighbourhood', 'q <= 0.05 and score >= 4', '3', '3', '[]', '-0.5', '-1.0', '1.0', '-0.5', '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'majority_baseline', 'always stable', '3', '3', '[]', NULL, NULL, NULL, NULL, '0', '2', '0', '1', '0.6666666666666666', '0.0', NULL),
('words', '', 'gold', '1880..1899', '1900..1990', 'frequency_baseline', 'difference > mean', '3', '3', '[]', '-0.8660254037844387', '-1.0', '1.0', NULL, '0', '0', '2', '1', '0.0', '0.0', NULL);

INSERT INTO gold VALUES
('gold', 'mouse', '1.0', 'true'),
('gold', 'barn', '0.0', 'false'),
('gold', 'disk', '0.1', 'false');

INSERT INTO index_counts VALUES
('1', '8', '1'),
('2', '1', '2'),
('2', '2', '1'),
('2', '3', '1'),
('3', '1', '3'),
('3', '2', '3'),
('3', '3', '3'),
('4', '1', '1'),
('4', '2', '1'),
('4', '3', '1'),
('5', '1', '1'),
('5', '2', '1'),
('5', '3', '2'),
('6', '2', '1'),
('7', '1', '2'),
('7', '2', '2'),
('7', '3', '2'),
('8', '1', '1'),
('8', '2', '1'),
('8', '3', '1'),
('8', '8', '1'),
('9', '1', '5'),
('9', '2', '5'),
('9', '3', '5'),
('10', '9', '2'),
('11', '10', '2'),
('12', '11', '2'),
('13', '12', '2'),
('14', '13', '2'),
('15', '14', '2'),
('16', '15', '2'),
('17', '16', '2'),
('18', '17', '2'),
('19', '18', '2'),
('20', '19', '2'),
('21', '20', '2'),
('22', '21', '2'),
('23', '22', '2'),
('24', '23', '2'),
('25', '24', '2'),
('26', '25', '2'),
('27', '26', '2'),
('28', '27', '2'),
('29', '28', '2'),
('30', '9', '1'),
('30', '10', '1'),
('30', '11', '1'),
('30', '12', '1'),
('30', '13', '1'),
('30', '14', '1'),
('30', '15', '1'),
('30', '16', '1'),
('30', '17', '1'),
('30', '18', '1'),
('30', '19', '1'),
('30', '20', '1'),
('30', '21', '1'),
('30', '22', '1'),
('30', '23', '1'),
('30', '24', '1'),
('30', '25', '1'),
('30', '26', '1'),
('30', '27', '1'),
('30', '28', '1'),
('31', '9', '2'),
('31', '10', '2'),
('31', '11', '2'),
('31', '12', '2'),
('31', '13', '2'),
('31', '14', '2'),
('31', '15', '2'),
('31', '16', '2'),
('31', '17', '2'),
('31', '18', '2'),
('32', '9', '1'),
('32', '10', '1'),
('32', '11', '1'),
('32', '12', '1'),
('32', '13', '1'),
('32', '14', '1'),
('32', '15', '1'),
('32', '16', '1'),
('32', '17', '1'),
('32', '18', '1'),
('32', '19', '1'),
('32', '20', '1'),
('32', '21', '1'),
('32', '22', '1'),
('32', '23', '1'),
('32', '24', '1'),
('32', '25', '1'),
('32', '26', '1'),
('32', '27', '1'),
('32', '28', '1'),
('33', '19', '2'),
('33', '20', '2'),
('33', '21', '2'),
('33', '22', '2'),
('33', '23', '2'),
('33', '24', '2'),
('33', '25', '2'),
('33', '26', '2'),
('33', '27', '2'),
('33', '28', '2'),
('34', '9', '2'),
('34', '10', '2'),
('34', '11', '2'),
('34', '12', '2'),
('34', '13', '2'),
('34', '14', '2'),
('34', '15', '2'),
('34', '16', '2'),
('34', '17', '2'),
('34', '18', '2'),
('35', '9', '3'),
('35', '10', '3'),
('35', '11', '3'),
('35', '12', '3'),
('35', '13', '3'),
('35', '14', '3'),
('35', '15', '3'),
('35', '16', '3'),
('35', '17', '3'),
('35', '18', '3'),
('35', '19', '1'),
('35', '20', '1'),
('35', '21', '1'),
('35', '22', '1'),
('35', '23', '1'),
('35', '24', '1'),
('35', '25', '1'),
('35', '26', '1'),
('35', '27', '1'),
('35', '28', '1'),
('36', '9', '1'),
('36', '10', '1'),
('36', '11', '1'),
('36', '12', '1'),
('36', '13', '1'),
('36', '14', '1'),
('36', '15', '1'),
('36', '16', '1'),
('36', '17', '1'),
('36', '18', '1'),
('36', '19', '1'),
('36', '20', '1'),
('36', '21', '1'),
('36', '22', '1'),
('36', '23', '1'),
('36', '24', '1'),
('36', '25', '1'),
('36', '26', '1'),
('36', '27', '1'),
('36', '28', '1'),
('37', '9', '2'),
('37', '10', '2'),
('37', '11', '2'),
('37', '12', '2'),
('37', '13', '2'),
('37', '14', '2'),
('37', '15', '2'),
('37', '16', '2'),
('37', '17', '2'),
('37', '18', '2'),
('37', '19', '2'),
('37', '20', '2'),
('37', '21', '2'),
('37', '22', '2'),
('37', '23', '2'),
('37', '24', '2'),
('37', '25', '2'),
('37', '26', '2'),
('37', '27', '2'),
('37', '28', '2'),
('38', '9', '1'),
('38', '10', '1'),
('38', '11', '1'),
('38', '12', '1'),
('38', '13', '1'),
('38', '14', '1'),
('38', '15', '1'),
('38', '16', '1'),
('38', '17', '1'),
('38', '18', '1'),
('38', '19', '1'),
('38', '20', '1'),
('38', '21', '1'),
('38', '22', '1'),
('38', '23', '1'),
('38', '24', '1'),
('38', '25', '1'),
('38', '26', '1'),
('38', '27', '1'),
('38', '28', '1'),
('39', '19', '2'),
('39', '20', '2'),
('39', '21', '2'),
('39', '22', '2'),
('39', '23', '2'),
('39', '24', '2'),
('39', '25', '2'),
('39', '26', '2'),
('39', '27', '2'),
('39', '28', '2'),
('40', '9', '1'),
('40', '10', '1'),
('40', '11', '1'),
('40', '12', '1'),
('40', '13', '1'),
('40', '14', '1'),
('40', '15', '1'),
('40', '16', '1'),
('40', '17', '1'),
('40', '18', '1'),
('40', '19', '1'),
('40', '20', '1'),
('40', '21', '1'),
('40', '22', '1'),
('40', '23', '1'),
('40', '24', '1'),
('40', '25', '1'),
('40', '26', '1'),
('40', '27', '1'),
('40', '28', '1'),
('41', '19', '2'),
('41', '20', '2'),
('41', '21', '2'),
('41', '22', '2'),
('41', '23', '2'),
('41', '24', '2'),
('41', '25', '2'),
('41', '26', '2'),
('41', '27', '2'),
('41', '28', '2'),
('42', '9', '5'),
('42', '10', '5'),
('42', '11', '5'),
('42', '12', '5'),
('42', '13', '5'),
('42', '14', '5'),
('42', '15', '5'),
('42', '16', '5'),
('42', '17', '5'),
('42', '18', '5'),
('42', '19', '5'),
('42', '20', '5'),
('42', '21', '5'),
('42', '22', '5'),
('42', '23', '5'),
('42', '24', '5'),
('42', '25', '5'),
('42', '26', '5'),
('42', '27', '5'),
('42', '28', '5');

INSERT INTO index_folds VALUES
('main', '[["[\\p{Cf}\\x{34f}\\x{180b}-\\x{180f}\\x{fe00}-\\x{fe0f}\\x{e0100}-\\x{e01ef}]",""],["[０𝟎𝟘𝟢𝟬𝟶🯰]","0"],["[１𝟏𝟙𝟣𝟭𝟷🯱]","1"],["[２𝟐𝟚𝟤𝟮𝟸🯲]","2"],["[３𝟑𝟛𝟥𝟯𝟹🯳]","3"],["[４𝟒𝟜𝟦𝟰𝟺🯴]","4"],["[５𝟓𝟝𝟧𝟱𝟻🯵]","5"],["[６𝟔𝟞𝟨𝟲𝟼🯶]","6"],["[７𝟕𝟟𝟩𝟳𝟽🯷]","7"],["[８𝟖𝟠𝟪𝟴𝟾🯸]","8"],["[９𝟗𝟡𝟫𝟵𝟿🯹]","9"],["[Ａ𝐀𝐴𝑨𝒜𝓐𝔄𝔸𝕬𝖠𝗔𝘈𝘼𝙰]","a"],["[ℬＢ𝐁𝐵𝑩𝓑𝔅𝔹𝕭𝖡𝗕𝘉𝘽𝙱]","b"],["[ℂℭⅭＣ𝐂𝐶𝑪𝒞𝓒𝕮𝖢𝗖𝘊𝘾𝙲]","c"],["[ⅅⅮＤ𝐃𝐷𝑫𝒟𝓓𝔇𝔻𝕯𝖣𝗗𝘋𝘿𝙳]","d"],["[Ǳ]","dz"],["[ǲ]","dz"],["[Ǆ]","dž"],["[ǅ]","dž"],["[ℰＥ𝐄𝐸𝑬𝓔𝔈𝔼𝕰𝖤𝗘𝘌𝙀𝙴]","e"],["[ℱＦ𝐅𝐹𝑭𝓕𝔉𝔽𝕱𝖥𝗙𝘍𝙁𝙵]","f"],["[Ｇ𝐆𝐺𝑮𝒢𝓖𝔊𝔾𝕲𝖦𝗚𝘎𝙂𝙶]","g"],["[ℋℌℍＨ𝐇𝐻𝑯𝓗𝕳𝖧𝗛𝘏𝙃𝙷]","h"],["[ℐℑⅠＩ𝐈𝐼𝑰𝓘𝕀𝕴𝖨𝗜𝘐𝙄𝙸]","i"],["[Ⅱ]","ii"],["[Ⅲ]","iii"],["[Ĳ]","ij"],["[Ⅳ]","iv"],["[Ⅸ]","ix"],["[Ｊ𝐉𝐽𝑱𝒥𝓙𝔍𝕁𝕵𝖩𝗝𝘑𝙅𝙹]","j"],["[Ｋ𝐊𝐾𝑲𝒦𝓚𝔎𝕂𝕶𝖪𝗞𝘒𝙆𝙺]","k"],["[ℒⅬＬ𝐋𝐿𝑳𝓛𝔏𝕃𝕷𝖫𝗟𝘓𝙇𝙻]","l"],["[Ǉ]","lj"],["[ǈ]","lj"],["[Ŀ]","l·"],["[ℳⅯＭ𝐌𝑀𝑴𝓜𝔐𝕄𝕸𝖬𝗠𝘔𝙈𝙼]","m"],["[ℕＮ𝐍𝑁𝑵𝒩𝓝𝔑𝕹𝖭𝗡𝘕𝙉𝙽]","n"],["[Ǌ]","nj"],["[ǋ]","nj"],["[Ｏ𝐎𝑂𝑶𝒪𝓞𝔒𝕆𝕺𝖮𝗢𝘖𝙊𝙾]","o"],["[ℙＰ𝐏𝑃𝑷𝒫𝓟𝔓𝕻𝖯𝗣𝘗𝙋𝙿]","p"],["[ℚＱ𝐐𝑄𝑸𝒬𝓠𝔔𝕼𝖰𝗤𝘘𝙌𝚀]","q"],["[ℛℜℝＲ𝐑𝑅𝑹𝓡𝕽𝖱𝗥𝘙𝙍𝚁]","r"],["[Ｓ𝐒𝑆𝑺𝒮𝓢𝔖𝕊𝕾𝖲𝗦𝘚𝙎𝚂]","s"],["[Ｔ𝐓𝑇𝑻𝒯𝓣𝔗𝕋𝕿𝖳𝗧𝘛𝙏𝚃]","t"],["[Ｕ𝐔𝑈𝑼𝒰𝓤𝔘𝕌𝖀𝖴𝗨𝘜𝙐𝚄]","u"],["[ⅤＶ𝐕𝑉𝑽𝒱𝓥𝔙𝕍𝖁𝖵𝗩𝘝𝙑𝚅]","v"],["[Ⅵ]","vi"],["[Ⅶ]","vii"],["[Ⅷ]","viii"],["[Ｗ𝐖𝑊𝑾𝒲𝓦𝔚𝕎𝖂𝖶𝗪𝘞𝙒𝚆]","w"],["[ⅩＸ𝐗𝑋𝑿𝒳𝓧𝔛𝕏𝖃𝖷𝗫𝘟𝙓𝚇]","x"],["[Ⅺ]","xi"],["[Ⅻ]","xii"],["[Ｙ𝐘𝑌𝒀𝒴𝓨𝔜𝕐𝖄𝖸𝗬𝘠𝙔𝚈]","y"],["[ℤℨＺ𝐙𝑍𝒁𝒵𝓩𝖅𝖹𝗭𝘡𝙕𝚉]","z"],["[ａ𝐚𝑎𝒂𝒶𝓪𝔞𝕒𝖆𝖺𝗮𝘢𝙖𝚊]","a"],["[ｂ𝐛𝑏𝒃𝒷𝓫𝔟𝕓𝖇𝖻𝗯𝘣𝙗𝚋]","b"],["[ⅽｃ𝐜𝑐𝒄𝒸𝓬𝔠𝕔𝖈𝖼𝗰𝘤𝙘𝚌]","c"],["[ⅆⅾｄ𝐝𝑑𝒅𝒹𝓭𝔡𝕕𝖉𝖽𝗱𝘥𝙙𝚍]","d"],["[ǳ]","dz"],["[ǆ]","dž"],["[ℯⅇｅ𝐞𝑒𝒆𝓮𝔢𝕖𝖊𝖾𝗲𝘦𝙚𝚎]","e"],["[ｆ𝐟𝑓𝒇𝒻𝓯𝔣𝕗𝖋𝖿𝗳𝘧𝙛𝚏]","f"],["[ﬀ]","ff"],["[ﬃ]","ffi"],["[ﬄ]","ffl"],["[ﬁ]","fi"],["[ﬂ]","fl"],["[ℊｇ𝐠𝑔𝒈𝓰𝔤𝕘𝖌𝗀𝗴𝘨𝙜𝚐]","g"],["[ℎｈ𝐡𝒉𝒽𝓱𝔥𝕙𝖍𝗁𝗵𝘩𝙝𝚑]","h"],["[ℹⅈⅰｉ𝐢𝑖𝒊𝒾𝓲𝔦𝕚𝖎𝗂𝗶𝘪𝙞𝚒]","i"],["[ⅱ]","ii"],["[ⅲ]","iii"],["[ĳ]","ij"],["[ⅳ]","iv"],["[ⅸ]","ix"],["[ⅉｊ𝐣𝑗𝒋𝒿𝓳𝔧𝕛𝖏𝗃𝗷𝘫𝙟𝚓]","j"],["[ｋ𝐤𝑘𝒌𝓀𝓴𝔨𝕜𝖐𝗄𝗸𝘬𝙠𝚔]","k"],["[ℓⅼｌ𝐥𝑙𝒍𝓁𝓵𝔩𝕝𝖑𝗅𝗹𝘭𝙡𝚕]","l"],["[ǉ]","lj"],["[ŀ]","l·"],["[ⅿｍ𝐦𝑚𝒎𝓂𝓶𝔪𝕞𝖒𝗆𝗺𝘮𝙢𝚖]","m"],["[ｎ𝐧𝑛𝒏𝓃𝓷𝔫𝕟𝖓𝗇𝗻𝘯𝙣𝚗]","n"],["[ǌ]","nj"],["[ℴｏ𝐨𝑜𝒐𝓸𝔬𝕠𝖔𝗈𝗼𝘰𝙤𝚘]","o"],["[ｐ𝐩𝑝𝒑𝓅𝓹𝔭𝕡𝖕𝗉𝗽𝘱𝙥𝚙]","p"],["[ｑ𐞥𝐪𝑞𝒒𝓆𝓺𝔮𝕢𝖖𝗊𝗾𝘲𝙦𝚚]","q"],["[ｒ𝐫𝑟𝒓𝓇𝓻𝔯𝕣𝖗𝗋𝗿𝘳𝙧𝚛]","r"],["[ſｓ𝐬𝑠𝒔𝓈𝓼𝔰𝕤𝖘𝗌𝘀𝘴𝙨𝚜]","s"],["[ﬅﬆ]","st"],["[ｔ𝐭𝑡𝒕𝓉𝓽𝔱𝕥𝖙𝗍𝘁𝘵𝙩𝚝]","t"],["[ｕ𝐮𝑢𝒖𝓊𝓾𝔲𝕦𝖚𝗎𝘂𝘶𝙪𝚞]","u"],["[ⅴｖ𝐯𝑣𝒗𝓋𝓿𝔳𝕧𝖛𝗏𝘃𝘷𝙫𝚟]","v"],["[ⅵ]","vi"],["[ⅶ]","vii"],["[ⅷ]","viii"],["[ｗ𝐰𝑤𝒘𝓌𝔀𝔴𝕨𝖜𝗐𝘄𝘸𝙬𝚠]","w"],["[ⅹｘ𝐱𝑥𝒙𝓍𝔁𝔵𝕩𝖝𝗑𝘅𝘹𝙭𝚡]","x"],["[ⅺ]","xi"],["[ⅻ]","xii"],["[ｙ𝐲𝑦𝒚𝓎𝔂𝔶𝕪𝖞𝗒𝘆𝘺𝙮𝚢]","y"],["[ｚ𝐳𝑧𝒛𝓏𝔃𝔷𝕫𝖟𝗓𝘇𝘻𝙯𝚣]","z"],["[ŉ]","''n"],["[ﹱ]","ـً"],["[ﹷ]","ـَ"],["[ﳲ]","ـَّ"],["[ﹹ]","ـُ"],["[ﳳ]","ـُّ"],["[ﹻ]","ـِ"],["[ﳴ]","ـِّ"],["[ﹽ]","ـّ"],["[ﹿ]","ـْ"],["[ﹰ]","ً"],["[ﹲ]","ٌ"],["[ﱞ]","ٌّ"],["[ﹴ]","ٍ"],["[ﱟ]","ٍّ"],["[ﹶ]","َ"],["[ﱠ]","َّ"],["[ﹸ]","ُ"],["[ﱡ]","ُّ"],["[ﹺ]","ِ"],["[ﱢ]","ِّ"],["[ﹼ]","ّ"],["[ﱣ]","ّٰ"],["[ﹾ]","ْ"],["[ẛ]","ṡ"],["[ﾞ]","゙"],["[ﾟ]","゚"],["’","''"],["‘","''"],["ʼ","''"],["‐","-"],["‑","-"],["aͤ","ä"],["oͤ","ö"],["uͤ","ü"],["Aͤ","Ä"],["Oͤ","Ö"],["Uͤ","Ü"],["ꝛ","r"],["⸗","-"],["i̇","i"],["᾽","''"],["׳","''"],["״","\""],["־","-"],["װ","וו"],["ױ","וי"],["ײ","יי"],["ٱ","ا"]]'),
('more', '[["[\\p{Cf}\\x{34f}\\x{180b}-\\x{180f}\\x{fe00}-\\x{fe0f}\\x{e0100}-\\x{e01ef}]",""],["[０𝟎𝟘𝟢𝟬𝟶🯰]","0"],["[１𝟏𝟙𝟣𝟭𝟷🯱]","1"],["[２𝟐𝟚𝟤𝟮𝟸🯲]","2"],["[３𝟑𝟛𝟥𝟯𝟹🯳]","3"],["[４𝟒𝟜𝟦𝟰𝟺🯴]","4"],["[５𝟓𝟝𝟧𝟱𝟻🯵]","5"],["[６𝟔𝟞𝟨𝟲𝟼🯶]","6"],["[７𝟕𝟟𝟩𝟳𝟽🯷]","7"],["[８𝟖𝟠𝟪𝟴𝟾🯸]","8"],["[９𝟗𝟡𝟫𝟵𝟿🯹]","9"],["[Ａ𝐀𝐴𝑨𝒜𝓐𝔄𝔸𝕬𝖠𝗔𝘈𝘼𝙰]","a"],["[ℬＢ𝐁𝐵𝑩𝓑𝔅𝔹𝕭𝖡𝗕𝘉𝘽𝙱]","b"],["[ℂℭⅭＣ𝐂𝐶𝑪𝒞𝓒𝕮𝖢𝗖𝘊𝘾𝙲]","c"],["[ⅅⅮＤ𝐃𝐷𝑫𝒟𝓓𝔇𝔻𝕯𝖣𝗗𝘋𝘿𝙳]","d"],["[Ǳ]","dz"],["[ǲ]","dz"],["[Ǆ]","dž"],["[ǅ]","dž"],["[ℰＥ𝐄𝐸𝑬𝓔𝔈𝔼𝕰𝖤𝗘𝘌𝙀𝙴]","e"],["[ℱＦ𝐅𝐹𝑭𝓕𝔉𝔽𝕱𝖥𝗙𝘍𝙁𝙵]","f"],["[Ｇ𝐆𝐺𝑮𝒢𝓖𝔊𝔾𝕲𝖦𝗚𝘎𝙂𝙶]","g"],["[ℋℌℍＨ𝐇𝐻𝑯𝓗𝕳𝖧𝗛𝘏𝙃𝙷]","h"],["[ℐℑⅠＩ𝐈𝐼𝑰𝓘𝕀𝕴𝖨𝗜𝘐𝙄𝙸]","i"],["[Ⅱ]","ii"],["[Ⅲ]","iii"],["[Ĳ]","ij"],["[Ⅳ]","iv"],["[Ⅸ]","ix"],["[Ｊ𝐉𝐽𝑱𝒥𝓙𝔍𝕁𝕵𝖩𝗝𝘑𝙅𝙹]","j"],["[Ｋ𝐊𝐾𝑲𝒦𝓚𝔎𝕂𝕶𝖪𝗞𝘒𝙆𝙺]","k"],["[ℒⅬＬ𝐋𝐿𝑳𝓛𝔏𝕃𝕷𝖫𝗟𝘓𝙇𝙻]","l"],["[Ǉ]","lj"],["[ǈ]","lj"],["[Ŀ]","l·"],["[ℳⅯＭ𝐌𝑀𝑴𝓜𝔐𝕄𝕸𝖬𝗠𝘔𝙈𝙼]","m"],["[ℕＮ𝐍𝑁𝑵𝒩𝓝𝔑𝕹𝖭𝗡𝘕𝙉𝙽]","n"],["[Ǌ]","nj"],["[ǋ]","nj"],["[Ｏ𝐎𝑂𝑶𝒪𝓞𝔒𝕆𝕺𝖮𝗢𝘖𝙊𝙾]","o"],["[ℙＰ𝐏𝑃𝑷𝒫𝓟𝔓𝕻𝖯𝗣𝘗𝙋𝙿]","p"],["[ℚＱ𝐐𝑄𝑸𝒬𝓠𝔔𝕼𝖰𝗤𝘘𝙌𝚀]","q"],["[ℛℜℝＲ𝐑𝑅𝑹𝓡𝕽𝖱𝗥𝘙𝙍𝚁]","r"],["[Ｓ𝐒𝑆𝑺𝒮𝓢𝔖𝕊𝕾𝖲𝗦𝘚𝙎𝚂]","s"],["[Ｔ𝐓𝑇𝑻𝒯𝓣𝔗𝕋𝕿𝖳𝗧𝘛𝙏𝚃]","t"],["[Ｕ𝐔𝑈𝑼𝒰𝓤𝔘𝕌𝖀𝖴𝗨𝘜𝙐𝚄]","u"],["[ⅤＶ𝐕𝑉𝑽𝒱𝓥𝔙𝕍𝖁𝖵𝗩𝘝𝙑𝚅]","v"],["[Ⅵ]","vi"],["[Ⅶ]","vii"],["[Ⅷ]","viii"],["[Ｗ𝐖𝑊𝑾𝒲𝓦𝔚𝕎𝖂𝖶𝗪𝘞𝙒𝚆]","w"],["[ⅩＸ𝐗𝑋𝑿𝒳𝓧𝔛𝕏𝖃𝖷𝗫𝘟𝙓𝚇]","x"],["[Ⅺ]","xi"],["[Ⅻ]","xii"],["[Ｙ𝐘𝑌𝒀𝒴𝓨𝔜𝕐𝖄𝖸𝗬𝘠𝙔𝚈]","y"],["[ℤℨＺ𝐙𝑍𝒁𝒵𝓩𝖅𝖹𝗭𝘡𝙕𝚉]","z"],["[ａ𝐚𝑎𝒂𝒶𝓪𝔞𝕒𝖆𝖺𝗮𝘢𝙖𝚊]","a"],["[ｂ𝐛𝑏𝒃𝒷𝓫𝔟𝕓𝖇𝖻𝗯𝘣𝙗𝚋]","b"],["[ⅽｃ𝐜𝑐𝒄𝒸𝓬𝔠𝕔𝖈𝖼𝗰𝘤𝙘𝚌]","c"],["[ⅆⅾｄ𝐝𝑑𝒅𝒹𝓭𝔡𝕕𝖉𝖽𝗱𝘥𝙙𝚍]","d"],["[ǳ]","dz"],["[ǆ]","dž"],["[ℯⅇｅ𝐞𝑒𝒆𝓮𝔢𝕖𝖊𝖾𝗲𝘦𝙚𝚎]","e"],["[ｆ𝐟𝑓𝒇𝒻𝓯𝔣𝕗𝖋𝖿𝗳𝘧𝙛𝚏]","f"],["[ﬀ]","ff"],["[ﬃ]","ffi"],["[ﬄ]","ffl"],["[ﬁ]","fi"],["[ﬂ]","fl"],["[ℊｇ𝐠𝑔𝒈𝓰𝔤𝕘𝖌𝗀𝗴𝘨𝙜𝚐]","g"],["[ℎｈ𝐡𝒉𝒽𝓱𝔥𝕙𝖍𝗁𝗵𝘩𝙝𝚑]","h"],["[ℹⅈⅰｉ𝐢𝑖𝒊𝒾𝓲𝔦𝕚𝖎𝗂𝗶𝘪𝙞𝚒]","i"],["[ⅱ]","ii"],["[ⅲ]","iii"],["[ĳ]","ij"],["[ⅳ]","iv"],["[ⅸ]","ix"],["[ⅉｊ𝐣𝑗𝒋𝒿𝓳𝔧𝕛𝖏𝗃𝗷𝘫𝙟𝚓]","j"],["[ｋ𝐤𝑘𝒌𝓀𝓴𝔨𝕜𝖐𝗄𝗸𝘬𝙠𝚔]","k"],["[ℓⅼｌ𝐥𝑙𝒍𝓁𝓵𝔩𝕝𝖑𝗅𝗹𝘭𝙡𝚕]","l"],["[ǉ]","lj"],["[ŀ]","l·"],["[ⅿｍ𝐦𝑚𝒎𝓂𝓶𝔪𝕞𝖒𝗆𝗺𝘮𝙢𝚖]","m"],["[ｎ𝐧𝑛𝒏𝓃𝓷𝔫𝕟𝖓𝗇𝗻𝘯𝙣𝚗]","n"],["[ǌ]","nj"],["[ℴｏ𝐨𝑜𝒐𝓸𝔬𝕠𝖔𝗈𝗼𝘰𝙤𝚘]","o"],["[ｐ𝐩𝑝𝒑𝓅𝓹𝔭𝕡𝖕𝗉𝗽𝘱𝙥𝚙]","p"],["[ｑ𐞥𝐪𝑞𝒒𝓆𝓺𝔮𝕢𝖖𝗊𝗾𝘲𝙦𝚚]","q"],["[ｒ𝐫𝑟𝒓𝓇𝓻𝔯𝕣𝖗𝗋𝗿𝘳𝙧𝚛]","r"],["[ſｓ𝐬𝑠𝒔𝓈𝓼𝔰𝕤𝖘𝗌𝘀𝘴𝙨𝚜]","s"],["[ﬅﬆ]","st"],["[ｔ𝐭𝑡𝒕𝓉𝓽𝔱𝕥𝖙𝗍𝘁𝘵𝙩𝚝]","t"],["[ｕ𝐮𝑢𝒖𝓊𝓾𝔲𝕦𝖚𝗎𝘂𝘶𝙪𝚞]","u"],["[ⅴｖ𝐯𝑣𝒗𝓋𝓿𝔳𝕧𝖛𝗏𝘃𝘷𝙫𝚟]","v"],["[ⅵ]","vi"],["[ⅶ]","vii"],["[ⅷ]","viii"],["[ｗ𝐰𝑤𝒘𝓌𝔀𝔴𝕨𝖜𝗐𝘄𝘸𝙬𝚠]","w"],["[ⅹｘ𝐱𝑥𝒙𝓍𝔁𝔵𝕩𝖝𝗑𝘅𝘹𝙭𝚡]","x"],["[ⅺ]","xi"],["[ⅻ]","xii"],["[ｙ𝐲𝑦𝒚𝓎𝔂𝔶𝕪𝖞𝗒𝘆𝘺𝙮𝚢]","y"],["[ｚ𝐳𝑧𝒛𝓏𝔃𝔷𝕫𝖟𝗓𝘇𝘻𝙯𝚣]","z"],["[ŉ]","''n"],["[ﹱ]","ـً"],["[ﹷ]","ـَ"],["[ﳲ]","ـَّ"],["[ﹹ]","ـُ"],["[ﳳ]","ـُّ"],["[ﹻ]","ـِ"],["[ﳴ]","ـِّ"],["[ﹽ]","ـّ"],["[ﹿ]","ـْ"],["[ﹰ]","ً"],["[ﹲ]","ٌ"],["[ﱞ]","ٌّ"],["[ﹴ]","ٍ"],["[ﱟ]","ٍّ"],["[ﹶ]","َ"],["[ﱠ]","َّ"],["[ﹸ]","ُ"],["[ﱡ]","ُّ"],["[ﹺ]","ِ"],["[ﱢ]","ِّ"],["[ﹼ]","ّ"],["[ﱣ]","ّٰ"],["[ﹾ]","ْ"],["[ẛ]","ṡ"],["[ﾞ]","゙"],["[ﾟ]","゚"],["’","''"],["‘","''"],["ʼ","''"],["‐","-"],["‑","-"],["aͤ","ä"],["oͤ","ö"],["uͤ","ü"],["Aͤ","Ä"],["Oͤ","Ö"],["Uͤ","Ü"],["ꝛ","r"],["⸗","-"],["i̇","i"],["᾽","''"],["׳","''"],["״","\""],["־","-"],["װ","וו"],["ױ","וי"],["ײ","יי"],["ٱ","ا"]]');

INSERT INTO index_sample VALUES
('15', '2', 'A mouse saw the hay in the barn in 1896.', 'a mouse saw the hay in the barn in 1896'),
('18', '1', 'The mouse of 1899 is by the hay in the barn.', 'the mouse of 1899 is by the hay in the barn');

INSERT INTO index_words VALUES
('1', 'another'),
('2', 'barn'),
('3', 'by'),
('4', 'cow''s'),
('5', 'disk'),
('6', 'hay'),
('7', 'is'),
('8', 'mouse'),
('9', 'the'),
('10', '1890'),
('11', '1891'),
('12', '1892'),
('13', '1893'),
('14', '1894'),
('15', '1895'),
('16', '1896'),
('17', '1897'),
('18', '1898'),
('19', '1899'),
('20', '1900'),
('21', '1901'),
('22', '1902'),
('23', '1903'),
('24', '1904'),
('25', '1905'),
('26', '1906'),
('27', '1907'),
('28', '1908'),
('29', '1909'),
('30', 'a'),
('31', 'barn'),
('32', 'by'),
('33', 'disk'),
('34', 'hay'),
('35', 'in'),
('36', 'is'),
('37', 'mouse'),
('38', 'of'),
('39', 'on'),
('40', 'saw'),
('41', 'screen'),
('42', 'the');

INSERT INTO ingests VALUES
('main', '1', '[texts]', '[]', '/study', 'ingest'),
('main', '2', '[texts]', '[''--spelling=spelling.csv'', ''--replace=true'']', '/study', 'ingest'),
('more', '1', '[more]', '[''--corpus=more'']', '/study', 'ingest');

INSERT INTO judged_agreement VALUES
('words', NULL, 'senses', '1', '4', '0', NULL),
('words', 'mouse', 'senses', '1', '4', '0', NULL),
('uses', NULL, 'senses', '1', '4', '0', NULL),
('uses', 'mouse', 'senses', '1', '4', '0', NULL);

INSERT INTO judged_changes VALUES
('words', 'mouse', 'senses', '1880..1899', '1900..1990', '2', '2', '1.0', 'false', '[]', '[]', 'false', 'no sense is nearly absent from one period and well attested in the other, and no share differs by more than chance'),
('uses', 'mouse', 'senses', '1880..1899', '1900..1990', '2', '2', '1.0', 'false', '[]', '[]', 'false', 'no sense is nearly absent from one period and well attested in the other, and no share differs by more than chance');

INSERT INTO judged_senses VALUES
('words', 'mouse', 'senses', 'ugckfqro62u', '19', '1900..1990', '4', 'mouse'),
('words', 'mouse', 'senses', 'uoqw7dv3vgq', '18', '1880..1899', '1', 'mouse'),
('words', 'mouse', 'senses', 'uqguhrncg6e', '18', '1880..1899', '2', 'mouse'),
('words', 'mouse', 'senses', 'uvv6ic24k25', '19', '1900..1990', '3', 'mouse'),
('uses', 'mouse', 'senses', 'ugckfqro62u', '19', '1900..1990', '4', 'mouse'),
('uses', 'mouse', 'senses', 'uoqw7dv3vgq', '18', '1880..1899', '1', 'mouse'),
('uses', 'mouse', 'senses', 'uqguhrncg6e', '18', '1880..1899', '2', 'mouse'),
('uses', 'mouse', 'senses', 'uvv6ic24k25', '19', '1900..1990', '3', 'mouse');

INSERT INTO judged_shares VALUES
('words', 'mouse', 'senses', '18', '1880..1899', '2.0', '2', '1.0', '0.34238022395464934', '1.0', '1'),
('words', 'mouse', 'senses', '18', '1900..1990', '0.0', '2', '0.0', '0.0', '0.6576197760453506', '2'),
('words', 'mouse', 'senses', '19', '1880..1899', '0.0', '2', '0.0', '0.0', '0.6576197760453506', '3'),
('words', 'mouse', 'senses', '19', '1900..1990', '2.0', '2', '1.0', '0.34238022395464934', '1.0', '4'),
('uses', 'mouse', 'senses', '18', '1880..1899', '2.0', '2', '1.0', '0.34238022395464934', '1.0', '1'),
('uses', 'mouse', 'senses', '18', '1900..1990', '0.0', '2', '0.0', '0.0', '0.6576197760453506', '2'),
('uses', 'mouse', 'senses', '19', '1880..1899', '0.0', '2', '0.0', '0.0', '0.6576197760453506', '3'),
('uses', 'mouse', 'senses', '19', '1900..1990', '2.0', '2', '1.0', '0.34238022395464934', '1.0', '4');

INSERT INTO judged_uses VALUES
('words', 'mouse', 'ugckfqro62u', '1900..1990', '1990', '/study/texts/1990.txt', 'document 4', 'The mouse is by the screen. The cow''s by the barn.', '4', '9', '4', 'main', NULL, '1', 'The mouse is by the screen.', '4', '[]', NULL, 'false'),
('words', 'mouse', 'uoqw7dv3vgq', '1880..1899', '1880', '/study/texts/1880.txt', 'document 1', 'The mouse is by the barn. The cow''s by the barn.', '4', '9', '1', 'main', NULL, '1', 'The mouse is by the barn.', '4', '[]', NULL, 'false'),
('words', 'mouse', 'uqguhrncg6e', '1880..1899', '1890', '/study/texts/1890.txt', 'document 2', 'The mouse is by the hay. The cow''s by the barn.', '4', '9', '2', 'main', NULL, '1', 'The mouse is by the hay.', '4', '[]', NULL, 'false'),
('words', 'mouse', 'uvv6ic24k25', '1900..1990', '1980', '/study/texts/1980.txt', 'document 3', 'The mouse is by the disk. The cow''s by the barn.', '4', '9', '3', 'main', NULL, '1', 'The mouse is by the disk.', '4', '[]', NULL, 'false'),
(NULL, 'mouse', 'ufycwln7oqq', NULL, '1890', '/study/more/1890.txt', 'document 9', 'The mouse of 1890 is by the hay in the barn.', '4', '9', '9', 'more', NULL, '1', 'The mouse of 1890 is by the hay in the barn.', '4', '[]', NULL, 'true');

INSERT INTO judgments VALUES
('words', 'mouse', 'uoqw7dv3vgq', NULL, 'ana', '18', NULL, NULL, '/study/ana.csv', '2027-01-04 15:19:19', 'false', 'main'),
('words', 'mouse', 'ugckfqro62u', NULL, 'ana', '19', NULL, NULL, '/study/ana.csv', '2027-01-04 15:19:19', 'false', 'main'),
('words', 'mouse', 'uqguhrncg6e', NULL, 'ana', '18', NULL, NULL, '/study/ana.csv', '2027-01-04 15:19:19', 'false', 'main'),
('words', 'mouse', 'uvv6ic24k25', NULL, 'ana', '19', NULL, NULL, '/study/ana.csv', '2027-01-04 15:19:19', 'false', 'main'),
(NULL, 'mouse', 'ufycwln7oqq', NULL, 'command-line', 'pet', NULL, NULL, '--label ufycwln7oqq=pet', '2027-01-04 15:19:22', 'false', 'more');

INSERT INTO lexshift_format VALUES
('3');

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
('uses', 'barn', '1880..1899', '1900..1990', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'no turn stands out from chance in its 5 dated uses (1880 to 1990)'),
('uses', 'disk', '1880..1899', '1900..1990', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'no turn stands out from chance in its 5 dated uses (1880 to 1990)'),
('uses', 'mouse', '1880..1899', '1900..1990', '1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'no turn stands out from chance in its 4 dated uses (1880 to 1990)');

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
('words', 'test', '1', 'Fewer than 10 documents in 1880..1899 (2), 1900..1990 (2). So few cannot show a change, as a rule: it cannot be told from their own habits. The scores still rank the words, and --unit document asks only whether these very texts differ. It also suits files that each hold many texts.'),
('words', 'causes', '1', 'No word has a capital inside a sentence in 1880..1899, 1900..1990, so a name cannot be told there and gets another cause.'),
('uses', 'test', '1', 'Fewer than 10 documents in 1880..1899 (2), 1900..1990 (2). So few cannot show a change, as a rule: it cannot be told from their own habits. The scores still rank the words, and --unit document asks only whether these very texts differ. It also suits files that each hold many texts.'),
('uses', 'causes', '1', 'No word has a capital inside a sentence in 1880..1899, 1900..1990, so a name cannot be told there and gets another cause.');

INSERT INTO runs VALUES
('words', 'main', 'sgns-op', '{"method":"sgns-op","split":"1900","dim":2,"window":5,"epochs":1,"negative":5,"min_count":2,"rate":0.025,"sample":0.001,"exponent":0.75,"seed":1,"seeds":1,"shards":1,"threads":2,"memory":2000000000,"hogwild":false,"keep_lengths":false,"min_tokens":10000,"no_test":false,"unit_from":"default","rule":{"max_q":0.05,"min_score":4},"count_reprints":false,"score_version":2,"version":"0.1.0-dev+3cd3cc627dfe","kernel":"avx2","repeatable":true,"corpus_hash":"1452eed01f8ad2bed16e3f09380ca3e8ad6e0697def388d356c5029b8d0a2811","fingerprint":"927c26f0a6872716d11a","normalisation":{"tokenized":false,"token":"form","spelling":{"version":0},"version":3},"folds":[["[\\p{Cf}\\x{34f}\\x{180b}-\\x{180f}\\x{fe00}-\\x{fe0f}\\x{e0100}-\\x{e01ef}]",""],["[０𝟎𝟘𝟢𝟬𝟶🯰]","0"],["[１𝟏𝟙𝟣𝟭𝟷🯱]","1"],["[２𝟐𝟚𝟤𝟮𝟸🯲]","2"],["[３𝟑𝟛𝟥𝟯𝟹🯳]","3"],["[４𝟒𝟜𝟦𝟰𝟺🯴]","4"],["[５𝟓𝟝𝟧𝟱𝟻🯵]","5"],["[６𝟔𝟞𝟨𝟲𝟼🯶]","6"],["[７𝟕𝟟𝟩𝟳𝟽🯷]","7"],["[８𝟖𝟠𝟪𝟴𝟾🯸]","8"],["[９𝟗𝟡𝟫𝟵𝟿🯹]","9"],["[Ａ𝐀𝐴𝑨𝒜𝓐𝔄𝔸𝕬𝖠𝗔𝘈𝘼𝙰]","a"],["[ℬＢ𝐁𝐵𝑩𝓑𝔅𝔹𝕭𝖡𝗕𝘉𝘽𝙱]","b"],["[ℂℭⅭＣ𝐂𝐶𝑪𝒞𝓒𝕮𝖢𝗖𝘊𝘾𝙲]","c"],["[ⅅⅮＤ𝐃𝐷𝑫𝒟𝓓𝔇𝔻𝕯𝖣𝗗𝘋𝘿𝙳]","d"],["[ℰＥ𝐄𝐸𝑬𝓔𝔈𝔼𝕰𝖤𝗘𝘌𝙀𝙴]","e"],["[ℋℌℍＨ𝐇𝐻𝑯𝓗𝕳𝖧𝗛𝘏𝙃𝙷]","h"],["[ℐℑⅠＩ𝐈𝐼𝑰𝓘𝕀𝕴𝖨𝗜𝘐𝙄𝙸]","i"],["[Ⅱ]","ii"],["[Ⅲ]","iii"],["[Ｋ𝐊𝐾𝑲𝒦𝓚𝔎𝕂𝕶𝖪𝗞𝘒𝙆𝙺]","k"],["[ℳⅯＭ𝐌𝑀𝑴𝓜𝔐𝕄𝕸𝖬𝗠𝘔𝙈𝙼]","m"],["[ℕＮ𝐍𝑁𝑵𝒩𝓝𝔑𝕹𝖭𝗡𝘕𝙉𝙽]","n"],["[Ｏ𝐎𝑂𝑶𝒪𝓞𝔒𝕆𝕺𝖮𝗢𝘖𝙊𝙾]","o"],["[ℛℜℝＲ𝐑𝑅𝑹𝓡𝕽𝖱𝗥𝘙𝙍𝚁]","r"],["[Ｓ𝐒𝑆𝑺𝒮𝓢𝔖𝕊𝕾𝖲𝗦𝘚𝙎𝚂]","s"],["[Ｔ𝐓𝑇𝑻𝒯𝓣𝔗𝕋𝕿𝖳𝗧𝘛𝙏𝚃]","t"],["[Ｕ𝐔𝑈𝑼𝒰𝓤𝔘𝕌𝖀𝖴𝗨𝘜𝙐𝚄]","u"],["[Ｗ𝐖𝑊𝑾𝒲𝓦𝔚𝕎𝖂𝖶𝗪𝘞𝙒𝚆]","w"],["[Ｙ𝐘𝑌𝒀𝒴𝓨𝔜𝕐𝖄𝖸𝗬𝘠𝙔𝚈]","y"],["[ａ𝐚𝑎𝒂𝒶𝓪𝔞𝕒𝖆𝖺𝗮𝘢𝙖𝚊]","a"],["[ｂ𝐛𝑏𝒃𝒷𝓫𝔟𝕓𝖇𝖻𝗯𝘣𝙗𝚋]","b"],["[ⅽｃ𝐜𝑐𝒄𝒸𝓬𝔠𝕔𝖈𝖼𝗰𝘤𝙘𝚌]","c"],["[ⅆⅾｄ𝐝𝑑𝒅𝒹𝓭𝔡𝕕𝖉𝖽𝗱𝘥𝙙𝚍]","d"],["[ℯⅇｅ𝐞𝑒𝒆𝓮𝔢𝕖𝖊𝖾𝗲𝘦𝙚𝚎]","e"],["[ℎｈ𝐡𝒉𝒽𝓱𝔥𝕙𝖍𝗁𝗵𝘩𝙝𝚑]","h"],["[ℹⅈⅰｉ𝐢𝑖𝒊𝒾𝓲𝔦𝕚𝖎𝗂𝗶𝘪𝙞𝚒]","i"],["[ⅱ]","ii"],["[ⅲ]","iii"],["[ｋ𝐤𝑘𝒌𝓀𝓴𝔨𝕜𝖐𝗄𝗸𝘬𝙠𝚔]","k"],["[ⅿｍ𝐦𝑚𝒎𝓂𝓶𝔪𝕞𝖒𝗆𝗺𝘮𝙢𝚖]","m"],["[ｎ𝐧𝑛𝒏𝓃𝓷𝔫𝕟𝖓𝗇𝗻𝘯𝙣𝚗]","n"],["[ℴｏ𝐨𝑜𝒐𝓸𝔬𝕠𝖔𝗈𝗼𝘰𝙤𝚘]","o"],["[ｒ𝐫𝑟𝒓𝓇𝓻𝔯𝕣𝖗𝗋𝗿𝘳𝙧𝚛]","r"],["[ſｓ𝐬𝑠𝒔𝓈𝓼𝔰𝕤𝖘𝗌𝘀𝘴𝙨𝚜]","s"],["[ﬅﬆ]","st"],["[ｔ𝐭𝑡𝒕𝓉𝓽𝔱𝕥𝖙𝗍𝘁𝘵𝙩𝚝]","t"],["[ｕ𝐮𝑢𝒖𝓊𝓾𝔲𝕦𝖚𝗎𝘂𝘶𝙪𝚞]","u"],["[ｗ𝐰𝑤𝒘𝓌𝔀𝔴𝕨𝖜𝗐𝘄𝘸𝙬𝚠]","w"],["[ｙ𝐲𝑦𝒚𝓎𝔂𝔶𝕪𝖞𝗒𝘆𝘺𝙮𝚢]","y"],["[ŉ]","''n"],["[ﹱ]","ـً"],["[ﹷ]","ـَ"],["[ﳲ]","ـَّ"],["[ﹹ]","ـُ"],["[ﳳ]","ـُّ"],["[ﹻ]","ـِ"],["[ﳴ]","ـِّ"],["[ﹽ]","ـّ"],["[ﹿ]","ـْ"],["[ﹰ]","ً"],["[ﹲ]","ٌ"],["[ﱞ]","ٌّ"],["[ﹴ]","ٍ"],["[ﱟ]","ٍّ"],["[ﹶ]","َ"],["[ﱠ]","َّ"],["[ﹸ]","ُ"],["[ﱡ]","ُّ"],["[ﹺ]","ِ"],["[ﱢ]","ِّ"],["[ﹼ]","ّ"],["[ﱣ]","ّٰ"],["[ﹾ]","ْ"],["[ẛ]","ṡ"],["[ﾞ]","゙"],["[ﾟ]","゚"],["’","''"],["‘","''"],["ʼ","''"],["‐","-"],["‑","-"],["aͤ","ä"],["oͤ","ö"],["uͤ","ü"],["Aͤ","Ä"],["Oͤ","Ö"],["Uͤ","Ü"],["ꝛ","r"],["⸗","-"],["i̇","i"],["᾽","''"],["׳","''"],["״","\""],["־","-"],["װ","וו"],["ױ","וי"],["ײ","יי"],["ٱ","ا"]],"analyses":["reprints","causes","onsets","appearances"],"shuffled":{"1880..1899":"documents","1900..1990":"documents"},"foreign":{"passages":0,"tokens":0},"documents_outside":0}', '1', '2027-01-04 15:19:17', '{"count":0,"load":0.066,"neighbourhood":0,"reprints":0,"test":0,"train":0.014,"causes":0.056,"onsets":0.01}', 'words'),
('uses', 'main', 'elmo', '{"method":"elmo","split":"1900","dim":2,"epochs":1,"negative":512,"min_count":2,"rate":0.003,"seed":1,"threads":2,"memory":2000000000,"max_uses":200,"layers":[-1],"char_dim":1,"filters":16,"highways":0,"lstm_layers":1,"joint":true,"min_tokens":10000,"no_test":false,"unit_from":"default","rule":{"max_q":0.05,"min_score":4},"count_reprints":false,"score_version":2,"version":"0.1.0-dev+3cd3cc627dfe","kernel":"avx2","repeatable":true,"corpus_hash":"1452eed01f8ad2bed16e3f09380ca3e8ad6e0697def388d356c5029b8d0a2811","fingerprint":"a64ce6b742a15b3539fb","normalisation":{"tokenized":false,"token":"form","spelling":{"version":0},"version":3},"folds":[["[\\p{Cf}\\x{34f}\\x{180b}-\\x{180f}\\x{fe00}-\\x{fe0f}\\x{e0100}-\\x{e01ef}]",""],["[０𝟎𝟘𝟢𝟬𝟶🯰]","0"],["[１𝟏𝟙𝟣𝟭𝟷🯱]","1"],["[２𝟐𝟚𝟤𝟮𝟸🯲]","2"],["[３𝟑𝟛𝟥𝟯𝟹🯳]","3"],["[４𝟒𝟜𝟦𝟰𝟺🯴]","4"],["[５𝟓𝟝𝟧𝟱𝟻🯵]","5"],["[６𝟔𝟞𝟨𝟲𝟼🯶]","6"],["[７𝟕𝟟𝟩𝟳𝟽🯷]","7"],["[８𝟖𝟠𝟪𝟴𝟾🯸]","8"],["[９𝟗𝟡𝟫𝟵𝟿🯹]","9"],["[Ａ𝐀𝐴𝑨𝒜𝓐𝔄𝔸𝕬𝖠𝗔𝘈𝘼𝙰]","a"],["[ℬＢ𝐁𝐵𝑩𝓑𝔅𝔹𝕭𝖡𝗕𝘉𝘽𝙱]","b"],["[ℂℭⅭＣ𝐂𝐶𝑪𝒞𝓒𝕮𝖢𝗖𝘊𝘾𝙲]","c"],["[ⅅⅮＤ𝐃𝐷𝑫𝒟𝓓𝔇𝔻𝕯𝖣𝗗𝘋𝘿𝙳]","d"],["[ℰＥ𝐄𝐸𝑬𝓔𝔈𝔼𝕰𝖤𝗘𝘌𝙀𝙴]","e"],["[ℋℌℍＨ𝐇𝐻𝑯𝓗𝕳𝖧𝗛𝘏𝙃𝙷]","h"],["[ℐℑⅠＩ𝐈𝐼𝑰𝓘𝕀𝕴𝖨𝗜𝘐𝙄𝙸]","i"],["[Ⅱ]","ii"],["[Ⅲ]","iii"],["[Ｋ𝐊𝐾𝑲𝒦𝓚𝔎𝕂𝕶𝖪𝗞𝘒𝙆𝙺]","k"],["[ℳⅯＭ𝐌𝑀𝑴𝓜𝔐𝕄𝕸𝖬𝗠𝘔𝙈𝙼]","m"],["[ℕＮ𝐍𝑁𝑵𝒩𝓝𝔑𝕹𝖭𝗡𝘕𝙉𝙽]","n"],["[Ｏ𝐎𝑂𝑶𝒪𝓞𝔒𝕆𝕺𝖮𝗢𝘖𝙊𝙾]","o"],["[ℛℜℝＲ𝐑𝑅𝑹𝓡𝕽𝖱𝗥𝘙𝙍𝚁]","r"],["[Ｓ𝐒𝑆𝑺𝒮𝓢𝔖𝕊𝕾𝖲𝗦𝘚𝙎𝚂]","s"],["[Ｔ𝐓𝑇𝑻𝒯𝓣𝔗𝕋𝕿𝖳𝗧𝘛𝙏𝚃]","t"],["[Ｕ𝐔𝑈𝑼𝒰𝓤𝔘𝕌𝖀𝖴𝗨𝘜𝙐𝚄]","u"],["[Ｗ𝐖𝑊𝑾𝒲𝓦𝔚𝕎𝖂𝖶𝗪𝘞𝙒𝚆]","w"],["[Ｙ𝐘𝑌𝒀𝒴𝓨𝔜𝕐𝖄𝖸𝗬𝘠𝙔𝚈]","y"],["[ａ𝐚𝑎𝒂𝒶𝓪𝔞𝕒𝖆𝖺𝗮𝘢𝙖𝚊]","a"],["[ｂ𝐛𝑏𝒃𝒷𝓫𝔟𝕓𝖇𝖻𝗯𝘣𝙗𝚋]","b"],["[ⅽｃ𝐜𝑐𝒄𝒸𝓬𝔠𝕔𝖈𝖼𝗰𝘤𝙘𝚌]","c"],["[ⅆⅾｄ𝐝𝑑𝒅𝒹𝓭𝔡𝕕𝖉𝖽𝗱𝘥𝙙𝚍]","d"],["[ℯⅇｅ𝐞𝑒𝒆𝓮𝔢𝕖𝖊𝖾𝗲𝘦𝙚𝚎]","e"],["[ℎｈ𝐡𝒉𝒽𝓱𝔥𝕙𝖍𝗁𝗵𝘩𝙝𝚑]","h"],["[ℹⅈⅰｉ𝐢𝑖𝒊𝒾𝓲𝔦𝕚𝖎𝗂𝗶𝘪𝙞𝚒]","i"],["[ⅱ]","ii"],["[ⅲ]","iii"],["[ｋ𝐤𝑘𝒌𝓀𝓴𝔨𝕜𝖐𝗄𝗸𝘬𝙠𝚔]","k"],["[ⅿｍ𝐦𝑚𝒎𝓂𝓶𝔪𝕞𝖒𝗆𝗺𝘮𝙢𝚖]","m"],["[ｎ𝐧𝑛𝒏𝓃𝓷𝔫𝕟𝖓𝗇𝗻𝘯𝙣𝚗]","n"],["[ℴｏ𝐨𝑜𝒐𝓸𝔬𝕠𝖔𝗈𝗼𝘰𝙤𝚘]","o"],["[ｒ𝐫𝑟𝒓𝓇𝓻𝔯𝕣𝖗𝗋𝗿𝘳𝙧𝚛]","r"],["[ſｓ𝐬𝑠𝒔𝓈𝓼𝔰𝕤𝖘𝗌𝘀𝘴𝙨𝚜]","s"],["[ﬅﬆ]","st"],["[ｔ𝐭𝑡𝒕𝓉𝓽𝔱𝕥𝖙𝗍𝘁𝘵𝙩𝚝]","t"],["[ｕ𝐮𝑢𝒖𝓊𝓾𝔲𝕦𝖚𝗎𝘂𝘶𝙪𝚞]","u"],["[ｗ𝐰𝑤𝒘𝓌𝔀𝔴𝕨𝖜𝗐𝘄𝘸𝙬𝚠]","w"],["[ｙ𝐲𝑦𝒚𝓎𝔂𝔶𝕪𝖞𝗒𝘆𝘺𝙮𝚢]","y"],["[ŉ]","''n"],["[ﹱ]","ـً"],["[ﹷ]","ـَ"],["[ﳲ]","ـَّ"],["[ﹹ]","ـُ"],["[ﳳ]","ـُّ"],["[ﹻ]","ـِ"],["[ﳴ]","ـِّ"],["[ﹽ]","ـّ"],["[ﹿ]","ـْ"],["[ﹰ]","ً"],["[ﹲ]","ٌ"],["[ﱞ]","ٌّ"],["[ﹴ]","ٍ"],["[ﱟ]","ٍّ"],["[ﹶ]","َ"],["[ﱠ]","َّ"],["[ﹸ]","ُ"],["[ﱡ]","ُّ"],["[ﹺ]","ِ"],["[ﱢ]","ِّ"],["[ﹼ]","ّ"],["[ﱣ]","ّٰ"],["[ﹾ]","ْ"],["[ẛ]","ṡ"],["[ﾞ]","゙"],["[ﾟ]","゚"],["’","''"],["‘","''"],["ʼ","''"],["‐","-"],["‑","-"],["aͤ","ä"],["oͤ","ö"],["uͤ","ü"],["Aͤ","Ä"],["Oͤ","Ö"],["Uͤ","Ü"],["ꝛ","r"],["⸗","-"],["i̇","i"],["᾽","''"],["׳","''"],["״","\""],["־","-"],["װ","וו"],["ױ","וי"],["ײ","יי"],["ٱ","ا"]],"analyses":["reprints","causes","onsets","appearances"],"shuffled":{"1880..1899":"documents","1900..1990":"documents"},"foreign":{"passages":0,"tokens":0},"documents_outside":0}', '2', '2027-01-04 15:19:17', '{"compare":0,"count":0,"load":0.126,"reprints":0,"test":0,"train":0.008,"causes":0.056,"onsets":0.037}', 'usages');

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
('words', '', 'barn', '1880..1899', '1900..1990', 'context', '0.013790342948873158', '-0.9555512679317137'),
('words', '', 'by', '1880..1899', '1900..1990', 'context', '0.029763266733942362', '-0.2822383352553899'),
('words', '', 'bye', '1880..1899', '1900..1990', 'context', '0.0028626111235710017', '0.7184701165131532'),
('words', '', 'cow''s', '1880..1899', '1900..1990', 'context', '0.0009306990353196154', '0.2822383352553899'),
('words', '', 'disk', '1880..1899', '1900..1990', 'context', '0.11923697068722616', '1.7048196438078076'),
('words', '', 'is', '1880..1899', '1900..1990', 'context', '0.0005276674448482233', '0.45071514897360904'),
('words', '', 'mouse', '1880..1899', '1900..1990', 'context', '0.09590359307807228', '-0.6305114024400373'),
('words', '', 'the', '1880..1899', '1900..1990', 'context', '0.016760777431349405', '-20.163025851067523'),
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
('8', '1', 'Another mouse.', 'another mouse', NULL),
('9', '1', 'The mouse of 1890 is by the hay in the barn.', 'the mouse of 1890 is by the hay in the barn', NULL),
('9', '2', 'A mouse saw the hay in the barn in 1890.', 'a mouse saw the hay in the barn in 1890', NULL),
('10', '1', 'The mouse of 1891 is by the hay in the barn.', 'the mouse of 1891 is by the hay in the barn', NULL),
('10', '2', 'A mouse saw the hay in the barn in 1891.', 'a mouse saw the hay in the barn in 1891', NULL),
('11', '1', 'The mouse of 1892 is by the hay in the barn.', 'the mouse of 1892 is by the hay in the barn', NULL),
('11', '2', 'A mouse saw the hay in the barn in 1892.', 'a mouse saw the hay in the barn in 1892', NULL),
('12', '1', 'The mouse of 1893 is by the hay in the barn.', 'the mouse of 1893 is by the hay in the barn', NULL),
('12', '2', 'A mouse saw the hay in the barn in 1893.', 'a mouse saw the hay in the barn in 1893', NULL),
('13', '1', 'The mouse of 1894 is by the hay in the barn.', 'the mouse of 1894 is by the hay in the barn', NULL),
('13', '2', 'A mouse saw the hay in the barn in 1894.', 'a mouse saw the hay in the barn in 1894', NULL),
('14', '1', 'The mouse of 1895 is by the hay in the barn.', 'the mouse of 1895 is by the hay in the barn', NULL),
('14', '2', 'A mouse saw the hay in the barn in 1895.', 'a mouse saw the hay in the barn in 1895', NULL),
('15', '1', 'The mouse of 1896 is by the hay in the barn.', 'the mouse of 1896 is by the hay in the barn', NULL),
('15', '2', 'A mouse saw the hay in the barn in 1896.', 'a mouse saw the hay in the barn in 1896', NULL),
('16', '1', 'The mouse of 1897 is by the hay in the barn.', 'the mouse of 1897 is by the hay in the barn', NULL),
('16', '2', 'A mouse saw the hay in the barn in 1897.', 'a mouse saw the hay in the barn in 1897', NULL),
('17', '1', 'The mouse of 1898 is by the hay in the barn.', 'the mouse of 1898 is by the hay in the barn', NULL),
('17', '2', 'A mouse saw the hay in the barn in 1898.', 'a mouse saw the hay in the barn in 1898', NULL),
('18', '1', 'The mouse of 1899 is by the hay in the barn.', 'the mouse of 1899 is by the hay in the barn', NULL),
('18', '2', 'A mouse saw the hay in the barn in 1899.', 'a mouse saw the hay in the barn in 1899', NULL),
('19', '1', 'The mouse of 1900 is by the disk on the screen.', 'the mouse of 1900 is by the disk on the screen', NULL),
('19', '2', 'A mouse saw the disk on the screen in 1900.', 'a mouse saw the disk on the screen in 1900', NULL),
('20', '1', 'The mouse of 1901 is by the disk on the screen.', 'the mouse of 1901 is by the disk on the screen', NULL),
('20', '2', 'A mouse saw the disk on the screen in 1901.', 'a mouse saw the disk on the screen in 1901', NULL),
('21', '1', 'The mouse of 1902 is by the disk on the screen.', 'the mouse of 1902 is by the disk on the screen', NULL),
('21', '2', 'A mouse saw the disk on the screen in 1902.', 'a mouse saw the disk on the screen in 1902', NULL),
('22', '1', 'The mouse of 1903 is by the disk on the screen.', 'the mouse of 1903 is by the disk on the screen', NULL),
('22', '2', 'A mouse saw the disk on the screen in 1903.', 'a mouse saw the disk on the screen in 1903', NULL),
('23', '1', 'The mouse of 1904 is by the disk on the screen.', 'the mouse of 1904 is by the disk on the screen', NULL),
('23', '2', 'A mouse saw the disk on the screen in 1904.', 'a mouse saw the disk on the screen in 1904', NULL),
('24', '1', 'The mouse of 1905 is by the disk on the screen.', 'the mouse of 1905 is by the disk on the screen', NULL),
('24', '2', 'A mouse saw the disk on the screen in 1905.', 'a mouse saw the disk on the screen in 1905', NULL),
('25', '1', 'The mouse of 1906 is by the disk on the screen.', 'the mouse of 1906 is by the disk on the screen', NULL),
('25', '2', 'A mouse saw the disk on the screen in 1906.', 'a mouse saw the disk on the screen in 1906', NULL),
('26', '1', 'The mouse of 1907 is by the disk on the screen.', 'the mouse of 1907 is by the disk on the screen', NULL),
('26', '2', 'A mouse saw the disk on the screen in 1907.', 'a mouse saw the disk on the screen in 1907', NULL),
('27', '1', 'The mouse of 1908 is by the disk on the screen.', 'the mouse of 1908 is by the disk on the screen', NULL),
('27', '2', 'A mouse saw the disk on the screen in 1908.', 'a mouse saw the disk on the screen in 1908', NULL),
('28', '1', 'The mouse of 1909 is by the disk on the screen.', 'the mouse of 1909 is by the disk on the screen', NULL),
('28', '2', 'A mouse saw the disk on the screen in 1909.', 'a mouse saw the disk on the screen in 1909', NULL);

INSERT INTO shifts VALUES
('words', '', 'the', '1880..1899', '1900..1990', '-0.8184029226815992', '4.545454545454545'),
('words', '', 'is', '1880..1899', '1900..1990', '0.024064746362632655', '3.0769230769230766'),
('words', '', 'by', '1880..1899', '1900..1990', '-0.005890496277459732', '3.0769230769230766'),
('words', '', 'barn', '1880..1899', '1900..1990', '-0.03340827565229647', '2.23728813559322'),
('words', '', 'disk', '1880..1899', '1900..1990', '0.07531902817876457', '2.23728813559322'),
('words', '', 'mouse', '1880..1899', '1900..1990', '-0.020124147466797446', '2.0'),
('words', '', 'cow''s', '1880..1899', '1900..1990', '0.01717922914666957', '2.0'),
('words', '', 'bye', '1880..1899', '1900..1990', '0.035007685025614965', '2.0'),
('uses', '', 'mouse', '1880..1899', '1900..1990', '0.0921371579170227', '2.0'),
('uses', '', 'barn', '1880..1899', '1900..1990', '-5.960464477539063e-08', '2.4000000000000004'),
('uses', '', 'disk', '1880..1899', '1900..1990', '5.960464477539063e-08', '2.4000000000000004');

INSERT INTO spelling_files VALUES
('main', '1', '/study/spelling.csv', '[{"variant":"bye","form":"by","place":"spelling.csv, line 1"}]');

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
('uses', '', '1880..1899', 'mouse', '1', '1', '4', '9', '[-0.005153049, -0.018815229, -0.038620163, -0.050875135]', '1', '0.9998423924635315', '1', NULL),
('uses', '', '1880..1899', 'mouse', '2', '1', '4', '9', '[-0.005153049, -0.018815229, -0.056796696, -0.019715726]', '1', '0.8201425019811457', '2', NULL),
('uses', '', '1900..1990', 'mouse', '3', '1', '4', '9', '[-0.005153049, -0.018815229, -0.012329626, -0.066133715]', '1', '0.8865001421550707', '3', NULL),
('uses', '', '1900..1990', 'mouse', '4', '1', '4', '9', '[-0.005153049, -0.018815229, -0.03617877, -0.061412774]', '1', '0.9923209915958555', '4', NULL),
('uses', '', '1880..1899', 'barn', '1', '1', '20', '24', '[0.004325301, -0.0035544862, -0.0021508106, -0.04734415]', '1', '0.9963917410562071', '5', NULL),
('uses', '', '1880..1899', 'barn', '1', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997748653234053', '6', NULL),
('uses', '', '1880..1899', 'barn', '2', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997748653234053', '7', NULL),
('uses', '', '1900..1990', 'barn', '3', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997748653234053', '8', NULL),
('uses', '', '1900..1990', 'barn', '4', '2', '17', '21', '[0.004324833, 0.0019514614, -0.0021508106, -0.04734415]', '1', '0.9997748653234053', '9', NULL),
('uses', '', '1880..1899', 'disk', '1', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166972326686', '10', NULL),
('uses', '', '1880..1899', 'disk', '2', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166972326686', '11', NULL),
('uses', '', '1900..1990', 'disk', '3', '1', '20', '24', '[0.0010448936, 0.007090554, 0.021071196, 0.000981658]', '1', '0.804549252945002', '12', NULL),
('uses', '', '1900..1990', 'disk', '3', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166972326686', '13', NULL),
('uses', '', '1900..1990', 'disk', '4', '3', '4', '8', '[6.1705923e-06, 0.0061555454, 0.021948889, -0.020744208]', '1', '0.9889166972326686', '14', NULL);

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
