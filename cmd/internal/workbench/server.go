// Package workbench serves the page on which designers tune rules by feel.
//
// The server keeps nothing about a page. Each request carries the page's
// address, which is laid over the served study to make a study of its own, and
// that goes through packages scenarios and reports as a command's would.
package workbench

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

//go:embed web
var web embed.FS

// Options says what a server serves.
type Options struct {
	// Study is a study's path, a bundled study's name, a script's path, or empty.
	Study string
	// Host is a name by which the server may be reached, besides localhost and
	// its own IP addresses.
	Host    string
	Workers int    // of each run; 0 for every core
	Version string // of the program
}

// A Server is the workbench for one study.
type Server struct {
	options Options
	source  source
	routes  *http.ServeMux

	running  chan struct{} // holds a token for each run under way
	patience time.Duration // how long a run waits for its turn
	// First estimates have a cache of their own, so that the many cases of a
	// whole comparison cannot push them out.
	estimates, cache scenarios.Cache
}

// New returns a server, or the mistakes in its study.
func New(o Options) (*Server, error) {
	s := &Server{
		options: o, source: source{name: o.Study}, routes: http.NewServeMux(),
		running: make(chan struct{}, maxRuns), patience: 10 * time.Second,
	}
	files, _ := fs.Sub(web, "web") // embedded, so always there
	s.routes.Handle("GET /", http.FileServerFS(files))
	s.routes.HandleFunc("GET /report.css", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/css; charset=utf-8")
		_, _ = io.WriteString(w, reports.Style())
	})
	s.routes.HandleFunc("GET /api/revision", func(w http.ResponseWriter, _ *http.Request) { reply(w, s.source.current().revision) })
	s.routes.HandleFunc("GET /api/form", s.form)
	s.routes.HandleFunc("GET /api/draw", s.inTurn(s.draw))
	s.routes.HandleFunc("GET /api/download/study", s.downloadStudy)
	s.routes.HandleFunc("GET /api/download/{file...}", s.inTurn(s.download))
	return s, s.source.current().err
}

// Serve answers the listener's requests until ctx ends, and then cancels every
// run and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx }, MaxHeaderBytes: 2 * maxAddress,
		ReadHeaderTimeout: 10 * time.Second, WriteTimeout: maxRunTime + time.Minute, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// reply writes a line of JSON and sends it at once. A page that has gone away
// cancels its request, so there is nothing to do about an error.
func reply[T any](w http.ResponseWriter, value T) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	_ = http.NewResponseController(w).Flush()
}
