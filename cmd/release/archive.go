package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// archive builds one platform's program, and packs it with the manual.
func archive(root, version, platform string) (name string, data []byte, err error) {
	staging, err := os.MkdirTemp("", "spellcurve-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(staging)
	if platform == web {
		return site(root, version, staging)
	}
	system, arch, _ := strings.Cut(platform, "/")
	name = strings.Join([]string{"spellcurve", version, system, arch}, "_")
	dir := filepath.Join(staging, name)
	if err := copyManual(os.DirFS(root), dir); err != nil {
		return "", nil, err
	}
	if err := (program{root, "./cmd/spellcurve", system, arch}).build(dir, version); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		data, err = zipped(os.DirFS(staging))
		return name + ".zip", data, err
	}
	data, err = tarred(os.DirFS(staging))
	return name + ".tar.gz", data, err
}

// writeFile writes a file below dir, and makes the folders on the way.
func writeFile(dir, name string, data []byte) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o666)
}

func zipped(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	err := errors.Join(w.AddFS(files), w.Close())
	return packed.Bytes(), err
}

func tarred(files fs.FS) ([]byte, error) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	w := tar.NewWriter(compressor)
	err := errors.Join(w.AddFS(files), w.Close(), compressor.Close())
	return packed.Bytes(), err
}
