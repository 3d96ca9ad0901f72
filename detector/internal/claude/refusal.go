package claude

import "strings"

// isRefusal reports the notice of a hook that has refused a prompt. The prompt is drawn nowhere else, so
// the notice starts a turn of its own:
//
//	∷ UserPromptSubmit operation blocked by hook:
//	  [./check.sh]: No secrets
//
//	  Original prompt: print the secret
func (r *reader) isRefusal(i int) bool {
	row := &r.rows[i]
	words, found := r.glyphs.Status.Cut(row.Text)
	if !found {
		words, found = r.glyphs.Reply.Cut(row.Text)
		found = found && (!hasColor(leadStyle(row)) || painted(leadStyle(row)))
	}
	return found && r.phrases.Refusal.Open(r.unwrapped(i, words))
}

// splitRefusal parts a refusal into its prompt, and a failure with the hook's words.
func (r *reader) splitRefusal(notice block) []block {
	notice.kind = blockFailure
	at := r.refusedPromptRow(notice.rows)
	if at < 0 {
		return []block{notice}
	}
	prompt := r.refusedPrompt(span{at, notice.rows.to})
	if at > notice.rows.from {
		notice.rows.to = at
	}
	return []block{prompt, notice}
}

// refusedPromptRow is the row at which a refusal quotes its prompt, or -1.
func (r *reader) refusedPromptRow(rows span) int {
	for i := rows.from; i < rows.to; i++ {
		if row := &r.rows[i]; row.Indent == bodyIndent && r.phrases.RefusedPrompt.Open(row.Trimmed()) {
			return i
		}
	}
	return -1
}

func (r *reader) refusedPrompt(rows span) block {
	text := r.rows[rows.from].Trimmed()
	return block{blockPrompt, rows, strings.TrimLeft(text[r.phrases.RefusedPrompt.Size(text):], " ")}
}
