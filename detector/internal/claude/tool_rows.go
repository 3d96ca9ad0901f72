package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// hangsUnder reports a tool's output directly under the paragraph that starts at a row.
func (r *reader) hangsUnder(i int, turn page.Span) bool {
	const tallestCall = 12
	for next := i + 1; next < min(turn.To, i+tallestCall) && r.Rows[next].Indent > 0; next++ {
		if words, hangs := r.glyphs.Result.Cut(r.Rows[next].Trimmed()); hangs {
			return r.statusKind(words) == judge.Unknown && !r.phrases.Hook.In(lex.Lower(words))
		}
	}
	return false
}

// startsToolRows reports a tool that is drawn with no bullet: a summary, or a call whose bullet blinks.
func (r *reader) startsToolRows(i int, turn page.Span) bool {
	row := &r.Rows[i]
	if row.Indent != bodyIndent || i > turn.From && !r.Rows[i-1].Blank() {
		return false
	}
	if r.isToolSummary(row) {
		return true
	}
	if r.colored && row.LeadStyle().Has(screen.Bold) && looksLikeCall(row.Trimmed()) {
		return true
	}
	return !r.glyphs.Result.Open(row.Trimmed()) && r.hangsUnder(i, turn)
}

// runsCommand reports a shell tool's description, with its command under it, while its bullet has blinked off:
//
//	Building the project · 5s
//	⎿  $ make
func (r *reader) runsCommand(i int) bool {
	const tallestDescription = 4
	for next := i + 1; next < min(len(r.Rows), i+tallestDescription) && r.Rows[i-1].Blank() && !r.Rows[next].Blank(); next++ {
		if words, hangs := r.glyphs.Result.Cut(r.Rows[next].Trimmed()); hangs {
			return strings.HasPrefix(words, "$ ")
		}
	}
	return false
}

// isToolSummary reports a row such as "Read 2 files, ran 1 shell command".
func (r *reader) isToolSummary(row *screen.Row) bool {
	text := row.Trimmed()
	if text == "" || !lex.IsUpper(text[0]) || strings.HasSuffix(text, ".") {
		return false
	}
	if r.colored {
		style := row.LeadStyle()
		return style.Muted() && !style.Has(screen.Italic) && strings.ContainsAny(text, "0123456789")
	}
	if size := r.phrases.Thinking.Size(text); size > 0 {
		return size < len(text) && lex.IsDigit(text[size])
	}
	if !r.phrases.ToolVerb.Open(text) {
		return false
	}
	at := strings.IndexAny(text, "0123456789")
	if at < 0 {
		return false
	}
	_, noun, _ := lex.CutNumber(text[at:])
	return len(strings.Fields(text[:at])) <= 4 && !strings.HasSuffix(text, ":") &&
		r.phrases.ToolNoun.Open(strings.TrimPrefix(noun, " "))
}

// closesCall reports a bracket at the end of the paragraph that starts at a row, above whatever hangs under that.
func (r *reader) closesCall(i int, turn page.Span) bool {
	for end := r.Paragraph(i, turn).To; i+1 < end && !r.glyphs.Result.Open(r.Rows[i+1].Trimmed()); {
		i++
	}
	return strings.HasSuffix(r.Rows[i].Text, ")")
}

// looksLikeCall reports the start of "Bash(ls)" or "Web Search("go")".
func looksLikeCall(text string) bool {
	name, _, found := strings.Cut(text, "(")
	return found && name != "" && lex.IsUpper(name[0]) && !strings.HasSuffix(name, " ") && strings.Count(name, " ") <= 1
}
