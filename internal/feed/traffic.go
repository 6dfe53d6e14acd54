package feed

import "sync/atomic"

// Kind is a kind of traffic.
type Kind uint8

// The kinds. A JSON view's motion is among its updates.
const (
	Snapshots Kind = iota // chunks that come into view, with what is in them
	Motion                // legs, and moves from one chunk to another
	Updates               // every other change
	Notices               // chat, prompts, and news of claims and designs
	kinds
)

func (k Kind) String() string { return [kinds]string{"snapshots", "motion", "updates", "notices"}[k] }

type traffic [kinds]atomic.Int64

// Traffic returns the bytes of each kind that have been queued, as they travel. It is safe on any goroutine.
func (f *Feed) Traffic() (bytes [kinds]int64) {
	for kind := range bytes {
		bytes[kind] = f.traffic[kind].Load()
	}
	return bytes
}
