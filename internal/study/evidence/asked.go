package evidence

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/sample"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// Asked is the queries of a question about a run. One that is a word of the run stands for that word. Any other is an item:
// all the forms that search.RunTexts finds for it, taken together under the query's name.
type Asked struct {
	Words []string // the words and the names of the items, each once, in the order of the queries
	Items sample.Items
	// Unknown has an error for each query that is left out.
	Unknown []error

	about map[string]*aboutItem
	// joined has, for each word that stands for several forms in a run with lemmas or stems, a sentence that names them.
	joined map[string]string
}

// aboutItem is what a reader is told of an item.
type aboutItem struct {
	forms   []search.Form
	notes   []string
	lacking []error // for each word of a list that matches nothing
	outside *OutsideRun
	isRegex bool
	isSense bool // whether its uses are those that an entry has given a sense
}

// Ask finds what some typed queries stand for in a run. One that matches nothing, or cannot be searched for, goes into Unknown.
func Ask(ctx context.Context, db *store.DB, run string, typed []string, isRegex bool) (Asked, error) {
	a := asking{db: db, run: run, isRegex: isRegex, Asked: Asked{Items: sample.Items{}, about: map[string]*aboutItem{}}}
	if len(typed) == 0 {
		return a.Asked, nil
	}
	described, err := DescribeRun(ctx, db, run)
	if err != nil {
		return a.Asked, err
	}
	a.corpus = described.Corpus
	if err := a.addAll(ctx, typed); err != nil {
		return a.Asked, err
	}
	if a.joined, err = joinedForms(ctx, db, run, a.Words); err != nil || len(a.Items) == 0 {
		return a.Asked, err
	}
	return a.Asked, a.placeItems(ctx)
}

// joinedForms returns, for each of some words that a run reads other forms as, a sentence with those forms and their uses in the corpus.
// Of many words, the first has one sentence for all.
func joinedForms(ctx context.Context, db *store.DB, run string, words []string) (map[string]string, error) {
	const shown, mostWords = 12, 20
	var word, form string
	var uses int64
	const among = "word IN (SELECT unnest(string_split($2, chr(10))))"
	args := []any{run, strings.Join(words, "\n")}
	if some, err := db.Strings(ctx, "SELECT word FROM word_forms WHERE run = $1 AND "+among+" LIMIT 1", args...); err != nil || some == nil {
		return nil, err
	}
	if len(words) > mostWords {
		note := fmt.Sprintf("In the run %s a word stands for all its forms, which the table word_forms lists.", run)
		return map[string]string{words[0]: note}, nil
	}
	listed := map[string][]string{}
	err := db.Each(ctx, `
		WITH others AS (SELECT word, form FROM word_forms WHERE run = $1 AND `+among+`)
		SELECT f.word, f.form, sum(c.count)::BIGINT AS uses
		FROM (FROM others UNION SELECT word, word FROM others WHERE word NOT IN (SELECT form FROM word_forms WHERE run = $1)) f
		JOIN word_counts c ON c.word = f.form AND c.corpus = (SELECT corpus FROM runs WHERE run = $1)
		GROUP BY ALL ORDER BY uses DESC, f.form`, args, []any{&word, &form, &uses}, func() error {
		listed[word] = append(listed[word], fmt.Sprintf("%s (%s)", form, say.Number(uses)))
		return nil
	})
	sentences := map[string]string{}
	for word, forms := range listed {
		sentences[word] = fmt.Sprintf("In the run %s, %s stands for these forms of the corpus: %s.", run, word, say.First(shown, forms))
	}
	return sentences, err
}

// AskWord returns the word of a run that was typed, for a question that takes no item. The error is an OutsideRun or a
// store.UnknownWord if the run lacks it.
func AskWord(ctx context.Context, db *store.DB, run, typed string) (string, error) {
	word, err := db.FindWord(ctx, run, typed)
	if _, isUnknown := errors.AsType[store.UnknownWord](err); !isUnknown {
		return word, err
	}
	if asked, askErr := Ask(ctx, db, run, []string{typed}, false); askErr == nil && len(asked.Items) == 1 {
		if outside := asked.about[asked.Words[0]].outside; outside != nil {
			return "", *outside
		}
	}
	return "", err
}

