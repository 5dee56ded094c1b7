package script

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
	"github.com/spellcurve/spellcurve/rules/fault"
	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
	"github.com/spellcurve/spellcurve/rules/seq"
)

// characterRounds is what a character's rules read as the rounds left in a fight.
const characterRounds = 1000

// A character is a system's typical caster, as an experiment plays it. Whatever a
// trial changes is among the thread's kept values, and so is part of its state.
type character struct {
	machine  *machine
	system   string
	level    int
	used     bool // by what is being set up; otherwise its knobs keep their defaults
	opponent bool
	few      bool // it has only the casts that differ much

	*rules.Character // nil until it is first needed
	casts            []*characterCast
	methods          map[string]sandbox.Value
	view             dayValue // of day
	day              rules.Day
	dawn             []int

	// These are places among the kept values. A pool of size 0 has none, and nor has a
	// tally in a script that reads none.
	keptPools, keptTallies []int
	keptOut                int

	forbidden map[string][]bool // by the pools' amounts, and by cast
}

const notKept = -1

func declareCharacter(m *machine, args []sandbox.Value, names []string) (sandbox.Value, error) {
	const mostCharacters, highest = 100, 1000
	var (
		system        text
		level         whole
		opponent, few flag
	)
	statement, err := m.declare("character", args, names, "system", &system, "level", &level, "opponent?", &opponent, "few_casts?", &few)
	switch {
	case err != nil:
		return sandbox.Value{}, err
	case level < 1 || level > highest:
		return sandbox.Value{}, fmt.Errorf("a character's level is from 1 to 1,000, not %d", level)
	case len(m.characters) >= mostCharacters:
		return sandbox.Value{}, errors.New("too many characters: the limit is 100")
	}
	c := &character{machine: m, system: string(system), level: int(level), opponent: bool(opponent), few: bool(few)}
	c.used = m.uses != nil && m.uses[statement] && !m.inCareer
	m.characters = append(m.characters, c)
	if c.used {
		err = c.arrive()
	}
	return sandbox.Wrap("character", c), err
}

// arrive finds the caster, unless that has been done.
func (c *character) arrive() (err error) {
	m := c.machine
	find := func(k *rules.Knobs) { c.Character, err = m.library.Character(k, c.system, c.level) }
	switch {
	case c.Character != nil:
		return nil
	case m.inCareer:
		return errors.New("a script with a career can use a character only inside its experiments")
	case c.used:
		find(m.settings)
	default:
		if _, refusal := (rules.Settings{}).Read("", find); refusal != nil {
			err = refusal
		}
	}
	if unit := m.declared.system.Unit(); err == nil && c.Unit != unit {
		err = fmt.Errorf("%s measures its sizes in %s, and this script in %s; convert one, or say sizes = %[2]q in its system(...)", c.system, c.Unit, unit)
	}
	if err != nil {
		c.Character = nil
		return err
	}
	c.day = rules.Day{Tallies: make([]float64, len(c.Caster.Metrics)), Opponent: c.opponent}
	c.view = dayValue{Day: &c.day}
	for i, pool := range c.Kit.Pools {
		size := max(pool.Size, 0)
		c.day.Sizes, c.dawn = append(c.day.Sizes, size), append(c.dawn, min(max(size-pool.Missing, 0), size))
		value := wrapPool(rules.Pool{Label: pool.Label, Size: size}, nil, i)
		value.of = c
		c.view.labels, c.view.pools, m.made = append(c.view.labels, pool.Label), append(c.view.pools, value), append(m.made, value.value)
	}
	c.day.Left, c.keptOut = slices.Clone(c.dawn), notKept
	var without rules.Without
	if c.used && !c.opponent {
		without = rules.ParseWithout(m.settings.Settings().Values[rules.YardstickName+"."+rules.WithoutKnob].Value)
	}
	c.listCasts(without)
	c.bindMethods()
	return nil
}

// keepCharacters gives the characters of an experiment their part of its state. Each
// is called by the top-level name that holds it.
func (m *machine) keepCharacters(module *sandbox.Module) {
	names := map[*character]string{}
	module.Globals(func(name string, value sandbox.Value) {
		if c, ok := sandbox.As[*character](value); ok {
			names[c] = cmp.Or(names[c], name)
		}
	})
	readsTallies := m.outline.mentions(m.uses, "tallied")
	for i, c := range m.characters {
		if c.used {
			c.keep(cmp.Or(names[c], fmt.Sprint("character ", i+1)), readsTallies)
		}
	}
	m.thread.Kept = slices.Clone(m.kept)
}

func (c *character) keep(name string, tallies bool) {
	m := c.machine
	keep := func(what string, first sandbox.Value) int {
		m.kept = append(m.kept, sandbox.Kept{Name: name + "'s " + what, First: first, Value: first})
		return len(m.kept) - 1
	}
	c.keptPools = slices.Repeat([]int{notKept}, len(c.dawn))
	for i, size := range c.day.Sizes {
		if size > 0 {
			c.keptPools[i] = keep(c.view.labels[i], sandbox.Int(c.dawn[i]))
		}
	}
	if tallies {
		for _, metric := range c.Caster.Metrics {
			c.keptTallies = append(c.keptTallies, keep("last "+metric.Name, sandbox.Int(0)))
		}
	}
	if c.Caster.Ends {
		c.keptOut = keep("day is over", sandbox.Bool(false))
	}
}

// load sets the day to what the running trial has made of it.
func (c *character) load() {
	kept := c.machine.thread.Kept
	for pool, at := range c.keptPools {
		if at != notKept {
			c.day.Left[pool] = sandbox.IntOf(kept[at].Value)
		}
	}
	c.day.Out = c.keptOut != notKept && kept[c.keptOut].Value.Truth()
}

