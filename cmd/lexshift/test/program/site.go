package program

import (
	"bufio"
	"cmp"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// Site is a server of the pages of the database at Path.
type Site struct {
	URL, Path string
	Token     string // which Get adds to every address, unless it is empty
}

// Serve starts lexshift serve in a process of its own, on a database, with further flags, until the test ends.
func Serve(t *testing.T, path string, flags ...string) Site {
	return StartSite(t, append([]string{"serve", path, "--addr", ":0"}, flags...)...)
}

// StartSite runs lexshift with arguments that begin with serve and the database, until the test ends.
func StartSite(t *testing.T, args ...string) Site {
	site := Listen(t, exec.Command("lexshift", args...), t.TempDir())
	site.Path = args[1]
	return site
}

// Listen runs a command of lexshift serve until the test ends. The server takes a folder for the user's own, and keeps its token there.
func Listen(t *testing.T, server *exec.Cmd, home string) Site {
	server.Env = append(server.Environ(), "HOME="+home, "XDG_CONFIG_HOME="+home, "AppData="+home)
	out, err := server.StdoutPipe()
	Check(t, err)
	Check(t, server.Start())
	t.Cleanup(func() {
		Check(t, server.Process.Signal(os.Interrupt))
		Check(t, server.Wait())
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("the server is at %q: %v", address, err)
	}
	address, token, _ := strings.Cut(strings.TrimSpace(address), "?token=")
	return Site{URL: strings.TrimSuffix(address, "/"), Token: token}
}

// Address returns the whole address of a page, with the token.
func (s Site) Address(path string) string {
	path, _, _ = strings.Cut(path, "#")
	switch {
	case s.Token == "":
		return s.URL + path
	case strings.Contains(path, "?"):
		return s.URL + path + "&token=" + s.Token
	}
	return s.URL + path + "?token=" + s.Token
}

// Get returns the body and headers of a page, which must have the status. It takes headers as names and values in turn.
func (s Site) Get(t *testing.T, status int, path string, headers ...string) (string, http.Header) {
	t.Helper()
	return s.ask(t, http.MethodGet, status, path, nil, headers)
}

// client follows the redirection of a page, but not that of a form.
var client = http.Client{CheckRedirect: func(_ *http.Request, earlier []*http.Request) error {
	if earlier[0].Method == http.MethodPost || len(earlier) > 5 {
		return http.ErrUseLastResponse
	}
	return nil
}}

func (s Site) ask(t *testing.T, method string, status int, path string, sent io.Reader, headers []string) (string, http.Header) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, s.Address(path), sent)
	Check(t, err)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := client.Do(request)
	Check(t, err)
	body, err := io.ReadAll(response.Body)
	Check(t, err)
	Check(t, response.Body.Close())
	if response.StatusCode != status {
		_, main, _ := strings.Cut(string(body), "<main")
		t.Errorf("%s %v: status %d, want %d\n%.400s", path, headers, response.StatusCode, status, main)
	}
	return string(body), response.Header
}

// Page returns the body of a page that must be there.
func (s Site) Page(t *testing.T, path string) string {
	t.Helper()
	body, _ := s.Get(t, http.StatusOK, path)
	return body
}

// ConsoleURL returns the address at which the console runs a query.
func ConsoleURL(query string) string { return "/sql?q=" + url.QueryEscape(query) }

var formKey = regexp.MustCompile(`name="form-key" value="(\w+)"`)

// FormKey returns what the forms of a page send to show where they come from.
func (s Site) FormKey(t *testing.T, page string) string {
	t.Helper()
	found := formKey.FindStringSubmatch(s.Page(t, page))
	if found == nil {
		t.Fatalf("%s has no form that writes", page)
	}
	return found[1]
}

// Post sends a form as a browser does from a page, and wants a status. It returns the address to go on to, or else the body.
func (s Site) Post(t *testing.T, status int, page, action string, form url.Values) string {
	t.Helper()
	form = maps.Clone(form)
	form.Set("form-key", s.FormKey(t, page))
	return s.Send(t, status, action, strings.NewReader(form.Encode()),
		"Content-Type", "application/x-www-form-urlencoded", "Origin", s.URL, "Referer", s.URL+page)
}

// Send is Post for any body and headers, which it takes as names and values in turn.
func (s Site) Send(t *testing.T, status int, action string, body io.Reader, headers ...string) string {
	t.Helper()
	text, header := s.ask(t, http.MethodPost, status, action, body, headers)
	return cmp.Or(header.Get("Location"), text)
}

var jobState = regexp.MustCompile(`data-state="(done|failed|stopped)"`)

// AwaitJob returns the page of a job once that has ended, and wants it to have a state.
func (s Site) AwaitJob(t *testing.T, address, state string) string {
	t.Helper()
	for ; ; time.Sleep(50 * time.Millisecond) {
		page := s.Page(t, address)
		if ended := jobState.FindStringSubmatch(page); ended != nil || !strings.Contains(page, "data-state") {
			WantAll(t, page, `data-state="`+state+`"`)
			return page
		}
	}
}
