package detector_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/internal/corpus"
)

const (
	grey  = "␛[38;5;246m"
	reset = "␛[0m"
	rule  = "──────────────────────────────────────────────────"
)

// signals is the rows that mean something where Claude Code draws them.
var signals = []string{
	"✻ Pondering… (12s · esc to interrupt)", "· Thinking…", "✻ Crunched for 9s", "esc to interrupt", "? for shortcuts",
	"⎿  Interrupted · What should Claude do instead?", "∷ Interrupted · What should Claude do instead?",
	"● API Error: 529 Overloaded", "⎿  You've hit your session limit · resets 5am (UTC)", "✻ API error · retrying in 4s · attempt 4/10",
	"✻ Compacting conversation…", rule, "╌╌╌╌╌╌╌╌╌╌", "▔▔▔▔▔▔▔▔▔▔", "❯ ", "❯ a prompt", "! ls", "Do you want to proceed?",
	"❯ 1. Yes", "  2. No", "Esc to cancel · Tab to amend", "Enter to select · ↑/↓ to navigate", "● How is Claude doing this session?",
	"Showing detailed transcript · ctrl+o to toggle", "Press up to edit queued messages", "⎿  Queued · ctrl+x ctrl+s to send now",
	"Jump to bottom (ctrl+End) ↓", "⏵⏵ bypass permissions on", "╭──────────╮", "│ > text   │", "╰──────────╯", "$ ",
}

func someSignals(random *rand.Rand, indent string) string {
	var rows strings.Builder
	for range 1 + random.IntN(5) {
		rows.WriteString(indent + signals[random.IntN(len(signals))] + "\n")
	}
	return rows.String()
}

// pane is a styled screen with a place for quoted rows in each region.
type pane struct {
	output, reply, status, draft, statusLine string
	greyMarker                               bool
}

func (p *pane) capture() []byte {
	marker := "❯\u00a0"
	if p.greyMarker {
		marker = grey + marker + reset
	}
	return escapes("␛[48;5;237m❯ check the logs" + reset + "\n\n" +
		"␛[38;5;114m●" + reset + " ␛[1mBash" + reset + "(cat log)\n" + grey + "  ⎿  " + reset + "The log:\n" + p.output + "\n" +
		"␛[38;5;231m●" + reset + " It says:\n" + p.reply + "\n" + p.status + "\n\n" +
		grey + rule + reset + "\n" + marker + p.draft + "\n" + grey + rule + reset + "\n" +
		p.statusLine + grey + "  ⏸ manual mode on" + reset + "\n")
}

func TestQuotedSignalsNeverChangeThePhase(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	states := map[string]struct {
		pane  pane
		phase verdict.Phase
	}{
		"finished":        {pane{status: grey + "✻ Worked for 2s" + reset}, verdict.PhaseReady},
		"with no end row": {pane{}, verdict.PhaseReady},
		"thinking":        {pane{status: "␛[38;5;174m✢ Musing…" + reset, greyMarker: true}, verdict.PhaseActive},
		"streaming":       {pane{greyMarker: true}, verdict.PhaseActive},
	}
	places := map[string]func(*pane){
		"a tool's output": func(p *pane) { p.output = someSignals(random, "     ") },
		"a reply":         func(p *pane) { p.reply = someSignals(random, "  ") },
		"a draft":         func(p *pane) { p.draft = strings.TrimSpace(someSignals(random, "  ")) },
		"a status line":   func(p *pane) { p.statusLine = someSignals(random, "  ") },
	}
	for _, state := range slices.Sorted(maps.Keys(states)) {
		for _, place := range slices.Sorted(maps.Keys(places)) {
			for range 400 {
				p := states[state].pane
				places[place](&p)
				if got := classify(t, p.capture(), detector.Options{}).Turn.Phase; got != states[state].phase {
					t.Errorf("%s, quoted in %s: the phase is %s:\n%s", state, place, got, p.capture())
					break
				}
			}
		}
	}
}

