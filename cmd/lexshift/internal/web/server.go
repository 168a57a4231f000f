// Package web serves the workbench. It holds the database only during a request, and writes to it only by running commands.
package web

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"maps"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/internal/progress"
	"lexshift/internal/study/evidence"
	"lexshift/internal/study/search"
	"lexshift/store"
)

//go:embed pages static
var files embed.FS

// Options set up a server.
type Options struct {
	File    store.File
	Readers *store.Readers // which New sets to read File, and the caller closes
	Hosts   Hosts
	Token   string        // without which no request is answered
	Timeout time.Duration // for a query in the console
	// Jobs runs what the pages write. Without it they only read. The caller loads and closes it.
	Jobs        *jobs.Runner
	UploadLimit int64 // in bytes, of what is brought at once
}

type server struct {
	Options
	templates *template.Template
	// These have room for as many queries, and as many pages, as may be under way at once. More would all finish late, and keep a writer waiting.
	// A quick page does not queue behind the slow ones.
	consoles, quickPages, slowPages chan struct{}
	replies                         *cache[reply]
	cautions                        *cache[[]string]
	hasStartPage                    bool // it is one of several studies
}

// page fills in a request, and returns what its template shows.
type page func(*request) (data any, err error)

// New returns the handler of every route.
func New(options Options) http.Handler {
	return guard(options.Hosts, admit(options.Token, newServer(options).routes()))
}

func newServer(options Options) *server {
	options.File.Report = progress.Silent{}
	options.Readers.File = options.File
	return &server{
		Options:    options,
		templates:  parseTemplates(),
		consoles:   make(chan struct{}, 2),
		quickPages: make(chan struct{}, runtime.GOMAXPROCS(0)+1),
		slowPages:  make(chan struct{}, runtime.GOMAXPROCS(0)),
		replies:    newCache(reply.worthKeeping),
		cautions:   newCache(func([]string) bool { return true }),
	}
}

// routes returns the handler of a study's pages and actions, for requests that have been let in.
func (s *server) routes() http.Handler {
	mux := http.NewServeMux()
	for name, build := range map[string]page{
		"ranking": ranking, "distances": distances, "space": space, "appearances": appearances, "evaluation": evaluation,
		"word": anyWord, "sentences": sentences, "select": selectRuns, "compare": compare, "when": when, "relate": relate, "contrast": contrast,
		"frequency": frequency, "keywords": keywords, "senses": senseChanges,
	} {
		mux.Handle("GET /"+name, s.handle(name, reading(build)))
	}
	for path, do := range map[string]action{
		"/texts/bring":     bringTexts,
		"/texts/read":      readTexts,
		"/texts/remove":    removeSource,
		"/texts/move":      moveSourceUp,
		"/texts/date":      dateTexts,
		"/periods/train":   trainRun,
		"/senses/read":     readSenses,
		"/drop":            dropRunOrCorpus,
		"/activity/stop":   stopJob,
		"/activity/repeat": repeatJob,
		"/entry/correct":   correctEntry,
		"/entry/make":      makeEntry,
	} {
		mux.Handle("POST "+path, s.act(do))
	}
	mux.Handle("GET /entry", s.handle("correction", reading(correction)))
	mux.Handle("GET /texts", s.handle("texts", texts))
	mux.Handle("GET /periods", s.handle("periods", reading(periods)))
	mux.Handle("GET /report", s.handle("report_form", reading(reportDownload)))
	mux.Handle("GET /activity", s.handle("activity", activity))
	mux.Handle("GET /{$}", s.handle("index", reading(index)))
	mux.Handle("GET /sql", s.handle("sql", sqlConsole))
	mux.Handle("GET /figure/{file}", s.handle("", reading(figureFile)))
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.Handle("GET /", s.handle("", func(*request) (any, error) { return nil, evidence.Unavailable("there is no page at this address") }))
	return mux
}

func parseTemplates() *template.Template {
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "pages/*.html"))
}

// reading holds the database while a page is built, unless a writer has to wait long for that.
func reading(build page) page {
	return func(req *request) (data any, err error) {
		lane := req.server.quickPages
		if slices.Contains([]string{"word", "when", "relate", "contrast", "keywords", "space", "report_form", ""}, req.Page) { // "" is a figure
			lane = req.server.slowPages
		}
		select {
		case lane <- struct{}{}:
			defer func() { <-lane }()
		case <-req.ctx.Done():
			return nil, req.ctx.Err()
		}
		outer := req.ctx
		defer func() { req.ctx = outer }()
		err = req.server.Readers.Read(outer, func(db *store.DB) (err error) {
			ctx, end := req.server.File.UntilWriter(outer)
			defer end()
			req.db, req.ctx = db, ctx
			if data, err = build(req); err != nil && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return err
		})
		return data, err
	}
}

// handle answers with a page, which it builds only if it has not done so since the database last changed.
func (s *server) handle(name string, build page) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		openings := make(chan []byte, 1)
		finished := make(chan struct{})
		var sent int
		var sending sync.WaitGroup
		// An opening is written beside the building, so that a slow reader does not keep the database.
		sending.Go(func() {
			select {
			case opening := <-openings:
				w.Header().Set("Content-Type", htmlType)
				sent = len(opening)
				_ = writeAtOnce(w, opening) // the reader has gone
			case <-finished:
			}
		})
		answer := func() (reply, error) { return s.reply(r, name, build, openings), r.Context().Err() }
		var made reply
		if slices.Contains(neverKept, name) {
			made, _ = answer()
		} else {
			made, _ = s.replies.get(r.Context(), s.File.Stamp(), s.replyKey(r), answer)
		}
		close(finished)
		sending.Wait()
		if sent == 0 {
			maps.Copy(w.Header(), made.header)
			w.WriteHeader(cmp.Or(made.status, http.StatusServiceUnavailable))
		}
		_, _ = w.Write(made.body[sent:]) // the reader has gone
	}
}

