package drive

import (
	"context"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/keys"
)

// scripted is a pane of OpenCode's, whose keys differ most from those of the model's Claude Code. It starts
// with the first view, and each input brings the next.
func scripted(t *testing.T, act func(*Pane) error, views ...View) (inputs []string, err error) {
	t.Helper()
	synctest.Test(t, func(*testing.T) {
		err = act(listening(&Pane{
			Look: func(context.Context) (View, error) { return views[min(len(inputs), len(views)-1)], nil },
			Paste: func(_ context.Context, text string) error {
				inputs = append(inputs, text)
				return nil
			},
			Press: func(_ context.Context, keys ...string) error {
				inputs = append(inputs, strings.Join(slices.Compact(keys), " "))
				return nil
			},
		}))
	})
	return inputs, err
}

// listening answers the probe for a pane, which then gets only what follows that.
func listening(p *Pane) *Pane {
	look, press, hasMark := p.Look, p.Press, false
	p.Bindings = func() keys.Bindings { return keys.Bindings{Known: true} }
	p.Look = func(ctx context.Context) (View, error) {
		if hasMark {
			return boxView(verdict.PhaseReady, agent.Mark), nil
		}
		return look(ctx)
	}
	p.Press = func(ctx context.Context, keys ...string) error {
		if hasMark || keys[0] == agent.Mark {
			hasMark = !hasMark
			return nil
		}
		return press(ctx, keys...)
	}
	p.PressBlind = p.Press
	return p
}

func boxView(phase verdict.Phase, text string) View {
	v := verdict.Verdict{Agent: verdict.AgentOpenCode, Turn: verdict.Turn{Phase: phase}, Surface: verdict.Surface{Overlay: verdict.OverlayNone}}
	return View{Observation: &verdict.Observation{Verdict: v, BoxText: text}}
}

func dialogView(selected int, options ...verdict.Option) View {
	view := boxView(verdict.PhaseBlocked, "")
	view.Verdict.Input.Kind = verdict.InputAbsent
	view.Verdict.Dialog = &verdict.Dialog{Selected: selected, Options: options}
	view.DialogID = "d"
	view.DialogAge = time.Minute
	return view
}

func chosenBy(keys ...string) verdict.Option { return verdict.Option{Keys: keys} }

