package evaluation

import (
	"context"
	"fmt"
	"math"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/rule"
	"lexshift/internal/say"
	"lexshift/store"
)

// Task says what to answer in a shared task such as SemEval-2020 Task 1.
type Task struct {
	store.Pair
	Rule rule.Change // to the run's own rule
	// Words are spelt as the task spells them, since its scorer looks them up so. Nil takes the run's targets.
	Words []string
}

// Answers is the text of the files to hand in. Each has a line for every word, with a tab before its answer.
type Answers struct {
	Binary string // 1 if the word changed, and else 0
	Graded string // its score
}

// Answer returns a run's answers to a task. Since a task wants every word, one without a score gets 0, and is reported.
func Answer(ctx context.Context, db *store.DB, task Task, report progress.Reporter) (answers Answers, err error) {
	if task.Words == nil {
		if task.Words, err = db.Targets(ctx, task.Run); err != nil {
			return answers, err
		}
	}
	if task.Words == nil {
		return answers, fmt.Errorf("the run %s has no targets; name the task's words with --words FILE", task.Run)
	}
	of := store.RankingOf{Pair: task.Pair}
	if of.Words, err = db.FindWords(ctx, task.Run, task.Words); err != nil {
		return answers, err
	}
	if of.Rule, err = changedRule(ctx, db, task.Run, task.Rule); err != nil {
		return answers, err
	}
	ranked, err := inListOrder(ctx, db, of)
	if err != nil {
		return answers, err
	}
	return answersOf(task.Words, ranked, report)
}

// answersOf returns the answers for some words, given the row of the ranking for each.
func answersOf(words []string, ranked []store.RankedWord, report progress.Reporter) (Answers, error) {
	var binary, graded strings.Builder
	var unscored []string
	for i, word := range words {
		r := ranked[i]
		if math.IsNaN(r.Score) {
			r.Score = 0
			unscored = append(unscored, fmt.Sprintf("%s (%s)", word, r.Note))
		} else if r.Changed == nil {
			const format = "%s has a score but no verdict (%s); give a rule that needs no test, such as --threshold mean+1sd"
			return Answers{}, fmt.Errorf(format, word, r.Note)
		}
		changed := 0
		if r.IsChanged() {
			changed = 1
		}
		fmt.Fprintf(&binary, "%s\t%d\n", word, changed)
		fmt.Fprintf(&graded, "%s\t%v\n", word, r.Score)
	}
	say.IfAny(report, "The task wants every word, so %s without a score got 0: %s.", "word", unscored)
	return Answers{Binary: binary.String(), Graded: graded.String()}, nil
}
