package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench"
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

// save replaces a file in one step, since a page may read it at any moment.
func save(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.WriteFile(path+".new", []byte(text), 0o644), os.Rename(path+".new", path)); err != nil {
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
	return httptest.NewRequestWithContext(ctx, http.MethodGet, "http://127.0.0.1:7420"+target, nil)
}

func asking(ctx context.Context, r workbench.Request) *http.Request {
	body, _ := json.Marshal(r)
	return httptest.NewRequestWithContext(ctx, http.MethodPost, "http://127.0.0.1:7420/api/ask", strings.NewReader(string(body)))
}

func answer(s *Server, r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from %.600q", part, text)
		}
	}
}

func TestSavedFilesAreServedAgain(t *testing.T) {
	path := folder(t, "house.yaml", "systems: [rules/sparks.star]\n", "rules/sparks.star", sparks, "secret.star", sparks)
	s, known := serve(t, path), ""
	for _, text := range []string{sparks, sparks + "oops(", sparks} {
		save(t, filepath.Join(filepath.Dir(path), "rules", "sparks.star"), text)
		var got snapshot
		if err := json.Unmarshal(answer(s, request(t.Context(), "/api/served?known="+known)).Body.Bytes(), &got); err != nil {
			t.Fatal(err)
		}
		if got.Work.Study != "house.yaml" || len(got.Work.Files) != 2 || got.Work.Files["rules/sparks.star"].Text != text {
			t.Errorf("the work is %+v", got.Work)
		}
		known = got.Revision
		if w := answer(s, request(t.Context(), "/api/served?known="+known)); w.Code != http.StatusNoContent {
			t.Errorf("status %d with nothing new", w.Code)
		}
	}
}

func TestOnlyAStudyThatCannotBeReadIsRefusedAtTheStart(t *testing.T) {
	for path, want := range map[string]string{
		folder(t, "house.yaml", "set: {megaspell.stage_targte: 3}\n"): "<nil>",
		folder(t, "broken.star", "def ("):                             "<nil>",
		filepath.Join(t.TempDir(), "absent.star"):                     "there is no file",
		"five-system": `did you mean "five-systems"`,
	} {
		_, err := New(Options{Study: path})
		contains(t, fmt.Sprint(err), want)
	}
}
