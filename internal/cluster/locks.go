package cluster

import (
	"context"
	"sync"
)

// locks is a mutex for each key, which can be waited for under a context. The zero value has all free.
type locks[K comparable] struct {
	mu   sync.Mutex
	busy map[K]chan struct{}
}

func (l *locks[K]) lock(ctx context.Context, key K) (unlock func(), err error) {
	for {
		l.mu.Lock()
		if l.busy == nil {
			l.busy = map[K]chan struct{}{}
		}
		free, taken := l.busy[key]
		if !taken {
			free = make(chan struct{})
			l.busy[key] = free
		}
		l.mu.Unlock()
		if !taken {
			return func() {
				l.mu.Lock()
				defer l.mu.Unlock()
				delete(l.busy, key)
				close(free)
			}, nil
		}
		select {
		case <-free:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
