package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

func replyCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "reply PANE", Args: takes(1, 1),
		Short: "Print the reply of a pane's last finished turn",
		Long:  "Prints the reply of the last turn that has finished in a pane, whoever asked for it. It does not wait.\n" + exitCodesHelp,
		Example: `  panesense reply %3
  panesense reply %3 --full --turn k3xq7rmw2b5ndy4h-1`,
	}
	turnID := cmd.Flags().String("turn", "", "the `ID` of another turn")
	full := cmd.Flags().Bool("full", false, "print every block of the reply, and not just the last")
	r := newReplier(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return r.reply(cmd.Context(), args[0], *turnID, *full) }
	return cmd
}

func (r *replier) reply(ctx context.Context, pane, turnID string, full bool) (err error) {
	if r.server, err = r.connect(ctx, r.process); err != nil {
		return err
	}
	id, err := findPaneOfTurn(ctx, r.server, pane)
	if err != nil {
		return err
	}
	var turn client.Turn
	if turnID != "" {
		turn, err = r.server.Turn(ctx, id, turnID)
	} else {
		var isLatest bool
		if turn, isLatest, err = lastFinishedTurn(ctx, r.server, id); err == nil && !isLatest {
			fmt.Fprintln(r.stderr, "panesense reply: a later turn has not finished yet, so this is the one before it")
		}
	}
	if err != nil {
		return err
	}
	if full {
		turn.Response, turn.ResponseTruncated = turn.FullResponse, turn.FullResponseTruncated
		if turn.FullResponseRendered {
			turn.ResponseSource = service.ResponseFromScreen
		}
	}
	return r.report(ctx, id, &turn)
}

func lastFinishedTurn(ctx context.Context, server *client.Client, id string) (last client.Turn, isLatest bool, err error) {
	turns, err := server.Turns(ctx, id)
	if hasStatus(err, http.StatusNotFound) {
		return last, false, noPaneError(paneName(id))
	} else if err != nil {
		return last, false, err
	}
	for i, turn := range slices.Backward(turns) {
		if turn.State == service.TurnFinished {
			return client.Turn{Turn: turn, Wait: service.WaitMatched}, i == len(turns)-1, nil
		}
	}
	return last, false, fmt.Errorf("the server has seen no turn finish in %s: look at its screen", paneName(id))
}
