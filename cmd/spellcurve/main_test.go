package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/image/font/gofont/goregular"
)

var update = flag.Bool("update", false, "rewrite the generated parts of docs/")

// TestMain puts this test binary on the scripts' PATH as spellcurve.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"spellcurve": main})
}

// exits runs spellcurve in a script, and holds it to an exit code. Standard
// error must never show a stack trace.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("spellcurve", args[1:]...); err != nil {
		got = err.(*exec.ExitError).ExitCode() //nolint:errorlint // Exec does not wrap it
	}
	if strconv.Itoa(got) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}

func TestScripts(t *testing.T) {
	if testing.Short() {
		t.Skip("starts the program many times")
	}
	stored, err := filepath.Abs("testdata/format-1")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "asstored": asStored},
		Setup: func(env *testscript.Env) error {
			font := os.WriteFile(filepath.Join(env.WorkDir, "go.ttf"), goregular.TTF, 0o666)
			return errors.Join(font, os.CopyFS(filepath.Join(env.WorkDir, "stored"), os.DirFS(stored)))
		},
	})
}

// asStored requires the CSV on standard output to be a stored one, with an empty
// column for the play that it did not record.
func asStored(ts *testscript.TestScript, _ bool, args []string) {
	want := strings.Replace(strings.ReplaceAll(ts.ReadFile(args[0]), "\n", ",\n"), ",\n", ",play\n", 1)
	if got := ts.ReadFile("stdout"); got != want {
		ts.Fatalf("got:\n%s\nwant:\n%s", got, want)
	}
}
