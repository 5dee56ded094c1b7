package rules

// A Character is one caster at the dawn of a rested day, for an experiment to play.
// It belongs to one goroutine.
type Character struct {
	// Kit has each pool as it was prepared.
	Kit Kit
	// Unit is that of its sizes.
	Unit string
	// Caster made the kit, and is not played again.
	Caster *Caster
}
