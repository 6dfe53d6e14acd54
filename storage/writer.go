package storage

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/cockroachdb/pebble/v2"
)

// The backlog at which the store reports itself behind.
const (
	maxQueuedBatches = 200
	maxQueuedBytes   = 32 << 20
)

// Larger batches are not recycled.
const maxSpareBytes = 1 << 20

// writer syncs batches in the order of their commits, and all that are waiting at once.
// Invariant: durable counts a prefix of the batches, and moves only after that prefix's sync has succeeded.
type writer struct {
	mu          sync.Mutex
	changed     sync.Cond // queue, durable, stopping or err
	queue       []*Batch
	spare       []*Batch
	queuedBytes int
	committed   uint64
	dropped     bool // a batch came after Close
	stopping    bool
	err         error
	stats       Stats
	durable     atomic.Uint64
	failed      chan struct{}
	stopped     chan struct{}
}

// Stats counts the writer's work since the store was opened.
type Stats struct {
	Syncs      uint64
	SyncTime   time.Duration
	Bytes      uint64        // handed to the write-ahead log
	Backlog    int           // batches that are not yet durable
	StalledFor time.Duration // how long the sync under way has taken so far

	syncingSince time.Time
}

// NewBatch returns an empty batch.
func (w *writer) NewBatch() *Batch {
	w.mu.Lock()
	defer w.mu.Unlock()
	if n := len(w.spare) - 1; n >= 0 {
		b := w.spare[n]
		w.spare = w.spare[:n]
		return b
	}
	return new(Batch)
}

// Commit queues a batch and returns at once with its number, counting from 1.
// Nothing bounds the queue but its caller, who should hold back while [Store.Behind].
// After a failure or Close the batch is dropped, and never becomes durable.
func (w *writer) Commit(b *Batch) uint64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.committed++
	if w.stopping {
		w.dropped = true
	} else if w.err == nil {
		w.queue = append(w.queue, b)
		w.queuedBytes += len(b.bytes)
		w.changed.Broadcast()
	}
	return w.committed
}

// Durable returns the number of the last batch that is on disk.
func (w *writer) Durable() uint64 { return w.durable.Load() }

// Behind reports whether the disk has fallen so far behind that no new work should be taken on.
func (w *writer) Behind() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err != nil || w.committed-w.Durable() >= maxQueuedBatches || w.queuedBytes >= maxQueuedBytes
}

// Wait returns when all that was committed before it is durable and released, or the store has failed.
func (w *writer) Wait() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil && w.dropped {
		return errors.New("the store is closed")
	}
	for target := w.committed; w.err == nil && w.Durable() < target; {
		w.changed.Wait()
	}
	return w.err
}

// Failed is closed when a write has failed. From then on no further sync is begun.
func (w *writer) Failed() <-chan struct{} { return w.failed }

// Err returns why the store failed, or nil.
func (w *writer) Err() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

// Stats returns the writer's counts.
func (w *writer) Stats() Stats {
	w.mu.Lock()
	defer w.mu.Unlock()
	stats := w.stats
	stats.Backlog = int(w.committed - w.Durable())
	if !stats.syncingSince.IsZero() {
		stats.StalledFor = time.Since(stats.syncingSince)
	}
	return stats
}

func (w *writer) fail(cause error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil {
		w.err = fmt.Errorf("the store could not write: %w", cause)
		close(w.failed)
		w.changed.Broadcast()
	}
}

func (w *writer) start(db *pebble.DB) {
	w.stopped = make(chan struct{})
	go func() {
		defer close(w.stopped)
		for group := w.take(nil); len(group) > 0; group = w.take(group[:0]) {
			size, err := write(db, group)
			if err != nil {
				w.fail(err)
				return
			}
			w.release(group, size)
		}
	}()
}

func (w *writer) stop() error {
	w.mu.Lock()
	w.stopping = true
	w.changed.Broadcast()
	w.mu.Unlock()
	select {
	case <-w.stopped:
	case <-w.failed:
	}
	return w.Err()
}

// take waits for batches, and swaps the queue for an empty one. It returns none when the writer should end.
func (w *writer) take(empty []*Batch) []*Batch {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.queue) == 0 && !w.stopping && w.err == nil {
		w.changed.Wait()
	}
	if w.err != nil {
		return nil
	}
	group := w.queue
	w.queue, w.stats.syncingSince = empty, time.Now()
	return group
}

// write syncs a group as one. If the disk fails it never returns: see haltingFS.
func write(db *pebble.DB, group []*Batch) (size int, err error) {
	all := db.NewBatch()
	for _, b := range group {
		b.copyInto(all)
	}
	if !all.Empty() {
		size, err = all.Len(), all.Commit(pebble.Sync)
	}
	if err != nil {
		return 0, err
	}
	return size, all.Close()
}

func (w *writer) release(group []*Batch, size int) {
	for _, b := range group {
		for _, release := range b.then {
			release()
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, b := range group {
		w.queuedBytes -= len(b.bytes)
		if b.reset(); cap(b.bytes) <= maxSpareBytes && len(w.spare) < 4 {
			w.spare = append(w.spare, b)
		}
	}
	if size > 0 {
		w.stats.Syncs++
		w.stats.SyncTime += time.Since(w.stats.syncingSince)
		w.stats.Bytes += uint64(size)
	}
	w.stats.syncingSince = time.Time{}
	w.durable.Add(uint64(len(group)))
	clear(group)
	w.changed.Broadcast()
}
