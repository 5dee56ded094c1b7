package scenarios

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spellcurve/spellcurve/sim"
)

// shardFormat is the version of the shard files that this program writes.
const shardFormat = 1

// A shardFile is a shard as it is stored, with a checksum of its contents.
type shardFile struct {
	Format   int             `json:"format"`
	Checksum string          `json:"sha256"`
	Shard    json.RawMessage `json:"shard"`
}

// A shard is one share of a job's trials. It holds the whole layout of the
// results, so merging needs neither the study nor the rules that played it.
type shard struct {
	Share  sim.Share   `json:"share"`
	Engine sim.Engine  `json:"engine"`
	Files  []shardSeen `json:"files"`
	Draft  draft       `json:"draft"`
	Cells  []shardCell `json:"cells"`
}

// A shardSeen identifies a script or catalog that the study read.
type shardSeen struct {
	Name     string `json:"name"`
	Checksum string `json:"sha256"`
}

// A shardCell is the tallies of some consecutive cases of one run.
type shardCell struct {
	Run      int        `json:"run"`
	First    int        `json:"first"`
	Engine   sim.Engine `json:"engine"`
	Untabled bool       `json:"untabled,omitempty"`
	// Arms is empty where an optional cell could not be played.
	Arms []shardArm `json:"arms"`
}

type shardArm struct {
	Metrics []sim.Histogram `json:"metrics"`
	Diffs   []sim.Histogram `json:"diffs,omitempty"`
	Counts  []shardCount    `json:"counts,omitempty"`
	Exact   []*float64      `json:"exact,omitempty"`
}

type shardCount struct {
	sim.Mark
	N int64 `json:"n"`
}

// Shard plays one share of a job's trials, and returns the file that [Merge] reads.
func (l *Lab) Shard(ctx context.Context, job Job, share sim.Share) ([]byte, error) {
	if !share.Valid() {
		return nil, fmt.Errorf("there is no shard %d of %d: they count from 1, and there are at most %d", share.Index, share.Count, sim.MaxShares)
	}
	if l.study.Precision > 0 {
		return nil, errors.New("a run to a precision cannot be split into shards, since it looks at all its trials to know when to stop; give a number of trials instead")
	}
	d, p, err := l.draft(job)
	if err != nil {
		return nil, err
	}
	s := shard{Share: share, Engine: cmp.Or(l.runner.Engine, sim.Auto), Draft: *d}
	for _, f := range l.library.files {
		s.Files = append(s.Files, shardSeen{filepath.Base(f.path), f.digest})
	}
	var jobs []sim.Job
	for i := range p.cells {
		if c := &p.cells[i]; !c.spoilt {
			jobs, s.Cells = append(jobs, c.job(c.trials)), append(s.Cells, shardCell{Run: c.run, First: c.first})
		}
	}
	runner := l.runner
	runner.Share = share
	if err := runner.Run(ctx, jobs, func(i int, o sim.Outcome) { s.Cells[i].store(o) }); err != nil {
		return nil, err
	}
	body, err := json.Marshal(s)
	if err != nil {
		return nil, err
	}
	return json.Marshal(shardFile{shardFormat, checksum(body), body})
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (c *shardCell) store(o sim.Outcome) {
	c.Engine, c.Untabled = o.Engine, o.Untabled
	for i, t := range o.Tallies {
		arm := shardArm{Metrics: t.Metrics, Diffs: t.Diffs, Exact: o.Exact[i]}
		for _, mark := range slices.SortedFunc(maps.Keys(t.Counts), func(a, b sim.Mark) int {
			return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Stage, b.Stage), cmp.Compare(a.Label, b.Label))
		}) {
			arm.Counts = append(arm.Counts, shardCount{mark, t.Counts[mark]})
		}
		c.Arms = append(c.Arms, arm)
	}
}

func (c *shardCell) outcome() sim.Outcome {
	o := sim.Outcome{Engine: c.Engine, Untabled: c.Untabled}
	if len(c.Arms) == 0 {
		o.Fault = errors.New("the cell could not be played")
	}
	for _, arm := range c.Arms {
		counts := sim.Counts{}
		for _, count := range arm.Counts {
			counts[count.Mark] = count.N
		}
		o.Tallies, o.Exact = append(o.Tallies, sim.Tallies{Metrics: arm.Metrics, Diffs: arm.Diffs, Counts: counts}), append(o.Exact, arm.Exact)
	}
	return o
}

func readShard(name string, data []byte) (*shard, error) {
	var (
		file shardFile
		s    shard
	)
	err := json.Unmarshal(data, &file)
	switch {
	case file.Format > shardFormat:
		return nil, fmt.Errorf("%s has shard format %d, and this spellcurve reads up to %d; use a newer spellcurve", name, file.Format, shardFormat)
	case err != nil || file.Format < 1 || checksum(file.Shard) != file.Checksum || json.Unmarshal(file.Shard, &s) != nil || !s.Share.Valid():
		return nil, fmt.Errorf("%s is damaged, or is not a shard; run that shard again", name)
	}
	return &s, nil
}
