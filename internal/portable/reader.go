package portable

import (
	"cmp"
	"encoding/binary"
)

// reader takes numbers and runs of bytes from a binary format. After its first error it gives only zeros.
type reader struct {
	rest []byte
	what string
	err  error
}

func (r *reader) fail(err error) {
	if r.err = cmp.Or(r.err, err); r.err != nil {
		r.rest = nil
	}
}

func (r *reader) cutShort() {
	if r.err == nil {
		r.fail(Truncated.Because("%s ends too soon", r.what))
	}
}

// number reads an unsigned LEB128 in its shortest spelling.
func (r *reader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	switch {
	case size == 0:
		r.cutShort()
	case size < 0 || size > 1 && r.rest[size-1] == 0:
		r.fail(Malformed.Because("%s holds a number that is too large, or padded", r.what))
	default:
		r.rest = r.rest[size:]
		return n
	}
	return 0
}

func (r *reader) version(newest uint64) uint64 {
	found := r.number()
	r.fail(CheckVersion(r.what, found, newest))
	return found
}

func (r *reader) count(most Limit) int {
	n := r.number()
	if n > uint64(most.Value) {
		r.fail(most.Exceeded())
		return 0
	}
	return int(n)
}

func (r *reader) take(size int) (taken []byte) {
	if size > len(r.rest) {
		r.cutShort()
		return nil
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

// run reads what appendRun wrote.
func (r *reader) run(most Limit) []byte { return r.take(r.count(most)) }

func appendRun(b, run []byte) []byte {
	return append(binary.AppendUvarint(b, uint64(len(run))), run...)
}

func (r *reader) end() error {
	if len(r.rest) > 0 {
		r.fail(Malformed.Because("%s goes on past its end", r.what))
	}
	return r.err
}
