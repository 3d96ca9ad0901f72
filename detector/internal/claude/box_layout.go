package claude

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// shortestRule is how many rule glyphs a row starts with, at least. A label may follow: "─── ↑ 7 more ──".
const shortestRule = 3

// The corners and sides of the frames that old versions draw.
const (
	frameTop    = "╭"
	frameBottom = "╰"
	frameSide   = "│"
)

// boxLayout is where the input box is.
type boxLayout struct {
	rows page.Span // with its rules
	// body is the rows between the rules, without a frame or whatever is drawn to their right.
	body            []screen.Row
	textRow, textAt int // the first of them, and where the text starts in it
	width           int // in columns; 0 without rules
	// marked is false when a tall draft has scrolled its marker away.
	marked, oldMarker, shellMode bool
	// topCut says that the upper rule has scrolled off too, and all of the transcript with it.
	topCut  bool
	menu    verdict.Overlay // a completion menu above or below; "" if none
	menuRow int
}

func (b *boxLayout) firstLine() string { return b.body[0].Text[b.textAt:] }

// findBox looks for a live input box:
//
//	──────────────── session name ─
//	❯ the first row of its text
//	  more rows, always indented
//	───────────────────────────────
//	  the footer, also indented
//
// A row at the margin under the box was written by something else, so the box is dead.
func (r *reader) findBox() bool {
	const mostMenuRows = 60
	bottom, marginRows := len(r.Rows)-1, 0
	for ; r.Reaches(bottom); bottom-- {
		if row := &r.Rows[bottom]; row.AtMargin() && !r.isPanelPointer(row.Text) {
			if marginRows++; r.menuEntry(row.Text) == "" || marginRows > mostMenuRows {
				break
			}
		}
	}
	if bottom < 0 || !r.findRuledBox(bottom) && !r.findFramedBox(bottom) {
		return false
	}
	r.readFooter(page.Rows(bottom+1, len(r.Rows)))
	end := r.findMenu()
	if marginRows > 1 && r.box.menu == "" || r.isQuestionBetweenRules() {
		return false
	}
	r.colored = hasColor(r.Rows[r.box.rows.From].LeadStyle()) || hasColor(r.Rows[bottom].LeadStyle()) ||
		r.box.marked && hasColor(r.box.body[0].LeadStyle())
	r.findTurn(r.aboveSidePanel(r.aboveNotices(end)))
	r.findOtherConversation()
	return r.boxIsClaudes()
}

func (r *reader) isRule(row *screen.Row) bool {
	count, rest := r.glyphs.Rule.Run(row.Text)
	// A long session name leaves the rule only a glyph or two at each end.
	return count >= shortestRule || count > 0 && strings.HasPrefix(rest, " ") &&
		strings.HasSuffix(rest, " "+row.Text[:r.glyphs.Rule.Size(row.Text)])
}

func (r *reader) findRuledBox(bottom int) bool {
	if !r.isRule(&r.Rows[bottom]) {
		return false
	}
	first := bottom - 1
	for r.Reaches(first) && !r.Rows[first].AtMargin() {
		first--
	}
	r.box = boxLayout{}
	switch {
	case first < 0: // a draft that is taller than the pane
		r.box.topCut = true
		if first = r.TextBelow(-1, bottom); first == bottom {
			return false
		}
	case r.TextAbove(first) < 0 && r.readMarker(&r.Rows[first]): // taller by just its upper rule
		r.box.topCut = true
	case r.isRule(&r.Rows[first]):
		_, label := r.glyphs.Rule.Run(r.Rows[first].Text)
		if first++; first == bottom || !r.glyphs.Scroll.Open(strings.TrimSpace(label)) {
			return false
		}
	case !r.Reaches(first-1) || !r.isRule(&r.Rows[first-1]) || !r.readMarker(&r.Rows[first]):
		return false
	}
	r.box.rows = page.Rows(max(first-1, 0), bottom+1)
	r.box.body, r.box.textRow = r.Rows[first:bottom], first

	count, rest := r.glyphs.Rule.Run(r.Rows[bottom].Text)
	r.box.width = count
	if label := strings.TrimSpace(rest); r.glyphs.Scroll.Open(label) {
		r.box.width += lex.Width(rest)
	} else if label != "" {
		r.clipBox()
	}
	return true
}

