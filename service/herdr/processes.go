package herdr

import (
	"context"
	"errors"
	"time"
)

type processInfo struct {
	PID int    `json:"shell_pid"`
	TTY string `json:"tty"`
}

func (s *Source) processesOf(ctx context.Context, id string) (processInfo, error) {
	result, err := s.call(ctx, "pane.process_info", inputParams{PaneID: id}, "pane_process_info")
	return result.Processes, err
}

// shellOf asks once for each terminal. It is empty if herdr does not say.
func (s *Source) shellOf(ctx context.Context, pane *listedPane, patience time.Duration) processInfo {
	s.mu.Lock()
	shell, known := s.shells[pane.TerminalID]
	s.mu.Unlock()
	if known {
		return shell
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	shell, err := s.processesOf(ctx, pane.ID)
	if refusal, refused := errors.AsType[*refusalError](err); err != nil && (!refused || refusal.Code == "pane_not_found") {
		return shell // the next read asks again
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.shells == nil {
		s.shells = map[string]processInfo{}
	}
	s.shells[pane.TerminalID] = shell
	return shell
}
