package herdr

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
	"time"
)

const (
	longestRequest = 1 << 20
	longestReply   = 32 << 20
)

type request struct {
	ID     string `json:"id"`
	Method string `json:"method"`
	Params any    `json:"params"`
}

type readParams struct {
	PaneID string `json:"pane_id"`
	Source string `json:"source"`
	Format string `json:"format"`
	Lines  int    `json:"lines,omitempty"`
}

type inputParams struct {
	PaneID string   `json:"pane_id"`
	Text   string   `json:"text,omitempty"`
	Keys   []string `json:"keys,omitempty"`
}

// result holds the fields of every result. Those that herdr adds are ignored.
type result struct {
	Type      string       `json:"type"`
	Version   string       `json:"version"`
	Protocol  int          `json:"protocol"`
	Panes     []listedPane `json:"panes"`
	Processes processInfo  `json:"process_info"`
	Read      struct {
		Text string `json:"text"`
	} `json:"read"`
}

type listedPane struct {
	ID string `json:"pane_id"`
	// TerminalID stays when a pane moves, while ID changes.
	TerminalID string `json:"terminal_id"`
	Label      string `json:"label"`
	Title      string `json:"terminal_title"`
	// ShellDirectory does not follow a program that was started elsewhere.
	ShellDirectory string `json:"cwd"`
	Directory      string `json:"foreground_cwd"`
	Scroll         struct {
		OffsetFromBottom int `json:"offset_from_bottom"`
		HistoryRows      int `json:"max_offset_from_bottom"`
		ViewportRows     int `json:"viewport_rows"`
	} `json:"scroll"`
}

// refusalError is an error reply. Its message is left out, as nothing says that it holds no pane text.
type refusalError struct {
	Code string `json:"code"`
}

func (e *refusalError) Error() string { return fmt.Sprintf("refused with the code %.64q", e.Code) }

var replyReaders = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, 32<<10) }}

// call makes one request on a connection of its own, as herdr expects. The reply is not matched by id:
// a malformed request is answered with an empty one.
func (s *Source) call(ctx context.Context, method string, params any, wantType string) (result, error) {
	var reply struct {
		Result result        `json:"result"`
		Error  *refusalError `json:"error"`
	}
	err := s.exchange(ctx, request{"panesense", method, params}, &reply)
	switch {
	case err != nil:
	case reply.Error != nil:
		err = reply.Error
	case reply.Result.Type != wantType:
		err = fmt.Errorf("the reply is not a %s", wantType)
	default:
		return reply.Result, nil
	}
	return result{}, fmt.Errorf("herdr: %s: %w", method, err)
}

func (s *Source) exchange(ctx context.Context, req request, reply any) error {
	// herdr sleeps 100 ms if no byte is waiting when it accepts, so the line is ready before the connection.
	line, err := json.Marshal(req)
	if err != nil {
		return err
	}
	if len(line) >= longestRequest {
		return errors.New("the request is over herdr's limit of 1 MiB")
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", s.Socket)
	if err != nil {
		return err
	}
	defer conn.Close()
	// herdr has no timeout of its own.
	defer context.AfterFunc(ctx, func() { _ = conn.SetDeadline(time.Now()) })()
	if _, err := conn.Write(append(line, '\n')); err != nil {
		return err
	}
	reader := replyReaders.Get().(*bufio.Reader)
	defer replyReaders.Put(reader)
	reader.Reset(io.LimitReader(conn, longestReply))
	line, err = reader.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		start := append([]byte(nil), line...)
		line, err = reader.ReadBytes('\n')
		line = append(start, line...)
	}
	if err != nil && (!errors.Is(err, io.EOF) || len(line) == 0) {
		return err
	}
	if json.Unmarshal(line, reply) != nil { // its error can quote the reply
		return errors.New("the reply is not the JSON that herdr sends")
	}
	return nil
}
