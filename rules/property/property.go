// Package property runs the project's property tests, on the same cases every time. Only tests
// import it.
package property

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// The command line is read later, so -rapid.seed still overrides this.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Check fails the test if any of the cases that holds draws makes it fail.
func Check(t *testing.T, holds func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, holds)
}
