package web

import (
	"bytes"
	"mime"
	"net/http"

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

func (d download) reply(marked bool) reply {
	if marked && d.mediaType == csvType {
		d.content = append([]byte("\ufeff"), d.content...)
	}
	disposition := mime.FormatMediaType("attachment", map[string]string{"filename": d.name})
	return reply{http.StatusOK, http.Header{"Content-Type": {d.mediaType}, "Content-Disposition": {disposition}}, d.content}
}

func (req *request) wantsCSV() bool { return req.Query.Has("csv") }

// csvLink returns the link that saves this page's table of a name.
func (req *request) csvLink(name string) string {
	return req.With("csv", name, forExcel, 1, "page", "")
}

func (req *request) csv() (any, error) {
	name := req.Query.Get("csv")
	table, found := req.tables[name]
	if !found {
		return nil, evidence.Unavailable("this page has no table of that name")
	}
	var text bytes.Buffer
	err := output.CSV.Write(&text, table)
	return download{req.fileName(name, "csv", text.Bytes()), csvType, text.Bytes()}, err
}
