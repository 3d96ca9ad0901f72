package record

import (
	"reflect"
	"strings"
	"testing"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/track"
)

func TestThePluginHoldsItsCommandAsText(t *testing.T) {
	file, _ := Hooks(verdict.AgentOpenCode, []string{`/my "tools"/panesense`, "report", "`${x}`\n"})
	if want := `const command = ["/my \"tools\"/panesense","report","` + "`${x}`" + `\n"];`; !strings.Contains(file, want) {
		t.Errorf("no %s in:\n%s", want, file)
	}
}

func TestReadReport(t *testing.T) {
	const notify = `{"type":"agent-turn-complete","thread-id":"T","turn-id":"1",`
	for agent, reports := range map[verdict.Agent]map[string]track.Report{
		verdict.AgentCodex: {
			notify + `"input-messages":["old","new"],"last-assistant-message":"__init__"}`:                             {Conversation: "T", Turn: "1", Prompt: "new", Response: "__init__"},
			notify + `"input-messages":[],"last-assistant-message":null}`:                                              {Conversation: "T", Turn: "1"},
			notify + `"input-messages":["Generate a concise, single-line task title"],"last-assistant-message":"Fix"}`: {},
		},
		verdict.AgentOpenCode: {
			`{"opencode_event":"prompt","session":"s","turn":"m","prompt":"go"}`:    {Conversation: "s", Turn: "m", Prompt: "go"},
			`{"opencode_event":"reply","session":"s","response":"__init__"}`:        {Conversation: "s", Response: "__init__"},
			`{"opencode_event":"permission","tool":"bash","input":{"command":"x"}}`: {Call: track.RecordedCall{Tool: "bash", Input: []byte(`{"command":"x"}`)}},
		},
		verdict.AgentUnknown: {`{"type":"session.idle"}`: {}, `{"opencode_event":"reply","response":7}`: {}, `[]`: {}, ``: {}},
	} {
		for sent, want := range reports {
			if from, got := ReadReport([]byte(sent)); from != agent || !reflect.DeepEqual(got, want) {
				t.Errorf("%s: got %s %+v", sent, from, got)
			}
		}
	}
}