func TestOlderTranscriptNeverChangesTheVerdict(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	frames, tried := loadCaptures(t), 0
	for _, f := range frames {
		want := classify(t, f.capture, detector.Options{})
		if want.Turn.Prompt == "" || warns(&want, verdict.WarningUnstyledCapture) || warns(&want, verdict.WarningExcerpt) {
			continue
		}
		turn := classify(t, f.capture, detector.Options{Explain: true}).Regions.LatestTurn
		// OpenCode repaints all of its screen. Codex's release, and whether its prompt is pinned, show in the rows up to its banner.
		// The gaps above a prompt of pi's are what shows it to be one.
		if want.Agent == verdict.AgentOpenCode || want.Agent == verdict.AgentPi ||
			want.Agent == verdict.AgentCodex && !bytes.Contains(f.capture, []byte("OpenAI Codex")) {
			continue
		}
		tried++
		rows := bytes.SplitAfter(f.capture, []byte("\n"))
		belows := [][]byte{f.capture}
		if want.Agent == verdict.AgentClaude { // Codex's earlier rows tell its release
			belows = append(belows, bytes.Join(rows[turn.First-1:], nil))
		}
		for range 20 {
			// Whole screens stand for what repaints leave in the scrollback: old boxes, dialogs and spinners.
			older := slices.Concat(frames[random.IntN(len(frames))].capture, escapes("\n"+reset+someSignals(random, "")+"\n"))
			if len(want.Input.Queued) > 0 { // a prompt can be drawn like its queue, which an open turn above would then own
				older = append(older, "✻ Worked for 2s\n\n"...)
			}
			for _, below := range belows {
				if got := classify(t, slices.Concat(older, below), detector.Options{}); toJSON(t, got) != toJSON(t, want) {
					t.Fatalf("%s:\n got %s\nwant %s\nunder:\n%s", f.name, toJSON(t, got), toJSON(t, want), older)
				}
			}
		}
	}
	if tried < 50 {
		t.Errorf("only %d frames show a styled turn with its prompt", tried)
	}
}

func TestDamagedCapturesGiveSoundVerdicts(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	frames := loadFrames(t)
	for _, c := range slices.Concat(loadSet(t, "opencode2").Cases, loadSet(t, "pi").Cases) {
		if c.Capture != corpus.Stream {
			frames = append(frames, frame{capture: c.Frame})
		}
	}
	for range 6000 {
		f := frames[random.IntN(len(frames))]
		rows := bytes.Split(bytes.Clone(f.capture), []byte("\n"))
		for range 1 + random.IntN(4) {
			at := random.IntN(len(rows))
			switch row := rows[at]; random.IntN(5) {
			case 0:
				rows = rows[:at+1]
			case 1:
				rows = rows[at:]
			case 2:
				rows[at] = row[random.IntN(len(row)+1):]
			case 3:
				rows[at] = append(row[:random.IntN(len(row)+1):len(row)], byte(random.Uint32()&0xff))
			default:
				rows = slices.Insert(rows, at, []byte(someSignals(random, strings.Repeat(" ", random.IntN(4)))))
			}
		}
		checkSound(t, bytes.Join(rows, []byte("\n")), f.opts)
	}
}

func FuzzClassify(f *testing.F) {
	for _, frame := range loadCaptures(f) {
		f.Add(frame.capture)
	}
	f.Fuzz(func(t *testing.T, capture []byte) {
		checkSound(t, capture, detector.Options{})
	})
}

