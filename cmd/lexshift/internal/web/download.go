package web

import (
	"bytes"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/study/evidence"
)

// download is what a page returns in the place of its template's data.
type download struct {
	name, mediaType string
	content         []byte
}

const csvType = "text/csv; charset=utf-8"

// forExcel is the parameter with which the pages' links ask for a byte-order mark. Excel needs it to read CSV as UTF-8, and a script may trip on it.
const forExcel = "excel"

var unsafeInName = regexp.MustCompile(`[^\pL\pM\pN._-]+`)

func (d download) reply(marked bool) reply {
	if marked && d.mediaType == csvType {
		d.content = append([]byte("\ufeff"), d.content...)
	}
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": unsafeInName.ReplaceAllString(d.name, "_")})
	return reply{http.StatusOK, http.Header{"Content-Type": {d.mediaType}, "Content-Disposition": {disposition}}, d.content}
}

func (req *request) wantsCSV() bool { return req.Query.Has("csv") }

// csvLink returns the link that saves this page's table of a name.
func (req *request) csvLink(name string) string {
	return req.With("csv", name, forExcel, 1, "page", "")
}

func (req *request) csv() (any, error) {
	table, found := req.tables[req.Query.Get("csv")]
	if !found {
		return nil, evidence.Unavailable("this page has no table of that name")
	}
	var text bytes.Buffer
	err := output.CSV.Write(&text, table)
	return download{req.fileName(req.Query.Get("csv") + ".csv"), csvType, text.Bytes()}, err
}

// fileName returns a name that tells a saved file from those of other words, periods, models and metrics.
func (req *request) fileName(end string) string {
	const longest = 40 // of a part, in characters
	c := req.Choice
	parts := []string{c.Run, c.Model, c.A, c.B}
	if req.Period != "" {
		parts = []string{c.Run, c.Model, req.Period}
	}
	parts = append(parts, c.Word, strings.Join(c.Words, " "), c.Sense, c.Metric, c.Measure, req.Query.Get("event"), c.By, c.To)
	for i, part := range parts {
		parts[i] = string([]rune(part)[:min(len([]rune(part)), longest)])
	}
	return strings.TrimLeft(strings.Join(append(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), end), " "), " .-")
}
