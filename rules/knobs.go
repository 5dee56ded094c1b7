package rules

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/formula"
)

// Knobs hands a system the values of its knobs. Reading a knob declares it, as
// with package flag. A bad value is noted and the default is returned, so that
// a rule needs no error handling and the user sees every mistake at once.
type Knobs struct {
	owner string
	*reading
	titles map[string]string // see [Titles]
}

// reading is what one setup has read, across the system and the yardstick.
type reading struct {
	settings Settings
	declared []Knob
	notes    []string
	errs     []error
	byLevel  bool
	traits   []Trait        // the traits that have dice
	rolled   map[string]int // their values for one caster, by full name
	// formulas is shared by the setups of every caster, and keeps their memos.
	formulas   map[[2]string]*formula.Formula
	isDeclared map[[2]string]bool // by owner and name
}

// Of returns the knobs of another owner, which is [YardstickName].
func (k *Knobs) Of(owner string) *Knobs {
	return &Knobs{owner: owner, reading: k.reading}
}

// Note adds a remark to the results, such as why a copy was skipped.
func (k *Knobs) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(k.notes, note) {
		k.notes = append(k.notes, note)
	}
}

// read declares a knob and parses its value. Parse names the knob in its errors.
func read[T any](k *Knobs, knob *Knob, kind Kind, parse func(text string) (T, error)) T {
	knob.Owner, knob.Kind = k.owner, kind
	k.declare(knob)
	try := func(text string) (value T, err error) {
		if raised := fault.Catch(func() { value, err = parse(strings.TrimSpace(text)) }); raised != nil {
			err = raised
		}
		return value, err
	}
	if setting, ok := k.settings.Values[knob.FullName()]; ok {
		value, err := try(setting.Value)
		if err == nil {
			return value
		}
		k.errs = append(k.errs, setting.Blame(knob.FullName(), err))
	}
	value, err := try(knob.Default)
	if err != nil {
		fault.Raisef("the default of %w", err)
	}
	return value
}

func (k *Knobs) compile(knob *Knob, text string) (*formula.Formula, error) {
	if number, ok := strings.CutSuffix(text, "%"); ok {
		if value, ok := formula.ParseNumber(strings.TrimSpace(number)); ok {
			if !knob.Percent {
				return nil, notPercent(knob, value)
			}
			text = strings.TrimSpace(number)
		}
	}
	name := knob.FullName()
	if f := k.formulas[[2]string{name, text}]; f != nil {
		return f, nil
	}
	f, err := formula.Compile(text, formula.Spec{
		Name: name, Vars: knob.Vars, Constants: k.constants(knob, text), Dice: knob.Dice != "", Min: knob.Min, Max: knob.Max,
		Offered: slices.DeleteFunc([]string{LevelName}, func(offered string) bool { return offered == knob.Name }),
	})
	if k.formulas != nil {
		k.formulas[[2]string{name, text}] = f
	}
	return f, err
}

// notPercent suggests only the readings of a percentage that are in the knob's range.
func notPercent(knob *Knob, percent float64) error {
	fits := func(x float64) bool { return knob.Min == 0 && knob.Max == 0 || knob.Min <= x && x <= knob.Max }
	advice := fmt.Sprintf("write a number from %g to %g", knob.Min, knob.Max)
	switch share := percent / 100; {
	case fits(percent) && fits(share):
		advice = fmt.Sprintf("write %g or %g, whichever %[1]g%% means", percent, share)
	case fits(percent):
		advice = fmt.Sprintf("write %g", percent)
	case fits(share):
		advice = fmt.Sprintf("write %g", share)
	}
	return fmt.Errorf("%s is not a percentage; %s", knob.FullName(), advice)
}

// LevelName is the name by which any formula can read the caster's level.
const LevelName = "caster_level"

// constants returns the free numbers that a knob's formula may use.
func (k *Knobs) constants(knob *Knob, text string) map[string]float64 {
	if knob.Name == LevelName && knob.Owner == YardstickName || !strings.Contains(strings.ToLower(text), LevelName) {
		return k.settings.Constants
	}
	constants := map[string]float64{}
	maps.Copy(constants, k.settings.Constants)
	constants[LevelName], k.byLevel = float64(k.Level()), true
	return constants
}

// Level returns what formulas read as caster_level.
func (k *Knobs) Level() int {
	if k.settings.Level > 0 {
		return k.settings.Level
	}
	return k.Of(YardstickName).Whole(Knob{
		Name: LevelName, Title: "Caster's level", Default: "1", Min: 1, Max: 1000, Origin: Assumed,
		Meaning: "What formulas read as caster_level in a single experiment. In a career that is the level being played.",
	})
}

func readFormula[T any](k *Knobs, knob *Knob, kind Kind, use func(*formula.Formula) T) T {
	return read(k, knob, kind, func(text string) (value T, err error) {
		f, err := k.compile(knob, text)
		if err != nil {
			return value, err
		}
		return use(f), nil
	})
}

// Whole reads a whole number without dice. A fraction rounds down.
func (k *Knobs) Whole(knob Knob) int {
	return readFormula(k, &knob, KindWhole, func(f *formula.Formula) int { return f.Whole() })
}

