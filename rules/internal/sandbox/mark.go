package sandbox

import "slices"

// A mark is a copy of all that a run can change, as it stood in some native.
type mark struct {
	set             bool
	objects, values int // taken from the arena
	frames          []markedFrame
	registers       []Value // frame by frame, and then what the host keeps
	holders         []markedHolder
	items           []Value // holder by holder
}

type markedFrame struct {
	*frame
	fn *Function
	pc int
}

type markedHolder struct {
	at  *object
	was object
}

// Mark notes how a run stands, from inside a native that it called, so that [Thread.Rewind]
// can go on from there many times. That is quicker than to resume a saved run, and skips
// what came between. The mark lasts until another run begins.
func (t *Thread) Mark() {
	m := &t.mark
	*m = mark{t.callbacks == 0, t.objects.used, t.values.used, m.frames[:0], m.registers[:0], m.holders[:0], m.items[:0]}
	for depth, f := range t.frames {
		pc, awaited := f.goesOn(depth < len(t.frames)-1)
		future, ok := f.future(pc)
		m.set = m.set && ok
		m.frames, m.registers = append(m.frames, markedFrame{f, f.fn, f.pc}), append(m.registers, f.values...)
		m.copy(f.fn.Value())
		for i, use := range future.uses {
			if use.read && operand(i) != awaited {
				m.copy(f.values[i])
			}
		}
	}
	for _, kept := range t.Kept {
		m.registers = append(m.registers, kept.Value)
	}
}

// copy copies a value that can be changed, and all that it holds.
func (m *mark) copy(v Value) {
	const most = 4000 // which also ends a list that holds itself
	if !v.Given() || v.kind < kindList || v.frozen || len(v.items) == 0 && !v.holdsParts() || !m.set {
		return
	}
	if len(m.holders)+len(m.items)+len(v.items) > most {
		m.set = false
		return
	}
	m.holders, m.items = append(m.holders, markedHolder{v.object, *v.object}), append(m.items, v.items...)
	if v.kind == kindDict {
		m.holders[len(m.holders)-1].was.other = nil // its index is made again
	}
	for _, item := range v.items {
		m.copy(item)
	}
}

// Marked reports whether there is a mark to rewind to.
func (t *Thread) Marked() bool { return t.mark.set }

// Rewind makes the marked call again, and returns as [Thread.Start] does.
func (t *Thread) Rewind() (Value, error) {
	t.restore()
	return t.finish(0)
}

// Try goes on from inside the marked native as if that had returned some result, until the
// run ends or is paused. It calls ended with the run's result, if it has one, and then puts
// the run back as it was. It returns the steps that it took, which the run is not charged.
func (t *Thread) Try(result Value, ended func(Value)) (steps int, err error) {
	f, before, prints := t.frames[len(t.frames)-1], t.Steps, t.Print
	*f.linked[f.pc].a, t.Print = result, nil
	f.pc++
	switch result, err = t.execute(0); {
	case err == nil:
		ended(result)
	case err != ErrPaused: //nolint:errorlint // it is never wrapped
		return 0, t.placed(err)
	}
	t.restore()
	steps, t.Steps, t.Print = t.Steps-before, before, prints
	return steps, nil
}

func (t *Thread) restore() {
	m := &t.mark
	t.frames = t.frames[:0]
	t.objects.reopen(m.objects)
	t.values.reopen(m.values)
	registers, items := m.registers, m.items
	for _, f := range m.frames {
		f.frame.fn, f.frame.pc, t.frames = f.fn, f.pc, append(t.frames, f.frame)
		registers = registers[copy(f.values, registers):]
	}
	for i := range t.Kept {
		t.Kept[i].Value = registers[i]
	}
	for i := range m.holders {
		h := &m.holders[i]
		if own := items[:len(h.was.items)]; h.changed(own) {
			*h.at = h.was
			copy(h.was.items, own)
		}
		items = items[len(h.was.items):]
	}
}

// changed reports whether a holder is not as it was, with some items. To look is quicker than to write.
func (h *markedHolder) changed(items []Value) bool {
	now, was := h.at, &h.was
	return now.loops != was.loops || now.frozen != was.frozen || cap(now.items) != cap(was.items) ||
		!slices.Equal(now.items, items) || len(items) == 0 || &now.items[0] != &was.items[0]
}

// open begins a run, which may take memory from the arena.
func (t *Thread) open() {
	t.mark.set = false
	t.arena.open()
}
