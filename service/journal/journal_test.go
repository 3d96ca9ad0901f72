package journal_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/service/journal"
)

func open(dir string) (*journal.Journal, *bytes.Buffer) {
	var log bytes.Buffer
	return journal.Open(dir, zerolog.New(&log)), &log
}

func has(j *journal.Journal, turnID string) bool {
	_, found := j.Find(func(ask *journal.Ask) bool { return ask.Turn == turnID })
	return found
}

// folderWith is a state folder whose journal has this content.
func folderWith(t *testing.T, content string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "journal.jsonl"), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

// sample is a journal of version 1, which every release must read. Never edit it.
func sample(t *testing.T) string {
	t.Helper()
	content, err := os.ReadFile("testdata/journal-1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestVersion1Opens(t *testing.T) {
	j, log := open(folderWith(t, sample(t)))
	got, _ := j.Find(func(ask *journal.Ask) bool { return ask.Key == journal.Hash("job-1") })
	want := journal.Ask{
		Turn: "k3xq7rmw2b5ndy4h-1", Session: "tmux:3", Pane: "tmux/4242-1772366400/3", Key: journal.Hash("job-1"),
		Prompt: journal.Hash("run\tthe tests"), Words: journal.HashOfWords("run    the tests\n"), At: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC),
	}
	if got != want || has(j, "k3xq7rmw2b5ndy4h-2") || !has(j, "k3xq7rmw2b5ndy4h-3") || log.Len() > 0 {
		t.Errorf("got %+v, and the log %s", got, log)
	}
}

func TestTwoServersShareAJournalThatOnlyItsUserCanRead(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	first, _ := open(dir)
	second, _ := open(dir)
	first.Add(journal.Ask{Turn: "a"})
	second.Add(journal.Ask{Turn: "b"})
	first.Add(journal.Ask{Turn: "c"})
	first.Withdraw("c")
	if restarted, log := open(dir); !has(restarted, "a") || !has(restarted, "b") || has(restarted, "c") || log.Len() > 0 {
		t.Errorf("an ask is missing, or one is too many; the log: %s", log)
	}
	if info, _ := os.Stat(filepath.Join(dir, "journal.jsonl")); info.Mode().Perm() != 0o600 {
		t.Errorf("its mode is %s", info.Mode())
	}
}

func TestDamageIsToldAndCostsOnlyItsOwnLines(t *testing.T) {
	for damage, want := range map[string]string{
		`{"version":1,"ask":{"turn":"cut`: "damaged",
		"\x00\xff\n{}\n[1]":               "damaged",
		strings.Repeat("x", 100_000):      "damaged",
		`{"version":2,"ask":"other"}`:     "newer panesense",
	} {
		dir := folderWith(t, sample(t)+damage)
		j, log := open(dir)
		j.Add(journal.Ask{Turn: "after"})
		if j, _ = open(dir); !has(j, "k3xq7rmw2b5ndy4h-1") || !has(j, "after") || !strings.Contains(log.String(), want) || !strings.Contains(log.String(), dir) {
			t.Errorf("after %.30q: %s", damage, log)
		}
	}
}

func TestWithNowhereToWriteItSaysSoOnceAndGoesOn(t *testing.T) {
	j, log := open(filepath.Join(folderWith(t, ""), "journal.jsonl", "below a file"))
	j.Add(journal.Ask{Turn: "a"})
	if !has(j, "a") || strings.Count(log.String(), "\n") != 1 || !strings.Contains(log.String(), "--state-dir") {
		t.Errorf("the log: %s", log)
	}
}

func TestTheFilesKeepTheLast10000AsksAndStaySmall(t *testing.T) {
	const asks = 30_000
	dir, hash := t.TempDir(), journal.Hash("")
	j, _ := open(dir)
	for n := range asks {
		j.Add(journal.Ask{Turn: strconv.Itoa(n), Session: "herdr:w12:p34", Pane: strings.Repeat("p", 70), Key: hash, Prompt: hash, Words: hash, At: time.Now()})
	}
	if j, _ = open(dir); has(j, "0") || !has(j, strconv.Itoa(asks-10_000)) {
		t.Error("it keeps too many or too few")
	}
}
