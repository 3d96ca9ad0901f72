package browser

import (
	"context"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Locate scrolls to an element that shows the text, and gives its middle.
func (tab Tab) Locate(selector, text string) (x, y float64) {
	tab.t.Helper()
	var middle []float64
	tab.Until(find(selector, text), func() bool {
		middle = Eval[[]float64](tab, `[`+find(selector, text)+`].filter(Boolean).flatMap((node) => {
			node.scrollIntoView({ block: "nearest", inline: "nearest" });
			const { x, y, width, height } = node.getClientRects()[0];
			return [x + width / 2, y + height / 2];
		})`)
		return len(middle) > 0
	})
	return middle[0], middle[1]
}

// aim makes the next click count only if it lands on a node. window.missed says whether it is yet to.
const aim = `(node) => {
	const guard = (event) => {
		if (!node.contains(event.target)) {
			event.preventDefault();
			event.stopImmediatePropagation();
		} else if (event.type === "click") {
			window.missed = false;
			aiming.abort();
		}
	};
	window.missed = true;
	window.aiming = new AbortController();
	for (const type of ["pointerdown", "mousedown", "click"]) addEventListener(type, guard, { capture: true, signal: aiming.signal });
}`

// Click waits for an element that shows the text to be enabled, and clicks it with the mouse. If the page
// has moved meanwhile, that click does nothing, and it aims again.
func (tab Tab) Click(selector, text string) {
	tab.t.Helper()
	selector = ":is(" + selector + "):not(:disabled)"
	tab.Until("a click lands on "+find(selector, text), func() bool {
		x, y := tab.Locate(selector, text)
		if !Eval[bool](tab, "["+find(selector, text)+"].filter(Boolean).map("+aim+").length > 0") {
			return false
		}
		tab.Do(chromedp.MouseClickXY(x, y))
		return Eval[bool](tab, "(window.aiming?.abort(), !window.missed)")
	})
}

// Type presses keys wherever the focus is. As on a keyboard, a key whose keydown is cancelled types nothing:
// chromedp.KeyEvent would send its character all the same.
func (tab Tab) Type(keys string) {
	tab.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if char := events[1]; char.Type == kb.KeyChar {
			down.Text, down.UnmodifiedText = char.Text, char.UnmodifiedText
		}
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			tab.Do(Step(func(ctx context.Context) error {
				_, err := chromedp.Call(ctx, input.DispatchKeyEvent, *event)
				return err
			}))
		}
	}
}
