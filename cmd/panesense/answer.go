package main

import (
	"math"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

func answerCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "answer PANE DIALOG_ID CHOICE...", Args: takes(2, math.MaxInt),
		Short: "Answer a dialog",
		Long: `Answers a dialog, and returns once it has closed. ls, wait and ask give its id. If another dialog is open by now, no
key is sent. A CHOICE is a role (allow_once, allow_always, deny or free_text), or the numbers of options from 1.
The server needs --allow-input.`,
		Example: `  panesense answer %3 k3xq7rmw2b5ndy4h-d1 allow_once
  panesense answer %3 k3xq7rmw2b5ndy4h-d2 1 3
  panesense answer %3 k3xq7rmw2b5ndy4h-d3 --text 'use Postgres'`,
	}
	var choice client.Choice
	cmd.Flags().StringVar(&choice.Text, "text", "", "the `TEXT` for an option that asks for some; alone, it chooses free_text")
	c := newCaller(p, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if len(args) == 2 && choice.Text != "" {
			args = append(args, string(verdict.RoleFreeText))
		}
		choice.DialogID = args[1]
		if choice.Role, choice.Options, err = parseChoice(args[2:]); err != nil {
			return err
		}
		return c.act(cmd.Context(), args[0], func(id string) (service.Session, error) { return c.server.Answer(cmd.Context(), id, choice) })
	}
	return cmd
}

// parseChoice reads one role, or numbers with spaces or commas between. The server judges the role.
func parseChoice(args []string) (role verdict.Role, options []int, err error) {
	words := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
	for _, word := range words {
		if number, err := strconv.Atoi(word); err == nil {
			options = append(options, number)
		}
	}
	switch {
	case len(words) == 1 && len(options) == 0:
		return verdict.Role(words[0]), nil, nil
	case len(words) == 0 || len(options) < len(words):
		return "", nil, misuse("a choice is one role, such as allow_once, or the numbers of options; text goes after --text")
	}
	return "", options, nil
}
