package claude

import (
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/page"
)

// opensRefusal reports the notice of a hook that has refused a prompt. The prompt is drawn nowhere else, so
// the notice starts a turn of its own:
//
//	∷ UserPromptSubmit operation blocked by hook:
//	  [./check.sh]: No secrets
//
//	  Original prompt: print the secret
func (r *reader) opensRefusal(i int) bool {
	row := &r.Rows[i]
	words, found := r.glyphs.Status.Cut(row.Text)
	if !found {
		words, found = r.glyphs.Reply.Cut(row.Text)
		found = found && (!hasColor(row.LeadStyle()) || painted(row.LeadStyle()))
	}
	return found && r.phrases.Refusal.Open(r.unwrapped(i, words))
}

// isRefusal goes by this: Claude Code can go on after any other failure.
func isRefusal(b *judge.Block) bool { return b.Kind == judge.Failure && b.Final }

// splitRefusal parts a refusal into its prompt, and a failure with the hook's words.
func (r *reader) splitRefusal(notice judge.Block) []judge.Block {
	at := r.refusedPromptRow(notice.Rows)
	if at < 0 {
		return []judge.Block{notice}
	}
	prompt := r.refusedPrompt(page.Rows(at, notice.Rows.To))
	if at > notice.Rows.From {
		notice.Rows.To = at
	}
	return []judge.Block{prompt, notice}
}

// refusedPromptRow is the row at which a refusal quotes its prompt, or -1.
func (r *reader) refusedPromptRow(rows page.Span) int {
	for i := rows.From; i < rows.To; i++ {
		if row := &r.Rows[i]; row.Indent == bodyIndent && r.phrases.RefusedPrompt.Open(row.Trimmed()) {
			return i
		}
	}
	return -1
}

func (r *reader) refusedPrompt(rows page.Span) judge.Block {
	text := r.Rows[rows.From].Trimmed()
	return judge.Block{Kind: judge.Prompt, Rows: rows, Head: strings.TrimLeft(text[r.phrases.RefusedPrompt.Size(text):], " ")}
}
