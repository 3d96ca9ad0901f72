package codex

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) readDialog() *verdict.Dialog {
	dialog := new(verdict.Dialog)
	dialog.Options, dialog.Selected = r.readOptions()
	body := r.readTitle(dialog)
	dialog.Kind = r.dialogKind(dialog, body)
	switch dialog.Kind {
	case verdict.DialogPermission:
		r.readPermission(dialog, body)
	case verdict.DialogPlanApproval:
		r.readPlan(dialog)
	case verdict.DialogQuestion, verdict.DialogForm:
		dialog.Question = lex.Sentence("", r.rows[body.from:body.to])
	default:
		dialog.Detail = r.body(body)
		if dialog.Question == "" {
			dialog.Question = firstQuestion(dialog.Detail)
		}
	}
	for i := range dialog.Options {
		option := &dialog.Options[i]
		option.Role = r.roleOf(option.Label, dialog.Kind, i == len(dialog.Options)-1)
		option.Keys = r.keysFor(dialog.Kind, option.Role, r.dialog.firstNumber+i, i+1-dialog.Selected)
	}
	if r.dialog.unfinished {
		agent.MarkUnfinished(dialog)
	}
	dialog.Fingerprint = agent.Fingerprint(dialog)
	return dialog
}

// readTitle returns the rest of the head. A title that asks something can wrap.
func (r *reader) readTitle(dialog *verdict.Dialog) (body span) {
	head := r.dialog.head
	if !r.dialog.titled {
		return head
	}
	title, text := span{head.from, head.from + 1}, r.afterBar(head.from)
	if r.phrases.DialogPermission.Open(text) {
		for whole := r.paragraph(head.from, head); title.to < whole.to && !strings.HasSuffix(r.rows[title.to-1].Text, "?"); {
			title.to++
		}
	}
	text, _ = r.glyphs.SetupPointer.Cut(text)
	text, _, _ = strings.Cut(text, "   ") // a panel has more at the right
	dialog.Title = r.sentence(text, title)
	if strings.HasSuffix(dialog.Title, "?") {
		dialog.Question = dialog.Title
	}
	return span{r.textFrom(span{title.to, head.to}), head.to}
}

func (r *reader) dialogKind(dialog *verdict.Dialog, body span) verdict.DialogKind {
	offers := func(role verdict.Role, kind verdict.DialogKind) bool {
		return slices.ContainsFunc(dialog.Options, func(option verdict.Option) bool { return r.roleOf(option.Label, kind, true) == role })
	}
	switch p, title := r.phrases, dialog.Title; {
	case countsParts(p.DialogQuestion, title), r.rows[r.dialog.anchor].Indent > 0 && offers(verdict.RoleFreeText, verdict.DialogQuestion):
		return verdict.DialogQuestion
	case p.DialogPermission.Open(title), countsParts(p.DialogForm, title) && p.DialogTool.In(r.lowered(body)):
		return verdict.DialogPermission
	case countsParts(p.DialogForm, title):
		return verdict.DialogForm
	case p.DialogPlan.Open(title):
		return verdict.DialogPlanApproval
	case p.DialogUsageLimit.Open(title):
		return verdict.DialogUsageLimit
	case offers(verdict.RoleAllowOnce, verdict.DialogOther) && offers(verdict.RoleDeny, verdict.DialogOther):
		return verdict.DialogPermission
	case r.dialog.setup:
		return verdict.DialogSetup
	case offers(verdict.RoleAllowAlways, verdict.DialogOther):
		return verdict.DialogOther
	}
	return verdict.DialogMenu
}

// firstQuestion is the first paragraph's opening sentence that asks something.
func firstQuestion(text string) string {
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		if question, _, asks := strings.Cut(paragraph, "?"); asks && !strings.Contains(question, ". ") && !strings.Contains(question, "://") {
			return lex.OneLine(question) + "?"
		}
	}
	return ""
}

// readPlan takes the plan from the transcript, where Codex has printed it.
func (r *reader) readPlan(dialog *verdict.Dialog) {
	dialog.DetailTruncated = true
	if plan := r.found.outcome.reply; plan != nil {
		dialog.Detail = r.blockText(plan)
		if r.phrases.Plan.Equal(plan.text) {
			dialog.Detail = r.lines("", plan.rows)
			dialog.DetailTruncated = false
		}
	}
}
