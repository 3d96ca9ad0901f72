package registry

import (
	"slices"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/track"
)

// A session's state goes to every listener at every change, so its texts are bounded. A turn's own record
// has more room.
const (
	longestStateText   = 64 << 10
	longestDialogInput = 256 << 10
	// longestLabel is for what is a line or two on any real screen.
	longestLabel = 2 << 10
	longestList  = 64
)

// bounded is a verdict as a session keeps it. It changes nothing that the given one points to.
func bounded(v verdict.Verdict) verdict.Verdict {
	v.Evidence, v.Regions, v.Screen = nil, nil, nil
	cutTop(&v.Turn.Response, &v.Turn.ResponseTruncated)
	cutEnd(&v.Turn.Prompt, &v.Turn.PromptTruncated)
	cutEnd(&v.Input.Draft, &v.Input.Truncated)
	cutEnd(&v.Input.Unattributed, &v.Input.Truncated)
	cutLabels(&v.Turn.StatusText, &v.Input.Suggestion, &v.Input.Placeholder)
	v.Input.Queued = firstOf(v.Input.Queued)
	for i := range v.Input.Queued {
		share := longestStateText / len(v.Input.Queued)
		v.Input.Truncated = v.Input.Truncated || len(v.Input.Queued[i]) > share
		v.Input.Queued[i] = track.Head(v.Input.Queued[i], share)
	}
	if v.LastTurn.Failure != nil {
		v.LastTurn.Failure = new(*v.LastTurn.Failure)
		cutLabels(&v.LastTurn.Failure.Message, &v.LastTurn.Failure.Resets)
	}
	if v.Dialog != nil {
		v.Dialog = boundedDialog(*v.Dialog)
	}
	return v
}

func boundedDialog(d verdict.Dialog) *verdict.Dialog {
	cutEnd(&d.Subject, &d.SubjectTruncated)
	cutEnd(&d.Detail, &d.DetailTruncated)
	d.Question = track.Head(d.Question, longestStateText)
	cutLabels(&d.Title, &d.Tool)
	d.Options = firstOf(d.Options)
	for i := range d.Options {
		option := &d.Options[i]
		cutLabels(&option.Label, &option.Description)
		if len(option.Keys) > longestList {
			option.Keys = []string{}
		}
	}
	return &d
}

// boundedTurn is a record as a session's state shows it.
func boundedTurn(turn service.Turn) *service.Turn {
	cutEnd(&turn.Prompt, &turn.PromptTruncated)
	turn.JoinedPrompts = firstOf(turn.JoinedPrompts)
	for i := range turn.JoinedPrompts {
		cutLabels(&turn.JoinedPrompts[i])
	}
	cutTop(&turn.Response, &turn.ResponseTruncated)
	cutTop(&turn.FullResponse, &turn.FullResponseTruncated)
	return &turn
}

func cutTop(reply *string, truncated *bool) {
	*truncated = *truncated || len(*reply) > longestStateText
	*reply = track.Tail(*reply, longestStateText)
}

func cutEnd(text *string, truncated *bool) {
	*truncated = *truncated || len(*text) > longestStateText
	*text = track.Head(*text, longestStateText)
}

func cutLabels(texts ...*string) {
	for _, text := range texts {
		*text = track.Head(*text, longestLabel)
	}
}

func firstOf[T any](list []T) []T {
	if len(list) == 0 {
		return list
	}
	return slices.Clone(list[:min(len(list), longestList)])
}

// turnSize is about how many bytes a record holds.
func turnSize(turn *service.Turn) int {
	const fixed = 256
	size := fixed + len(turn.Prompt) + len(turn.Response)
	if turn.FullResponse != turn.Response { // equal ones share their memory
		size += len(turn.FullResponse)
	}
	for _, prompt := range turn.JoinedPrompts {
		size += len(prompt)
	}
	if turn.Failure != nil {
		size += len(turn.Failure.Message)
	}
	return size
}

// sessionSize is about how many bytes a state holds.
func sessionSize(state *service.Session) int {
	const fixed = 1 << 10
	v := &state.Verdict
	size := fixed + len(v.Turn.Prompt) + len(v.Turn.Response) + len(v.Input.Draft) + len(v.Input.Unattributed)
	for _, text := range v.Input.Queued {
		size += len(text)
	}
	if d := v.Dialog; d != nil {
		size += len(d.Subject) + len(d.Detail) + len(d.Question) + len(d.Input)
		for i := range d.Options {
			size += len(d.Options[i].Label) + len(d.Options[i].Description)
		}
	}
	if state.Turn != nil {
		size += turnSize(state.Turn)
	}
	return size
}
