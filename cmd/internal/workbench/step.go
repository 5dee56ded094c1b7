package workbench

import (
	"bytes"
	"errors"
)

// A step takes the page to other work, or makes changes in this.
type step struct {
	Work  *Work           `json:"work,omitempty"`
	Set   changes         `json:"set,omitempty"`
	Files map[string]File `json:"files,omitempty"` // those that are new or different
	// Notice tells what a user might not expect of it.
	Notice string `json:"notice,omitempty"`
}

// errNoStep says that a request asks for something else.
var errNoStep = errors.New("no step")

func (r Request) step() (step, error) {
	var (
		next Work
		err  error
	)
	switch {
	case r.Example != "":
		next, err = exampleWork(r.Example)
		return step{Work: &next}, err
	case r.Open != nil:
		return r.Work.open(r.Open)
	case r.Script != nil:
		next, err = r.Work.withScript(*r.Script)
	case r.Variant != nil:
		next, err = r.Work.withVariantStep(*r.Variant)
	default:
		err = errNoStep
	}
	return r.Work.stepTo(next), err
}

// stepTo returns only what differs, so that a step leaves alone whatever the user
// types while it is on its way.
func (w Work) stepTo(next Work) step {
	s := step{Set: changes{}, Files: map[string]File{}}
	before, _ := parseAddress(w.Address) // the sound part will do
	after, _ := parseAddress(next.Address)
	for key := range before.Values {
		if !after.Has(key) {
			s.Set[key] = nil
		}
	}
	for key := range after.Values {
		if !before.Has(key) || before.Get(key) != after.Get(key) {
			s.Set[key] = new(after.Get(key))
		}
	}
	for name, file := range next.Files {
		if old, held := w.Files[name]; !held || !bytes.Equal(old.bytes(), file.bytes()) {
			s.Files[name] = file
		}
	}
	return s
}
