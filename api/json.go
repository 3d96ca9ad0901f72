package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
)

const jsonType = "application/json"

// writeJSON writes a value and a line end. encoding/json makes all of its output before it writes any, so
// the lists that can be long go item by item.
func writeJSON(w io.Writer, value any) error {
	switch list := value.(type) {
	case sessionList:
		items := list.Sessions
		list.Sessions = items[:0]
		return writeList(w, list, items)
	case turnList:
		items := list.Turns
		list.Turns = items[:0]
		return writeList(w, list, items)
	}
	return writeItem(w, value, "\n")
}

// writeList writes an object whose first field is an empty list, with the items in that.
func writeList[T any](w io.Writer, object any, items []T) error {
	frame, err := json.Marshal(object)
	if err != nil {
		return err
	}
	inside := bytes.IndexByte(frame, '[') + 1
	if _, err := w.Write(frame[:inside]); err != nil {
		return err
	}
	for i := range items {
		separator := ","
		if i == len(items)-1 {
			separator = ""
		}
		if err := writeItem(w, &items[i], separator); err != nil {
			return err
		}
	}
	_, err = w.Write(append(frame[inside:], '\n'))
	return err
}

// writeItem encodes a value again if it has had to wait for a turn, so that no copy is held meanwhile.
func writeItem(w io.Writer, value any, after string) error {
	encoder := json.NewEncoder(itemWriter{w, after})
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	if errors.Is(err, errNoTurn) {
		if err = w.(*replyWriter).awaitTurn(); err == nil {
			return writeItem(w, value, after)
		}
	}
	return err
}

var errNoTurn = errors.New("a large reply must wait for its turn")

// itemWriter takes the one write of a [json.Encoder], and replaces its line end.
type itemWriter struct {
	to    io.Writer
	after string
}

func (w itemWriter) Write(item []byte) (int, error) {
	if reply, ok := w.to.(*replyWriter); ok {
		if reply.jsonSent += len(item); reply.jsonSent > smallReply && !reply.tryTurn(leastShare) {
			return 0, errNoTurn
		}
	}
	if w.after == "\n" {
		return w.to.Write(item)
	}
	_, err := w.to.Write(item[:len(item)-1])
	if err == nil {
		_, err = io.WriteString(w.to, w.after)
	}
	return len(item), err
}
