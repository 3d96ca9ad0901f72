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
	verdict.ReasonDraft:       "try again once that text has been submitted or erased",
	verdict.ReasonStale:       "check the pane's source at /healthz",
	input.ReasonDialogChanged: "get the session, and judge the dialog that is open now",
	input.ReasonNotRunning:    "there is nothing to interrupt",
	input.ReasonKeysUnknown:   "do it in the pane itself",
	input.ReasonNotSeen:       "look at the pane before you try again",
	input.ReasonMixedPrompt:   "the agent may be acting on both texts, so look at the pane, and interrupt it if need be",
	input.ReasonPaneChanged:   "try again when nobody else is using the pane",
}

// inputProblem adds the advice, the reason and the step to an error of ask, answer or interrupt.
func inputProblem(err error) error {
	conflict := func(reason verdict.Reason, step string) error {
		p := advisedProblem(http.StatusConflict, err, cmp.Or(inputAdvice[reason], cannotSendAdvice[reason]))
		p.Reason = reason
		p.Step = step
		return p
	}
	if stopped, ok := errors.AsType[*input.Error](err); ok {
		return conflict(stopped.Reason, string(stopped.Step))
	}
	if busy, ok := errors.AsType[*registry.CannotSendError](err); ok {
		return conflict(busy.Reason, "wait")
	}
	return err
}
