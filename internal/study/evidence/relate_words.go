package evidence

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/store"
)

// RelateWords is the queries of a RelateQuery as they were typed. In any that is no regular expression, + joins forms as a comma does.
type RelateWords struct {
	Words       []string
	To, Against string
	IsRegex     bool
	Sense       string // unless empty, that sense of its entry to which the one word keeps; the poles keep all their uses
}

// Take sets the words and the poles of a question that has its run and its steps, and notes what they match.
// A list with a word that the corpus lacks is left out, and as a pole is an error, since the rest would stand for something else.
// The error names what is wrong with the words and with each pole.
func (q *RelateQuery) Take(ctx context.Context, db *store.DB, typed RelateWords, report progress.Reporter) error {
	to, toErr := q.askPole(ctx, db, "--to", typed.To, typed.IsRegex, report)
	q.To = to
	var againstErr error
	if strings.TrimSpace(typed.Against) != "" {
		q.Against, againstErr = q.askPole(ctx, db, "--against", typed.Against, typed.IsRegex, report)
	}
	asked, wordsErr := q.ask(ctx, db, typed.Words, typed.IsRegex, typed.Sense, report)
	if err := errors.Join(wordsErr, toErr, againstErr); err != nil {
		return err
	}
	q.Words = asked.Words
	if both := q.atBothEnds(); len(both) > 0 {
		return Unavailablef("%s is at both ends of the axis; leave it out of one", say.Some(both))
	}
	return nil
}

// askPole returns the name of the query that a flag gave, and adds its forms to the words of the poles.
func (q *RelateQuery) askPole(ctx context.Context, db *store.DB, flag, typed string, isRegex bool, report progress.Reporter) (string, error) {
	pole, err := q.ask(ctx, db, []string{typed}, isRegex, "", report)
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	words, err := pole.RunWords(ctx, db, q.Run)
	q.poleWords = append(q.poleWords, words...)
	return pole.Words[0], err
}

// ask is AskSense for some of the question's queries, whose items it adds.
func (q *RelateQuery) ask(ctx context.Context, db *store.DB, typed []string, isRegex bool, sense string, report progress.Reporter) (Asked, error) {
	typed, err := plusesAsCommas(ctx, db, q.Run, typed, isRegex)
	if err != nil {
		return Asked{}, err
	}
	asked, err := AskSense(ctx, db, q.Run, typed, isRegex, sense)
	if err != nil {
		return asked, err
	}
	if q.Every == "" { // steps take the texts between the run's periods too
		asked = asked.InRun()
	}
	asked.Words = slices.DeleteFunc(asked.Words, func(word string) bool {
		about := asked.about[word]
		if about == nil || about.lacking == nil {
			return false
		}
		asked.Unknown = append(asked.Unknown, errors.Join(about.lacking...))
		return true
	})
	maps.Copy(asked.Items, q.items)
	q.items = asked.Items
	return asked, asked.Report(report)
}

// plusesAsCommas returns the queries with a comma for each +, but for any that the run has as a word, such as c++.
func plusesAsCommas(ctx context.Context, db *store.DB, run string, typed []string, isRegex bool) ([]string, error) {
	typed = slices.Clone(typed)
	for i, text := range typed {
		if isRegex || !strings.Contains(text, "+") {
			continue
		}
		word, err := db.FindWord(ctx, run, text)
		if _, isUnknown := errors.AsType[store.UnknownWord](err); err != nil && !isUnknown {
			return nil, err
		}
		if !strings.Contains(word, "+") {
			typed[i] = strings.ReplaceAll(text, "+", ",")
		}
		if strings.Contains(typed[i], " ") { // then it joins whole phrases
			typed[i] = strings.ReplaceAll(text, "+", ", ")
		}
	}
	return typed, nil
}

// atBothEnds returns the forms that both poles have.
func (q *RelateQuery) atBothEnds() (both []string) {
	formsOf := func(pole string) []string {
		if item, isItem := q.items[pole]; isItem {
			return item.Forms
		}
		return []string{pole}
	}
	against := slices.Sorted(slices.Values(formsOf(q.Against)))
	for _, form := range formsOf(q.To) {
		if _, found := slices.BinarySearch(against, form); found {
			both = append(both, form)
		}
	}
	return both
}
