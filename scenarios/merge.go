package scenarios

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spellcurve/spellcurve/sim"
	"github.com/spellcurve/spellcurve/sim/result"
)

// Merge adds up the shards of one job, and returns the results that one machine
// would have had. It refuses shards that are missing, repeated, damaged, or from
// another job, and names each. It holds one shard in memory at a time.
func Merge(ctx context.Context, paths []string, read ReadFile) (*result.Results, error) {
	var (
		m        mistakes
		first    *shard
		outcomes []sim.Outcome
		found    = map[int]string{} // paths, by the shard's number
	)
	for _, path := range paths {
		data, err := read(path)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if m.note(err) {
			continue
		}
		s, err := readShard(path, data)
		switch {
		case m.note(err):
		case first == nil:
			first, found[s.Share.Index] = s, path
			for i := range s.Cells {
				outcomes = append(outcomes, s.Cells[i].outcome())
			}
		case s.differs(first) != "":
			m.note(fmt.Errorf("%s does not belong with %s: %s", path, found[first.Share.Index], s.differs(first)))
		case found[s.Share.Index] != "":
			m.note(fmt.Errorf("shard %d of %d is given twice: %s and %s", s.Share.Index, s.Share.Count, found[s.Share.Index], path))
		default:
			found[s.Share.Index] = path
			for i := range outcomes {
				addOutcome(&outcomes[i], s.Cells[i].outcome())
			}
		}
	}
	if first == nil {
		return nil, cmp.Or(m.err(), errors.New("there are no shards to merge"))
	}
	if m.note(missingShards(found, first.Share.Count)); m.err() != nil {
		return nil, m.err()
	}
	for i, c := range first.Cells {
		run := &first.Draft.Results.Runs[c.Run]
		summarise(run, run.Cases[c.First:][:len(c.Arms)], run.Cases[c.First].Trials, outcomes[i])
	}
	return first.Draft.finish(), nil
}

func addOutcome(sum *sim.Outcome, o sim.Outcome) {
	if sum.Fault = cmp.Or(sum.Fault, o.Fault); sum.Fault == nil {
		for arm := range sum.Tallies {
			sum.Tallies[arm].Merge(o.Tallies[arm])
		}
	}
}

// differs says how a shard's job differs from another's, or returns "".
func (s *shard) differs(other *shard) string {
	a, b := &s.Draft.Results, &other.Draft.Results
	for _, file := range s.Files {
		if !slices.Contains(other.Files, file) {
			return fmt.Sprintf("its script or catalog %s is different", file.Name)
		}
	}
	for i := range min(len(a.Knobs), len(b.Knobs)) {
		if x, y := a.Knobs[i], b.Knobs[i]; x.System == y.System && x.Name == y.Name && x.Value != y.Value {
			return fmt.Sprintf("it is from another study, with %s.%s = %s and not %s", x.System, x.Name, x.Value, y.Value)
		}
	}
	switch {
	case a.Version != b.Version:
		return fmt.Sprintf("it was made by version %s and not %s", a.Version, b.Version)
	case s.Share.Count != other.Share.Count:
		return fmt.Sprintf("it is one of %d shards and not of %d", s.Share.Count, other.Share.Count)
	case a.Seed != b.Seed:
		return fmt.Sprintf("it has seed %d and not %d", a.Seed, b.Seed)
	case s.Engine != other.Engine:
		return fmt.Sprintf("it used the engine %s and not %s", s.Engine, other.Engine)
	case len(s.Files) != len(other.Files) || len(s.Cells) != len(other.Cells) || !reflect.DeepEqual(s.Draft, other.Draft):
		return "it is from another study or command, or has another number of trials"
	}
	return ""
}

func missingShards(found map[int]string, count int) error {
	const mostListed = 50
	var missing []string
	for index := 1; index <= count; index++ {
		if found[index] == "" {
			missing = append(missing, strconv.Itoa(index))
		}
	}
	switch {
	case len(missing) == 0:
		return nil
	case len(missing) == 1:
		return fmt.Errorf("shard %s of %d is missing; run it with --shard %[1]s/%[2]d", missing[0], count)
	case len(missing) > mostListed:
		missing = append(missing[:mostListed], fmt.Sprintf("and %d more", len(missing)-mostListed))
	}
	return fmt.Errorf("shards %s of %d are missing", strings.Join(missing, ", "), count)
}
