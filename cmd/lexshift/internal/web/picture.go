package web

import (
	"bytes"
	"cmp"
	"errors"
	"html/template"
	"strings"

	"lexshift/cmd/lexshift/internal/figure"
	"lexshift/cmd/lexshift/internal/plots"
	"lexshift/internal/study/evidence"
)

// picture is a figure on a page, or the reason why there is none.
type picture struct {
	Name, Title, Absent string
	SVG                 template.HTML
	Wide                bool
	Files               map[string]string // a link for each format
	CSV                 string            // a link to its numbers, where no table beside it has them
}

// picture returns a function that takes what a drawing returned. Having nothing to draw is no error of the page's.
func (req *request) picture(into *picture, name, title string) func(*figure.Figure, error) error {
	return func(f *figure.Figure, err error) error {
		*into = picture{Name: name, Title: title, Files: map[string]string{}}
		if unavailable, ok := errors.AsType[evidence.Unavailable](err); ok {
			into.Absent = req.Worded(unavailable.Error())
			return nil
		} else if err != nil {
			return err
		}
		if into.Wide = f.Wide(); req.Printed {
			into.SVG = f.Still(title)
			return nil
		}
		into.SVG = f.Inline(title, req.withMetric)
		for format := range figure.Formats {
			into.Files[format] = "/figure/" + name + "." + format + queryWith(req.Kept(), nil)
		}
		return nil
	}
}

// figureFile returns a figure as a file to save.
func figureFile(req *request) (any, error) {
	name, format, _ := strings.Cut(req.http.PathValue("file"), ".")
	kind, err := plots.FindKind(name)
	if err != nil || figure.Formats[format] == "" {
		return nil, evidence.Unavailable(cmp.Or(err, errors.New("a figure saves as svg, png or pdf")).Error())
	}
	switch {
	case kind.OfCorpus && (!kind.OfWord || req.Query.Has("query")), kind.Name == "senses" && filledIn(req.Query["query"]) != nil:
		_, err = req.chooseCounts()
	case kind.OfWord && (!kind.Several || req.Query.Get("words") == ""):
		err = req.chooseWord()
	default:
		err = req.choose()
	}
	if err != nil {
		return nil, err
	}
	drawn, err := kind.Draw(req.Choice, req.ctx, req.db)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	if err := drawn.Write(&content, format); err != nil {
		return nil, evidence.Unavailable(err.Error())
	}
	if kind.OfRuns {
		if err := req.nameFigureOfRuns(kind.Name); err != nil {
			return nil, err
		}
	}
	return download{req.fileName(kind.Name, format, content.Bytes()), figure.Formats[format], content.Bytes()}, nil
}
