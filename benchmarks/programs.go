package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"gonum.org/v1/gonum/stat"
)

// A bench holds the programs that are timed.
type bench struct {
	python  string
	earlier string // another build of spellcurve, or empty
	repeats int
	scale   float64

	dir     string
	product string
	rivals  []peer // C first
}

// A peer is a hand-written program that plays the workloads.
type peer struct {
	name    string
	command []string // nil if it is not installed
}

// A timing runs something once, checks its answer, and returns its seconds.
type timing func() (float64, error)

func (b *bench) build() error {
	b.product = filepath.Join(b.dir, "spellcurve.exe")
	if _, _, err := output("go", "build", "-o", b.product, "./cmd/spellcurve"); err != nil {
		return err
	}
	find := func(name string, probe []string, command ...string) {
		if _, _, err := output(probe...); err != nil {
			fmt.Printf("%s is missing, and is left out: %v\n\n", name, err)
			command = nil
		}
		b.rivals = append(b.rivals, peer{name, command})
	}
	c := filepath.Join(b.dir, "baseline.exe")
	find("C", []string{"gcc", "-O3", "-march=native", "-fopenmp", "benchmarks/peers/baseline.c", "-o", c}, c)
	find("Numba", []string{b.python, "-c", "import numba"}, b.python, "benchmarks/peers/numba_baseline.py")
	find("NumPy", []string{b.python, "-c", "import numpy"}, b.python, "benchmarks/peers/numpy_baseline.py")
	return nil
}

// output runs a command, and returns what it printed.
func output(command ...string) ([]byte, *os.ProcessState, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		lines := bytes.Split(bytes.TrimSpace(stderr.Bytes()), []byte("\n"))
		err = fmt.Errorf("%v: %w: %s", command, err, lines[len(lines)-1])
	}
	return out, cmd.ProcessState, err
}

// medians takes the timings in turn, several times over, so that a noisy spell
// falls on all alike. A nil timing gives NaN.
func (b *bench) medians(timings ...timing) ([]float64, error) {
	samples := make([][]float64, len(timings))
	for range b.repeats {
		for i, measure := range timings {
			seconds, err := math.NaN(), error(nil)
			if measure != nil {
				seconds, err = measure()
			}
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], seconds)
		}
	}
	medians := make([]float64, len(timings))
	for i, sample := range samples {
		medians[i] = median(sample)
	}
	return medians, nil
}

func median(sample []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(sample)), nil)
}

// command times the product's whole process.
func (b *bench) command(args ...string) timing { return commandOf(b.product, args...) }

func commandOf(program string, args ...string) timing {
	return func() (float64, error) {
		start := time.Now()
		_, _, err := output(append([]string{program}, args...)...)
		return time.Since(start).Seconds(), err
	}
}

// ours times the product's whole process on an experiment. It checks the means
// against the answers, and against every exact mean that the product gives.
func (b *bench) ours(args []string, answers []answer, trials int64, threads int, more ...string) timing {
	command := slices.Concat([]string{b.product}, args, more,
		[]string{"--trials", fmt.Sprint(trials), "--workers", fmt.Sprint(threads), "--format", "csv"})
	return func() (float64, error) {
		start := time.Now()
		out, _, err := output(command...)
		seconds := time.Since(start).Seconds()
		if err != nil {
			return 0, err
		}
		return seconds, checkCSV(out, answers, trials)
	}
}

func checkCSV(out []byte, answers []answer, trials int64) error {
	rows, err := csv.NewReader(bytes.NewReader(out)).ReadAll()
	if err != nil {
		return err
	}
	means, answers := map[string]float64{}, slices.Clone(answers)
	for _, row := range rows[1:] {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		number := func(name string) float64 {
			value, _ := strconv.ParseFloat(cell(name), 64) // an empty cell is 0
			return value
		}
		means[cell("metric")] = number("mean")
		if cell("exact") != "" {
			sd := number("stderr") * math.Sqrt(float64(trials))
			answers = append(answers, answer{metric: cell("metric"), mean: number("exact"), sd: sd})
		}
	}
	return check("spellcurve", answers, trials, func(a answer) float64 { return means[a.metric] })
}

// theirs times a peer without its start-up, as the peer itself reports it.
func (p peer) theirs(w workload, trials int64, threads int) timing {
	if p.command == nil {
		return nil
	}
	return selfTimed(p.name, w.answers, trials, slices.Concat(p.command, []string{w.name, fmt.Sprint(trials), fmt.Sprint(threads)})...)
}

// selfTimed runs a peer that prints its own seconds, and its means.
func selfTimed(who string, answers []answer, trials int64, command ...string) timing {
	return func() (float64, error) {
		out, _, err := output(command...)
		if err != nil {
			return 0, err
		}
		var report struct {
			Seconds float64
			Means   map[string]float64
		}
		if err := json.Unmarshal(out, &report); err != nil {
			return 0, err
		}
		return report.Seconds, check(who, answers, trials, func(a answer) float64 { return report.Means[a.inPeers] })
	}
}

// check holds each mean within five standard errors of its answer.
func check(who string, answers []answer, trials int64, mean func(answer) float64) error {
	const printedTo = 1e-6
	for _, a := range answers {
		if got := mean(a); !(math.Abs(got-a.mean) <= 5*a.sd/math.Sqrt(float64(trials))+printedTo) {
			return fmt.Errorf("%s gave a mean %s of %v, and the exact one is %v", who, a.metric, got, a.mean)
		}
	}
	return nil
}
