package record

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// largestSettings bounds a file that is read whole.
const largestSettings = 16 << 20

// openRegular refuses a pipe or a device, on which a read could hang.
func openRegular(path string) (*os.File, fs.FileInfo, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) //nolint:gosec // It is the agent's own file.
	if err != nil {
		return nil, nil, err
	}
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil, errors.Join(fs.ErrInvalid, err, file.Close())
	}
	return file, info, nil
}

func readSmall(path string) ([]byte, error) {
	file, _, err := openRegular(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, largestSettings))
}

func readJSON(path string, into any) error {
	content, err := readSmall(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}

// readEnd is a file's last bytes, or none.
func readEnd(path string, size int64) []byte {
	file, info, err := openRegular(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	end := make([]byte, min(size, info.Size()))
	count, _ := file.ReadAt(end, info.Size()-int64(len(end))) // it may have shrunk
	return end[:count]
}
