package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// boxReading is whose text is in the box.
type boxReading struct {
	verdict.Input
	// drift says that generated text has an unfamiliar style, and confirmed that the footer agrees.
	drift, confirmed bool
}

// turnState is what the latest turn says of text in the box: neither a running nor a failed one shows a suggestion.
type turnState struct{ running, failed bool }

func (r *reader) readBox(turn turnState) boxReading {
	box := boxReading{Input: agent.NoInput(verdict.InputEmpty)}
	box.Queued = r.queuedTexts()
	text := r.boxText()
	if text == "" {
		// Further rows are typed newlines, which would be submitted with the prompt.
		if len(r.box.body) > 1 {
			box.Kind = verdict.InputDraft
			box.Provenance = verdict.ProvenanceArrivedAsInput
		}
		return box
	}
	style := r.boxStyle()
	box.EnvelopeViolations = r.envelopeViolations(text)
	box.Kind, box.Basis = r.attribute(text, style, turn, len(box.EnvelopeViolations) == 0)
	switch box.Kind {
	case verdict.InputDraft:
		box.Provenance = verdict.ProvenanceArrivedAsInput
		box.Draft = r.withoutHint(text)
	case verdict.InputSuggestion:
		box.Provenance = verdict.ProvenanceGenerated
		box.Suggestion = lex.OneLine(text)
	case verdict.InputPlaceholder:
		box.Provenance = verdict.ProvenanceGenerated
		box.Placeholder = lex.OneLine(text)
	default:
		box.Provenance = verdict.ProvenanceUnknown
		box.Unattributed = text
	}
	box.drift = box.Provenance == verdict.ProvenanceGenerated && style.other
	box.confirmed = r.footer.idle
	return box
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
	hidden := running || r.footer.overlay.isOtherConversation() || r.phrases.HintExit.In(r.footer.hints)
	return !r.footer.idle && !hidden && (r.footer.mode == verdict.ModeDefault || r.footer.mode == verdict.ModeUnknown)
}
