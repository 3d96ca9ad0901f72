// Package browser drives the page in a headless Chromium, for tests. The tests of a package take turns in one
// [Tab], since a new one costs seconds on a loaded machine, and call [Close] when they have all finished.
// Chromium can reach nothing but 127.0.0.1.
package browser

import (
	"context"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// patience is how long a condition may take to come true on a loaded machine.
const patience = time.Minute

var screenshots = flag.String("screenshots", "", "a folder in which to save what the browser tests see")

var (
	stopProcess = func() {}
	inUse       sync.Mutex
)

var process = sync.OnceValues(func() (context.Context, error) {
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.DisableGPU, chromedp.StartTimeout(2*time.Minute),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-back-forward-cache", true),
		chromedp.Flag("disable-features", "RenderDocument,ProactivelySwapBrowsingInstance,Translate"), // each page would get a new process
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	stopProcess = func() {
		stopBrowser()
		stopAllocator()
	}
	return ctx, chromedp.Do(ctx)
})

// Close ends Chromium, if a test started it. The last test must have finished.
func Close() { stopProcess() }

// Tab is the window, while one test has it. Each of its methods waits, and ends the test if it fails.
type Tab struct {
	t   *testing.T
	ctx context.Context //nolint:containedctx // It is how chromedp names a tab.
}

// TakeTab skips the test if Chromium is not installed. It fails the test on any error in the console, which
// is where an exception or a breach of the page's policy shows.
func TakeTab(t *testing.T) Tab {
	t.Helper()
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("chromium is not installed")
	}
	ctx, err := process()
	if err != nil {
		t.Fatal(err)
	}
	inUse.Lock()
	ctx, stopClock := context.WithTimeout(ctx, 5*time.Minute)
	tab := Tab{t, ctx}
	console, quiet := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(quiet)
		for message, err := range console {
			// A request that fails is the page's to explain.
			if err == nil && message.Type == "error" && !strings.Contains(message.Text, "Failed to load resource") {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		defer inUse.Unlock()
		_ = chromedp.Do(ctx, chromedp.Evaluate[chromedp.Void]("sessionStorage.clear(); localStorage.clear()")) // a blank tab has none
		if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
			t.Error(err)
		}
		stopClock()
		<-quiet
	})
	tab.Look("light", 1280, 800)
	return tab
}

// OpenAnother opens an address in a new tab, which hides this one until the test ends or [Tab.Front] is called.
func (tab Tab) OpenAnother(address string) Tab {
	tab.t.Helper()
	ctx, closeTab := chromedp.NewContext(tab.ctx, chromedp.WithNewWindow(false))
	tab.t.Cleanup(closeTab)
	other := Tab{tab.t, ctx}
	other.Front()
	tab.t.Cleanup(tab.Front)
	other.Open(address)
	return other
}

// Front makes this the tab that is in sight.
func (tab Tab) Front() {
	tab.t.Helper()
	tab.Do(Step(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, page.BringToFront, cdp.Empty{})
		return err
	}))
}

// Do runs chromedp's own steps.
func (tab Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if err := chromedp.Do(tab.ctx, steps...); err != nil {
		tab.t.Fatal(err)
	}
}

// Step turns a function into a step for Do.
func Step(step func(context.Context) error) chromedp.Action[chromedp.Void] {
	return chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error { return step(ctx) })
}

// Quote writes a text as a JavaScript string.
func Quote(text string) string {
	quoted, _ := json.Marshal(text) //nolint:errchkjson // A string always encodes.
	return string(quoted)
}

// Open loads an address.
func (tab Tab) Open(address string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(address))
}

// Look sets the colour scheme and the window's size.
func (tab Tab) Look(scheme string, width, height int64) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(width, height), Step(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		return err
	}))
}

// Save writes a picture of the window, if the tests were given -screenshots.
func (tab Tab) Save(name string) {
	tab.t.Helper()
	if *screenshots == "" {
		return
	}
	tab.Do(Step(func(ctx context.Context) error {
		picture, err := chromedp.Run(ctx, chromedp.CaptureScreenshot())
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600)
	}))
}

// prelude is what every expression can use. $(selector, text) is the first visible match that shows the text.
const prelude = `const $$ = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
	const $ = (selector, text = "") => $$(selector).find((node) => node.innerText.includes(text));
	const inSight = (node) => node.getBoundingClientRect().top >= 0 && node.getBoundingClientRect().bottom <= innerHeight + 1;`

// Eval gives the value of a JavaScript expression, now.
func Eval[T any](tab Tab, expression string) (value T) {
	tab.t.Helper()
	tab.Do(Step(func(ctx context.Context) (err error) {
		value, err = chromedp.Run(ctx, chromedp.Evaluate[T]("(async () => {"+prelude+"return "+expression+"})()", chromedp.EvalAwaitPromise))
		return err
	}))
	return value
}

// Until waits for something to hold. If it never does, the failure has the page's text.
func (tab Tab) Until(what string, holds func() bool) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			tab.t.Fatalf("never true: %s\n%.3000s", what, Eval[string](tab, "document.body.innerText"))
		}
	}
}

// Expect waits for a JavaScript expression to be truthy. It may throw until then.
func (tab Tab) Expect(condition string) {
	tab.t.Helper()
	tab.Until(condition, func() bool {
		return Eval[bool](tab, "(async () => Boolean("+condition+"))().catch(() => false)")
	})
}

func find(selector, text string) string { return "$(" + Quote(selector) + "," + Quote(text) + ")" }

// Shows waits for each text to be visible in an element that matches the selector.
func (tab Tab) Shows(selector string, texts ...string) {
	tab.t.Helper()
	for _, text := range texts {
		tab.Expect(find(selector, text))
	}
}

// Lacks waits until no visible element that matches the selector shows the text.
func (tab Tab) Lacks(selector, text string) {
	tab.t.Helper()
	tab.Expect("!" + find(selector, text))
}
