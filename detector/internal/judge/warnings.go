package judge

import "github.com/panesense/panesense/detector/verdict"

var messages = map[verdict.WarningCode]string{
	verdict.WarningStyleDrift:         "The box's text has an unfamiliar style and was read as generated. The agent may have changed.",
	verdict.WarningUnrecognizedStatus: "The latest turn has an unfamiliar status row. Find it with explain, and add it with --vocabulary.",
	verdict.WarningAmbiguousEnd:       "Nothing here tells a streaming reply from a finished one. Capture with styles, and give the pane's title.",
	verdict.WarningExcerpt:            "These rows have no box rules, and were read from their last marker. Send the whole pane.",
	verdict.WarningUnstyledCapture:    "The capture has no colour, so some cues are missing. Use tmux capture-pane -e, or herdr's --format ansi.",
	verdict.WarningRepairedInput:      "The capture was cut or re-encoded on its way here, and was repaired before it was read.",
}

// Warning is a code with its message.
func Warning(code verdict.WarningCode) verdict.Warning {
	return verdict.Warning{Code: code, Message: messages[code]}
}

func (l *Layout) warnings() []verdict.Warning {
	warnings := []verdict.Warning{}
	warn := func(applies bool, code verdict.WarningCode) {
		if applies {
			warnings = append(warnings, Warning(code))
		}
	}
	warn(l.Doubts.StyleDrift, verdict.WarningStyleDrift)
	warn(l.Box.Own && (l.Doubts.UnfamiliarStatus || l.Turn.Unknown != nil), verdict.WarningUnrecognizedStatus)
	warn(l.Doubts.AmbiguousEnd && !l.Running(), verdict.WarningAmbiguousEnd)
	warn(l.Doubts.Excerpt, verdict.WarningExcerpt)
	warn(l.Doubts.Unstyled, verdict.WarningUnstyledCapture)
	return warnings
}
