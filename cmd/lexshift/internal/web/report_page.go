package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lexshift/internal/say"
	"lexshift/internal/study/evidence"
)

// reportForm is what the template report_form shows.
type reportForm struct {
	Top           int
	Line, Problem string
}

// reportDownload is the page from which a run's report is saved, and with the parameter save that file.
func reportDownload(req *request) (any, error) {
	if err := req.choose(); err != nil {
		return nil, err
	}
	req.Title = "Report on " + req.Choice.Run
	r := Report{Pair: req.Choice.Pair, Title: strings.TrimSpace(req.Query.Get("title")), Top: DefaultReportRows}
	if err := number(req.Query, "rows", &r.Top); err != nil {
		return nil, err
	}
	preferred, err := evidence.ByPreference(req.ctx, req.db, r.Run, evidence.OfVocabulary())
	if err != nil {
		return nil, err
	}
	r.Narrow = r.A != preferred[0].A || r.B != preferred[0].B
	r.OneModel = r.Model != preferred[0].Model
	asked, err := evidence.Ask(req.ctx, req.db, r.Run, req.Choice.Words, false)
	if err != nil {
		return nil, err
	}
	asked = asked.InRun()
	form := reportForm{Top: r.Top}
	// A word is not left out with a note, since a page that gives a file shows none.
	if err := cmp.Or(errors.Join(asked.Unknown...), r.Complete(asked), say.Within("“Rows of the ranking”", r.Top, 1, MostReportRows)); err != nil {
		form.Problem = req.Worded(err.Error())
		return form, nil
	}
	if !req.Query.Has("save") {
		form.Line = req.Shown(r.command(req.Choice.Words))
		return form, asked.Report(&req.Notes)
	}
	var content bytes.Buffer
	err = r.Write(req.ctx, req.db, &content)
	return download{req.fileName("report", "html", content.Bytes()), htmlType, content.Bytes()}, err
}

// command returns the one that writes the report, about some queries.
func (r Report) command(queries []string) command {
	c := command{Name: "report", Args: append([]string{"report.html"}, queries...), Flags: []string{"--run=" + r.Run}}
	if r.Narrow {
		c.Flags = append(c.Flags, "--from="+r.A, "--to="+r.B)
	}
	if r.OneModel {
		c.Flags = append(c.Flags, "--model="+r.Model)
	}
	if r.Title != "" {
		c.Flags = append(c.Flags, "--title="+r.Title)
	}
	if r.Top != DefaultReportRows {
		c.Flags = append(c.Flags, "--top="+strconv.Itoa(r.Top))
	}
	return c
}

// A report has so many rows of the ranking unless told, and so many at most.
const DefaultReportRows, MostReportRows = 30, 10_000

// Complete gives a report its words and, if it has none, a title. It refuses more words than a browser opens and a reader reads.
func (r *Report) Complete(asked evidence.Asked) error {
	const mostWords = 200
	if len(asked.Words) > mostWords {
		return fmt.Errorf("a report takes at most %d words, and %d are given; write several", mostWords, len(asked.Words))
	}
	r.Words, r.Asked = asked.Words, asked
	r.Title = cmp.Or(r.Title, "Change in the use of words: "+r.Run)
	return nil
}
