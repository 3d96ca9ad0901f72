package judge

import (
	"cmp"
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// FailureWords is the part of every agent's vocabulary that gives a failure its kind.
type FailureWords struct {
	ContextFull lex.Phrases `toml:"failure_context_full"`
	UsageLimit  lex.Phrases `toml:"failure_usage_limit"`
	Billing     lex.Phrases `toml:"failure_billing"`
	Overloaded  lex.Phrases `toml:"failure_overloaded"`
	RateLimit   lex.Phrases `toml:"failure_rate_limit"`
	Auth        lex.Phrases `toml:"failure_auth"`
	Resets      lex.Phrases `toml:"resets"`
}

// KindOf is that of the first list which matches the message.
func (w *FailureWords) KindOf(message lex.Lowered) verdict.FailureKind {
	switch {
	case w.ContextFull.In(message):
		return verdict.FailureContextFull
	case w.UsageLimit.In(strings.ReplaceAll(message, "rate limit", "")): // "rate limit reached" is not that limit
		return verdict.FailureUsageLimit
	case w.Billing.In(message):
		return verdict.FailureBilling
	case w.Overloaded.In(message):
		return verdict.FailureOverloaded
	case w.RateLimit.In(message):
		return verdict.FailureRateLimit
	case w.Auth.In(message):
		return verdict.FailureAuth
	}
	return verdict.FailureAPIError
}

// failure is why the turn failed, or nil if it did not.
func (t *Turn) failure(r Reader, words *FailureWords) *verdict.Failure {
	if !t.EndsIn(Failure) {
		return nil
	}
	message := unwrap(r.Text(t.Last))
	lowered := lex.Lower(message)
	failure := &verdict.Failure{Kind: cmp.Or(t.Cause, words.KindOf(lowered)), Message: message}
	if at := words.Resets.End(lowered); at >= 0 {
		failure.Resets = resetTime(message[at:])
	}
	return failure
}

func unwrap(text string) string {
	var lines []string
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

// resetTime cuts "Oct 9, 10am (Europe/Paris) /upgrade to…" down to the time and its zone.
func resetTime(text string) string {
	for _, next := range []string{" · ", " ∙ ", ". ", " /"} {
		text, _, _ = strings.Cut(text, next)
	}
	if zone, _, closed := strings.Cut(text, ")"); closed {
		return zone + ")"
	}
	return strings.TrimSuffix(text, ".")
}
