package bench

import (
	"bytes"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

const (
	watchersPerSide = 10
	// arrivalTicks is the time between one watcher's arrival and the next's.
	arrivalTicks = 2
	// One binary watcher in each decodeEvery decodes its view as it arrives, and is timed.
	decodeEvery = 10
)

type watcher struct {
	conn         *client.Conn
	at           wire.Place
	first, whole time.Duration // from dialling
	settled      atomic.Bool
}

// BenchmarkWatch is the crowd with a hundred watchers spread over it, on real sockets with compression: first with
// the JSON feed, and then with the binary one.
func BenchmarkWatch(b *testing.B) {
	for b.Loop() {
		s := newCrowd(b, "Flat")
		alone, _, _ := s.run()
		arrivalJSON := s.watchCrowd(wire.EncodingJSON, "json-", alone, exactly(100))
		arrival := s.watchCrowd(wire.EncodingBinary, "", alone, exactly(12))
		record(b, "arrival/json", arrival/arrivalJSON, exactly(0.25))
		s.close()
	}
}

// watchCrowd returns the bytes of a whole view on arrival.
func (s *scene) watchCrowd(encoding, prefix string, alone time.Duration, bytes target) (arrival float64) {
	b := s.b
	var reading sync.WaitGroup
	before := s.Loop.Feed.Traffic()[feed.Snapshots]
	watchers := s.admitWatchers(encoding, &reading)
	arrival = float64(s.Loop.Feed.Traffic()[feed.Snapshots]-before) / float64(len(watchers))

	var received int64
	for _, w := range watchers {
		received -= w.conn.Received()
	}
	p50, p99, spanned := s.run()
	var first, whole time.Duration
	inView := 0
	for _, w := range watchers {
		received += w.conn.Received()
		first, whole, inView = max(first, w.first), max(whole, w.whole), inView+s.walkersInView(w.at)
		must(b, w.conn.Close())
	}
	reading.Wait()
	record(b, prefix+"p50-ms", milliseconds(p50))
	record(b, prefix+"p99-ms", milliseconds(p99))
	record(b, prefix+"watched/alone", float64(p50)/float64(alone), ratio(1.5))
	record(b, prefix+"walkers/view", float64(inView/len(watchers)))
	record(b, prefix+"kB/s/5000-walkers", float64(received)/1000/spanned.Seconds()/float64(inView)*5000, bytes)
	record(b, prefix+"arrival-kB", arrival/1000)
	record(b, prefix+"slowest-first-chunk-ms", milliseconds(first), guide(200))
	record(b, prefix+"slowest-view-ms", milliseconds(whole), guide(2000))
	return arrival
}

// admitWatchers ticks while they arrive, until each holds its whole view.
func (s *scene) admitWatchers(encoding string, reading *sync.WaitGroup) (watchers []*watcher) {
	along := func(i int) float64 { return (float64(i) + 0.5 - watchersPerSide/2) * s.sideMeters / watchersPerSide }
	side := 2*s.Loop.World.Config.World.ViewRadiusChunks + 1
	for i := range watchersPerSide * watchersPerSide {
		w := &watcher{at: wire.Place{X: along(i % watchersPerSide), Z: along(i / watchersPerSide)}}
		watchers = append(watchers, w)
		reading.Go(func() {
			defer w.settled.Store(true)
			chunks := side * side
			if encoding == wire.EncodingBinary && i%decodeEvery != decodeEvery/2 {
				chunks = 0
			}
			if err := w.watch(s, encoding, chunks); !errors.Is(err, net.ErrClosed) {
				s.b.Errorf("a watcher was cut off: %v", err)
			}
		})
		for range arrivalTicks {
			s.tick()
		}
	}
	for _, w := range watchers {
		for !w.settled.Load() {
			s.tick()
		}
	}
	for sent, quiet := int64(0), 0; quiet < world.PassesPerSecond/2; quiet++ {
		if now := s.Loop.Feed.Traffic()[feed.Snapshots]; now != sent {
			sent, quiet = now, 0
		}
		s.tick()
	}
	if s.b.Failed() {
		s.b.FailNow()
	}
	return watchers
}

// watch reads messages until it has some chunks. After that it only counts bytes, since it shares the server's cores.
func (w *watcher) watch(s *scene, encoding string, chunks int) (err error) {
	start := time.Now()
	if w.conn, err = client.Dial(s.b.Context(), s.URL, nil); err != nil {
		return err
	}
	err = errors.Join(w.conn.Send(&wire.Hello{ProtocolVersion: wire.ProtocolVersion, Encoding: encoding}),
		w.conn.Send(&wire.SetView{Center: &w.at}))
	for held := 0; err == nil && held < chunks; {
		var kind string
		switch kind, err = w.nextType(encoding); kind {
		case "chunk_unload":
			held--
		case "chunk_snapshot":
			if held++; w.first == 0 {
				w.first = time.Since(start)
			}
		}
	}
	w.whole = time.Since(start)
	w.settled.Store(true)
	for err == nil {
		_, err = w.conn.Next()
	}
	return err
}

// nextType returns the type of the next message. JSON is only inflated.
func (w *watcher) nextType(encoding string) (string, error) {
	if encoding == wire.EncodingBinary {
		message, err := w.conn.Receive()
		if err != nil {
			return "", err
		}
		return message.MessageType(), nil
	}
	message, err := w.conn.Next()
	if err != nil {
		return "", err
	}
	text, err := w.conn.Text(message)
	kind, _, _ := bytes.Cut(bytes.TrimPrefix(text, []byte(`{"type":"`)), []byte(`"`))
	return string(kind), err
}

func (s *scene) walkersInView(at wire.Place) (count int) {
	w := s.Loop.World
	for chunk := range w.Chunks(geom.Around(geom.Vec3{X: at.X, Z: at.Z},
		float64(w.Config.World.ViewRadiusChunks)*w.ChunkSize())) {
		count += len(w.Grid.Moving(chunk))
	}
	return count
}
