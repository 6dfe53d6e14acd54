package draft

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/cockroachdb/pebble/v2/vfs"
)

// WriteFile writes a file that holds no secret. Afterwards it is complete, or as it was before.
func WriteFile(file string, content []byte) error {
	if err := writeFile(file, content); err != nil {
		return fmt.Errorf("%s was not written: %w", file, err)
	}
	return nil
}

func writeFile(file string, content []byte) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() { // a rename would replace a device or a pipe
		return errors.New("it is not an ordinary file")
	}
	path, end, err := Begin(vfs.Default, filepath.Dir(file))
	if err != nil {
		return err
	}
	defer end()
	out, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = out.Write(content)
	if err = errors.Join(err, out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Rename(path, file)
}