func TestOtherAgentsKeys(t *testing.T) {
	idle, busy := boxView(verdict.PhaseReady, ""), boxView(verdict.PhaseActive, "")
	holding := func(text string) View { return boxView(verdict.PhaseReady, text) }
	started, popup := busy, holding("see @src")
	started.Turn = "t"
	popup.Verdict.Surface.Overlay = verdict.OverlayFileMenu
	field := func(text string, ticked bool) verdict.Option {
		return verdict.Option{Label: "Your own", Description: text, Role: verdict.RoleFreeText, Checked: &ticked, Keys: []string{"2"}}
	}
	tickable := verdict.Option{Checked: new(false), Keys: []string{"1"}}

	submit := func(prompt string) func(*Pane) error {
		return func(p *Pane) error {
			before, _ := p.Begin(context.Background())
			_, err := p.Submit(context.Background(), before, prompt)
			return err
		}
	}
	answer := func(number int, text string) func(*Pane) error {
		return func(p *Pane) error {
			return p.Answer(context.Background(), Choice{DialogID: "d", Options: []int{number}, Text: text})
		}
	}
	interrupt := func(p *Pane) error { return p.Interrupt(context.Background(), Asked{Turn: "other"}) }
	const folded, chip = "a\nb\n@src", "[Pasted ~3 lines]"

	for name, each := range map[string]struct {
		act    func(*Pane) error
		views  []View
		inputs []string
		reason verdict.Reason
	}{
		"a plain prompt":             {submit("hi"), []View{idle, holding("hi"), started}, []string{"hi", "Enter"}, ""},
		"a space closes a popup":     {submit("see @src"), []View{idle, holding("see @src"), started}, []string{"see @src ", "Enter"}, ""},
		"a fold needs no space":      {submit(folded), []View{idle, holding(chip), started}, []string{folded, "Enter"}, ""},
		"a chip of another size":     {submit(folded), []View{idle, holding("[Pasted ~9 lines]")}, []string{folded, "C-u"}, ReasonNotSeen},
		"a paste that is not drawn":  {submit("hi"), []View{idle}, []string{"hi", "C-u"}, ReasonNotSeen},
		"a dialog opens":             {submit("hi"), []View{idle, dialogView(1, chosenBy("Enter"))}, []string{"hi"}, verdict.ReasonDialog},
		"a popup stays":              {submit("see @src"), []View{idle, popup, idle}, []string{"see @src ", "Left DC C-e End"}, verdict.ReasonOverlay},
		"the space after a chip":     {submit(folded), []View{idle, holding(chip + " x"), holding("x")}, []string{folded, "Left DC Right C-e End"}, verdict.ReasonDraft},
		"someone else presses Enter": {submit("hi"), []View{idle, started}, []string{"hi"}, ReasonMixedPrompt},

		"two Escs":               {interrupt, []View{busy, busy, idle}, []string{"Escape", "Escape"}, ""},
		"the first is forgotten": {interrupt, []View{busy, busy, busy, idle}, []string{"Escape", "Escape", "Escape"}, ""},
		"the turn ends between":  {interrupt, []View{busy, idle}, []string{"Escape"}, ""},
		"a dialog opens between": {interrupt, []View{busy, dialogView(1)}, []string{"Escape"}, verdict.ReasonDialog},
		"a popup would take it":  {interrupt, []View{withPhase(popup, verdict.PhaseActive)}, nil, verdict.ReasonOverlay},

		"arrows and Enter": {answer(2, ""), []View{
			dialogView(1, chosenBy("Enter"), chosenBy("Right", "Enter")), dialogView(2, chosenBy("Left", "Enter"), chosenBy("Enter")), busy,
		}, []string{"Right", "Enter"}, ""},
		"a pointer that stays": {answer(2, ""), []View{dialogView(1, chosenBy("Enter"), chosenBy("Right", "Enter"))}, []string{"Right"}, ReasonNotSeen},
		"a field that Enter ticks": {answer(2, "mine"), []View{
			dialogView(1, tickable, field("", false)), dialogView(2, tickable, field("", false)),
			dialogView(2, tickable, field("mine", false)), dialogView(2, tickable, field("mine", true)), busy,
		}, []string{"2", "mine", "Enter", "Tab"}, ""},
	} {
		inputs, err := scripted(t, each.act, each.views...)
		if !slices.Equal(inputs, each.inputs) || each.reason == "" && err != nil || each.reason != "" && !hasReason(err, each.reason) {
			t.Errorf("%s: sent %q with %v, want %q with %q", name, inputs, err, each.inputs, each.reason)
		}
	}
}

func TestAnAgentThatIsBusyWithNoTurnIsGivenAMoment(t *testing.T) {
	for busyFor, want := range map[time.Duration][]string{time.Second: {"Enter"}, time.Minute: {"Left", "DC", "C-e", "End"}} {
		synctest.Test(t, func(t *testing.T) {
			var pressed []string
			view, free := boxView(verdict.PhaseReady, ""), time.Now().Add(busyFor)
			p := listening(&Pane{
				Look: func(context.Context) (View, error) {
					if view.BoxText != "" && time.Now().Before(free) {
						return withPhase(view, verdict.PhaseActive), nil
					}
					return view, nil
				},
				Paste: func(_ context.Context, text string) error {
					view = boxView(verdict.PhaseReady, text)
					return nil
				},
				Press: func(_ context.Context, keys ...string) error {
					pressed, view = append(pressed, slices.Compact(keys)...), boxView(verdict.PhaseReady, "")
					return nil
				},
			})
			before, _ := p.Begin(t.Context())
			_, err := p.Submit(t.Context(), before, "hi")
			if !slices.Equal(pressed, want) || hasReason(err, verdict.ReasonActive) != (busyFor > startUp) {
				t.Errorf("busy for %s: pressed %q with %v, want %q", busyFor, pressed, err, want)
			}
		})
	}
}

func TestAPasteIsNotPartedInAQuotation(t *testing.T) {
	p := &Pane{habits: detector.HabitsOf(verdict.AgentCodex)}
	quotation := "> " + strings.Repeat("word ", 40) + "\n"
	if got := p.pieces(quotation + "Is that so?"); !slices.Equal(got, []string{quotation, "Is that so?"}) {
		t.Errorf("got %q", got)
	}
}

func withPhase(view View, phase verdict.Phase) View {
	view.Observation = new(*view.Observation)
	view.Verdict.Turn.Phase = phase
	return view
}
