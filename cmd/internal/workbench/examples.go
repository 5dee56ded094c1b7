package workbench

import (
	_ "embed" // for an example's script
	"fmt"
	"net/url"
	"slices"

	"github.com/spellcurve/spellcurve/rules/seq"
	"github.com/spellcurve/spellcurve/scenarios/studies"
)

// An example is work that opens with one click, and one thing to try in it.
type example struct {
	name, title, about string
	study              string // a bundled one, or empty
	script             string // the text of NAME.star, or empty
	address            string
	// says reads the results on show. It returns "" if they are not the example's any more.
	says func(shown) string
	// A button makes the changes. Once they are made, it gives way to what to do next.
	button, next string
	changes      url.Values
}

//go:embed blood-magic.star
var bloodMagic string

// examples begins with the one that a first visit shows.
var examples = []example{
	{
		name:    "five-systems",
		title:   "Five systems compared",
		about:   "How much power does each caster land in a day, level by level?",
		says:    megaspellGrowth,
		button:  "Try it: let Magic lower its targets",
		changes: url.Values{"megaspell.stage_target": {"12 * stage - magic // 2"}},
		next:    "Change the amber box under Knobs, and the chart follows.",
	},
	{
		name: "blood-magic", title: "Write a house rule", about: "A short script lets a caster bleed to retry a botched spell.",
		script: bloodMagic, address: "systems=megaspell,classic&megaspell.script=blood-magic.star&file=blood-magic.star",
		says:   bleeding,
		button: "Try it: make blood dearer", changes: url.Values{"megaspell.blood_price": {"0.6"}},
		next: "Try another die for the harm, in the script.",
	},
	{
		name:    studies.Arena,
		title:   "Fight in the arena",
		about:   "A caster against foes that strike back. The spells and the foes are tables to edit.",
		address: "file=arena-foes.csv&trials=4000",
		says:    survival,
		button:  "Try it: make it four goblins",
		changes: url.Values{"arena.foes.goblins.number": {"4"}},
		next:    "Type in the tables, or paste your own. Knobs has the caster and the level, and a duel under Show.",
	},
	{
		name:    "long-chains",
		title:   "Is a long spell worth the risk?",
		about:   "Two gentler house rules, side by side with the rule as written.",
		study:   "gentler-megaspell",
		address: "run=1&first=megaspell-chain-damage",
		says:    bestChain,
		button:  "Try it: let damage grow faster",
		changes: url.Values{"megaspell.damage": {"2 * pow(stages, 3)"}},
		next:    "Switch the variants on and off, or copy one and change it.",
	},
	{
		name:    "tuning",
		title:   "Tune a system to a target",
		about:   "Find the slots that keep Weird Opera level with the classic caster.",
		study:   "tune-weird-opera",
		address: "tab=targets",
		says:    targetsHeld,
		button:  "Try it: tune the slots",
		changes: url.Values{tuneKey: {"1"}},
	},
	{
		name: "teacher", title: "A teacher or a treatise?", about: "How many hours does a wizard need to learn one spell?",
		study:  "teacher-or-treatise",
		says:   quickestStudy,
		button: "Try it: learn a 7th-level spell", changes: url.Values{"wizardry.spell_level": {"7"}},
		next: "The faint lines are without your edit.",
	},
	{
		name: "odds", title: "The odds of any dice", about: "Exact chances, for pools, exploding dice and formulas.",
		address: "tab=odds",
		says:    averages,
		button:  "Try it: compare advantage with +3", changes: url.Values{oddsTab: {"2d20kh1\nd20 + 3"}},
		next: "Type dice as you would in a game, one expression to a line.",
	},
}

const exampleKey = "example"

func findExample(name string) (example, bool) {
	i := slices.IndexFunc(examples, func(e example) bool { return e.name == name })
	return examples[max(i, 0)], i >= 0
}

func exampleWork(name string) (Work, error) {
	e, ok := findExample(name)
	if !ok {
		return Work{}, fmt.Errorf("there is no example %q", name)
	}
	w, err := Gather(e.study, Work{}.read)
	if e.name == studies.Arena {
		w = Work{Study: studies.ArenaScript, Files: arenaFiles()}
	} else if e.script != "" {
		w = w.adding(e.name+".star", []byte(e.script))
	}
	a, _ := parseAddress(e.address) // they are sound
	a.Set(exampleKey, e.name)
	w.Address = a.Encode()
	return w, err
}

// isFirstVisit reports whether nothing has been opened or changed.
func (v *view) isFirstVisit() bool { return len(v.work.Files)+len(v.address.Values) == 0 }

// advice says what an example's results show, and suggests one thing to try.
func (v *view) advice(s shown) *section {
	e, open := findExample(v.address.Get(exampleKey))
	if !open && !v.isFirstVisit() {
		return nil
	}
	said := e.says(s)
	if said == "" {
		return nil
	}
	done := action{ID: "advice-done", Label: "Close", Set: changes{exampleKey: new("")}, Look: true}
	try, tried := action{ID: "try", Label: e.button, Set: changes{exampleKey: &e.name, editingKey: nil}, Main: true}, true
	for key := range e.changes {
		try.Set[key], tried = new(e.changes.Get(key)), tried && (v.address.Has(key) || isKnob(key) && !v.reads(key))
	}
	if tried {
		return &section{Hint: said + " " + e.next, Actions: []action{done}}
	}
	return &section{Hint: said, Actions: []action{try, done}}
}

// A menu lists the ways to begin.
type menu struct {
	Examples []option `json:"examples"`
	Scripts  []option `json:"scripts"` // what a new one can start from
	Crib     string   `json:"crib"`
	Opens    string   `json:"opens"`
}

func (v *view) menu() menu {
	return menu{
		Examples: seq.Map(examples, func(e example) option { return option{Value: e.name, Label: e.title, About: e.about} }),
		Scripts:  v.scriptStarts(), Crib: crib, Opens: opens,
	}
}
