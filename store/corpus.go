package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"lexshift/internal/tokenise"
)

// Corpus is a row of corpora.
type Corpus struct {
	Rules   tokenise.Rules
	Targets []string // that came with its texts
	Gold    string   // the list that came with them
	// Marked says that its documents are uses of target words, as in DWUG.
	Marked bool
}

// Corpus returns what is known of a corpus.
func (db *DB) Corpus(ctx context.Context, name string) (c Corpus, err error) {
	err = db.decode(ctx, &c, `
		SELECT {'Targets': targets, 'Gold': gold, 'Marked': EXISTS (FROM marked_uses JOIN documents USING (doc_id) WHERE corpus = $1),
			'Rules': {'tokenized': tokenisation = 'tokenized', 'language': language, 'token': token, 'strip': strip, 'spelling': spelling}}
		FROM corpora WHERE corpus = $1`, name)
	return c, err
}

// decode reads the one value of a query into a Go value, by way of JSON.
func (db *DB) decode(ctx context.Context, into any, query string, args ...any) error {
	var text string
	if err := db.row(ctx, "SELECT to_json(value)::VARCHAR FROM ("+query+") t(value)", args...).Scan(&text); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), into)
}

// Normalisation returns the rules by which a run's text became tokens.
func (db *DB) Normalisation(ctx context.Context, run string) (rules tokenise.Rules, err error) {
	err = db.decode(ctx, &rules, "SELECT params->'normalisation' FROM runs WHERE run = ?", run)
	return rules, err
}

// FindWords gives typed words the form that a run has them in: through the normalisation that it was trained with,
// and failing that in whatever case and accents its vocabulary has them.
func (db *DB) FindWords(ctx context.Context, run string, typed []string) ([]string, error) {
	rules, err := db.Normalisation(ctx, run)
	if err != nil || len(typed) == 0 {
		return nil, err
	}
	asTokens, asTexts, tokeniser := make([]string, len(typed)), make([]string, len(typed)), tokenise.New(rules)
	for i, word := range typed {
		asTokens[i], asTexts[i] = tokeniser.Readings(word)
	}
	return db.Strings(ctx, `
		SELECT coalesce(any_value(v.word) FILTER (v.word = token), any_value(v.word) FILTER (v.word = text), first(v.word ORDER BY count DESC, v.word), text)
		FROM (SELECT unnest($2::VARCHAR[]) AS token, unnest($3::VARCHAR[]) AS text, generate_subscripts($2::VARCHAR[], 1) AS i) t
		LEFT JOIN (SELECT word, count, lower(nfc_normalize(word)) AS folded FROM vocabulary WHERE run = $1) v
			ON v.folded = lower(nfc_normalize(if(token IN (SELECT word FROM vocabulary WHERE run = $1), token, text)))
		GROUP BY i, text ORDER BY i`, run, asTokens, asTexts)
}

// settleRules creates the corpus, or takes the rules of the existing one. A flag that contradicts them is refused.
func (in *ingestion) settleRules(ctx context.Context) (err error) {
	asked, name := in.job.Rules, cmp.Or(in.listing.Corpus, in.job.Corpus)
	asked.Tokenized = asked.Tokenized || in.listing.Tokenized
	in.done.Corpus, err = in.db.FindCorpus(ctx, name)
	if errors.Is(err, errNoCorpus) && len(in.listing.Roots) > 0 {
		in.done.Corpus, in.rules = cmp.Or(name, firstCorpus), asked
		return in.db.exec(ctx, "INSERT INTO corpora VALUES (?, ?, if(?, 'tokenized', 'prose'), ?, ?, ?::VARCHAR[], [], NULL)", in.done.Corpus,
			orNull(string(asked.Language)), asked.Tokenized, jsonText(asked.Spelling), string(cmp.Or(asked.Token, tokenise.Form)), append([]string{}, asked.Strip...))
	} else if err != nil {
		return err
	}
	stored, err := in.db.Corpus(ctx, in.done.Corpus)
	if err != nil {
		return err
	}
	in.rules = stored.Rules
	var inherited []string
	for _, flag := range []struct{ name, asked, stored, unset string }{
		{"--tokenized", map[bool]string{true: " "}[asked.Tokenized], map[bool]string{true: " "}[in.rules.Tokenized], ""},
		{"--lang", string(asked.Language), string(in.rules.Language), ""},
		{"--token", string(asked.Token), string(in.rules.Token), string(tokenise.Form)},
	} {
		had := "with " + strings.TrimSpace(flag.name+" "+flag.stored)
		if flag.stored == flag.unset {
			had = "without " + flag.name
		} else if flag.asked == "" {
			inherited = append(inherited, had[len("with "):])
		}
		if flag.asked != "" && flag.asked != flag.stored {
			return fmt.Errorf("the corpus %q was ingested %s; do the same, or start another corpus with --corpus NAME", in.done.Corpus, had)
		}
	}
	if asked.Strip == nil && len(in.rules.Strip) > 0 {
		inherited = append(inherited, "--strip")
	}
	if len(inherited) > 0 && len(in.listing.Roots) > 0 {
		in.db.file.Report.Note("The corpus %s keeps its %s.", in.done.Corpus, strings.Join(inherited, ", "))
	}
	if asked.Strip == nil {
		return nil
	}
	in.rules.Strip = slices.DeleteFunc(slices.Clone(asked.Strip), func(pattern string) bool { return pattern == "" })
	return in.db.exec(ctx, "UPDATE corpora SET strip = ?::VARCHAR[] WHERE corpus = ?", []string(in.rules.Strip), in.done.Corpus)
}
