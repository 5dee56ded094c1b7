package main

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker when archives are built.
var release string

// version names this build. Shards from different versions do not merge.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" && info.Main.Version != "(devel)" {
		return cmp.Or(info.Main.Version, "devel")
	}
	return cmp.Or(release, "devel")
}
