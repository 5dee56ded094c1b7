// Command release builds spellcurve's archives and their checksums. Run it from
// the repository's root:
//
//	go run ./cmd/release [-out DIR] [-only OS/ARCH] VERSION
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

func main() {
	out := flag.String("out", "dist", "the folder for the archives")
	only := flag.String("only", "", "build for one platform, such as linux/amd64")
	flag.Parse()
	platforms := []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	if *only != "" {
		platforms = []string{*only}
	}
	if err := release(".", *out, flag.Arg(0), platforms); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(root, out, version string, platforms []string) error {
	if !regexp.MustCompile(`^[\w.+-]+$`).MatchString(version) {
		return errors.New("give a version, such as: go run ./cmd/release v1.0.0")
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, data, err := archive(root, version, platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), data, 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		fmt.Println(filepath.Join(out, name))
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// archive builds one platform's program, and packs it with the manual.
func archive(root, version, platform string) (name string, data []byte, err error) {
	staging, err := os.MkdirTemp("", "spellcurve-release-")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(staging)
	system, arch, _ := strings.Cut(platform, "/")
	name = strings.Join([]string{"spellcurve", version, system, arch}, "_")
	dir := filepath.Join(staging, name)
	if err := copyManual(root, dir); err != nil {
		return "", nil, err
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.release="+version, "-o", dir, "./cmd/spellcurve")
	build.Dir, build.Env = root, append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	if log, err := build.CombinedOutput(); err != nil {
		return "", nil, fmt.Errorf("%w\n%s", err, log)
	}
	if system == "windows" {
		data, err = zipped(os.DirFS(staging))
		return name + ".zip", data, err
	}
	data, err = tarred(os.DirFS(staging))
	return name + ".tar.gz", data, err
}

func copyManual(root, dir string) error {
	if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS(filepath.Join(root, "docs"))); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "CHANGELOG.md"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o666); err != nil {
			return err
		}
	}
	return nil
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
