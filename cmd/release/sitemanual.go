package main

import (
	"bytes"
	_ "embed" // for the style sheet
	"errors"
	"fmt"
	"html"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

//go:embed manual.css
var manualStyle []byte

const (
	readme = "README.md"
	// contentsHeading begins the section of the README that lists the manual's pages.
	contentsHeading = "\n## Manual\n"
	contentsOpening = "# Manual\n\nBegin with [the workbench](docs/workbench.md). Where another page shows a command or a study file, " +
		"those are for the installed program; its rules, knobs and scripts are the same here.\n"
)

const manualPage = `<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s · Spellcurve</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="manual.css">
</head>
<body>
<nav><b>Spellcurve</b> <a href="../index.html">Workbench</a> <a href="index.html">Contents</a></nav>
<main>
%s</main>
</body>
</html>
`

// A siteManual is the manual as web pages. They lie in one folder, each under its file's own
// name, so the workbench can link to a page wherever the repository keeps it.
type siteManual struct {
	repository fs.FS
	files      map[string][]byte // by name on the site
	sources    map[string]string // the same names' paths in the repository
}

// manualOfSite returns the README's list of pages, and all that can be reached from it.
func manualOfSite(repository fs.FS) (map[string][]byte, error) {
	m := siteManual{repository, map[string][]byte{"manual.css": manualStyle}, map[string]string{}}
	_, err := m.add(readme)
	return m.files, err
}

// add puts a file of the repository on the site, and returns its name there.
func (m siteManual) add(source string) (string, error) {
	name, isPage := strings.CutSuffix(path.Base(source), ".md")
	if source == readme {
		name = "index"
	}
	if isPage {
		name += ".html"
	}
	if other, added := m.sources[name]; added && other != source {
		return "", fmt.Errorf("%s and %s would both be %s on the site", other, source, name)
	} else if added {
		return name, nil
	}
	m.sources[name] = source
	data, err := fs.ReadFile(m.repository, source)
	if err == nil && isPage {
		data, err = m.page(source, data)
	}
	m.files[name] = data
	return name, err
}

func (m siteManual) page(source string, markdown []byte) ([]byte, error) {
	if source == readme {
		_, section, found := bytes.Cut(markdown, []byte(contentsHeading))
		if !found {
			return nil, errors.New(readme + " has no section called Manual")
		}
		section, _, _ = bytes.Cut(section, []byte("\n## "))
		markdown = append([]byte(contentsOpening), section...)
	}
	converter := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	context := parser.NewContext(parser.WithIDs(anchors{}))
	document := converter.Parser().Parse(text.NewReader(markdown), parser.WithContext(context))
	err := ast.Walk(document, func(node ast.Node, entering bool) (status ast.WalkStatus, err error) {
		if link, ok := node.(*ast.Link); ok && entering {
			link.Destination, err = m.follow(source, string(link.Destination))
		} else if image, ok := node.(*ast.Image); ok && entering {
			image.Destination, err = m.follow(source, string(image.Destination))
		}
		return ast.WalkContinue, err
	})
	var body bytes.Buffer
	if err = errors.Join(err, converter.Renderer().Render(&body, markdown, document)); err != nil {
		return nil, fmt.Errorf("%s: %w", source, err)
	}
	title, _, _ := strings.Cut(strings.TrimPrefix(string(markdown), "# "), "\n")
	return fmt.Appendf(nil, manualPage, html.EscapeString(title), body.Bytes()), nil
}

// follow adds what a link on a page leads to, and returns its address on the site. The site
// has no folders, so a link to one stays on its page.
func (m siteManual) follow(page, link string) ([]byte, error) {
	target, anchor, hasAnchor := strings.Cut(link, "#")
	if target == "" || strings.Contains(target, ":") {
		return []byte(link), nil
	}
	source := path.Join(path.Dir(page), target)
	if info, err := fs.Stat(m.repository, source); err != nil || info.IsDir() {
		return []byte("#"), err
	}
	name, err := m.add(source)
	if hasAnchor && source != readme {
		name += "#" + anchor
	}
	return []byte(name), err
}

// anchors names headings as GitHub does, which is how the pages link to them.
type anchors map[string]int

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func (a anchors) Generate(heading []byte, _ ast.NodeKind) []byte {
	name := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(string(heading)), ""), " ", "-")
	if a[name]++; a[name] > 1 {
		return fmt.Appendf(nil, "%s-%d", name, a[name]-1)
	}
	return []byte(name)
}

func (anchors) Put([]byte) {}
