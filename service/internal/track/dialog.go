package track

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/shown"
)

// How long a dialog is kept from callers, who would judge it by too little.
const (
	// drawLag is for what it asks about to be drawn.
	drawLag = 2 * time.Second
	// callLag is for its call to be in the record.
	callLag = time.Second
)

// opening is one showing of a dialog. Its fingerprint is empty while there is none, and its id until it is announced.
type opening struct {
	id          string
	fingerprint string
	place       uint64
	since       time.Time
	// call is what it asks about, if the agent's record or a report agrees with the dialog.
	call *RecordedCall
	// callID is the record's for it, and earlierCallID for the opening before.
	callID, earlierCallID string
	// isReported is whether the report of its own call has come, and isOver whether that of a later one has.
	isReported, isOver bool
	// mayBeStale says that only the record has moved on, so that the screen may still show the dialog before.
	mayBeStale bool
}

func (o *opening) isSameAs(other *opening) bool {
	return o.fingerprint == other.fingerprint && o.place == other.place
}

func (o *opening) isWithheld() bool { return o.fingerprint != "" && o.id == "" }

// DialogID names the opening of the dialog on the last frame, if it had one.
func (t *Tracker) DialogID() string { return t.dialog.id }

// RetireDialog gives the open dialog a new id from the next frame on.
func (t *Tracker) RetireDialog() { t.dialog.isOver, t.dialog.id = true, "" }

// describeDialog takes a dialog that has not been announced out of a verdict.
func (t *Tracker) describeDialog(v *verdict.Verdict) {
	if v.Dialog == nil || t.dialog.id != "" && t.dialog.fingerprint == v.Dialog.Fingerprint {
		return
	}
	v.Dialog, v.Turn.Phase, v.CannotSendReason = nil, verdict.PhaseActive, verdict.ReasonActive
	if t.state == idle {
		v.Turn.Phase, v.CannotSendReason = verdict.PhaseUnknown, verdict.ReasonUncertain
	}
}

// DialogCall is the call that the open dialog asks about, or nil.
func (t *Tracker) DialogCall() *RecordedCall { return t.dialog.call }

func (s *step) watchDialog() {
	dialog, open := s.Seen.Verdict.Dialog, &s.dialog
	if dialog == nil {
		*open = opening{earlierCallID: cmp.Or(open.callID, open.earlierCallID)}
		return
	}
	calls := s.recordedCalls(dialog)
	// Two equal calls can be drawn just alike, with no frame between them.
	isAnswered := open.callID != "" && len(calls) > 0 && !slices.ContainsFunc(calls, func(call RecordedCall) bool { return call.ID == open.callID })
	isRedrawn := dialog.Fingerprint != open.fingerprint || s.Seen.DialogPlace != open.place
	if isAnswered || open.isOver || isRedrawn {
		*open = opening{fingerprint: dialog.Fingerprint, place: s.Seen.DialogPlace, since: s.At, earlierCallID: cmp.Or(open.callID, open.earlierCallID)}
		open.call, open.mayBeStale = agreedCall(drawnAs(s.reports.calls(), dialog)), isAnswered && !isRedrawn
		open.isReported = open.call != nil && s.reports.hasUnseenCall
		s.reports.hasUnseenCall = false
	}
	if open.mayBeStale && s.At.Sub(open.since) < callLag {
		return
	}
	if call := agreedCall(calls); call != nil {
		open.call = call
		if at := slices.IndexFunc(calls, func(call RecordedCall) bool { return call.ID != open.earlierCallID }); at >= 0 && open.callID == "" {
			open.callID = calls[at].ID
		}
	}
	if open.id == "" && s.isReadyToJudge(dialog) {
		s.dialogs++
		open.id = s.idPrefix + "-d" + strconv.Itoa(s.dialogs)
	}
}

func (s *step) isReadyToJudge(dialog *verdict.Dialog) bool {
	age := s.At.Sub(s.dialog.since)
	wantsCall := s.ties.isExpected() && (dialog.Kind == verdict.DialogPermission || dialog.Kind == verdict.DialogPlanApproval)
	return (!s.Seen.DialogUnfinished || age >= drawLag) && (!wantsCall || s.dialog.call != nil || age >= callLag)
}

// recordedCalls is the conversation's open calls that agree with a dialog, oldest first.
func (s *step) recordedCalls(dialog *verdict.Dialog) []RecordedCall {
	var calls []RecordedCall
	if s.state == recorded {
		calls = slices.Clone(s.ties.last.Calls)
	}
	if s.Record != nil {
		for _, talk := range s.Record.Conversations {
			if s.ties.isSure(talk) {
				calls = append(calls, talk.SubagentCalls...)
			}
		}
	}
	return drawnAs(calls, dialog)
}

// drawnAs keeps, in place, the calls that agree with a dialog.
func drawnAs(calls []RecordedCall, dialog *verdict.Dialog) []RecordedCall {
	return slices.DeleteFunc(calls, func(call RecordedCall) bool { return !isDrawnAs(&call, dialog) })
}

// hearCall takes in the report of a call that needs permission. With no record, a second report is the only sign
// that an equal dialog has followed the first.
func (t *Tracker) hearCall(call *RecordedCall, dialog *verdict.Dialog) {
	switch {
	case dialog == nil || !isDrawnAs(call, dialog):
		t.reports.hasUnseenCall = true
	case t.dialog.isReported && t.dialog.callID == "":
		t.dialog.isOver, t.reports.hasUnseenCall = true, true
	default:
		t.dialog.isReported = true
	}
	if dialog != nil && t.dialog.callID == "" {
		t.dialog.call = agreedCall(drawnAs(t.reports.calls(), dialog))
	}
}

// agreedCall is the first of some calls. If they differ, it is nil.
func agreedCall(calls []RecordedCall) (found *RecordedCall) {
	for i := range calls {
		switch call := &calls[i]; {
		case found == nil:
			found = call
		case string(found.Input) != string(call.Input) || found.Directory != call.Directory:
			return nil
		}
	}
	return found
}

// isDrawnAs reports whether a dialog shows a call: its subject is one of the arguments or all of them, and
// the rest of it has the lines that it should, or some of them if it is cut.
func isDrawnAs(call *RecordedCall, dialog *verdict.Dialog) bool {
	if dialog.Subject != "" && !hasSubject(call.Input, dialog) && !namesFiles(dialog.Subject, call.Files) {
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

// namesFiles reports whether a subject has each of a patch's files, by a shorter path or a longer one.
func namesFiles(subject string, files []string) bool {
	return len(files) > 0 && !slices.ContainsFunc(files, func(file string) bool {
		return !strings.Contains(shown.Squeeze(subject), shown.Squeeze(path.Base(file)))
	})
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
