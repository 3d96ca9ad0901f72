package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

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
	until := cmd.Flags().String("until", "", "the `CONDITION`: can_send, dialog, attention or change (default can_send)")
	turnID := cmd.Flags().String("turn", "", "the `ID` of a turn to wait for, such as one that ask left at a dialog")
	w := newWaiter(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, panes []string) error { return w.wait(cmd.Context(), panes, *until, *turnID) }
	return cmd
}

func (w *waiter) wait(ctx context.Context, panes []string, until, turnID string) (err error) {
	condition := cmp.Or(service.Condition(until), service.UntilCanSend)
	if turnID != "" && (len(panes) != 1 || until != "") {
		return misuse("--turn takes one pane, and no --until")
	}
	if !slices.Contains([]service.Condition{service.UntilCanSend, service.UntilDialog, service.UntilAttention, service.UntilChange}, condition) {
		return misuse("--until is can_send, dialog, attention or change")
	}
	if w.server, err = w.connect(ctx, w.process); err != nil {
		return err
	}
	if turnID != "" {
		return w.waitTurn(ctx, panes[0], turnID)
	}
	ids, err := findPanes(ctx, w.server, panes, w.nextWait())
	if err != nil {
		return err
	}
	return w.waitAny(ctx, condition, ids)
}

func (w *waiter) waitTurn(ctx context.Context, pane, turnID string) error {
	id, err := findPaneOfTurn(ctx, w.server, pane)
	if err != nil {
		return err
	}
	hide := w.showProgress(ctx, w.patient, id)
	turn, err := w.server.WaitTurn(ctx, id, turnID, w.nextWait(), w.options()...)
	if err == nil {
		turn, err = w.waitOn(ctx, id, turn)
	}
	hide()
	if err != nil {
		return err
	}
	return w.report(ctx, id, &turn)
}

func (w *waiter) waitAny(ctx context.Context, until service.Condition, ids []string) error {
	hide := w.showProgress(ctx, w.patient && until == service.UntilCanSend, ids...)
	list, err := w.server.WaitAny(ctx, until, w.nextWait(), ids...)
	for err == nil && list.Wait == service.WaitTimeout && time.Now().Before(w.deadline) {
		list, err = w.server.WaitAny(ctx, until, w.nextWait(), ids...)
	}
	hide()
	if err != nil {
		return err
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
