package training

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"

	"lexshift/internal/analysis"
	"lexshift/internal/disk"
	"lexshift/internal/encoded"
	"lexshift/internal/invocation"
	"lexshift/internal/params"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/study/sample"
	"lexshift/store"
	"lexshift/training/internal/work"
)

// prepared is a run that is ready to be trained, unless it is stored already. Close its run.
type prepared struct {
	input
	fingerprints
	work   work.Folder
	stored string // the run's name, if the database has it; its text is then not read
	// lacksFindings says that the stored run is still to get its causes and onsets.
	lacksFindings bool
	leftOut       []string // the periods too thin to train on
	ingests       []invocation.Command
	warnings      *progress.Warnings
	// ingestWarnings is what the ingests found to doubt in the run's texts.
	ingestWarnings []string
}

// prepare reads from the database all that a run needs. since is the work.Folder's, or nil if this command is to find it out.
func (b *Batch) prepare(ctx context.Context, db *store.DB, s Settings, since *int, report progress.Reporter) (p prepared, err error) {
	file := b.File
	p.warnings = &progress.Warnings{Reporter: report}
	if p.input, err = resolve(ctx, db, s, report); err != nil {
		return p, err
	}
	p.warn, p.scratch = p.warnings, filepath.Dir(disk.WorkFolder(file.Path))
	rules := p.run.Rules
	if p.run, p.leftOut, err = selectPeriods(ctx, db, p.Settings, p.report, p.warn); err != nil {
		return p, err
	}
	p.run.Rules = rules
	if p.UnitFrom == params.DefaultUnit && !slices.ContainsFunc(p.run.Documents, func(d analysis.Document) bool { return d.Unit != "" }) {
		p.Unit = "" // the corpus knows authors, but none of these texts
	}
	p.Shards = cmp.Or(p.Shards, p.shardsFor(&p.run))
	if p.fingerprints, err = takeFingerprints(&p.input); err != nil {
		return p, err
	}
	// The name is part of the folder's, so that a command that differs only in the name does not clear it.
	p.folder = filepath.Join(disk.WorkFolder(file.Path), fmt.Sprintf("%s-%08x", p.fingerprint, crc32.ChecksumIEEE([]byte(p.Name))))
	p.access = disk.AccessOf(file.Path)
	p.work = work.Folder{Path: p.folder, Access: p.access, Wait: file.Wait, Report: p.report, Warn: p.warn}
	if kept, found := p.work.KeptSince(); since != nil {
		p.work.Since = *since
	} else if found {
		p.work.Since = kept
	} else if p.work.Since, err = db.NewestPosition(ctx); err != nil {
		return p, err
	}
	if p.stored, err = db.RunWithFingerprint(ctx, p.fingerprint, p.Name, p.work.Since); err != nil {
		return p, err
	}
	if p.stored != "" {
		recorded, err := db.Params(ctx, p.stored)
		p.lacksFindings = recorded.LacksFindings()
		return p, err
	}
	if _, err := db.FreeRunName(ctx, p.Name, p.Method); err != nil {
		return p, err
	}
	if p.ingests, err = db.Ingests(ctx, p.Corpus); err != nil {
		return p, err
	}
	if p.ingestWarnings, err = db.IngestWarnings(ctx, p.Corpus, p.run.Documents, p.Paths); err != nil {
		return p, err
	}
	if err := compareWithLike(ctx, db, &p.input); err != nil {
		return p, err
	}
	if p.run.Text, err = b.readText(ctx, db, &p); err != nil {
		return p, err
	}
	if err := seekForeign(ctx, db, &p.input); err != nil {
		return p, err
	}
	if err := joinForms(ctx, db, &p.input); err != nil {
		return p, err
	}
	return p, chooseWords(ctx, db, &p.input)
}

