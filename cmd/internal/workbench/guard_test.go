package workbench

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestOnlyTheServersOwnPageIsAnswered(t *testing.T) {
	s := serve(t, "")
	s.options.Host = "desk.example"
	arrivedAt := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP("192.0.2.7")})
	for _, c := range []struct {
		path, host, origin, site, dest string
		allowed                        bool
	}{
		{path: "/", host: "127.0.0.1:7420", allowed: true},
		{path: "/", host: "LocalHost:9000", allowed: true},
		{path: "/", host: "[::1]:7420", allowed: true},
		{path: "/", host: "desk.example:7420", allowed: true},
		{path: "/", host: "192.0.2.7:7420", allowed: true},
		{path: "/", host: "192.0.2.8:7420"},
		{path: "/", host: "other.example:7420"},
		{path: "/", host: "localhost.other.example"},
		{path: "/", host: ""},
		{path: "/api/form", host: "localhost:7420", origin: "http://localhost:7420", site: "same-origin", allowed: true},
		{path: "/api/form", host: "localhost:7420", origin: "http://localhost:7421"},
		{path: "/api/form", host: "localhost:7420", origin: "null"},
		{path: "/api/form", host: "localhost:7420", site: "same-site"},
		{path: "/api/draw", host: "localhost:7420", site: "cross-site", dest: "document"},
		{path: "/", host: "localhost:7420", site: "cross-site", dest: "iframe"},
		{path: "/", host: "localhost:7420", site: "cross-site", dest: "document", allowed: true},
	} {
		r := request(arrivedAt, c.path)
		r.Host = c.host
		r.Header = http.Header{"Origin": {c.origin}, "Sec-Fetch-Site": {c.site}, "Sec-Fetch-Dest": {c.dest}}
		w, want := answer(s, r), http.StatusForbidden
		if c.allowed {
			want = http.StatusOK
		}
		if w.Code != want {
			t.Errorf("%+v: status %d, want %d", c, w.Code, want)
		}
		contains(t, w.Header().Get("Content-Security-Policy"), "default-src 'none'", "frame-ancestors 'none'")
	}
}

func TestOddRequestsAreRefused(t *testing.T) {
	s := serve(t, "")
	s.routes.HandleFunc("GET /bug", func(http.ResponseWriter, *http.Request) { panic("a bug") })
	for want, r := range map[int]*http.Request{
		http.StatusRequestURITooLong:     request(t.Context(), "/api/draw?odds="+strings.Repeat("1", maxAddress)),
		http.StatusRequestEntityTooLarge: httptest.NewRequest(http.MethodGet, "http://localhost/api/draw", strings.NewReader("body")),
		http.StatusMethodNotAllowed:      httptest.NewRequest(http.MethodPut, "http://localhost/index.html", nil),
		http.StatusBadRequest:            request(t.Context(), "/api/draw?megaspell.die=d%"),
		http.StatusNotFound:              request(t.Context(), "/server.go"),
		http.StatusInternalServerError:   request(t.Context(), "/bug"),
	} {
		if w := answer(s, r); w.Code != want {
			t.Errorf("%s %.40s: status %d, want %d", r.Method, r.URL, w.Code, want)
		}
	}
}

func TestAnAddressCannotNameAFile(t *testing.T) {
	path := folder(t, "house.yaml", "trials: 5\nsystems: [spell-lists]\n",
		"other.star", sparks, "other.csv", "name,level,school\nHidden Word,1,evo\n")
	s, dir := serve(t, path), filepath.Dir(path)
	script, catalog := url.QueryEscape(filepath.Join(dir, "other.star")), url.QueryEscape(filepath.Join(dir, "other.csv"))
	for address, want := range map[string]string{
		"tab=trace&systems=megaspell," + script:                            "It is ignored",
		"tab=trace&run=" + script + "/career":                              "It is ignored",
		"tab=trace&run=spell-lists/build&spell-lists.catalog=" + catalog:   "It is ignored",
		"tab=trace&run=spell-lists/build&Spell_Lists.Catalog=" + catalog:   "It is ignored",
		"tab=sweep&sweep=spell-lists.catalog&values=" + catalog:            "choose a knob",
		"tab=sweep&sweep=spell-lists.catalog%3Dother.csv,&values=" + "a,b": "choose a knob",
	} {
		got := get(t, s, "/api/draw?"+address)
		if contains(t, got, want); strings.Contains(got, "Hidden Word") || strings.Contains(got, "sparks") {
			t.Errorf("%s read the file", address)
		}
	}
	if _, err := s.source.current().files.read(filepath.Join(dir, "other.csv")); err == nil {
		t.Error("a run may read a file that the study does not name")
	}
}

func TestRunsWaitTheirTurnAndThenGiveUp(t *testing.T) {
	s := serve(t, "")
	s.patience = time.Millisecond
	for range maxRuns {
		s.running <- struct{}{}
	}
	for _, path := range []string{"/api/draw", "/api/download/results.csv"} {
		if w := answer(s, request(t.Context(), path)); w.Code != http.StatusServiceUnavailable {
			t.Errorf("%s: status %d with every turn taken", path, w.Code)
		}
	}
	<-s.running
	s.patience = time.Minute
	for range 2 { // the first gives its turn back
		contains(t, last(t, s, "tab=odds&odds=d6").HTML, "3.5")
	}
}

// A leaver drops its request as soon as it has something to show.
type leaver struct {
	*httptest.ResponseRecorder
	leave func()
}

func (l leaver) Flush() {
	if strings.Contains(l.Body.String(), `"html"`) {
		l.leave()
	}
}

func TestDroppingARequestCancelsItsRun(t *testing.T) {
	s := serve(t, "")
	ctx, leave := context.WithCancel(t.Context())
	w := leaver{httptest.NewRecorder(), leave}
	s.ServeHTTP(w, request(ctx, fmt.Sprint("/api/draw?systems=megaspell&trials=", maxCareers)))
	frames := decode[frame](t, w.Body.String())
	for _, f := range frames[1+slices.IndexFunc(frames, func(f frame) bool { return f.Pass == estimate }):] {
		if f.HTML != "" || f.Progress > 0.5 {
			t.Fatal("the run went on")
		}
	}
	if len(s.running) != 0 {
		t.Error("the run kept its turn")
	}
}

func TestNothingIsWrittenToDisk(t *testing.T) {
	path := folder(t, "house.yaml", "trials: 100\nexperiments: [{run: megaspell/chain}]\n")
	dir := filepath.Dir(path)
	t.Chdir(dir)
	t.Setenv("TMPDIR", dir)
	s := serve(t, path)
	for _, target := range []string{"/api/draw", "/api/download/study", "/api/download/" + archiveFile} {
		get(t, s, target)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("the folder now holds %v", entries)
	}
}