// neverKept are the pages that can change while the database does not. A query in the console may hold random() or now().
var neverKept = []string{"sql", "activity", "texts", "periods", "start"}

// replyKey returns all that a page depends on beside the database.
func (s *server) replyKey(r *http.Request) string {
	return fmt.Sprintf("%t %q %s", s.canWrite(r), s.underWay(), r.URL.RequestURI())
}

const htmlType = "text/html; charset=utf-8"

func writeAtOnce(w http.ResponseWriter, text []byte) error {
	if _, err := w.Write(text); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}

// sendOpening lets the reader have the start of a page, which a template makes of some data, while the rest is built.
// The page's own template then leaves that out. It does nothing if a table of the page is asked for.
func (req *request) sendOpening(name string, data any) error {
	if req.wantsCSV() {
		return nil
	}
	var text bytes.Buffer
	req.Data = data
	if err := req.server.templates.ExecuteTemplate(&text, name, req); err != nil {
		return err
	}
	req.opening = text.Bytes()
	req.openings <- req.opening
	return nil
}

// HasOpened reports whether the start of the page has been made already.
func (req *request) HasOpened() bool { return req.opening != nil }

// reply is an answer that is ready to be sent.
type reply struct {
	status int
	header http.Header
	body   []byte
}

func (r reply) worthKeeping() bool { return r.status == http.StatusOK && len(r.body) <= largestKept }

func (s *server) newRequest(r *http.Request, name string) *request {
	req := &request{ctx: r.Context(), server: s, http: r, Query: r.URL.Query(), Page: name, tables: map[string]store.Table{}}
	req.Notes.Reporter = progress.Silent{}
	req.CanWrite = s.canWrite(r)
	if s.File.Path != "" {
		req.Database = filepath.Base(s.File.Path)
	}
	return req
}

// reply builds a page. If that has an opening, it goes to the channel as soon as it is made, and the body begins with it too.
func (s *server) reply(r *http.Request, name string, build page, openings chan<- []byte) reply {
	req := s.newRequest(r, name)
	req.openings = openings
	made := reply{status: http.StatusOK, header: http.Header{}}
	data, err := build(req)
	if _, ready := data.(download); err == nil && !ready && req.wantsCSV() {
		data, err = req.csv()
	}
	if file, ready := data.(download); err == nil && ready {
		return file.reply(r.URL.Query().Has(forExcel))
	}
	if req.Data = data; err != nil {
		made.status = req.fail(err, made.header)
	}
	return req.render(made)
}

// render completes a reply with the request's page.
func (req *request) render(made reply) reply {
	text := bytes.NewBuffer(slices.Clone(req.opening))
	if err := req.server.templates.ExecuteTemplate(text, req.Page+".html", req); err != nil {
		made.header.Set("Content-Type", "text/plain; charset=utf-8")
		return reply{http.StatusInternalServerError, made.header, slices.Concat(req.opening, []byte(template.HTMLEscapeString(err.Error())))}
	}
	made.header.Set("Content-Type", htmlType)
	made.body = text.Bytes()
	return made
}

// problem is what the page of that name shows.
type problem struct {
	Message string
	Alike   []string
	Busy    bool
	Back    string // the page whose form was sent
}

// badRequest is a URL that no link of ours has.
type badRequest struct{ error }

// fail turns the request into the page for an error, and returns its status.
func (req *request) fail(err error, header http.Header) (status int) {
	p := problem{Message: err.Error()}
	unknown, isUnknown := errors.AsType[store.UnknownWord](err)
	noMatch, isNoMatch := errors.AsType[search.NoMatch](err)
	_, isUnknownRun := errors.AsType[store.UnknownRun](err)
	_, isUnavailable := errors.AsType[evidence.Unavailable](err)
	_, isBad := errors.AsType[badRequest](err)
	switch {
	case errors.Is(err, store.ErrBusy):
		req.Title, status, p.Busy = "The database is busy", http.StatusServiceUnavailable, true
		header.Set("Retry-After", "3")
	case isUnknown:
		req.Title, status = "No such word", http.StatusNotFound
		if unknown.Alike != nil { // the page offers them as links
			p.Message, p.Alike = unknown.Problem(), unknown.Alike
		}
	case isNoMatch:
		p.Alike, noMatch.Alike = noMatch.Alike, nil
		req.Title, status, p.Message = "No such word", http.StatusNotFound, noMatch.Error()
	case isUnavailable, errors.As(err, new(search.Unanswerable)), isUnknownRun, errors.Is(err, store.ErrNoRuns):
		req.Title, status = "Nothing to show", http.StatusNotFound
	case isBad:
		req.Title, status = "This address cannot be used", http.StatusBadRequest
	default:
		req.Title, status = "Something went wrong", http.StatusInternalServerError
	}
	req.Page, req.Data = "problem", p
	return status
}

// HasStartPage reports whether the study was opened from the page that lists them all.
func (req *request) HasStartPage() bool { return req.server.hasStartPage }
