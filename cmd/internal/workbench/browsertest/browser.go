// Package browsertest drives the workbench's page in a headless Chromium, as a
// person would. A package's tests share one browser, and each has its own storage.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// A Browser starts when its first tab is opened. The zero value is ready to use.
type Browser struct {
	start sync.Once
	ctx   context.Context
	err   error
	stop  context.CancelFunc
}

// Close ends the browser. Call it from TestMain.
func (b *Browser) Close() {
	if b.stop != nil {
		b.stop()
	}
}

// Open visits an address as a newcomer, and waits for the page to settle. It skips
// a short test, and one that has no Chromium outside CI. An error in the console
// fails the test, unless it has one of the expected texts in it.
func (b *Browser) Open(t testing.TB, address string, expected ...string) *Tab {
	t.Helper()
	path := findChromium(t)
	b.start.Do(func() {
		options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
			chromedp.ExecPath(path), chromedp.WSURLReadTimeout(patience), chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		})
		if os.Geteuid() == 0 { // chromium's sandbox refuses root
			options = append(options, chromedp.NoSandbox)
		}
		b.ctx, b.stop = chromedp.NewExecAllocator(context.Background(), options...)
		b.ctx, _ = chromedp.NewContext(b.ctx) // it ends with its parent
		b.err = chromedp.Do(b.ctx)
	})
	if b.err != nil {
		t.Fatal(b.err)
	}
	return openTab(b.ctx, t, address, expected, chromedp.WithNewBrowserContext())
}

func findChromium(t testing.TB) string {
	if testing.Short() {
		t.Skip("browser tests are not short")
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI must run the browser tests, but chromium is not on the PATH")
	}
	t.Skip("install chromium to run the browser tests")
	return ""
}
