package api

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/input"
	"github.com/panesense/panesense/service/registry"
)

// inputAdvice is what to do about a reason, where that differs from what a caller who arms a turn should do.
var inputAdvice = map[verdict.Reason]string{
	verdict.ReasonActive:      "ask again with a longer wait, or interrupt that turn",
	verdict.ReasonSettling:    "ask again with a longer wait",
	verdict.ReasonArmed:       "ask again with a longer wait",
	verdict.ReasonDraft:       "try again once that text has been submitted, or clear it with dismiss",
	verdict.ReasonOverlay:     "dismiss closes it",
	verdict.ReasonShellMode:   "dismiss leaves it",
	input.ReasonAgentChanged:  "ask again if the prompt is meant for the new one too",
	verdict.ReasonStale:       "check the pane's source at /healthz",
	input.ReasonDialogChanged: "get the session, and judge the dialog that is open now",
	input.ReasonNotRunning:    "there is nothing to interrupt",
	input.ReasonKeysUnknown:   "do it in the pane itself",
	input.ReasonNotSeen:       "look at the pane before you try again",
	input.ReasonMixedPrompt:   "the agent may be acting on both texts, so look at the pane, and interrupt it if need be",
	input.ReasonPaneChanged:   "try again when nobody else is using the pane",
}

// inputProblem adds the advice, the reason and the step to an error of a route that sends keys.
func inputProblem(err error) error {
	conflict := func(reason verdict.Reason, step input.Step) error {
		p := advisedProblem(http.StatusConflict, err, cmp.Or(inputAdvice[reason], cannotSendAdvice[reason]))
		p.Reason = reason
		p.Step = step
		return p
	}
	if stopped, ok := errors.AsType[*input.Error](err); ok {
		return conflict(stopped.Reason, stopped.Step)
	}
	if busy, ok := errors.AsType[*registry.CannotSendError](err); ok {
		return conflict(busy.Reason, input.StepWait)
	}
	return err
}
