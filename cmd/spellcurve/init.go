package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spellcurve/spellcurve/reports"
	"github.com/spellcurve/spellcurve/rules/script"
	"github.com/spellcurve/spellcurve/scenarios"
	"github.com/spellcurve/spellcurve/scenarios/study"
)

const schemaFile = "spellcurve.schema.json"

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init SYSTEM [FILE]",
		Short: "Write a starter study for a system, or a starter script for your own",
		Long: "Init writes a commented study of one system, by default to SYSTEM.yaml, with a schema beside it for\n" +
			"editors. If FILE ends in .star it copies a reference caster's script instead, to grow into your own\n" +
			"system: " + strings.Join(script.TemplateNames(), ", ") + ". It never overwrites a file.",
		Example:           "  spellcurve init megaspell house.yaml\n  spellcurve init roll-to-cast blood-magic.star",
		Args:              arguments(1, 2),
		ValidArgsFunction: completeSystemList,
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := library().Outline(args[0])
			if err != nil {
				return err
			}
			path, next := d.Name+".yaml", "compare "
			if len(args) > 1 {
				path = args[1]
			}
			if scenarios.IsScript(path) {
				err, next = initScript(d.Name, path), "compare --systems classic,"
			} else {
				err = initStudy(d, path)
			}
			if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Edit it, and then: spellcurve %s%[1]s\n", reports.Plain(path), next)
			}
			return err
		},
	}
}

func initScript(system, path string) error {
	template, ok := script.Template(system)
	if !ok {
		return fmt.Errorf("%s has no script to start from; choose %s", system, strings.Join(script.TemplateNames(), ", "))
	}
	return create(path, template)
}

func initStudy(described study.Described, path string) (err error) {
	if described.Script != "" {
		if described.Script, err = relativeTo(filepath.Dir(path), described.Script); err != nil {
			return err
		}
	}
	schema, err := library().Schema()
	if err != nil {
		return err
	}
	if err := create(path, study.Starter(described, schemaFile)); err != nil {
		return err
	}
	if err := create(filepath.Join(filepath.Dir(path), schemaFile), schema); !errors.Is(err, fs.ErrExist) {
		return err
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
