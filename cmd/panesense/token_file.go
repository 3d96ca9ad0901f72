package main

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"al.essio.dev/pkg/shellescape"
	"github.com/spf13/pflag"
)

const tokenVariable = "PANESENSE_TOKEN"

// loadToken returns the token that the user has given, if any.
func loadToken(variable, path string) (string, error) {
	text := variable
	if path != "" {
		if variable != "" {
			return "", misuse("both %s and --token-file are set; keep one", tokenVariable)
		}
		file, err := readSmallFile(path, 64<<10)
		if err != nil {
			return "", fmt.Errorf("cannot read the token: %w", err)
		}
		text = strings.TrimPrefix(string(file), "\ufeff")
	}
	// An empty token must not turn the guard off in silence.
	token := strings.TrimSpace(text)
	if token == "" && (text != "" || path != "") || strings.ContainsFunc(token, unicode.IsControl) {
		return "", errors.New("the token must be one line of text, and not empty; \"openssl rand -hex 16\" makes one")
	}
	return token, nil
}

// tokenWarnings are about a token that the user gave.
func tokenWarnings(token, path string) (warnings []string) {
	const shortest = 16
	if token != "" && len(token) < shortest {
		warnings = append(warnings, fmt.Sprintf("the token is short enough to guess: give one of %d characters or more, as \"openssl rand -hex 16\" makes", shortest))
	}
	if file, err := os.Stat(path); err == nil && file.Mode().IsRegular() && file.Mode().Perm()&0o044 != 0 {
		warnings = append(warnings, "other users can read the token file: run "+shellescape.QuoteCommand([]string{"chmod", "600", path}))
	}
	return warnings
}

func stateDirFlag(flags *pflag.FlagSet, dir *string) {
	flags.StringVar(dir, "state-dir", "", "the `FOLDER` of the server's token and journal (default ~/.local/state/panesense)")
}

func findStateDir(given string, getenv func(string) string) (string, error) {
	switch {
	case given != "":
		return given, nil
	case filepath.IsAbs(getenv("XDG_STATE_HOME")):
		return filepath.Join(getenv("XDG_STATE_HOME"), "panesense"), nil
	case getenv("HOME") != "":
		return filepath.Join(getenv("HOME"), ".local", "state", "panesense"), nil
	}
	return "", errors.New("neither HOME nor XDG_STATE_HOME is set, and there is no --state-dir")
}

// stateName tells apart the files of servers that share a folder. It comes from the address at which a server is
// dialled, so a command never finds one server's token when it calls another.
func stateName(listenAddress string) string {
	if path, isSocket := strings.CutPrefix(listenAddress, unixPrefix); isSocket {
		resolved, _ := filepath.EvalSymlinks(absolute(path))
		return fmt.Sprintf("unix-%.8x", sha256.Sum256([]byte(cmp.Or(resolved, absolute(path)))))
	}
	return strings.NewReplacer(":", "-", "[", "", "]", "", "/", "").Replace(dialled(listenAddress))
}

func tokenPath(stateDir, listenAddress string) string {
	return filepath.Join(stateDir, "token-"+stateName(listenAddress))
}

// writeToken writes a new token. Holding the address is what gives a server the right to that file.
func writeToken(path string) (token string, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", err
	}
	// A new file has mode 0600 whatever was there, and a rename shows no reader half of it.
	file, err := os.CreateTemp(filepath.Dir(path), ".token")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	token = rand.Text()
	_, err = fmt.Fprintln(file, token)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return "", err
	}
	return token, nil
}

// removeToken leaves the file if a server that has taken over the address has written its own.
func removeToken(token, path string) {
	if found, err := loadToken("", path); err == nil && found == token {
		_ = os.Remove(path) // a token that is left opens nothing
	}
}
