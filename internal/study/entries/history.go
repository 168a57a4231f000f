package entries

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/definitions"
	"lexshift/internal/input/judgments"
	"lexshift/internal/progress"
	"lexshift/store"
)

// The kinds of Edit.
const (
	// EditReading is a model's reading of uses, by which an entry is made or extended.
	EditReading = "reading"
	// EditDefinition gives the entry a dictionary's senses.
	EditDefinition = "definition"
	// EditCorrection is one person's splits, merges, names and labels.
	EditCorrection = "correction"
	// EditImport is all that files and removals did to the labels between two other edits.
	EditImport = "import"
)

// Edit is one thing that was done to an entry. Done again in order on the same texts, an entry's edits give the same entry.
type Edit struct {
	Position int    `json:"-"`
	Kind     string `json:"-"`
	// Texts is the hash that the corpus's texts had at the time.
	Texts string `json:"-"`

	Reading     `json:"reading,omitzero"`
	Defined     []definitions.Sense `json:"defined,omitempty"`
	Corrections Corrections         `json:"corrections,omitzero"`
	Annotator   string              `json:"annotator,omitempty"`
	Labels      []LabelChange       `json:"labels,omitempty"`

	// Added has the keys of the senses that the edit brought in, and Earlier those that it changed, as they were before.
	Added   []string           `json:"added,omitempty"`
	Earlier []store.EntrySense `json:"earlier,omitempty"`
	// Splits has what came of each of Corrections.Split, and Moves the first uses that the edit moved.
	Splits []Split        `json:"splits,omitempty"`
	Moves  []FirstUseMove `json:"moves,omitempty"`
	// FollowsForgotten says that the entry had labels at the time which the history no longer has.
	FollowsForgotten bool `json:"follows_forgotten,omitempty"`
}

// Reading says how a model was asked to read an entry's uses.
type Reading struct {
	Model   string `json:"model"`
	MaxUses int    `json:"max_uses,omitempty"`
	// Run is the one whose periods were sampled for its word RunWord, or "" if the entry was asked for by its query.
	Run     string `json:"run,omitempty"`
	RunWord string `json:"run_word,omitempty"`
	// IsComplete says that it read every use up to the first and from the last of each sense.
	IsComplete bool `json:"complete,omitempty"`
	// IsAnew says that it took the place of an earlier entry.
	IsAnew bool `json:"anew,omitempty"`
}

// CannotSay is the label of a person who could not tell a use's sense.
const CannotSay = "?"

// LabelChange is how one person's label of a use changed. The empty sense is no label.
type LabelChange struct {
	ID        string `json:"id"`
	Annotator string `json:"annotator"`
	Sense     string `json:"sense"`
	Earlier   string `json:"earlier,omitempty"`
	// IsRandom says that the use was drawn by lot. Run is the one for which annotate export drew it, or "".
	IsRandom bool   `json:"random,omitempty"`
	Run      string `json:"run,omitempty"`
}

// IsBy reports whether the person of a typed name made the edit.
func (edit Edit) IsBy(annotator string) bool { return edit.Annotator == judgments.Name(annotator) }

// Flags returns those of the command senses that make a correction.
func (edit Edit) Flags() (flags []string) {
	for _, sense := range edit.Corrections.Split {
		flags = append(flags, "--split="+sense)
	}
	for _, merged := range edit.Corrections.Merge {
		flags = append(flags, "--merge="+joinMerged(merged))
	}
	for _, pair := range edit.Corrections.Names {
		flags = append(flags, "--name="+quoteSense(pair[0], "=")+"="+pair[1])
	}
	for _, l := range edit.Labels {
		if l.Sense == "" {
			flags = append(flags, "--unlabel="+l.ID)
		} else {
			flags = append(flags, "--label="+l.ID+"="+l.Sense)
		}
	}
	if edit.Labels != nil {
		flags = append(flags, "--annotator="+edit.Annotator)
	}
	return flags
}

// History returns the edits of a word's entry, in order. Those that were undone are not among them.
func History(ctx context.Context, db *store.DB, corpus, word string) ([]Edit, error) {
	edits, err := storedEdits(ctx, db, corpus, word)
	if err != nil {
		return nil, err
	}
	changes, err := labelsSince(ctx, db, corpus, word, edits)
	if changes != nil {
		edits = append(edits, Edit{Kind: EditImport, Labels: changes})
	}
	return edits, err
}

func storedEdits(ctx context.Context, db *store.DB, corpus, word string) ([]Edit, error) {
	rows, err := db.EntryEdits(ctx, corpus, word)
	if err != nil {
		return nil, err
	}
	edits := make([]Edit, len(rows))
	for i, row := range rows {
		edits[i] = Edit{Position: row.Position, Kind: row.Kind, Texts: row.Texts}
		if err := json.Unmarshal([]byte(row.Details), &edits[i]); err != nil {
			return nil, err
		}
	}
	return edits, nil
}