// readText returns a run's text: from its work folder if it was left there, or else from the database. Close it, also after an error.
func (b *Batch) readText(ctx context.Context, db *store.DB, p *prepared) (encoded.Text, error) {
	if earlier, given := b.texts[p.textKey]; given {
		p.work.LinkText(earlier)
	} else if b.keepTexts {
		if b.texts == nil {
			b.texts = map[string]work.Folder{}
		}
		b.texts[p.textKey] = p.work
	}
	text, found := p.work.KeptText(p.scratch)
	if found {
		return text, nil
	}
	text, err := db.Text(ctx, p.run.Documents)
	if err == nil && b.keepTexts {
		err = p.work.KeepText(text)
	}
	return text, err
}

// resolve begins an input. It fills in what the settings leave to the corpus or to an earlier run.
func resolve(ctx context.Context, db *store.DB, s Settings, report progress.Reporter) (in input, err error) {
	in.report = report
	if s.method().family == eLMo && s.Model != "" {
		if s, in.reused, err = reuseELMo(ctx, db, s, report); err != nil {
			return in, err
		}
	} else if s.method().family == encoder {
		s = s.withEncoder()
	}
	if s, err = s.withCandidates(ctx, db, report); err != nil {
		return in, err
	}
	if s.Corpus, err = db.FindCorpus(ctx, s.Corpus); err != nil {
		return in, err
	}
	if s, err = s.withUnit(ctx, db); err != nil {
		return in, err
	}
	corpus, err := db.Corpus(ctx, s.Corpus)
	if err != nil {
		return in, err
	}
	if in.targetsGiven = s.Words != nil; !in.targetsGiven {
		s.Words = corpus.Targets
	}
	if corpus.Marked && s.Spec == (period.Spec{}) {
		s.By = "grouping" // DWUG's name for a period
	}
	in.Settings, in.run.Rules, in.marked = s, corpus.Rules, corpus.Marked
	return in, checkForms(&in)
}

// withUnit returns the settings with the field that the test is to shuffle by, which is "" for documents.
// Where none is given it is the author, if the corpus knows its authors and they are not what the run compares.
func (s Settings) withUnit(ctx context.Context, db *store.DB) (_ Settings, err error) {
	if s.Unit != "" {
		s.Unit, s.UnitFrom = sample.UnitField(s.Unit, ""), params.GivenUnit
	} else if !s.NoTest || s.method().ofUses() {
		s.UnitFrom = params.DefaultUnit
		s.Unit, err = db.AuthorUnit(ctx, s.Corpus)
	}
	if strings.EqualFold(s.Unit, s.By) && s.Spec == (period.Spec{By: s.By}) {
		s.Unit = ""
	}
	return s, err
}

// compareWithLike warns if a run that was asked to be like another does not have that run's texts or its kind of score.
func compareWithLike(ctx context.Context, db *store.DB, in *input) error {
	if in.Like == "" {
		return nil
	}
	earlier, err := readParams(ctx, db, "--like", in.Like)
	if err != nil {
		return err
	}
	in.likeEncoder = earlier.Encoder
	sameSpelling := earlier.Normalisation.Spelling.Version == in.run.Rules.Spelling.Version
	if earlier.CorpusHash != store.Hash(in.run.Documents) || !sameSpelling {
		in.warn.Note("The texts are not those of the run %s, since the corpus has changed or other documents are chosen, "+
			"so the result will differ.", in.Like)
		if in.Lemmas != "" && !in.Command.Has("lemmas") {
			in.warn.Note("That run has only the lemmas of the forms that the corpus had then; if texts have come since, give --lemmas again.")
		}
	}
	if present := earlier.PresentScoreVersion(settingsIn(earlier).method().ofUses()); earlier.ScoreVersion != present {
		in.warn.Note("The run %s has scores of version %d, and this one gets version %d, so they will differ.",
			in.Like, earlier.ScoreVersion, present)
	}
	return nil
}

// chooseWords joins the phrases in the input's text, and gives it its targets, and for a method that embeds uses, their sample.
func chooseWords(ctx context.Context, db *store.DB, in *input) (err error) {
	if in.run.Targets, in.run.Phrases, err = findWords(&in.run, in.Settings, in.warn); err != nil {
		return err
	}
	if err := in.run.Text.JoinPhrases(in.run.Phrases); err != nil || !in.method().ofUses() {
		return err
	}
	in.uses, err = sampleUses(ctx, db, in)
	return err
}
