package agent

// Keyboard is the keys that drive an agent, by tmux's names for them.
type Keyboard struct {
	// Submit sends the text in the box.
	Submit string
	// Interrupt stops a running turn, when pressed one after another.
	Interrupt []string
}
