package main

import (
	"context"
	"math"
	"strconv"
	"strings"

	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector/verdict"
)

const (
	answerHelp = `Usage: panesense answer [flags] PANE DIALOG_ID CHOICE...

Answers a dialog, and returns once it has closed. ls, wait and ask give its id. If another dialog is open by now, no
key is sent. A CHOICE is a role (allow_once, allow_always, deny or free_text), or the numbers of options from 1.
The server needs --allow-input.

Examples:
  panesense answer %3 k3xq7rmw2b5ndy4h-d1 allow_once
  panesense answer %3 k3xq7rmw2b5ndy4h-d2 1 3
  panesense answer %3 k3xq7rmw2b5ndy4h-d3 --text 'use Postgres'
`
	interruptHelp = `Usage: panesense interrupt [flags] PANE

Stops the turn that runs in a pane. With none running, it sends no key and exits with 1. The server needs --allow-input.
`
)

func answer(ctx context.Context, args []string, p *process) error {
	flags := newFlagSet("answer", answerHelp)
	to, asJSON := flags.remoteFlags(), flags.jsonFlag()
	text := flags.String("text", "", "the `TEXT` for an option that asks for some; alone, it chooses free_text")
	rest, err := flags.parse(args, p, math.MaxInt)
	if err != nil {
		return err
	}
	if len(rest) == 2 && *text != "" {
		rest = append(rest, string(verdict.RoleFreeText))
	}
	if len(rest) < 3 {
		return misuse("give a pane, its dialog's id and a choice, as in \"panesense answer %%3 DIALOG_ID allow_once\"; \"panesense ls\" shows the id")
	}
	choice := client.Choice{DialogID: rest[1], Text: *text}
	if choice.Role, choice.Options, err = parseChoice(rest[2:]); err != nil {
		return err
	}
	server, err := to.connect(ctx, p.getenv)
	if err != nil {
		return err
	}
	session, err := server.Answer(ctx, sessionID(rest[0]), choice)
	if err != nil || !*asJSON {
		return err
	}
	return printJSON(p.stdout, session)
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

func interrupt(ctx context.Context, args []string, p *process) error {
	flags := newFlagSet("interrupt", interruptHelp)
	to, asJSON := flags.remoteFlags(), flags.jsonFlag()
	panes, err := flags.parse(args, p, 1)
	if err != nil {
		return err
	}
	if len(panes) == 0 {
		return misuse("name a pane, as in \"panesense interrupt %%3\"")
	}
	server, err := to.connect(ctx, p.getenv)
	if err != nil {
		return err
	}
	session, err := server.Interrupt(ctx, sessionID(panes[0]))
	if err != nil || !*asJSON {
		return err
	}
	return printJSON(p.stdout, session)
}
