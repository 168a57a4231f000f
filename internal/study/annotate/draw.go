// Package annotate draws uses for people to judge, writes them in the layouts that they work in, and brings their judgments back.
package annotate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"lexshift/internal/analysis/judged"
	"lexshift/internal/analysis/uses"
	"lexshift/internal/progress"
	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/sample"
	"lexshift/store"
)

// Draw says which uses to put before people.
type Draw struct {
	Run     string
	Words   []string // as the run spells them, or the names of Items
	Items   sample.Items
	IsRegex bool     // whether the items are regular expressions
	Periods []string // nil is all
	Uses    int      // of each word in each period
	Context int      // sentences on each side
	Seed    uint64
	Unit    string // "" is the run's
}

// Use is a drawn use. Its Text has the sentences around its own, which lies between SentenceStart and SentenceEnd.
type Use struct {
	judged.CorpusUse
	SentenceStart, SentenceEnd int
	StoredWord                 string // its word as the run spelt it that first drew it
}

// parts returns the text before the word, the word, and the text after it.
func (u Use) parts() (before, word, after string) {
	text := []rune(u.Text)
	return string(text[:u.Start]), string(text[u.Start:u.End]), string(text[u.End:])
}

// draw returns the uses word by word, and each word's in a blind order, which says nothing of their periods.
// A larger sample with the same seed holds a smaller one.
func (d Draw) draw(ctx context.Context, db *store.DB, report progress.Reporter) (drawn []Use, err error) {
	if err := evidence.NeedsText(ctx, db, d.Run); err != nil {
		return nil, err
	}
	of := sample.Of{Run: d.Run, Words: d.Words, Items: d.Items, Periods: d.Periods, Limit: d.Uses, Seed: d.Seed, Unit: d.Unit}
	read, err := sample.Read(ctx, db, of)
	if err != nil {
		return nil, err
	}
	var chosen []uses.Use
	var words, few []string
	for _, word := range d.Words {
		var own []uses.Use
		for _, period := range d.Periods {
			some := read.In(word, read.Place(period))
			slices.SortFunc(some, uses.ByLot)
			if own = append(own, some[:min(d.Uses, len(some))]...); len(some) < d.Uses {
				few = append(few, fmt.Sprintf("%s in %s (%d)", word, period, len(some)))
			}
		}
		rand.New(rand.NewPCG(d.Seed, uint64(len(words)))).Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
		chosen, words = append(chosen, own...), append(words, slices.Repeat([]string{word}, len(own))...)
	}
	if few != nil {
		report.Note("There are fewer than %d uses of %s, so all of those are taken.", d.Uses, say.Some(few))
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("%s has no use in %s; choose other words or periods", say.Some(d.Words), say.Some(d.Periods))
	}
	if drawn, err = d.describe(ctx, db, read, chosen, words); err != nil {
		return nil, err
	}
	return drawn, d.keepIdentifiers(ctx, db, drawn)
}

// describe returns some uses of a sample, whose words are given, with their passages and new identifiers.
func (d Draw) describe(ctx context.Context, db *store.DB, read *uses.Sample, chosen []uses.Use, words []string) (all []Use, err error) {
	quotations, err := sample.Quote(ctx, db, d.Run, sample.Source{}, sample.Places(read, chosen))
	if err != nil {
		return nil, err
	}
	around, err := sample.Around(ctx, db, sample.Places(read, chosen), d.Context)
	if err != nil {
		return nil, err
	}
	for i, u := range chosen {
		_, isItem := d.Items[words[i]]
		all = append(all, newUse(store.JudgedName(words[i], isItem && d.IsRegex), read, u, quotations[i], around[i]))
	}
	return all, nil
}

// keepIdentifiers gives each use the identifier that it was handed out under before, if it was, whatever run drew it then.
// The uses of a query are its own, since an identifier belongs to one word, and a judgment of train is none of train*.
func (d Draw) keepIdentifiers(ctx context.Context, db *store.DB, drawn []Use) error {
	earlier, err := usesInRun(ctx, db, d.Run)
	if err != nil {
		return err
	}
	type place struct {
		document         int64
		position, offset int
		sentence         string
		length           int
		query            string
	}
	placeOf := func(u judged.CorpusUse) place {
		at := place{u.Document, u.Position, u.Offset, u.Sentence, u.End - u.Start, ""}
		if store.IsQuery(u.Word) {
			at.query = u.Word
		}
		return at
	}
	handedOut := map[place]judged.CorpusUse{}
	for _, u := range earlier {
		if u.End > u.Start { // or else the word was not found in its sentence, and has no place
			handedOut[placeOf(u)] = u
		}
	}
	for i, u := range drawn {
		drawn[i].StoredWord = u.Word
		if before, found := handedOut[placeOf(u.CorpusUse)]; found {
			drawn[i].ID, drawn[i].StoredWord = before.ID, before.Word
		}
	}
	return nil
}

