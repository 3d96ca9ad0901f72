package main

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

const tokenVariable = "PANESENSE_TOKEN"

// loadToken returns the token that the user has given, if any.
func loadToken(variable, path string) (string, error) {
	text := variable
	if path != "" {
		if variable != "" {
			return "", misuse("both %s and --token-file are set; keep one", tokenVariable)
		}
		file, err := os.ReadFile(path) //nolint:gosec // The user names the file.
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

// tokenPath is where a server that makes its own token keeps it. The name comes from the address at which
// the server is dialled, so a command never finds one server's token when it calls another.
func tokenPath(getenv func(string) string, network, address string) (string, error) {
	dir := getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(dir) {
		if getenv("HOME") == "" {
			return "", errors.New("neither HOME nor XDG_STATE_HOME is set")
		}
		dir = filepath.Join(getenv("HOME"), ".local", "state")
	}
	name := strings.NewReplacer(":", "-", "[", "", "]", "", "/", "").Replace(address)
	if network == "unix" {
		absolute, err := filepath.Abs(address)
		if err != nil {
			return "", err
		}
		resolved, _ := filepath.EvalSymlinks(absolute)
		name = fmt.Sprintf("unix-%.8x", sha256.Sum256([]byte(cmp.Or(resolved, absolute))))
	}
	return filepath.Join(dir, "panesense", "token-"+name), nil
}

// makeToken writes a new token for a listener. Holding the address is what gives it the right to the file.
func makeToken(getenv func(string) string, listening net.Addr) (token, path string, err error) {
	network, address := "unix", listening.String()
	if listening.Network() != network {
		network, address = dialTarget(address)
	}
	if path, err = tokenPath(getenv, network, address); err != nil {
		return "", "", err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", "", err
	}
	// A new file has mode 0600 whatever was there, and a rename shows no reader half of it.
	file, err := os.CreateTemp(filepath.Dir(path), ".token")
	if err != nil {
		return "", "", err
	}
	defer os.Remove(file.Name())
	token = rand.Text()
	_, err = fmt.Fprintln(file, token)
	if err := errors.Join(err, file.Close()); err != nil {
		return "", "", err
	}
	return token, path, os.Rename(file.Name(), path)
}

// removeToken leaves the file if a server that has taken over the address has written its own.
func removeToken(token, path string) {
	if found, err := loadToken("", path); err == nil && found == token {
		_ = os.Remove(path) // a token that is left opens nothing
	}
}
