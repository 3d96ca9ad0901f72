// Package journal remembers which prompts were typed into which panes, so that a restarted server types none
// of them again. It holds ids, hashes and times, and never a prompt or a reply.
package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"
)

// mostAsks is how many are kept in memory, which is more than the files can hold.
const mostAsks = 40_000

// Ask is one prompt that has been typed, or was about to be.
type Ask struct {
	Turn    string `json:"turn"`
	Session string `json:"session"`
	// Pane tells the pane from others that have had the session's id.
	Pane string `json:"pane"`
	// Key is the hash of its idempotency key, if it had one, and Prompt that of its text.
	Key    string `json:"key,omitempty"`
	Prompt string `json:"prompt"`
	// Words is the prompt's [HashOfWords], by which it is found in the agent's record.
	Words string `json:"words"`
	// At is just before its first key.
	At time.Time `json:"at"`
}

// Hash stands for a text in the journal.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// HashOfWords is the same for texts that differ only in white space, which agents change.
func HashOfWords(text string) string { return Hash(strings.Join(strings.Fields(text), "")) }

// Journal is safe for concurrent use. The zero value keeps its asks in memory only.
type Journal struct {
	// dir is empty if there is no file.
	dir      string
	log      zerolog.Logger
	warnOnce sync.Once

	mu   sync.Mutex
	asks []Ask // oldest first
}

// Open reads the journal in a folder. It never fails: what cannot be read or written is logged, and done without.
func Open(dir string, log zerolog.Logger) *Journal {
	j := &Journal{dir: dir, log: log}
	j.load()
	j.write(nil) // so that a folder which cannot be written is told of at the start
	return j
}

// Add records an ask. Call it before the first key, as the server can be killed at any moment after.
func (j *Journal) Add(ask Ask) { j.append(line{Ask: &ask}) }

// Withdraw forgets asks whose prompts are known not to have been submitted, so that a repeat runs in their place.
// It passes over an empty id.
func (j *Journal) Withdraw(turnIDs ...string) {
	for _, turnID := range turnIDs {
		if turnID != "" {
			j.append(line{Withdrawn: turnID})
		}
	}
}

func (j *Journal) append(entry line) {
	entry.Version = formatVersion
	j.mu.Lock()
	defer j.mu.Unlock()
	j.apply(entry)
	j.write(&entry)
}

func (j *Journal) apply(entry line) {
	if entry.Ask == nil {
		j.asks = slices.DeleteFunc(j.asks, func(ask Ask) bool { return ask.Turn == entry.Withdrawn })
		return
	}
	j.asks = append(j.asks, *entry.Ask)
	j.asks = j.asks[max(len(j.asks)-mostAsks, 0):]
}

// Find returns the latest ask that matches.
func (j *Journal) Find(matches func(*Ask) bool) (Ask, bool) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, ask := range slices.Backward(j.asks) {
		if matches(&ask) {
			return ask, true
		}
	}
	return Ask{}, false
}
