package track

import (
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/detector/agent"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
)

// Bounds on the reports that wait for their turn to finish. The oldest go first.
const (
	mostReports     = 32
	mostReportBytes = 4 * LongestText
)

// reports is what the agent's hooks have said, oldest first. A report never starts or ends a turn, and its
// text is used only where it is tied to one: a program that the agent runs inherits its hooks, and a daemon that
// several panes share sends all their reports to one.
type reports struct {
	list []report
	// lastTurn is the agent's id for the turn of the last reported prompt.
	lastTurn string
	hooks    hooks
	// hasUnseenCall is whether a call has been reported ahead of its dialog.
	hasUnseenCall bool
}

// hooks is whether the agent has hooks that report to this session.
type hooks uint8

const (
	hooksUnknown hooks = iota
	hooksHeard
	hooksSilent // its last success had no report
)

// areExpected reports whether a reply's report is worth waiting for. Only a caller at a watched pane gets its
// answer so soon that the first one can be late.
func (r reports) areExpected(habits *agent.Habits, isClose bool) bool {
	return r.hooks == hooksHeard || r.hooks == hooksUnknown && habits.ReportsLate && isClose
}

type report struct {
	Report
	// at is the time of the last frame before it.
	at time.Time
}

// isSubmit reports a prompt that has just been submitted. Some agents name the prompt with its reply too.
func isSubmit(told *Report) bool { return told.Prompt != "" && told.Response == "" }

// Report takes in what a hook of an agent has said. dialog is the one on the last frame, or nil.
func (t Tracker) Report(agent verdict.Agent, told Report, dialog *verdict.Dialog) Tracker {
	if agent != t.agent {
		return t
	}
	r := &t.reports
	if isSubmit(&told) {
		// A prompt that joins the queue is reported under the id of the turn that is running.
		if told.Turn == r.lastTurn {
			told.Turn = ""
		} else {
			r.lastTurn = told.Turn
		}
	}
	r.list = append(slices.Clip(r.list), report{told, t.lastAt})
	for len(r.list) > mostReports || r.size() > mostReportBytes {
		r.list = slices.Clone(r.list[1:])
	}
	r.hooks = hooksHeard
	if told.Call.Input != nil {
		t.hearCall(&told.Call, dialog)
	}
	return t
}

func (r reports) size() (size int) {
	for i := range r.list {
		told := &r.list[i]
		size += len(told.Prompt) + len(told.Response) + 3*len(told.Call.Input) // its drawn parts and its detail are copies
	}
	return size
}

// since drops the reports that no turn has come for.
func (r reports) since(at time.Time) reports {
	if len(r.list) > 0 {
		r.list = slices.DeleteFunc(slices.Clone(r.list), func(told report) bool { return told.at.Before(at) })
	}
	return r
}

func (r reports) prompts() (prompts []string) {
	for i := range r.list {
		if told := &r.list[i]; isSubmit(&told.Report) {
			prompts = append(prompts, told.Prompt)
		}
	}
	return prompts
}

func (r reports) calls() (calls []RecordedCall) {
	for i := range r.list {
		if call := r.list[i].Call; call.Input != nil {
			calls = append(calls, call)
		}
	}
	return calls
}

func (r reports) hasPrompt() bool { return len(r.prompts()) > 0 }

// onlyPromptIs reports that one prompt has been submitted since the arming, and that it is the wanted one.
func (r reports) onlyPromptIs(wanted string, habits *agent.Habits) bool {
	prompts := r.prompts()
	return len(prompts) == 1 && shown.Typed(wanted, prompts[0], false, habits)
}

// tellApart reports that a drawn prompt, which could be the wanted one, has been reported as another.
func (r reports) tellApart(wanted, drawn string, cut bool, habits *agent.Habits) (another bool) {
	for _, prompt := range r.prompts() {
		if shown.Typed(wanted, prompt, false, habits) {
			return false
		}
		another = another || shown.Prompt(prompt, drawn, cut, habits)
	}
	return another
}

// account is what the reports say of one turn.
type account struct {
	prompt, response string
	// promptAt and responseAt are their places in the list, or -1.
	promptAt, responseAt int
}

// about finds a turn's reports: the first prompt that agrees with it, and then the last reply that is tied to that.
// The agent's own ids tie it for certain. Without them it must read as the screen does.
func (r reports) about(turn *openTurn, habits *agent.Habits) account {
	found := account{promptAt: r.promptOf(turn, habits), responseAt: -1}
	var ids Report
	if found.promptAt >= 0 {
		ids = r.list[found.promptAt].Report
		found.prompt = ids.Prompt
	}
	if r.hasRival(&ids) {
		return found
	}
	drawn, cut := turn.response()
	for i, told := range slices.Backward(r.list) {
		if told.Response == "" || !canBeOne(told.Conversation, ids.Conversation) || !canBeOne(told.Turn, ids.Turn) {
			continue
		}
		hasItsIDs := ids.Turn != "" && told.Turn == ids.Turn
		isCertain := hasItsIDs && isSubmit(&ids) && turn.view.Ended
		if isCertain || hasItsIDs && shown.Reply(told.Response, drawn, cut) || shown.ReplyExactly(told.Response, drawn, cut) {
			found.response, found.responseAt = told.Response, i
			break
		}
	}
	return found
}

// hasRival reports that another conversation has had the same prompt.
func (r reports) hasRival(prompted *Report) bool {
	return prompted.Prompt != "" && slices.ContainsFunc(r.list, func(told report) bool {
		return told.Prompt == prompted.Prompt && !canBeOne(told.Conversation, prompted.Conversation)
	})
}

func (r reports) promptOf(turn *openTurn, habits *agent.Habits) int {
	return slices.IndexFunc(r.list, func(told report) bool {
		if turn.drawn != "" {
			return shown.Prompt(told.Prompt, turn.drawn, turn.drawnCut, habits)
		}
		return shown.Typed(turn.wanted, told.Prompt, false, habits)
	})
}

func canBeOne(id, other string) bool { return id == "" || other == "" || id == other }

// replyByID is the reply of a turn whose end no frame has caught. The agent's own ids must tie it to the
// prompt that was on screen, and if a reply had begun there, it must be the start of this one.
func (r reports) replyByID(turn *openTurn, begun block, habits *agent.Habits) string {
	at := r.promptOf(turn, habits)
	if at < 0 || r.list[at].Turn == "" || r.hasRival(&r.list[at].Report) {
		return ""
	}
	ids := &r.list[at]
	for _, told := range slices.Backward(r.list[at:]) {
		if told.Response != "" && told.Conversation == ids.Conversation && told.Turn == ids.Turn {
			if begun.isLast && !strings.Contains(shown.Words(told.Response), shown.Words(begun.text)) {
				return ""
			}
			return told.Response
		}
	}
	return ""
}

// after drops what a finished turn has used, and whatever of the same kind came before that.
func (r reports) after(used account, result service.TurnResult) reports {
	var kept []report
	for i, told := range r.list {
		if told.Response != "" && i > used.responseAt || isSubmit(&told.Report) && i > used.promptAt {
			kept = append(kept, told)
		}
	}
	r.list = kept
	if result == service.ResultSuccess && used.promptAt < 0 && used.responseAt < 0 {
		r.hooks = hooksSilent
	}
	return r
}
