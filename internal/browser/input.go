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

// Click waits for an element that shows the text to be enabled, and clicks it with the mouse.
func (tab Tab) Click(selector, text string) {
	tab.t.Helper()
	tab.Do(chromedp.MouseClickXY(tab.Locate(":is("+selector+"):not(:disabled)", text)))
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
