package encyclopedia

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/rules"
)

// An order is some copies of one spell to ready.
type order struct {
	level, copies int
}

var orderPattern = regexp.MustCompile(`^(\d+)(?:\s*[xX×*]\s*(\d+))?$`)

// parseLoadout reads distinct spells, each a level or level x copies: 1x3,2,3.
func parseLoadout(text string) ([]order, error) {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	entries := strings.Split(text, ",")
	if len(entries) > rules.MaxList {
		return nil, fmt.Errorf("it has %d spells; the limit is %d", len(entries), rules.MaxList)
	}
	var loadout []order
	var errs []error
	for i, entry := range entries {
		o, err := parseOrder(strings.Trim(entry, " \t\"'"))
		if err != nil {
			errs = append(errs, fmt.Errorf("spell %d, %q, %w", i+1, strings.TrimSpace(entry), err))
		}
		loadout = append(loadout, o)
	}
	return loadout, errors.Join(errs...)
}

func parseOrder(entry string) (order, error) {
	match := orderPattern.FindStringSubmatch(entry)
	if match == nil {
		return order{}, errors.New("is not a level or level x copies; write a list such as 1x3,2,3")
	}
	level, err := strconv.Atoi(match[1])
	if err != nil || level > maxLevel {
		return order{}, fmt.Errorf("needs a level from 0 to %d", maxLevel)
	}
	if match[2] == "" {
		return order{level, 1}, nil
	}
	copies, err := strconv.Atoi(match[2])
	if err != nil || copies < 1 || copies > maxCopies {
		return order{}, fmt.Errorf("needs from 1 to %d copies", maxCopies)
	}
	return order{level, copies}, nil
}
