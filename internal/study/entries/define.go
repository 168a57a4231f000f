package entries

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/analysis/senses"
	"lexshift/internal/input/definitions"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/say"
	"lexshift/internal/study/search"
	"lexshift/internal/vec"
	"lexshift/store"
)

// withDefined returns the queries of a request, which are the words of its definitions if it has no others.
func (r Request) withDefined() ([]search.Query, error) {
	queries := r.Queries
	for _, s := range r.Defined {
		if s.Word == "" && len(r.Queries) != 1 {
			return nil, fmt.Errorf("%s names no word; add a column word, or ask for one word", s.Place)
		}
		if q := (search.Query{Text: s.Word}); r.Queries == nil && !slices.Contains(queries, q) {
			queries = append(queries, q)
		}
	}
	return queries, nil
}

// defineAll gives each of some entries the senses that are defined for it. A headword means the entry of that query, and
// any whose list of forms begins with it.
func (m *Maker) defineAll(ctx context.Context, words []string, defined []definitions.Sense) error {
	if defined == nil {
		return nil
	}
	ofWord := map[string][]definitions.Sense{}
	var others []string
	for _, s := range defined {
		headword := m.corpus.Rules.FindWords([]string{s.Word}, nil)[0]
		at := slices.IndexFunc(words, func(word string) bool {
			first, _, _ := strings.Cut(word, ",")
			return s.Word == "" || strings.EqualFold(word, strings.ReplaceAll(s.Word, ", ", ",")) || strings.TrimRight(first, "*") == headword
		})
		if at >= 0 {
			ofWord[words[at]] = append(ofWord[words[at]], s)
		} else if !slices.Contains(others, s.Word) {
			others = append(others, s.Word)
		}
	}
	if len(ofWord) == 0 {
		return fmt.Errorf("the definitions are of %s, and none is of %s; ask for those words", say.Some(others), say.Some(words))
	}
	say.IfAny(m.File.Reporter(), "Passed over the definitions of %s, not asked for: %s.", "word", others)
	for _, word := range words {
		if ofWord[word] == nil {
			m.File.Reporter().Note("No sense of %s is defined, so its entry stays as it is.", word)
		} else if err := m.define(ctx, word, ofWord[word]); err != nil {
			return err
		}
	}
	return nil
}

// define gives the entry of a word, which Make has returned, a dictionary's senses. Each takes the groups of uses that fit it,
// and the uses that fit none keep the model's senses. A sense that people have named keeps its uses, and so does a labelled use.
func (m *Maker) define(ctx context.Context, word string, defined []definitions.Sense) error {
	m.Reset = false // Make has done that
	return m.retrying(func() error {
		var d draft
		text, isRegex := store.JudgedQuery(word)
		var name string
		err := m.read(ctx, func(db *store.DB) error {
			e, err := m.corpus.Read(ctx, db, word)
			if e != nil {
				name = e.Model
			}
			return err
		})
		if err != nil {
			return err
		}
		loaded, words, err := m.load(ctx, name)
		if err != nil {
			return err
		}
		d.model = loaded
		if err := m.read(ctx, func(db *store.DB) error { return m.begin(ctx, db, &d, search.Query{Text: text, Regex: isRegex}) }); err != nil {
			return err
		}
		if err := d.define(ctx, defined, words); err != nil {
			return err
		}
		if _, err := d.classify(d.labelling); err != nil {
			return err
		}
		d.describe(words)
		edit := Edit{Kind: EditDefinition, Reading: Reading{Model: d.Model, MaxUses: m.MaxUses}, Defined: defined}
		if err := m.store(ctx, d.Entry, d.labelling, edit); err != nil {
			return err
		}
		if unfit := d.Unfit(); len(unfit) > 0 {
			m.File.Reporter().Note("No definition fits %s of %s, which keep the model's senses; --show unfit lists them.", say.Count(len(unfit), "use"), word)
		}
		return nil
	})
}

func (d *draft) define(ctx context.Context, defined []definitions.Sense, words lexicon) (err error) {
	d.forgetReplaced()
	examples := make([][]*Use, len(defined))
	meanings := make([][]float32, len(defined))
	for i, s := range defined {
		if examples[i], err = d.examplesOf(s); err != nil {
			return err
		}
		if meanings[i], err = d.meaningOf(ctx, s, examples[i]); err != nil {
			return err
		}
	}
	isPersons := func(u *Use) bool { return d.Senses[d.place(u.Sense)].NamedBy == ByPerson }
	sample := d.toInduce(slices.DeleteFunc(d.ordinary(d.Uses), isPersons))
	fitting := make([][]*Use, len(defined))
	var unfit []*Use
	if len(sample) > 0 && words.Lexicon != nil {
		for row, at := range words.Fit(d.measured(sample), vec.FromRows(meanings)) {
			if at >= 0 {
				fitting[at] = append(fitting[at], sample[row])
			} else {
				unfit = append(unfit, sample[row])
			}
		}
	}
	var earlier []store.EntrySense // the model's senses, whose uses are now dealt anew
	for at, s := range d.Senses {
		if s.NamedBy == ByModel && s.Kind == senses.Sense && len(having(sample, s.Sense)) > 0 {
			earlier = append(earlier, s)
			d.Senses[at].Seeds = nil
		}
	}
	for i, s := range defined {
		at := d.placeToDefine(s, fitting[i], sample)
		if err := d.rename(at, s.Name, ByDictionary); err != nil {
			return fmt.Errorf("%s: %w", s.Place, err)
		}
		d.Senses[at].Definition = s.Text()
		d.seed(at, slices.Concat(examples[i], fitting[i]))
	}
	for _, s := range earlier {
		d.keepUnfit(s, having(unfit, s.Sense), len(having(sample, s.Sense)))
	}
	return nil
}

