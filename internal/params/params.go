// Package params defines the JSON object in the column runs.params: a run's settings, and what else decided its result.
package params

import (
	"encoding/json"
	"maps"
	"slices"

	"lexshift/internal/input/tokenise"
)

// Run is the value of runs.params.
type Run struct {
	Settings
	// Omitted lists the keys of Settings that the run does not have, because its method has no use for them.
	Omitted []string `json:"-"`
	// Corpus is the run's corpus, which has a column of its own. It is empty for vectors that were imported without text.
	Corpus string `json:"-"`

	// ScoreVersion labels the definition by which the stored scores were computed.
	ScoreVersion int `json:"score_version"`
	// NoSpread says that the import asked to leave the spread of a word's uses out of its score.
	NoSpread bool `json:"no_spread,omitempty"`

	Version     string `json:"version"` // of the program
	Kernel      string `json:"kernel"`
	Repeatable  *bool  `json:"repeatable,omitempty"` // nil for an import
	CorpusHash  string `json:"corpus_hash,omitempty"`
	Fingerprint string `json:"fingerprint,omitempty"`

	Files   []string `json:"files,omitempty"`   // of an import
	Aligned *bool    `json:"aligned,omitempty"` // whether an import changed the vectors to align them

	LeftOut       []string       `json:"left_out,omitempty"` // the periods that were too thin to train on
	Normalisation tokenise.Rules `json:"normalisation"`      // by which the text became tokens
	Folds         [][2]string    `json:"folds,omitzero"`     // the letters that those rules replace, for the stored SQL
	Phrases       []string       `json:"phrases,omitempty"`  // that count as one word, the longest first
	// Joined is how much of the text was read as other words. It is nil unless the run JoinsForms.
	Joined *Joined `json:"joined,omitempty"`
	// OnlyTargetsMove says that every other word has one vector for all periods.
	OnlyTargetsMove bool `json:"only_targets_move,omitempty"`
	// OnlyTargetsRanked says that the other tokens are no words, as in marked uses of a script without spaces.
	OnlyTargetsRanked bool     `json:"only_targets_ranked,omitempty"`
	Models            []string `json:"models,omitempty"` // empty where the run has one model
	Encoder           *Encoder `json:"encoder,omitempty"`

	// Analyses names those that the run has beside its test.
	Analyses []string `json:"analyses,omitempty"`
	// Shuffled says for each period, by its name, what the units of the test were. It is nil if no test was tried.
	Shuffled map[string]string `json:"shuffled,omitzero"`
	// ByDocument lists the pairs of periods in which the test shuffled documents or blocks, though the run has a Unit.
	ByDocument [][2]string `json:"by_document,omitempty"`
	// Foreign is how much of the text is in another language. It is nil if that was not sought.
	Foreign *Foreign `json:"foreign,omitempty"`
	// AnalysedFrom names the run that this one is a copy of, under another unit or rule.
	AnalysedFrom string `json:"analysed_from,omitempty"`
	// DocumentsOutside counts the documents outside the periods that the onsets rest on. It is nil before format 3.
	DocumentsOutside *int `json:"documents_outside,omitempty"`
}

// Foreign counts a run's passages in another language, and their tokens.
type Foreign struct {
	Passages int   `json:"passages"`
	Tokens   int64 `json:"tokens"`
}

// Joined counts the forms in a run's text that it reads as other words, those words, and the forms' tokens.
type Joined struct {
	Forms  int   `json:"forms"`
	Words  int   `json:"words"`
	Tokens int64 `json:"tokens"`
}

// Encoder describes the transformer that embedded a run's uses.
type Encoder struct {
	Dim      int    `json:"dim"`
	Marked   bool   `json:"marked"`
	Device   string `json:"device"`
	Revision string `json:"revision,omitempty"`
	Adapter  string `json:"adapter,omitempty"` // the start of its SHA-256
	// UsualDistance is the scale of the scores, for a model whose own is known.
	UsualDistance float64 `json:"usual_distance,omitempty"`
	// Transformers is the version of that library, and is empty unless the model ran in Python.
	Transformers string `json:"transformers,omitempty"`
}

// ImportMethod is the Method of vectors that were trained elsewhere.
const ImportMethod = "import"

// ScoreVersion labels the scores that this program computes, but for those that rest on the spread of a word's uses, which
// have SpreadScoreVersion. Scores of earlier versions can be read, but no longer made.
const ScoreVersion, SpreadScoreVersion = 2, 3

// The names in Analyses. They are also the names of steps in the table run_warnings.
const (
	Reprints    = "reprints"
	Causes      = "causes"
	Onsets      = "onsets"
	Appearances = "appearances"
)

// AllAnalyses returns all that a tested run gets beside its test.
func AllAnalyses() []string { return []string{Reprints, Causes, Onsets, Appearances} }

// Parse reads the stored JSON.
func Parse(text []byte) (Run, error) {
	// A run of format 1 names neither of these.
	run := Run{ScoreVersion: 1, Settings: Settings{CountReprints: true}}
	if err := json.Unmarshal(text, &run); err != nil {
		return run, err
	}
	var stored map[string]json.RawMessage
	if err := json.Unmarshal(text, &stored); err != nil {
		return run, err
	}
	run.OmitAllBut(append(slices.Collect(maps.Keys(stored)), "count_reprints")...)
	return run, nil
}

// OmitAllBut sets Omitted to every setting but the named ones.
func (r *Run) OmitAllBut(kept ...string) {
	var always map[string]json.RawMessage // the keys that are written even when they are zero
	text, _ := json.Marshal(Settings{})   // zero values always marshal
	_ = json.Unmarshal(text, &always)
	r.Omitted = slices.Sorted(maps.Keys(always))
	r.Include(kept...)
}

// Include takes some settings off the list Omitted.
func (r *Run) Include(keys ...string) {
	r.Omitted = slices.DeleteFunc(slices.Clone(r.Omitted), func(key string) bool { return slices.Contains(keys, key) })
}

// Has reports whether the run has an analysis.
func (r Run) Has(analysis string) bool { return slices.Contains(r.Analyses, analysis) }

// AddAnalyses records that the run has some analyses, beside those that it had.
func (r *Run) AddAnalyses(added ...string) {
	r.Analyses = slices.DeleteFunc(AllAnalyses(), func(name string) bool { return !r.Has(name) && !slices.Contains(added, name) })
}

// LacksFindings reports whether the run was analysed, but its causes and onsets have not been stored since.
func (r Run) LacksFindings() bool { return r.Has(Reprints) && (!r.Has(Causes) || !r.Has(Onsets)) }

// LeavesOutSpread reports whether the score of a contextual run ignores how widely a word's uses are spread. ELMo's does,
// since a model that has read only the corpus spreads a word's uses by how rare it is, and not by its senses.
func (r Run) LeavesOutSpread() bool { return r.NoSpread || r.Method == "elmo" || r.ScoreVersion == 1 }

// UsualDistance returns that of the run's encoder, or 0 if the scores take their scale from the targets.
func (r Run) UsualDistance() float64 {
	if r.Encoder == nil {
		return 0
	}
	return r.Encoder.UsualDistance
}

// PresentScoreVersion returns the version of the scores that this program would give the run, if it has vectors of uses or if not.
func (r Run) PresentScoreVersion(ofUses bool) int {
	if ofUses && !r.NoSpread && r.Method != "elmo" {
		return SpreadScoreVersion
	}
	return ScoreVersion
}
