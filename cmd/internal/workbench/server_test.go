package workbench

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/scenarios"
)

// sparks is a script whose Day is 8 times its knob: a day has room for 8 casts.
const sparks = `system("Sparks")
size = knob("size", 2, "Size of a spark.", min = 1, max = 9)

def prepare(caster):
    return [cast(size)]

career(prepare)
`

// folder writes files, given as names and contents in turn, and returns the first's path.
func folder(t testing.TB, files ...string) string {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		save(t, filepath.Join(dir, files[i]), files[i+1])
	}
	return filepath.Join(dir, files[0])
}

func save(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func serve(t testing.TB, study string) *Server {
	t.Helper()
	s, err := New(Options{Study: study})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func request(ctx context.Context, target string) *http.Request {
	return httptest.NewRequestWithContext(ctx, http.MethodGet, "http://127.0.0.1:7420"+strings.ReplaceAll(target, " ", "%20"), nil)
}

func answer(s *Server, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

// get returns the body of a request that must succeed.
func get(t testing.TB, s *Server, target string) string {
	t.Helper()
	w := answer(s, request(t.Context(), target))
	if w.Code != http.StatusOK {
		t.Fatalf("%s: status %d: %s", target, w.Code, w.Body)
	}
	return w.Body.String()
}

func decode[T any](t testing.TB, lines string) (values []T) {
	t.Helper()
	for line := range strings.Lines(lines) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatal(err)
		}
		values = append(values, value)
	}
	return values
}

// drawn returns an address's frames, apart from those that only show progress.
func drawn(t testing.TB, s *Server, address string) []frame {
	t.Helper()
	return only(decode[frame](t, get(t, s, "/api/draw?"+address)), func(f frame) bool { return f.HTML != "" || f.Problems != nil })
}

func last(t testing.TB, s *Server, address string) frame {
	t.Helper()
	frames := drawn(t, s, address)
	return frames[len(frames)-1]
}

// printed returns what the command in a downloaded study's heading prints.
func printed(t testing.TB, path string, format reports.Format) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	job := scenarios.Run
	if strings.Contains(string(text), "spellcurve compare") {
		job = scenarios.Compare
	}
	s, err := scenarios.LoadStudy(path, scenarios.ReadFromDisk)
	r, err := scenarios.Open(s, scenarios.Options{Workers: 1}, err).Do(t.Context(), job)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	var out strings.Builder
	if err := reports.Print(&out, r, format, reports.Terminal{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %.600q", part, text)
		}
	}
}
