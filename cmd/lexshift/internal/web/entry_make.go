package web

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"lexshift/internal/encoder"
	"lexshift/internal/study/entries"
	"lexshift/internal/study/evidence"
)

// entryForm is the form that makes an entry, or reads on in one.
type entryForm struct {
	Action, Command string
	// Reason says why an entry has more to read. It is "" for a word without one.
	Reason string
}

// entryAddress returns the parameters that name an entry.
func entryAddress(q evidence.EntryQuery) url.Values {
	address := url.Values{"word": {q.Text}}
	if q.Regex {
		address.Set("regex", "1")
	}
	if corpus := q.NamedCorpus(); corpus != "" {
		address.Set("corpus", corpus)
	}
	return address
}

// sensesCommand returns the command senses for the entry that an address names.
func sensesCommand(address url.Values, flags ...string) command {
	if address.Get("regex") != "" {
		flags = append(flags, "--regex")
	}
	if corpus := address.Get("corpus"); corpus != "" {
		flags = append(flags, "--corpus="+corpus)
	}
	return command{Name: "senses", Args: []string{address.Get("word")}, Flags: flags}
}

// entryFormFor returns the form for a word whose entry may be nil, or nil if there is nothing to read.
func (req *request) entryFormFor(q evidence.EntryQuery, e *evidence.Entry) *entryForm {
	address := entryAddress(q)
	form := &entryForm{Action: "/entry/make" + queryWith(address, nil), Command: req.Shown(sensesCommand(address))}
	switch {
	case e == nil:
	case e.IsStale:
		form.Reason = "The corpus has changed since this entry was made."
	case !e.IsCertain():
		form.Reason = `A year after "by" is only the first among the uses that were read.`
	default:
		return nil
	}
	return form
}

// makeEntry has an entry made or extended, and leads back to the page that asked for it.
func makeEntry(req *request) (next string, err error) {
	var flags []string
	if model := req.Form.Get("model"); slices.Contains([]string{encoder.Small, entries.CorpusModel}, model) {
		flags = append(flags, "--model="+model)
	} else if model != "" {
		return "", badRequest{fmt.Errorf("there is no model %q here; choose %s or %s", model, encoder.Small, entries.CorpusModel)}
	}
	word := strings.TrimSpace(req.Query.Get("word"))
	if word == "" {
		return "", errNoWord
	}
	return req.start("Reading the senses of "+word, req.cameFrom(), sensesCommand(req.Query, flags...))
}
