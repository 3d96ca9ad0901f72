package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/service"
)

func waitCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wait [PANE...]",
		Short: "Wait for a dialog, a free pane or a turn's reply",
		Long: `Waits until a condition holds in one of the panes, or in any if none is named, and lists those in which it does.
With --turn, it waits for that turn of one pane, and prints its reply as ask does.
` + exitCodesHelp,
		Example: `  panesense wait --until dialog
  panesense wait --until can_send %3 %4
  panesense wait %3 --turn k3xq7rmw2b5ndy4h-1`,
	}
	until := cmd.Flags().String("until", "", "the `CONDITION`: dialog, can_send or change (default can_send)")
	turnID := cmd.Flags().String("turn", "", "the `ID` of a turn to wait for, such as one that ask left at a dialog")
	w := newWaiter(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, panes []string) error { return w.wait(cmd.Context(), panes, *until, *turnID) }
	return cmd
}

func (w *waiter) wait(ctx context.Context, ids []string, until, turnID string) error {
	for i, pane := range ids {
		ids[i] = sessionID(pane)
	}
	condition := cmp.Or(service.Condition(until), service.UntilCanSend)
	if turnID != "" && (len(ids) != 1 || until != "") {
		return misuse("--turn takes one pane, and no --until")
	}
	if condition != service.UntilDialog && condition != service.UntilCanSend && condition != service.UntilChange {
		return misuse("--until is dialog, can_send or change")
	}
	if err := w.connect(ctx, ids...); err != nil {
		return err
	}
	if turnID == "" {
		return w.waitAny(ctx, condition, ids)
	}
	hide := w.showProgress(ctx, ids[0])
	turn, err := w.server.WaitTurn(ctx, ids[0], turnID, w.nextWait())
	hide()
	if err != nil {
		return err
	}
	return w.finish(ctx, ids[0], turn)
}

func (w *waiter) waitAny(ctx context.Context, until service.Condition, ids []string) (err error) {
	var list client.List
	for again := true; again; again = list.Wait == service.WaitTimeout && time.Now().Before(w.deadline) {
		if list, err = w.server.WaitAny(ctx, until, w.nextWait(), ids...); err != nil {
			return err
		}
	}
	if w.asJSON {
		err = printJSON(w.stdout, list)
	} else if list.Wait == service.WaitMatched {
		err = printTable(w.stdout, list.Sessions)
	}
	switch list.Wait {
	case service.WaitMatched:
		return err
	case service.WaitTimeout:
		err = exit(exitTimeout, "%s did not come within %s; \"panesense ls\" shows what each pane does", until, w.timeout)
	default:
		err = fmt.Errorf("the wait ended as %s", list.Wait)
	}
	return errors.Join(err, sourceErrors(list))
}
