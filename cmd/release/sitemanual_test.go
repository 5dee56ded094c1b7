package main

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench"
)

func TestTheSitesManualHasNoDeadLinks(t *testing.T) {
	files, err := manualOfSite(os.DirFS("../.."))
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(workbench.HelpPages(), "index", "tutorial") {
		if !strings.Contains(string(files[page+".html"]), "<h1") {
			t.Errorf("the manual has no page %q", page)
		}
	}
	local := regexp.MustCompile(`(?:href|src)="([^":#]*)(?:#([^"]*))?"`)
	for name, data := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		for _, link := range local.FindAllStringSubmatch(string(data), -1) {
			target, found := files[link[1]]
			if link[1] == "" || link[1] == "../index.html" {
				target, found = data, true
			}
			if !found || link[2] != "" && !strings.Contains(string(target), `id="`+link[2]+`"`) {
				t.Errorf("%s has a dead link: %s", name, link[0])
			}
		}
	}
}
