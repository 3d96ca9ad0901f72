package pi

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
)

// textIndent is where the transcript's text starts.
const textIndent = 1

// message is the rows between two gaps of more than one blank row.
//
// pi leaves one blank row between messages, and pads a prompt or a tool call with one more on each side. So a
// gap of three rows parts two padded messages, and a gap of two has a padded one on just one side.
type message struct {
	rows page.Span
	// gap counts the blank rows under it.
	gap  int
	form form
}

// form is how a message is set.
type form uint8

const (
	formUnknown form = iota
	formBare         // replies, thoughts, errors and notices
	formPadded       // a prompt or a tool call
	formFramed       // between two rules: a command that was typed after "!", or a help
	formBanner       // the top of the conversation
)

// cutMessages cuts the transcript that ends above a row, and finds each message's form. Unless it is to read
// all, it stops at a prompt that its background shows to be one.
func (r *reader) cutMessages(end int, all bool) {
	r.messages = r.messages[:0]
	for last := r.TextAbove(end); last >= 0; last = r.TextAbove(end) {
		m := r.messageEndingAt(last)
		m.gap, end = end-last-1, m.rows.From
		r.messages = append(r.messages, m)
		if m.form == formBanner || !all && r.isShaded(m.rows.From) && r.kindOfPadded(m.rows) == judge.Prompt {
			break
		}
	}
	slices.Reverse(r.messages)
	if m := r.messages; len(m) > 1 && m[0].form == formBanner && m[1].form == formUnknown && r.phrases.Warning.Open(r.Rows[m[1].rows.From].Trimmed()) {
		m[1].form = formBare
	}
	r.inferForms()
}

func (r *reader) messageEndingAt(last int) message {
	if r.isRule(last) {
		first := last - 1
		for r.Reaches(first) && !r.isRule(first) {
			first--
		}
		return message{rows: page.Rows(max(first, 0), last+1), form: formFramed}
	}
	for first := last; ; {
		if row := &r.Rows[first]; row.AtMargin() || r.phrases.Banner.Open(row.Trimmed()) {
			return message{rows: page.Rows(first, last+1), form: formBanner}
		}
		above := r.TextAbove(first)
		if above < 0 || r.isRule(above) || first-above > 2 && !r.goesOnOverGap(above, first) {
			rows := page.Rows(first, last+1)
			return message{rows: rows, form: r.evidentForm(rows)}
		}
		first = above
	}
}

// goesOnOverGap reports blank rows that belong to a message: in code, which is set further in, or on a background.
func (r *reader) goesOnOverGap(above, below int) bool {
	if r.isShaded(above) || r.isShaded(below) {
		for i := above + 1; i <= below; i++ {
			if r.Rows[i].StyleAt(0).BG == 0 || r.Rows[i].StyleAt(1).BG != r.Rows[above].LeadStyle().BG {
				return false
			}
		}
		return true
	}
	return r.Rows[below].Indent > textIndent || r.Rows[above].Indent > textIndent && strings.HasPrefix(r.Rows[below].Trimmed(), "```")
}

func (r *reader) isShaded(i int) bool { return r.Rows[i].LeadStyle().BG != 0 }

// evidentForm is the form that a message shows by itself.
func (r *reader) evidentForm(rows page.Span) form {
	switch first := r.Paragraph(rows.From, rows); {
	case r.isShaded(rows.From), r.endsWithToolTime(rows), r.styled && r.opensToolCall(rows.From):
		return formPadded
	case r.kindOfParagraph(first, false) != judge.Reply && !r.Rows[rows.From].LeadStyle().Muted(), r.isThought(first):
		return formBare
	}
	return formUnknown
}

// inferForms works the unknown forms out from the gaps, downwards and upwards. Where the two disagree, a gap
// was no border between messages, and the form stays unknown.
func (r *reader) inferForms() {
	if len(r.messages) == 0 {
		return
	}
	shaded := slices.ContainsFunc(r.messages, func(m message) bool { return m.form != formBanner && r.isShaded(m.rows.From) })
	// One blank row stands above the box. More are a padding, or the room that a short transcript leaves.
	if last := &r.messages[len(r.messages)-1]; last.form == formUnknown && last.gap == 1 {
		last.form = formBare
	}
	fromAbove := make([]form, len(r.messages))
	for i, m := range r.messages {
		if fromAbove[i] = m.form; m.form == formUnknown && i > 0 {
			fromAbove[i] = formAcross(r.messages[i-1].gap, fromAbove[i-1])
		}
	}
	fromBelow := formUnknown
	for i := range slices.Backward(r.messages) {
		switch m := &r.messages[i]; {
		case m.form != formUnknown:
			fromBelow = m.form
		case shaded:
			m.form = formBare
		case i == len(r.messages)-1:
			m.form = fromAbove[i]
		default:
			if fromBelow = formAcross(m.gap, fromBelow); fromBelow == formUnknown || fromAbove[i] == formUnknown || fromBelow == fromAbove[i] {
				m.form = max(fromBelow, fromAbove[i])
			}
		}
	}
}

// formAcross is the form of the message on the other side of a gap.
func formAcross(gap int, known form) form {
	switch {
	case gap > 2:
		return formPadded
	case known == formUnknown:
		return formUnknown
	case gap == 1, known == formPadded:
		return formBare
	}
	return formPadded
}
