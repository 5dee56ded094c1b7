// Package static lays the workbench out as a site that needs no server of its own.
//
// The page is the one that serve shows. Its transport.js is replaced by one that
// carries requests to Web Workers, where package wasm answers them.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/cmd/internal/workbench"
)

//go:embed web
var web embed.FS

// programFile is compressed in the site itself, since many hosts neither compress
// WebAssembly nor take a file of its size. A host would unpack one called ".gz".
const programFile = "spellcurve.wasm.gzip"

// Site returns the site's files by name, given package wasm as WebAssembly and
// the wasm_exec.js of the Go that built it.
//
// All but index.html and boot.js lie in a folder that is named for their contents, so no
// cache can mix the files of two versions.
func Site(program, goSupport []byte) (map[string][]byte, error) {
	files := workbench.Page(web)
	files["wasm_exec.js"] = goSupport

	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err := w.Write(program)
	if err = errors.Join(err, w.Close()); err != nil {
		return nil, err
	}
	files[programFile] = packed.Bytes()

	const charset = `<meta charset="utf-8">`
	before, after, found := strings.Cut(string(files["index.html"]), charset)
	if !found {
		return nil, errors.New("index.html lacks " + charset)
	}
	policy := strings.Replace(workbench.ContentPolicy, "script-src", "script-src 'wasm-unsafe-eval'", 1)
	page := before + charset + `
<meta http-equiv="Content-Security-Policy" content="` + policy + `">
<meta name="referrer" content="no-referrer">` + after

	site, folder := map[string][]byte{"boot.js": files["boot.js"]}, folderOf(files)
	for name, data := range files {
		if name != "index.html" && name != "boot.js" {
			site[folder+name] = data
			page = strings.ReplaceAll(page, `="`+name+`"`, `="`+folder+name+`"`)
		}
	}
	site["index.html"] = []byte(page)
	return site, nil
}

func folderOf(files map[string][]byte) string {
	h := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(h, "%s %x\n", name, sha256.Sum256(files[name]))
	}
	return fmt.Sprintf("app-%x/", h.Sum(nil)[:5])
}
