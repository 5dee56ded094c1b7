// Package server carries the workbench's requests over HTTP, and tells the page
// what the served study's files hold.
package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench"
)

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
	host   string
	source source
	bench  workbench.Bench
	routes *http.ServeMux

	running  chan struct{} // holds a token for each run under way
	patience time.Duration // how long a run waits for its turn
}

// New returns a server, unless its study cannot be read. The page shows any other mistake.
func New(o Options) (*Server, error) {
	s := &Server{
		host: o.Host, source: source{name: o.Study}, bench: workbench.Bench{Workers: o.Workers, Version: o.Version},
		routes: http.NewServeMux(), running: make(chan struct{}, maxRuns), patience: 10 * time.Second,
	}
	for name, data := range workbench.Page() {
		route := "GET /" + name
		if name == "index.html" {
			route = "GET /{$}"
		}
		s.routes.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
			_, _ = w.Write(data) // fails only if the page has gone
		})
	}
	s.routes.HandleFunc("GET /api/served", s.served)
	s.routes.HandleFunc("POST /api/ask", s.inTurn(s.ask))
	if first := s.source.current(); len(first.Work.Files) == 0 {
		return s, first.err
	}
	return s, nil
}

// Serve answers the listener's requests until ctx ends, and then cancels every
// run and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx }, MaxHeaderBytes: 2 * maxAddress,
		ReadHeaderTimeout: 10 * time.Second, WriteTimeout: workbench.MaxRunTime + time.Minute, IdleTimeout: time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// served sends the study's files, unless the page has that revision of them.
func (s *Server) served(w http.ResponseWriter, r *http.Request) {
	current := s.source.current()
	if r.URL.Query().Get("known") == current.Revision {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(current)
}

// ask sends each frame at once. A page cancels a run by dropping the request,
// so there is nothing to do about an error in writing.
func (s *Server) ask(w http.ResponseWriter, r *http.Request) {
	request, err := io.ReadAll(http.MaxBytesReader(w, r.Body, workbench.MaxRequest))
	if err != nil {
		http.Error(w, workbench.ErrTooLarge.Error(), http.StatusRequestEntityTooLarge)
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	s.bench.Answer(r.Context(), request, func(line []byte) {
		_, _ = w.Write(line)
		_ = http.NewResponseController(w).Flush()
	})
}
