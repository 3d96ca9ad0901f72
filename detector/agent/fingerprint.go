package agent

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/panesense/panesense/detector/internal/lex"
	"github.com/panesense/panesense/detector/verdict"
)

// Fingerprint lets a caller check that the dialog it is about to answer is the one that it looked at.
// The hash is cryptographic because the agent chooses the subject.
func Fingerprint(dialog *verdict.Dialog) string {
	const size = 16
	parts := []string{string(dialog.Kind), lex.OneLine(dialog.Question), lex.OneLine(dialog.Tool), dialog.Subject, dialog.Detail}
	if dialog.Question == "" && dialog.Subject == "" {
		parts = append(parts, lex.OneLine(dialog.Title))
	}
	for _, option := range dialog.Options {
		// A text field's label is whatever has been typed into it.
		if option.Role != verdict.RoleFreeText {
			parts = append(parts, lex.OneLine(option.Label))
		}
	}
	sum := sha256.Sum256(norm.NFC.Bytes([]byte(strings.Join(parts, "\x00"))))
	return hex.EncodeToString(sum[:size])
}

// The constants of FNV-1a.
const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

// Hash fingerprints a text for a SeenTurn.
func Hash(text string) uint64 {
	hash := uint64(hashStart)
	for _, char := range text {
		hash = (hash ^ uint64(char)) * hashPrime //nolint:gosec // A decoded character is never negative.
	}
	return hash
}
