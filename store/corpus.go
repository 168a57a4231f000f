package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"lexshift/internal/input/ingest"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/input/wordlist"
	"lexshift/internal/invocation"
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
			'Rules': `+rulesOfCorpus+`}
		FROM corpora WHERE corpus = $1`, name)
	return c, err
}

// rulesOfCorpus is SQL for the tokenise.Rules of a row of corpora.
const rulesOfCorpus = `{'tokenized': tokenisation = 'tokenized', 'keep_case': tokenisation = 'cased prose', 'language': language,
	'token': token, 'strip': strip, 'spelling': spelling, 'version': nullif(rules_version, 1)}`

// Rules returns those by which a corpus turns text into tokens.
func (db *DB) Rules(ctx context.Context, corpus string) (rules tokenise.Rules, err error) {
	err = db.decode(ctx, &rules, "SELECT "+rulesOfCorpus+" FROM corpora WHERE corpus = ?", corpus)
	return rules, err
}

// decode reads the one value of a query into a Go value, by way of JSON.
func (db *DB) decode(ctx context.Context, into any, query string, args ...any) error {
	var text string
	if err := db.row(ctx, "SELECT to_json(value)::VARCHAR FROM ("+query+") t(value)", args...).Scan(&text); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), into)
}

func (s ingestStore) FindCorpus(name string) (found string, absent bool, err error) {
	if s.db.unadopted { // only a preview leaves it so
		return "", true, errNoCorpus
	}
	found, err = s.db.FindCorpus(s.ctx, name)
	return found, errors.Is(err, errNoCorpus), err
}

func (s ingestStore) CreateCorpus(name string, rules tokenise.Rules) error {
	tokenisation := "prose"
	if rules.Tokenized {
		tokenisation = "tokenized"
	} else if rules.KeepCase {
		tokenisation = "cased prose"
	}
	return s.db.exec(s.ctx, "INSERT INTO corpora VALUES (?, ?, ?, ?, ?, ?::VARCHAR[], [], NULL, ?)", name,
		orNull(string(rules.Language)), tokenisation, jsonText(rules.Spelling), string(cmp.Or(rules.Token, tokenise.Form)), append([]string{}, rules.Strip...), rules.Version)
}

func (s ingestStore) Rules(corpus string) (tokenise.Rules, error) {
	return s.db.Rules(s.ctx, corpus)
}

func (s ingestStore) SetStrip(corpus string, patterns []string) error {
	return s.db.exec(s.ctx, "UPDATE corpora SET strip = ?::VARCHAR[] WHERE corpus = ?", patterns, corpus)
}

// SpellingFiles makes one file of a map whose files are not on record, and names it after the last that an ingest was given.
func (s ingestStore) SpellingFiles(corpus string) (files []ingest.SpellingFile, err error) {
	err = s.db.decode(s.ctx, &files, "SELECT coalesce(list({'path': path, 'rules': rules} ORDER BY position), []) FROM spelling_files WHERE corpus = ?", corpus)
	if err != nil || len(files) > 0 {
		return files, err
	}
	rules, err := s.Rules(corpus)
	if err != nil {
		return nil, err
	}
	commands, err := s.db.Ingests(s.ctx, corpus)
	if err != nil {
		return nil, err
	}
	file := ingest.SpellingFile{Path: "an earlier map", Rules: ingest.RulesOf(rules.Spelling)}
	for _, c := range commands {
		if path := c.Value("spelling"); path != "" {
			file.Path = c.Absolute(path)
		}
	}
	return []ingest.SpellingFile{file}, nil
}

func (s ingestStore) SetSpellingFiles(corpus string, files []ingest.SpellingFile) error {
	if err := s.db.exec(s.ctx, "DELETE FROM spelling_files WHERE corpus = ?", corpus); err != nil {
		return err
	}
	for i, file := range files {
		err := s.db.exec(s.ctx, "INSERT INTO spelling_files VALUES (?, ?, ?, ?)", corpus, i+1, strings.ToValidUTF8(file.Path, "?"), jsonText(file.Rules))
		if err != nil {
			return err
		}
	}
	return nil
}

func (s ingestStore) SaveBenchmark(corpus string, targets []string, gold wordlist.Gold) (changed bool, err error) {
	if len(targets)+len(gold.Labels) == 0 {
		return false, nil
	}
	const benchmark = "SELECT (targets, gold, (SELECT list(g ORDER BY g) FROM gold g WHERE starts_with(g.list, c.gold)))::VARCHAR FROM corpora c WHERE corpus = ?"
	before, err := s.db.Strings(s.ctx, benchmark, corpus)
	if err != nil {
		return false, err
	}
	for _, list := range gold.ByGrouping() {
		if err := s.db.saveGold(s.ctx, list); err != nil {
			return false, err
		}
	}
	err = s.db.exec(s.ctx, "UPDATE corpora SET targets = list_sort(list_distinct(targets || ?::VARCHAR[])), gold = if(?, ?, gold) WHERE corpus = ?",
		append([]string{}, targets...), len(gold.Labels) > 0, gold.Name, corpus)
	if err != nil {
		return false, err
	}
	after, err := s.db.Strings(s.ctx, benchmark, corpus)
	return !slices.Equal(before, after), err
}

func (s ingestStore) Record(corpus string, command invocation.Command) error {
	command.Name = "ingest"
	return s.db.recordChange(s.ctx, corpus, command)
}

// recordChange appends a command to the history of a corpus. It replaces what is not UTF-8 in a path or flag, since DuckDB stores no other text.
func (db *DB) recordChange(ctx context.Context, corpus string, command invocation.Command) error {
	return db.exec(ctx, `
		INSERT INTO ingests SELECT $1, (SELECT count(*) + 1 FROM ingests WHERE corpus = $1),
			coalesce((c->'Paths')::VARCHAR[], []), coalesce((c->'Flags')::VARCHAR[], []), nullif(c->>'Folder', ''), c->>'Name'
		FROM (SELECT $2::VARCHAR::JSON AS c)`, corpus, jsonText(command))
}