// Number reads a number without dice, which may be fractional.
func (k *Knobs) Number(knob Knob) float64 {
	return readFormula(k, &knob, KindNumber, func(f *formula.Formula) float64 { return f.Number() })
}

// Trait reads a whole number whose dice, if it has any, are rolled once per
// caster. The experiment is then set up again for each value that comes up.
// A career rolls [Yardstick.Attribute] instead.
func (k *Knobs) Trait(knob Knob) int {
	knob.Dice = OncePerCaster
	return readFormula(k, &knob, KindWhole, func(f *formula.Formula) int {
		trait := Trait{knob.FullName(), f.Dice()}
		if value, ok := k.rolled[trait.Name]; ok {
			return value
		}
		low, high := trait.span()
		if low < high && !slices.ContainsFunc(k.traits, func(t Trait) bool { return t.Name == trait.Name }) {
			k.traits = append(k.traits, trait)
		}
		return low
	})
}

// Formula reads a formula without dice over the knob's Vars.
func (k *Knobs) Formula(knob Knob) *formula.Formula {
	return readFormula(k, &knob, KindFormula, func(f *formula.Formula) *formula.Formula { return f })
}

// Dice reads a formula over the knob's Vars whose dice are rolled at each use,
// unless the knob says [OncePerCaster]: r.Roll("what", f.Dice(args...)).
func (k *Knobs) Dice(knob Knob) *formula.Formula {
	if knob.Dice == OncePerCaster && len(knob.Vars) == 0 {
		// To its user this is a trait, though the rule rolls it itself.
		return readFormula(k, &knob, KindWhole, func(f *formula.Formula) *formula.Formula { return f })
	}
	knob.Dice = cmp.Or(knob.Dice, AtEachUse)
	return k.Formula(knob)
}

// Switch reads true or false.
func (k *Knobs) Switch(knob Knob) bool {
	return read(k, &knob, KindSwitch, func(text string) (bool, error) {
		if !IsOn(text) && !IsOff(text) {
			return false, fmt.Errorf("%s is true or false, not %q", knob.FullName(), text)
		}
		return IsOn(text), nil
	})
}

// IsOn reports whether text is a value that turns a switch on.
func IsOn(text string) bool { return slices.Contains([]string{"true", "yes", "on", "1"}, Fold(text)) }

// IsOff reports whether text is a value that turns a switch off.
func IsOff(text string) bool { return slices.Contains([]string{"false", "no", "off", "0"}, Fold(text)) }

// Choice reads one of the knob's Choices, and returns its index.
func (k *Knobs) Choice(knob Knob) int {
	return read(k, &knob, KindChoice, func(text string) (int, error) {
		if i := slices.IndexFunc(knob.Choices, func(c string) bool { return Fold(c) == Fold(text) }); i >= 0 {
			return i, nil
		}
		return 0, fmt.Errorf("%s is one of %s, not %q%s",
			knob.FullName(), strings.Join(knob.Choices, ", "), text, fault.Suggest(text, knob.Choices))
	})
}

// MaxList is the most entries that a list knob may have.
const MaxList = 200

// List reads whole numbers, written [1, 3, 3] or 1,3,3. It may be empty: [].
func (k *Knobs) List(knob Knob) []int {
	return read(k, &knob, KindList, func(text string) ([]int, error) {
		if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
			text = text[1 : len(text)-1]
		}
		entries := strings.Split(text, ",")
		if len(entries) == 1 {
			entries = strings.Fields(text)
		}
		if len(entries) > MaxList {
			return nil, fmt.Errorf("%s has %d entries; the limit is %d", knob.FullName(), len(entries), MaxList)
		}
		list := make([]int, len(entries))
		for i, entry := range entries {
			f, err := k.compile(&knob, strings.TrimSpace(entry))
			if err != nil {
				return nil, fmt.Errorf("%w (it is a list of whole numbers, such as %s)", err, knob.Default)
			}
			list[i] = f.Whole()
		}
		return list, nil
	})
}

// Words reads a knob that has a notation of its own, such as a loadout.
func Words[T any](k *Knobs, knob Knob, parse func(text string) (T, error)) T {
	return read(k, &knob, KindWords, func(text string) (T, error) {
		value, err := parse(text)
		if err != nil {
			err = fmt.Errorf("%s: %w", knob.FullName(), err)
		}
		return value, err
	})
}

// FromFile reads a knob that names a file, and reports whether one was given.
// The file is parsed once and shared among workers, so the result must be
// left unchanged.
func FromFile[T any](k *Knobs, knob Knob, parse func(name string, data []byte) (T, error)) (value T, given bool) {
	given = read(k, &knob, KindFile, func(text string) (bool, error) {
		file := k.settings.Values[knob.FullName()].File
		if file == nil || text == knob.Default {
			return false, nil
		}
		var err error
		value, err = Parsed(file, parse)
		return err == nil, err
	})
	return value, given
}

// File reads a knob that names a file, and returns nil unless one was given.
func (k *Knobs) File(knob Knob) *File {
	return read(k, &knob, KindFile, func(string) (*File, error) { return k.settings.Values[knob.FullName()].File, nil })
}
