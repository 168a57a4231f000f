package ingest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"lexshift/internal/input/corpus"
	"lexshift/internal/input/tokenise"
	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Result says what an ingest did to one corpus.
type Result struct {
	Corpus string
	Roots  []string
	// These count the documents that were read, by what the corpus had of them before.
	Added, Replaced, Moved, Unchanged int
	Removed                           []string // the documents that the files no longer hold
	Returned                          []string // those that stay all the same, as the files that they were copied from
	Copies                            []Copy
	Described                         int // stored documents with a new title, date or fields
	Sentences, Tokens                 int64
	Stripped                          int // matches of Rules.Strip
	Spelling                          SpellingChange
	Respelt                           int64 // stored sentences that a new spelling map changed
	Unlemmatised                      int64
	Targets, Labels                   int // that a benchmark's folder gave
	Skipped                           corpus.Skipped
	Bad                               []error // of the files that SkipBad left out
	Junk                              tokenise.Junk
	Illegible                         int            // words that were left out for a gap in them
	LeftOut                           map[string]int // elements of TEI that are no running text, by their name
	Regions                           map[string]int // the same of scanned pages, by their type
	Cut                               int            // texts of which a platform gave only the start
	Mojibake                          []string       // files with text that was once read in a wrong encoding
	Shifted, Doubtful                 []string       // marked uses whose span misses their word: it was found nearby, or was not
	Examples                          []Example      // a few of the new documents
	Warnings                          []Warning      // of dates, and of files that gave no text
}

// LosesTexts reports whether the corpus has given up a text, by replacing or removing it.
func (r Result) LosesTexts() bool { return r.Replaced+len(r.Removed) > 0 }

// Copy is a document that was left out, since the corpus has its text, or a later version of that, under another name.
type Copy struct {
	Name, Original string
	file           *file  // that was read
	text           uint64 // its digest, if it was read
	isOld          bool   // whether the original has been edited since
}

// copyWarnings returns a warning for each copy. The first of each file lead, so that a copied table hides no other file in a message.
func (r Result) copyWarnings() []Warning {
	var leading, others []Warning
	named := map[string]bool{}
	for _, c := range r.Copies {
		subject := c.Name
		if !strings.HasSuffix(c.Name, c.Original) {
			subject += " (as " + c.Original + ")"
		}
		warning := Warning{Kind: copiedText, Subject: subject, Path: c.file.root}
		if c.isOld {
			warning.Kind = oldCopy
		}
		if named[c.file.path] {
			others = append(others, warning)
		} else {
			leading = append(leading, warning)
		}
		named[c.file.path] = true
	}
	return append(leading, others...)
}

// takeFrom copies what a finished reader counted.
func (r *Result) takeFrom(reader *corpus.Reader) {
	r.Illegible, r.Unlemmatised, r.LeftOut = reader.Illegible, reader.Unlemmatised, reader.LeftOut
	r.Regions, r.Cut, r.Mojibake = reader.Regions, reader.Cut, reader.Mojibake
	r.Shifted, r.Doubtful = reader.Moved, reader.Doubtful
	r.Targets, r.Labels = len(reader.Targets), reader.Gold.Words()
}

