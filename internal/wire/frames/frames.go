// Package frames reads and writes WebSocket messages for either end of a connection: fragments, control frames and
// permessage-deflate without context takeover, all within a size limit.
package frames

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsflate"
	"github.com/gobwas/ws/wsutil"
	"github.com/klauspost/compress/flate"
)

// ErrTooLarge says that a message is over the limit, as it travels or once inflated.
var ErrTooLarge = wsutil.ErrMessageTooLarge

// ErrNotDeflate says that a message is marked as compressed and cannot be inflated.
var ErrNotDeflate = errors.New("a compressed message is not valid deflate")

// Message is a data message as it travelled.
type Message struct {
	Bytes            []byte
	Binary, Deflated bool
}

// Listener hears of frames as they arrive. An error ends the reading.
type Listener interface {
	// Frame is called for every frame, before its payload is read.
	Frame(size int) error
	// Control is called for a ping, a pong or a close.
	Control(op ws.OpCode, payload []byte) error
}

// Reader reads one connection's messages.
type Reader struct {
	frames      wsutil.Reader
	compression wsflate.MessageState
	listener    Listener
	body, plain bytes.Buffer
}

// NewReader reads as the given side, which includes [ws.StateExtended] if compression was agreed.
func NewReader(source io.Reader, side ws.State, maxBytes int, listener Listener) *Reader {
	r := &Reader{listener: listener}
	r.frames = wsutil.Reader{
		Source: source, State: side, MaxMessageSize: int64(maxBytes), OnIntermediate: r.control,
		OnContinuation: func(h ws.Header, _ io.Reader) error { return listener.Frame(int(h.Length)) },
	}
	if side.Extended() {
		r.frames.Extensions = []wsutil.RecvExtension{&r.compression}
	}
	return r
}

// maxKeptBytes keeps one large message from pinning its buffer for the life of a server's connection.
const maxKeptBytes = 16 << 10

// Next returns the next data message, which is valid until the next call.
func (r *Reader) Next() (Message, error) {
	for _, buffer := range [...]*bytes.Buffer{&r.body, &r.plain} {
		if buffer.Reset(); buffer.Cap() > maxKeptBytes && r.frames.State.ServerSide() {
			*buffer = bytes.Buffer{}
		}
	}
	for {
		header, err := r.frames.NextFrame()
		if err == nil && header.OpCode.IsControl() {
			if err = r.control(header, &r.frames); err == nil {
				continue
			}
		}
		if err == nil {
			err = r.listener.Frame(int(header.Length))
		}
		if err == nil {
			_, err = r.body.ReadFrom(&r.frames)
		}
		return Message{r.body.Bytes(), header.OpCode == ws.OpBinary, r.compression.IsCompressed()}, err
	}
}

func (r *Reader) control(header ws.Header, body io.Reader) error {
	if err := r.listener.Frame(int(header.Length)); err != nil {
		return err
	}
	payload, err := io.ReadAll(body)
	if err != nil {
		return err
	}
	return r.listener.Control(header.OpCode, payload)
}

var inflaters = sync.Pool{New: func() any { return flate.NewReader(nil) }}

// deflateTail is what a sender strips from a message, and then an empty last block.
const deflateTail = "\x00\x00\xff\xff\x01\x00\x00\xff\xff"

// Text returns the content of the message that Next has just returned.
func (r *Reader) Text(m Message) ([]byte, error) {
	if !m.Deflated {
		return m.Bytes, nil
	}
	inflater := inflaters.Get().(io.Reader)
	defer inflaters.Put(inflater)
	r.body.WriteString(deflateTail)
	_ = inflater.(flate.Resetter).Reset(&r.body, nil) // it never fails
	switch size, err := r.plain.ReadFrom(io.LimitReader(inflater, r.frames.MaxMessageSize+1)); {
	case size > r.frames.MaxMessageSize:
		return nil, ErrTooLarge
	case err != nil:
		return nil, ErrNotDeflate
	}
	return r.plain.Bytes(), nil
}

// Append appends a server's frame that is a whole message.
func Append(b []byte, op ws.OpCode, payload []byte, deflated bool) []byte {
	return append(AppendHeader(b, op, len(payload), deflated), payload...)
}

// AppendHeader appends what comes before the payload in such a frame.
func AppendHeader(b []byte, op ws.OpCode, size int, deflated bool) []byte {
	first := 0x80 | byte(op)
	if deflated {
		first |= 0x40
	}
	// ws.WriteHeader allocates, and a crowd's frames must not.
	switch {
	case size < 126:
		b = append(b, first, byte(size))
	case size < 1<<16:
		b = binary.BigEndian.AppendUint16(append(b, first, 126), uint16(size))
	default:
		b = binary.BigEndian.AppendUint64(append(b, first, 127), uint64(size))
	}
	return b
}
