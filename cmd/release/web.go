package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench/static"
)

// web stands for the static site among the platforms.
const web = "web"

// maxSiteBytes is the most that the zipped site may weigh, since each visitor
// downloads it all.
const maxSiteBytes = 8_000_000

// site builds the workbench as a static site, with index.html at the top of its zip.
func site(root, version, scratch string) (name string, data []byte, err error) {
	p, dir := program{root, "./cmd/internal/workbench/static/wasm", "js", "wasm"}, filepath.Join(scratch, "site")
	fewerFonts, err := p.withoutUnusedFonts(scratch)
	if err != nil {
		return "", nil, err
	}
	if err := p.build(dir, version, fewerFonts); err != nil {
		return "", nil, err
	}
	if err := layOutSite(p, dir); err != nil {
		return "", nil, err
	}
	if data, err = zipped(os.DirFS(dir)); len(data) > maxSiteBytes {
		err = fmt.Errorf("the site has grown to %d bytes, past its limit of %d", len(data), maxSiteBytes)
	}
	return "spellcurve-" + version + "-web.zip", data, err
}

// layOutSite turns the folder that the program was built in into the site.
func layOutSite(p program, dir string) error {
	built := filepath.Join(dir, "wasm")
	wasm, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	goroot, err := p.goCommand("env", "GOROOT")
	if err != nil {
		return err
	}
	support, err := os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	files, err := static.Site(wasm, support)
	if err != nil {
		return err
	}
	manual, err := manualOfSite(os.DirFS(p.root))
	if err != nil {
		return err
	}
	for name, data := range manual {
		files["manual/"+name] = data
	}
	for name, data := range files {
		if err := writeFile(dir, name, data); err != nil {
			return err
		}
	}
	return os.Remove(built)
}
