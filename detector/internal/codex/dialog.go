package codex

import (
	"cmp"
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) readDialog(behind *turn) *verdict.Dialog {
	dialog := new(verdict.Dialog)
	dialog.Options, dialog.Selected = r.readOptions()
	body := r.readTitle(dialog)
	dialog.Kind = r.dialogKind(dialog, body)
	switch dialog.Kind {
	case verdict.DialogPermission:
		r.readPermission(dialog, body, behind.Last)
	case verdict.DialogPlanApproval:
		r.readPlan(dialog, behind.Reply)
	case verdict.DialogQuestion, verdict.DialogForm:
		dialog.Question = cmp.Or(r.Unwrapped(body), dialog.Question)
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
	return dialog
}

// readTitle returns the rest of the head. A title that asks something can wrap.
func (r *reader) readTitle(dialog *verdict.Dialog) (body page.Span) {
	head := r.dialog.head
	if !r.dialog.titled {
		return head
	}
	title, text := page.Row(head.From), r.afterBar(head.From)
	if r.phrases.DialogPermission.Open(text) {
		for whole := r.paragraph(head.From, head); title.To < whole.To && !strings.HasSuffix(r.Rows[title.To-1].Text, "?"); {
			title.To++
		}
	}
	text, _ = r.glyphs.SetupPointer.Cut(text)
	text, _, _ = strings.Cut(text, "   ") // a panel has more at the right
	dialog.Title = r.Sentence(text, title)
	if strings.HasSuffix(dialog.Title, "?") {
		dialog.Question = dialog.Title
	}
	return page.Rows(r.textFrom(page.Rows(title.To, head.To)), head.To)
}

func (r *reader) dialogKind(dialog *verdict.Dialog, body page.Span) verdict.DialogKind {
	offers := func(role verdict.Role, kind verdict.DialogKind) bool {
		return slices.ContainsFunc(dialog.Options, func(option verdict.Option) bool { return r.roleOf(option.Label, kind, true) == role })
	}
	switch p, title := r.phrases, dialog.Title; {
	case countsParts(p.DialogQuestion, title), r.Rows[r.dialog.anchor].Indent > 0 && offers(verdict.RoleFreeText, verdict.DialogQuestion),
		r.hasHint(page.Rows(r.dialog.options.To, r.dialog.rows.To), p.QuestionHint) && !r.dialog.options.Empty():
		return verdict.DialogQuestion
	case p.DialogPermission.Open(title), countsParts(p.DialogForm, title) && p.DialogTool.In(lex.Lower(r.Unwrapped(body))):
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
func (r *reader) readPlan(dialog *verdict.Dialog, plan *judge.Block) {
	dialog.DetailTruncated = true
	if plan != nil {
		dialog.Detail = r.Text(plan)
		if r.phrases.Plan.Equal(plan.Head) {
			dialog.Detail = r.lines("", plan.Rows)
			dialog.DetailTruncated = false
		}
	}
}
