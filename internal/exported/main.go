// Exported compares the exported Go API of two checkouts, and fails if the newer could break a program
// that was written against the older:
//
//	go run ./internal/exported OLD_FOLDER NEW_FOLDER
//
// It lists what each checkout promises, one promise a line, and every old line must still be there. A
// type goes by its public name, even if that is an alias of a type in an internal package. That is why
// this is not apidiff, which takes every such move for a break.
package main

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: exported OLD_FOLDER NEW_FOLDER")
	}
	broken, total, err := compare(os.Args[1], os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	for _, promise := range broken {
		fmt.Println("no longer true:", promise)
	}
	fmt.Printf("%d of %d promises are kept\n", total-len(broken), total)
	if len(broken) > 0 {
		os.Exit(1)
	}
}

func compare(oldDir, newDir string) (broken []string, total int, err error) {
	older, err := load(oldDir)
	if err != nil {
		return nil, 0, err
	}
	newer, err := load(newDir)
	if err != nil {
		return nil, 0, err
	}
	made, kept := promises(older, older), promises(newer, older)
	total = len(made)
	return slices.DeleteFunc(made, func(promise string) bool { return slices.Contains(kept, promise) }), total, nil
}

// load compiles a module, and returns the packages that another module can import.
func load(dir string) ([]*types.Package, error) {
	list := exec.Command("go", "list", "-export", "-f", "{{.Name}} {{.ImportPath}} {{.Export}}", "./...")
	list.Dir = dir
	list.Stderr = os.Stderr
	out, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("cannot compile %s: %w", dir, err)
	}
	var file string
	reader := importer.ForCompiler(token.NewFileSet(), "gc", func(string) (io.ReadCloser, error) {
		return os.Open(file) //nolint:gosec // go names the file.
	})
	var packages []*types.Package
	for line := range strings.Lines(string(out)) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		name, path := fields[0], fields[1]
		if file = fields[2]; file == "" || name == "main" || strings.Contains(path+"/", "/internal/") {
			continue
		}
		loaded, err := reader.Import(path)
		if err != nil {
			return nil, err
		}
		packages = append(packages, loaded)
	}
	return packages, nil
}