// having returns those of some uses whose likeliest sense is the given one.
func having(uses []*Use, sense string) []*Use {
	return slices.DeleteFunc(slices.Clone(uses), func(u *Use) bool { return u.Sense != sense })
}

// placeToDefine returns where a dictionary's sense goes, given the uses of a sample that fit it. That is the sense which has
// its name already. Or else it is the largest of the model's of which it has most, and which so keeps its number; or a new one.
func (d *draft) placeToDefine(defined definitions.Sense, fitting, sample []*Use) int {
	found, most := d.place(defined.Name), 0
	if found >= 0 {
		return found
	}
	for at, s := range d.Senses {
		if taken := len(having(fitting, s.Sense)); s.NamedBy == ByModel && taken > most && 2*taken > len(having(sample, s.Sense)) {
			found, most = at, taken
		}
	}
	if found < 0 {
		return d.add(store.EntrySense{}, d.labelling.labels)
	}
	return found
}

// keepUnfit leaves the uses that fit no definition in a sense of the model's, unless they are a mere remnant of the so many that it had.
func (d *draft) keepUnfit(earlier store.EntrySense, unfit []*Use, had int) {
	if len(unfit) < senses.FewestUnits || 10*len(unfit) < had {
		return
	}
	at := earlier.Position - 1
	if d.Senses[at].NamedBy != ByModel {
		at = d.add(store.EntrySense{}, d.labelling.labels)
	}
	d.seed(at, unfit)
}

// examplesOf returns a dictionary's examples of a sense as quoted uses without a document.
func (d *draft) examplesOf(s definitions.Sense) (examples []*Use, err error) {
	tokeniser := tokenise.New(d.corpus.Rules)
	for _, example := range s.Examples {
		split := splitSentence(store.Sentence{Text: example, Tokens: tokeniser.Sentence(example).Tokens})
		spans := d.attested.found.Spans(split.tokens)
		if len(spans) == 0 {
			const format = "%s: the example %.60q does not have %s; write the word in a form that the query has, as in train,trains"
			return nil, fmt.Errorf(format, s.Place, example, d.Word)
		}
		u := (&attested{}).newUse(&Document{}, 0, spans[0], split, new(tokeniser.Locator(example, split.tokens)))
		u.ID = fmt.Sprintf("example %.8x", sha256.Sum256([]byte(example)))
		examples = append(examples, u)
	}
	return examples, nil
}

// meaningOf returns the mean direction of a sense's definition and examples, and keeps the examples' vectors.
func (d *draft) meaningOf(ctx context.Context, s definitions.Sense, examples []*Use) ([]float32, error) {
	rows, err := d.model.embed(ctx, examples, func(int) {})
	if err != nil {
		return nil, err
	}
	measured := senses.NewUses(scaleOf(d.Model), rows, nil)
	var parts [][]float32
	for row, u := range examples {
		d.setVector(u.ID, rows.Row(row))
		parts = append(parts, measured.Centre([]int{row}))
	}
	network, readsDefinitions := d.model.(*pretrained)
	if !readsDefinitions && parts == nil {
		const format = "%s: --model %s cannot read a definition; give %s an example, or leave --model out"
		return nil, fmt.Errorf(format, s.Place, CorpusModel, s.Name)
	}
	if readsDefinitions && (s.Definition != "" || parts == nil) {
		text, err := network.embedTexts(ctx, []string{s.Text()}, func(int) {})
		if err != nil {
			return nil, err
		}
		parts = append(parts, text.Row(0))
	}
	return vec.FromRows(parts).Mean(), nil
}

// Unfit returns the uses that fit none of a dictionary's senses, in order of time: those that count for one of the model's.
func (e *Entry) Unfit() []*Use {
	return slices.DeleteFunc(slices.Clone(e.Uses), func(u *Use) bool {
		s := e.Senses[e.place(u.Sense)]
		return s.Kind != senses.Sense || s.NamedBy != ByModel
	})
}
