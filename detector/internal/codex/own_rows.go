package codex

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/screen"
	"github.com/panesense/panesense/detector/verdict"
)

// hookKind knows the row of a hook, or is blockNone. One that blocks sends the model back to work, and any
// other leaves the turn as it is.
//
//   - Stop hook (blocked)        • Blocked by hook        ↳ Hook · Saved a checkpoint.
//     feedback: Run the tests      └ Run the tests
func (r *reader) hookKind(at int, text string) blockKind {
	row := &r.Rows[at]
	if r.styled && isReplyBullet(row) && r.glyphs.Bullet.Open(row.Text) {
		return blockNone
	}
	before, state, named := strings.Cut(text, " hook")
	event := strings.TrimPrefix(before, "Running ")
	named = named && !strings.Contains(event, " ") && (strings.HasPrefix(state, " (") && strings.HasSuffix(state, ")") || event != before && (state == "" || state[0] == ':'))
	switch listed := r.phrases.Hook.Open(text) && (r.styled || r.hasHanger(at) || !r.glyphs.Bullet.Open(row.Text)); {
	case !named && !listed:
		return blockNone
	case r.phrases.HookBlocked.In(lex.Lower(text)):
		return blockBlocked
	}
	return blockAside
}

// isReplyBullet reports the faint bullet that a reply shares only with notices and reasoning. Before a table,
// it also takes on the weight and the colour of the header.
func isReplyBullet(row *screen.Row) bool {
	style := row.LeadStyle()
	return style.Muted() && (!style.Has(screen.Bold) || style.FG.Tinted() && style.FG == row.StyleAt(len(row.Text)-1).FG)
}

// isNotice reports Codex's own words behind a reply's bullet. They are known, or end in a dark grey remark.
//
//   - Goal paused Objective: tidy every module
func (r *reader) isNotice(row *screen.Row, text string) bool {
	const darkGrey = 0x666666
	return r.phrases.Notice.Open(text) || row.StyleOf(text) == screen.Style{} && row.StyleAt(len(row.Text)-1).FG.RGB() == darkGrey
}

// opensGoal reports the notice under which Codex starts to work on a goal, with no prompt.
func (r *reader) opensGoal(row *screen.Row) bool {
	text, bulleted := r.glyphs.Bullet.Cut(row.Text)
	return bulleted && r.phrases.Goal.Open(text) && (!r.styled || row.StyleAt(len(row.Text)-1).Muted())
}

// isRecap reports the summary that Codex adds under a finished turn.
//
//	↳ Recap: The rename is finished.
func (r *reader) isRecap(at int) bool {
	row := &r.Rows[at]
	text, marked := r.glyphs.Queued.Cut(row.Trimmed())
	if !marked || at > 0 && !r.Rows[at-1].Blank() {
		return false
	}
	return r.styled && row.LeadStyle().Has(screen.Faint) || !r.styled && r.phrases.Recap.Open(text)
}

// aboveNumberedBanner skips a banner that leaves the box live, but takes a digit for its answer:
//
//	  Selected model usage exhausted
//
//	› 1. Notify owner
//
//	  Press a number to choose
func (r *reader) aboveNumberedBanner(end int) int {
	hint := r.textAbove(end)
	if hint < 0 || !r.phrases.BannerHint.Open(r.Rows[hint].Trimmed()) {
		return end
	}
	pointer := r.marginAbove(hint)
	if option, found := r.optionAt(max(pointer, 0)); !found || !option.pointed {
		return end
	}
	r.above.banner = judge.Overlay{Kind: verdict.OverlaySurvey, Row: hint}
	options := r.optionRows(pointer, hint)
	if title := r.textAbove(options.From); title >= 0 {
		if first := r.paragraph(title, page.Rows(0, options.From)).From; !r.Rows[first].AtMargin() {
			return first
		}
	}
	return options.From
}
