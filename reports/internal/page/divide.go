package page

import (
	"slices"
	"strings"
)

// Further is a part of a page that [Page.Divide] sends to the appendix. Otherwise
// it is written where it stands.
type Further Page

// A Link is a paragraph that ends by pointing to another page of the same kind.
// Terminals leave it out.
type Link struct {
	Text, Label string
	Page        string // the file's name, without its extension
}

// A Budget is the most that a page may hold.
type Budget struct{ Words, Figures int }

// Size counts a page's words, as Markdown has them, and its figures.
func (p Page) Size() (size Budget) {
	for _, b := range p.Flat() {
		if _, drawn := b.(*Figure); drawn {
			size.Figures++
		}
	}
	size.Words = len(strings.Fields(p.Markdown()))
	return size
}

// take spends some of a budget, unless there is too little.
func (b *Budget) take(size Budget) bool {
	if size.Words > b.Words || size.Figures > b.Figures {
		return false
	}
	b.Words, b.Figures = b.Words-size.Words, b.Figures-size.Figures
	return true
}

// Divide splits a page in two. The appendix gets what is [Further] or folded, and
// what the budget has no room for; the notice then stands in its place, once in a
// section. Each part has the headings over what it holds, and no others.
func (p Page) Divide(room Budget, notice Block) (main, appendix Page) {
	d := division{room: room, notice: notice}
	for _, b := range p {
		d.place(b, false)
	}
	return d.main.Page, d.appendix.Page
}

// A division is a page as it is being split.
type division struct {
	main, appendix part
	room           Budget
	notice         Block
	headings       []Heading // over the next block, the outermost first
	moved          bool      // the last block went to the appendix, and its footnotes follow it
	noticed        bool      // in this section
}

// A part is one of the two pages of a division.
type part struct {
	Page
	headed int // how many of the division's headings it has
}

// with returns some blocks after the headings that the part still lacks.
func (p *part) with(headings []Heading, blocks ...Block) (all Page) {
	for _, h := range headings[p.headed:] {
		all = append(all, h)
	}
	return append(all, blocks...)
}

func (d *division) add(to *part, b Block) {
	to.Page, to.headed = append(to.Page, to.with(d.headings, b)...), len(d.headings)
}

// keep adds a block to the main page, if there is room.
func (d *division) keep(b Block) bool {
	kept := d.room.take(d.main.with(d.headings, b).Size())
	if kept {
		d.add(&d.main, b)
	}
	return kept
}

func (d *division) place(block Block, further bool) {
	switch b := block.(type) {
	case Heading:
		d.headings = slices.DeleteFunc(d.headings, func(h Heading) bool { return h.Level >= b.Level })
		d.main.headed, d.appendix.headed = min(d.main.headed, len(d.headings)), min(d.appendix.headed, len(d.headings))
		d.headings, d.moved, d.noticed = append(d.headings, b), false, d.noticed && b.Level > 2
		return
	case Further:
		for _, inner := range b {
			d.place(inner, true)
		}
		d.moved = false
		return
	case Table:
		further = further || b.Folded
	case Aside:
		further = further || d.moved
	}
	if d.moved = further || !d.keep(block); !d.moved {
		return
	}
	d.add(&d.appendix, block)
	if !further && !d.noticed {
		d.noticed = d.keep(d.notice)
	}
}
