package track

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

// opening is one showing of a dialog. Its id is empty while there is none.
type opening struct {
	id          string
	fingerprint string
	place       uint64
	// input is the tool's exact arguments, if a report has agreed with the dialog.
	input json.RawMessage
	// isReported is whether the report of its own call has come, and isOver whether that of a later one has.
	isReported, isOver bool
}

// DialogID names the opening of the dialog on the last frame, if it had one.
func (t *Tracker) DialogID() string { return t.dialog.id }

// DialogInput is the arguments that the agent has reported for that dialog, if any.
func (t *Tracker) DialogInput() json.RawMessage { return t.dialog.input }

// RetireDialog gives the open dialog a new id from the next frame on.
func (t *Tracker) RetireDialog() { t.dialog = opening{} }

func (s *step) watchDialog() {
	dialog := s.Seen.Verdict.Dialog
	if dialog != nil && !s.dialog.isOver && dialog.Fingerprint == s.dialog.fingerprint && s.Seen.DialogPlace == s.dialog.place {
		return
	}
	s.dialog = opening{}
	if dialog != nil {
		s.dialogs++
		s.dialog = opening{
			id: s.idPrefix + "-d" + strconv.Itoa(s.dialogs), fingerprint: dialog.Fingerprint, place: s.Seen.DialogPlace,
			input: s.reports.inputFor(dialog),
		}
		s.dialog.isReported = s.dialog.input != nil && s.reports.hasUnseenCall
		s.reports.hasUnseenCall = false
	}
}

// hearCall takes in the report of a call that needs permission. Two equal calls can be drawn just alike, with no
// frame between them, and then a second report is the only sign that the second has opened.
func (t *Tracker) hearCall(call *Report, dialog *verdict.Dialog) {
	switch {
	case dialog == nil || !isDrawnAs(call, dialog):
		t.reports.hasUnseenCall = true
	case t.dialog.isReported:
		t.dialog.isOver, t.reports.hasUnseenCall = true, true
	default:
		t.dialog.isReported = true
	}
}

// inputFor is the input of the reported calls that agree with a dialog. If those differ, it is nil.
func (r reports) inputFor(dialog *verdict.Dialog) json.RawMessage {
	var found json.RawMessage
	for i := range r.list {
		if call := &r.list[i].Report; call.Input != nil && isDrawnAs(call, dialog) {
			if found != nil && string(found) != string(call.Input) {
				return nil
			}
			found = call.Input
		}
	}
	return found
}

// isDrawnAs reports whether a dialog shows a call: its subject is one of the arguments or all of them, and
// the rest of it has the lines that it should, or some of them if it is cut.
func isDrawnAs(call *Report, dialog *verdict.Dialog) bool {
	if dialog.Subject != "" && !hasSubject(call.Input, dialog) {
		return false
	}
	drawn := shown.Words(dialog.Question + dialog.Subject + dialog.Detail)
	present, missing := 0, 0
	for line := range strings.Lines(strings.Join(call.Drawn, "\n")) {
		if words := shown.Words(line); words != "" && strings.Contains(drawn, words) {
			present++
		} else if words != "" {
			missing++
		}
	}
	if missing > 0 {
		return present > 0 && dialog.DetailTruncated
	}
	return present > 0 || dialog.Subject != ""
}

func hasSubject(input json.RawMessage, dialog *verdict.Dialog) bool {
	var arguments map[string]any
	_ = json.Unmarshal(input, &arguments) // what is no object has none
	subject := strings.Trim(shown.Squeeze(dialog.Subject), "…")
	isSubject := func(value any) bool {
		text, _ := value.(string)
		text = shown.Squeeze(text)
		return text == subject || strings.HasSuffix(text, "/"+subject) && strings.HasPrefix(text, "/") ||
			dialog.SubjectTruncated && subject != "" && strings.Contains(text, subject)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(arguments)), isSubject) || shown.Words(string(input)) == shown.Words(subject)
}
