package agent

import "github.com/panesense/panesense/detector/verdict"

// Blank is the verdict of a screen that settles nothing, for a reader to fill in.
func Blank(name verdict.Agent) verdict.Verdict {
	return verdict.Verdict{
		Agent:    name,
		Turn:     verdict.Turn{Phase: verdict.PhaseUnknown, Activity: verdict.ActivityNone},
		LastTurn: verdict.LastTurn{Result: verdict.ResultNone, Source: verdict.SourceNone},
		Surface: verdict.Surface{
			AcceptingInput: verdict.Unknown, EditingInput: verdict.Unknown, ReadyPosture: verdict.Unknown,
			Overlay: verdict.OverlayNone, Mode: verdict.ModeUnknown,
		},
		Input:    NoInput(verdict.InputAbsent),
		Warnings: []verdict.Warning{},
	}
}

// NoInput is a box with no text, or no box.
func NoInput(kind verdict.InputKind) verdict.Input {
	return verdict.Input{
		Kind: kind, Provenance: verdict.ProvenanceNone,
		Basis: []verdict.Basis{}, EnvelopeViolations: []verdict.Violation{}, Queued: []string{},
	}
}

// BlockedSurface is the surface under a dialog.
func BlockedSurface(overlay verdict.Overlay) verdict.Surface {
	return verdict.Surface{
		AcceptingInput: verdict.No, EditingInput: verdict.No, ReadyPosture: verdict.No,
		Overlay: overlay, Mode: verdict.ModeUnknown,
	}
}

// Doubts is the reasons not to send that no other field of a verdict shows.
type Doubts struct{ ShellMode, Uncertain bool }

// Conclude sets the fields that follow from the others: whether a prompt can be sent, and the result's source.
func Conclude(v *verdict.Verdict, doubts Doubts) {
	if v.LastTurn.Result != verdict.ResultNone {
		v.LastTurn.Source = verdict.SourceSurfaceInference
	}
	v.CannotSendReason = cannotSend(v, doubts)
	v.CanSend = v.CannotSendReason == verdict.ReasonNone
}

func cannotSend(v *verdict.Verdict, doubts Doubts) verdict.Reason {
	switch {
	case v.Agent == verdict.AgentUnknown:
		return verdict.ReasonNoAgent
	case v.Turn.Phase == verdict.PhaseBlocked:
		return verdict.ReasonDialog
	case v.Turn.Phase == verdict.PhaseActive:
		return verdict.ReasonActive
	case v.Surface.Overlay != verdict.OverlayNone:
		return verdict.ReasonOverlay
	case doubts.ShellMode:
		return verdict.ReasonShellMode
	case v.Input.Kind == verdict.InputDraft:
		return verdict.ReasonDraft
	case doubts.Uncertain, v.Turn.Phase != verdict.PhaseReady, v.Input.Kind == verdict.InputUnknown:
		return verdict.ReasonUncertain
	}
	return verdict.ReasonNone
}

var warnings = map[verdict.WarningCode]string{
	verdict.WarningStyleDrift:         "The box's text has an unfamiliar style and was read as generated. The agent may have changed.",
	verdict.WarningUnrecognizedStatus: "The latest turn has an unfamiliar status row. Find it with explain, and add it with --vocabulary.",
	verdict.WarningAmbiguousEnd:       "Nothing here tells a streaming reply from a finished one. Capture with styles, and give the pane's title.",
	verdict.WarningExcerpt:            "These rows have no box rules, and were read from their last marker. Send the whole pane.",
	verdict.WarningUnstyledCapture:    "The capture has no colour, so some cues are missing. Use tmux capture-pane -e, or herdr's --format ansi.",
	verdict.WarningRepairedInput:      "The capture was cut or re-encoded on its way here, and was repaired before it was read.",
}

// Warning is a code with its message.
func Warning(code verdict.WarningCode) verdict.Warning {
	return verdict.Warning{Code: code, Message: warnings[code]}
}

// MarkUnfinished is for a dialog whose subject or detail has yet to be drawn. Nobody can know what its options would grant.
func MarkUnfinished(dialog *verdict.Dialog) {
	dialog.SubjectTruncated = dialog.SubjectTruncated || dialog.Subject == ""
	dialog.DetailTruncated = true
	for i := range dialog.Options {
		if option := &dialog.Options[i]; option.Role != verdict.RoleDeny {
			option.Keys = []string{}
		}
	}
}
