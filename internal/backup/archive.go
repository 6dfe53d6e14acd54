// Package backup writes a store as one file, and reads it back. It knows nothing of what the rows mean.
//
// A backup is a tar archive under zstd. It holds FORMAT, as the folder does; throng.toml, if the folder has one;
// rows/000001 and so on, each a run of rows in order, as a varint length and a key, then a varint length and a value;
// registry/000001 and so on, which joined are the registry of linked realms, if the world hosts one;
// and lastly SHA256SUMS, as sha256sum writes it, of all the others.
package backup

import (
	"archive/tar"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/storage"
)

const (
	formatEntry   = "FORMAT"
	settingsEntry = "throng.toml"
	rowsEntry     = "rows/%06d"
	sumsEntry     = "SHA256SUMS"

	partBytes = 1 << 20
	// MaxEntryBytes bounds what is held in memory of a backup that is being read.
	MaxEntryBytes = 256 << 20
)

// Summary is what a backup holds.
type Summary struct {
	File   string `json:"file"`
	Format int    `json:"format"`
	Rows   int    `json:"rows"`
	Bytes  int64  `json:"bytes"`
}

func (s Summary) String() string {
	return fmt.Sprintf("%s: %d rows of format %d, in %d bytes", s.File, s.Rows, s.Format, s.Bytes)
}

// Write writes a store as it is after one batch, which is no earlier than the last that was durable. The store may
// be in use. dir is its folder.
func Write(ctx context.Context, out io.Writer, store *storage.Store, dir string) error {
	return WriteLinked(ctx, out, store, dir, nil)
}

// WriteLinked is Write for a world that may host a registry. That is read after the rows, so it is never the older.
func WriteLinked(ctx context.Context, out io.Writer, store *storage.Store, dir string, registry Registry) error {
	packer, err := zstd.NewWriter(out, zstd.WithEncoderConcurrency(1)) // the other core is the tick's
	if err != nil {
		return err
	}
	archive, now := tar.NewWriter(packer), time.Now().Truncate(time.Second)
	var sums, part []byte
	add := func(name string, content []byte) error {
		sums = appendSum(sums, name, content)
		if err := archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(content)), Mode: 0o600,
			ModTime: now}); err != nil {
			return err
		}
		_, err := archive.Write(content)
		return cmp.Or(err, context.Cause(ctx))
	}
	if err := add(formatEntry, []byte(store.Format().String())); err != nil {
		return err
	}
	settings, err := os.ReadFile(filepath.Join(dir, settingsEntry))
	if err == nil {
		err = add(settingsEntry, redacted(settings))
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	parts := 0
	flush := func() error {
		parts++
		defer func() { part = part[:0] }()
		return add(fmt.Sprintf(rowsEntry, parts), part)
	}
	err = store.Scan(nil, func(key, value []byte) error {
		for _, field := range [...][]byte{key, value} {
			part = append(binary.AppendUvarint(part, uint64(len(field))), field...)
		}
		if len(part) < partBytes {
			return nil
		}
		return flush()
	})
	if err == nil {
		err = flush()
	}
	if err == nil && registry != nil && store.Format().Version >= registrySince {
		err = registry.addTo(ctx, add)
	}
	if err != nil {
		return err
	}
	return cmp.Or(add(sumsEntry, sums), archive.Close(), packer.Close())
}

// redacted keeps the cluster's token out of a backup. Half-edited settings must not cost the world its backup.
func redacted(settings []byte) []byte {
	safe, err := config.Redact(settings)
	if err != nil {
		slog.Warn("the backup leaves out " + settingsEntry + ", which cannot be read and may hold a secret")
		return []byte("# The settings could not be read when this backup was made.\n")
	}
	return safe
}

func appendSum(sums []byte, name string, content []byte) []byte {
	return fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(content), name)
}

// contents is told of what a backup holds before that has been checked against the sums.
type contents struct {
	format   storage.Format
	settings []byte
	rows     int
	// registryParts counts the registry's entries.
	registryParts int
	// These may be nil.
	row          func(key, value []byte)
	partEnd      func() error
	registryPart func([]byte) error
}

