//go:build slow

package scenarios_test

import "testing"

func TestTheEnginesAgreeOnManySettings(t *testing.T) {
	t.Parallel()
	enginesAgree(t, 12)
}
