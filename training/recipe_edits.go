package training

import (
	"encoding/csv"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/invocation"
	"lexshift/internal/study/entries"
	"lexshift/store"
)

// replay writes the commands that repeat the history of an entry which people have corrected.
type replay struct {
	*Recipe
	run, word string
	// people has a name such as person1 for each annotator, since a report is passed on.
	people map[string]string
	// hasSampledRun says that a command has read the word for the run, and so compared it there.
	hasSampledRun bool
	// isApproximate says that an edit rested on another run, which the commands do not make.
	isApproximate bool
}

// add writes the commands for a history that has a reading.
func (r *replay) add(history []entries.Edit) {
	history = joinLabels(history)
	// Labels can be older than their entry. Unless they were exported, a first reading must make their uses known.
	if first := history[0]; first.Kind == entries.EditImport && slices.ContainsFunc(first.Labels, r.needsEntry) {
		at := slices.IndexFunc(history, isReading)
		r.addReading(history[at].Reading)
		history[at].IsAnew = true
	}
	for _, edit := range history {
		switch edit.Kind {
		case entries.EditReading:
			r.addReading(edit.Reading)
		case entries.EditDefinition:
			r.addDefinitions(edit)
		default:
			r.addCorrection(edit)
		}
	}
}

func isReading(edit entries.Edit) bool { return edit.Kind == entries.EditReading }

func (r *replay) needsEntry(l entries.LabelChange) bool { return l.Run != r.run }

// joinLabels returns a history in which one correction stands for each series that only gave further uses a sense of the entry.
// The uses are classified from all labels alike, so their order does not matter.
func joinLabels(history []entries.Edit) (joined []entries.Edit) {
	onlyLabels := func(edit entries.Edit) bool {
		isChange := func(l entries.LabelChange) bool { return l.Earlier != "" }
		return edit.Kind == entries.EditCorrection && edit.Corrections.IsEmpty() && edit.Added == nil && !slices.ContainsFunc(edit.Labels, isChange)
	}
	for _, edit := range history {
		if last := len(joined) - 1; last >= 0 && onlyLabels(edit) && onlyLabels(joined[last]) {
			joined[last].Labels = slices.Concat(joined[last].Labels, edit.Labels)
		} else {
			joined = append(joined, edit)
		}
	}
	return joined
}

func readingFlags(reading entries.Reading) []string {
	flags := []string{modelFlag(reading.Model)}
	if reading.MaxUses != 0 {
		flags = append(flags, fmt.Sprint("--max-uses=", reading.MaxUses))
	}
	if reading.IsAnew {
		flags = append(flags, "--reset")
	}
	return flags
}

func (r *replay) addReading(reading entries.Reading) {
	flags := readingFlags(reading)
	if reading.Run != r.run {
		r.isApproximate = r.isApproximate || reading.Run != ""
		r.addSensesOf(r.word, flags...)
		return
	}
	if reading.IsComplete {
		flags = append(flags, "--show=first")
	}
	r.addSenses(append(flags, "--words="+r.writeList("senses", []string{reading.RunWord}))...)
	r.hasSampledRun = true
}

func (r *replay) addDefinitions(edit entries.Edit) {
	rows := [][]string{{"sense", "name", "definition", "example"}}
	for i, s := range edit.Defined {
		number := fmt.Sprint(i + 1)
		rows = append(rows, []string{number, s.Name, s.Definition, ""})
		for _, example := range s.Examples {
			rows = append(rows, []string{number, "", "", example})
		}
	}
	r.addSensesOf(r.word, append(readingFlags(edit.Reading), "--define="+r.writeTable("definitions", rows))...)
}

// addCorrection writes the commands for what a person or an import did. Labels of uses that were drawn by lot go through a file,
// since only annotate import can be told so.
func (r *replay) addCorrection(edit entries.Edit) {
	if !edit.Corrections.IsEmpty() {
		r.addSensesOf(r.word, entries.Edit{Corrections: edit.Corrections}.Flags()...)
	}
	typed := map[string][]entries.LabelChange{} // by annotator
	imported := map[string][][]string{}         // by the flag that says how their uses were drawn
	for _, l := range edit.Labels {
		l.Annotator = r.pseudonym(l.Annotator)
		row := []string{l.ID, r.word, l.Sense, l.Annotator}
		switch {
		case l.Sense == "" || !l.IsRandom:
			typed[l.Annotator] = append(typed[l.Annotator], l)
		case l.Run == r.run:
			imported["--exported"] = append(imported["--exported"], row)
		case l.Run == "":
			imported["--random"] = append(imported["--random"], row)
		default:
			r.isApproximate = true
		}
	}
	for _, person := range slices.Sorted(maps.Keys(typed)) {
		r.addSensesOf(r.word, entries.Edit{Annotator: person, Labels: typed[person]}.Flags()...)
	}
	for _, flag := range slices.Sorted(maps.Keys(imported)) {
		file := r.writeTable("labels", append([][]string{{"id", "word", "sense", "annotator"}}, imported[flag]...))
		r.Lines = append(r.Lines, invocation.ShellWords("lexshift", "annotate", repeatedFile, "import", file, flag))
	}
}

func (r *replay) pseudonym(annotator string) string {
	if r.people[annotator] == "" {
		r.people[annotator] = fmt.Sprint("person", len(r.people)+1)
	}
	return r.people[annotator]
}

// writeTable adds the line that writes some rows to a CSV file, and returns the file's name. Each table gets a name of its own,
// so that an import does not take it for a corrected copy of an earlier one.
func (r *Recipe) writeTable(name string, rows [][]string) string {
	lines := make([]string, len(rows))
	for i, row := range rows {
		var line strings.Builder
		_ = csv.NewWriter(&line).WriteAll([][]string{row}) // which never fails in memory
		lines[i] = strings.TrimSuffix(line.String(), "\n")
	}
	r.tables++
	return r.writeLines(fmt.Sprintf("repeat-%s-%d.csv", name, r.tables), lines)
}

// addSensesOf adds a command senses for an entry, whose word is given as the table entries has it.
func (r *Recipe) addSensesOf(word string, flags ...string) {
	text, isRegex := store.JudgedQuery(word)
	if isRegex {
		flags = append(flags, "--regex")
	}
	r.addSenses(append(flags, "--", text)...)
}
