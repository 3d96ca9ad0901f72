package api_test

import (
	"context"
	"flag"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save what the browser tests see")

// browser is a headless Chromium that can reach only the test's own server.
type browser struct {
	t    *testing.T
	site string
	do   func(...chromedp.Action[chromedp.Void])
}

// newBrowser fails the test on any error in the console, which is where a breach of the page's policy shows.
func newBrowser(c client) browser {
	t := c.t
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	server := httptest.NewServer(c.server)
	ctx, stopClock := context.WithTimeout(context.Background(), 2*time.Minute)
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	ctx, closeTab := chromedp.NewContext(ctx)
	b := browser{t, server.URL, func(steps ...chromedp.Action[chromedp.Void]) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatal(err)
		}
	}}
	console, quiet := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(quiet)
		for message, err := range console {
			// A refusal by the server is the page's to show.
			if err == nil && message.Type == "error" && !strings.Contains(message.Text, "status of 40") {
				t.Errorf("the console says: %s", message.Text)
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		stopProcess()
		stopClock()
		<-quiet
		c.sessions.Close()
		server.Close()
	})
	b.look("light", 1280, 800)
	return b
}

func (b browser) open(path string) { b.t.Helper(); b.do(chromedp.Navigate(b.site + path)) }

// inTab turns a function into a step.
func inTab(step func(context.Context) error) chromedp.Action[chromedp.Void] {
	return func(ctx context.Context, _ *chromedp.Target) (chromedp.Void, error) {
		return chromedp.Void{}, step(ctx)
	}
}

// expect waits for a JavaScript expression to be true.
func (b browser) expect(condition string) {
	b.t.Helper()
	b.do(inTab(func(ctx context.Context) error {
		for range 1000 {
			if holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool](condition)); err == nil && holds {
				return nil
			}
			time.Sleep(20 * time.Millisecond)
		}
		text, err := chromedp.Run(ctx, chromedp.Evaluate[string]("document.body.innerText"))
		b.t.Errorf("never true: %s\n%s", condition, text)
		return err
	}))
}

// shows waits for the text to be visible in an element.
func (b browser) shows(selector, text string) {
	b.t.Helper()
	b.expect("[...document.querySelectorAll(" + strconv.Quote(selector) + ")].some(e => e.checkVisibility() && e.innerText.includes(" + strconv.Quote(text) + "))")
}

func (b browser) look(scheme string, width, height int64) {
	b.t.Helper()
	b.do(chromedp.EmulateViewport(width, height), inTab(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
		})
		return err
	}))
}

func (b browser) save(name string) {
	b.t.Helper()
	if *screenshots == "" {
		return
	}
	b.do(inTab(func(ctx context.Context) error {
		picture, err := chromedp.Run(ctx, chromedp.FullScreenshot(100))
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600)
	}))
}

// fitsEveryScreen checks that nothing sticks out of a phone or a desktop, and that both schemes apply.
func (b browser) fitsEveryScreen(name string) {
	b.t.Helper()
	for scheme, background := range map[string]string{"light": "rgb(244, 245, 247)", "dark": "rgb(15, 17, 22)"} {
		for _, width := range []int64{360, 1280} {
			b.look(scheme, width, 720)
			b.expect("document.documentElement.scrollWidth <= innerWidth && getComputedStyle(document.body).backgroundColor === " + strconv.Quote(background))
			b.save(name + "-" + scheme + "-" + strconv.Itoa(int(width)))
		}
	}
}
