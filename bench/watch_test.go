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
	"github.com/throng/throng/internal/geom"
	"github.com/throng/throng/internal/wire"
)

const (
	watchersPerSide = 10
	// arrivalTicks is the time between one watcher's arrival and the next's.
	arrivalTicks = 2
)

type watcher struct {
	conn         *client.Conn
	at           wire.Place
	first, whole time.Duration // from dialling
	settled      atomic.Bool
}

// BenchmarkWatch is the crowd with a hundred watchers spread over it, on real sockets with compression.
func BenchmarkWatch(b *testing.B) {
	for b.Loop() {
		s := newCrowd(b, "Flat")
		alone, _, _ := s.run()
		var reading sync.WaitGroup
		watchers := s.admitWatchers(&reading)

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
		record(b, "p50-ms", milliseconds(p50))
		record(b, "p99-ms", milliseconds(p99))
		record(b, "watched/alone", float64(p50)/float64(alone), ratio(1.5))
		record(b, "walkers/view", float64(inView/len(watchers)))
		record(b, "kB/s/5000-walkers", float64(received)/1000/spanned.Seconds()/float64(inView)*5000, exactly(100))
		record(b, "slowest-first-chunk-ms", milliseconds(first), guide(200))
		record(b, "slowest-view-ms", milliseconds(whole), guide(2000))
		s.close()
	}
}

// admitWatchers ticks while they arrive, until each holds its whole view.
func (s *scene) admitWatchers(reading *sync.WaitGroup) (watchers []*watcher) {
	along := func(i int) float64 { return (float64(i) + 0.5 - watchersPerSide/2) * s.sideMeters / watchersPerSide }
	side := 2*s.Loop.World.Config.World.ViewRadiusChunks + 1
	for i := range watchersPerSide * watchersPerSide {
		w := &watcher{at: wire.Place{X: along(i % watchersPerSide), Z: along(i / watchersPerSide)}}
		watchers = append(watchers, w)
		reading.Go(func() {
			defer w.settled.Store(true)
			if err := w.watch(s, side*side); !errors.Is(err, net.ErrClosed) {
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
	if s.b.Failed() {
		s.b.FailNow()
	}
	return watchers
}

// watch inflates messages until it has its view. After that it only counts bytes, since it shares the server's cores.
func (w *watcher) watch(s *scene, chunks int) (err error) {
	start := time.Now()
	if w.conn, err = client.Dial(s.b.Context(), s.URL, nil); err != nil {
		return err
	}
	err = errors.Join(w.conn.Send(&wire.Hello{ProtocolVersion: wire.ProtocolVersion}),
		w.conn.Send(&wire.SetView{Center: &w.at}))
	for held := 0; err == nil && held < chunks; {
		var text []byte
		if message, failed := w.conn.Next(); failed != nil {
			return failed
		} else if text, err = w.conn.Text(message); bytes.HasPrefix(text, []byte(`{"type":"chunk_unload"`)) {
			held--
		} else if bytes.HasPrefix(text, []byte(`{"type":"chunk_snapshot"`)) {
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

func (s *scene) walkersInView(at wire.Place) (count int) {
	w := s.Loop.World
	for chunk := range w.Chunks(geom.Around(geom.Vec3{X: at.X, Z: at.Z},
		float64(w.Config.World.ViewRadiusChunks)*w.ChunkSize())) {
		count += len(w.Grid.Moving(chunk))
	}
	return count
}
