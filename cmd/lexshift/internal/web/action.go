package web

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"lexshift/cmd/lexshift/internal/jobs"
	"lexshift/cmd/lexshift/internal/studies"
	"lexshift/cmd/lexshift/internal/uploads"
)

// action answers a form that writes, whose values are in Form. It returns the address of the page to show next.
// It must not hold the database while it performs a command, which would wait for it.
type action func(*request) (next string, err error)

// command is a command line for the study's database.
type command = jobs.Command

// formKeyField is the field by which a form proves that this study's own page made it.
const formKeyField = "form-key"

// largestForm limits a form without files, in bytes.
const largestForm = 4 << 20

// canWrite reports whether a request may write at all. One that came under another name than this machine's own has passed a proxy, and may not.
func (s *server) canWrite(r *http.Request) bool {
	return s.Jobs != nil && Hosts{}.allows(r.Host)
}

// FormKey returns the value of the field formKeyField. It differs between databases, so that a page which was left open
// cannot write to another one that is served at its address later.
func (req *request) FormKey() string {
	sum := hmac.New(sha256.New, []byte(req.server.Token))
	sum.Write([]byte(req.server.File.Path))
	return hex.EncodeToString(sum.Sum(nil))
}

// forbidden is why a request may not write.
type forbidden string

func (f forbidden) Error() string { return string(f) }

// admitForm refuses a request that may not write, and reads its form. Of a form with files it reads only the first field, and leaves the rest in parts.
func (req *request) admitForm(w http.ResponseWriter) (err error) {
	r := req.http
	if !req.CanWrite {
		return forbidden("this server only reads. Pages can write when it listens on this machine alone, and was not started read-only")
	}
	if r.Header.Get("Origin") != "http://"+r.Host || fromElsewhere(r) {
		return forbidden("only lexshift's own pages may write")
	}
	if strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/") {
		err = req.readFirstPart()
	} else {
		r.Body = http.MaxBytesReader(w, r.Body, largestForm)
		err = r.ParseForm()
		req.Form = r.PostForm
	}
	if err != nil {
		return badRequest{fmt.Errorf("the form cannot be read: %w", err)}
	}
	if !hmac.Equal([]byte(req.Form.Get(formKeyField)), []byte(req.FormKey())) {
		return forbidden("this form is not from a page of this study. Reload the page, and try again")
	}
	return nil
}

func (req *request) readFirstPart() (err error) {
	if req.parts, err = req.http.MultipartReader(); err != nil {
		return err
	}
	first, err := req.parts.NextPart()
	if err != nil {
		return err
	}
	value, err := io.ReadAll(io.LimitReader(first, 1000))
	req.Form = url.Values{first.FormName(): {string(value)}}
	return err
}

// act answers a form by sending the reader on, or with a page that says what went wrong.
func (s *server) act(do action) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		req := s.newRequest(r, "")
		var next string
		err := req.admitForm(w)
		if err == nil {
			next, err = do(req)
		}
		switch {
		case err == nil && r.Header.Get("Prefer") == "return=minimal": // a script on the page, which loads the next one itself
			w.WriteHeader(http.StatusNoContent)
			return
		case err == nil:
			http.Redirect(w, r, next, http.StatusSeeOther)
			return
		}
		made := reply{header: http.Header{}}
		made.status = req.failToWrite(err, made.header)
		if refused, hasPage := errors.AsType[refusedOnPage](err); hasPage {
			req = refused.page
		}
		made = req.render(made)
		maps.Copy(w.Header(), made.header)
		w.WriteHeader(made.status)
		_, _ = w.Write(made.body) // the reader has gone
	}
}

// refusedOnPage is an action's error that its form's own page shows, which is ready to be rendered.
type refusedOnPage struct {
	error
	page *request
}

func (r refusedOnPage) Unwrap() error { return r.error }

// failToWrite is fail for an action. Its page never reloads itself, since that would not send the form again.
func (req *request) failToWrite(err error, header http.Header) (status int) {
	status = req.fail(err, header)
	shown := req.Data.(problem)
	shown.Message = req.OwnNames(shown.Message)
	shown.Busy = false
	shown.Back = req.cameFrom()
	req.Data = shown
	switch {
	case errors.As(err, new(forbidden)):
		status = http.StatusForbidden
	case errors.As(err, new(jobs.Failure)), errors.Is(err, jobs.ErrOtherServer), errors.As(err, new(uploads.Refusal)), errors.As(err, new(studies.BadName)):
		status = http.StatusUnprocessableEntity
	}
	if status < http.StatusInternalServerError {
		req.Title = "That could not be done"
	}
	return status
}

// cameFrom returns the address of the page whose form was sent, or else that of the first page.
func (req *request) cameFrom() string {
	from, err := url.Parse(req.http.Referer())
	if err != nil || from.Host != req.http.Host {
		return "/"
	}
	return "/" + strings.TrimLeft(from.RequestURI(), "/") // two slashes would name another host
}

// perform runs a short command that the page Activity does not list, and waits for it. Its failure is a jobs.Failure.
func (req *request) perform(c command) (notes []string, err error) {
	return req.server.Jobs.Perform(jobs.Task{Command: c})
}

// start has a long command run in its turn, and returns the address of the page with its progress.
// The title says what it does, as "Reading the senses of train", and result is the address of what it makes.
func (req *request) start(title, result string, c command) (next string, err error) {
	return req.startTask(jobs.Task{Command: c, Title: title, Result: result, Form: req.cameFrom()})
}

func (req *request) startTask(task jobs.Task) (next string, err error) {
	id, err := req.server.Jobs.Start(task)
	return jobAddress(id), err
}

// Shown returns a command as it is typed in the database's folder.
func (req *request) Shown(c command) string { return c.Line(req.server.File.Path) }
