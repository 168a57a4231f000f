package web

import (
	"errors"
	"net/url"
	"strings"
	"unicode"

	"lexshift/internal/study/entries"
)

// correctEntry does what a form of the entry's page asks for. Its address is that of the page.
func correctEntry(req *request) (next string, err error) {
	flags, err := correctionFlags(req.Form, strings.TrimSpace(req.Query.Get("annotator")))
	if err != nil {
		return "", badRequest{err}
	}
	if _, err := req.perform(sensesCommand(req.Query, append(flags, "--seen="+req.Form.Get("seen"))...)); err != nil {
		return "", err
	}
	next = "/entry" + queryWith(req.Query, nil)
	if then := req.Form.Get("then"); then != "" {
		next += "#use-" + url.PathEscape(then)
	}
	return next, nil
}

// correctionFlags returns the flags of the command senses that do what a form asks for.
func correctionFlags(form url.Values, annotator string) ([]string, error) {
	use, sense, name := form.Get("use"), form.Get("sense"), strings.TrimSpace(form.Get("name"))
	edit := entries.Edit{Annotator: annotator}
	switch {
	case annotator == "" || form.Get("seen") == "":
		return nil, errors.New("this form lacks your name, or the state of the entry; open the entry's page again")
	case form.Has("undo"):
		return []string{"--undo"}, nil
	case form.Has("split"):
		edit.Corrections.Split = []string{form.Get("split")}
	case form.Has("into"):
		edit.Corrections.Merge = [][]string{{form.Get("into"), sense}}
	case form.Has("name") && !isFitName(name, use != ""):
		return nil, errors.New("a sense needs a name with a letter in it. It cannot have a plus, which joins two senses")
	case use == "":
		edit.Corrections.Names = [][2]string{{sense, name}}
	case form.Has("name"):
		edit.Labels = []entries.LabelChange{{ID: use, Sense: name}}
	case form.Has("sense"): // the empty one takes the label back
		edit.Labels = []entries.LabelChange{{ID: use, Sense: sense}}
	default:
		return nil, errors.New("this form names no sense for the use")
	}
	return edit.Flags(), nil
}

// isFitName reports whether a text can name a sense. That of a new sense is given as a label, in which a plus joins two senses.
func isFitName(name string, isNew bool) bool {
	if isNew && strings.Contains(name, "+") {
		return false
	}
	return strings.ContainsFunc(name, unicode.IsLetter)
}
