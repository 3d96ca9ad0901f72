package record

import (
	"strconv"
	"time"

	"github.com/panesense/panesense/service"
)

// opencodeRow is the data of a row of version 2's table session_message.
type opencodeRow struct {
	Text    string         `json:"text"`
	Content []opencodePart `json:"content"`
	Finish  string         `json:"finish"`
	Outcome string         `json:"outcome"`
	Error   *struct {
		Message string `json:"message"`
	} `json:"error"`
}

func updateOpenCode2(q *query, session *opencodeSession) conversation {
	id := session.settled.id
	if session.next == 0 {
		q.each(`SELECT seq FROM session_message WHERE session_id = ? AND type = 'user' ORDER BY seq DESC LIMIT 4`, []any{id}, []any{&session.next}, func() {})
	}
	var kind string
	var position, created, updated int64
	var data []byte
	all := session.settled
	q.each(`SELECT type, seq, time_created, time_updated, data FROM session_message WHERE session_id = ? AND seq >= ? AND octet_length(data) <= ? ORDER BY seq`,
		[]any{id, session.next, longestLine}, []any{&kind, &position, &created, &updated, &data}, func() {
			if kind == "assistant" || kind == "idle" { // all before it is complete
				session.settled, session.next = all, position
			}
			var row opencodeRow
			decode(data, &row)
			all.takeOpenCodeRow(kind, strconv.FormatInt(position, 10), &row, time.UnixMilli(created), time.UnixMilli(updated))
		})
	return all
}

func (c *conversation) takeOpenCodeRow(kind, id string, row *opencodeRow, created, updated time.Time) {
	switch {
	case kind == "user" && c.isAtWork():
		c.join(row.Text)
	case kind == "user":
		c.begin(id, row.Text, created)
	case kind == "synthetic" && !c.isOpen():
		c.expect(id, "", created)
	case kind == "assistant" && row.Error != nil && row.Finish == "error": // it may be tried again
	case kind == "assistant":
		c.confirm()
		hasCalled, _ := c.takeParts(row.Content)
		if row.Finish == "length" {
			c.cut()
		} else if row.Finish == "stop" && !hasCalled {
			c.answer("", updated)
		}
	case kind != "idle":
	case row.Outcome == "succeeded":
		c.end(service.ResultSuccess, created)
	case row.Outcome == "interrupted":
		c.cut()
		c.end(service.ResultInterrupted, created)
	case row.Outcome == "failed" && row.Error != nil:
		c.fail(row.Error.Message, created)
	case row.Outcome == "failed":
		c.fail("", created)
	}
}
