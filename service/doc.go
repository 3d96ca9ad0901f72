// Package service has the types of sessions, turns, events and sources, and no behaviour. The packages below
// it do the work:
//
//   - registry keeps the sessions, and wakes those who wait on them;
//   - watch reads the panes of a [Source], such as tmux or herdr, and feeds their sessions;
//   - input types into watched panes.
package service
