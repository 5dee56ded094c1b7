package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/studies"
	"github.com/spellcurve/spellcurve/scenarios/study"
	"github.com/spellcurve/spellcurve/sim/result"
)

const schemaFile = "spellcurve.schema.json"

func initCommand() *cobra.Command {
	var extend bool
	cmd := &cobra.Command{
		Use:   "init SYSTEM [FILE]",
		Short: "Write a starter study, a house rule, or a script for a system of your own",
		Long: "Init writes a commented study of one system, by default to SYSTEM.yaml, with a schema beside it for\n" +
			"editors. If FILE ends in .star it writes a script: a house rule that extends SYSTEM and changes\n" +
			"nothing yet, or else, for a reference caster, a copy to grow into your own system. It never\n" +
			"overwrites a file.\n\nThe reference casters are " + strings.Join(script.TemplateNames(), ", ") + ".\n" +
			"In place of SYSTEM, a bundled house rule gives a copy of itself: " + strings.Join(studies.HouseRule.Names(), ", ") + ".\n" +
			"`init arena [FOLDER]` writes the arena's script, its two tables and its studies.",
		Example: "  spellcurve init megaspell house.yaml\n  spellcurve init megaspell second-chance.star\n" +
			"  spellcurve init roll-to-cast blood-magic.star\n  spellcurve init classic breather.star --extend",
		Args:              arguments(1, 2),
		ValidArgsFunction: completeSystemList,
		RunE: func(cmd *cobra.Command, args []string) error {
			path, next, err := initFile(cmd, args, extend)
			if err == nil {
				fmt.Fprintln(cmd.ErrOrStderr(), reports.Plain("Wrote "+path+". Edit it, and then: spellcurve "+next))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&extend, "extend", false, "write a house rule on a reference caster, and not a copy of it")
	return cmd
}

// initFile writes the file that init's arguments ask for. It returns its path, and
// the command to try next.
func initFile(cmd *cobra.Command, args []string, extend bool) (path, next string, err error) {
	path = cmp.Or(args[1:]...)
	if name, text := studies.HouseRule.Find(args[0]); name != "" {
		if path = cmp.Or(path, name+".star"); !scenarios.IsScript(path) {
			return "", "", errors.New("a bundled house rule is a script; give a FILE that ends in .star")
		}
		return path, "compare --systems classic," + path, create(path, text)
	}
	if rules.Fold(args[0]) == studies.Arena {
		return initArena(path)
	}
	d, err := library().Outline(args[0])
	if err != nil {
		return "", "", err
	}
	path = cmp.Or(path, d.Name+".yaml")
	if d.Script != "" { // the new file names it from its own folder
		if d.Script, err = relativeTo(filepath.Dir(path), d.Script); err != nil {
			return "", "", err
		}
	}
	switch template, isReference := script.Template(d.Name); {
	case !scenarios.IsScript(path) && extend:
		return "", "", errors.New("--extend writes a script; give a FILE that ends in .star")
	case !scenarios.IsScript(path):
		return path, "compare " + path, initStudy(cmd, d, path)
	case isReference && d.Script == "" && !extend:
		return path, "compare --systems classic," + path, create(path, template)
	case d.HasCareer():
		next = "compare --systems " + args[0] + "," + path
	default:
		next = "describe " + path
	}
	text, err := library().Extension(args[0], cmp.Or(d.Script, d.Name))
	if err != nil {
		return "", "", err
	}
	return path, next, create(path, text)
}

// initArena writes all the arena's files into a folder, or none of them.
func initArena(folder string) (paths, next string, err error) {
	if filepath.Ext(folder) != "" {
		return "", "", errors.New("the arena is several files; give a FOLDER for them, or none for this one")
	}
	files := studies.ArenaFiles()
	maps.Copy(files, studies.ArenaStudies())
	var written []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		if err := create(path, files[name]); err != nil {
			return "", "", errors.Join(err, errors.Join(seq.Map(written, os.Remove)...))
		}
		written = append(written, path)
	}
	return result.Listed(written, "and"), "run " + filepath.Join(folder, studies.Arena+string(studies.Study)), nil
}

func initStudy(cmd *cobra.Command, described study.Description, path string) error {
	schema, err := library().Schema()
	if err != nil {
		return err
	}
	if err := create(path, study.Starter(described, schemaFile)); err != nil {
		return err
	}
	path = filepath.Join(filepath.Dir(path), schemaFile)
	if err := create(path, schema); !errors.Is(err, fs.ErrExist) {
		return err
	}
	if earlier, _ := os.ReadFile(path); !bytes.Equal(earlier, schema) {
		complain(cmd.ErrOrStderr(), fmt.Errorf("note: %s is not this version's; to renew it: spellcurve schema > %[1]s", path))
	}
	return nil
}

func relativeTo(dir, path string) (string, error) {
	dir, dirErr := filepath.Abs(dir)
	path, pathErr := filepath.Abs(path)
	relative, err := filepath.Rel(dir, path)
	return filepath.ToSlash(relative), errors.Join(dirErr, pathErr, err)
}

// create writes a file that must not exist yet.
func create(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s: %w, and init never overwrites one; give another name", path, fs.ErrExist)
	} else if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema with which editors complete and check a study",
		Example: "  spellcurve schema > " + schemaFile,
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			schema, err := library().Schema()
			if err == nil {
				_, err = cmd.OutOrStdout().Write(schema)
			}
			return err
		},
	}
}
