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
