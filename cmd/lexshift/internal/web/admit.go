package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// admit lets through only the requests that have the token, in their address or in a cookie. The pages never see it.
func admit(token string, next http.Handler) http.Handler {
	cookie := cookieFor(token)
	isToken := func(given string) bool {
		return token != "" && subtle.ConstantTimeCompare([]byte(given), []byte(token)) == 1
	}
	holdsToken := func(c *http.Cookie) bool { return isToken(c.Value) }
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		given := r.URL.Query()["token"]
		if !slices.ContainsFunc(given, isToken) && !slices.ContainsFunc(r.CookiesNamed(cookie.Name), holdsToken) {
			refuse(w)
			return
		}
		if given == nil {
			next.ServeHTTP(w, r)
			return
		}
		http.SetCookie(w, cookie)
		r = without(r, "token")
		if r.Method == http.MethodGet && isNavigation(r) {
			// Two slashes at the start would name another host.
			http.Redirect(w, r, "/"+strings.TrimLeft(r.URL.RequestURI(), "/"), http.StatusSeeOther)
			return
		}
		next.ServeHTTP(w, r)
	})
}

// cookieFor names the cookie after its token. A browser keeps one set of cookies for all ports of a host, so two servers need two names.
// Lax, unlike Strict, lets a link in a mail or on another site open a page.
func cookieFor(token string) *http.Cookie {
	const year = 365 * 24 * 60 * 60
	sum := sha256.Sum256([]byte(token))
	return &http.Cookie{Name: fmt.Sprintf("lexshift-%x", sum[:6]), Value: token, Path: "/", MaxAge: year, HttpOnly: true, SameSite: http.SameSiteLaxMode}
}

// without returns a request whose address lacks a parameter, and has the others as they were.
func without(r *http.Request, unwanted string) *http.Request {
	r = r.Clone(r.Context())
	r.URL.RawQuery = withoutParameter(r.URL.RawQuery, unwanted)
	return r
}

func withoutParameter(query, unwanted string) string {
	others := slices.DeleteFunc(strings.Split(query, "&"), func(parameter string) bool {
		escaped, _, _ := strings.Cut(parameter, "=")
		name, _ := url.QueryUnescape(escaped)
		return name == unwanted
	})
	return strings.Join(others, "&")
}

// isNavigation reports whether a browser is about to show the address. A script gets its answer at once, since it may keep no cookies.
// Browsers send the first header only to loopback and over HTTPS.
func isNavigation(r *http.Request) bool {
	return r.Header.Get("Sec-Fetch-Mode") == "navigate" || r.Header.Get("Upgrade-Insecure-Requests") == "1"
}

func refuse(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(http.StatusForbidden)
	_, _ = io.WriteString(w, refusal) // the reader has gone
}

// refusal needs no other file, and says nothing of the database.
const refusal = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>This page needs its token · lexshift</title>
<main style="font: 1rem/1.5 system-ui, sans-serif; max-width: 40rem; margin: 4rem auto; padding: 0 1rem">
<h1>This page needs its token</h1>
<p>Open the whole address that <code>lexshift serve</code> printed, which ends in <code>?token=…</code>, or ask whoever started it for that address.
This browser then remembers the token, and your links and bookmarks work. It must accept cookies for that.</p>
<p>In a script, add the same <code>token=…</code> to the parameters of each address.</p>
</main>
</html>
`
