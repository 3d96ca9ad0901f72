package registry_test

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/draw"
	"github.com/panesense/panesense/service/registry"
)

func TestEachNeedForAPersonIsToldOnce(t *testing.T) {
	running := draw.Prompt("go") + draw.Spinner + draw.Busy
	failed, stopped := draw.Prompt("go")+draw.Limited, draw.Prompt("go")+draw.Interrupted
	for name, test := range map[string]struct {
		screens []string
		want    []service.AttentionReason
	}{
		"a success": {[]string{running, draw.Exchange("go", "Gone.") + draw.Idle}, nil},
		"a dialog after a dialog": {
			[]string{running, draw.Prompt("go") + draw.Permission, draw.Prompt("go") + draw.Tool + draw.Permission, running},
			[]service.AttentionReason{"dialog", "dialog", ""},
		},
		"a failure behind a viewer": {[]string{running, failed + draw.Idle, draw.Viewer, failed + draw.Idle}, []service.AttentionReason{"failure"}},
		"a failure after a failure": {[]string{failed + draw.Idle, failed + failed + draw.Idle}, []service.AttentionReason{"failure", "failure"}},
		"an interrupt":              {[]string{running, stopped + draw.Idle, stopped + running}, []service.AttentionReason{"interrupted", ""}},
		"a draft that grows":        {[]string{draw.Drafting("a"), draw.Drafting("ab"), draw.Idle}, []service.AttentionReason{"draft", ""}},
		"a draft under a turn":      {[]string{draw.Prompt("go") + draw.Spinner + draw.Working("next")}, nil},
		"an exit in mid-turn":       {[]string{running, draw.Shell, draw.Banner + draw.Idle}, []service.AttentionReason{"lost", ""}},
		"an exit at rest":           {[]string{failed + draw.Idle, draw.Shell}, []service.AttentionReason{"failure", ""}},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := newPane(t)
			p.show(2, draw.Banner+draw.Idle)
			var last service.Attention
			var got []service.AttentionReason
			for _, screen := range test.screens {
				for range 6 {
					var now service.Attention
					if attention := p.show(1, screen).Attention; attention != nil {
						now = *attention
					}
					if now != last {
						got, last = append(got, now.Reason), now
					}
				}
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("%s: got %q, want %q", name, got, test.want)
			}
		})
	}
}

func TestAWaitForAttentionHearsOfATurnWhoseFramesStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		p.show(3, draw.Prompt("go")+draw.Spinner+draw.Busy)
		found, end, _ := p.WaitAny(t.Context(), nil, service.UntilAttention, time.Minute)
		if end != service.WaitMatched || found[0].Attention.Reason != service.AttentionLost {
			t.Errorf("got %+v, %s", found, end)
		}
	})
}

func TestAPatientWaitOutlastsADialog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := newPane(t)
		p.show(2, draw.Banner+draw.Idle)
		armed := p.arm("go")
		p.show(2, draw.Prompt("go")+draw.Permission)
		go func() {
			if _, end, _ := p.WaitSession(t.Context(), id, service.UntilCanSend, nil, time.Minute, registry.ThroughDialogs); end != service.WaitMatched {
				t.Errorf("the wait for a free pane ended as %s", end)
			}
		}()
		go func() {
			if turn, end, _ := p.WaitTurn(t.Context(), id, armed.ID, time.Minute, registry.ThroughDialogs); end != service.WaitMatched || turn.Response != "Gone." {
				t.Errorf("got %+v, %s", turn, end)
			}
		}()
		p.show(8, draw.Prompt("go")+draw.Permission)
		p.show(8, draw.Prompt("go")+draw.Tool+draw.Reply("Gone.")+draw.Ended+draw.Idle)
	})
}
