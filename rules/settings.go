package rules

import (
	"errors"
	"sync"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// Settings are a user's house rules. The zero value changes nothing.
type Settings struct {
	// Values is keyed by [Knob.FullName].
	Values map[string]Setting
	// Constants are free numbers that formulas may use.
	Constants map[string]float64
	// Level is what formulas read as caster_level. At 0, as outside a career,
	// that is the knob yardstick.caster_level.
	Level int
}

// A Setting is the value that a user gave one knob.
type Setting struct {
	Value string
	Where fault.Place
	File  *File // the contents, where the knob names a file
}

// A File is the contents of a file that a knob names.
type File struct {
	Name string
	Data []byte

	parsed sync.Map // by the type that it is parsed into
}

// Parsed parses a file once for all who ask, so the result must be left unchanged.
func Parsed[T any](file *File, parse func(name string, data []byte) (T, error)) (T, error) {
	once, _ := file.parsed.LoadOrStore((*T)(nil), sync.OnceValues(func() (T, error) { return parse(file.Name, file.Data) }))
	return once.(func() (T, error))()
}

// Blame returns err as a mistake in this setting of the named knob.
func (s Setting) Blame(knob string, err error) error {
	return &fault.Mistake{Knob: knob, Where: s.Where, Err: err}
}

// A Setup records what was read to set up an experiment or a career.
type Setup struct {
	Knobs []Knob // in the order read
	Notes []string
	// ByLevel says that a formula uses caster_level.
	ByLevel bool
	// Play is set for an experiment that makes choices.
	Play Play
}

// Read calls use with the knobs of the named system. Its error joins the
// mistakes in every setting that was read.
func (s Settings) Read(system string, use func(*Knobs)) (Setup, error) {
	return (&reading{settings: s}).run(system, use)
}

func (r *reading) run(system string, use func(*Knobs)) (Setup, error) {
	err := fault.Catch(func() { use(&Knobs{owner: system, reading: r}) })
	return Setup{Knobs: r.declared, Notes: r.notes, ByLevel: r.byLevel}, errors.Join(append(r.errs, err)...)
}

// Trial sets up one of the named system's experiments. If that makes choices, its
// Roller must be a [Chooser].
func (s Settings) Trial(system string, e *Experiment) (trial Trial, setup Setup, err error) {
	var play Play
	setup, err = s.Read(system, func(k *Knobs) {
		trial = e.Setup(k)
		if len(k.traits) > 0 && len(k.errs) == 0 {
			trial = k.perCaster(e)
		}
		if e.Best != "" {
			if metric, _ := e.Aim(); metric < 0 || e.Counters > 0 {
				fault.Raisef("%s: Best must name one of the metrics, of an experiment without counters", e.Name)
			}
			play = k.Play()
		}
		k.Level()
	})
	setup.Play = play
	return trial, setup, err
}

// perCaster sets an experiment up again for each value of its traits. It tries
// the weakest and the strongest caster at once, to find mistakes and limits
// before any trial is played.
func (k *Knobs) perCaster(e *Experiment) Trial {
	formulas := map[[2]string]*formula.Formula{}
	setup := func(values []int) (trial Trial) {
		r := &reading{settings: k.settings, rolled: map[string]int{}, formulas: formulas}
		for i, trait := range k.traits {
			r.rolled[trait.Name] = values[i]
		}
		if _, err := r.run(k.owner, func(k *Knobs) { trial = e.Setup(k) }); err != nil {
			fault.Raise(err)
		}
		return trial
	}
	weakest, strongest := make([]int, len(k.traits)), make([]int, len(k.traits))
	for i, trait := range k.traits {
		weakest[i], strongest[i] = trait.span()
	}
	for _, values := range [][]int{weakest, strongest} {
		if rule, ok := setup(values).(Forbidden); ok {
			k.Note("forbidden for some casters: %s", string(rule))
		}
	}
	return PerCaster(k.traits, setup)
}
