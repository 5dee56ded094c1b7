package browsertest

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// patience is how long one step may take on a loaded machine.
const patience = 2 * time.Minute

// A Tab is the workbench open in the browser.
type Tab struct {
	testing.TB
	ctx context.Context
}

func openTab(parent context.Context, t testing.TB, address string, expected []string, options ...chromedp.ContextOption) *Tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	console, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range console {
			isError := err == nil && (message.Type == chromedp.ConsoleException || message.Type == chromedp.ConsoleError)
			if isError && !slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(message.Text, text) }) {
				t.Errorf("console: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() { closeTab(); <-done })
	p := &Tab{t, ctx}
	if _, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true}); err != nil {
		t.Fatal(err)
	}
	p.Do(chromedp.EmulateViewport(1280, 800), chromedp.Navigate(address))
	p.Settle()
	return p
}

// Close leaves the page, as closing its tab would.
func (p *Tab) Close() {
	p.Helper()
	p.Do(chromedp.Navigate("about:blank"))
}

// Beside opens another tab with the same storage.
func (p *Tab) Beside(address string) *Tab {
	p.Helper()
	return openTab(p.ctx, p.TB, address, nil)
}

// Run returns the outcome of an action.
func Run[T any](p *Tab, action chromedp.Action[T]) T {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		p.Fatal(err)
	}
	return value
}

// Do takes some steps.
func (p *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	Run(p, chromedp.Steps(steps...))
}

// Evaluate returns the value of some JavaScript, formatted as by fmt.Sprintf.
func Evaluate[T any](p *Tab, expression string, args ...any) T {
	p.Helper()
	return Run(p, chromedp.Evaluate[T](fmt.Sprintf(expression, args...), chromedp.EvalAwaitPromise))
}

// Holds reports whether some JavaScript, formatted as by fmt.Sprintf, is true.
func (p *Tab) Holds(condition string, args ...any) bool {
	p.Helper()
	return Evaluate[bool](p, "Boolean("+condition+")", args...)
}

// Await waits for a condition to hold.
func (p *Tab) Await(condition string, args ...any) {
	p.Helper()
	p.AwaitFunc(fmt.Sprintf(condition, args...), func() bool { return p.Holds(condition, args...) })
}

// AwaitFunc waits for a function to return true. What says what that means.
func (p *Tab) AwaitFunc(what string, holds func() bool) {
	p.Helper()
	for start := time.Now(); !holds(); time.Sleep(15 * time.Millisecond) {
		if time.Since(start) > patience {
			p.Fatalf("waiting for %s, the page says %.1000q", what, p.Text("main"))
		}
	}
}

// painted is a promise that the page has done what it had put off until its next frame.
const painted = `new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve, 0, true)))`

// Settle waits until the page has painted the final numbers, or a mistake. Each
// input takes the page out of those states before the browser acknowledges it.
func (p *Tab) Settle() {
	p.Helper()
	p.Await(`document.body?.matches(":is([data-state=complete], [data-state=problem]):not(.opening)")`)
	Evaluate[bool](p, painted)
}

// Text returns what a reader sees of an element.
func (p *Tab) Text(selector string) string {
	p.Helper()
	return Evaluate[string](p, `(e => e?.checkVisibility() ? e.innerText : "")(document.querySelector(%q))`, selector)
}

// Chart returns the lines of the first chart.
func (p *Tab) Chart() string {
	p.Helper()
	return Evaluate[string](p, `[...document.querySelector("#results svg")?.querySelectorAll("path") ?? []].map(path => path.outerHTML).join()`)
}

// Click clicks an element, and waits for the outcome.
func (p *Tab) Click(selector string) {
	p.Helper()
	p.Tap(selector)
	p.Settle()
}

// Tap scrolls to an element, lets it come to rest, and clicks it with the mouse.
// Charts get their size only as they come into view, and move what is below them.
func (p *Tab) Tap(selector string) {
	p.Helper()
	p.Await(`document.querySelector(%q)?.checkVisibility()`, selector)
	at := Evaluate[[2]float64](p, `(async e => {
		let at, was;
		do {
			e.scrollIntoView({ block: "center" });
			await %s;
			const box = e.getBoundingClientRect();
			[was, at] = [at, [box.x + box.width / 2, box.y + box.height / 2]];
		} while (String(at) !== String(was));
		if (!e.contains(document.elementFromPoint(...at))) throw new Error("something covers " + e.outerHTML);
		return at;
	})(document.querySelector(%q))`, painted, selector)
	p.Do(chromedp.MouseClickXY(at[0], at[1]))
}

