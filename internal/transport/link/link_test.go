package link_test

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/transport/link"
)

// wire is a link with a buffer that has no end, and a sender that would send a megabyte a second if it could.
type wire struct {
	*link.Gauge
	now, free time.Time
	pongs     []pong
}

type pong struct {
	payload []byte
	at      time.Time
}

// run returns the bytes a second that were sent, and the longest that any waited, in its second half.
func (w *wire) run(seconds, bytesPerSecond int, trip time.Duration) (rate int, longest time.Duration) {
	for frame := range 10 * seconds {
		w.now = w.now.Add(100 * time.Millisecond)
		for ; len(w.pongs) > 0 && !w.pongs[0].at.After(w.now); w.pongs = w.pongs[1:] {
			w.Answered(w.pongs[0].payload, w.pongs[0].at)
		}
		size := 20
		if w.Stalled(w.now) {
			continue
		} else if w.Room() > 0 && frame > 0 {
			size = min(w.Room(), w.BytesPerSecond()/10, 100_000)
		}
		if w.Sent(size); w.free.Before(w.now) {
			w.free = w.now
		}
		w.free = w.free.Add(time.Duration(size) * time.Second / time.Duration(bytesPerSecond))
		if probe := w.Probe(w.now); probe != nil {
			w.pongs = append(w.pongs, pong{bytes.Clone(probe), w.free.Add(trip)})
		}
		if frame >= 5*seconds {
			rate, longest = rate+size*2/seconds, max(longest, w.free.Sub(w.now))
		}
	}
	return rate, longest
}

func TestASenderUsesMostOfALinkAndLittleWaits(t *testing.T) {
	for _, trip := range []time.Duration{5 * time.Millisecond, 200 * time.Millisecond, 700 * time.Millisecond} {
		t.Run(fmt.Sprint(trip), func(t *testing.T) {
			w := wire{Gauge: link.NewGauge(), now: time.Unix(1e9, 0)}
			for _, carries := range []int{32_000, 6000, 500_000, 32_000} {
				if rate, longest := w.run(120, carries, trip); rate < carries*6/10 || longest > time.Second+trip {
					t.Errorf("of %d bytes a second, %d were used, and some waited %v", carries, rate, longest)
				}
			}
		})
	}
}

func TestAReaderThatAnswersNothingOrRubbishIsStalledUntilItAnswersAnyLaterProbe(t *testing.T) {
	g, now := link.NewGauge(), time.Unix(1e9, 0)
	var last []byte
	for range 100 {
		g.Sent(10)
		last, now = bytes.Clone(g.Probe(now)), now.Add(time.Second)
		g.Answered([]byte("rubbish"), now)
		g.Answered(nil, now)
	}
	if !g.Stalled(now) {
		t.Error("it is not stalled")
	}
	if g.Answered(last, now); g.Stalled(now) || g.Room() <= 0 {
		t.Errorf("it has answered, and has room for %d", g.Room())
	}
}

func TestAnOutletHoldsAllItsConnectionsToOneRateAndASmallWriteWaitsLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		outlet, began := link.NewOutlet(100_000), time.Now()
		var writing sync.WaitGroup
		open := func() net.Conn {
			near, far := net.Pipe()
			go func() { _, _ = io.Copy(io.Discard, far) }()
			t.Cleanup(func() { near.Close() })
			return outlet.Meter(near)
		}
		for range 3 {
			conn := open()
			writing.Go(func() { _, _ = conn.Write(make([]byte, 340_000)) })
		}
		time.Sleep(time.Second)
		if _, err := open().Write([]byte("a result")); err != nil || time.Since(began) > 1200*time.Millisecond {
			t.Errorf("a small write ended after %v, with %v", time.Since(began), err)
		}
		writing.Wait()
		if took := time.Since(began).Round(100 * time.Millisecond); took != 10*time.Second || outlet.Sent() != 1_020_008 {
			t.Errorf("%d bytes took %v", outlet.Sent(), took)
		}
		closed := open()
		time.AfterFunc(time.Second, func() { closed.Close() })
		if n, err := closed.Write(make([]byte, 1e6)); err == nil || n > 130_000 {
			t.Errorf("a connection that was closed wrote %d bytes, with %v", n, err)
		}
	})
}
