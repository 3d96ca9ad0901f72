package herdrtest

import (
	"crypto/rand"
	"fmt"
	"os/exec"
	"strconv"
	"strings"

	"github.com/panesense/panesense/detector/screen"
)

const panePrefix = "w1:p"

// SessionID is the session that panesense keeps for a tmux pane, such as "%3", behind [Double.Front].
func SessionID(tmuxPane string) string {
	return "herdr:" + panePrefix + strings.TrimPrefix(tmuxPane, "%")
}

// tmuxPanes is the socket of a tmux server.
type tmuxPanes string

func (socket tmuxPanes) run(stdin string, args ...string) (out string, ok bool) {
	cmd := exec.Command("tmux", append([]string{"-u", "-S", string(socket)}, args...)...) //nolint:gosec // The test's own tmux.
	cmd.Stdin = strings.NewReader(stdin)
	printed, err := cmd.Output()
	return string(printed), err == nil
}

func targetOf(id string) string { return "%" + strings.TrimPrefix(id, panePrefix) }

// historyFormat counts no rows for a fullscreen program, as herdr does.
const historyFormat = "#{?alternate_on,0,#{history_size}}"

func (socket tmuxPanes) list() (panes []Pane) {
	out, _ := socket.run("", "list-panes", "-a", "-F", "#{pane_id}\t#{pane_pid}\t#{pane_height}\t"+historyFormat+"\t#{pane_current_path}\t#{pane_title}")
	for line := range strings.Lines(out) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", 6)
		pane := Pane{ID: panePrefix + fields[0][1:], Terminal: "term_" + fields[1], ForegroundDirectory: fields[4], Title: fields[5]}
		pane.rows, _ = strconv.Atoi(fields[2])
		pane.historyRows, _ = strconv.Atoi(fields[3])
		panes = append(panes, pane)
	}
	return panes
}

func (socket tmuxPanes) read(id string, p params) (text string, found bool) {
	capture := "capture-pane -e -p -t " + targetOf(id)
	withHistory := capture
	if p.Source == "recent" {
		withHistory += " -S -" + strconv.Itoa(p.Lines)
	}
	out, found := socket.run("", "if-shell", "-F", "-t", targetOf(id), historyFormat, withHistory, capture)
	if text = reencode(out); p.Source == "recent" {
		text = lastLines(text, p.Lines)
	}
	return text, found
}

// processes lists only the leader of the foreground group, as tmux knows no other.
func (socket tmuxPanes) processes(id string) (info object, found bool) {
	out, found := socket.run("", "display-message", "-p", "-t", targetOf(id), "#{pane_pid}\t#{pane_tty}\t#{pane_current_command}")
	fields := strings.Split(strings.TrimSuffix(out, "\n"), "\t")
	if !found || len(fields) != 3 {
		return nil, false
	}
	pid, _ := strconv.Atoi(fields[0])
	return object{"pane_id": id, "shell_pid": pid, "tty": fields[1], "foreground_processes": []object{{"pid": pid, "name": fields[2]}}}, true
}

// write passes keys on as bytes, so that they arrive in one go.
func (socket tmuxPanes) write(id, paste, keys string) (found bool) {
	for _, part := range []struct{ text, flags string }{{paste, "-drp"}, {keys, "-dr"}} {
		if buffer := rand.Text(); part.text != "" {
			if _, ok := socket.run(part.text, "load-buffer", "-b", buffer, "-", ";", "paste-buffer", part.flags, "-b", buffer, "-t", targetOf(id)); !ok {
				return false
			}
		}
	}
	return true
}

// reencode spells a capture as herdr does: rows end with CRLF, no blank ones follow the last, and each style
// starts with a reset and has a sequence for each of its parts.
func reencode(capture string) string {
	var decoded screen.Screen
	decoded.Read([]byte(capture), len(capture))
	var out strings.Builder
	for i := range decoded.Rows {
		row := &decoded.Rows[i]
		for text, style := range row.Spans(0) {
			writeStyled(&out, text, style)
		}
		// A drawn cursor is a reversed space, which can stand past the text.
		if cursor := row.ReverseFrom(len(row.Text)); cursor >= 0 {
			writeStyled(&out, strings.Repeat(" ", cursor-len(row.Text)), screen.Style{})
			writeStyled(&out, " ", row.StyleAt(cursor))
		}
		out.WriteString("\x1b[0m\r\n")
	}
	return strings.TrimSuffix(out.String(), "\r\n")
}

func writeStyled(out *strings.Builder, text string, style screen.Style) {
	out.WriteString("\x1b[0m")
	for number := range 10 {
		if style.Has(1 << number) {
			fmt.Fprintf(out, "\x1b[%dm", number)
		}
	}
	for i, color := range []screen.Color{style.FG, style.BG} {
		if rgb := color.RGB(); color != 0 {
			fmt.Fprintf(out, "\x1b[%d;2;%d;%d;%dm", 38+10*i, rgb>>16, rgb>>8&0xff, rgb&0xff)
		}
	}
	out.WriteString(text)
}
