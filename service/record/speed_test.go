package record

import (
	"runtime"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/track"
)

// BenchmarkHugeRecord opens a record of 200 MB, which then grows by as much again.
func BenchmarkHugeRecord(b *testing.B) {
	turn := []string{claudeUser("go"), `{"type":"attachment","text":"` + strings.Repeat("x", 1<<20) + `"}`, claudeSays("1", "Gone.", "end_turn"), claudeEnds, ""}
	var before, now runtime.MemStats
	for b.Loop() {
		f, home := follow(b, verdict.AgentClaude)
		appendTo(b, home+"/.claude/sessions/7.json", `{"sessionId":"s"}`)
		runtime.ReadMemStats(&before)
		for written := 1; written <= 400; written++ {
			if appendTo(b, home+"/.claude/projects/-srv-shop/s.jsonl", turn...); written >= 200 && written%50 == 0 {
				if turns := f.Read(track.RecordWish{}).Conversations[0].Turns; turns[len(turns)-1].Blocks[0] != "Gone." {
					b.Fatal(summary(turns))
				}
			}
		}
		runtime.ReadMemStats(&now)
		b.ReportMetric(float64(now.Sys-before.Sys)/1e6, "added-MB")
	}
}
