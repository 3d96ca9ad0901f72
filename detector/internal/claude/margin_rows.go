package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
)

const ellipsis = "…"

// marginBlock reads a row at the margin, and returns its words without the glyph.
func (r *reader) marginBlock(i int, turn span) (blockKind, string) {
	text := r.rows[i].Text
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
		if kind := r.statusKind(words); kind != blockUnfamiliar {
			return kind, words
		}
		return blockAside, words
	}
	return blockUnfamiliar, text
}

func (r *reader) statusKind(words string) blockKind {
	switch {
	case r.phrases.Interrupt.Open(words):
		return blockInterrupt
	case r.phrases.Failure.Open(words):
		return blockFailure
	case r.phrases.GoesOn.Open(words):
		return blockTool
	case r.phrases.Notice.Open(words), r.commentsOnLimit(words):
		return blockAside
	}
	return blockUnfamiliar
}

// noticeKind is statusKind for a row that Claude Code surely drew itself, and not a tool. A hook that
// fails or speaks there leaves the turn's outcome as it is.
func (r *reader) noticeKind(words string) blockKind {
	kind := r.statusKind(words)
	if lowered := lex.Lower(words); kind == blockUnfamiliar && (r.phrases.Hook.In(lowered) || r.phrases.HookProblem.In(lowered) || r.countsHooks(words)) {
		return blockAside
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
func (r *reader) spinnerKind(i int, words string, turn span) blockKind {
	if durationEnd(words) > 0 {
		return blockEnd
	}
	// A task's name can be long enough to wrap before its ellipsis, and a narrow pane can leave the glyph alone.
	whole := words
	for next := i + 1; next < min(turn.to, i+4) && (r.rows[next].Indent > 0 || whole == "") && !trailsOff(whole); next++ {
		if text := r.rows[next].Trimmed(); !r.glyphs.Result.Open(text) {
			whole += " " + text
		}
	}
	switch {
	case r.phrases.Waiting.Open(words) && r.countBackground(lex.Lower(whole)).Running && !strings.Contains(words, "… ("):
		return blockWaiting
	case trailsOff(whole) || r.phrases.Retrying.In(lex.Lower(whole)) || r.phrases.HintBusy.In(lex.Lower(whole)):
		return blockSpinner
	case isOneWord(strings.SplitN(words, " · ", 2)[0]) && r.countBackground(lex.Lower(whole)).Running:
		return blockEnd // "✻ Worked · 1 shell still running"
	}
	return r.statusKind(words)
}

// durationEnd is the offset past the duration in "Crunched for 1m 9s · done 2:47 AM", or 0 for other words.
func durationEnd(words string) int {
	verb, rest, _ := strings.Cut(words, " for ")
	if !isOneWord(verb) {
		return 0
	}
	for end := 0; ; {
		_, unit, counted := lex.CutNumber(rest)
		unit = strings.TrimLeft(unit, ".0123456789")
		if !counted || unit == "" || !strings.ContainsAny(unit[:1], "dhms") {
			if end > 0 && rest != "" && lex.IsLetter(rest[0]) { // a task such as "Waiting for 5s timeout…"
				return 0
			}
			return end
		}
		rest = strings.TrimPrefix(unit[1:], "s")
		if rest != "" && rest[0] != ' ' {
			return 0
		}
		end = len(words) - len(rest)
		rest = strings.TrimPrefix(rest, " ")
	}
}

// bulletKind reads a "●" row. With colour, a reply is the one whose bullet has the colour of text.
func (r *reader) bulletKind(i int, words string, turn span) blockKind {
	row := &r.rows[i]
	bullet := leadStyle(row)
	switch {
	case words == "", r.countsHooks(words) && i+1 < turn.to && r.glyphs.Result.Open(r.rows[i+1].Trimmed()):
		return blockAside
	case r.isSurvey(i, words, turn):
		return blockSurvey
	case r.isDeclined(words):
		return blockInterrupt
	case r.phrases.ToolNotice.Open(words) && (!hasColor(bullet) || r.hangsUnder(i, turn)):
		return blockTool
	case !hasColor(bullet):
		return r.plainBulletKind(i, words, turn)
	case !painted(bullet):
		return blockReply
	case !painted(styleOf(row, words)):
		return blockTool
	}
	// Coloured words are a status, or the spinner with reduced motion.
	switch kind := r.noticeKind(r.unwrapped(i, words)); {
	case kind != blockUnfamiliar:
		return kind
	case !bullet.FG.Tinted() || !styleOf(row, words).FG.Tinted():
		return blockTool
	case trailsOff(words) || r.phrases.Retrying.In(lex.Lower(words)):
		return blockSpinner
	}
	return blockUnfamiliar
}

func (r *reader) plainBulletKind(i int, words string, turn span) blockKind {
	if r.phrases.Failure.Open(words) {
		if _, known := r.failureKind(lex.Lower(r.sentence(words, r.paragraph(i, span{i, turn.to})))); known {
			return blockFailure
		}
	}
	verb, detail, _ := strings.Cut(words, ellipsis)
	switch {
	case r.commentsOnLimit(words) && strings.ContainsAny(words, "·—"):
		return blockAside
	case r.hangsUnder(i, turn),
		looksLikeCall(words) && r.closesCall(i, turn),
		r.phrases.ToolMark.In(lex.Lower(words)) && strings.HasSuffix(words, ")"):
		return blockTool
	case verb != words && isOneWord(verb) && lex.IsUpper(verb[0]) && (detail == "" || strings.HasPrefix(detail, " (")) &&
		!r.colored && !r.footer.idle:
		return blockSpinner
	}
	return blockReply
}

// isDeclined tells "User declined to answer questions" from a reply that merely opens with such words.
func (r *reader) isDeclined(words string) bool {
	return r.phrases.Interrupt.Open(words) && r.phrases.Declined.In(lex.Lower(words))
}
