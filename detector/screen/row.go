package screen

import (
	"iter"
	"math"
)

// Row is one line of a screen. Positions in it are byte offsets into Text.
type Row struct {
	// Text has no trailing spaces. It holds invalid UTF-8 if the capture did.
	Text string
	// Indent counts the leading spaces, and is 0 on a blank row.
	Indent int

	runs []run
}

// run is a style that holds from a byte offset until the next run.
type run struct {
	start int
	style Style
}

// Blank reports whether the row has no text.
func (r *Row) Blank() bool { return r.Text == "" }

// Trimmed is the text without its indent.
func (r *Row) Trimmed() string { return r.Text[r.Indent:] }

// StyleAt is the style at an offset, which may lie in the trailing spaces.
func (r *Row) StyleAt(offset int) Style {
	var style Style
	for _, run := range r.runs {
		if run.start > offset {
			break
		}
		style = run.style
	}
	return style
}

// Spans yields the text from an offset on, in pieces of one style.
func (r *Row) Spans(from int) iter.Seq2[string, Style] {
	return func(yield func(string, Style) bool) {
		for i, run := range r.runs {
			start, end := max(run.start, from), min(r.runEnd(i), len(r.Text))
			if start < end && !yield(r.Text[start:end], run.style) {
				return
			}
		}
	}
}

// ReverseFrom is the first offset from the given one on that is in reverse video, or -1. It may lie
// past the text: a drawn cursor is a reversed space, which tmux trims while it keeps the style.
func (r *Row) ReverseFrom(from int) int {
	for i, run := range r.runs {
		if run.style.Has(Reverse) && r.runEnd(i) > from {
			return max(run.start, from)
		}
	}
	return -1
}

// Slice is the row between two offsets, with its styles.
func (r *Row) Slice(from, to int) Row {
	part := Row{Text: trimSpaces(r.Text[from:to])}
	part.Indent = indentOf(part.Text)
	for i, whole := range r.runs {
		if r.runEnd(i) > from && whole.start <= to {
			part.runs = append(part.runs, run{max(0, whole.start-from), whole.style})
		}
	}
	return part
}

func (r *Row) runEnd(i int) int {
	if i+1 < len(r.runs) {
		return r.runs[i+1].start
	}
	return math.MaxInt
}

// AtMargin reports a row whose text starts in the first column.
func (r *Row) AtMargin() bool { return r.Indent == 0 && !r.Blank() }

// LeadStyle is the style with which the text starts, after its indent.
func (r *Row) LeadStyle() Style { return r.StyleAt(r.Indent) }

// StyleOf is the style with which a tail of the text starts.
func (r *Row) StyleOf(tail string) Style { return r.StyleAt(len(r.Text) - len(tail)) }

// Keeping is the row with no colours, and with only these attributes.
func (r *Row) Keeping(attrs Attr) Row {
	bare := Row{Text: r.Text, Indent: r.Indent, runs: make([]run, len(r.runs))}
	for i, each := range r.runs {
		bare.runs[i] = run{each.start, Style{Attrs: each.style.Attrs & attrs}}
	}
	return bare
}
