//go:build slow

package main

import (
	"crypto/sha256"
	"debug/buildinfo"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
	if out := command(t, empty, program, "compare", "--trials", "20"); !strings.Contains(out, "Weird Opera") {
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
	hasNotices(t, filepath.Dir(program), program)
	hasNoDeadLinks(t, filepath.Dir(program))
}

// hasNotices holds a folder's notices against the modules that a program names.
func hasNotices(t *testing.T, dir, program string) {
	t.Helper()
	built, err := buildinfo.ReadFile(program)
	if err != nil {
		t.Fatal(err)
	}
	wants := []string{"Creative Commons Attribution 4.0", "The FreeType Project LICENSE", "SIL OPEN FONT LICENSE", "Go: LICENSE"}
	for _, module := range built.Deps {
		wants = append(wants, module.Path+" "+module.Version+": ")
	}
	notices, _ := os.ReadFile(filepath.Join(dir, noticesFile))
	for _, want := range wants {
		if !strings.Contains(string(notices), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
}

func hasNoDeadLinks(t *testing.T, dir string) {
	t.Helper()
	err := filepath.WalkDir(dir, func(page string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(page) != ".md" {
			return err
		}
		text, err := os.ReadFile(page)
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s has a dead link: %v", page, err)
			}
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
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
