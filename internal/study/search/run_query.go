package search

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/params"
	"lexshift/internal/say"
	"lexshift/store"
)

// RunTexts is how a run read its texts, which decides what a query means in it.
type RunTexts struct {
	name, corpus string
	params       params.Run
	reading      tokenise.Reading
	formsOf      func(word string) []string
	// words is SQL for the run's words and forms, in the columns word and count.
	words string
}

// ReadRunTexts returns how a run read its texts.
func ReadRunTexts(ctx context.Context, db *store.DB, name string) (*RunTexts, error) {
	corpora, err := db.Strings(ctx, "SELECT coalesce(corpus, '') FROM runs WHERE run = ?", name)
	if err != nil {
		return nil, err
	} else if corpora == nil {
		return nil, unanswerablef("there is no run %q", name)
	}
	r := &RunTexts{name: name, corpus: corpora[0]}
	if r.params, err = db.Params(ctx, name); err != nil {
		return nil, err
	}
	r.reading.Phrases = tokenise.NewPhrases(r.params.Phrases)
	r.words = fmt.Sprintf(`(SELECT word, count FROM vocabulary WHERE run = %[1]s AND NOT contains(word, ' ')
		UNION ALL SELECT unnest(string_split(word, ' ')), count FROM vocabulary WHERE run = %[1]s AND contains(word, ' ')
		UNION ALL SELECT unnest([form, word]), 0 FROM word_forms WHERE run = %[1]s)`, store.Literal(name))
	r.reading.Forms, err = db.WordForms(ctx, name)
	r.formsOf = r.reading.Forms.Inverse()
	return r, err
}

// FormsOf returns the stored tokens that a single word stands for in the run.
func (r *RunTexts) FormsOf(word string) []string { return r.formsOf(word) }

// meaning is what a query means in a run. For a word of the run it has only the Found.
type meaning struct {
	Found
	spelt     query.Query
	sequences []sequence
	resolver  *resolver
	ofRun     map[string]bool // the words that were looked up and are the run's, or forms of those
}

// interpret holds the one rule for what a query means in a run. It counts nothing, and its matcher takes stored tokens.
//
// A query that is a word of the run stands for that word. In any other, each plain word stands for all the forms that the run
// reads as its word, and a pattern for the forms that it matches. Those count inside the run's phrases too.
func (r *RunTexts) interpret(ctx context.Context, db *store.DB, q Query) (m meaning, err error) {
	if !q.Regex || regexp.QuoteMeta(q.Text) == q.Text {
		if word, err := r.wordOf(ctx, db, q.Text, false); err != nil || word != "" {
			return r.asWord(word, nil), err
		}
	}
	parsed, err := query.Parse(q.Text, q.Regex)
	if err != nil {
		return m, BadQuery{err}
	}
	if !strings.ContainsAny(q.Text, query.QuotationMarks) {
		if list, err := r.asList(ctx, db, parsed); err != nil {
			return m, err
		} else if list != nil {
			m.remark(`%q is read as a list, since the run joined a phrase of it. For choices within a phrase, type it in quotation marks.`, q.Text)
			parsed = list
		}
	}
	m.ofRun = map[string]bool{}
	m.resolver = resolverOf(r.corpus, r.params.Normalisation, r.lookUp(db, m.ofRun))
	hasForms := false
	m.resolver.allForms = func(word string) (forms filling) {
		for _, form := range r.formsOf(word) {
			forms = append(forms, store.IndexedWord{Word: form})
			m.ofRun[form] = m.ofRun[form] || m.ofRun[word]
			hasForms = hasForms || form != word
		}
		return forms
	}
	if m.spelt, m.sequences, err = m.resolver.resolve(ctx, parsed); err != nil {
		return m, err
	}
	if plain := m.spelt[0].PlainText(); plain != "" && len(m.spelt) == 1 {
		if word, err := r.wordOf(ctx, db, plain, true); err != nil || word != "" {
			return r.asWord(word, m.resolver.respelt), err
		}
	}
	m.Name, m.matcher, m.tokeniser = m.spelt.String(), matcherOf(m.sequences), m.resolver.tokeniser
	list, err := r.asList(ctx, db, m.spelt)
	if list != nil && len(m.spelt) == 1 { // so that the name can be typed again
		m.Name = `"` + strings.Trim(m.Name, `"`) + `"`
	}
	m.remarks = append(m.remarks, m.resolver.respelt...)
	if hasForms {
		m.remark("In %s, each word stands for all the forms that the run %s reads as it.", m.Name, r.name)
	}
	if around := r.phrasesAround(m.matcher); around != nil {
		m.remark("%s counts the uses within %s too, unlike a single word of the run %s.", m.Name, say.Some(around), r.name)
	}
	return m, err
}

