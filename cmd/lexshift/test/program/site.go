package program

import (
	"bufio"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Site is lexshift serve in a process of its own.
type Site struct{ URL, Path string }

// Serve starts the server on a database, with further flags, until the test ends.
func Serve(t *testing.T, path string, flags ...string) Site {
	return StartSite(t, append([]string{"serve", path, "--addr", ":0"}, flags...)...)
}

// StartSite runs lexshift with arguments that begin with serve and the database, until the test ends.
func StartSite(t *testing.T, args ...string) Site {
	server := exec.Command("lexshift", args...)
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
	return Site{strings.TrimSuffix(address, "/\n"), args[1]}
}

// Get returns the body and headers of a page, which must have the status. It takes headers as names and values in turn.
func (s Site) Get(t *testing.T, status int, path string, headers ...string) (string, http.Header) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+path, nil)
	Check(t, err)
	for i := 0; i < len(headers); i += 2 {
		if request.Header.Set(headers[i], headers[i+1]); headers[i] == "Host" {
			request.Host = headers[i+1]
		}
	}
	response, err := http.DefaultClient.Do(request)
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
