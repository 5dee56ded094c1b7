package scenarios

import (
	"errors"
	"fmt"
	"slices"
)

// mistakes collects what is wrong with a study, so that the user sees it all at
// once, and each thing once however many runs it spoils.
type mistakes struct {
	errs []error
	more bool
}

// note adds err, and reports whether there was one.
func (m *mistakes) note(err error) bool {
	const most = 30
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			m.note(part)
		}
		return true
	}
	switch {
	case err == nil:
		return false
	case slices.ContainsFunc(m.errs, func(seen error) bool { return seen.Error() == err.Error() }):
	case len(m.errs) < most:
		m.errs = append(m.errs, err)
	default:
		m.more = true
	}
	return true
}

func (m *mistakes) err() error {
	if m.more {
		return fmt.Errorf("%w\nand more", errors.Join(m.errs...))
	}
	return errors.Join(m.errs...)
}
