package record

import (
	"cmp"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service/internal/proc"
	"github.com/panesense/panesense/service/internal/track"
)

const (
	// mostConversations is how many of a directory's are read, from the latest back.
	mostConversations = 64
	// oldestSearched bounds the search for a turn that was under way before anyone looked.
	oldestSearched = 24 * time.Hour
	// keptFor is how long what has been read is kept after its last use.
	keptFor = 10 * time.Minute
)

// Cache holds what has been read, so that panes which share a store read it once. The zero value works.
type Cache struct {
	files     table[lineFile]
	headers   table[codexHeader]
	databases table[database]
}

// Follower reads the record of one run of an agent. It is for one goroutine at a time.
type Follower struct {
	cache   *Cache
	read    func(*Follower, track.RecordWish) *track.Record
	process proc.Process
	at      proc.Surroundings
	// paths has where each conversation's file was found.
	paths map[string]string
	// session is the conversation that the process was last seen to hold.
	session string
	// database is the path of the agent's, and lastRead what that gave for lastWish.
	database string
	lastRead *track.Record
	lastWish track.RecordWish
}

// Follow returns a follower for an agent's process, or nil if nothing is known of that agent's record. The directory
// is the pane's, and serves if the process does not show its own.
func (c *Cache) Follow(agent verdict.Agent, process proc.Process, at proc.Surroundings, directory string) *Follower {
	at.Directory = cmp.Or(at.Directory, directory)
	for _, each := range formats {
		if each.agent == agent {
			return &Follower{cache: c, read: each.read, process: process, at: at, paths: map[string]string{}}
		}
	}
	return nil
}

// Read is what the record says now. It is nil if that is out of reach.
func (f *Follower) Read(wish track.RecordWish) *track.Record {
	began := time.Now()
	if oldest := began.Add(-oldestSearched); wish.Since.Before(oldest) {
		wish.Since = oldest
	}
	wish.Since = wish.Since.Add(-time.Second) // a file's time can be coarse
	record := f.read(f, wish)
	if record != nil {
		record.ReadAt = began
	}
	return record
}

// isHere reports whether the agent works in a directory. It may know that by a link's name.
func (f *Follower) isHere(directory string) bool {
	here, errHere := os.Stat(f.at.Path("."))
	there, errThere := os.Stat(f.at.Path(directory))
	return directory == f.at.Directory || directory != "" && errHere == nil && errThere == nil && os.SameFile(here, there)
}

// find is the file whose name matches a pattern under a folder. It looks once for each conversation.
func (f *Follower) find(conversation, folder, pattern string) string {
	if f.paths[conversation] == "" && filepath.Base(conversation) == conversation {
		if found, _ := fs.Glob(os.DirFS(folder), pattern); len(found) > 0 { // a bad pattern matches nothing
			f.paths[conversation] = filepath.Join(folder, found[0])
		}
	}
	return f.paths[conversation]
}

func (f *Follower) readLines(path string, newReader func() lineReader) (conversation, bool) {
	if path == "" {
		return conversation{}, false
	}
	return f.cache.files.get(path).read(path, newReader)
}

// readFolder reads a folder that has the conversations of one directory, a file for each.
func (f *Follower) readFolder(wish track.RecordWish, folder string, newReader func() lineReader) *track.Record {
	var paths []string
	if wish.Searches {
		paths = changedSince(wish.Since, folder)
	}
	return f.readFiles(wish, paths, newReader)
}

// readFiles reads the conversation that is known to be the pane's, and those in some files, which may be.
func (f *Follower) readFiles(wish track.RecordWish, paths []string, newReader func() lineReader) *track.Record {
	paths = paths[:min(len(paths), mostConversations)]
	if known := f.paths[wish.Conversation]; known != "" && !slices.Contains(paths, known) {
		paths = append(paths, known)
	}
	record := new(track.Record)
	for _, path := range paths {
		if read, found := f.readLines(path, newReader); found && read.id != "" {
			f.paths[read.id] = path
			record.Conversations = append(record.Conversations, read.asRead())
		}
	}
	return record
}

// changedSince is the record files in some folders that have, the latest first.
func changedSince(since time.Time, folders ...string) []string {
	changedAt := map[string]time.Time{}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // it appears with the first conversation
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".jsonl" && !info.ModTime().Before(since) {
				changedAt[filepath.Join(folder, entry.Name())] = info.ModTime()
			}
		}
	}
	return slices.SortedFunc(maps.Keys(changedAt), func(a, b string) int { return changedAt[b].Compare(changedAt[a]) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// table keeps a value for each key that is in use.
type table[T any] struct {
	mu      sync.Mutex
	entries map[string]*entry[T]
	sweptAt time.Time
}

type entry[T any] struct {
	value  T
	usedAt time.Time
}

func (t *table[T]) get(key string) *T {
	t.mu.Lock()
	defer t.mu.Unlock()
	now := time.Now()
	if t.entries == nil {
		t.entries = map[string]*entry[T]{}
	}
	if now.Sub(t.sweptAt) > time.Minute {
		maps.DeleteFunc(t.entries, func(_ string, old *entry[T]) bool { return now.Sub(old.usedAt) > keptFor })
		t.sweptAt = now
	}
	if t.entries[key] == nil {
		t.entries[key] = new(entry[T])
	}
	t.entries[key].usedAt = now
	return &t.entries[key].value
}
