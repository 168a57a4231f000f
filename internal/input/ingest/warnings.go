package ingest

import (
	"maps"
	"slices"
	"strings"

	"lexshift/internal/progress"
	"lexshift/internal/say"
)

// Warning is something that an ingest found, and that bears on the runs which take the texts.
type Warning struct {
	Kind     string // a key of warningKinds
	Subject  string // the document or file, as a message names it
	Document int64  // the document that it is about; 0 for a file that gave none
	Path     string // for such a file, the PATH that it came with
}

// The kinds of Warning.
const (
	spanOfYears   = "span of years"
	rivalYear     = "rival year"
	editionYear   = "edition year"
	unreadDate    = "unread date"
	strayYear     = "stray year"
	serialYear    = "serial year"
	doubtfulSpan  = "doubtful span"
	badFile       = "bad file"
	skippedFile   = "skipped file"
	copiedText    = "copy"
	oldCopy       = "old copy"
	overruledName = "overruled name"
)

// warningKinds has, for each kind, the sentence that takes a count and some names, and the noun that is counted.
var warningKinds = map[string]struct{ format, noun string }{
	spanOfYears: {"The first year is taken for %s dated by a span of years: %s.", "document"},
	rivalYear:   {"Warning: the file or row of %s has years that are far apart (--date-kind chooses, and --metadata corrects a date): %s.", "document"},
	editionYear: {"Warning: only the year of an edition is known of %s, and the text may be older (--metadata corrects a date): %s.", "document"},
	unreadDate:  {"Warning: the date that is given for %s is too vague or cannot be read, so another stands (--metadata corrects a date): %s.", "document"},
	strayYear:   {"Warning: the year of %s is far from the others, or in the future (--metadata corrects a date): %s.", "document"},
	serialYear: {"Warning: the year in the name of %s may be a serial number, since like names have numbers that are no years " +
		"(--metadata corrects a date): %s.", "document"},
	doubtfulSpan:  {"Warning: the marked span of %s does not look like its word, and stands for it all the same: %s.", "use"},
	badFile:       {"The ingest left out %s that could not be read: %s.", "file"},
	skippedFile:   {"The ingest skipped %s that it did not take for texts: %s.", "file"},
	copiedText:    {"Left out %s whose text the corpus has once already: %s.", "document"},
	oldCopy:       {"Left out %s with the text that another had before it was edited: %s.", "document"},
	overruledName: {"Warning: the year in the new name of %s does not count, since it is dated otherwise (--metadata corrects a date): %s.", "document"},
}

// ReportWarnings notes a sentence for each kind among some warnings.
func ReportWarnings(warnings []Warning, report progress.Reporter) {
	subjects := map[string][]string{}
	for _, w := range warnings {
		subjects[w.Kind] = append(subjects[w.Kind], w.Subject)
	}
	for _, kind := range slices.Sorted(maps.Keys(subjects)) {
		if sentence, known := warningKinds[kind]; known {
			say.IfAny(report, sentence.format, sentence.noun, subjects[kind])
		}
	}
}

// saveWarnings stores what the ingest found to doubt in some documents and under its PATHs, in the place of what earlier ones found there.
func (in ingestion) saveWarnings(documents []*entry, result Result) error {
	doubtful := map[string]string{} // by label
	for _, subject := range result.Doubtful {
		label, _, _ := strings.Cut(subject, ` ("`)
		doubtful[label] = subject
	}
	warnings := slices.Concat(result.Warnings, result.copyWarnings())
	var reread, described []int64
	for _, e := range documents {
		if !e.wasRead() {
			described = append(described, e.storedID())
			continue
		}
		reread = append(reread, e.storedID())
		if len(doubtful) > 0 && doubtful[e.label()] != "" {
			warnings = append(warnings, Warning{Kind: doubtfulSpan, Subject: doubtful[e.label()], Document: e.storedID()})
		}
	}
	// A document that was only described again keeps the warning that needs its text.
	ofDates := []string{spanOfYears, rivalYear, editionYear, unreadDate, strayYear, serialYear, overruledName}
	if err := in.store.ForgetWarnings(result.Corpus, described, nil, ofDates); err != nil {
		return err
	}
	if err := in.store.ForgetWarnings(result.Corpus, reread, in.listing.Roots, slices.Collect(maps.Keys(warningKinds))); err != nil {
		return err
	}
	return in.store.SaveWarnings(result.Corpus, warnings)
}
