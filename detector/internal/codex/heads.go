package codex

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
)

// opensTurn reports a submitted prompt, a command of shell mode, a goal, or the banner.
func (r *reader) opensTurn(at int) bool {
	row := &r.Rows[at]
	if r.box.bar {
		kind, _ := r.barHead(at)
		return kind == blockPrompt || kind == blockBanner
	}
	if !row.AtMargin() {
		return r.isBanner(at)
	}
	return r.isPrompt(row) || r.isBanner(at) || r.shellCommand(at) != "" || r.opensGoal(row)
}

// isPrompt is false for a box that a tall draft has pushed into the scrollback, whose marker is not faint.
func (r *reader) isPrompt(row *screen.Row) bool {
	return r.glyphs.Prompt.Open(row.Text) && row.LeadStyle().Attrs&(screen.Bold|screen.Faint) != screen.Bold
}

// isBanner knows both banners. The card of /status has the same words, set further in.
//
//	│ >_ OpenAI Codex (v0.139.0)   │         >_ OpenAI Codex (v0.177.3)
func (r *reader) isBanner(at int) bool {
	row := &r.Rows[at]
	if row.Indent == 0 {
		size := r.glyphs.Frame.Size(row.Text)
		return size > 0 && r.phrases.Banner.Open(strings.TrimPrefix(row.Text[size:], " "))
	}
	size := r.phrases.Banner.Size(row.Trimmed())
	if size == 0 || row.Indent != bodyIndent {
		return false
	}
	if r.styled {
		return row.StyleAt(row.Indent + size - 1).Has(screen.Bold)
	}
	above := r.marginAbove(at)
	return above < 0 || !r.glyphs.Bullet.Open(r.Rows[above].Text) && !r.glyphs.Prompt.Open(r.Rows[above].Text)
}

func (r *reader) shellCommand(at int) string {
	row := &r.Rows[at]
	text, bulleted := r.glyphs.Bullet.Cut(row.Text)
	if size := r.phrases.UserShell.Size(text); bulleted && size > 0 && r.hasHanger(at) && (!r.styled || row.StyleOf(text).Has(screen.Bold)) {
		return text[size:]
	}
	return ""
}

// head says what a row opens, or blockNone if it goes on with the open block.
func (r *reader) head(at int, turn page.Span, open *block) (kind blockKind, text string) {
	row, g := &r.Rows[at], r.glyphs
	if r.box.bar {
		if kind, text = r.barHead(at); kind != blockNone {
			return kind, text
		}
	}
	if at == turn.From && r.isBanner(at) {
		return blockBanner, ""
	}
	if row.Indent > 0 {
		return r.indentedHead(at, turn), row.Trimmed()
	}
	if text, found := g.Prompt.Cut(row.Text); found {
		if !r.isPrompt(row) {
			return blockAside, text
		}
		return blockPrompt, text
	}
	if text, found := g.Bullet.Cut(row.Text); found {
		return r.bulletHead(at, text)
	}
	if text, found := g.Spinner.Cut(row.Text); found {
		return r.spinnerHead(at, text)
	}
	if text, found := g.Stop.Cut(row.Text); found {
		return r.stopKind(text), text
	}
	if text, found := g.Warning.Cut(row.Text); found {
		if r.phrases.FailureWarning.Open(text) {
			return blockFailure, text
		}
		return blockAside, text
	}
	if text, found := g.Fold.Cut(row.Text); found {
		if r.phrases.End.Open(text) {
			return blockFolded, text
		}
		return blockTool, text
	}
	return r.bareHead(at, open)
}

// indentedHead knows the few rows of Codex's own that stand at a reply's indent. They are faint, and a reply
// that quotes them is not.
//
//   - It is fixed.
//     ▸ Ran make
//     └ Tip: Press ^t to open the full transcript.
//
//     Worked for 2s • 08:07
func (r *reader) indentedHead(at int, turn page.Span) blockKind {
	row := &r.Rows[at]
	text := row.Trimmed()
	hanging, hangs := r.glyphs.Hanger.Cut(text)
	switch {
	case hangs && r.phrases.Tip.Open(hanging) && r.looksOwn(row), r.isRecap(at):
		return blockAside
	case row.Indent > bodyIndent && r.glyphs.Fold.Open(text) && r.looksOwn(row):
		return blockTool
	case r.isEndRow(at, turn):
		return blockEnd
	}
	return blockNone
}

