//go:build !linux

package main

import (
	"math"
	"os"
)

// peakMegabytes is measured on Linux only.
func peakMegabytes(*os.ProcessState) float64 { return math.NaN() }