// InRun returns the queries without those that have no use in the run's own texts, each of which becomes an OutsideRun.
func (a Asked) InRun() Asked {
	a.Unknown = slices.Clone(a.Unknown)
	a.Words = slices.DeleteFunc(slices.Clone(a.Words), func(word string) bool {
		about := a.about[word]
		if about == nil || about.outside == nil {
			return false
		}
		a.Unknown = append(a.Unknown, *about.outside)
		return true
	})
	return a
}

// Report notes which forms each item has, and which queries are left out. If all are, it returns that as an error.
func (a Asked) Report(report progress.Reporter) error {
	if len(a.Words) == 0 {
		return errors.Join(a.Unknown...)
	}
	for _, problem := range a.Unknown {
		report.Note("Left out: %v", problem)
	}
	for _, word := range a.Words {
		if about := a.about[word]; about != nil {
			for _, note := range about.notes {
				report.Note("%s", note)
			}
		}
		if note := a.joined[word]; note != "" {
			report.Note("%s", note)
		}
	}
	return nil
}

// RunWords returns the words, and in the place of each item those words of the run that its forms are read as, the commonest first.
func (a Asked) RunWords(ctx context.Context, db *store.DB, run string) (words []string, err error) {
	if len(a.Items) == 0 {
		return a.Words, nil
	}
	var forms []string
	for _, word := range a.Words {
		if item, isItem := a.Items[word]; isItem {
			forms = append(forms, item.Forms...)
		} else {
			forms = append(forms, word)
		}
	}
	return db.Strings(ctx, `
		SELECT word FROM (
			SELECT coalesce(word, form) AS word, place
			FROM (SELECT unnest(string_split($2, chr(10))) AS form, generate_subscripts(string_split($2, chr(10)), 1) AS place)
			LEFT JOIN (FROM word_forms WHERE run = $1) USING (form))
		SEMI JOIN (FROM vocabulary WHERE run = $1) USING (word)
		GROUP BY word ORDER BY min(place)`, run, strings.Join(forms, "\n"))
}

// asking is an Asked on its way.
type asking struct {
	Asked
	db          *store.DB
	run, corpus string
	texts       *search.RunTexts // nil while every query is a word of the run
	isRegex     bool
	seen        map[string]bool // the Words
}

// mostAdvised is for how many unknown words the corpus and the run are searched for others that are spelt alike.
const mostAdvised = 20

// addAll adds each query. Plain words are looked up together, so that a long list takes few queries.
func (a *asking) addAll(ctx context.Context, typed []string) error {
	a.seen = map[string]bool{}
	spelt, inRun, err := a.lookUp(ctx, typed)
	if err != nil {
		return err
	}
	absent := slices.DeleteFunc(slices.Clone(spelt), func(word string) bool { return inRun[word] && !a.isRegex })
	var inCorpus map[string]map[int64]int64
	var isAsIndexed bool
	if len(absent) > 0 {
		if inCorpus, isAsIndexed, err = a.readTexts(ctx, absent); err != nil {
			return err
		}
	}
	tried := map[string]bool{}
	for i, word := range spelt {
		isPlain := !a.isRegex && !query.HasSigns(typed[i]) && !strings.Contains(word, " ")
		isOneForm := isPlain && !inRun[word] && slices.Equal(a.texts.FormsOf(word), []string{word})
		switch {
		case inRun[word] && !a.isRegex:
			a.add(word)
		case isPlain && tried[word]:
		case isOneForm && inCorpus[word] != nil && isAsIndexed:
			form := search.Form{Form: word, Documents: int64(len(inCorpus[word]))}
			for _, uses := range inCorpus[word] {
				form.Uses += uses
			}
			a.addItem(search.FoundInRun{Name: word, Forms: []search.Form{form}, Uses: inCorpus[word]})
		case isOneForm && inCorpus[word] == nil && len(a.Unknown) >= mostAdvised:
			a.Unknown = append(a.Unknown, store.UnknownWord{Run: a.run, Word: word})
		default:
			if err := a.addQuery(ctx, typed[i], isPlain); err != nil {
				return err
			}
		}
		tried[word] = tried[word] || isPlain
	}
	return nil
}

