package web

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/internal/analysis/judged"
	"lexshift/internal/input/judgments"
	"lexshift/internal/study/entries"
)

// correctEntry does what a form of the entry's page asks for. Its address is that of the page.
func correctEntry(req *request) (next string, err error) {
	flags, err := correctionFlags(req.Form, strings.TrimSpace(req.Query.Get("annotator")))
	if err != nil {
		return "", refusedCorrection(req, badRequest{err})
	}
	_, err = req.perform(sensesCommand(req.Query, append(flags, "--seen="+req.Form.Get("seen"))...))
	if errors.As(err, new(jobs.Failure)) {
		return "", refusedCorrection(req, err)
	} else if err != nil {
		return "", err
	}
	next = "/entry" + queryWith(req.Query, nil)
	if then := req.Form.Get("then"); then != "" {
		next += "#use-" + url.PathEscape(then)
	}
	return next, nil
}

// refusedCorrection returns the entry's page with the reason why a form changed nothing, or only the reason if the page cannot be made.
func refusedCorrection(req *request, reason error) error {
	asked := req.http.Clone(req.ctx)
	asked.URL.Path = "/entry"
	shown := req.server.newRequest(asked, "correction")
	data, err := reading(correction)(shown)
	if err != nil {
		return reason
	}
	data.(*correctionPage).Refusal = shown.Worded(reason.Error())
	shown.Data = data
	return refusedOnPage{reason, shown}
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
	case form.Has("name") && !strings.ContainsFunc(name, unicode.IsLetter):
		return nil, errors.New("a sense needs a name with a letter in it")
	case use == "":
		edit.Corrections.Names = [][2]string{{sense, name}}
	case form.Has("name") && !isOneSense(name):
		return nil, fmt.Errorf("as a label, %q would mean several senses or that you cannot tell; give the new sense another name", name)
	case form.Has("name"):
		edit.Labels = []entries.LabelChange{{ID: use, Sense: name}}
	case form.Has("sense"): // the empty one takes the label back
		edit.Labels = []entries.LabelChange{{ID: use, Sense: sense}}
	default:
		return nil, errors.New("this form names no sense for the use")
	}
	return edit.Flags(), nil
}

// isOneSense reports whether a label with some text means a sense of that name, and neither several senses nor "cannot say".
func isOneSense(name string) bool {
	label, err := judgments.Typed("any use", name, "", "")
	return err == nil && label.Sense == judgments.Name(name) && len(judged.Parts(label.Sense)) == 1
}
