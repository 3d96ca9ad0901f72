package service

// EventKind names an event.
type EventKind string

// The events. After EventLagged, which says that some were dropped, comes the current state.
const (
	EventState         EventKind = "state"
	EventTurnStarted   EventKind = "turn_started"
	EventTurnFinished  EventKind = "turn_finished"
	EventSessionClosed EventKind = "session_closed"
	EventLagged        EventKind = "lagged"
)

// Event is something that happened to a session. What it points to is shared, and must not be changed.
type Event struct {
	Kind      EventKind
	SessionID string
	Session   *Session // with EventState
	Turn      *Turn    // with EventTurnStarted and EventTurnFinished
}
