package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
)

// dialogIsLive rules out a dialog that a reply quotes, one that a shell has written under, and the menus
// of other programs.
func (r *reader) dialogIsLive(options, hints page.Span, underTranscript bool) bool {
	d := &r.dialog
	for i := options.From; i < hints.From; i++ {
		row := &r.Rows[i]
		_, isOption := r.optionAt(i)
		if row.AtMargin() && !isOption && !r.isEdge(row) && !r.isDivider(row) && !strings.HasPrefix(row.Text, frameBottom) {
			return false
		}
	}
	if !r.hintsAreLast(hints) {
		return false
	}
	for _, option := range d.options {
		if r.phrases.OtherProgram.In(lex.Lower(option.label)) {
			return false
		}
	}
	hasEdge := d.edge >= 0 && (r.Rows[d.edge].Indent < bodyIndent || !underTranscript)
	// A tall panel pushes its hints off the screen, but only a dialog has an edge that is not a rule.
	ownEdge := hasEdge && r.glyphs.DialogEdge.Open(r.Rows[d.edge].Text) && !r.isRule(&r.Rows[d.edge]) && !d.head.Empty()
	switch {
	case len(d.options) == 0:
		return (!hints.Empty() || ownEdge) && r.isClaudesPanel(hasEdge, underTranscript)
	case hasEdge:
		return len(d.options) > 1 || !hints.Empty() || ownEdge || r.hasFamiliarTitle()
	case underTranscript: // a quote is indented by two columns or more
		return r.Rows[d.anchor].Indent < bodyIndent && (!hints.Empty() || r.Rows[d.anchor].Indent == 1)
	}
	return !hints.Empty() || len(d.options) > 1 && (d.options[0].number > 0 || d.inOneRow) && r.Rows[d.anchor].Indent > 0
}

// hasFamiliarTitle knows a picker or a form of which a small pane leaves one option and no key hints.
func (r *reader) hasFamiliarTitle() bool {
	title := r.Rows[r.TextBelow(r.dialog.edge, r.dialog.anchor)].Trimmed()
	return r.phrases.DialogMenu.Open(title) || r.phrases.DialogForm.Open(title)
}

// hintsAreLast tells a wrapped hint at the margin from a shell's row under the hints.
func (r *reader) hintsAreLast(hints page.Span) bool {
	if hints.Empty() {
		return true
	}
	for i := hints.From + 1; i < hints.To; i++ {
		if r.Rows[i].AtMargin() && !r.Rows[hints.From].AtMargin() {
			return false
		}
	}
	if hints.To-hints.From == 1 || !r.Rows[hints.From].AtMargin() {
		return true
	}
	text := r.Sentence(r.Rows[hints.From].Text, hints)
	last := lex.Lower(text[strings.LastIndex(text, "·")+1:])
	return r.phrases.DialogHint.End(last) == len(last)
}

// isClaudesPanel judges a dialog that shows key hints and no pointer. Claude Code indents its panels.
func (r *reader) isClaudesPanel(hasEdge, underTranscript bool) bool {
	if !hasEdge && underTranscript && !r.isCommandRow(r.dialog.rows.From-1) {
		return false
	}
	for i := r.dialog.head.From; i < r.dialog.rows.To; i++ {
		row := &r.Rows[i]
		if row.AtMargin() && !r.isEdge(row) && !r.isDivider(row) && !strings.HasPrefix(row.Text, frameBottom) &&
			(!hasEdge || !underTranscript) {
			return false
		}
	}
	return true
}

// isCommandRow reports a submitted slash command. Some draw their panel right under it, with no edge.
func (r *reader) isCommandRow(i int) bool {
	text, found := r.glyphs.Prompt.Cut(r.Rows[i].Text)
	return found && strings.HasPrefix(text, "/")
}

// findSignIn looks for the screens that wait for a browser. Their address is drawn at the margin, where it
// can be copied whole.
//
//	 Browser didn't open? Use the url below to sign in
//
//	https://claude.com/cai/oauth/authorize?code=true
//
//	 Paste code here if prompted >
func (r *reader) findSignIn(rows page.Span) bool {
	const tallestEnd = 10
	if len(r.dialog.options) > 0 {
		return false
	}
	// A row at the margin under those words is a shell's, unless an arrow shows that a small pane has cut the address.
	_, scrolls := r.cutScrollArrow(r.Rows[rows.To-1].Text)
	for i := rows.To - 1; i >= max(rows.From, rows.To-tallestEnd) && (scrolls || !r.Rows[i].AtMargin()); i-- {
		text, _ := r.glyphs.Spinner.Cut(r.Rows[i].Trimmed())
		if r.phrases.DialogSignIn.Open(text) && (r.dialog.edge >= 0 || r.Rows[i].Indent < bodyIndent) {
			r.dialog.anchor = i
			r.dialog.signIn = true
			return true
		}
	}
	return false
}

// dialogIsClaudes is for a dialog with no transcript above it. Many programs have a pointer and such key
// hints, so it needs Claude Code's edge, its name, or words that it is known to use.
func (r *reader) dialogIsClaudes() bool {
	const tallestBanner = 16
	d, p := &r.dialog, r.phrases
	for i := d.rows.From; i < d.rows.To; i++ {
		if count, _ := r.glyphs.OtherEdge.Run(r.Rows[i].Trimmed()); count >= shortestRule {
			return false
		}
	}
	if d.edge >= 0 || d.cutPlan || d.signIn || d.inOneRow || r.hiddenRowsAt() >= 0 || r.asksUser("") {
		return true
	}
	text := lex.Lower(r.Unwrapped(page.Rows(max(0, d.rows.From-tallestBanner), d.rows.To)))
	return p.Name.In(text) || p.DialogPermission.In(text) && len(d.options) > 0 || p.DialogPlan.In(text) || p.DialogSetup.In(text) ||
		p.DialogUsageLimit.In(text) || p.DialogHelp.In(text) || p.DialogOwnHint.In(text)
}
