package opencode

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

// footer is the rows under the box. They wrap in columns, so only the start of the first is in a fixed place.
//
//	/home/dev/demo                   160 (0%)  ctrl+p commands    idle
//	⬝⬝■■■■⬝⬝  esc interrupt           160 (0%)  ctrl+p commands    running
//	[⋯] Overloaded [retrying in 4s attempt #2]    esc interrupt    retrying, with animations off
type footer struct {
	rows  page.Span
	state footerState
	// familiar says that it holds a spinner or one of OpenCode's hints.
	familiar bool
	// retry is the message of a turn that waits to try again.
	retry string
}

type footerState uint8

const (
	footerMissing footerState = iota
	footerIdle
	footerBusy
	// footerStrange opens with a symbol that may be a new spinner.
	footerStrange
)

func (r *reader) readFooter(rows page.Span) footer {
	f := footer{rows: rows}
	if rows.Empty() {
		return f
	}
	for row := rows.From; row < rows.To && !f.familiar; row++ {
		text := r.lines[row].text
		if end := r.phrases.FooterHint.End(text); end >= 0 {
			f.familiar = true
			r.learnHint(row, r.hintStart(text, end))
		}
	}
	first := r.lines[rows.From].words()
	lead, _ := utf8.DecodeRuneInString(first)
	switch size := r.spinnerSize(first); {
	case size > 0:
		f.state = footerBusy
		if words := first[size+spaces(first[size:]):]; words != "" && !r.version2 && !r.phrases.Busy.OpenAsWords(words) {
			f.retry = r.retryMessage(rows, size)
		}
	case r.phrases.BusyHint.In(lex.Lower(first)):
		f.state = footerBusy
	case lead >= utf8.RuneSelf && !unicode.IsLetter(lead) && !strings.HasPrefix(first, lex.Ellipsis+"/"): // which opens a shortened path
		f.state = footerStrange
	default:
		f.state = footerIdle
	}
	f.familiar = f.familiar || f.state == footerBusy
	return f
}

// hintStart is where the hint that ends at an offset starts.
func (r *reader) hintStart(text string, end int) int {
	start := end
	for start > 0 && !r.phrases.FooterHint.Equal(text[start:end]) {
		start--
	}
	return start
}

// spinnerSize is the length of the spinner that starts the text. A long message leaves only its first cell.
func (r *reader) spinnerSize(text string) int {
	size := r.phrases.StillSpinner.Size(text)
	for step := r.glyphs.Busy.Size(text[size:]); step > 0; step = r.glyphs.Busy.Size(text[size:]) {
		size += step
	}
	return size
}

func (r *reader) retryMessage(rows page.Span, spinnerSize int) string {
	message := r.sentence(rows)[spinnerSize:]
	if end := strings.LastIndexByte(message, ']'); end >= 0 {
		message = message[:end+1]
	}
	// The spinner shows through the spaces of a message that is drawn over it.
	return lex.OneLine(strings.Map(func(char rune) rune {
		if r.glyphs.Busy.Open(string(char)) {
			return ' '
		}
		return char
	}, message))
}

// background reads "↓ 1 subagent · 2 shells".
func (r *reader) background() (work verdict.Background) {
	_, counts, _ := strings.Cut(r.sentence(r.footer.rows), "↓ ")
	for part := range strings.SplitSeq(counts, " "+dot+" ") {
		switch count, noun, _ := lex.CutNumber(part); {
		case r.phrases.BackgroundAgent.Open(noun):
			work.Agents = count
		case r.phrases.BackgroundShell.Open(noun):
			work.Shells = count
		}
	}
	work.Running = work.Agents+work.Shells > 0
	return work
}
