package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
)

// cutWaiting parts the transcript from the messages at its end that have not gone out. When version 1
// stops a turn they lose their badge, and go out with the next prompt.
func (r *reader) cutWaiting() (sent, waiting []block) {
	at := len(r.blocks)
	for at > 0 && r.blocks[at-1].kind == blockQueued {
		at--
	}
	first := at
	for first > 0 && r.blocks[first-1].kind == blockPrompt {
		first--
	}
	if r.version2 {
		for at > first && r.waitsToSteer(at-1) {
			at--
		}
	} else if first > 0 && !r.turnIsOpen() && r.blocks[first-1].kind == blockEnd && !r.blocks[first-1].ending.timed {
		at = first
	}
	return r.blocks[:at], r.blocks[at:]
}

// waitsToSteer reports a prompt under a running turn that has yet to take it in. Its bar is grey until then,
// and not in the agent's colour, as those of the box and of the turn's own prompt are.
func (r *reader) waitsToSteer(at int) bool {
	if at == 0 || !r.turnIsOpen() || r.blocks[at-1].ending.last != "" {
		return false
	}
	if !r.colors.known {
		return true
	}
	first := at
	for i := at - 1; i >= 0 && r.blocks[i].ending.last == ""; i-- {
		if r.blocks[i].kind == blockPrompt {
			first = i
		}
	}
	bar := r.barStyle(r.blocks[at].rows.From).FG
	return bar != r.barStyle(r.panel.From).FG && (first == at || bar != r.barStyle(r.blocks[first].rows.From).FG)
}

// cutQueueCount reads the panel in which version 2 shows the first of its queued messages:
//
//	┃  2 queued · then update the docs
func (r *reader) cutQueueCount(row int) (message string, found bool) {
	_, rest, counted := lex.CutNumber(r.lines[row].words())
	word, message, dotted := strings.Cut(rest, " "+dot+" ")
	return message, counted && dotted && r.phrases.Queued.Equal(strings.TrimSpace(word)) && !r.colors.isText(r.styleOf(row, message))
}

func (r *reader) waitingText(b *block) string {
	if message, counted := r.cutQueueCount(b.text.From); counted {
		return lex.Copy(message)
	}
	return r.asDrawn(b.text, panelIndent)
}