// readTexts sets how the run read its texts. It returns the index's uses of some words, and whether those hold for the run too.
func (a *asking) readTexts(ctx context.Context, words []string) (uses map[string]map[int64]int64, isAsIndexed bool, err error) {
	if a.texts, err = search.ReadRunTexts(ctx, a.db, a.run); err != nil {
		return nil, false, err
	}
	if uses, err = a.db.UsesByDocument(ctx, a.corpus, words); err != nil || len(uses) == 0 {
		return nil, false, err
	}
	isAsIndexed, err = a.texts.IsAsIndexed(ctx, a.db)
	return uses, isAsIndexed, err
}

// lookUp returns some typed words as the run spells them, and which of those it has.
func (a *asking) lookUp(ctx context.Context, typed []string) (spelt []string, inRun map[string]bool, err error) {
	if spelt, err = a.db.FindWords(ctx, a.run, typed); err != nil || len(spelt) == 0 {
		return nil, nil, err
	}
	const among = "SELECT DISTINCT word FROM vocabulary WHERE run = ? AND word IN (SELECT unnest(string_split(?, chr(10))))"
	present, err := a.db.Strings(ctx, among, a.run, strings.Join(spelt, "\n"))
	inRun = map[string]bool{}
	for _, word := range present {
		inRun[word] = true
	}
	return spelt, inRun, err
}

func (a *asking) add(word string) {
	if !a.seen[word] {
		a.seen[word] = true
		a.Words = append(a.Words, word)
	}
}

// addQuery adds what a query matches in the corpus, or why it is left out.
func (a *asking) addQuery(ctx context.Context, typed string, isPlain bool) error {
	if a.corpus == "" && (a.isRegex || query.HasSigns(typed)) {
		const format = "%q is a query, which needs texts, and the run %s was imported without any; name single words"
		a.Unknown = append(a.Unknown, Unavailablef(format, typed, a.run))
		return nil
	} else if a.corpus == "" {
		return a.addUnknown(ctx, &a.Unknown, typed)
	}
	found, err := a.texts.Find(ctx, a.db, search.Query{Text: typed, Regex: a.isRegex})
	_, isBad := errors.AsType[search.BadQuery](err)
	_, isAbsent := errors.AsType[search.NoMatch](err)
	switch {
	case isPlain && (isBad || isAbsent):
		return a.addUnknown(ctx, &a.Unknown, typed)
	case isBad:
		a.Unknown = append(a.Unknown, Unavailablef("%.60q cannot be searched for: %v", typed, err))
		return nil
	case isAbsent:
		a.Unknown = append(a.Unknown, Unavailable(err.Error()))
		return nil
	case err != nil || a.seen[found.Name]:
		return err
	case found.IsWord:
		a.add(found.Name)
		return nil
	}
	a.addItem(found)
	for _, word := range found.Lacking[:min(mostAdvised, len(found.Lacking))] {
		if err := a.addUnknown(ctx, &a.about[found.Name].lacking, word); err != nil {
			return err
		}
	}
	return nil
}

// addUnknown adds to a list the error for a word that the run lacks, which names those that are spelt alike.
func (a *asking) addUnknown(ctx context.Context, to *[]error, typed string) error {
	_, err := a.db.FindWord(ctx, a.run, typed)
	if _, isUnknown := errors.AsType[store.UnknownWord](err); isUnknown {
		*to = append(*to, err)
		return nil
	}
	return err
}

func (a *asking) addItem(found search.FoundInRun) {
	item := sample.Item{Uses: found.Uses}
	for _, form := range found.Forms {
		item.Forms = append(item.Forms, form.Form)
	}
	a.add(found.Name)
	a.Items[found.Name] = item
	a.about[found.Name] = &aboutItem{forms: found.Forms, notes: found.Notes, isRegex: a.isRegex}
}
