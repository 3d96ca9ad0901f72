// Pack makes the archive of each folder that it is given. Run it at the top of the repository:
//
//	go run ./internal/corpus/pack /tmp/corpus/edges
package main

import (
	"log"
	"os"
	"path/filepath"

	"github.com/panesense/panesense/internal/corpus"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: go run ./internal/corpus/pack FOLDER...")
	}
	for _, folder := range os.Args[1:] {
		if err := pack(folder); err != nil {
			log.Fatal(err)
		}
	}
}

func pack(folder string) error {
	archive, err := corpus.Pack(folder)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join("internal/corpus/sets", filepath.Base(folder)+".tar.zst"), archive, 0o644) //nolint:gosec // A file of the repository.
}
