package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// turnState is what the latest turn says of text in the box: neither a running nor a failed one shows a suggestion.
type turnState struct{ running, failed bool }

// readBox says whose text is in the box. drift says that it is generated, in an unfamiliar style.
func (r *reader) readBox(turn turnState) (input verdict.Input, drift bool) {
	text := r.boxText()
	switch {
	case text == "" && len(r.box.body) > 1: // typed newlines, which would be submitted with the prompt
		return judge.Input(verdict.InputDraft, ""), false
	case text == "":
		return judge.Input(verdict.InputEmpty, ""), false
	}
	style, violations := r.boxStyle(), r.envelopeViolations(text)
	kind, cues := r.attribute(text, style, turn, len(violations) == 0)
	generated := kind == verdict.InputSuggestion || kind == verdict.InputPlaceholder
	if generated {
		text = lex.OneLine(text)
	} else if kind == verdict.InputDraft {
		text = r.withoutHint(text)
	}
	input = judge.Input(kind, text, cues...)
	input.EnvelopeViolations = violations
	return input, generated && style.other
}

// attribute decides whose the text is. The first case that applies decides.
func (r *reader) attribute(text string, style boxStyle, turn turnState, fits bool) (verdict.InputKind, []verdict.Basis) {
	running := turn.running
	placeholder := r.phrases.Placeholder.Open(text) || r.phrases.AgentsPlaceholder.Open(text) || r.phrases.SubagentPlaceholder.Open(text)
	generated := func(cue verdict.Basis) (verdict.InputKind, []verdict.Basis) {
		switch {
		case placeholder:
			return verdict.InputPlaceholder, []verdict.Basis{cue, verdict.BasisKnownPlaceholder}
		case running:
			return verdict.InputPlaceholder, []verdict.Basis{cue, verdict.BasisTurnRunning}
		case turn.failed:
			return verdict.InputPlaceholder, []verdict.Basis{cue, verdict.BasisTurnFailed}
		case fits:
			return verdict.InputSuggestion, []verdict.Basis{cue, verdict.BasisEnvelope}
		}
		return verdict.InputSuggestion, []verdict.Basis{cue}
	}
	cue := verdict.BasisUnstyled
	if style.other {
		cue = verdict.BasisOtherStyle
	}
	switch {
	case style.faint:
		return generated(verdict.BasisFaint)
	case style.grey:
		return generated(verdict.BasisGrey)
	case r.phrases.PasteChip.In(lex.Lower(text)), (r.colored || style.other) && strings.ContainsAny(text[:1], "/!@"):
		return verdict.InputDraft, []verdict.Basis{cue}
	case style.cursorLater:
		return verdict.InputDraft, []verdict.Basis{cue, verdict.BasisCursor}
	case style.other && (placeholder || fits && !running):
		return generated(verdict.BasisOtherStyle)
	case running && !placeholder:
		return verdict.InputDraft, []verdict.Basis{verdict.BasisTurnRunning}
	case style.cursorFirst && len(text) == 1 && r.footer.idle: // the cursor hides the only character's style
		return generated(verdict.BasisFooterHint)
	case r.colored:
		return verdict.InputDraft, []verdict.Basis{cue}
	// From here on the capture has no colour.
	case placeholder && (style.cursorFirst || !r.missesIdleHint(running)):
		return verdict.InputPlaceholder, []verdict.Basis{verdict.BasisKnownPlaceholder}
	case placeholder:
	case !fits:
		return verdict.InputDraft, []verdict.Basis{verdict.BasisEnvelope}
	case r.footer.idle:
		return generated(verdict.BasisFooterHint)
	}
	return verdict.InputUnknown, []verdict.Basis{}
}

// missesIdleHint reports the default mode without the hint that it shows beside every placeholder. The
// same words may then have been typed.
func (r *reader) missesIdleHint(running bool) bool {
	hidden := running || isOtherConversation(r.footer.overlay.Kind) || r.phrases.HintExit.In(r.footer.hints)
	return !r.footer.idle && !hidden && (r.footer.mode == verdict.ModeDefault || r.footer.mode == verdict.ModeUnknown)
}
