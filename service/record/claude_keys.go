package record

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/panesense/panesense/service/internal/keys"
	"github.com/panesense/panesense/service/internal/proc"
)

// claudeConfig is the folder of Claude Code's settings and records.
func claudeConfig(at *proc.Surroundings) string {
	return cmp.Or(at.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(at.Getenv("HOME"), ".claude"))
}

// claudeUsualKeys has, for each context that is live at the box or at a dialog, the actions that the keys which are
// sent there have by default. Claude Code's own template of keybindings.json lists them all.
var claudeUsualKeys = map[string]map[string]string{
	"Global": {}, "Scroll": {"C-End": "scroll:bottom"}, "Task": {},
	"Chat":         {"Enter": "chat:submit", "Escape": "chat:cancel", "C-j": "chat:newline"},
	"Confirmation": {"Enter": "confirm:yes", "Escape": "confirm:no", "Up": "confirm:previous", "Down": "confirm:next", "Tab": "confirm:nextField"},
	"Select":       {"Enter": "select:accept", "Escape": "select:cancel", "Up": "select:previous", "Down": "select:next"},
}

func claudeBindings(at *proc.Surroundings) keys.Bindings {
	bindings := keys.Bindings{Known: true, File: "keybindings.json", Vim: claudeUsesVim(at)}
	var file struct {
		Bindings []struct {
			Context  string            `json:"context"`
			Bindings map[string]string `json:"bindings"`
		} `json:"bindings"`
	}
	if err := readJSON(at.Path(filepath.Join(claudeConfig(at), bindings.File)), &file); err != nil {
		// With no folder either, the settings are out of our sight.
		_, unseen := os.Stat(at.Path(claudeConfig(at)))
		bindings.Known = errors.Is(err, fs.ErrNotExist) && unseen == nil
	}
	for _, block := range file.Bindings {
		usual, isLive := claudeUsualKeys[block.Context]
		for chord, action := range block.Bindings {
			first, _, isChord := strings.Cut(strings.TrimSpace(chord), " ")
			key := tmuxName(first)
			if !isLive || action == usual[key] && action != "" && !isChord {
				continue
			}
			if block.Context != "Confirmation" && block.Context != "Select" {
				bindings.InBox = append(bindings.InBox, key)
			}
			if block.Context != "Chat" {
				bindings.InDialog = append(bindings.InDialog, key)
			}
		}
	}
	return bindings
}

// tmuxName turns a name such as "ctrl+u" or "return" into "C-u" or "Enter".
func tmuxName(key string) string {
	key, hasControl := strings.CutPrefix(strings.Replace(strings.ToLower(key), "control+", "ctrl+", 1), "ctrl+")
	key = cmp.Or(map[string]string{
		"enter": "Enter", "return": "Enter", "escape": "Escape", "esc": "Escape", "tab": "Tab", "backspace": "BSpace", "delete": "DC",
		"up": "Up", "down": "Down", "left": "Left", "right": "Right", "home": "Home", "end": "End",
	}[key], key)
	if hasControl {
		return "C-" + key
	}
	return key
}

// claudeUsesVim takes the first file that says, from the most particular on.
func claudeUsesVim(at *proc.Surroundings) bool {
	for _, name := range []string{
		".claude/settings.local.json", ".claude/settings.json", filepath.Join(claudeConfig(at), "settings.json"),
		filepath.Join(cmp.Or(at.Getenv("CLAUDE_CONFIG_DIR"), at.Getenv("HOME")), ".claude.json"),
	} {
		var settings struct {
			EditorMode string `json:"editorMode"`
		}
		if readJSON(at.Path(name), &settings) == nil && settings.EditorMode != "" {
			return settings.EditorMode == "vim"
		}
	}
	return false
}
