package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// actsOnTerminal is true of a character that could move the cursor, start an escape or reorder a line.
func actsOnTerminal(char rune) bool {
	return unicode.IsControl(char) && char != '\n' && char != '\t' || unicode.Is(unicode.Bidi_Control, char)
}

// inert keeps a pane's text text when a terminal shows it.
func inert(text string) string {
	return strings.Map(func(char rune) rune {
		if actsOnTerminal(char) {
			return unicode.ReplacementChar
		}
		return char
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// oneLine is inert text for a table's cell.
func oneLine(text string) string { return strings.Join(strings.Fields(inert(text)), " ") }

// excerpt is the start of a text, on one line.
func excerpt(text string) string { return ansi.Truncate(oneLine(text), 80, "…") }

// printJSON also escapes the characters that JSON allows and a terminal obeys.
func printJSON(out io.Writer, value any) error { return printIndented(out, value, "  ") }

// printIndented prints one line if there is no indent.
func printIndented(out io.Writer, value any, indent string) error {
	var encoded, escaped bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", indent)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	for _, char := range encoded.String() {
		if actsOnTerminal(char) {
			fmt.Fprintf(&escaped, `\u%04x`, char)
		} else {
			escaped.WriteRune(char)
		}
	}
	_, err := escaped.WriteTo(out)
	return err
}

// printReply writes a reply byte for byte to a program, and ends its last line.
func printReply(out io.Writer, reply string) error {
	if isTerminal(out) {
		reply = inert(reply)
	}
	if reply != "" && !strings.HasSuffix(reply, "\n") {
		reply += "\n"
	}
	_, err := io.WriteString(out, reply)
	return err
}

func printTable(out io.Writer, sessions []service.Session) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "PANE\tAGENT\tSTATE\tDIRECTORY\tNAME\tREPLIES\tNEEDS\tDIALOG\tASKS")
	for _, session := range sessions {
		var asks string
		if dialog := session.Verdict.Dialog; dialog != nil {
			asks = excerpt(summaryOf(dialog))
		}
		pane, attention := cmp.Or(session.Pane, &service.Location{}), cmp.Or(session.Attention, &service.Attention{})
		cells := []string{
			paneName(session.ID), string(session.Verdict.Agent), stateOf(&session), pane.Directory, pane.Name,
			string(session.ReplySource), string(attention.Reason), session.DialogID, asks,
		}
		for i, cell := range cells {
			cells[i] = cmp.Or(oneLine(cell), "-")
		}
		fmt.Fprintln(table, strings.Join(cells, "\t"))
	}
	return table.Flush()
}

// stateOf is one word for what a pane does. It is "ready" only if a prompt can be sent.
func stateOf(session *service.Session) string {
	switch v := &session.Verdict; {
	case session.Stale:
		return "stale"
	case v.CanSend:
		return "ready"
	case v.CannotSendReason == verdict.ReasonNoAgent:
		return "no_agent"
	case v.CannotSendReason == verdict.ReasonActive && v.Turn.Activity != verdict.ActivityNone:
		return string(v.Turn.Activity)
	default:
		return string(v.CannotSendReason)
	}
}

func summaryOf(dialog *verdict.Dialog) string {
	if dialog.Subject == "" {
		return cmp.Or(dialog.Question, dialog.Title, string(dialog.Kind))
	}
	return cmp.Or(dialog.Tool, dialog.Title, string(dialog.Kind)) + ": " + dialog.Subject + cutMark(dialog.SubjectTruncated)
}

func cutMark(isCut bool) string {
	if isCut {
		return " [some of this is hidden]"
	}
	return ""
}

// printDialog shows all that a person would judge a dialog by. A bar sets the pane's text apart from the options.
func printDialog(out io.Writer, dialog *verdict.Dialog) {
	tool := dialog.Tool
	if strings.Contains(dialog.Title, tool) {
		tool = ""
	}
	for _, part := range []string{
		dialog.Title, tool, dialog.Subject + cutMark(dialog.SubjectTruncated), dialog.Detail + cutMark(dialog.DetailTruncated), dialog.Question,
	} {
		for line := range strings.Lines(inert(part)) {
			fmt.Fprintln(out, "│", strings.TrimSuffix(line, "\n"))
		}
	}
	for i, option := range dialog.Options {
		line := fmt.Sprintf("%d. %s", i+1, option.Label)
		if option.Role != verdict.RoleOther {
			line += " (" + string(option.Role) + ")"
		}
		if option.Description != "" {
			line += ": " + option.Description
		}
		fmt.Fprintln(out, " ", oneLine(line))
	}
}