// Press types a key at a time, and lets the page answer each one.
func (p *Tab) Press(keys string) {
	p.Helper()
	for _, key := range keys {
		p.Do(chromedp.KeyEvent(string(key)))
		p.Settle()
	}
}

// Focus gives an element the keyboard.
func (p *Tab) Focus(selector string) {
	p.Helper()
	p.Await(`(e => (e?.focus(), e && e === document.activeElement))(document.querySelector(%q))`, selector)
}

// ByID returns the selector of the element with an id.
func ByID(id string) string { return fmt.Sprintf("[id=%q]", id) }

// Retype clicks in the box with an id, selects all its text by key, and types over it.
func (p *Tab) Retype(id, text string) {
	p.Helper()
	p.Click(ByID(id))
	p.Do(chromedp.KeyEvent("a", chromedp.KeyModifiers(chromedp.ModifierCtrl), func(key *input.DispatchKeyEventParams) {
		key.Commands = []string{"selectAll"} // whichever key does that on this system
	}))
	p.Press(text)
}

// Undo presses Ctrl-Z.
func (p *Tab) Undo() {
	p.Helper()
	p.Do(chromedp.KeyEvent("z", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	p.Settle()
}

// Paste pastes some text into the element with an id.
func (p *Tab) Paste(id, text string) {
	p.Helper()
	p.Click(ByID(id))
	Evaluate[bool](p, `(clipboardData => {
		clipboardData.setData("text/plain", %q);
		return document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
	})(new DataTransfer())`, text)
	p.Settle()
}

// Choose steps to a value of the list with an id, by the arrow keys. The list stays
// closed, so the page hears of each value on the way.
func (p *Tab) Choose(id, value string) {
	p.Helper()
	p.Focus(ByID(id))
	if !p.Holds(`document.activeElement.querySelector('[value=%q]')`, value) {
		p.Fatalf("%s does not offer %q", id, value)
	}
	steps := Evaluate[int](p, `(list => list.querySelector('[value=%q]').index - list.selectedIndex)(document.activeElement)`, value)
	p.Do(chromedp.KeyEvent(strings.Repeat(kb.ArrowDown, max(steps, 0)) + strings.Repeat(kb.ArrowUp, max(-steps, 0))))
	if p.Settle(); p.Value(id) != value {
		p.Fatalf("the keys for %q took %s to %q", value, id, p.Value(id))
	}
}

// TypeAfter puts the editor's caret after some text, and types there.
func (p *Tab) TypeAfter(text, keys string) {
	p.Helper()
	p.Focus("#text")
	if !p.Holds(`((box, text) => { const at = box.value.indexOf(text); box.setSelectionRange(at + text.length, at + text.length); return at >= 0; })(document.activeElement, %q)`, text) {
		p.Fatalf("the editor lacks %q", text)
	}
	p.Press(keys)
}

// OpenFiles gives the page some files from the disk.
func (p *Tab) OpenFiles(paths ...string) {
	p.Helper()
	p.Click("#start")
	p.Do(chromedp.SetUploadFiles(chromedp.CSS("#open"), paths))
	p.Await(`!document.getElementById("starts").open`)
	p.Settle()
}

// ShareLink returns the link that Share gives.
func (p *Tab) ShareLink() string {
	p.Helper()
	p.Click("#share")
	p.Await(`document.getElementById("sharing").open`)
	link := p.Value("link")
	p.Press(kb.Escape)
	return link
}

// Value returns what the box with an id holds.
func (p *Tab) Value(id string) string {
	p.Helper()
	return Evaluate[string](p, `document.getElementById(%q).value`, id)
}

// Back goes one step back in the history.
func (p *Tab) Back() {
	p.Helper()
	Evaluate[bool](p, `new Promise(resolve => { addEventListener("popstate", () => resolve(true), { once: true }); history.back(); })`)
	p.Settle()
}

// Reload loads the page again.
func (p *Tab) Reload() {
	p.Helper()
	p.Do(chromedp.Reload())
	p.Settle()
}

// Download clicks a button, and returns the path of the named file once it has arrived.
func (p *Tab) Download(selector, name string) string {
	p.Helper()
	dir := p.TempDir()
	if _, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir, BrowserContextID: chromedp.FromContext(p.ctx).BrowserContextID,
	}); err != nil {
		p.Fatal(err)
	}
	p.Tap(selector)
	// The file has another name until it is whole.
	for start := time.Now(); ; time.Sleep(15 * time.Millisecond) {
		files, _ := filepath.Glob(filepath.Join(dir, "*"))
		if len(files) == 1 && filepath.Base(files[0]) == name {
			return files[0]
		}
		if time.Since(start) > patience {
			p.Fatalf("waiting for %s, the folder holds %q and the page says %q", name, files, p.Text("#toast"))
		}
	}
}
