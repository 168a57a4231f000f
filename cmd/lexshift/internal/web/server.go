// Package web serves the workbench. It only reads, and holds the database only during a request.
package web

import (
	"bytes"
	"embed"
	"errors"
	"html/template"
	"mime"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"lexshift/cmd/lexshift/internal/exhibit"
	"lexshift/cmd/lexshift/internal/output"
	"lexshift/internal/progress"
	"lexshift/store"
)

//go:embed pages static
var files embed.FS

// Options set up a server.
type Options struct {
	File    store.File
	Hosts   Hosts
	Timeout time.Duration // for a query in the console
}

type server struct {
	Options
	readers   store.Readers
	templates *template.Template
	consoles  chan struct{} // has room for as many queries as may run at once
}

// page fills in a visit, and returns what its template shows.
type page func(*visit) (data any, err error)

// New returns the handler of every route.
func New(options Options) http.Handler {
	options.File.Report = progress.Silent{}
	s := &server{
		Options:   options,
		readers:   store.Readers{File: options.File},
		templates: template.Must(template.New("").Funcs(functions).ParseFS(files, "pages/*.html")),
		consoles:  make(chan struct{}, 2),
	}
	mux := http.NewServeMux()
	for name, build := range map[string]page{
		"ranking": ranking, "distances": distances, "space": space, "appearances": appearances, "evaluation": evaluation,
		"word": word, "sentences": sentences, "select": selectRuns, "compare": compare,
	} {
		mux.Handle("GET /"+name, s.handle(name, reading(build)))
	}
	mux.Handle("GET /{$}", s.handle("index", reading(index)))
	mux.Handle("GET /sql", s.handle("sql", sqlConsole))
	mux.Handle("GET /figure/{file}", s.handle("", reading(figureFile)))
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.Handle("GET /", s.handle("", func(*visit) (any, error) { return nil, exhibit.Nothing("there is no page at this address") }))
	return guard(options.Hosts, mux)
}

// reading holds the database while a page is built.
func reading(build page) page {
	return func(v *visit) (data any, err error) {
		err = v.server.readers.Read(v.ctx, func(db *store.DB) (err error) {
			v.db = db
			data, err = build(v)
			return err
		})
		return data, err
	}
}

// download is what a page returns in the place of its template's data.
type download struct {
	name, mediaType string
	content         []byte
}

func (s *server) handle(name string, build page) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{ctx: r.Context(), server: s, request: r, Query: r.URL.Query(), Page: name, Database: filepath.Base(s.File.Path), tables: map[string]store.Table{}}
		data, err := build(v)
		if _, ready := data.(download); err == nil && !ready && v.wantsCSV() {
			data, err = v.csv()
		}
		if file, ready := data.(download); err == nil && ready {
			w.Header().Set("Content-Type", file.mediaType)
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": unsafeInName.ReplaceAllString(file.name, "_")}))
			_, _ = w.Write(file.content) // the reader has gone
			return
		}
		status := http.StatusOK
		if v.Data = data; err != nil {
			status = v.fail(err, w.Header())
		}
		var text bytes.Buffer
		if err := s.templates.ExecuteTemplate(&text, v.Page+".html", v); err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = text.WriteTo(w)
	}
}

var unsafeInName = regexp.MustCompile(`[^\pL\pM\pN._-]+`)

const csvType = "text/csv; charset=utf-8"

func (v *visit) wantsCSV() bool { return v.Query.Has("csv") }

func (v *visit) csv() (any, error) {
	table, found := v.tables[v.Query.Get("csv")]
	if !found {
		return nil, exhibit.Nothing("this page has no table of that name")
	}
	var text bytes.Buffer
	err := output.CSV.Write(&text, table)
	return download{v.fileName(v.Query.Get("csv") + ".csv"), csvType, text.Bytes()}, err
}

func (v *visit) fileName(end string) string {
	return strings.TrimLeft(strings.Join([]string{v.Choice.Run, v.Choice.Word, end}, " "), " .-")
}

// problem is what the page of that name shows.
type problem struct {
	Message string
	Alike   []string
	Busy    bool
}

// badRequest is a URL that no link of ours has.
type badRequest struct{ error }

// fail turns the visit into the page for an error, and returns its status.
func (v *visit) fail(err error, header http.Header) (status int) {
	p := problem{Message: err.Error()}
	unknown, isUnknown := errors.AsType[store.UnknownWord](err)
	_, isNothing := errors.AsType[exhibit.Nothing](err)
	_, isBad := errors.AsType[badRequest](err)
	switch {
	case errors.Is(err, store.ErrBusy):
		v.Title, status, p.Busy = "The database is busy", http.StatusServiceUnavailable, true
		header.Set("Retry-After", "3")
	case isUnknown:
		p.Alike, unknown.Alike = unknown.Alike, nil
		if v.Title, status = "No such word", http.StatusNotFound; p.Alike != nil {
			p.Message, _, _ = strings.Cut(unknown.Error(), ", and no word there")
		}
	case isNothing:
		v.Title, status = "Nothing to show", http.StatusNotFound
	case isBad:
		v.Title, status = "This address cannot be used", http.StatusBadRequest
	default:
		v.Title, status = "Something went wrong", http.StatusInternalServerError
	}
	v.Page, v.Data = "problem", p
	return status
}