func (c *character) store() {
	kept := c.machine.thread.Kept
	for pool, at := range c.keptPools {
		if at != notKept {
			kept[at].Value = sandbox.Int(c.day.Left[pool])
		}
	}
	if c.keptOut != notKept {
		kept[c.keptOut].Value = sandbox.Bool(c.day.Out)
	}
}

// storeTallies keeps what the last rule tallied.
func (c *character) storeTallies() {
	for metric, at := range c.keptTallies {
		c.machine.thread.Kept[at].Value = sandbox.FromNumber(rules.ValueOf(c.day.Tallies[metric]).Float())
	}
}

// ready comes before each use.
func (c *character) ready(changes bool) error {
	if changes && c.machine.settings != nil {
		return errors.New("each trial begins at dawn, so a character can act only inside an experiment")
	}
	if err := c.arrive(); err != nil {
		return err
	}
	c.load()
	return nil
}

func (c *character) Contains(key sandbox.Value) bool {
	return c.ready(false) == nil && c.view.Contains(key)
}

func (c *character) Get(key sandbox.Value) (sandbox.Value, error) {
	if err := c.ready(false); err != nil {
		return sandbox.Value{}, err
	}
	return c.view.Get(key)
}

func (c *character) Set(key, value sandbox.Value) error {
	return c.change(func() error { return c.view.Set(key, value) })
}

func (c *character) Add(key sandbox.Value, amount float64) error {
	return c.change(func() error { return c.view.Add(key, amount) })
}

func (c *character) change(how func() error) error {
	if err := c.ready(true); err != nil {
		return err
	}
	defer c.store()
	return how()
}

func (*character) AttrNames() []string {
	return strings.Fields("casts cast begin_fight rest pools size tallied out")
}

func (c *character) Attr(name string) (sandbox.Value, error) {
	if method, ok := c.methods[name]; ok {
		return method, nil
	}
	if err := c.ready(false); err != nil {
		return sandbox.Value{}, err
	}
	switch name {
	case "out":
		return sandbox.Bool(c.day.Out), nil
	case "pools":
		return sandbox.List(seq.Map(c.view.pools, func(p *poolValue) sandbox.Value { return p.value })), nil
	}
	if slices.Contains(c.view.labels, name) {
		return sandbox.Value{}, fmt.Errorf("a pool is looked up by its label, as in mage[%q]", name)
	}
	return c.methods[name], nil
}

func (c *character) bindMethods() {
	c.methods = map[string]sandbox.Value{}
	bind := func(name string, takes int, changes bool, do func(args []sandbox.Value) (sandbox.Value, error)) {
		c.methods[name] = dayMethod(name, takes, func(_ *machine, args []sandbox.Value) (sandbox.Value, error) {
			if err := c.ready(changes); err != nil {
				return sandbox.Value{}, err
			}
			return do(args)
		})
		c.machine.made = append(c.machine.made, c.methods[name])
	}
	bind("casts", 0, false, c.affordable)
	bind("cast", 1, true, c.cast)
	bind("begin_fight", 0, true, c.beginFight)
	bind("rest", 0, true, c.rest)
	bind("tallied", 1, false, c.tallied)
	bind("size", 1, false, func(args []sandbox.Value) (sandbox.Value, error) {
		pool, err := c.view.find(args[0])
		if err != nil {
			return sandbox.Value{}, err
		}
		return sandbox.Int(c.day.Sizes[pool]), nil
	})
}

func (c *character) beginFight([]sandbox.Value) (sandbox.Value, error) {
	for i, pool := range c.Kit.Pools {
		if pool.PerFight {
			c.day.Left[i] = c.dawn[i]
		}
	}
	c.store()
	return sandbox.None, nil
}

func (c *character) rest([]sandbox.Value) (sandbox.Value, error) {
	rests := c.Kit.Rest != nil && !c.day.Out
	return sandbox.None, c.play(rests, 0, func(r rules.Roller) {
		if rests {
			c.Kit.Rest.Rule(r, &c.day)
		}
	})
}

// play plays one of the system's rules, which may roll and choose if it asks.
func (c *character) play(asks bool, rounds int, rule func(rules.Roller)) error {
	const cost = 20 // steps
	m := c.machine
	clear(c.day.Tallies)
	c.storeTallies() // first, so that a pause saves none of the last rule's
	if asks {
		if err := m.aboutToAsk(c.Caster.Chooses); err != nil {
			return err
		}
	}
	m.thread.Steps += cost
	c.day.Rounds, c.day.Forbidden = rounds, false
	if !c.Caster.Chooses || m.mayChoose {
		rule(m.roller)
	} else if err := fault.Catch(func() { rule(aimless{m.roller}) }); errors.Is(err, rules.ErrNoAim) {
		return fmt.Errorf(`the rules of %s have a choice, with nothing to aim at; name a metric, as in experiment(f, best = "score")`, c.system)
	} else if err != nil {
		return err
	}
	c.store()
	c.storeTallies()
	return nil
}

// aimless is a Roller that cannot choose.
type aimless struct{ rules.Roller }

// tallied gives 0 for a tally that the system lacks, so that one script can play any system.
func (c *character) tallied(args []sandbox.Value) (sandbox.Value, error) {
	name, ok := args[0].Text()
	if !ok {
		return sandbox.Value{}, fmt.Errorf("a tally is named by text in quotes, not by a value of type %s", args[0].Type())
	}
	metric := slices.IndexFunc(c.Caster.Metrics, func(m rules.Metric) bool { return m.Name == name })
	if metric < 0 || c.keptTallies == nil {
		return sandbox.Int(0), nil
	}
	return c.machine.thread.Kept[c.keptTallies[metric]].Value, nil
}
