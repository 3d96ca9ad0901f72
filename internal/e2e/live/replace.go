//go:build live

package live

// Replace ends all that runs in the pane, and starts another agent there, in a new sandbox. To tmux and to
// panesense it is still the same pane. Use the result from then on.
func (p *Pane) Replace(options Options) *Pane {
	p.t.Helper()
	// A pane of its own sets the sandbox up, and is closed before its agent has come far.
	options.NoWait = true
	next := p.Fleet.Start(options)
	next.Close()
	next.ID = p.ID
	next.SessionID = p.SessionID
	next.options.NoWait = false

	p.Fleet.Tmux("respawn-pane", "-k", "-t", p.ID, "sh", next.Path("/etc/pane.sh"))
	next.WaitText("$")
	next.Launch()
	next.WaitCanSend()
	return next
}
