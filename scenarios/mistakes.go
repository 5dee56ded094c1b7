package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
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

// place matches the file and line that begin a message.
var place = regexp.MustCompile(`^(.+?):(\d+):\d+: `)

// err joins the mistakes, with those in files last and in the order of their lines.
func (m *mistakes) err() error {
	where := func(err error) (file string, line int) {
		if match := place.FindStringSubmatch(err.Error()); match != nil {
			file = match[1]
			line, _ = strconv.Atoi(match[2])
		}
		return file, line
	}
	slices.SortStableFunc(m.errs, func(a, b error) int {
		fileA, lineA := where(a)
		fileB, lineB := where(b)
		return cmp.Or(cmp.Compare(fileA, fileB), cmp.Compare(lineA, lineB))
	})
	if m.more {
		return fmt.Errorf("%w\nand more", errors.Join(m.errs...))
	}
	return errors.Join(m.errs...)
}
