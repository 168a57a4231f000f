package workbench

import (
	"net/http"
	"net/http/cookiejar"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/test/program"
)

func tinyDatabase(t *testing.T) string {
	program.Build(t)
	text, path := filepath.Join(t.TempDir(), "1900.txt"), filepath.Join(t.TempDir(), "private.duckdb")
	program.Check(t, os.WriteFile(text, []byte("The swordfish sleeps."), 0o644))
	program.Lexshift(t, "ingest", path, text)
	return path
}

func serveFrom(t *testing.T, home, path string) program.Site {
	return program.Listen(t, exec.Command("lexshift", "serve", path, "--addr", ":0"), home)
}

// navigate asks for an address as a browser does, and returns the answer at which it ends.
func navigate(t *testing.T, jar http.CookieJar, address string) *http.Response {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	program.Check(t, err)
	request.Header.Set("Sec-Fetch-Mode", "navigate")
	response, err := (&http.Client{Jar: jar}).Do(request)
	program.Check(t, err)
	program.Check(t, response.Body.Close())
	return response
}

func TestOnlyTheTokenOfADatabaseOpensIt(t *testing.T) {
	t.Parallel()
	home, path := t.TempDir(), tinyDatabase(t)
	first, other := serveFrom(t, home, path), serveFrom(t, home, tinyDatabase(t))
	query := program.ConsoleURL("SELECT text FROM sentences") + "&csv=result"

	for _, token := range []string{"", "x", first.Token[1:], other.Token} {
		for _, page := range []string{"/", query, "/figure/a.svg", "/static/style.css", "/nothing?token="} {
			body, header := program.Site{URL: first.URL, Token: token}.Get(t, http.StatusForbidden, page)
			if !strings.Contains(body, "needs its token") || strings.Contains(body, "private") || header.Get("Set-Cookie") != "" {
				t.Errorf("%s with the token %q gives %v %s", page, token, header, body)
			}
		}
	}

	// A script needs no cookie, and no page repeats the token.
	program.WantAll(t, first.Page(t, query), "swordfish")
	body, header := first.Get(t, http.StatusOK, program.ConsoleURL("SELECT 1"))
	if program.WantAll(t, header.Get("Set-Cookie"), "HttpOnly", "SameSite=Lax", "Max-Age="); strings.Contains(body, first.Token) {
		t.Error("the page holds the token")
	}

	// A browser loses the token from its address, and holds the cookies of two servers at once.
	jar, err := cookiejar.New(nil)
	program.Check(t, err)
	for _, s := range []program.Site{first, other} {
		if end := navigate(t, jar, s.Address(query)); end.StatusCode != http.StatusOK || end.Request.URL.String() != s.URL+query {
			t.Errorf("it ends at %s with %s", end.Request.URL, end.Status)
		}
	}
	link := filepath.Join(t.TempDir(), "link.duckdb")
	program.Check(t, os.Symlink(path, link))
	for _, s := range []program.Site{first, other, serveFrom(t, home, link)} {
		if end := navigate(t, jar, s.URL+"/"); end.StatusCode != http.StatusOK {
			t.Errorf("a bookmark gives %s", end.Status)
		}
	}
}

func TestATokenThatIsNotSafelyKeptIsReplaced(t *testing.T) {
	t.Parallel()
	home, path := t.TempDir(), tinyDatabase(t)
	token := serveFrom(t, home, path).Token
	var kept string
	program.Check(t, filepath.Walk(home, func(name string, info os.FileInfo, err error) error {
		if err == nil && name != home && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has the mode %v", name, info.Mode())
		}
		kept = name
		return err
	}))
	for what, spoil := range map[string]func() error{
		"open to others": func() error { return os.Chmod(kept, 0o644) },
		"empty":          func() error { return os.Truncate(kept, 0) },
		"deleted":        func() error { return os.Remove(kept) },
	} {
		program.Check(t, spoil())
		next := serveFrom(t, home, path).Token
		if text, _ := os.ReadFile(kept); next == token || next == "" || string(text) != next {
			t.Errorf("%s: the token went from %s to %s, and %s is kept", what, token, next, text)
		}
		token = next
	}

	notes, err := os.Create(filepath.Join(t.TempDir(), "notes"))
	program.Check(t, err)
	server := exec.Command("lexshift", "serve", path, "--addr", ":0")
	server.Stderr = notes
	homeless := program.Listen(t, server, notes.Name()) // a file, in which no folder can be made
	homeless.Page(t, "/")
	program.Site{URL: homeless.URL}.Get(t, http.StatusForbidden, "/")
	program.Check(t, notes.Close())
	said, err := os.ReadFile(notes.Name())
	program.Check(t, err)
	program.WantAll(t, string(said), "The token cannot be kept")
}
