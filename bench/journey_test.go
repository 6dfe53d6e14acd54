package bench

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats-server/v2/server"

	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/testworld/linked"
	"github.com/throng/throng/internal/wire"
)

const travellers = 20

// BenchmarkJourney has players travel round three realms without rest, on three NATS servers. A journey lasts from
// asking to travel until the far realm has answered the ticket. All are in this process, and sync to the real disk.
func BenchmarkJourney(b *testing.B) {
	for b.Loop() {
		nodes, realms := linkedRealms(b)
		before, span := natsTraffic(nodes), time.Duration(*ticks)*loop.Period
		time.Sleep(span / 2)
		idle := natsTraffic(nodes)
		record(b, "idle-msgs/realm/s", (idle.messages-before.messages)/(span/2).Seconds()/float64(len(realms)))
		record(b, "idle-B/realm/s", (idle.bytes-before.bytes)/(span/2).Seconds()/float64(len(realms)))

		players := bornAt(b, realms, 0)
		before, start := natsTraffic(nodes), time.Now()
		times, failed := roam(players, realms, span)
		if len(failed) > 0 {
			b.Fatalf("%d journeys failed, the first with: %v", len(failed), failed[0])
		}
		took, after, count := time.Since(start), natsTraffic(nodes), float64(len(times))
		record(b, "journeys", count)
		record(b, "journeys/s", count/took.Seconds())
		record(b, "p50-ms", milliseconds(times[len(times)/2]))
		record(b, "p99-ms", milliseconds(times[len(times)*99/100]), guide(500))
		record(b, "msgs/journey", (after.messages-before.messages)/count)
		record(b, "B/journey", (after.bytes-before.bytes)/count)
		time.Sleep(time.Second) // for the last snapshots to be discarded
		stored, err := nodes[0].Server().Jsz(nil)
		if err != nil {
			b.Fatal(err)
		}
		record(b, "stored-B/character", float64(stored.Bytes)/travellers)
		record(b, "tick-p99-ms", milliseconds(slowest(realms).P99))
	}
}

// BenchmarkJourneyWithoutNATS has the same players keep trying, and saying lines for all realms, while NATS is in
// trouble.
func BenchmarkJourneyWithoutNATS(b *testing.B) {
	for _, trouble := range []struct {
		name      string
		condition linked.Condition
	}{{"slow", linked.Slow}, {"silent", linked.Stalled}, {"absent", linked.Cut}} {
		b.Run(trouble.name, func(b *testing.B) {
			for b.Loop() {
				_, realms := linkedRealms(b)
				players, talkers := bornAt(b, realms, 0), bornAt(b, realms[:1], travellers)
				for _, r := range realms {
					r.Wire(trouble.condition)
				}
				var talking sync.WaitGroup
				var over atomic.Bool
				talking.Go(func() {
					s, err := talkers[0].Find()
					for err == nil && !over.Load() {
						_, err = s.Try(&wire.Say{Text: "anybody there?", AllRealms: true})
					}
					if err != nil {
						b.Error(err)
					}
				})
				times, failed := roam(players, realms, time.Duration(*ticks)*loop.Period/2)
				over.Store(true)
				talking.Wait()
				stats := slowest(realms)
				record(b, "arrived", float64(len(times)))
				record(b, "refused", float64(len(failed)))
				record(b, "tick-max-ms", milliseconds(stats.Max), guide(milliseconds(loop.Period)))
				record(b, "ticks-forgone", float64(stats.ForgoneTicks), exactly(0))
			}
		})
	}
}

func linkedRealms(b *testing.B) (nodes []*linked.Node, realms []*linked.Realm) {
	nodes = linked.Nodes(b, 3)
	for _, name := range []string{"north", "south", "west"} {
		r := linked.NewRealm(b, name, nodes, "Chat.PlayerPerMinute=100000")
		r.Disk, realms = nil, append(realms, r)
	}
	linked.Link(b, realms...)
	return nodes, realms
}

func bornAt(b *testing.B, realms []*linked.Realm, first int) (players []*linked.Traveller) {
	for i := range max(1, travellers-first) {
		p, s := linked.Born(b, realms[i%len(realms)], fmt.Sprint("player", first+i))
		players = append(players, p)
		s.Close()
	}
	return players
}

// roam returns the times of the journeys that arrived, in order, and why the others did not.
func roam(players []*linked.Traveller, realms []*linked.Realm, span time.Duration) (times []time.Duration,
	failed []error) {
	var mu sync.Mutex
	var roaming sync.WaitGroup
	end := time.Now().Add(span)
	for i, p := range players {
		roaming.Go(func() {
			s, err := p.Find()
			for at := i; s != nil && time.Now().Before(end); {
				time.Sleep(rand.N(loop.Period)) // or each would set out just as a tick has ended
				start := time.Now()
				var next *linked.Session
				next, err = s.Travel(realms[(at+1)%len(realms)].Name)
				mu.Lock()
				if err == nil {
					s, at, times = next, at+1, append(times, time.Since(start))
				} else {
					failed = append(failed, err)
				}
				mu.Unlock()
			}
			if s == nil {
				mu.Lock()
				defer mu.Unlock()
				failed = append(failed, err)
			} else {
				s.Close()
			}
		})
	}
	roaming.Wait()
	slices.Sort(times)
	return times, failed
}

// traffic is what the NATS servers have taken in, from the realms and from each other.
type traffic struct{ messages, bytes float64 }

func natsTraffic(nodes []*linked.Node) (sum traffic) {
	for _, n := range nodes {
		counts, _ := n.Server().Varz(&server.VarzOptions{}) // it never fails
		sum.messages, sum.bytes = sum.messages+float64(counts.InMsgs), sum.bytes+float64(counts.InBytes)
	}
	return sum
}

func slowest(realms []*linked.Realm) (worst loop.Stats) {
	for _, r := range realms {
		stats := r.Server().Loop.Stats()
		worst.P99, worst.Max, worst.ForgoneTicks = max(worst.P99, stats.P99), max(worst.Max, stats.Max),
			worst.ForgoneTicks+stats.ForgoneTicks
	}
	return worst
}
