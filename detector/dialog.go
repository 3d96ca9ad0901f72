package detector

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

func (r *reader) readDialog(behind *outcome) *Dialog {
	dialog := &Dialog{Selected: r.dialog.selected, Options: make([]Option, len(r.dialog.options))}
	title := r.titleRow()
	if title >= 0 {
		dialog.Title = own(r.rows[title].Trimmed())
	}
	question := r.questionRows(title)
	if !question.empty() {
		dialog.Question = r.sentence(r.rows[question.from].Trimmed(), question)
	}
	asks := r.asksUser(dialog.Title)
	for i := range dialog.Options {
		dialog.Options[i] = r.readOption(&r.dialog.options[i], asks)
	}
	dialog.Kind = r.dialogKind(dialog, asks, behind)
	if dialog.Kind != DialogQuestion && !strings.Contains(dialog.Question, "?") {
		dialog.Question, question = "", span{r.dialog.head.to, r.dialog.head.to}
		if strings.HasSuffix(dialog.Title, "?") {
			dialog.Question = dialog.Title
		}
	}
	if dialog.Kind == DialogPermission {
		dialog.Subject, dialog.SubjectTruncated = r.subject(title, span{max(title+1, r.dialog.head.from), question.from})
	}
	r.assignRoles(dialog)
	r.assignKeys(dialog)
	dialog.Fingerprint = r.fingerprint(dialog)
	return dialog
}

// titleRow is the first row of text under the top edge, or -1.
func (r *reader) titleRow() int {
	// The first-run screens have the banner where other dialogs have an edge.
	if r.dialog.edge < 0 && !r.turn.underBanner {
		return -1
	}
	for i := r.dialog.head.from; i < r.dialog.head.to; i++ {
		if row := &r.rows[i]; !row.Blank() && !r.isEdge(row) && !r.isDivider(row) {
			return i
		}
	}
	return -1
}

// questionRows is the paragraph right above the options.
func (r *reader) questionRows(title int) span {
	head := r.dialog.head
	last := r.textAbove(head.to)
	if len(r.dialog.options) == 0 || last < head.from {
		return span{head.to, head.to}
	}
	rows := span{last + 1, last + 1}
	for i := last; i >= head.from && (i != title || i == last); i-- {
		row := &r.rows[i]
		if row.Blank() || r.isEdge(row) || r.isDivider(row) || strings.HasPrefix(row.Trimmed(), frameBottom) ||
			row.Indent > r.rows[last].Indent+1 {
			break
		}
		rows.from = i
	}
	return rows
}

// asksUser reports the dialog with which Claude asks its own questions. Their words are arbitrary, so
// this is decided before any phrase is looked for.
func (r *reader) asksUser(title string) bool {
	if r.glyphs.QuestionTab.open(title) || r.phrases.DialogQuestion.open(title) {
		return true
	}
	return slices.ContainsFunc(r.dialog.options, func(option optionLayout) bool {
		_, label := r.cutCheckbox(option.label)
		return r.phrases.OptionQuestion.open(label)
	})
}

func (r *reader) dialogKind(dialog *Dialog, asks bool, behind *outcome) DialogKind {
	if asks {
		return DialogQuestion
	}
	var labels strings.Builder
	allows, denies := false, false
	for _, option := range dialog.Options {
		labels.WriteString(option.Label + "\n" + option.Description + "\n")
		role := r.roleOf(option.Label)
		allows, denies = allows || role == RoleAllowOnce || role == RoleAllowAlways, denies || role == RoleDeny
	}
	heading, options := lower(dialog.Title+"\n"+dialog.Question), lower(labels.String())
	byCommand := r.openedByCommand(behind)
	// A permission names a command or a file, in its question and its options, and those can hold any phrase.
	asksLeave := allows && (r.phrases.DialogPermission.open(dialog.Question) || r.phrases.DialogFile.open(dialog.Title))
	switch p := r.phrases; {
	case p.DialogSetup.in(lower(dialog.Title)):
		return DialogSetup
	case p.DialogPlan.in(lower(dialog.Title)), !asksLeave && (p.DialogPlan.in(heading) || p.DialogPlan.in(options)),
		p.OptionFeedback.in(options) && !asksLeave:
		return DialogPlanApproval
	case asksLeave:
		return DialogPermission
	case p.DialogUsageLimit.in(options):
		return DialogUsageLimit
	case !byCommand && (p.DialogSetup.in(heading) || p.DialogSetup.in(options)):
		return DialogSetup
	case allows && denies && !byCommand && (p.DialogPermission.in(r.headText()) || !p.OptionAllowAlways.openAsWords(options)):
		return DialogPermission
	case byCommand || !allows && !denies && r.looksLikePicker():
		return DialogMenu
	}
	return DialogOther
}

// openedByCommand reports that the turn behind the dialog is a command, and nothing else.
func (r *reader) openedByCommand(behind *outcome) bool {
	return behind.prompt != nil && IsCommand(behind.prompt.text) && len(r.blocks) == 1
}

// looksLikePicker is for a picker whose command is not on screen. What Claude Code raises by itself has
// numbered options under a rule.
func (r *reader) looksLikePicker() bool {
	d := &r.dialog
	return d.edge < 0 || !r.isRule(&r.rows[d.edge]) || len(d.options) == 0 || d.options[0].number == 0
}

func (r *reader) headText() lowered {
	return lower(r.sentence("", span{r.dialog.head.from - 1, r.dialog.head.to}))
}

func (r *reader) dialogOverlay(dialog *Dialog) Overlay {
	switch {
	case dialog.Kind != DialogMenu:
	case r.phrases.Search.open(dialog.Title):
		return OverlaySearch
	case r.phrases.DialogHelp.in(r.headText()):
		return OverlayHelp
	}
	return OverlayNone
}

// fingerprint lets a caller check that the dialog it is about to answer is the one that it looked at.
// The hash is cryptographic because the agent chooses the subject.
func (r *reader) fingerprint(dialog *Dialog) string {
	const size = 16
	parts := []string{string(dialog.Kind), oneLine(dialog.Question), dialog.Subject}
	if dialog.Question == "" && dialog.Subject == "" {
		parts = append(parts, oneLine(dialog.Title))
	}
	for _, option := range dialog.Options {
		// A text field's label is whatever has been typed into it.
		if option.Role != RoleFreeText {
			parts = append(parts, oneLine(option.Label))
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:size])
}
