package training

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"lexshift/internal/analysis/foreign"
	"lexshift/internal/version"
	"lexshift/store"
)

// fingerprints are hashes of all that decides a run's text, its pooled model, and its whole result, but for the processor.
type fingerprints struct{ textKey, pooledKey, fingerprint string }

func takeFingerprints(in *input) (f fingerprints, err error) {
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	add := func(values ...any) { err = cmp.Or(err, encoder.Encode(values)) }
	sum := func() string { return fmt.Sprintf("%x", hash.Sum(nil)[:10]) }

	add(version.String(), in.Corpus, in.run.Rules, store.Hash(in.run.Documents))
	for _, d := range in.run.Documents {
		add(d.ID, d.Tokens, d.Strip)
	}
	f.textKey = sum()
	add(in.LemmaTable, in.Stems)
	add(in.Words, in.Phrases, in.SkipForeign, in.run.Periods, in.pooledSettings(in.run.Tokens()))
	add(foreign.OtherDocuments(&in.run))
	f.pooledKey = sum()
	add(in.decisive(), in.Rule, in.targetsGiven, in.reused)
	for _, d := range in.run.Documents {
		add(d.Unit)
	}
	files, _ := os.ReadDir(in.Model) // of an encoder, unless it comes from the Hub
	for _, file := range files {
		if info, absent := os.Stat(filepath.Join(in.Model, file.Name())); absent == nil && in.reused == nil {
			add(info.Name(), info.Size(), info.ModTime().Unix())
		}
	}
	f.fingerprint = sum()
	return f, err
}