// stored returns the use as its corpus keeps it.
func (u Use) stored() judged.CorpusUse {
	stored := u.CorpusUse
	stored.Word = cmp.Or(u.StoredWord, u.Word)
	return stored
}

// findJudged is find for words as files of judgments name them, of which some may be queries.
func findJudged(ctx context.Context, db *store.DB, run string, words []string, identifiers map[string]bool) ([]judged.CorpusUse, error) {
	var found []judged.CorpusUse
	for _, word := range words {
		name, isRegex := store.JudgedQuery(word)
		asked, err := evidence.Ask(ctx, db, run, []string{name}, isRegex)
		if err != nil {
			return nil, err
		}
		own, err := Draw{Run: run, Words: asked.Words, Items: asked.Items, IsRegex: isRegex, Context: 1}.find(ctx, db, identifiers)
		if err != nil {
			return nil, err
		}
		found = append(found, own...)
	}
	return found, nil
}

// find returns those uses of the words, in all periods, that would be drawn under some identifiers.
func (d Draw) find(ctx context.Context, db *store.DB, identifiers map[string]bool) (found []judged.CorpusUse, err error) {
	const mostUses, usesAtOnce = 200_000, 10_000
	for _, word := range d.Words {
		read, err := sample.Read(ctx, db, sample.Of{Run: d.Run, Words: []string{word}, Items: d.Items, Limit: mostUses})
		if err != nil {
			return nil, err
		}
		for period := range read.Periods {
			for some := range slices.Chunk(read.In(word, period), usesAtOnce) {
				described, err := d.describe(ctx, db, read, some, slices.Repeat([]string{word}, len(some)))
				if err != nil {
					return nil, err
				}
				for _, u := range described {
					if identifiers[u.ID] {
						found = append(found, u.CorpusUse)
					}
				}
			}
		}
	}
	return found, nil
}

// drawnID matches the identifier of a drawn use.
var drawnID = regexp.MustCompile(`^u[a-z2-7]{10}$`)

func newUse(word string, read *uses.Sample, use uses.Use, q sample.Quotation, around store.Surroundings) (u Use) {
	d := read.Documents[use.Document]
	u.Word, u.Period, u.Source, u.Document = word, read.Periods[d.Period].Name, q.Source, d.ID
	start, end := q.Span()
	u.Position, u.Sentence, u.Offset = int(use.Position), q.Text, start
	u.Unit = fmt.Sprint("document ", d.ID)
	if read.Units.ByValue && d.Unit != "" {
		u.Unit = d.Unit
	}
	if d.Date.Known {
		u.Year = new(int32(d.Date.Year))
	}
	u.ID = judged.DrawnID(word, d.ID, int(use.Position), int(use.Token), q.Text)
	before := strings.TrimLeft(around.Before+" ", " ")
	u.Text = strings.Map(plainSpace, strings.TrimRight(before+q.Text+" "+around.After, " "))
	u.SentenceStart = utf8.RuneCountInString(before)
	u.Start, u.End, u.SentenceEnd = u.SentenceStart+start, u.SentenceStart+end, u.SentenceStart+utf8.RuneCountInString(q.Text)
	return u.asText()
}

// asText puts a space before a passage that a spreadsheet would take for a formula, or a reader of tables for a quoted cell.
func (u Use) asText() Use {
	if strings.IndexAny(u.Text, `=+-@"`) != 0 {
		return u
	}
	u.Text = " " + u.Text
	return u.withOffsets(func(offset int) int { return offset + 1 })
}

// withOffsets returns the use with each offset into its passage moved.
func (u Use) withOffsets(move func(offset int) int) Use {
	u.Start, u.End = move(u.Start), move(u.End)
	u.SentenceStart, u.SentenceEnd = move(u.SentenceStart), move(u.SentenceEnd)
	return u
}

// plainSpace turns a tab or another control character into a space, which keeps the offsets.
func plainSpace(r rune) rune { return max(r, ' ') }

// byWord cuts uses into those of each word.
func byWord(all []Use) (words [][]Use) {
	for i, u := range all {
		if i == 0 || u.Word != all[i-1].Word {
			words = append(words, nil)
		}
		words[len(words)-1] = append(words[len(words)-1], u)
	}
	return words
}
