package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// failure is why the turn failed, or nil if it did not.
func (r *reader) failure(out *outcome) *verdict.Failure {
	if out.result != verdict.ResultFailure {
		return nil
	}
	failure := &verdict.Failure{Message: r.sentence(out.decider.text, out.decider.rows)}
	message := lex.Lower(failure.Message)
	kind, known := r.failureKind(message)
	// Only a refusal has its prompt under it. Its words are the hook's, and can be any.
	if prompt := out.prompt; prompt != nil && (prompt.rows.from >= out.decider.rows.from || !known && isCommand(prompt.text)) {
		kind = verdict.FailureOther
	}
	failure.Kind = kind
	if at := r.phrases.Resets.End(message); at >= 0 {
		failure.Resets = resetTime(failure.Message[at:])
	}
	return failure
}

func (r *reader) failureKind(message lex.Lowered) (kind verdict.FailureKind, known bool) {
	switch p := r.phrases; {
	case p.FailureOther.In(message):
		return verdict.FailureOther, true
	case p.FailureUsageLimit.In(message):
		return verdict.FailureUsageLimit, true
	case p.FailureContextFull.In(message):
		return verdict.FailureContextFull, true
	case p.FailureBilling.In(message):
		return verdict.FailureBilling, true
	case p.FailureAuth.In(message):
		return verdict.FailureAuth, true
	case p.FailureOverloaded.In(message):
		return verdict.FailureOverloaded, true
	case p.FailureRateLimit.In(message):
		return verdict.FailureRateLimit, true
	}
	return verdict.FailureAPIError, r.phrases.FailureAPIError.In(message)
}

// resetTime cuts "Oct 9, 10am (Europe/Paris) /upgrade to…" down to the time and its zone.
func resetTime(text string) string {
	for _, next := range []string{" · ", " ∙ ", ". ", " /"} {
		text, _, _ = strings.Cut(text, next)
	}
	if at := strings.IndexByte(text, ')'); at >= 0 {
		return text[:at+1]
	}
	return strings.TrimSuffix(text, ".")
}
