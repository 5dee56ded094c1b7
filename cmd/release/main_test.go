package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func command(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", args, err, out)
	}
	return string(out)
}

// comparesInAnEmptyFolder runs an installed program far from the checkout.
func comparesInAnEmptyFolder(t *testing.T, program string) {
	t.Helper()
	empty := t.TempDir()
	if out := command(t, empty, program, "compare", "--trials", "20"); !strings.Contains(out, "weird-opera") {
		t.Errorf("compare printed:\n%s", out)
	}
	if _, err := os.Stat(filepath.Join(empty, "spellcurve-report", "charts", "day.png")); err != nil {
		t.Error(err)
	}
}

func TestAnArchiveRunsByItself(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("builds the program, and unpacks it with tar")
	}
	dist, name := t.TempDir(), "spellcurve_v9.9.9_"+runtime.GOOS+"_"+runtime.GOARCH
	if err := release("../..", dist, "v9.9.9", []string{runtime.GOOS + "/" + runtime.GOARCH}); err != nil {
		t.Fatal(err)
	}
	packed, _ := os.ReadFile(filepath.Join(dist, name+".tar.gz"))
	if sums, _ := os.ReadFile(filepath.Join(dist, "SHA256SUMS")); string(sums) != fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(packed), name) {
		t.Errorf("SHA256SUMS = %q", sums)
	}
	command(t, dist, "tar", "-xzf", name+".tar.gz")
	program := filepath.Join(dist, name, "spellcurve")
	if got := command(t, dist, program, "--version"); got != "spellcurve v9.9.9\n" {
		t.Errorf("--version printed %q", got)
	}
	comparesInAnEmptyFolder(t, program)
}

func TestGoInstallRunsByItself(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the program")
	}
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	command(t, "../..", "go", "install", "./cmd/spellcurve")
	comparesInAnEmptyFolder(t, filepath.Join(bin, "spellcurve"))
}
