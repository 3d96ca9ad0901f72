package record

import (
	"bytes"
	"cmp"
	"path/filepath"

	"github.com/panesense/panesense/service/internal/keys"
	"github.com/panesense/panesense/service/internal/proc"
)

// codexHome is the folder of Codex's settings and records.
func codexHome(at *proc.Surroundings) string {
	return cmp.Or(at.Getenv("CODEX_HOME"), filepath.Join(at.Getenv("HOME"), ".codex"))
}

// codexBindings vouches only for settings that leave the keys alone. With any others, the keys are tried out.
func codexBindings(at *proc.Surroundings) keys.Bindings {
	config, err := readSmall(at.Path(filepath.Join(codexHome(at), "config.toml")))
	return keys.Bindings{Known: err == nil && !bytes.Contains(config, []byte("keymap"))}
}
