package testworld

import (
	"bytes"
	"compress/flate"
	"io"
	"strings"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/ratelimit"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
)

// Watcher is a connection's view, with no socket.
type Watcher struct {
	*feed.Watcher
	// Backlog is the bytes that it claims not to have read.
	Backlog int
	// Deflated counts the messages that came compressed.
	Deflated int
	// Cramped has it claim that the memory which readers share is full.
	Cramped bool
	// Link is what a binary watcher claims of the way to it.
	Link feed.Link
	// Bytes counts what it has been sent, as that travels, and Flushes how often that was to be written.
	Bytes, Flushes int
	// Largest is the size of the largest message so far, as it is read.
	Largest int

	rig      *Harness
	deflates bool
	decoder  *compact.Decoder // of a binary watcher
	inbox    []Frame
	view     client.View
	news     []wire.Message
}

// Frame is a message as it is read.
type Frame struct {
	Bytes  []byte
	Binary bool
}

// FastLink holds nothing back.
var FastLink = feed.Link{BytesPerSecond: 1 << 30, Room: 1 << 30}

// Watch attaches a watcher, which lasts until the world is next opened.
func (p *Player) Watch(deflates bool) *Watcher {
	return p.attach(&Watcher{rig: p.Harness, deflates: deflates})
}

// WatchBinary is Watch with the binary encoding, on a fast link.
func (p *Player) WatchBinary(deflates bool) *Watcher {
	settings := &p.World.Config.World
	return p.attach(&Watcher{rig: p.Harness, deflates: deflates, Link: FastLink, decoder: compact.NewDecoder(compact.Grid{
		ChunkSizeMeters: settings.ChunkSizeMeters, ViewRadiusChunks: settings.ViewRadiusChunks,
	})})
}

func (p *Player) attach(w *Watcher) *Watcher {
	audience := feed.Audience{
		Sink: sink{w}, Player: p.ID, LoadLimiter: p.LoadLimiter(ratelimit.Address{}), Speed: p.Speed(),
		TerrainUpdates: w.deflates, // so that tests have both kinds
	}
	if w.decoder != nil {
		audience.Binary = sink{w}
	}
	w.Watcher = p.Feed.Attach(audience)
	return w
}

// Unread returns what has come since the view was last looked at.
func (w *Watcher) Unread() []Frame { return w.inbox }

// View returns what the watcher holds, having applied all that it has been sent.
func (w *Watcher) View() *client.View {
	w.rig.t.Helper()
	for _, frame := range w.inbox {
		for _, message := range w.decode(frame) {
			w.rig.must(w.view.Apply(message))
			w.news = append(w.news, message)
		}
	}
	w.inbox = nil
	return &w.view
}

func (w *Watcher) decode(frame Frame) []wire.Message {
	w.rig.t.Helper()
	if frame.Binary {
		messages, err := w.decoder.Decode(frame.Bytes)
		w.rig.must(err)
		return messages
	}
	message, err := wire.DecodeServer(frame.Bytes)
	w.rig.must(err)
	return []wire.Message{message}
}

// News takes the messages that have come since the last call, and returns those of one type.
func News[M wire.Message](w *Watcher) (found []M) {
	w.rig.t.Helper()
	w.View()
	for _, message := range w.news {
		if m, ok := message.(M); ok {
			found = append(found, m)
		}
	}
	w.news = nil
	return found
}

type sink struct{ *Watcher }

func (s sink) Deflates() bool { return s.deflates }
func (s sink) Flush()         { s.Flushes++ }
func (s sink) Queued() int    { return s.Backlog }
func (s sink) Room() bool     { return !s.Cramped }
func (s sink) Expect(int)     {}

func (s sink) Link() feed.Link { return s.Watcher.Link }

func (s sink) Queue(message []byte, deflated bool)       { s.queue(message, deflated, false) }
func (s sink) QueueBinary(message []byte, deflated bool) { s.queue(message, deflated, true) }

// queue inflates with the standard library, which is not what compressed it. What cannot be inflated is kept as it
// is, and fails to decode.
func (s sink) queue(message []byte, deflated, binary bool) {
	if s.Bytes += len(message); deflated && s.deflates {
		s.Deflated++
		stream := io.MultiReader(bytes.NewReader(message), strings.NewReader("\x00\x00\xff\xff\x01\x00\x00\xff\xff"))
		if text, err := io.ReadAll(flate.NewReader(stream)); err == nil {
			message = text
		}
	}
	s.Largest = max(s.Largest, len(message))
	s.inbox = append(s.inbox, Frame{bytes.Clone(message), binary})
}