// clipBox drops what is drawn to the right of the box, such as the companion sprite.
func (r *reader) clipBox() {
	body := make([]screen.Row, len(r.box.body))
	for i, row := range r.box.body {
		end, columns := 0, 0
		for end < len(row.Text) && columns < r.box.width {
			_, size := utf8.DecodeRuneInString(row.Text[end:])
			columns += lex.Width(row.Text[end : end+size])
			end += size
		}
		body[i] = row.Slice(0, end)
	}
	r.box.body = body
	r.box.textAt = min(r.box.textAt, len(body[0].Text))
}

// findFramedBox looks for the box from before 2.0:
//
//	╭──────────────╮
//	│ > its text   │
//	╰──────────────╯
func (r *reader) findFramedBox(bottom int) bool {
	if !strings.HasPrefix(r.Rows[bottom].Text, frameBottom) {
		return false
	}
	top := bottom - 1
	for r.Reaches(top) && strings.HasPrefix(r.Rows[top].Text, frameSide) {
		top--
	}
	if top < 0 || top == bottom-1 || !strings.HasPrefix(r.Rows[top].Text, frameTop) {
		return false
	}
	r.box = boxLayout{rows: page.Rows(top, bottom+1), textRow: top + 1, width: lex.Width(r.Rows[bottom].Text) - len("|  |")}
	for i := top + 1; i < bottom; i++ {
		r.box.body = append(r.box.body, unframe(&r.Rows[i], 1))
	}
	return r.readMarker(&r.box.body[0]) && (r.box.oldMarker || r.box.shellMode)
}

// unframe is a row without the sides of its frame, and without up to padding spaces after the left one.
func unframe(row *screen.Row, padding int) screen.Row {
	from := row.Indent + len(frameSide)
	for ; padding > 0 && strings.HasPrefix(row.Text[from:], " "); padding-- {
		from++
	}
	return row.Slice(from, max(from, len(strings.TrimSuffix(row.Text, frameSide))))
}

func (r *reader) readMarker(row *screen.Row) bool {
	for _, markers := range []*lex.Glyphs{&r.glyphs.Prompt, &r.glyphs.OldPrompt, &r.glyphs.ShellPrompt} {
		if text, found := markers.Cut(row.Text); found {
			r.box.marked = true
			r.box.textAt = len(row.Text) - len(text)
			r.box.oldMarker = markers == &r.glyphs.OldPrompt
			r.box.shellMode = markers == &r.glyphs.ShellPrompt
			return true
		}
	}
	return false
}

// isQuestionBetweenRules tells a question's options from a draft that is a numbered list: the
// options go on under the lower rule.
func (r *reader) isQuestionBetweenRules() bool {
	if _, _, numbered := cutOptionNumber(r.box.firstLine()); !numbered || r.footer.rows.Empty() || r.footer.familiar {
		return false
	}
	_, label, _ := cutOptionNumber(r.Rows[r.footer.rows.From].Trimmed())
	return r.phrases.OptionUnnumbered.Equal(label)
}

// aboveNotices skips the notices that the fullscreen renderer draws flush right on the rows above end.
func (r *reader) aboveNotices(end int) int {
	const rightMargin, deepIndent = 3, 12
	for touching := true; end > 0; end, touching = end-1, false {
		row := &r.Rows[end-1]
		if row.Indent < bodyIndent || !touching && row.Indent < deepIndent || r.isScrollPill(row) {
			break
		}
		hangs := r.glyphs.Result.Open(row.Trimmed()) || row.LeadStyle().BG != 0
		flushRight := len(row.Text) >= r.box.width-rightMargin && lex.Width(row.Text) >= r.box.width-rightMargin
		if hangs || !flushRight && row.Indent < r.box.width/2 {
			break
		}
	}
	return end
}

// boxIsClaudes tells Claude Code's box from the look-alikes of other agents.
func (r *reader) boxIsClaudes() bool {
	text := r.box.firstLine()
	switch {
	case r.box.topCut: // one rule shows little, so the footer must name the mode, and fit a draft
		return r.footer.mode != verdict.ModeUnknown && !r.footer.idle
	case r.phrases.OtherProgram.Open(text) && !r.turn.familiar:
		return false
	case r.footer.familiar:
		return true
	case r.footer.foreignIndent, r.hasForeignHint():
		return false
	case r.turn.familiar || r.turn.underBanner || r.box.menu != "":
		return true
	}
	return !r.box.oldMarker && (!r.footer.rows.Empty() || text != "")
}
