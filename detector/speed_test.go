package detector_test

import (
	"bytes"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/internal/corpus"
)

// styledFrames is the styled captures of a recorded set.
func styledFrames(b *testing.B, set string) [][]byte {
	b.Helper()
	var captures [][]byte
	for _, c := range loadSet(b, set).Cases {
		if c.Capture == corpus.Styled {
			captures = append(captures, c.Frame)
		}
	}
	return captures
}

// againstStrip alternates the two, so that a busy machine slows both alike.
func againstStrip(b *testing.B, captures [][]byte) {
	b.Helper()
	texts := make([]string, len(captures))
	for i, capture := range captures {
		texts[i] = string(capture)
	}
	var classifying, stripping time.Duration
	for b.Loop() {
		began := time.Now()
		for _, capture := range captures {
			if _, err := detector.Classify(capture, detector.Options{}); err != nil {
				b.Fatal(err)
			}
		}
		between := time.Now()
		for _, text := range texts {
			ansi.Strip(text)
		}
		classifying, stripping = classifying+between.Sub(began), stripping+time.Since(between)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(classifying.Seconds()*1e6/float64(b.N*len(captures)), "µs/frame")
	b.ReportMetric(float64(classifying)/float64(stripping), "×strip")
}

// BenchmarkFrames reads each agent's frames, with every reader on.
func BenchmarkFrames(b *testing.B) {
	for _, set := range []string{"recorded", "codex", "opencode", "opencode2", "pi"} {
		b.Run(strings.Replace(set, "recorded", "claude", 1), func(b *testing.B) { againstStrip(b, styledFrames(b, set)) })
	}
}

func BenchmarkScrollback(b *testing.B) {
	frames := styledFrames(b, "recorded")
	older := bytes.Join(frames, nil)
	older = bytes.Repeat(older, 1e6/len(older)+1)[:1e6]
	var captures [][]byte
	for i := 0; i < len(frames); i += max(len(frames)/50, 1) {
		captures = append(captures, slices.Concat(older, []byte("\x1b[0m\n"), frames[i]))
	}
	againstStrip(b, captures)
}

// BenchmarkWorstInputs reports how time and memory grow from 0.8 MiB to 8 MiB.
func BenchmarkWorstInputs(b *testing.B) {
	const box = rule + "\n❯ \n" + rule + "\n  ? for shortcuts\n"
	grid := detector.Options{Cols: 1000, Rows: 1000}
	for _, input := range []struct {
		name, head, repeated, tail string
		opts                       detector.Options
	}{
		{name: "reply", head: "❯ go\n\n● a\n", repeated: "  more of the reply\n", tail: box},
		{name: "blocks", head: "❯ go\n", repeated: "● Bash(x)\n  ⎿  y\n", tail: box},
		{name: "draft", head: rule + "\n❯ a\n", repeated: "  ␛[2ma␛[0mb␛[7mc\n", tail: rule + "\n"},
		{name: "options", head: rule + "\n", repeated: " ❯ 1. Yes\n   2. No\n", tail: " Esc to cancel\n"},
		{name: "queue", head: "✻ Musing…\n", repeated: "  ❯ next\n", tail: box},
		{name: "blank_rows", head: box, repeated: "␛[m\n"},
		{name: "one_row", head: "\n● ", repeated: "␛[1ma␛[2mb", tail: "\n" + box},
		{name: "written_escapes", repeated: "\\e[2mx\n"},
		{name: "utf16", head: "\xff\xfe", repeated: "\x00%\n\x00"},
		{name: "stream_scroll", repeated: "x\n", opts: grid},
		{name: "stream_erase", repeated: "␛[2J", opts: grid},
		{name: "stream_repeat", repeated: "x␛[999b", opts: grid},
		{name: "stream_insert", head: "x␛[999b\r", repeated: "␛[@", opts: grid},
	} {
		b.Run(input.name, func(b *testing.B) {
			var took [2]time.Duration
			var allocated [2]uint64
			for b.Loop() {
				for i, size := range []int{8 << 20 / 10, 8 << 20} {
					capture := slices.Concat(escapes(input.head), bytes.Repeat(escapes(input.repeated), size/len(escapes(input.repeated))), escapes(input.tail))
					var before, after runtime.MemStats
					debug.FreeOSMemory() // or only the larger size would pay for fresh pages
					runtime.ReadMemStats(&before)
					began := time.Now()
					_, _ = detector.Classify(capture, input.opts) // a refusal has a cost too
					took[i] += time.Since(began)
					runtime.ReadMemStats(&after)
					allocated[i] += after.TotalAlloc - before.TotalAlloc + uint64(len(capture))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(took[1].Seconds()*1e3/float64(b.N), "ms")
			b.ReportMetric(float64(allocated[1])/(1<<20)/float64(b.N), "MiB")
			b.ReportMetric(float64(took[1])/float64(took[0]), "×time")
			b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "×memory")
		})
	}
}
