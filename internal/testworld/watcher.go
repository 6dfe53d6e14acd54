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
	// Largest is the size of the largest message so far, as it is read.
	Largest int

	rig      *Harness
	deflates bool
	inbox    [][]byte
	view     client.View
	news     []wire.Message
}

// Watch attaches a watcher, which lasts until the world is next opened.
func (p *Player) Watch(deflates bool) *Watcher {
	w := &Watcher{rig: p.Harness, deflates: deflates}
	w.Watcher = p.Feed.Attach(feed.Audience{
		Sink: sink{w}, Player: p.ID, LoadLimiter: p.LoadLimiter(ratelimit.Address{}), Speed: p.Speed(),
	})
	return w
}

// View returns what the watcher holds, having applied all that it has been sent.
func (w *Watcher) View() *client.View {
	w.rig.t.Helper()
	for _, text := range w.inbox {
		message, err := wire.DecodeServer(text)
		w.rig.must(err)
		w.rig.must(w.view.Apply(message))
		w.news = append(w.news, message)
	}
	w.inbox = nil
	return &w.view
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
func (s sink) Flush()         {}
func (s sink) Queued() int    { return s.Backlog }
func (s sink) Room() bool     { return !s.Cramped }
func (s sink) Expect(int)     {}

// Queue inflates with the standard library, which is not what compressed it. What cannot be inflated is kept as it
// is, and fails to decode.
func (s sink) Queue(message []byte, deflated bool) {
	if deflated && s.deflates {
		s.Deflated++
		stream := io.MultiReader(bytes.NewReader(message), strings.NewReader("\x00\x00\xff\xff\x01\x00\x00\xff\xff"))
		if text, err := io.ReadAll(flate.NewReader(stream)); err == nil {
			message = text
		}
	}
	s.Largest = max(s.Largest, len(message))
	s.inbox = append(s.inbox, bytes.Clone(message))
}
