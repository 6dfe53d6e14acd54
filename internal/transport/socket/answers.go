package socket

import (
	"context"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/wire"
)

// A message that awaits its answer weighs its size, and at least leastWeight. Over maxUnansweredBytes, reading waits.
const (
	maxUnansweredBytes = 1 << 20
	leastWeight        = maxUnansweredBytes / 256
	bulkyWeight        = maxUnansweredBytes / 8
)

// bulky reports whether a message's answer may be far larger than itself.
func bulky(message wire.Message) bool {
	switch m := message.(type) {
	case *wire.AgentListRequest:
		return true
	case *wire.ActionRequest:
		switch m.Action.(type) {
		case *wire.GetBlueprint, *wire.ListBlueprints, *wire.ReadMachine:
			return true
		}
	}
	return false
}

// answers sends a connection's answers in the order of its messages. A refusal at the transport is ready at once, and
// must not overtake the result of an earlier action that is waiting for the disk.
//
// A bulky answer is encoded only when it is first in line and the reader has room for it, and never on the goroutine
// that releases everybody's results.
type answers struct {
	outbox *outbox
	payer  pace.Payer
	room   *semaphore.Weighted

	mu       sync.Mutex
	owed     []*answer
	encoding bool // a goroutine is seeing to the first
}

type answer struct {
	weight       int64
	bulky, ready bool
	messages     []wire.Message // yet to be encoded
	texts        [][]byte       // counted in the ledger
}

// reserve takes the next place in line, and returns what fills it: once, on any goroutine, and perhaps with nothing.
func (a *answers) reserve(ctx context.Context, bytes int, isBulky bool) (fill func(...wire.Message), err error) {
	place := &answer{weight: int64(min(max(bytes, leastWeight), maxUnansweredBytes)), bulky: isBulky}
	if isBulky {
		place.weight = max(place.weight, bulkyWeight)
	}
	if err := a.room.Acquire(ctx, place.weight); err != nil {
		return nil, err
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = append(a.owed, place)
	return func(messages ...wire.Message) { a.fill(ctx, place, messages) }, nil
}

func (a *answers) encode(messages []wire.Message) (texts [][]byte) {
	for _, message := range messages {
		text := wire.Encode(message)
		a.outbox.reader.Add(len(text))
		texts = append(texts, text)
	}
	return texts
}

func (a *answers) fill(ctx context.Context, place *answer, messages []wire.Message) {
	var texts [][]byte
	if !place.bulky {
		texts, messages = a.encode(messages), nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	place.ready, place.messages, place.texts = true, messages, texts
	a.advance(ctx)
}

// advance sends the answers that are ready, as far as the first bulky one. It needs the lock.
func (a *answers) advance(ctx context.Context) {
	for len(a.owed) > 0 && a.owed[0].ready && !a.encoding {
		first := a.owed[0]
		if len(first.messages) > 0 {
			a.encoding = true
			go a.encodeInTurn(ctx, first)
			break
		}
		for _, text := range first.texts {
			a.outbox.reader.Add(-len(text))
			a.outbox.transport.resultBytes.Add(int64(len(text)))
			a.outbox.Queue(text, false)
		}
		a.owed[0], a.owed = nil, a.owed[1:]
		a.room.Release(first.weight)
	}
	a.outbox.Flush()
	a.outbox.reader.Enforce()
}

// encodeInTurn waits for room and for its address's debt, unless the connection is ending.
func (a *answers) encodeInTurn(ctx context.Context, first *answer) {
	transport := a.outbox.transport
	texts, done := a.tryToEncode(ctx, first)
	for began := time.Now(); !done; texts, done = a.tryToEncode(ctx, first) {
		// Its reading may be waiting too, in which case nothing else would find that the reader has stopped.
		if idle := transport.limits.IdleSeconds; a.crowded() && time.Since(began) > time.Duration(idle)*time.Second {
			a.outbox.reader.Drop(wire.Refuse(wire.OverLimit,
				"This connection reads too slowly: a result has waited for Transport.IdleSeconds (%d).", idle))
		}
		select {
		case <-time.After(loop.Period):
		case <-ctx.Done():
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	first.messages, first.texts, a.encoding = nil, texts, false
	a.advance(ctx)
}

func (a *answers) crowded() bool {
	return a.outbox.Queued() > a.outbox.transport.limits.MaxQueuedBytes/4
}

// tryToEncode does one answer at a time in the whole transport, so that many cannot all find the same room.
func (a *answers) tryToEncode(ctx context.Context, first *answer) (texts [][]byte, done bool) {
	a.outbox.transport.encoding.Lock()
	defer a.outbox.transport.encoding.Unlock()
	switch {
	case a.outbox.isShut():
		return nil, true
	case ctx.Err() == nil && (a.crowded() || !a.outbox.Room() || a.payer.Debt() > 0):
		return nil, false
	}
	defer a.payer.Work()()
	return a.encode(first.messages), true
}

// wait returns when every answer has been queued, or after farewellTime. No place can be reserved afterwards.
func (a *answers) wait() {
	ctx, cancel := context.WithTimeout(context.Background(), farewellTime)
	defer cancel()
	if !a.outbox.isShut() {
		_ = a.room.Acquire(ctx, maxUnansweredBytes) // the rest are given up
	}
}
