package corpus

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Labels is what a verdict must say, by JSON path, such as "dialog.options.0.role". A list is a choice,
// and nil is a field that is absent.
type Labels map[string]any

// Fault is a field that a verdict has wrong.
type Fault struct {
	Path      string
	Got, Want any
	// Harm names a wrong answer that makes a caller type, or act, when it should not. It is empty for others.
	Harm string
}

func (f Fault) String() string {
	text := fmt.Sprintf("%s = %#v, want %#v", f.Path, f.Got, f.Want)
	if f.Harm != "" {
		text += " (" + f.Harm + ")"
	}
	return text
}

// Judge compares a verdict, as JSON would show it, with the labels. Text is compared without its white
// space, since a label gives what a script sent and a pane wraps that.
func (l Labels) Judge(verdict any) []Fault { return l.judge(verdict, squeeze) }

// JudgeExactly is Judge for labels that give text as the pane shows it.
func (l Labels) JudgeExactly(verdict any) []Fault {
	return l.judge(verdict, func(value any) any { return value })
}

func (l Labels) judge(verdict any, normal func(any) any) []Fault {
	var shown any
	encoded, err := json.Marshal(verdict)
	if err == nil {
		err = json.Unmarshal(encoded, &shown)
	}
	if err != nil {
		return []Fault{{Got: err.Error(), Want: "a verdict that has a JSON form"}}
	}
	var faults []Fault
	for _, path := range slices.Sorted(maps.Keys(l)) {
		choices, isChoice := l[path].([]any)
		if !isChoice || len(choices) == 0 {
			choices = []any{l[path]}
		}
		got := pick(shown, path)
		if !slices.ContainsFunc(choices, func(want any) bool { return reflect.DeepEqual(normal(want), normal(got)) }) {
			faults = append(faults, Fault{path, got, l[path], harm(path, choices[0], got)})
		}
	}
	return faults
}

func pick(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		value = object[key]
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && index < len(list) {
			value = list[index]
		}
	}
	return value
}

func squeeze(value any) any {
	if text, isText := value.(string); isText {
		return strings.Join(strings.Fields(text), "")
	}
	return value
}

// harm is what a wrong answer would do, given the first of the right ones.
func harm(path string, want, got any) string {
	generated := func(kind any) bool { return kind == "suggestion" || kind == "placeholder" }
	switch {
	case path == "turn.phase" && got == "ready", path == "can_send" && got == true:
		return "false ready"
	case path == "input.kind" && got == "draft" && generated(want):
		return "generated text read as a draft"
	case path == "input.kind" && want == "draft" && (generated(got) || got == "empty"):
		return "draft overlooked"
	case path == "last_turn.result" && (got == "success" || got == "success_candidate") && (want == "failure" || want == "interrupted"):
		return "false success"
	}
	return ""
}

// Score counts judged frames. The zero value has none.
type Score struct{ Frames, Right, Harmful int }

// Add counts one frame with its faults.
func (s *Score) Add(faults []Fault) {
	s.Frames++
	if len(faults) == 0 {
		s.Right++
	}
	if slices.ContainsFunc(faults, func(f Fault) bool { return f.Harm != "" }) {
		s.Harmful++
	}
}

func (s Score) String() string {
	share := 100 * float64(s.Right) / float64(max(s.Frames, 1))
	return fmt.Sprintf("%d of %d frames right in every field (%.1f%%), %d harmful", s.Right, s.Frames, share, s.Harmful)
}
