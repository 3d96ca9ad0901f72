package opencode

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/lex"
)

// settleByPlace corrects, in a capture without colour, what only its place tells from something else.
func (r *reader) settleByPlace() {
	for i := range r.blocks {
		b := &r.blocks[i]
		before, after := blockAside, blockAside
		if i > 0 {
			before = r.blocks[i-1].kind
		}
		if i+1 < len(r.blocks) {
			after = r.blocks[i+1].kind
		}
		switch b.kind {
		case blockEnd:
			// Only a summary's end is followed by more of the same turn. Any other is quoted.
			if !b.ending.summary && (after == blockReply || after == blockEnd) {
				b.kind = blockReply
			}
		case blockPrompt:
			if !r.version2 && r.isErrorByPlace(b, before, after) {
				b.kind = blockError
			}
		case blockReply:
			// A command that has not run is a tool's row only at the end of a turn that has not finished.
			if strings.HasPrefix(r.lines[b.rows.From].words(), "$ ") && after == blockEnd && !r.blocks[i+1].ending.timed {
				b.kind = blockTool
			}
		default:
		}
	}
}

// isErrorByPlace reports a panel that ends a turn which has begun. Under a prompt it could also be a
// second prompt that went out with the first, so there its words decide.
func (r *reader) isErrorByPlace(b *block, before, after blockKind) bool {
	running := after == blockEnd && r.turnIsOpen() && b == &r.blocks[len(r.blocks)-2]
	if running || after != blockEnd && after != blockPrompt {
		return false
	}
	switch before {
	case blockCompaction:
		return true
	case blockReply, blockThought, blockTool, blockPrompt:
		text := r.sentence(b.text)
		return r.phrases.Failure.In(lex.Lower(text)) || r.phrases.Aborted.Open(text) || before == blockReply && after == blockEnd
	default:
		return false
	}
}
