package record

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/panesense/panesense/service/internal/track"
)

// newCall describes a use of a tool by the names that agents give their arguments. The directory is the agent's.
func newCall(id, tool string, input json.RawMessage, directory string) track.RecordedCall {
	var arguments struct {
		New       string `json:"new_string"`
		Old       string `json:"old_string"`
		NewString string `json:"newString"`
		OldString string `json:"oldString"`
		Content   string `json:"content"`
		Plan      string `json:"plan"`
		Patch     string `json:"patch"`
		PatchText string `json:"patchText"`
		Workdir   string `json:"workdir"`
		Questions []struct {
			Question string `json:"question"`
		} `json:"questions"`
	}
	_ = json.Unmarshal(input, &arguments) // another tool can have these names for other things
	call := track.RecordedCall{ID: id, Tool: tool, Input: input, Directory: directory}
	if filepath.IsAbs(arguments.Workdir) {
		call.Directory = arguments.Workdir
	} else if arguments.Workdir != "" && directory != "" {
		call.Directory = filepath.Join(directory, arguments.Workdir)
	}
	call.Drawn = []string{arguments.New, arguments.Old, arguments.Content, arguments.Plan}
	if len(arguments.Questions) == 1 { // of several, a dialog shows one at a time
		call.Drawn = append(call.Drawn, arguments.Questions[0].Question)
	}
	patch := cmp.Or(arguments.Patch, arguments.PatchText)
	for line := range strings.Lines(patch) {
		if _, file, found := strings.Cut(line, " File: "); found && strings.HasPrefix(line, "*** ") {
			call.Files = append(call.Files, strings.TrimSpace(file))
		}
	}
	change := marked("-", cmp.Or(arguments.Old, arguments.OldString)) + marked("+", cmp.Or(arguments.New, arguments.NewString))
	call.Detail = cmp.Or(arguments.Plan, patch, strings.TrimSuffix(change, "\n"), arguments.Content)
	return call
}

// marked is a text as one side of a diff.
func marked(sign, text string) string {
	var rows strings.Builder
	for line := range strings.Lines(text) {
		rows.WriteString(sign + strings.TrimSuffix(line, "\n") + "\n")
	}
	return rows.String()
}

// content is a message's body, which is a plain text or a list of blocks.
type content []block

// block has the fields of every agent's blocks. Each agent uses some.
type block struct {
	Type      string          `json:"type"`
	Text      string          `json:"text"`
	ID        string          `json:"id"`
	Name      string          `json:"name"`
	Input     json.RawMessage `json:"input"`
	Arguments json.RawMessage `json:"arguments"`
	ToolUseID string          `json:"tool_use_id"`
}

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if data[0] == '"' && json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
	} else {
		decode(data, (*[]block)(c))
	}
	return nil
}

func (c content) text() string {
	var texts []string
	for i := range c {
		if strings.EqualFold(c[i].Type, "text") {
			texts = append(texts, c[i].Text)
		}
	}
	return strings.Join(texts, "\n")
}

// decode fills in what fits. These formats are nobody's promise, so a field of another type is only skipped.
func decode(data []byte, into any) { _ = json.Unmarshal(data, into) }
