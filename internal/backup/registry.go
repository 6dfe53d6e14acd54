package backup

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
)

const (
	// RegistryFile, in a restored world's folder, is what a [Registry] wrote.
	RegistryFile = "registry.jsonl"

	registryEntry = "registry/%06d"
	// registrySince is the first format whose backups may hold a registry. The releases that read only earlier ones
	// would take such entries for damage, and they refuse this format, by name, before they come to any.
	registrySince = 2
)

// Registry writes the registry of linked realms that a world hosts, or nothing if it hosts none.
type Registry func(context.Context, io.Writer) error

// addTo adds the registry to an archive, in parts.
func (r Registry) addTo(ctx context.Context, add func(name string, content []byte) error) error {
	parts := bufio.NewWriterSize(&registryParts{add: add}, partBytes)
	if err := r(ctx, parts); err != nil {
		return fmt.Errorf("cannot copy the registry of linked realms: %w", err)
	}
	return parts.Flush()
}

type registryParts struct {
	add   func(name string, content []byte) error
	count int
}

func (p *registryParts) Write(content []byte) (int, error) {
	for part := range slices.Chunk(content, partBytes) {
		p.count++
		if err := p.add(fmt.Sprintf(registryEntry, p.count), part); err != nil {
			return 0, err
		}
	}
	return len(content), nil
}

// appendRegistry adds a part to a folder's RegistryFile.
func appendRegistry(dir string, part []byte) error {
	file, err := os.OpenFile(filepath.Join(dir, RegistryFile), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(part)
	return errors.Join(err, file.Sync(), file.Close())
}
