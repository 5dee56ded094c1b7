package main

// A workload is an experiment that the peers play too.
type workload struct {
	name   string // as the peers know it
	args   []string
	trials float64
	// others are the same experiment under other knobs and formulas.
	others  [][]string
	answers []answer
}

// An answer is a metric's exact mean and standard deviation, worked out apart
// from both the product and the peers.
type answer struct {
	metric, inPeers string
	mean, sd        float64
}

func set(experiment string, settings ...string) []string {
	args := []string{"run", experiment}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	return args
}

func workloads() []workload {
	return []workload{{
		name: "chain", trials: 100e6, args: set("megaspell/chain", "stages=5"),
		answers: []answer{{"damage", "damage", 8.140569255, 18.459675}, {"stages_passed", "stages", 2.652490395, 1.549925}},
		others: [][]string{
			set("megaspell/chain", "stages=4", "stage_target=7 + 3 * stage * stage", "backlash=d6 * stage", "damage=3d6 * stages"),
			set("megaspell/chain", "stages=5", "die=max(d100, d100)", "evasion=25", "magic=40 + d20"),
		},
	}, {
		name: "library", trials: 100e6, args: set("encyclopedia/research", "int=15", "library=2", "languages=100"),
		answers: []answer{{"weeks", "weeks", 12.666666667, 11.525816}, {"attempts", "attempts", 3.333333333, 2.788867}},
		others: [][]string{
			set("encyclopedia/research", "int=12", "library=3", "languages=40"),
			set("encyclopedia/research", "int=2d6+6", "library=3", "new_spell=true", "magic_lore=85"),
		},
	}, {
		name: "research", trials: 100e6,
		args: set("wizardry/research", "int=14", "art=45", "spell_level=4", "manuscript=notes", "teacher=40", "hours_per_level=20"),
		answers: []answer{
			{"hours", "hours", 180.529160829, 132.943354}, {"attempts", "attempts", 2.25661451, 1.661792},
			{"manifest", "manifest", 18.034368007, 2.120341}, {"art", "skill", 46.226046116, 1.14683},
		},
		others: [][]string{
			set("wizardry/research", "int=17", "art=62", "spell_level=5", "manuscript=scroll", "teacher=25", "hours_per_level=30"),
			set("wizardry/research", "method=create", "art=38", "spell_level=2", "assistants=3", "hours_per_level=40", "research_gain=d3"),
		},
	}, {
		name: "build", trials: 20e6,
		args:    set("weird-opera/build", "level=10", "int=4d6kh3", "yardstick.power=[2,3,5,6,7,9][size-1]"),
		answers: []answer{{"power", "power", 19.850585174, 1.699591}, {"known", "known", 21.621396327, 2.812387}},
		others: [][]string{
			set("weird-opera/build", "level=9", "int=3d6", "yardstick.power=pow(size, 1.5)"),
			set("weird-opera/build", "level=10", "int=2d6+6", "find_level=min(d6, d6)", "slots=level + 2 * bonus + 2"),
		},
	}}
}
