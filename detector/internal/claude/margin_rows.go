package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// marginBlock reads a row at the margin, and returns its words without the glyph.
func (r *reader) marginBlock(i int, turn page.Span) (judge.Kind, string) {
	text := r.Rows[i].Text
	if words, found := r.glyphs.Reply.Cut(text); found {
		return r.bulletKind(i, words, turn), words
	}
	if words, found := r.glyphs.Spinner.Cut(text); found {
		return r.spinnerKind(i, words, turn), words
	}
	if words, found := r.glyphs.Status.Cut(text); found {
		return r.noticeKind(r.unwrapped(i, words)), words
	}
	if words, found := r.glyphs.Notice.Cut(text); found {
		if kind := r.statusKind(words); kind != judge.Unknown {
			return kind, words
		}
		return judge.Notice, words
	}
	return judge.Unknown, text
}

func (r *reader) statusKind(words string) judge.Kind {
	switch {
	case r.phrases.Interrupt.Open(words):
		return judge.Interrupt
	case r.phrases.Failure.Open(words):
		return judge.Failure
	case r.phrases.GoesOn.Open(words):
		return judge.Tool
	case r.phrases.Notice.Open(words), r.commentsOnLimit(words):
		return judge.Notice
	}
	return judge.Unknown
}

// noticeKind is statusKind for a row that Claude Code surely drew itself, and not a tool. A hook that
// fails or speaks there leaves the turn's outcome as it is.
func (r *reader) noticeKind(words string) judge.Kind {
	kind := r.statusKind(words)
	if lowered := lex.Lower(words); kind == judge.Unknown && (r.phrases.Hook.In(lowered) || r.phrases.HookProblem.In(lowered) || r.countsHooks(words)) {
		return judge.Notice
	}
	return kind
}

// countsHooks reports "Ran 2 stop hooks (ctrl+o to expand)".
func (r *reader) countsHooks(words string) bool {
	if !r.phrases.ToolVerb.Open(words) {
		return false
	}
	summary, _, _ := strings.Cut(words, " (")
	fields := strings.Fields(summary)
	return len(fields) >= 4 && lex.IsDigit(fields[1][0]) && r.phrases.HookNoun.Equal(fields[3])
}

func (r *reader) commentsOnLimit(words string) bool {
	return r.phrases.LimitNotice.Open(words) || r.phrases.ContinueStopped.Open(words)
}

// spinnerKind tells "✻ Pondering… (3s)" from "✻ Crunched for 9s". The words of both are arbitrary.
func (r *reader) spinnerKind(i int, words string, turn page.Span) judge.Kind {
	if durationEnd(words) > 0 {
		return judge.End
	}
	// A task's name can be long enough to wrap before its ellipsis, and a narrow pane can leave the glyph alone.
	whole := words
	for next := i + 1; next < min(turn.To, i+4) && (r.Rows[next].Indent > 0 || whole == "") && !trailsOff(whole); next++ {
		if text := r.Rows[next].Trimmed(); !r.glyphs.Result.Open(text) {
			whole += " " + text
		}
	}
	switch {
	case r.phrases.Waiting.Open(words) && r.countBackground(lex.Lower(whole)).Running && !strings.Contains(words, "… ("):
		return judge.End
	case trailsOff(whole) || r.phrases.Retrying.In(lex.Lower(whole)) || r.phrases.HintBusy.In(lex.Lower(whole)):
		return judge.Status
	case isOneWord(strings.SplitN(words, " · ", 2)[0]) && r.countBackground(lex.Lower(whole)).Running:
		return judge.End // "✻ Worked · 1 shell still running"
	}
	return r.statusKind(words)
}

// durationEnd is the offset past the duration in "Crunched for 1m 9s · done 2:47 AM", or 0 for other words.
func durationEnd(words string) int {
	verb, rest, _ := strings.Cut(words, " for ")
	rest, timed := lex.CutDuration(rest)
	// A word after it is a task's, as in "Waiting for 5s timeout…".
	if next, spaced := strings.CutPrefix(rest, " "); !timed || !isOneWord(verb) || rest != "" && (!spaced || next != "" && lex.IsLetter(next[0])) {
		return 0
	}
	return len(words) - len(rest)
}

// bulletKind reads a "●" row. With colour, a reply is the one whose bullet has the colour of text.
func (r *reader) bulletKind(i int, words string, turn page.Span) judge.Kind {
	row := &r.Rows[i]
	bullet := row.LeadStyle()
	switch {
	case words == "", r.countsHooks(words) && i+1 < turn.To && r.glyphs.Result.Open(r.Rows[i+1].Trimmed()):
		return judge.Notice
	case r.isSurvey(i, words, turn):
		return judge.Survey
	case r.isDeclined(words):
		return judge.Interrupt
	case r.phrases.ToolNotice.Open(words) && (!hasColor(bullet) || r.hangsUnder(i, turn)):
		return judge.Tool
	case !hasColor(bullet):
		return r.plainBulletKind(i, words, turn)
	case !painted(bullet):
		return judge.Reply
	case !painted(row.StyleOf(words)):
		return judge.Tool
	}
	// Coloured words are a status, or the spinner with reduced motion.
	switch kind := r.noticeKind(r.unwrapped(i, words)); {
	case kind != judge.Unknown:
		return kind
	case !bullet.FG.Tinted() || !row.StyleOf(words).FG.Tinted():
		return judge.Tool
	case trailsOff(words) || r.phrases.Retrying.In(lex.Lower(words)):
		return judge.Status
	}
	return judge.Unknown
}

func (r *reader) plainBulletKind(i int, words string, turn page.Span) judge.Kind {
	if r.phrases.Failure.Open(words) && r.isKnownFailure(r.Lowered(words, r.Paragraph(i, page.Rows(i, turn.To)))) {
		return judge.Failure
	}
	verb, detail, _ := strings.Cut(words, lex.Ellipsis)
	switch {
	case r.commentsOnLimit(words) && strings.ContainsAny(words, "·—"):
		return judge.Notice
	case r.hangsUnder(i, turn),
		looksLikeCall(words) && r.closesCall(i, turn),
		r.phrases.ToolMark.In(lex.Lower(words)) && strings.HasSuffix(words, ")"):
		return judge.Tool
	case verb != words && isOneWord(verb) && lex.IsUpper(verb[0]) && (detail == "" || strings.HasPrefix(detail, " (")) &&
		!r.colored && !r.footer.idle:
		return judge.Status
	case verb != words && !r.colored && !r.footer.idle && r.standsLast(i, turn):
		// With reduced motion the spinner has a reply's bullet, and its words can be anyone's.
		if _, timed := lex.CutDuration(strings.TrimPrefix(detail, " (")); timed || detail == "" && r.footer.busy {
			return judge.Status
		} else if detail == "" {
			return judge.Unknown
		}
	}
	return judge.Reply
}

// standsLast reports a row above the box with nothing under it but what hangs from a spinner.
func (r *reader) standsLast(i int, turn page.Span) bool {
	next := r.TextBelow(i, turn.To)
	return turn == r.turn.rows && (next == turn.To || r.glyphs.Result.Open(r.Rows[next].Trimmed()) && r.marginAbove(turn.To) == i)
}

// isDeclined tells "User declined to answer questions" from a reply that merely opens with such words.
func (r *reader) isDeclined(words string) bool {
	return r.phrases.Interrupt.Open(words) && r.phrases.Declined.In(lex.Lower(words))
}
