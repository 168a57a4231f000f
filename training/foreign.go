package training

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"lexshift/internal/analysis"
	"lexshift/internal/analysis/foreign"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// foreignText is the passages of a run that are in another language.
type foreignText struct {
	passages []analysis.Foreign // in the order of the text
	size     *params.Foreign    // nil if none were sought
}

// findForeign returns the passages that the sources of a run's text mark, and those that its statistics show. It says how much they are.
func findForeign(
	ctx context.Context, db *store.DB, run *analysis.Run, skip bool, threads int, warn progress.Reporter,
) (foreignText, error) {
	marked, err := markedForeign(ctx, db, run, skip, warn)
	if err != nil {
		return foreignText{}, err
	}
	found, err := unmarkedForeign(ctx, db, run, marked, threads)
	if err != nil {
		return foreignText{}, err
	}
	passages := foreign.Merge(append(marked, found...))
	describeForeign(run, passages, skip, warn)
	return foreignText{passages, &params.Foreign{Passages: len(passages), Tokens: tokensOf(passages)}}, nil
}

// markedForeign returns the passages that the sources mark, and every sentence of the documents that they give another language.
func markedForeign(ctx context.Context, db *store.DB, run *analysis.Run, skip bool, warn progress.Reporter) (marked []analysis.Foreign, err error) {
	marks, err := db.ForeignMarks(ctx, run.Documents)
	if err != nil {
		return nil, err
	}
	err = eachWritten(ctx, db, run, slices.Collect(maps.Keys(marks)), func(place analysis.Place, written foreign.Written) {
		marked = append(marked, written.Marked(place, marks[place])...)
	})
	if err != nil {
		return nil, err
	}
	own, others := foreign.OtherDocuments(run)
	markedTokens := analysis.TokensByDocument(marked)
	var names []string
	for _, document := range others {
		d := run.Documents[document]
		names = append(names, fmt.Sprintf("%s (%s)", filepath.Base(d.Source), foreign.LanguageOf(d)))
		// Under --lang, TEI has marks on all that is in another language. They spare what a mixed document has in the run's own.
		if run.Rules.Language != "" && 3*markedTokens[document] > d.Tokens {
			continue
		}
		if marked, err = foreign.AppendDocument(marked, run.Text, document); err != nil {
			return nil, err
		}
	}
	marked = foreign.Merge(marked)
	switch {
	case float64(tokensOf(marked)) > mostMarked*float64(run.Tokens()):
		warn.Note("The files mark nearly all of their text as in another language than the corpus's, so those marks are ignored; " +
			"ingest them into a new corpus, with --lang as their xml:lang has it.")
		return nil, nil
	case skip:
		say.IfAny(warn, "Left out the text of %s in another language than "+own+": %s.", "document", names)
	default:
		say.IfAny(warn, "Warning: the run takes %s in another language than "+own+" (--skip-foreign leaves that out): %s.", "document", names)
	}
	return marked, nil
}

// mostMarked is the share of a run's text beyond which marks show a mistaken --lang. Translations can be longer than their originals.
const mostMarked = 0.95

// unmarkedForeign returns the passages that the statistics of a run's text show, less the rows of names.
func unmarkedForeign(
	ctx context.Context, db *store.DB, run *analysis.Run, marked []analysis.Foreign, threads int,
) (found []analysis.Foreign, err error) {
	candidates, err := foreign.Find(ctx, foreign.TextToSearch(run, marked), threads)
	if err != nil {
		return nil, err
	}
	places := make([]analysis.Place, len(candidates))
	for i, c := range candidates {
		places[i] = c.Place
	}
	err = eachWritten(ctx, db, run, places, func(place analysis.Place, written foreign.Written) {
		for _, c := range foreign.In(candidates, place) {
			if !written.IsNames(c) {
				found = append(found, c)
			}
		}
	})
	return found, err
}

// eachWritten calls visit with each of some sentences of a run, in no order.
func eachWritten(ctx context.Context, db *store.DB, run *analysis.Run, places []analysis.Place, visit func(analysis.Place, foreign.Written)) error {
	tokeniser := tokenise.New(run.Rules)
	return db.EachSentence(ctx, run, places, func(place analysis.Place, text, tokens string) {
		visit(place, foreign.NewWritten(tokeniser, text, tokens))
	})
}

func tokensOf(passages []analysis.Foreign) (tokens int64) {
	for _, p := range passages {
		tokens += p.Tokens()
	}
	return tokens
}

// describeForeign says how much is left out, or else names the periods of which a hundredth or more could be.
func describeForeign(run *analysis.Run, passages []analysis.Foreign, skip bool, warn progress.Reporter) {
	const worthSaying = 0.01
	var shares []string
	for i, tokens := range run.TokensIn(passages) {
		p := run.Periods[i]
		if share := float64(tokens) / float64(p.Tokens); share >= worthSaying || skip && tokens > 0 {
			shares = append(shares, fmt.Sprintf("%.2f%% of %s", 100*share, p.Name))
		}
	}
	switch {
	case skip && shares == nil:
		warn.Note("No passage in another language was found, so --skip-foreign left nothing out.")
	case skip:
		warn.Note("Left out %s in another language, with %s: %s. The view foreign_passages lists them.",
			say.Count(len(passages), "passage"), say.Count(tokensOf(passages), "token"), say.Some(shares))
	case shares != nil:
		warn.Note("Passages in another language are %s. The view foreign_passages lists them, and train --skip-foreign leaves them out.", say.Some(shares))
	}
}

// seekForeign gives an input its foreign passages, unless it has no use for them, and leaves them out if its settings say so.
// The forms and phrases of its text must not be joined yet. Since Analyse reads joined forms, a run with those is searched in any case.
func seekForeign(ctx context.Context, db *store.DB, in *input) (err error) {
	if in.NoTest && !in.SkipForeign && !in.JoinsForms() {
		_, err := markedForeign(ctx, db, &in.run, false, in.warn) // for its warning of whole documents
		return err
	}
	in.foreign, err = findForeign(ctx, db, &in.run, in.SkipForeign, in.Threads, in.warn)
	if err != nil || !in.SkipForeign {
		return err
	}
	if err := in.run.LeaveOut(in.foreign.passages); err != nil {
		return err
	}
	for _, p := range in.run.Periods {
		if p.Tokens < max(int64(in.MinTokens), 1) {
			return fmt.Errorf("--skip-foreign leaves %s in the period %s, which is too few; choose other periods, or a lower --min-tokens",
				say.Count(p.Tokens, "token"), p.Name)
		}
	}
	return nil
}