// bulletHead tells apart all that opens with a bullet. A reply's bullet is faint, and its words can be anything.
func (r *reader) bulletHead(at int, text string) (blockKind, string) {
	row := &r.Rows[at]
	words := row.StyleOf(text)
	if status, found := r.statusWords(at, text); found {
		return blockStatus, status
	}
	if kind := r.hookKind(at, text); kind != blockNone {
		return kind, text
	}
	switch command := r.shellCommand(at); {
	case command != "":
		return blockShell, command
	case r.phrases.Pending.Open(text):
		return blockPending, text
	case r.isTool(at, text):
		return blockTool, text
	case words.Has(screen.Italic) && words.Muted():
		return blockThought, text
	case r.opensGoal(row):
		return blockGoal, text
	case r.isNotice(row, text):
		return blockNotice, text
	case r.styled && !isReplyBullet(row) && row.LeadStyle() != screen.Style{}:
		return blockUnfamiliar, text
	}
	return blockReply, text
}

// spinnerHead reads a row whose bullet blinks: the status row, or a tool that runs.
func (r *reader) spinnerHead(at int, text string) (blockKind, string) {
	if status, found := r.statusWords(at, text); found {
		return blockStatus, status
	}
	if r.hookKind(at, text) != blockNone {
		return blockAside, text
	}
	if status, _, timed := cutTimer(text); timed || !r.isTool(at, text) && !r.phrases.Tool.OpenAsWords(text) {
		return blockStatus, status
	}
	return blockTool, text
}

func (r *reader) isTool(at int, text string) bool {
	row := &r.Rows[at]
	shaped := r.hasHanger(at) || strings.HasSuffix(text, ")") && strings.Contains(text, " (+")
	if !r.styled {
		asks := r.view == viewDialog && r.textAbove(r.dialog.head.From) == at && r.phrases.ToolAlone.Open(text)
		return asks || shaped && r.phrases.Tool.OpenAsWords(text)
	}
	return row.StyleOf(text).Has(screen.Bold) && (shaped || !row.LeadStyle().Muted() || r.phrases.ToolAlone.Open(text))
}

// hasHanger reports a row with a tool's command or output under it.
func (r *reader) hasHanger(at int) bool {
	if at+1 >= len(r.Rows) {
		return false
	}
	text, hangs := r.glyphs.Hanger.Cut(r.Rows[at+1].Trimmed())
	return hangs && !r.phrases.Tip.Open(text)
}

func (r *reader) stopKind(text string) blockKind {
	switch {
	case r.phrases.Interrupt.Open(text):
		return blockInterrupt
	case r.phrases.Refusal.In(lex.Lower(text)):
		return blockAside
	}
	return blockFailure
}

// bareHead reads a row at the margin with none of the common glyphs. A failure wraps to the margin, and so does
// any row that the terminal had to break.
func (r *reader) bareHead(at int, open *block) (blockKind, string) {
	row := &r.Rows[at]
	wraps := open != nil && open.rows.To == at
	if text, found := r.glyphs.Work.Cut(row.Text); found && !wraps {
		return cmp.Or(r.hookKind(at, text), blockTool), text
	}
	if status, timer, timed := cutTimer(row.Text); (timed || timer != "") && !wraps { // with animations off, it has no bullet
		return blockStatus, status
	}
	if _, words, _ := strings.Cut(row.Text, " "); r.phrases.Withheld.Open(words) && !wraps {
		return blockFailure, words
	}
	switch glyph, _ := utf8.DecodeRuneInString(row.Text); {
	case r.glyphs.Rule.Open(row.Text) && (!wraps || open.kind != blockRule):
		return blockRule, row.Text
	case wraps, r.box.bar && open != nil && !unicode.IsSymbol(glyph):
		return blockNone, ""
	case glyph == '/' && !strings.ContainsAny(row.Text[1:], "/ "):
		return blockEcho, row.Text
	case unicode.IsSymbol(glyph) && glyph > unicode.MaxASCII && !r.glyphs.Frame.Open(row.Text) && !lex.IsBraille(glyph):
		return blockUnfamiliar, row.Text
	}
	if r.textAbove(at) < 0 && !r.glyphs.Frame.Open(row.Text) {
		return blockStub, row.Text
	}
	return blockAside, row.Text
}
