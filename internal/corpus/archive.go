package corpus

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
)

//go:embed sets/*.tar.zst
var archives embed.FS

// gzipped ends the name of a recorder's timeline. A tree holds it inflated, under the name without this
// ending, since frames compress far better together than one file at a time.
const gzipped = ".gz"

// tree is files by their paths, which start with the set's name.
type tree map[string][]byte

func (t tree) read(name string) ([]byte, error) {
	file, found := t[strings.TrimSuffix(name, gzipped)]
	if !found {
		return nil, fmt.Errorf("%s: %w", name, fs.ErrNotExist)
	}
	return file, nil
}

// unpack is the files of a set, or of one of its folders.
func unpack(folder string) (tree, error) {
	set, _, _ := strings.Cut(folder, "/")
	archive, err := archives.Open("sets/" + set + ".tar.zst")
	if err != nil {
		return nil, err
	}
	inflated, err := zstd.NewReader(archive)
	if err != nil {
		return nil, err
	}
	defer inflated.Close()
	files := tree{}
	for entries := tar.NewReader(inflated); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err == nil && strings.HasPrefix(header.Name, folder+"/") {
			files[header.Name] = make([]byte, header.Size)
			_, err = io.ReadFull(entries, files[header.Name])
		}
		if err != nil {
			return nil, err
		}
	}
}

func readFolder(folder string) (tree, error) {
	files, root := tree{}, os.DirFS(folder)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := fs.ReadFile(root, name)
		if err == nil && strings.HasSuffix(name, gzipped) {
			file, err = gunzip(file)
		}
		files[path.Join(filepath.Base(folder), strings.TrimSuffix(name, gzipped))] = file
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", folder, err)
	}
	return files, nil
}

func gunzip(file []byte) ([]byte, error) {
	inflated, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(inflated)
}

// Pack makes a set's archive from its folder. It stores no dates and no owners, so the same files always
// give the same bytes.
func Pack(folder string) ([]byte, error) {
	const window = 32 << 20 // wider than any set
	files, err := readFolder(folder)
	if err != nil {
		return nil, err
	}
	if _, err := files.set(folder); err != nil {
		return nil, err
	}
	var whole bytes.Buffer
	entries := tar.NewWriter(&whole)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if err := entries.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(files[name]))}); err != nil {
			return nil, err
		}
		if _, err := entries.Write(files[name]); err != nil {
			return nil, err
		}
	}
	if err := entries.Close(); err != nil {
		return nil, err
	}
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression), zstd.WithWindowSize(window))
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(whole.Bytes(), nil), nil
}
