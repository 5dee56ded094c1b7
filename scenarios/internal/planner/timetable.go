package planner

import "slices"

// A timetable lists every workload that fits in a day, where a workload is so
// many casts of each of some lengths. Those with fewer casts come first, and
// the first is empty.
type timetable struct {
	workloads []workload
	index     map[uint64]int // by code
	uniform   bool           // casts have one length, so workload n is n casts
}

// A workload is a smaller one and then a last cast, arranged to end as early
// as it can.
type workload struct {
	code       uint64 // the sum of the codes of its casts' lengths
	before     int
	rounds     int
	start, end int
}

// code scatters n over 64 bits, as SplitMix64 does. Sums of codes stand for
// multisets: two among maxStates agree by accident less than once in a million.
func code(n int) uint64 {
	z := uint64(n+1) * 0x9e3779b97f4a7c15
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31 | 1
}

// timetable returns the timetable for the lengths of a menu's casts.
func (p *Planner) timetable(m menu) *timetable {
	lengths, key := make([]int, 0, 8), uint64(0)
	for _, o := range m {
		if !slices.Contains(lengths, o.rounds) {
			lengths, key = append(lengths, o.rounds), key+code(o.rounds)
		}
	}
	if t := p.timetables[key]; t != nil {
		return t
	}
	slices.Sort(lengths)
	t := &timetable{workloads: []workload{{}}, index: map[uint64]int{0: 0}, uniform: len(lengths) == 1}
	for i := 0; i < len(t.workloads); i++ {
		p.spend(0, len(t.workloads)*largeState)
		for _, rounds := range lengths {
			if start, end, fits := p.Schedule.wait(t.workloads[i].end, rounds); fits {
				t.add(workload{t.workloads[i].code + code(rounds), i, rounds, start, end})
			}
		}
	}
	p.timetables[key] = t
	return t
}

func (t *timetable) add(w workload) {
	if i, ok := t.index[w.code]; !ok {
		t.index[w.code] = len(t.workloads)
		t.workloads = append(t.workloads, w)
	} else if w.end < t.workloads[i].end {
		t.workloads[i] = w
	}
}

// single returns the workload of one cast, or 0 if the day has no time for it.
func (t *timetable) single(rounds int) int {
	return t.index[code(rounds)]
}

// sum returns the workload that has the casts of both a and b, if it fits.
func (t *timetable) sum(a, b int) (sum int, fits bool) {
	if t.uniform {
		return a + b, a+b < len(t.workloads)
	}
	sum, fits = t.index[t.workloads[a].code+t.workloads[b].code]
	return sum, fits
}
