package fault

import "testing"

func TestCatchReturnsWhatWasRaised(t *testing.T) {
	if err := Catch(func() { Raisef("stage %d", 3) }); err == nil || err.Error() != "stage 3" {
		t.Errorf("caught %v, want stage 3", err)
	}
	if err := Catch(func() {}); err != nil {
		t.Errorf("caught %v from a rule that raised nothing", err)
	}
}

func TestCatchLetsOtherPanicsThrough(t *testing.T) {
	defer func() {
		if got := recover(); got != "bug" {
			t.Errorf("recovered %v, want bug", got)
		}
	}()
	_ = Catch(func() { panic("bug") })
}

func TestNearest(t *testing.T) {
	names := []string{"int", "stages", "stage_target", "weird-opera"}
	for word, want := range map[string]string{
		"stage_targte": "stage_target", "Stage": "stages", "itn": "int",
		"opera": "weird-opera", "fireball": "", "x": "", "": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
