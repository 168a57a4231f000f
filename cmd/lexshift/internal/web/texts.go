package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/uploads"
	"lexshift/cmd/lexshift/internal/wording"
	"lexshift/internal/study/evidence"
)

// textsPage is what the template texts shows.
type textsPage struct {
	uploads.Contents
	Limit     int64
	MostFiles int
	Groups    []fieldGroup
	Preview   []previewed
	Previewed int // how many documents were looked at
	Notes     []string
	Problem   string
	Line      string    // the command that stores the texts
	Stored    time.Time // when they were last stored, if ever
}

// previewed is a row that ingest --preview prints.
type previewed struct {
	Document, Format, Date, Fields, Tokens string
	DateFrom                               string `json:"date_from"`
}

// Size returns a number of bytes as people read it.
func (textsPage) Size(bytes int64) string { return humanize.Bytes(uint64(bytes)) }

func (req *request) uploads() uploads.Folder { return uploads.Folder{Database: req.server.File.Path} }

// texts is the page to which files are brought, and which shows how they would be read. Only its preview, which is a command, opens the database.
func texts(req *request) (any, error) {
	if !req.CanWrite {
		return nil, evidence.Unavailable("this server only reads, so no texts can be brought to it")
	}
	req.Title = "Texts"
	contents, err := req.uploads().List()
	if err != nil {
		return nil, err
	}
	settings := req.Query
	if len(settings) == 0 {
		settings = req.uploads().Settings()
	}
	p := &textsPage{Contents: contents, Limit: req.server.UploadLimit, MostFiles: uploads.MostFiles, Groups: readingFields(settings, contents.Tables)}
	if contents.Sources == nil {
		return p, nil
	}
	ingest, err := req.ingestCommand(contents, settings)
	if err == nil {
		p.Line = req.Shown(ingest)
		p.Stored = req.lastDone(ingest)
		err = p.preview(req, ingest)
	}
	if errors.As(err, new(jobs.Failure)) || errors.As(err, new(uploads.Refusal)) {
		p.Problem, err = req.wordedFor("texts", err.Error())[0], nil
	}
	return p, err
}

// lastDone returns when the sources of an ingest were last stored, or the zero time.
func (req *request) lastDone(ingest command) time.Time {
	for _, job := range req.server.Jobs.Jobs() {
		if job.State == jobs.Done && slices.Equal(job.Command.Args, ingest.Args) {
			return job.Asked
		}
	}
	return time.Time{}
}

// ingestCommand returns the command that stores all that was brought. It reads no file but those.
func (req *request) ingestCommand(contents uploads.Contents, settings url.Values) (command, error) {
	fields := fieldsOf(readingFields(settings, nil))
	for i, f := range fields {
		if f.Kind != tableField || f.Value == "" {
			continue
		}
		if !slices.Contains(contents.Tables, f.Value) {
			return command{}, uploads.Refusal(fmt.Sprintf("the study has no table %s; choose another under “%s”", f.Value, f.Label))
		}
		fields[i].Value = req.uploads().Argument(f.Value)
	}
	ingest := command{Name: "ingest", Flags: append(flagsOf(fields), "--replace")}
	for _, source := range contents.Sources {
		ingest.Args = append(ingest.Args, req.uploads().Argument(source.Path()))
	}
	return ingest, nil
}

func (p *textsPage) preview(req *request, ingest command) error {
	ingest.Flags = append(slices.Clone(ingest.Flags), "--preview", "--format=json", "--wait=2s")
	printed, notes, err := req.server.Jobs.Ask(req.ctx, ingest)
	for _, note := range req.wordedFor("texts", notes...) {
		p.Notes = append(p.Notes, strings.Replace(note, "; nothing is stored.", ". What follows is of those alone.", 1))
	}
	if err != nil {
		return err
	}
	var rows []previewed
	if err := json.Unmarshal(printed, &rows); err != nil {
		return err
	}
	p.Preview, p.Previewed = telling(rows), len(rows)
	return nil
}

// telling returns a few rows that are spread over all, and beside them the first of each kind: of each format, and each source of dates or none.
func telling(rows []previewed) (shown []previewed) {
	const few = 12
	seen := map[[2]string]bool{}
	for i, row := range rows {
		kind := [2]string{row.Format, row.DateFrom}
		if !seen[kind] || i%(1+len(rows)/few) == 0 {
			shown = append(shown, row)
		}
		seen[kind] = true
	}
	return shown
}

// OwnNames returns a text in which the study's files are called as their user knows them, without the folders in which they are kept.
func (req *request) OwnNames(text string) string {
	for _, folder := range []string{path.Join(uploads.Texts, uploads.Loose), uploads.Texts, uploads.Tables} {
		relative := filepath.FromSlash(req.uploads().Argument(folder) + "/")
		text = strings.ReplaceAll(text, filepath.Join(filepath.Dir(req.server.File.Path), relative)+string(filepath.Separator), "")
		text = strings.ReplaceAll(text, relative, "")
	}
	return text
}

// wordedFor returns a command's messages in the terms of the page with its form.
func (req *request) wordedFor(page string, messages ...string) (worded []string) {
	for _, message := range messages {
		worded = append(worded, wording.Page{Fields: fieldLabels[page]}.Reword(req.OwnNames(message)))
	}
	return worded
}
