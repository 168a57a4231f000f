package web

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/studies"
	"lexshift/store"
)

// Studies serves the start page, and the pages of every study that is opened from it.
//
// An address names its study in the parameter study, so that bookmarks and two open tabs each keep theirs.
// No link has that parameter: a request without it belongs to the study of the page that it came from.
type Studies struct {
	// Options are those of every study. Each gets the path of its File, its own Readers, and its own Jobs if these have any.
	Options
	Folder studies.Folder
	Quit   func() // ends the server

	start *server
	mutex sync.Mutex
	open  map[string]*openStudy // by path
}

type openStudy struct {
	*server
	routes http.Handler
}

const studyParameter = "study"

// Handler returns the handler of every route. Call it once, and Close when it is done.
func (s *Studies) Handler() http.Handler {
	s.open = map[string]*openStudy{}
	options := s.Options
	options.Readers = new(store.Readers)
	s.start = newServer(options)
	mux := http.NewServeMux()
	mux.Handle("GET /static/{file}", http.FileServerFS(files))
	mux.Handle("GET /start", s.start.handle("start", s.startPage))
	for path, do := range map[string]action{"new": s.makeStudy, "demo": s.makeDemo, "open": s.openFile, "quit": s.quit} {
		mux.Handle("POST /start/"+path, s.start.act(do))
	}
	mux.HandleFunc("/", s.serveStudy)
	return guard(s.Hosts, admit(s.Token, mux))
}

// Close stops the jobs of all studies, and frees what their pages hold.
func (s *Studies) Close() (err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, study := range s.open {
		if study.Jobs != nil {
			study.Jobs.Close()
		}
		err = errors.Join(err, study.Readers.Close())
	}
	return err
}

func (s *Studies) serveStudy(w http.ResponseWriter, r *http.Request) {
	name := r.URL.Query().Get(studyParameter)
	if name == "" {
		name = referringStudy(r)
		if name != "" && r.Method == http.MethodGet && isNavigation(r) {
			http.Redirect(w, r, inStudy(name, r.URL.RequestURI()), http.StatusSeeOther)
			return
		}
	}
	study, err := s.study(name)
	if err != nil {
		s.start.handle("start", func(req *request) (any, error) { return s.askForStudy(req, name, err) })(w, r)
		return
	}
	study.routes.ServeHTTP(w, without(r, studyParameter))
}

// referringStudy returns the study of the page from which a request comes, or "".
func referringStudy(r *http.Request) string {
	from, err := url.Parse(r.Referer())
	if err != nil || from.Host != r.Host {
		return ""
	}
	return from.Query().Get(studyParameter)
}

// inStudy returns the address of a page in a study.
func inStudy(name, address string) string {
	page, query, _ := strings.Cut(address, "?")
	others := withoutParameter(query, studyParameter)
	// Two slashes at the start, or a backslash, would name another host.
	return "/" + strings.TrimLeft(page, `/\`) + "?" + strings.TrimSuffix(studyParameter+"="+url.QueryEscape(name)+"&"+others, "&")
}

// study returns the server of a study, which it sets up when that is first asked for.
func (s *Studies) study(name string) (*openStudy, error) {
	path, err := s.Folder.Find(name)
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if study := s.open[path]; study != nil {
		return study, nil
	}
	options := s.Options
	options.File.Path, options.Readers = path, new(store.Readers)
	if s.Jobs != nil {
		options.Jobs = &jobs.Runner{Program: s.Jobs.Program, Flags: s.Jobs.Flags, Database: path}
		if err := options.Jobs.Load(); err != nil {
			return nil, err
		}
	}
	study := &openStudy{server: newServer(options)}
	study.hasStartPage = true
	study.routes = study.server.routes()
	s.open[path] = study
	return study, nil
}
