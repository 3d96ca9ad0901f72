package record

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/panesense/panesense/service/internal/track"
)

// opencodeVersion is one layout of OpenCode's tables. A database can have both.
type opencodeVersion struct {
	sessions string
	// update reads what is new in a session, and returns all of it.
	update func(q *query, session *opencodeSession) conversation
}

var opencodeVersions = []opencodeVersion{{"session_v2", updateOpenCode2}, {"session", updateOpenCode1}}

// opencodeSession is how far a session has been read. Rows change until their message is complete, so only what
// stands before the first such row is kept.
type opencodeSession struct {
	settled conversation
	// next is the position of the first row that is not in it, or 0.
	next int64
	// stepEndedAt is when the model's last step ended, or the turn began. A prompt that is older has joined the turn.
	stepEndedAt time.Time
	// replaysPrompt says that a compaction has just ended, after which the last prompt can be repeated.
	replaysPrompt bool
}

// readOpenCode reads the sessions of the pane's directory. Nothing there says which process has which.
func readOpenCode(f *Follower, wish track.RecordWish) *track.Record {
	// A commit shows a little after its log's time.
	const commitLag = time.Second
	if f.database == "" {
		f.database = f.opencodeDatabase()
	}
	changed, isOpen := changedAt(f.database)
	if !isOpen {
		f.database = ""
		return nil
	}
	if !wish.Searches && wish.Conversation == "" {
		return new(track.Record)
	}
	if last := f.lastRead; last != nil && f.lastWish == wish && last.ReadAt.Sub(changed) > commitLag {
		return new(*last)
	}
	db, record := f.cache.databases.get(f.database), new(track.Record)
	err := db.use(f.database, func(q *query) {
		for _, version := range opencodeVersions {
			for _, id := range f.opencodeSessions(q, version.sessions, wish) {
				if !slices.ContainsFunc(record.Conversations, func(other track.Conversation) bool { return other.ID == id }) {
					record.Conversations = append(record.Conversations, readOpenCodeSession(q, db, version, id, f.at.Directory))
				}
			}
		}
	})
	if err != nil {
		return nil
	}
	f.lastRead, f.lastWish = record, wish
	return record
}

func (f *Follower) opencodeDatabase() string {
	folder := filepath.Join(cmp.Or(f.at.Getenv("XDG_DATA_HOME"), filepath.Join(f.at.Getenv("HOME"), ".local", "share")), "opencode")
	name := cmp.Or(f.at.Getenv("OPENCODE_DB"), "opencode.db")
	for _, open := range f.at.OpenFiles() { // each release channel has its own
		if strings.HasPrefix(filepath.Base(open), "opencode") && filepath.Ext(open) == ".db" {
			name = open
		}
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	return f.at.PlainPath(name)
}

func (f *Follower) opencodeSessions(q *query, table string, wish track.RecordWish) (ids []string) {
	var id, directory string
	hasTable := false
	q.each("SELECT name FROM sqlite_master WHERE name = ?", []any{table}, []any{&id}, func() { hasTable = true })
	if hasTable {
		q.each("SELECT id, directory FROM "+table+" WHERE id = ? OR ? AND parent_id IS NULL AND time_updated >= ? ORDER BY time_updated DESC",
			[]any{wish.Conversation, wish.Searches, wish.Since.UnixMilli()}, []any{&id, &directory}, func() {
				if id == wish.Conversation || len(ids) < mostConversations && f.isHere(directory) {
					ids = append(ids, id)
				}
			})
	}
	return ids
}

// readOpenCodeSession adds the calls of its subagents, which have sessions of their own and ask in their parent's pane.
func readOpenCodeSession(q *query, db *database, version opencodeVersion, id, directory string) track.Conversation {
	read := func(id string) conversation {
		session := db.sessions.get(version.sessions + id)
		trial := *session
		trial.settled.id, trial.settled.directory = id, directory
		all := version.update(q, &trial)
		if q.err == nil {
			*session = trial
		}
		return all
	}
	own := read(id)
	talk := own.asRead()
	if len(own.last().Calls) > 0 {
		var child string
		var children []string
		q.each("SELECT id FROM "+version.sessions+" WHERE parent_id = ? AND time_updated >= ? ORDER BY time_updated DESC LIMIT 16",
			[]any{id, own.last().StartedAt.UnixMilli()}, []any{&child}, func() { children = append(children, child) })
		for _, child := range children {
			talk.SubagentCalls = append(talk.SubagentCalls, new(read(child)).last().Calls...)
		}
	}
	return talk
}

// opencodePart is a piece of a message, in either version.
type opencodePart struct {
	Type      string `json:"type"`
	Text      string `json:"text"`
	Synthetic bool   `json:"synthetic"`
	Auto      bool   `json:"auto"`
	ID        string `json:"id"`
	CallID    string `json:"callID"`
	Name      string `json:"name"`
	Tool      string `json:"tool"`
	State     struct {
		Status string          `json:"status"`
		Input  json.RawMessage `json:"input"`
	} `json:"state"`
}

// takeParts takes in one step of the model's, and reports whether it has called a tool, and whether one has failed.
func (c *conversation) takeParts(parts []opencodePart) (hasCalled, hasFailed bool) {
	c.settleCalls("")
	for i := range parts {
		switch part := &parts[i]; {
		case part.Type == "text" && !part.Synthetic && part.Text != "":
			c.confirm()
			c.say(part.Text)
		case part.Type == "tool":
			hasCalled, hasFailed = true, hasFailed || part.State.Status == "error"
			call := newCall(cmp.Or(part.CallID, part.ID), cmp.Or(part.Tool, part.Name), part.State.Input, c.directory)
			if part.State.Status != "running" {
				call.Input = nil
			}
			c.call(call)
		}
	}
	return hasCalled, hasFailed
}