func (m *meaning) remark(format string, args ...any) {
	m.remarks = append(m.remarks, fmt.Sprintf(format, args...))
}

// mayBeInRun reports whether the run has a word for each slot of one of some sequences.
func (m *meaning) mayBeInRun(sequences []sequence) bool {
	isLacking := func(words filling) bool {
		return words != nil && !slices.ContainsFunc(words, func(w store.IndexedWord) bool { return m.ofRun[w.Word] })
	}
	return slices.ContainsFunc(sequences, func(s sequence) bool { return !slices.ContainsFunc(s, isLacking) })
}

// lookUp returns what looks among the words of the run and those that its corpus has now. It marks those of the run.
func (r *RunTexts) lookUp(db *store.DB, ofRun map[string]bool) wordLookUp {
	return func(ctx context.Context, condition string, args ...any) ([]store.IndexedWord, error) {
		var words filling
		var w store.IndexedWord
		statement := "SELECT word, greatest(sum(count), 1)::BIGINT FROM " + r.words + " WHERE " + condition + " GROUP BY word"
		err := db.Each(ctx, statement, args, []any{&w.Word, &w.Uses}, func() error {
			words = append(words, w)
			ofRun[w.Word] = true
			return nil
		})
		if err != nil {
			return nil, err
		}
		inCorpus, err := db.IndexedWords(ctx, r.corpus, condition, args...)
		others := slices.DeleteFunc(inCorpus, func(w store.IndexedWord) bool { return ofRun[w.Word] })
		return append(words, others...).distinct(), err
	}
}

// wordOf returns the word of the run that a text is or is a form of, or "" if there is none.
func (r *RunTexts) wordOf(ctx context.Context, db *store.DB, text string, orForm bool) (string, error) {
	if orForm {
		words, err := db.FindWords(ctx, r.name, []string{text})
		if err != nil {
			return "", err
		}
		text = words[0]
	}
	words, err := db.Strings(ctx, "SELECT word FROM vocabulary WHERE run = ? AND "+store.WordAmong([]string{text})+" LIMIT 1", r.name)
	return cmp.Or(words...), err
}

// asWord returns what finds a word of the run, in all the forms that the run reads as it.
func (r *RunTexts) asWord(word string, remarks []string) meaning {
	var slots []query.Words
	for token := range strings.SplitSeq(word, " ") {
		forms := query.Words{}
		for _, form := range r.formsOf(token) {
			forms[form] = true
		}
		slots = append(slots, forms)
	}
	tokeniser := tokenise.New(r.params.Normalisation)
	return meaning{Found: Found{Name: word, matcher: query.Matcher{slots}, tokeniser: tokeniser, remarks: remarks, isRunWord: true}}
}

// asList returns a query that has choices within a phrase as if each comma parted whole alternatives, as in civil war,train.
// It returns nil unless each of those is a word of the run, and so one of them a phrase that the run joined.
func (r *RunTexts) asList(ctx context.Context, db *store.DB, q query.Query) (list query.Query, err error) {
	hasChoices := false
	for _, phrase := range q {
		list = append(list, nil)
		for _, slot := range phrase {
			for i, term := range slot {
				if i > 0 {
					list = append(list, nil)
					hasChoices = hasChoices || len(phrase) > 1
				}
				list[len(list)-1] = append(list[len(list)-1], query.Slot{term})
			}
		}
	}
	if !hasChoices || len(r.params.Phrases) == 0 {
		return nil, nil
	}
	for _, part := range list {
		if word, err := r.wordOf(ctx, db, part.PlainText(), true); err != nil || word == "" {
			return nil, err
		}
	}
	return list, nil
}

// phrasesAround returns the run's phrases of which a matcher takes a part.
func (r *RunTexts) phrasesAround(matcher query.Matcher) (around []string) {
	for _, phrase := range r.params.Phrases {
		words := strings.Split(phrase, " ")
		takesPart := false
		for i, word := range words {
			for _, form := range r.formsOf(word) {
				spans := matcher.Spans(slices.Concat(words[:i], []string{form}, words[i+1:]))
				takesPart = takesPart || spans != nil && spans[0].End-spans[0].Start < len(words)
			}
		}
		if takesPart {
			around = append(around, phrase)
		}
	}
	return around
}
