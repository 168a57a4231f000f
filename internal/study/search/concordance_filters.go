package search

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"lexshift/internal/input/query"
	"lexshift/internal/input/tokenise"
)

// The sides of a use.
const (
	Left  = "left"
	Right = "right"
)

// CollocateReach is how many words from a use its collocate may stand.
const CollocateReach = 3

// textFilters is the filters on the words of a sentence. A nil one keeps all.
type textFilters struct {
	with, collocate *Found
	written         *regexp.Regexp // in the place of with, for a text with signs that tokens lack
	side            string
}

func (f textFilters) any() bool { return f.with != nil || f.collocate != nil || f.written != nil }

func (f textFilters) needsText() bool { return f.written != nil }

// apply removes the uses of a sentence that do not pass.
func (f textFilters) apply(s *sentenceOfUses) {
	if f.with != nil && f.with.matcher.Spans(s.tokens) == nil || f.written != nil && !f.written.MatchString(norm.NFC.String(s.text)) {
		s.uses = nil
	}
	if f.collocate == nil || s.uses == nil {
		return
	}
	collocates := s.matches(*f.collocate)
	for i, span := range collocates {
		collocates[i] = s.amongWords(span)
	}
	s.uses = slices.DeleteFunc(s.uses, func(span query.Span) bool { return !f.isNear(s.amongWords(span), collocates) })
}

// isNear reports whether one of some collocates has its nearest word within reach of a use, on the asked side.
// Their starts rise, and so do their ends.
func (f textFilters) isNear(use query.Span, collocates []query.Span) bool {
	before, _ := slices.BinarySearchFunc(collocates, use.Start+1, func(c query.Span, end int) int { return c.End - end })
	after, _ := slices.BinarySearchFunc(collocates, use.End, func(c query.Span, start int) int { return c.Start - start })
	isLeft := before > 0 && use.Start-collocates[before-1].End < CollocateReach
	isRight := after < len(collocates) && collocates[after].Start-use.End < CollocateReach
	return isLeft && f.side != Right || isRight && f.side != Left
}

// readFilters sets the filters on the text.
func (c *Concordance) readFilters(ctx context.Context) (err error) {
	q := c.asked
	c.filters.side = q.Side
	if c.filters.collocate, err = c.readFilter(ctx, q.Collocate); err != nil {
		return err
	}
	with := norm.NFC.String(strings.TrimSpace(q.With))
	if with == "" {
		return nil
	}
	if !q.Regex && hasLostSigns(with, c.found.tokeniser) {
		c.filters.written, err = writtenExpression(with)
		return err
	}
	c.filters.with, err = c.readFilter(ctx, with)
	return err
}

// readFilter returns what finds a filter, or nil for a blank one. It notes how the filter was read, and drops the documents
// that are known to lack it. One that matches nothing leaves no use, and is no error.
func (c *Concordance) readFilter(ctx context.Context, typed string) (*Found, error) {
	if strings.TrimSpace(typed) == "" {
		return nil, nil
	}
	found, err := c.findFilter(ctx, typed)
	if errors.As(err, new(NoMatch)) {
		reason := err.Error()
		if !strings.HasSuffix(reason, "?") && !strings.HasSuffix(reason, ".") {
			reason += "."
		}
		c.note("No use passes, since %s", reason)
		c.documents = nil
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	c.Notes = append(c.Notes, found.Notes()...)
	if c.run == nil {
		c.documents = slices.DeleteFunc(c.documents, func(d *textOfUses) bool { return usesIn(found.Documents, d.id) == 0 })
	}
	return &found, nil
}

// findFilter returns what a filter's query matches in the texts that are searched.
func (c *Concordance) findFilter(ctx context.Context, typed string) (Found, error) {
	if c.run == nil {
		return Find(ctx, c.db, c.Corpus, Query{typed, c.asked.Regex})
	}
	return c.run.resolve(ctx, c.db, Query{typed, c.asked.Regex})
}

// hasLostSigns reports whether a query has a sign, such as $ or %, that the corpus's tokens lack.
// Apostrophes and hyphens do not count, since the rules of spelling even them out, and nor does the syntax of a query.
func hasLostSigns(typed string, tokeniser *tokenise.Tokeniser) bool {
	tokens := tokeniser.Sentence(typed).Tokens
	return strings.ContainsFunc(typed, func(r rune) bool {
		isSign := unicode.IsSymbol(r) || unicode.IsPunct(r)
		return isSign && !strings.ContainsRune(`*?,\"“”„«»'’‘᾽׳״-‐‑־`+tokens, r)
	})
}

// writtenExpression returns what finds a query in a sentence as it was written, in any case and only as whole words and numbers.
// So $5 is found before a full stop, but not in $50 or $5,000.
func writtenExpression(typed string) (*regexp.Regexp, error) {
	const (
		inWord    = `\pL\pM\pN`
		wordStart = `(?:^|[^` + inWord + `.,]|(?:^|\PN)[.,])`
		wordEnd   = `(?:$|[^` + inWord + `.,]|[.,](?:$|\PN))`
	)
	parsed, err := query.Parse(typed, false)
	if err != nil {
		return nil, BadQuery{err}
	}
	withinWord := strings.NewReplacer(`\.`, `\.`, `.*`, `\S*`) // an escaped full stop is no wildcard
	var phrases []string
	for _, phrase := range parsed {
		var slots []string
		for i, slot := range phrase {
			var choices []string
			for _, term := range slot {
				characters := []rune(term.Text)
				choice := withinWord.Replace(term.Expression())
				if i == 0 && tokenise.IsWord(string(characters[0])) {
					choice = wordStart + choice
				}
				if i == len(phrase)-1 && tokenise.IsWord(string(characters[len(characters)-1])) {
					choice += wordEnd
				}
				choices = append(choices, choice)
			}
			slots = append(slots, "(?:"+strings.Join(choices, "|")+")")
		}
		phrases = append(phrases, strings.Join(slots, `[\s\pZ]+`))
	}
	expression, err := regexp.Compile("(?i)" + strings.Join(phrases, "|"))
	if err != nil {
		return nil, BadQuery{err}
	}
	return expression, nil
}
