package formula

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spellcurve/spellcurve/rules/internal/sandbox"
)

// A template is all of a [program] that goroutines may share.
type template struct {
	code  *sandbox.Program
	terms []term
	whole bool
	reads []bool // by variable
}

// templates holds the latest, since each case of a job reads nearly the same formulas.
var templates struct {
	sync.Mutex
	byKey map[templateKey]*template
}

type templateKey struct {
	text, vars, constants string
	dice, coarse          bool
}

func templateOf(text string, spec Spec) (t *template, err error) {
	const most = 500
	key := templateKey{text: text, vars: strings.Join(spec.Vars, " "), dice: spec.Dice, coarse: spec.coarse}
	if len(spec.Constants) > 0 {
		key.constants = fmt.Sprint(spec.Constants) // in order
	}
	templates.Lock()
	t = templates.byKey[key]
	templates.Unlock()
	if t != nil {
		return t, nil
	}
	if t, err = translate(text, spec); err != nil {
		return nil, err
	}
	templates.Lock()
	defer templates.Unlock()
	if templates.byKey == nil || len(templates.byKey) == most {
		templates.byKey = map[templateKey]*template{}
	}
	templates.byKey[key] = t
	return t, nil
}

// compile returns a formula's program, and which variables it reads.
func compile(text string, spec Spec) (p *program, reads []bool, err error) {
	t, err := templateOf(text, spec)
	if err != nil {
		return nil, nil, err
	}
	p = &program{thread: sandbox.NewThread(lanes), terms: slices.Clone(t.terms), whole: t.whole}
	p.thread.Host = p
	return p, t.reads, p.thread.Run(func() (err error) {
		p.module, err = p.thread.Init(t.code)
		p.module.Globals(func(_ string, fn sandbox.Value) { p.fn = fn })
		return err
	})
}