// checkSound asserts what holds for the verdict of any input.
func checkSound(t *testing.T, capture []byte, opts detector.Options) {
	t.Helper()
	plain, err := detector.Classify(capture, opts)
	opts.Explain = true
	seen, observeErr := detector.Observe(capture, opts)
	if err != nil || observeErr != nil {
		if (err == nil) != (observeErr == nil) {
			t.Fatalf("Classify says %v, and Observe %v", err, observeErr)
		}
		return
	}
	v := seen.Verdict
	v.Evidence, v.Regions, v.Screen = nil, nil, nil
	texts := append([]string{
		v.Turn.Prompt, v.Turn.Response, v.Turn.StatusText, v.Input.Draft, v.Input.Suggestion, v.Input.Placeholder, v.Input.Unattributed,
	}, v.Input.Queued...)
	if v.Dialog != nil {
		texts = append(texts, v.Dialog.Title, v.Dialog.Question, v.Dialog.Tool, v.Dialog.Subject, v.Dialog.Detail)
		for _, option := range v.Dialog.Options {
			texts = append(texts, option.Label, option.Description)
		}
	}
	text := strings.ReplaceAll(strings.Join(texts, ""), "\n", "")
	idle := v.Agent != verdict.AgentUnknown && v.Turn.Phase == verdict.PhaseReady && v.Surface.Overlay == verdict.OverlayNone &&
		v.Surface.EditingInput == verdict.No
	for claim, holds := range map[string]bool{
		"explaining changes nothing":           toJSON(t, v) == toJSON(t, plain),
		"can_send needs an idle, empty box":    !v.CanSend || idle,
		"a refusal has a reason":               v.CanSend == (v.CannotSendReason == verdict.ReasonNone),
		"blocked means a dialog":               (v.Turn.Phase == verdict.PhaseBlocked) == (v.Dialog != nil),
		"a failure has its cause":              (v.LastTurn.Result == verdict.ResultFailure) == (v.LastTurn.Failure != nil),
		"only a result has a source":           (v.LastTurn.Result == verdict.ResultNone) == (v.LastTurn.Source == verdict.SourceNone),
		"one frame never says success":         v.LastTurn.Result != verdict.ResultSuccess,
		"no list is null":                      !strings.Contains(strings.ReplaceAll(toJSON(t, seen.Verdict), `\":null`, ""), `":null`),
		"text is UTF-8 with no control but \n": utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl),
	} {
		if !holds {
			t.Fatalf("not so: %s\n%s\n%q", claim, toJSON(t, v), capture)
		}
	}
}

func TestVerdictsOutliveTheirCapturesAndEachOther(t *testing.T) {
	frames := loadFrames(t)
	want := make([]string, len(frames))
	for i, f := range frames {
		want[i] = toJSON(t, classify(t, f.capture, f.opts))
	}
	got := make([]verdict.Verdict, len(frames))
	var readers sync.WaitGroup
	for i, f := range frames {
		readers.Go(func() {
			got[i], _ = detector.Classify(f.capture, f.opts)
			clear(f.capture)
		})
	}
	readers.Wait()
	for i := range frames {
		if toJSON(t, got[i]) != want[i] {
			t.Errorf("%s:\n got %s\nwant %s", frames[i].name, toJSON(t, got[i]), want[i])
		}
	}
}

// Mixing the cases' rows reaches layouts that changed bytes seldom do.
func TestMixedScreensGiveSoundVerdicts(t *testing.T) {
	random, frames := rand.New(rand.NewPCG(7, 8)), loadCaptures(t)
	for range 3000 {
		var rows []string
		for range 1 + random.IntN(5) {
			from := strings.Split(strings.TrimSpace(string(frames[random.IntN(len(frames))].capture)), "\n")
			end := len(from) - random.IntN(2)*random.IntN(min(len(from), 12))
			rows = append(rows, from[max(0, end-1-random.IntN(10)):end]...)
		}
		for range random.IntN(6) {
			at := random.IntN(len(rows))
			row := []rune(ansi.Strip(rows[at]))
			rows[at] = strings.Repeat(" ", random.IntN(4)/2) + string(row[:random.IntN(len(row)+1)>>random.IntN(5)])
		}
		capture := strings.Join(rows, "\n")
		if random.IntN(2) == 0 {
			capture = ansi.Strip(capture)
		}
		checkSound(t, []byte(capture), detector.Options{})
	}
}
