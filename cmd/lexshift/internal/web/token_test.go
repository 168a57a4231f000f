package web_test

import (
	"net/http"
	"net/http/cookiejar"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"lexshift/cmd/lexshift/internal/web"
	"lexshift/cmd/lexshift/test/program"
	"lexshift/store"
)

// freshHome gives the process a new folder for the user's settings, where the tokens are kept, and returns it.
func freshHome(t *testing.T) string {
	home := t.TempDir()
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(variable, home)
	}
	return home
}

func tinyDatabase(t *testing.T) string {
	text := program.WriteFile(t, "1900.txt", "The swordfish sleeps.")
	path := filepath.Join(t.TempDir(), "private.duckdb")
	ingest(t, path, store.Texts{Paths: []string{text}})
	return path
}

func keptToken(t *testing.T, path string) string {
	t.Helper()
	token, err := web.KeptToken(path, web.ToRead)
	program.Check(t, err)
	return token
}

func serveWithKeptToken(t *testing.T, path string) program.Site {
	return serveWithToken(t, path, keptToken(t, path)).Site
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
	freshHome(t)
	path := tinyDatabase(t)
	first := serveWithKeptToken(t, path)
	other := serveWithKeptToken(t, tinyDatabase(t))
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
	for _, s := range []program.Site{first, other, serveWithKeptToken(t, link)} {
		if end := navigate(t, jar, s.URL+"/"); end.StatusCode != http.StatusOK {
			t.Errorf("a bookmark gives %s", end.Status)
		}
	}
}

func TestATokenThatIsNotSafelyKeptIsReplaced(t *testing.T) {
	home := freshHome(t)
	path := program.WriteFile(t, "a.duckdb", "")
	token := keptToken(t, path)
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
		next := keptToken(t, path)
		if text, _ := os.ReadFile(kept); next == token || next == "" || string(text) != next {
			t.Errorf("%s: the token went from %s to %s, and %s is kept", what, token, next, text)
		}
		token = next
	}
}
