package main

import (
	"testing"
	"testing/fstest"
)

func TestAModuleWithoutALicenceStopsTheRelease(t *testing.T) {
	if _, err := appendLicences(nil, "bare", fstest.MapFS{"license.go": {}, "testdata/LICENSE": {}}); err == nil {
		t.Error("there was no error")
	}
}
