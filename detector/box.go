package detector

import "strings"

// boxReading is whose text is in the box.
type boxReading struct {
	Input
	// drift says that generated text has an unfamiliar style, and confirmed that the footer agrees.
	drift, confirmed bool
}

func noInput(kind InputKind) Input {
	return Input{Kind: kind, Provenance: ProvenanceNone, Basis: []Basis{}, EnvelopeViolations: []Violation{}, Queued: []string{}}
}

// turnState is what the latest turn says of text in the box: neither a running nor a failed one shows a suggestion.
type turnState struct{ running, failed bool }

func (r *reader) readBox(turn turnState) boxReading {
	box := boxReading{Input: noInput(InputEmpty)}
	box.Queued = r.queuedTexts()
	text := r.boxText()
	if text == "" {
		// Further rows are typed newlines, which would be submitted with the prompt.
		if len(r.box.body) > 1 {
			box.Kind, box.Provenance = InputDraft, ProvenanceArrivedAsInput
		}
		return box
	}
	style := r.boxStyle()
	box.EnvelopeViolations = r.envelopeViolations(text)
	box.Kind, box.Basis = r.attribute(text, style, turn, len(box.EnvelopeViolations) == 0)
	switch box.Kind {
	case InputDraft:
		box.Provenance, box.Draft = ProvenanceArrivedAsInput, r.withoutHint(text)
	case InputSuggestion:
		box.Provenance, box.Suggestion = ProvenanceGenerated, oneLine(text)
	case InputPlaceholder:
		box.Provenance, box.Placeholder = ProvenanceGenerated, oneLine(text)
	default:
		box.Provenance, box.Unattributed = ProvenanceUnknown, text
	}
	box.drift = box.Provenance == ProvenanceGenerated && style.other
	box.confirmed = r.footer.idle
	return box
}

// attribute decides whose the text is. The first case that applies decides.
func (r *reader) attribute(text string, style boxStyle, turn turnState, fits bool) (InputKind, []Basis) {
	running, placeholder := turn.running, r.phrases.Placeholder.open(text)
	generated := func(cue Basis) (InputKind, []Basis) {
		switch {
		case placeholder:
			return InputPlaceholder, []Basis{cue, BasisKnownPlaceholder}
		case running:
			return InputPlaceholder, []Basis{cue, BasisTurnRunning}
		case turn.failed:
			return InputPlaceholder, []Basis{cue, BasisTurnFailed}
		case fits:
			return InputSuggestion, []Basis{cue, BasisEnvelope}
		}
		return InputSuggestion, []Basis{cue}
	}
	cue := BasisUnstyled
	if style.other {
		cue = BasisOtherStyle
	}
	switch {
	case style.faint:
		return generated(BasisFaint)
	case style.grey:
		return generated(BasisGrey)
	case r.phrases.PasteChip.in(lower(text)), (r.colored || style.other) && strings.ContainsAny(text[:1], "/!@"):
		return InputDraft, []Basis{cue}
	case style.cursorLater:
		return InputDraft, []Basis{cue, BasisCursor}
	case style.other && (placeholder || fits && !running):
		return generated(BasisOtherStyle)
	case running && !placeholder:
		return InputDraft, []Basis{BasisTurnRunning}
	case style.cursorFirst && len(text) == 1 && r.footer.idle: // the cursor hides the only character's style
		return generated(BasisFooterHint)
	case r.colored:
		return InputDraft, []Basis{cue}
	// From here on the capture has no colour.
	case placeholder && (style.cursorFirst || !r.missesIdleHint(running)):
		return InputPlaceholder, []Basis{BasisKnownPlaceholder}
	case placeholder:
	case !fits:
		return InputDraft, []Basis{BasisEnvelope}
	case r.footer.idle:
		return generated(BasisFooterHint)
	}
	return InputUnknown, []Basis{}
}

// missesIdleHint reports the default mode without the hint that it shows beside every placeholder. The
// same words may then have been typed.
func (r *reader) missesIdleHint(running bool) bool {
	return !r.footer.idle && !running && (r.footer.mode == ModeDefault || r.footer.mode == ModeUnknown)
}
