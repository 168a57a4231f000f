package training

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"lexshift/internal/encoded"
	"lexshift/internal/period"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/tokenise"
	"lexshift/store"
	"lexshift/training/align"
	"lexshift/training/transformer"
)

// job is a run in memory, between reading the database and writing to it.
type job struct {
	Settings
	report           progress.Reporter
	documents        []store.Document // those in some period; text has them in the same order
	text             encoded.Text
	periods          []store.Period
	pairs            []period.Pair
	leftOut          []string // periods too thin to train on
	rules            tokenise.Rules
	targets, phrases []string
	targetsGiven     bool // by the user, and not by the corpus
	method           method

	file        store.File
	fingerprint string
	since       string // the position of the newest run when the command was first given
	stored      string // the name of the run, if the database has it already
	plan        plan
	atOnce      int  // tasks under way
	mustKeep    bool // whether a task's results are for another process
	seconds     map[string]float64

	tied         bool // words other than the targets have one vector for all periods
	losses       []store.Loss
	blind        align.Space       // the model of all periods, for the context test
	shuffled     map[string]string // what the test shuffled, by period
	measurements []store.Measurement

	uses    []use // in order of word and period
	models  []store.Model
	encoder *transformer.Facts
}

func (j *job) load(ctx context.Context, db *store.DB) (err error) {
	if j.method, err = findMethod(j.Method); err == nil && j.method.recall != nil {
		err = j.method.recall(j, ctx, db)
	}
	if err = cmp.Or(err, j.takeCandidates(ctx, db)); err != nil {
		return err
	}
	j.targetsGiven = j.Words != nil
	if j.Corpus, err = db.FindCorpus(ctx, j.Corpus); err != nil {
		return err
	}
	corpus, err := db.Corpus(ctx, j.Corpus)
	if err != nil {
		return err
	}
	if j.rules = corpus.Rules; j.Words == nil {
		j.Words = corpus.Targets
	}
	if corpus.Marked && j.Spec == (period.Spec{}) {
		j.By = "grouping" // DWUG's name for a period
	}
	if err := cmp.Or(j.slice(ctx, db), j.takeFingerprint(), j.recallSince(ctx, db)); err != nil {
		return err
	}
	if j.stored, err = j.findStored(ctx, db); err != nil || j.stored != "" {
		return err
	}
	if _, err := db.FreeRunName(ctx, j.Name, j.Method); err != nil {
		return err
	}
	if j.text, err = db.Text(ctx, j.documents); err != nil {
		return err
	}
	if err = j.findWords(); err == nil && j.method.ofUses {
		err = j.sampleUses(ctx, db)
	}
	return err
}

// slice sets the periods and their documents.
func (j *job) slice(ctx context.Context, db *store.DB) error {
	selected, paths, err := db.Documents(ctx, store.Selection{Corpus: j.Corpus, Paths: j.Paths, Where: j.Where, By: j.By, Unit: j.Unit})
	if err != nil {
		return err
	}
	outlines := make([]period.Document, len(selected))
	for i, document := range selected {
		outlines[i] = document.Document
	}
	periods, err := period.Slice(j.Spec, outlines, paths, j.report)
	if err != nil {
		return err
	}
	if periods, j.leftOut, err = period.DropThin(j.Spec, periods, int64(j.MinTokens), j.report); err != nil {
		return err
	}
	if j.pairs, err = period.Pairs(periods); err != nil {
		return err
	}
	for _, p := range periods {
		for i, document := range p.Documents {
			p.Documents[i], j.documents = len(j.documents), append(j.documents, selected[document])
		}
		j.periods = append(j.periods, store.Period{Period: p})
	}
	return nil
}

// tally counts each period's words, and refuses a period that has nothing to train.
func (j *job) tally() (err error) {
	for i := range j.periods {
		p := &j.periods[i]
		if p.Tally, err = j.text.Tally(p.Documents); err != nil {
			return err
		}
		words := len(j.frequentWords(p.Tally.Uses))
		if j.method.ofUses {
			j.report.Note("Period %s: %s, %s.", p.Name, say.Count(len(p.Documents), "document"), say.Count(p.Tokens, "token"))
			continue
		}
		if words < 2 {
			return fmt.Errorf("the period %s is too small to train on: %s, and %s with the %d uses that --min-count asks; use longer periods or a lower --min-count",
				p.Name, say.Count(p.Tokens, "token"), say.Count(words, "word"), j.MinCount)
		}
		j.report.Note("Period %s: %s, %s, %s with a vector.", p.Name, say.Count(len(p.Documents), "document"), say.Count(p.Tokens, "token"), say.Count(words, "word"))
	}
	j.reportPhrases()
	return nil
}

func (j *job) tokens() (tokens int64) {
	for _, p := range j.periods {
		tokens += p.Tokens
	}
	return tokens
}

// frequentWords returns the ids of the words that get a vector, the most frequent first so that they share cache.
func (j *job) frequentWords(uses []int64) (ids []int32) {
	for id, n := range uses {
		if n >= int64(j.MinCount) {
			ids = append(ids, int32(id))
		}
	}
	slices.SortFunc(ids, func(a, b int32) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), cmp.Compare(a, b)) })
	return ids
}

// rowsOf inverts a list of word ids: it gives each id's place in the list, or -1.
func rowsOf(ids []int32, words int) []int32 {
	rows := slices.Repeat([]int32{-1}, words)
	for row, id := range ids {
		rows[id] = int32(row)
	}
	return rows
}

// seedFor derives a task's seed from the run's seed and labels that tell the task from all others.
func (j *job) seedFor(labels ...any) uint64 {
	hash := fnv.New64a()
	_, _ = fmt.Fprintln(hash, j.Seed, labels)
	return hash.Sum64()
}
