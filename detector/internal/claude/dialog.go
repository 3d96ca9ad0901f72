package claude

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/internal/page"
	"github.com/panesense/panesense/detector/verdict"
)

func (r *reader) readDialog(behind *judge.Turn) *verdict.Dialog {
	dialog := &verdict.Dialog{Selected: r.dialog.selected, Options: make([]verdict.Option, len(r.dialog.options))}
	title := r.titleRow()
	if title >= 0 {
		dialog.Title = lex.Copy(r.Rows[title].Trimmed())
	}
	asks := r.asksUser(dialog.Title)
	for i := range dialog.Options {
		dialog.Options[i] = r.readOption(&r.dialog.options[i], asks)
	}
	if !asks && r.isForm(dialog.Title) {
		r.readForm(dialog, title)
		return dialog
	}
	question := r.questionRows(title)
	if !question.Empty() {
		dialog.Question = r.Sentence(r.Rows[question.From].Trimmed(), question)
	}
	dialog.Kind = r.dialogKind(dialog, asks, behind)
	if dialog.Kind != verdict.DialogQuestion && !strings.Contains(dialog.Question, "?") {
		question.From = r.dialog.head.To
		dialog.Question = ""
		if strings.HasSuffix(dialog.Title, "?") {
			dialog.Question = dialog.Title
		}
	}
	body := r.findBody(dialog, title, question.From)
	asked := r.readRequest(dialog.Kind, &body)
	dialog.Tool = asked.tool
	dialog.Subject = asked.subject
	dialog.SubjectTruncated = asked.subjectCut
	dialog.Detail = asked.detail
	dialog.DetailTruncated = asked.detailCut
	r.assignRoles(dialog)
	r.assignKeys(dialog)
	return dialog
}

// titleRow is the first row of text under the top edge, or -1.
func (r *reader) titleRow() int {
	// The first-run screens have the banner where other dialogs have an edge.
	if r.dialog.edge < 0 && !r.turn.underBanner && !r.hidesOnlyEdge() {
		return -1
	}
	for i := r.dialog.head.From; i < r.dialog.head.To; i++ {
		if row := &r.Rows[i]; !row.Blank() && !r.isEdge(row) && !r.isDivider(row) {
			return r.underPlanFile(i)
		}
	}
	return -1
}

// underPlanFile skips the path of the plan, which stands above a question's tabs in plan mode.
func (r *reader) underPlanFile(first int) int {
	for i := first + 1; i < r.dialog.head.To && r.phrases.PlanFile.Open(r.Rows[first].Trimmed()); i++ {
		if text := r.Rows[i].Trimmed(); r.glyphs.QuestionTab.Open(text) || r.phrases.DialogQuestion.Open(text) {
			return i
		}
	}
	return first
}

// questionRows is the paragraph right above the options.
func (r *reader) questionRows(title int) page.Span {
	head := r.dialog.head
	last := r.TextAbove(head.To)
	if len(r.dialog.options) == 0 || last < head.From {
		return page.Rows(head.To, head.To)
	}
	rows := page.Rows(last+1, last+1)
	for i := last; i >= head.From && (i != title || i == last); i-- {
		row := &r.Rows[i]
		if row.Blank() || r.isEdge(row) || r.isDivider(row) || strings.HasPrefix(row.Trimmed(), frameBottom) ||
			row.Indent > r.Rows[last].Indent+1 {
			break
		}
		rows.From = i
	}
	return rows
}

// asksUser reports the dialog with which Claude asks its own questions. Their words are arbitrary, so
// this is decided before any phrase is looked for.
func (r *reader) asksUser(title string) bool {
	if r.glyphs.QuestionTab.Open(title) || r.phrases.DialogQuestion.Open(title) {
		return true
	}
	return slices.ContainsFunc(r.dialog.options, func(option optionLayout) bool {
		_, label := r.glyphs.Checked.CutCheckbox(option.label)
		return r.phrases.OptionQuestion.Open(label)
	})
}

func (r *reader) dialogKind(dialog *verdict.Dialog, asks bool, behind *judge.Turn) verdict.DialogKind {
	if asks {
		return verdict.DialogQuestion
	}
	var labels strings.Builder
	allows, denies := false, false
	for _, option := range dialog.Options {
		labels.WriteString(option.Label + "\n" + option.Description + "\n")
		role := r.roleOf(option.Label)
		// A "Yes" that has become a text field still allows.
		allows = allows || role == verdict.RoleAllowOnce || r.phrases.OptionAllowAlways.OpenAsWords(option.Label)
		denies = denies || role == verdict.RoleDeny
	}
	heading, options := lex.Lower(dialog.Title+"\n"+dialog.Question), lex.Lower(labels.String())
	byCommand := r.openedByCommand(behind)
	// A permission names a command or a file, in its question and its options, and those can hold any phrase.
	asksLeave := allows && (r.phrases.DialogPermission.Open(dialog.Question) || r.phrases.DialogFile.Open(dialog.Title))
	switch p := r.phrases; {
	case p.DialogSetup.In(lex.Lower(dialog.Title)), r.dialog.signIn:
		return verdict.DialogSetup
	case p.DialogPlan.In(lex.Lower(dialog.Title)), r.dialog.cutPlan,
		!asksLeave && (p.DialogPlan.In(heading) || p.DialogPlan.In(options)),
		p.OptionFeedback.In(options) && !asksLeave:
		return verdict.DialogPlanApproval
	case asksLeave:
		return verdict.DialogPermission
	case p.DialogMenu.Open(dialog.Title):
		return verdict.DialogMenu
	case p.DialogUsageLimit.In(options):
		return verdict.DialogUsageLimit
	case !byCommand && (p.DialogSetup.In(heading) || p.DialogSetup.In(options)):
		return verdict.DialogSetup
	case allows && denies && !byCommand && (p.DialogPermission.In(r.headText()) || !p.OptionAllowAlways.OpenAsWords(options)):
		return verdict.DialogPermission
	case byCommand || !allows && !denies && r.looksLikePicker():
		return verdict.DialogMenu
	}
	return verdict.DialogOther
}

// openedByCommand reports that the turn behind the dialog is a command, and nothing else.
func (r *reader) openedByCommand(behind *judge.Turn) bool {
	return behind.Prompt != nil && isCommand(behind.Prompt.Head) && len(r.blocks) == 1
}

// looksLikePicker is for a picker whose command is not on screen. What Claude Code raises by itself has
// numbered options under a rule, and none of them is ticked as the current value.
func (r *reader) looksLikePicker() bool {
	d := &r.dialog
	if d.edge < 0 && r.hiddenRowsAt() >= 0 { // only a request is cut to fit its pane
		return false
	}
	return d.edge < 0 || !r.isRule(&r.Rows[d.edge]) || len(d.options) == 0 || d.options[0].number == 0 || d.ticked
}

func (r *reader) headText() lex.Lowered {
	return r.Lowered("", page.Rows(r.dialog.head.From-1, r.dialog.head.To))
}

func (r *reader) dialogOverlay(dialog *verdict.Dialog) verdict.Overlay {
	switch {
	case dialog.Kind != verdict.DialogMenu:
	case r.phrases.Search.Open(dialog.Title):
		return verdict.OverlaySearch
	case r.phrases.DialogHelp.In(r.headText()):
		return verdict.OverlayHelp
	}
	return ""
}
