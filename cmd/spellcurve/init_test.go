package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// call runs a command in this process, and returns its standard output.
func call(t *testing.T, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := run(t.Context(), args, &stdout, &stderr); code != exitDone {
		t.Fatalf("%v: exit code %d\n%s", args, code, &stderr)
	}
	return stdout.String()
}

func TestAStarterHouseRuleChangesNothingUntilAnExampleIsSwitchedOn(t *testing.T) {
	example := regexp.MustCompile(`(?m)^    # (\w+) = .*$`)
	for _, system := range library().Systems() {
		t.Run(system.Name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "mine.star")
			call(t, "init", system.Name, path, "--extend")
			career := []string{"run", system.Name + "/career", "--trials", "3", "--set", "yardstick.stages=4", "--format", "csv"}
			underRule := append([]string{"--set", "script=" + path}, career...)
			if got, want := call(t, underRule...), call(t, career...); got != want {
				t.Errorf("the starter gives\n%s\nand the system\n%s", got, want)
			}
			starter, _ := os.ReadFile(path)
			examples := example.FindAllSubmatch(starter, -1)
			if len(examples) != 3 {
				t.Fatalf("found %d examples", len(examples))
			}
			for _, line := range examples {
				on := bytes.Replace(starter, line[0], bytes.Replace(line[0], []byte("# "), nil, 1), 1)
				if err := os.WriteFile(path, on, 0o600); err != nil {
					t.Fatal(err)
				}
				if out := call(t, underRule...); strings.Contains(out, ",harm,") != (string(line[1]) == "resolve") {
					t.Errorf("with %s on:\n%s", line[1], out)
				}
			}
		})
	}
}

func TestACopyOfTheArenaPlaysAsTheBundledOneUntilItsTableIsEdited(t *testing.T) {
	dir := t.TempDir()
	call(t, "init", "arena", dir)
	play := func(study string) string {
		return call(t, "run", study, "--systems", "classic", "--set", "level=3", "--set", "yardstick.practice=0.01", "--trials", "40", "--format", "csv")
	}
	copied, bundled := filepath.Join(dir, "arena.yaml"), play("arena")
	if got := play(copied); got != bundled {
		t.Errorf("the copy gives\n%s\nand the bundled arena\n%s", got, bundled)
	}
	if err := os.WriteFile(filepath.Join(dir, "arena-foes.csv"), []byte("Name,Number,Health,Attack,Damage,Save\nNobody,0,1,0,1,0\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if got := play(copied); !strings.Contains(got, ",survived,40,1,") {
		t.Errorf("with no foes, the copy gives\n%s", got)
	}
}
