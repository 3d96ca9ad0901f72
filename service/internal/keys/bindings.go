package keys

// Bindings is what an agent's settings say of its keys. The zero value is for settings that cannot be read.
type Bindings struct {
	Known bool
	// InBox and InDialog are the keys that its user has given another meaning there, and File is where.
	InBox, InDialog []string
	File            string
	// Vim says that the box has vim's modes.
	Vim bool
}
