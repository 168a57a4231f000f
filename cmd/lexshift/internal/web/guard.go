package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Hosts says under which names the server answers. Another site could otherwise point its own name at this
// machine, and have a visitor's browser read the pages for it.
type Hosts struct {
	Names []string // beside localhost
	// AnyAddress takes every numeric address, and not only loopback.
	AnyAddress bool
}

// allows ignores the port, which a tunnel may change.
func (h Hosts) allows(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	if address, err := netip.ParseAddr(name); err == nil {
		return h.AnyAddress || address.IsLoopback()
	}
	return strings.EqualFold(name, "localhost") || slices.ContainsFunc(h.Names, func(known string) bool { return strings.EqualFold(known, name) })
}

// fromElsewhere reports whether the browser says that another site led to the request.
func fromElsewhere(r *http.Request) bool {
	return !slices.Contains([]string{"", "none", "same-origin"}, r.Header.Get("Sec-Fetch-Site"))
}

const policy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func guard(hosts Hosts, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Opener-Policy", "same-origin")
		w.Header().Set("Cache-Control", "private, no-cache")
		origin := r.Header.Get("Origin")
		switch {
		case !hosts.allows(r.Host):
			http.Error(w, "This server does not answer under that name. Use the address that lexshift serve printed, or start it with --host NAME.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host,
			fromElsewhere(r) && r.Header.Get("Sec-Fetch-Dest") != "document":
			http.Error(w, "Other sites may link to these pages, but not read or embed them.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