// Summarise tells the user one of the job's results. Call it once that is committed.
func (j Job) Summarise(done Result, report progress.Reporter) {
	count := func(n int, noun, format string) {
		if n > 0 {
			report.Note(format, say.Count(n, noun))
		}
	}
	if stored := done.Added + done.Replaced; stored > 0 {
		sentences, tokens := say.Count(done.Sentences, "sentence"), say.Count(done.Tokens, "token")
		report.Note("Read %s into the corpus %s: %s, %s.", say.Count(stored, "document"), done.Corpus, sentences, tokens)
		if len(j.Rules.Strip) > 0 || done.Stripped > 0 {
			report.Note("--strip removed %s.", say.Count(done.Stripped, "passage"))
		}
		count(int(done.Unlemmatised), "word", "Kept the form of %s without a lemma.")
	}
	count(done.Replaced, "document", "Replaced the earlier text of %s.")
	count(done.Moved, "document", "Found %s under a new name, folder or row number; earlier runs keep the old.")
	say.IfAny(report, "Removed %s that the files no longer hold: %s. Earlier runs keep theirs.", "document", done.Removed)
	say.IfAny(report, "The corpus keeps the original of %s whose copy was deleted or edited: %s.", "document", done.Returned)
	ReportWarnings(done.copyWarnings(), report)
	if done.Unchanged > 0 {
		report.Note("Already in the corpus %s and unchanged: %s.", done.Corpus, say.Count(done.Unchanged, "document"))
	}
	count(done.Targets, "target", "Kept its %s.")
	count(done.Labels, "word", "Kept its labels for %s; lexshift eval DB judges a run against them.")
	done.reportLeftOut(report)
	if j.Spelling != nil {
		done.Spelling.report(done.Respelt, report)
	}
	count(done.Described, "document", "Updated the title, date or fields of %s; earlier runs keep the old ones.")
	for _, example := range done.Examples {
		report.Note("  %s", example)
	}
}

// commonestFirst returns some names in falling order of their counts, and else of the alphabet.
func commonestFirst(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// byFrequency lists names with their counts, the most frequent first.
func byFrequency(counts map[string]int) string {
	var items []string
	for _, name := range commonestFirst(counts) {
		items = append(items, say.Number(counts[name])+" "+name)
	}
	return strings.Join(items, ", ")
}

// reportLeftOut names what did not become text as it stood.
func (r Result) reportLeftOut(report progress.Reporter) {
	for _, line := range r.Skipped.Lines() {
		report.Note("%s", line)
	}
	if r.Bad != nil {
		report.Note("Left out %s:", say.Count(len(r.Bad), "bad file"))
	}
	for _, bad := range r.Bad {
		report.Note("  %v", bad)
	}
	if len(r.LeftOut) > 0 {
		report.Note("Left out these elements of TEI (see --keep-element): %s.", byFrequency(r.LeftOut))
	}
	if len(r.Regions) > 0 {
		report.Note("Left out these regions of scanned pages: %s.", byFrequency(r.Regions))
	}
	if r.Cut > 0 {
		report.Note("Warning: the files have only the start of %s. The mark of the cut is left out, with any word that it touches.", say.Count(r.Cut, "text"))
	}
	say.IfAny(report, "Warning: some words in %s are garbled as cafÃ© is for café, since UTF-8 was read as Latin-1: %s. "+
		"Leave out any --encoding, or else repair the text, as the program ftfy does, and ingest it again.", "file", r.Mojibake)
	var removed []string
	for _, junk := range []struct {
		count      int
		noun, kind string
	}{
		{r.Junk.Tags, "tag", " of HTML"}, {r.Junk.Links, "link", ""}, {r.Junk.ColourCodes, "colour code", ""},
		{r.Junk.LongWords, "word", fmt.Sprintf(" past the limit of %d characters", tokenise.MaxWord)}, {r.Illegible, "word", " with illegible letters"},
	} {
		if junk.count > 0 {
			removed = append(removed, say.Count(junk.count, junk.noun)+junk.kind)
		}
	}
	if removed != nil {
		report.Note("Removed from the text: %s.", strings.Join(removed, ", "))
	}
	if r.Junk.Entities > 0 {
		report.Note("Decoded %s such as &amp;.", say.Count(r.Junk.Entities, "character code"))
	}
	if r.Junk.Unsegmented > 0 {
		report.Note("Warning: some text is in a script without spaces between words, such as Chinese, Japanese, Thai or Tibetan, so its tokens are no words. " +
			"A run refuses texts in which a tenth of the tokens are such; segment them first, and ingest them with --tokenized.")
	}
	say.IfAny(report, "The marked span of %s misses its word, and was moved to the nearest form of it: %s.", "use", r.Shifted)
	say.IfAny(report, warningKinds[doubtfulSpan].format, "use", r.Doubtful)
}
