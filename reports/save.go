package reports

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spellcurve/spellcurve/reports/internal/folder"
	"github.com/spellcurve/spellcurve/sim/result"
)

// An Aside is a file that the program did not write, or that was edited since,
// and that was renamed to NAME.yours.EXT because its name was needed.
type Aside = folder.Aside

// AsideMark comes before the extension in the name of an [Aside].
const AsideMark = folder.AsideMark

// CheckFolder returns an error if a command's report cannot be written in dir,
// which need not exist yet. It leaves nothing behind.
func CheckFolder(dir string, command result.Command) error {
	return cmp.Or(folder.Check(dir, htmlFile, markdownFile, appendixPage+".html", appendixPage+".md", csvFile, jsonFile, chartFile(result.DayMetric, "svg")), checkMaker(dir, command))
}

// checkMaker refuses a folder that holds another command's report.
func checkMaker(dir string, command result.Command) error {
	if maker := reportMaker(dir); maker != "" && maker != command {
		return fmt.Errorf("the folder %q holds a report of %s, which %s may not replace; choose another folder with --out, or remove that report",
			dir, Plain(string(maker)), command)
	}
	return nil
}

// reportMaker returns the command whose report is in dir, if any. A folder with
// no record of that, such as a copied or downloaded one, is told by its results.
func reportMaker(dir string) result.Command {
	if maker := folder.Maker(dir); maker != "" {
		return result.Command(maker)
	}
	var stored struct {
		result.Results
		Odds []result.Odds `json:"odds"`
	}
	switch data, _ := folder.Read(dir, jsonFile); {
	case json.Unmarshal(data, &stored) != nil || stored.Format < 1:
		return ""
	case stored.Odds != nil:
		return result.CommandOdds
	}
	return stored.MadeBy()
}

// WriteFiles saves a command's report in dir, in the place of that command's
// earlier one. Files that were edited, or that the program did not write, are
// never lost: it returns those that it had to set aside. After an error or a
// cancellation the earlier report is whole, and after an error the new one is
// kept in another folder, which the error names.
func WriteFiles(ctx context.Context, dir string, command result.Command, files []File) ([]Aside, error) {
	set := folder.Set{Maker: string(command), Files: files, Check: func() error { return checkMaker(dir, command) }}
	asides, err := folder.Write(ctx, dir, set)
	if err == nil || ctx.Err() != nil {
		return asides, err
	}
	if kept, keeping := folder.WriteElsewhere(ctx, dir, "spellcurve-new", set); keeping == nil {
		err = errors.Join(err, fmt.Errorf("the new report is kept in %s", kept))
	}
	return nil, err
}

// CheckFile returns an error if a file cannot be written at path.
func CheckFile(path string) error { return folder.Check(filepath.Dir(path), filepath.Base(path)) }

// WriteFile writes one file whole or not at all, and sets aside a different one
// of that name. Many programs may each write their own in one folder at once.
func WriteFile(ctx context.Context, path string, data []byte) ([]Aside, error) {
	return folder.WriteOne(ctx, path, data)
}
