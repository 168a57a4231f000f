package web

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/studies"
	"lexshift/internal/study/evidence"
	"lexshift/store"
)

// startPage is what the template start shows.
type startPage struct {
	Folder  string
	Studies []listedStudy
	Notice  string
	Looking *studies.Listing // the folder in which the reader looks for a study
}

type listedStudy struct {
	studies.Study
	Address, UnderWay string
}

func (s *Studies) startPage(req *request) (any, error) {
	p, err := s.list(req, "/")
	if err != nil || !req.CanWrite || !req.Query.Has("look") {
		return p, err
	}
	listing, err := studies.Look(req.Query.Get("look"))
	if err != nil {
		p.Notice = fmt.Sprintf("That folder cannot be read: %v.", err)
		return p, nil
	}
	p.Looking = &listing
	return p, nil
}

// list returns the start page, on which each study leads to one of its pages.
func (s *Studies) list(req *request, page string) (*startPage, error) {
	req.Title = "Studies"
	all, err := s.Folder.List()
	p := &startPage{Folder: string(s.Folder)}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, study := range all {
		listed := listedStudy{Study: study, Address: inStudy(study.Name, page)}
		if open := s.open[study.Path]; open != nil {
			listed.UnderWay = open.underWay()
		}
		p.Studies = append(p.Studies, listed)
	}
	return p, err
}

// askForStudy is the start page for an address that names no study, or one that is not there.
func (s *Studies) askForStudy(req *request, name string, reason error) (any, error) {
	if !errors.Is(reason, fs.ErrNotExist) {
		return nil, reason
	}
	if req.http.Method != http.MethodGet {
		return nil, badRequest{errors.New("this form does not say which study it is for; open the study again")}
	}
	p, err := s.list(req, req.http.URL.RequestURI())
	switch {
	case name != "":
		p.Notice = fmt.Sprintf("There is no study %s here. Choose another.", name)
	case req.http.URL.Path != "/":
		p.Notice = "This address does not say which study it is of. Choose one to go on."
	}
	return p, err
}

// makeStudy makes an empty study, and leads to the page that takes its texts.
func (s *Studies) makeStudy(req *request) (next string, err error) {
	study, err := s.Folder.Add(req.Form.Get("name"))
	if err != nil {
		return "", err
	}
	file := s.start.File
	file.Path = study.Path
	err = file.Use(req.ctx, store.Create, func(*store.DB) error { return nil })
	return inStudy(study.Name, "/texts"), err
}

// makeDemo opens the study of the demo, which it first makes if need be.
func (s *Studies) makeDemo(req *request) (next string, err error) {
	const name = "demo"
	if _, err := s.Folder.Find(name); errors.Is(err, fs.ErrNotExist) {
		if _, err := s.Folder.Add(name); err != nil {
			return "", err
		}
	}
	study, err := s.study(name)
	if err != nil {
		return "", err
	}
	if _, err := os.Stat(study.File.Path); err == nil {
		return inStudy(name, "/"), nil
	}
	id, err := study.Jobs.Start(jobs.Task{Command: command{Name: "demo"}, Title: "Making the demo", Result: "/"})
	return inStudy(name, jobAddress(id)), err
}

// openFile adds a database that lies elsewhere to the list, and opens it where it lies.
func (s *Studies) openFile(req *request) (next string, err error) {
	path := strings.Trim(req.Form.Get("path"), `"' `) // as Windows copies a path
	if !filepath.IsAbs(path) {
		return "", evidence.Unavailable("type the whole path of the file, or look for it in your folders")
	}
	study, isListed, err := s.Folder.At(path)
	if err != nil {
		return "", err
	}
	if isListed { // its pages may hold it, and a second opening would drop their lock
		return inStudy(study.Name, "/"), nil
	}
	file := s.start.File
	file.Path = path
	if err := file.Use(req.ctx, store.Read, func(*store.DB) error { return nil }); err != nil {
		return "", evidence.Unavailable(err.Error())
	}
	study, err = s.Folder.Remember(path)
	return inStudy(study.Name, "/"), err
}

// quit ends the server, once the page that says so has had time to arrive.
func (s *Studies) quit(*request) (next string, err error) {
	time.AfterFunc(time.Second, s.Quit)
	return "/static/ended.html", nil
}
