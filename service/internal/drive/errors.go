package drive

import (
	"errors"
	"fmt"
	"slices"

	"github.com/panesense/panesense/detector/verdict"
)

// Step is a part of an act.
type Step string

// The steps.
const (
	StepWait      Step = "wait"
	StepProbe     Step = "probe"
	StepPaste     Step = "paste"
	StepSubmit    Step = "submit"
	StepChoose    Step = "choose"
	StepType      Step = "type"
	StepConfirm   Step = "confirm"
	StepInterrupt Step = "interrupt"
	StepDismiss   Step = "dismiss"
	StepClear     Step = "clear"
)

// The reasons that only input gives. Any reason why a prompt cannot be sent can stop it, too.
const (
	ReasonDialogChanged verdict.Reason = "dialog_changed"
	ReasonNotRunning    verdict.Reason = "not_running"
	ReasonKeysUnknown   verdict.Reason = "keys_unknown"
	ReasonNotSeen       verdict.Reason = "not_seen"
	ReasonMixedPrompt   verdict.Reason = "mixed_prompt"
	ReasonAgentChanged  verdict.Reason = "agent_changed"
	ReasonPaneChanged   verdict.Reason = "pane_changed"
)

var (
	// ErrInvalid is behind any error of the request itself. No key has been sent.
	ErrInvalid = errors.New("cannot be typed")
	// ErrGone is what Look gives once the pane or its agent is no more.
	ErrGone = errors.New("the pane or its agent is gone")
	// ErrReplaced is for a pane that has been started afresh, or in which another run of an agent has begun.
	ErrReplaced = errors.New("another agent has taken the pane since the call began")
	// ErrDeaf is for an agent that is stopped, or whose terminal would keep the keys for whoever reads next.
	ErrDeaf = errors.New("the screen shows an agent, but none is seen to be reading the keys")
	// ErrAbandoned is for a shutdown that can wait no longer.
	ErrAbandoned = errors.New("panesense is shutting down")
	// ErrDiverted is what Paste and Press give when the terminal would keep the keys, or copy them elsewhere.
	ErrDiverted = errors.New("keys would not reach the agent alone, as in tmux's copy mode, with synchronized panes, or while a read-only client is attached")
)

// Error is an act that was refused or stopped. It never holds a prompt, or text from the pane.
type Error struct {
	Step   Step
	Reason verdict.Reason
	// TextLeft says that some of what was typed could not be taken back, and may still be in the pane.
	TextLeft bool

	what string
}

func (e *Error) Error() string {
	text := fmt.Sprintf("stopped at the step %s (%s): %s", e.Step, e.Reason, e.what)
	if e.TextLeft {
		text += ", and what was typed may still be in the pane"
	}
	return text
}

// Mixed is the error for an Enter that started some other turn than the prompt's own.
func Mixed() *Error {
	return failure(StepSubmit, ReasonMixedPrompt, "a turn has started whose prompt is not just this one, so someone typed at the same moment")
}

// refusal is the error for a pane in which an act cannot start.
func refusal(reason verdict.Reason, what string) *Error { return failure(StepWait, reason, what) }

func failure(step Step, reason verdict.Reason, what string) *Error {
	return &Error{Step: step, Reason: reason, what: what}
}

func invalid(subject, why string) error { return fmt.Errorf("%s %w: %s", subject, ErrInvalid, why) }

func isGone(err error) bool { return errors.Is(err, ErrGone) || errors.Is(err, ErrReplaced) }

func isFinal(err error) bool { return isGone(err) || errors.Is(err, ErrAbandoned) }

func sourceFailure(step Step, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrReplaced):
		return failure(step, ReasonAgentChanged, ErrReplaced.Error())
	case errors.Is(err, ErrDeaf):
		return failure(step, verdict.ReasonNotListening, ErrDeaf.Error())
	case errors.Is(err, ErrGone):
		return failure(step, verdict.ReasonNoAgent, ErrGone.Error())
	case errors.Is(err, ErrDiverted):
		return failure(step, verdict.ReasonOverlay, ErrDiverted.Error())
	}
	return failure(step, verdict.ReasonStale, "the pane's source failed: "+err.Error())
}

func dialogChanged(step Step) *Error {
	return failure(step, ReasonDialogChanged, "that dialog is no longer open")
}

func keysUnknown(step Step, to string) *Error {
	return failure(step, ReasonKeysUnknown, "it is not sure which keys "+to)
}

func hasReason(err error, reasons ...verdict.Reason) bool {
	stopped, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(reasons, stopped.Reason)
}

// sentNothing reports the error of a write that was refused.
func sentNothing(err error) bool {
	return hasReason(err, verdict.ReasonOverlay, verdict.ReasonNoAgent, verdict.ReasonNotListening, ReasonAgentChanged)
}

// leaving marks err for a take-back that has failed.
func leaving(err error, textLeft bool) error {
	if stopped, ok := errors.AsType[*Error](err); ok {
		stopped.TextLeft = textLeft
	}
	return err
}
