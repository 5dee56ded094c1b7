package workbench

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// The limits on what a page may ask for. The command line has far wider ones.
const (
	maxAddress = 32 << 10 // bytes
	maxRuns    = 4        // at once
	maxRunTime = 10 * time.Minute
	maxCareers = 1_000_000
	maxTrials  = 100_000_000
	maxCells   = 500 // of a sweep
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// ServeHTTP answers a request, unless it comes from another site or is too large.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Security-Policy", contentPolicy)
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Referrer-Policy", "no-referrer")
	h.Set("Cache-Control", "no-store")
	defer func() {
		if bug := recover(); bug != nil {
			http.Error(w, fmt.Sprint("internal error, please report it: ", bug), http.StatusInternalServerError)
		}
	}()
	_, malformed := url.ParseQuery(r.URL.RawQuery)
	switch {
	case !s.ownHost(r):
		http.Error(w, "the workbench answers only at the address that it printed", http.StatusForbidden)
	case !ownPage(r):
		http.Error(w, "the workbench answers only its own page", http.StatusForbidden)
	case len(r.URL.RequestURI()) > maxAddress:
		http.Error(w, fmt.Sprintf("the address is longer than the limit of %d KB; keep some changes in a study file", maxAddress>>10), http.StatusRequestURITooLong)
	case r.ContentLength != 0:
		http.Error(w, "the workbench takes no request body", http.StatusRequestEntityTooLarge)
	case malformed != nil && r.URL.Path != "/": // the page tidies an address that was typed by hand
		http.Error(w, "the address is malformed: "+malformed.Error(), http.StatusBadRequest)
	default:
		s.routes.ServeHTTP(w, r)
	}
}

// ownHost refuses a name that somebody else's DNS may have pointed here. Any
// port will do, since a tunnel may change it.
func (s *Server) ownHost(r *http.Request) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	if ip := net.ParseIP(host); ip != nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		return ip.IsLoopback() || local != nil && ip.Equal(local.IP)
	}
	return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, s.options.Host)
}

// ownPage lets another site link to the page, and do nothing else.
func ownPage(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return false
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return site == "" || site == "none" || site == "same-origin" || r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Dest") == "document"
}

var errTooSlow = fmt.Errorf("the run was stopped after %.0f minutes; ask for fewer trials, or download the study and run it on the command line", maxRunTime.Minutes())

// inTurn bounds how many runs go on at once, and for how long.
func (s *Server) inTurn(run http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.running <- struct{}{}:
			defer func() { <-s.running }()
			ctx, cancel := context.WithTimeoutCause(r.Context(), maxRunTime, errTooSlow)
			defer cancel()
			run(w, r.WithContext(ctx))
		case <-time.After(s.patience):
			http.Error(w, "the workbench is busy with other runs; close some of its tabs, and try again", http.StatusServiceUnavailable)
		case <-r.Context().Done():
		}
	}
}
