package socket

import (
	"context"
	"sync"

	"github.com/throng/throng/internal/wire"
)

// maxUnanswered is how many of a connection's messages may await their answers. Beyond it, reading waits.
const maxUnanswered = 256

// answers sends a connection's answers in the order of its messages. A refusal at the door is ready at once, and
// must not overtake the result of an earlier action that is waiting for the disk.
type answers struct {
	outbox *outbox
	room   chan struct{} // holds an element for each of owed

	mu   sync.Mutex
	owed []*answer
}

type answer struct {
	texts [][]byte
	ready bool
}

// reserve takes the next place in line, and returns what fills it: once, on any goroutine, and perhaps with nothing.
func (a *answers) reserve(ctx context.Context) (fill func(...wire.Message), err error) {
	select {
	case a.room <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	place := new(answer)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owed = append(a.owed, place)
	return func(messages ...wire.Message) { a.fill(place, messages) }, nil
}

func (a *answers) fill(place *answer, messages []wire.Message) {
	var texts [][]byte
	for _, message := range messages {
		texts = append(texts, wire.Encode(message))
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	*place = answer{texts, true}
	for len(a.owed) > 0 && a.owed[0].ready {
		for _, text := range a.owed[0].texts {
			a.outbox.Queue(text, false)
		}
		a.owed[0], a.owed = nil, a.owed[1:]
		<-a.room
	}
	a.outbox.Flush()
}

// wait returns when every answer has been queued, or after farewellTime. No place can be reserved afterwards.
func (a *answers) wait(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, farewellTime)
	defer cancel()
	for range maxUnanswered {
		select {
		case a.room <- struct{}{}:
		case <-ctx.Done():
			return
		}
	}
}
