package spelllists

import (
	"fmt"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
)

// Slots a day. Each word is an experience level, and each of its digits a spell level.
const (
	adnd2e = "1 2 21 32 421 422 4321 4332 43321 44322 44433 444441 555442 5554421 5555521 55555321 55555332 " +
		"555553321 555553331 555554332"
	labyrinthLord = "1 2 21 22 221 222 3221 3322 33321 33332 433321 443332 4443321 4444332 54444321 55444432 555444431 " +
		"555544442 655554443 665554444"
	fifthEdition = "2 3 42 43 432 433 4331 4332 43331 43332 433321 433321 4333211 4333211 43332111 43332111 433321111 " +
		"433331111 433332111 433332211"
)

// readSlots returns the slots of each spell level, by experience level, both from 1.
func readSlots(k *rules.Knobs) (table [][]int) {
	rows := [...]string{adnd2e, labyrinthLord, fifthEdition}[k.Choice(rules.Knob{
		Name: "slots", Default: "adnd-2e", Choices: []string{"adnd-2e", "labyrinth-lord", "5e-srd"},
		Origin: rules.Borrowed, Common: true, Plausible: []string{"labyrinth-lord", "5e-srd"},
		Meaning: "Whose table of slots a day is used, since the text has no casting rules.",
	})]
	for i, row := range strings.Fields(rows) {
		table = append(table, k.List(rules.Knob{
			Name: fmt.Sprintf("slots.%d", i+1), Default: "[" + strings.Join(strings.Split(row, ""), ", ") + "]", Max: 100, Origin: rules.Borrowed,
			Meaning: fmt.Sprintf("Slots a day at experience level %d, from spell level 1 up.", i+1),
		}))
	}
	return table
}
