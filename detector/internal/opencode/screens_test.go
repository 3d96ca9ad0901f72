package opencode_test

import "strings"

// The colours of a made-up theme. Every row starts on the page's background.
const (
	page   = "\x1b[0;38;2;255;255;255;48;2;10;10;10m"
	text   = "\x1b[38;2;230;230;230m"
	muted  = "\x1b[38;2;130;130;130m"
	bright = "\x1b[38;2;90;150;240m"
	red    = "\x1b[38;2;220;100;110m"
	unlit  = "\x1b[38;2;10;10;10m"
)

const (
	idle = page + "   " + muted + "/home/dev/demo       " + text + "ctrl+p " + muted + "commands\n"
	busy = page + "   " + bright + "⬝⬝■■■■⬝⬝  " + text + "esc " + muted + "interrupt\n"
)

// prefixed puts the same start before each line.
func prefixed(start, lines string) string {
	return start + strings.ReplaceAll(lines, "\n", "\n"+start) + "\n"
}

func panel(bar, words, lines string) string {
	return prefixed(page+"  "+bar+"┃  "+words, "\n"+lines+"\n")
}

func prompt(lines string) string  { return "\n" + panel(bright, text, lines) }
func output(lines string) string  { return "\n" + panel(unlit, text, lines) }
func failure(lines string) string { return "\n" + panel(red, muted, lines) }
func reply(lines string) string   { return "\n" + prefixed(page+"     "+text, lines) }

// end is the row under a turn, with what follows the model's name.
func end(more string) string {
	return "\n" + page + "     " + bright + "▣  " + text + "Build" + muted + " · Model" + more + "\n"
}

// box is wide enough for any recorded screen to be quoted above it.
func box(draft string) string {
	return "\n" + panel(bright, text, draft) + page + "  " + bright + "┃  Build " + muted + "· " + text + "Model\n" +
		page + "  " + bright + "╹" + strings.Repeat("▀", 300) + "\n"
}

func permission(command string) string {
	return "\n" + panel(red, text, "△ Permission required\n  # Shell command\n\n$ "+command+
		"\n\n\n Allow once   Allow always   Reject    ⇆ "+muted+"select")
}