// read goes through a whole backup of a format or an earlier one. Its errors start with the name.
func (c *contents) read(ctx context.Context, in io.Reader, name string, newest storage.Format) error {
	unpacker, err := zstd.NewReader(in, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(128<<20))
	if err != nil {
		return err
	}
	defer unpacker.Close()
	var sums []byte
	var content bytes.Buffer
	for archive, parts := tar.NewReader(unpacker), 0; ; {
		header, err := archive.Next()
		switch {
		case err == nil && !filepath.IsLocal(header.Name) || errors.Is(err, tar.ErrInsecurePath):
			return fmt.Errorf("%s is not a Throng backup: it holds the path %q, which leaves its folder", name, header.Name)
		case err != nil:
			return unreadable(name, err, sums == nil)
		case header.Typeflag != tar.TypeReg || header.Size > MaxEntryBytes:
			return fmt.Errorf("%s is not a Throng backup: %q is not a plain file within MaxEntryBytes (%d)", name, header.Name,
				MaxEntryBytes)
		}
		content.Reset()
		if _, err := content.ReadFrom(archive); err != nil {
			return unreadable(name, err, false)
		}
		switch entry := header.Name; {
		case entry == formatEntry && sums == nil:
			c.format, err = newest.Read(bytes.NewReader(content.Bytes()), name)
		case entry == settingsEntry && sums != nil && parts == 0:
			c.settings = bytes.Clone(content.Bytes())
		case entry == fmt.Sprintf(rowsEntry, parts+1) && sums != nil && c.registryParts == 0:
			parts, err = parts+1, c.readPart(content.Bytes(), name)
		case entry == fmt.Sprintf(registryEntry, c.registryParts+1) && parts > 0:
			if c.registryParts++; c.registryPart != nil {
				err = c.registryPart(content.Bytes())
			}
		case entry == sumsEntry && parts > 0 && !bytes.Equal(sums, content.Bytes()):
			return fmt.Errorf("%s has been altered: what it holds does not match its %s", name, sumsEntry)
		case entry == sumsEntry && parts > 0:
			return checkEnd(archive, unpacker, name)
		default:
			return fmt.Errorf("%s is not a Throng backup, or has been altered: %q is not expected there", name, entry)
		}
		if sums = appendSum(sums, header.Name, content.Bytes()); cmp.Or(err, ctx.Err()) != nil {
			return cmp.Or(err, context.Cause(ctx))
		}
	}
}

func unreadable(name string, cause error, atStart bool) error {
	switch {
	case errors.Is(cause, io.EOF) || errors.Is(cause, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s is cut short", name)
	case atStart && (errors.Is(cause, zstd.ErrMagicMismatch) || errors.Is(cause, tar.ErrHeader)):
		return fmt.Errorf("%s is not a Throng backup: it is not a .tar.zst", name)
	}
	return fmt.Errorf("%s is damaged or has been altered: %w", name, cause)
}

// checkEnd reads on to the end of the stream, where zstd's own checksum is.
func checkEnd(archive *tar.Reader, stream io.Reader, name string) error {
	header, err := archive.Next()
	if err == nil {
		return fmt.Errorf("%s has been altered: %q follows its %s", name, header.Name, sumsEntry)
	}
	if errors.Is(err, io.EOF) {
		_, err = io.Copy(io.Discard, io.LimitReader(stream, partBytes))
	}
	if err != nil {
		return unreadable(name, err, false)
	}
	return nil
}

func (c *contents) readPart(part []byte, name string) error {
	for len(part) > 0 {
		var fields [2][]byte
		for i := range fields {
			length, taken := binary.Uvarint(part)
			if taken <= 0 || length > uint64(len(part)-taken) {
				return fmt.Errorf("%s has been altered: row %d runs past the end of its file", name, c.rows+1)
			}
			fields[i], part = part[taken:][:length], part[taken:][length:]
		}
		if c.rows++; c.row != nil {
			c.row(fields[0], fields[1])
		}
	}
	if c.partEnd != nil {
		return c.partEnd()
	}
	return nil
}
