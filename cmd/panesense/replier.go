package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

const exitCodesHelp = `
Exit codes:
  0  the agent's exact and whole reply, or the condition holds
  1  an error, such as no server        2  a mistake in the command line
  3  a dialog waits for an answer       4  the reply is printed, but is cut or was read off the screen
  5  the turn ended without success     6  the time ran out
  7  the reply is printed, but the agent took other prompts into the turn`

// replier is the way from a turn to output and an exit code, which ask, wait and reply share.
type replier struct {
	*caller
	takesRendered bool
	// waitFlags is those with which to go on waiting in the same way.
	waitFlags []string
}

func newReplier(p *process, cmd *cobra.Command) *replier {
	r := &replier{}
	cmd.Flags().BoolVar(&r.takesRendered, "rendered", false, "exit with 0 for a whole reply that was read off the screen, too")
	r.caller = newCaller(p, cmd)
	return r
}

// report prints a turn. Unless that has a flawless answer, its error has the exit code, and says what to do next.
func (r *replier) report(ctx context.Context, id string, turn *client.Turn) (err error) {
	if r.asJSON {
		err = printJSON(r.stdout, turn)
	} else if hasAnswer(turn) {
		err = printReply(r.stdout, turn.Response)
	}
	switch {
	case err != nil:
		return err
	case hasAnswer(turn):
		return flawOf(turn, r.takesRendered)
	}
	return r.explainNoAnswer(ctx, id, turn)
}

// hasAnswer is also true of a command that has run, as that is all that was asked for.
func hasAnswer(turn *client.Turn) bool {
	ended := turn.Wait == service.WaitMatched && !turn.Continues
	return ended && (turn.Result == service.ResultSuccess || turn.Result == service.ResultCommand)
}

// flawOf is the worst reason not to take a turn's answer as it stands, or nil.
func flawOf(turn *client.Turn, takesRendered bool) error {
	isRendered := turn.Result == service.ResultSuccess && turn.ResponseSource != service.ResponseFromAgent
	switch {
	case len(turn.JoinedPrompts) > 0:
		return exit(exitJoined, "the agent took other prompts into this turn, so the reply may answer those and not yours: %.200q", turn.JoinedPrompts)
	case turn.ResponseTruncated && isRendered:
		return exit(exitInexact, "some of the reply is missing, as the agent's record is out of reach and the screen never showed all of it")
	case turn.ResponseTruncated:
		return exit(exitInexact, "some of the reply is missing: the model stopped at its limit of tokens, or the reply is too long to keep")
	case isRendered && !takesRendered:
		return exit(exitInexact, "the reply was read off the screen, as the agent's record is out of reach, so its lines may be wrapped "+
			"and its Markdown gone. Add --rendered if that will do, or see \"panesense hooks --help\"")
	}
	return nil
}

func (r *replier) explainNoAnswer(ctx context.Context, id string, turn *client.Turn) error {
	words := append([]string{"wait", paneName(id), "--turn", turn.ID}, r.waitFlags...)
	if r.takesRendered {
		words = append(words, "--rendered")
	}
	resume := r.commandLine(words...)
	switch {
	case turn.Wait == service.WaitDialog:
		return exit(exitDialog, "the agent waits for an answer. Give it, and go on to the reply:\n  %s\n  %s", r.showDialog(ctx, id), resume)
	case turn.Wait == service.WaitTimeout && turn.Failure != nil:
		return exit(exitTimeout, "%s. The agent will go on by itself, so do not ask again. Wait on:\n  %s", oneLine(turn.Failure.Message), resume)
	case turn.Wait == service.WaitTimeout:
		return exit(exitTimeout, "there is no reply yet. Wait on, or stop the turn:\n  %s\n  %s", resume, r.commandLine("interrupt", paneName(id)))
	case hasFailed(turn):
		return exit(exitNoSuccess, "%s", failureOf(turn))
	}
	return fmt.Errorf("the wait ended as %s, with no reply yet. Look at the pane and the server, then wait on:\n  %s", turn.Wait, resume)
}

// hasFailed reports a turn that has no answer, and on which it is no use to wait.
func hasFailed(turn *client.Turn) bool {
	if turn.Continues {
		return turn.Wait == service.WaitMatched
	}
	return turn.State == service.TurnFinished && turn.Result != service.ResultSuccess && turn.Result != service.ResultCommand
}

func failureOf(turn *client.Turn) string {
	switch {
	case turn.Continues:
		return "the agent said that it would go on by itself, and no later turn with the answer is tied to this one yet. " +
			"Look at the pane: to ask again may do the work twice"
	case turn.Failure != nil:
		return fmt.Sprintf("the turn failed (%s): %s. Ask again once that is put right", turn.Failure.Kind, oneLine(turn.Failure.Message))
	}
	return fmt.Sprintf("the turn's result is %s, so it has no reply. Look at the pane before you ask again: some of the work may be done", turn.Result)
}

// showDialog prints a session's dialog beside the advice, and returns the command that answers it.
func (r *replier) showDialog(ctx context.Context, id string) string {
	session, err := r.server.Session(ctx, id)
	if err == nil && session.Verdict.Dialog != nil {
		printDialog(r.stderr, session.Verdict.Dialog)
	}
	return r.answerLine(id, cmp.Or(session.DialogID, "DIALOG_ID"))
}

func (r *replier) answerLine(id, dialogID string) string {
	return r.commandLine("answer", paneName(id), dialogID, "NUMBER")
}
