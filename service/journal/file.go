package journal

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// The journal is lines of JSON, which are only ever appended, so several servers can share it with no lock.
// A full file takes the place of the older one.
const (
	fileName      = "journal.jsonl"
	olderFileName = "journal.old.jsonl"
	fullFile      = 4 << 20
	// formatVersion rises when a field changes its meaning. Every later release must still read each version.
	formatVersion = 1
)

// line has either an ask, or the turn of an earlier one that was withdrawn.
type line struct {
	Version   int    `json:"version"`
	Ask       *Ask   `json:"ask,omitempty"`
	Withdrawn string `json:"withdrawn,omitempty"`
}

func (j *Journal) load() {
	const risk = "a repeat of an ask that was in it would run again. Delete the file to end this warning"
	for _, name := range []string{olderFileName, fileName} {
		path := filepath.Join(j.dir, name)
		damaged, newer, err := j.read(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			j.log.Warn().Err(err).Str("file", path).Msg("the journal cannot be read, so " + risk)
		}
		if damaged > 0 {
			j.log.Warn().Str("file", path).Int("lines", damaged).Msg("a part of the journal is damaged and was skipped, so " + risk)
		}
		if newer > 0 {
			j.log.Warn().Str("file", path).Int("lines", newer).Msg("a part of the journal is from a newer panesense and was skipped, so " + risk)
		}
	}
}

func (j *Journal) read(path string) (damaged, newer int, err error) {
	file, err := os.Open(path) //nolint:gosec // The folder is the user's own choice.
	if err != nil {
		return 0, 0, err
	}
	defer file.Close()
	lines := bufio.NewScanner(io.LimitReader(file, 2*fullFile))
	lines.Buffer(nil, 2*fullFile+1)
	for lines.Scan() {
		var entry line
		switch err := json.Unmarshal(lines.Bytes(), &entry); {
		case len(lines.Bytes()) == 0:
		case entry.Version > formatVersion:
			newer++
		case err != nil || entry.Version < 1 || entry.Withdrawn == "" && (entry.Ask == nil || entry.Ask.Turn == ""):
			damaged++
		default:
			j.apply(entry)
		}
	}
	return damaged, newer, lines.Err()
}

// write appends a line, or with nil only sees that it could.
func (j *Journal) write(entry *line) {
	if j.dir == "" {
		return
	}
	if err := appendLine(j.dir, entry); err != nil {
		j.warnOnce.Do(func() {
			j.log.Warn().Err(err).Msg("the journal cannot be written, so an ask that is repeated after a restart would run again. " +
				"Give --state-dir a folder that can be written")
		})
	}
}

// appendLine does not sync: what was written outlives a killed server, and a crash of the machine ends the panes too.
func appendLine(dir string, entry *line) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dir, fileName)
	if info, err := os.Stat(path); err == nil && info.Size() >= fullFile {
		if err := os.Rename(path, filepath.Join(dir, olderFileName)); err != nil {
			return err
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600) //nolint:gosec // The folder is the user's own choice.
	if err != nil {
		return err
	}
	if entry != nil {
		encoded, _ := json.Marshal(entry) // it holds only texts and a time
		// The first line end keeps a line that was cut short from spoiling this one.
		_, err = fmt.Fprintf(file, "\n%s\n", encoded)
	}
	return errors.Join(err, file.Close())
}
