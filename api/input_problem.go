package api

import (
	"cmp"
	"errors"
	"net/http"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
)

// inputAdvice is what to do about a reason, where that differs from what a caller who arms a turn should do.
var inputAdvice = map[detector.Reason]string{
	detector.ReasonActive:       "ask again with a longer wait, or interrupt that turn",
	detector.ReasonSettling:     "ask again with a longer wait",
	detector.ReasonArmed:        "ask again with a longer wait",
	detector.ReasonDraft:        "try again once that text has been submitted or erased",
	detector.ReasonStale:        "check the pane's source at /healthz",
	service.ReasonDialogChanged: "get the session, and judge the dialog that is open now",
	service.ReasonNotRunning:    "there is nothing to interrupt",
	service.ReasonKeysUnknown:   "do it in the pane itself",
	service.ReasonNotSeen:       "look at the pane before you try again",
	service.ReasonMixedPrompt:   "the agent may be acting on both texts, so look at the pane, and interrupt it if need be",
	service.ReasonPaneChanged:   "try again when nobody else is using the pane",
}

// inputProblem adds the advice, the reason and the step to an error of ask, answer or interrupt.
func inputProblem(err error) error {
	conflict := func(reason detector.Reason, step string) error {
		p := advisedProblem(http.StatusConflict, err, cmp.Or(inputAdvice[reason], cannotSendAdvice[reason]))
		p.Reason = reason
		p.Step = step
		return p
	}
	if stopped, ok := errors.AsType[*service.InputError](err); ok {
		return conflict(stopped.Reason, string(stopped.Step))
	}
	if busy, ok := errors.AsType[*service.CannotSendError](err); ok {
		return conflict(busy.Reason, "wait")
	}
	switch {
	case errors.Is(err, service.ErrBadInput):
		return advisedProblem(http.StatusUnprocessableEntity, err, "no key was sent")
	case errors.Is(err, service.ErrInputOff):
		return advisedProblem(http.StatusForbidden, err, "start the server with --allow-input")
	case errors.Is(err, service.ErrNotWatched):
		return advisedProblem(http.StatusConflict, err, "start the server with --tmux or --herdr, and use one of the sessions that it opens")
	}
	return err
}
