package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

type answerFlags struct {
	language, wordsFile string
	pairs               pairFlags
	rule                ruleFlags
	encoding            encodingFlag
}

func (a *answerFlags) define(flags *pflag.FlagSet) {
	flags.StringVar(&a.language, "language", "", "`NAME` of the answer files (default: the corpus's)")
	flags.StringVar(&a.wordsFile, "words", "", "`FILE` of the words to answer for (default: the run's targets)")
	a.pairs.define(flags)
	a.rule.define(flags)
	a.encoding.define(flags)
}

// words returns those to answer for, as the task spells them, since its scorer looks them up so.
func (a *answerFlags) words(ctx context.Context, cl *call, db *store.DB, run string) ([]string, error) {
	typed, err := a.encoding.readWords(cl, a.wordsFile)
	if err == nil && typed == nil {
		typed, err = evidence.Targets(ctx, db, run)
	}
	if err == nil && typed == nil {
		err = fmt.Errorf("the run %s has no targets; name the task's words with --words FILE", run)
	}
	return typed, err
}

func (e *export) writeAnswers(ctx context.Context, cl *call, db *store.DB, run string) error {
	typed, err := e.answers.words(ctx, cl, db, run)
	if err != nil {
		return err
	}
	words, err := db.FindWords(ctx, run, typed)
	if err != nil {
		return err
	}
	pairs, err := e.answers.pairs.choose(ctx, db, run, evidence.OfWholeRun())
	if err != nil {
		return err
	}
	rule, err := e.answers.rule.forRun(ctx, db, run)
	if err != nil {
		return err
	}
	described, err := evidence.DescribeRun(ctx, db, run)
	if err != nil {
		return err
	}
	if len(pairs) > 1 || e.period != "" {
		return fmt.Errorf("an answer is for one model and pair of periods; choose with --model, --from and --to, as in --from %s --to %s", pairs[0].A, pairs[0].B)
	}
	ranking, err := evidence.ListedRanking(ctx, db, store.RankingOf{Pair: pairs[0], Rule: rule, Words: words})
	if err != nil {
		return err
	}
	var tasks [2]strings.Builder
	var unscored []string
	scores, calls, notes := ranking.Column("score"), ranking.Column("changed"), ranking.Column("note")
	for i, word := range typed {
		if scores[i] == nil {
			scores[i], unscored = 0, append(unscored, fmt.Sprintf("%s (%v)", word, notes[i]))
		} else if calls[i] == nil {
			return fmt.Errorf("%s has a score but no verdict (%v); give a rule that needs no test, such as --threshold mean+1sd", word, notes[i])
		}
		fmt.Fprintf(&tasks[0], "%s\t%d\n", word, map[any]int{true: 1}[calls[i]])
		fmt.Fprintf(&tasks[1], "%s\t%v\n", word, scores[i])
	}
	say.IfAny(cl.report, "The task wants every word, so %s without a score got 0: %s.", "word", unscored)
	name := unfitForName.ReplaceAllString(cmp.Or(e.answers.language, described.Corpus, run), "_") + ".txt"
	for i := range tasks {
		if err := e.files.Write(filepath.Join(e.path, fmt.Sprint("task", i+1), name), func(w io.Writer) error {
			_, err := io.WriteString(w, tasks[i].String())
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}
