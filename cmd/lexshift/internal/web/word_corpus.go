package web

import (
	"cmp"
	"errors"
	"net/url"
	"slices"
	"strings"

	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

// corpusWordPage is what the template corpus_word shows.
type corpusWordPage struct {
	entryPart
	Word, Corpus, Counted string
	LackingRun            string // the run that was asked first, if any
	Elsewhere             []link // to the word's page in other corpora
	Frequency             picture
	First, Last, Some     []line
	Concordance, Curves   string
}

var errNoWord = evidence.Unavailable("type a word to look up")

// chooseEntry reads the address of a page about a word of a corpus. Without a corpus in it, the first that has the word is meant.
func (req *request) chooseEntry() (q evidence.EntryQuery, err error) {
	corpora, err := req.chooseCounts()
	if err != nil {
		return q, err
	}
	typed := search.Query{Text: strings.TrimSpace(req.Query.Get("word")), Regex: req.Choice.IsRegex}
	if typed.Text == "" {
		return q, errNoWord
	}
	corpus := &req.Choice.Counting.Corpus
	if req.Query.Get("corpus") == "" && len(corpora) > 1 {
		having, err := search.CorporaWith(req.ctx, req.db, typed)
		if err != nil {
			return q, err
		} else if having != nil {
			*corpus = having[0]
		}
	}
	if corpora == nil {
		return q, evidence.Unavailable("there are no texts in this study yet")
	} else if !slices.Contains(corpora, *corpus) {
		return q, evidence.Unavailablef("there is no corpus %q; choose from %s", *corpus, say.Some(corpora))
	}
	req.Choice.Words, req.Choice.Sense = []string{typed.Text}, ""
	q, err = evidence.EntryQueryOf(req.ctx, req.db, *corpus)
	q.Query = typed
	return q, err
}

// findInCorpus returns what a query matches, or an error that says what to type instead.
func (req *request) findInCorpus(q evidence.EntryQuery) (search.Found, error) {
	found, err := search.Find(req.ctx, req.db, q.Corpus, q.Query)
	if errors.As(err, new(search.BadQuery)) {
		return found, evidence.Unavailable(err.Error())
	}
	return found, err
}

// anyWord is the page of a word in a run. It is one from a corpus alone if the address names only a corpus, if there is no run,
// and if the run lacks a word that a corpus has.
func anyWord(req *request) (any, error) {
	if req.Query.Get("corpus") != "" && req.Query.Get("run") == "" {
		return corpusWord(req, "")
	}
	page, err := word(req)
	if errors.Is(err, store.ErrNoRuns) {
		return corpusWord(req, "")
	}
	isRefused := errors.As(err, new(store.UnknownWord)) || errors.As(err, new(evidence.Unavailable))
	if isOfWord := req.Choice.A != "" && req.Choice.Word == ""; !isRefused || !isOfWord {
		return page, err
	}
	having, failure := search.CorporaWith(req.ctx, req.db, search.Query{Text: req.Query.Get("word"), Regex: req.Choice.IsRegex})
	if having == nil {
		return nil, cmp.Or(failure, err)
	}
	return corpusWord(req, req.Choice.Run)
}

// corpusWord is the page of a word in a corpus, which some run may have been found to lack.
func corpusWord(req *request, lackingRun string) (any, error) {
	const examples = 3
	p := &corpusWordPage{LackingRun: lackingRun}
	req.Page, req.Run = "corpus_word", evidence.Run{}
	q, err := req.chooseEntry()
	if err != nil {
		return nil, err
	}
	found, err := req.findInCorpus(q)
	if err != nil {
		return nil, err
	}
	p.Word, p.Corpus = found.Name, q.Corpus
	p.Counted = say.Count(found.Uses(), "use") + " in " + say.Count(len(found.Documents), "document")
	req.Title = p.Word + " in " + p.Corpus
	address := entryAddress(q)
	p.Concordance = "/sentences" + queryWith(address, []any{"corpus", q.Corpus})
	p.Curves = "/frequency" + queryWith(figureAddress(q), nil)
	q.Examples = examples
	entry, err := q.Read(req.ctx, req.db)
	if err != nil {
		return nil, err
	}
	if err := p.show(req, q, entry); err != nil {
		return nil, err
	}
	if err := p.showElsewhere(req, q); err != nil {
		return nil, err
	}
	if err := p.showFrequency(req, q); err != nil {
		return nil, err
	}
	return p, p.showUses(req, q)
}

// figureAddress returns the parameters by which a figure or the page Frequency counts a word in its corpus.
func figureAddress(q evidence.EntryQuery) url.Values {
	address := entryAddress(q)
	address.Del("word")
	address.Set("query", q.Text)
	address.Set("corpus", q.Corpus)
	return address
}

// saveFrom points a picture's links at the figure of a word in its corpus, since the page's own address would mean a run's.
func (p *picture) saveFrom(q evidence.EntryQuery) {
	for format := range p.Files {
		p.Files[format] = "/figure/" + p.Name + "." + format + queryWith(figureAddress(q), nil)
	}
}

func (p *corpusWordPage) showElsewhere(req *request, q evidence.EntryQuery) error {
	if q.NamedCorpus() == "" {
		return nil
	}
	having, err := search.CorporaWith(req.ctx, req.db, q.Query)
	for _, corpus := range having {
		if corpus != q.Corpus {
			p.Elsewhere = append(p.Elsewhere, link{corpus, "/word" + queryWith(entryAddress(q), []any{"corpus", corpus})})
		}
	}
	return err
}

func (p *corpusWordPage) showFrequency(req *request, q evidence.EntryQuery) error {
	counted, err := req.Choice.Frequencies(req.ctx, req.db)
	if errors.As(err, new(search.Unanswerable)) {
		p.Frequency.Absent = err.Error()
		return nil
	} else if err != nil {
		return err
	}
	err = req.picture(&p.Frequency, "frequency", "Frequency, with 95% intervals")(counted.Figure())
	p.Frequency.saveFrom(q)
	p.Frequency.CSV = req.offer("frequency", counted.Table())
	return err
}

func (p *corpusWordPage) showUses(req *request, q evidence.EntryQuery) error {
	const some = 8
	uses, err := search.ReadOverview(req.ctx, req.db, q.Corpus, q.Query, some)
	linesOf := func(found []search.Line) (lines []line) {
		for _, use := range found {
			lines = append(lines, placedLine(evidence.Quotation{Year: use.Year, Source: use.Source, Title: use.Title, Passage: use.Passage, Meta: use.Meta}))
		}
		return lines
	}
	p.First, p.Last, p.Some = linesOf(uses.First), linesOf(uses.Last), linesOf(uses.Some)
	return err
}
