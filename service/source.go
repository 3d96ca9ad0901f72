package service

import (
	"context"
	"errors"
	"time"
)

// Source is a terminal multiplexer whose panes can be read. It can also be a [PaneReader], a
// [HistoryReader] and a [Typist]; their methods are called beside Poll, and beside each other.
type Source interface {
	// Origin names it, and starts the ids of its sessions.
	Origin() Origin
	// Poll returns every pane that may show an agent. It returns when the context ends, and its
	// error holds no pane text.
	Poll(ctx context.Context) ([]Pane, error)
}

// PaneReader is a [Source] that can read a few panes between two polls. A watcher then looks more often at
// those on which someone waits.
type PaneReader interface {
	// ReadPanes is Poll for the panes with these ids. It leaves out any that is gone.
	ReadPanes(ctx context.Context, ids []string) ([]Pane, error)
}

// HistoryReader is a [Source] that keeps the rows which have scrolled off.
type HistoryReader interface {
	// ReadHistory looks at one pane. Its Screen starts with up to 10,000 of those rows, and is one capture.
	ReadHistory(ctx context.Context, id string) (Pane, error)
}

// Typist is a [PaneReader] that can type. Only a registry that allows input ever calls it.
type Typist interface {
	PaneReader
	// Paste writes text as one paste, in brackets whether or not the program has asked for them: the shell that
	// takes over from an agent has not yet. Line ends go as CR, which a shell at a raw terminal does not run.
	Paste(ctx context.Context, id, text string) error
	// Press writes keys in one go, by tmux's names for them, such as "Enter", "Escape", "C-u" and "1".
	Press(ctx context.Context, id string, keys ...string) error
}

// ModeLeaver is a [Typist] with modes of its own that keep keys from a pane's program, such as tmux's copy mode.
type ModeLeaver interface {
	// LeaveMode ends any such mode, and sends the program nothing.
	LeaveMode(ctx context.Context, id string) error
}

// ErrKeysDiverted is a [Typist]'s refusal of a pane whose keys would not reach its program alone. Nothing was typed.
var ErrKeysDiverted = errors.New("keys would not reach the pane's program alone")

// Pane is one look at a pane of a [Source].
type Pane struct {
	// ID follows the origin in the session's id.
	ID string
	// Instance tells apart the panes that have had the same ID.
	Instance string
	// Server is the pid of tmux's, by which a hook's report is known to be from this pane.
	Server string
	// Terminal, if set, is what a pane keeps when a move gives it another ID. Its session moves with it.
	Terminal string
	Location Location
	// Screen is its capture, unless Unread says that it could not be read this time.
	Screen []byte
	Unread bool
	// Held says that it is unread because the source holds its reads back for a while, and nothing is wrong.
	Held bool
	// At is when its capture began. Zero means when the call did.
	At time.Time
	// Columns is its width, or 0 if the source does not say.
	Columns int
	// Title is the one that its program has set.
	Title string
	// HasHistory says that rows have scrolled off its top, and that the source keeps them.
	HasHistory bool
	// HalfPainted says that its program was in the middle of a repaint. Only tmux knows that, from 3.7.
	HalfPainted bool
	// PID is its first process, usually a shell, and TTY its terminal, such as "/dev/pts/3". Either is zero if
	// the source does not say. A new PID is a pane that was started afresh.
	PID int
	TTY string
	// KeysDiverted says that keys would not reach the program, or not it alone: tmux's copy mode, for
	// one, and its synchronized panes.
	KeysDiverted bool
}

// SourceStatus tells "no panes" from "cannot read the source".
type SourceStatus struct {
	Origin Origin    `json:"origin" doc:"Which source."`
	OK     bool      `json:"ok" doc:"Its last poll worked. While this is false, its list of sessions may be out of date."`
	Error  string    `json:"error,omitempty" doc:"Why it cannot be read." example:"tmux: no server running on /tmp/tmux-1000/default"`
	Panes  int       `json:"panes" doc:"How many of its panes had a session at the last poll that worked." example:"3"`
	Since  time.Time `json:"since" doc:"When ok last changed."`
	Errors uint64    `json:"errors" doc:"How many polls have failed since the start."`
}
