package workbench

import (
	"embed"

	"github.com/spellcurve/spellcurve/reports"
)

// ContentPolicy keeps the page from loading or running anything but its own files.
const ContentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'"

//go:embed web
var web embed.FS

// Page returns the page's files by name. They name each other by relative
// addresses, and only transport.js knows how a request reaches a [Bench]. The files
// in the folder web of an overlay join them, and replace those of the same names.
func Page(overlays ...embed.FS) map[string][]byte {
	files := map[string][]byte{"report.css": []byte(reports.Style())}
	for _, layer := range append([]embed.FS{web}, overlays...) {
		entries, _ := layer.ReadDir("web") // embedded, so always there
		for _, entry := range entries {
			files[entry.Name()], _ = layer.ReadFile("web/" + entry.Name())
		}
	}
	return files
}