// vote names one person's label of one use.
type vote struct{ id, annotator string }

// currentLabels returns each person's labels of a word's uses, as if they had just been given.
func currentLabels(ctx context.Context, db *store.DB, corpus, word string) (map[vote]LabelChange, error) {
	labels, err := readLabels(ctx, db, corpus, word)
	current := map[vote]LabelChange{}
	for _, l := range labels {
		for _, given := range l.votes {
			current[vote{l.ID, given.Annotator}] = LabelChange{
				ID: l.ID, Annotator: given.Annotator, Sense: cmp.Or(given.Sense, CannotSay), IsRandom: !l.IsPicked, Run: l.Run,
			}
		}
	}
	return current, err
}

// labelsSince returns how a word's labels differ from those that some edits gave it, in order of use and annotator.
func labelsSince(ctx context.Context, db *store.DB, corpus, word string, edits []Edit) (changes []LabelChange, err error) {
	current, err := currentLabels(ctx, db, corpus, word)
	if err != nil {
		return nil, err
	}
	recorded := map[vote]LabelChange{}
	for _, edit := range edits {
		for _, change := range edit.Labels {
			change.Earlier = ""
			recorded[vote{change.ID, change.Annotator}] = change
		}
	}
	maps.DeleteFunc(recorded, func(_ vote, l LabelChange) bool { return l.Sense == "" })
	for key, now := range current {
		if now != recorded[key] {
			now.Earlier = recorded[key].Sense
			changes = append(changes, now)
		}
	}
	for key, was := range recorded {
		if _, isKept := current[key]; !isKept {
			changes = append(changes, LabelChange{ID: was.ID, Annotator: was.Annotator, Earlier: was.Sense})
		}
	}
	slices.SortFunc(changes, func(a, b LabelChange) int {
		return cmp.Or(strings.Compare(a.ID, b.ID), strings.Compare(a.Annotator, b.Annotator))
	})
	return changes, nil
}

// Record lets do change a word's entry or its labels, and adds that to the history in the same transaction.
// It completes the edit with what changed, and leaves out a correction that changed nothing.
func (c *Corpus) Record(ctx context.Context, db *store.DB, word string, edit Edit, do func() error) error {
	return db.Transaction(ctx, func() error {
		history, err := History(ctx, db, c.Name, word)
		if err != nil {
			return err
		}
		if last := len(history) - 1; last >= 0 && history[last].Position == 0 { // an import, which is not stored yet
			if err := c.addEdit(ctx, db, word, history[last]); err != nil {
				return err
			}
		}
		before, err := db.EntrySenses(ctx, c.Name, word)
		if err != nil {
			return err
		}
		if err := do(); err != nil {
			return err
		}
		if edit.Labels, err = labelsSince(ctx, db, c.Name, word, history); err != nil {
			return err
		}
		if edit.Labels == nil {
			edit.Annotator = ""
		}
		if edit.CanBeUndone() {
			after, err := db.EntrySenses(ctx, c.Name, word)
			if err != nil {
				return err
			}
			edit.noteSenses(before, after)
			edit.noteSplits(before)
			edit.Moves = movesBetween(before, after)
		}
		if edit.Kind == EditCorrection && len(edit.Labels)+len(edit.Added)+len(edit.Earlier) == 0 {
			return nil
		}
		if err := c.addEdit(ctx, db, word, edit); err != nil || edit.Splits == nil || edit.Labels == nil {
			return err
		}
		// The entry learnt from the labels while its history still lacked the splits.
		return c.revise(ctx, db, word, progress.Silent{}, changeNothing)
	})
}

func (c *Corpus) addEdit(ctx context.Context, db *store.DB, word string, edit Edit) error {
	details, err := json.Marshal(edit)
	if err != nil {
		return err
	}
	return db.AddEntryEdit(ctx, c.Name, word, store.EntryEdit{Kind: edit.Kind, Texts: c.texts, Details: string(details)})
}

// noteSenses sets Added and Earlier from an entry's senses before and after the edit, which only ever appends to them.
func (edit *Edit) noteSenses(before, after []store.EntrySense) {
	for at, now := range after {
		if at >= len(before) {
			edit.Added = append(edit.Added, now.Sense)
		} else if !isShapedAlike(before[at], now) {
			edit.Earlier = append(edit.Earlier, before[at])
		}
	}
}

// isShapedAlike reports whether two states of a sense agree in all that does not follow from its uses.
func isShapedAlike(a, b store.EntrySense) bool {
	hasSameName := a.NamedBy == b.NamedBy && (a.NamedBy == ByModel || a.Name == b.Name)
	return hasSameName && a.Definition == b.Definition && a.MergedInto == b.MergedInto &&
		slices.Equal(a.Aliases, b.Aliases) && slices.Equal(a.Seeds, b.Seeds)
}
