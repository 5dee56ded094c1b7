// Package static lays the workbench out as a site that needs no server of its own.
//
// The page is the one that serve shows. Its transport.js is replaced by one that
// carries requests to a Web Worker, where package wasm answers them.
package static

import (
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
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
func Site(program, goSupport []byte) (map[string][]byte, error) {
	files := workbench.Page(web)
	files["wasm_exec.js"] = goSupport

	const charset = `<meta charset="utf-8">`
	before, after, found := strings.Cut(string(files["index.html"]), charset)
	if !found {
		return nil, errors.New("index.html lacks " + charset)
	}
	policy := strings.Replace(workbench.ContentPolicy, "script-src", "script-src 'wasm-unsafe-eval'", 1)
	files["index.html"] = []byte(before + charset + `
<meta http-equiv="Content-Security-Policy" content="` + policy + `">
<meta name="referrer" content="no-referrer">
<script defer src="unserved.js"></script>` + after)

	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	_, err := w.Write(program)
	err = errors.Join(err, w.Close())
	files[programFile] = packed.Bytes()
	return files, err
}
