package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/pflag"

	"lexshift/internal/study/evaluation"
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

// writeAnswers writes the files of SemEval-2020 Task 1: which words changed under task1, and by how much under task2.
func (e *export) writeAnswers(ctx context.Context, cl *call, db *store.DB, run string) error {
	words, err := e.answers.encoding.readWords(cl, e.answers.wordsFile)
	if err != nil {
		return err
	}
	pairs, err := e.answers.pairs.choose(ctx, db, run, evidence.OfWholeRun())
	if err != nil {
		return err
	}
	if len(pairs) > 1 || e.period != "" {
		const format = "an answer is for one model and pair of periods; choose with --model, --from and --to, as in --from %s --to %s"
		return fmt.Errorf(format, pairs[0].A, pairs[0].B)
	}
	task := evaluation.Task{Pair: pairs[0], Rule: e.answers.rule.Change, Words: words}
	answers, err := evaluation.Answer(ctx, db, task, cl.report)
	if err != nil {
		return err
	}
	described, err := evidence.DescribeRun(ctx, db, run)
	if err != nil {
		return err
	}
	name := unfitForName.ReplaceAllString(cmp.Or(e.answers.language, described.Corpus, run), "_") + ".txt"
	if err := e.files.Write(filepath.Join(e.path, "task1", name), writingText(answers.Binary)); err != nil {
		return err
	}
	return e.files.Write(filepath.Join(e.path, "task2", name), writingText(answers.Graded))
}

// writingText returns a function that writes a text.
func writingText(text string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	}
}
