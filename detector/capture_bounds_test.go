package detector_test

import (
	"strings"
	"testing"

	"github.com/panesense/panesense/detector"
)

func TestAnExplanationIsBoundedInBytes(t *testing.T) {
	for name, rows := range map[string]string{
		"tabs":        strings.Repeat("  "+strings.Repeat("\t", 120)+"x\n", 8000),
		"gaps":        strings.Repeat("  ␛[999Cx\n", 8000),
		"wide rows":   strings.Repeat("  "+strings.Repeat("漢", 300)+"\n", 1100),
		"long rows":   strings.Repeat("● "+strings.Repeat("漢", 10_000)+"\n", 30),
		"many styles": strings.Repeat("  "+strings.Repeat("␛[1ma␛[0mb", 50)+"\n", 1100),
	} {
		verdict := classify(t, escapes("❯ go\n\n● a\n"+rows+"\n"+plainBox), detector.Options{Explain: true})
		text, spans := 0, 0
		for _, row := range verdict.Screen.Rows {
			spans += len(row)
			for _, span := range row {
				text += len(span.Text)
			}
		}
		for _, evidence := range verdict.Evidence {
			if len(evidence.Text) > 4<<10 || strings.ContainsRune(evidence.Text, '\ufffd') {
				t.Errorf("%s: a row of evidence has %d bytes", name, len(evidence.Text))
			}
		}
		lastRow := verdict.Screen.FirstRow + len(verdict.Screen.Rows) - 1
		if text > 256<<10 || spans > 20_000 || len(verdict.Turn.Response) > 1536<<10 || lastRow != verdict.Regions.Footer.Last {
			t.Errorf("%s: the screen has %d bytes in %d spans down to row %d, and the reply %d bytes", name, text, spans, lastRow, len(verdict.Turn.Response))
		}
	}
}
