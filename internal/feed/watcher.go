package feed

import (
	"cmp"
	"iter"
	"slices"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// Sink takes a watcher's messages. No method may block.
type Sink interface {
	// Deflates reports whether it takes messages that are compressed as permessage-deflate has them.
	Deflates() bool
	// Queue copies a message.
	Queue(message []byte, deflated bool)
	// Flush says that the frame's last message has been queued.
	Flush()
	// Queued returns the bytes that the reader has yet to take.
	Queued() int
	// Room reports whether the memory that it shares with other readers has room for what could as well wait.
	Room() bool
	// Expect takes some of that room for messages that are on their way, or with a negative count gives it back.
	Expect(bytes int)
}

// BinarySink takes a binary view.
type BinarySink interface {
	Sink
	// QueueBinary copies a message.
	QueueBinary(message []byte, deflated bool)
	// Link says how the way to the reader stands.
	Link() Link
}

// Link is what is known of the way to a reader.
type Link struct {
	BytesPerSecond int  // that it carries
	Room           int  // the bytes that could be sent now without waiting long on the way
	Stalled        bool // what has been sent is long overdue
}

// Audience is who a watcher is.
type Audience struct {
	Sink        Sink
	Binary      BinarySink                 // the same sink, if the view is to be binary
	Player      components.PlayerID        // zero if anonymous
	LoadLimiter world.RegionLoadLimiter    // for the regions that its view wakes
	Speed       components.SimulationSpeed // what it has been told
	// TerrainUpdates is set if it takes those, and needs no fresh snapshot when ground moves.
	TerrainUpdates bool
}

// Watcher is one connection's view.
type Watcher struct {
	Audience
	feed   *Feed
	wish   wish        // guarded by the feed's lock
	binary *binaryView // or nil

	filling    []filling // the crowded chunks that it has not had all of, in the order that they came
	wanted     wish
	view       square
	side       int32  // of seen
	seen       []bool // by chunk coordinates modulo side, so that the view can slide; only within view does it count
	unseen     int
	next       int     // where in the spiral this frame's search for an unseen chunk has reached
	tokens     float64 // chunks that it may be sent
	allowance  int     // bytes of snapshots that it may be sent in this frame
	credit     int     // of those, as they travel, where the server's limit has none to spare
	refused    bool    // it has been told that its view is waiting on a limit
	admittedAt int
	updatedAt  stamp
	plannedAt  int
	plan       int
}

type wish struct {
	centre components.Optional[components.Vec3]
	radius int
	dealt  [maxDealings]components.EntityID // the latest first
	gone   bool
}

// square is the chunks within a radius of one. The zero value is empty.
type square struct {
	min  components.Chunk
	side int32
}

func (s square) holds(c components.Chunk) bool {
	return uint32(c.X-s.min.X) < uint32(s.side) && uint32(c.Z-s.min.Z) < uint32(s.side)
}

func (s square) chunks() iter.Seq[components.Chunk] {
	return func(yield func(components.Chunk) bool) {
		for i := range s.side * s.side {
			if !yield(components.Chunk{X: s.min.X + i%s.side, Z: s.min.Z + i/s.side}) {
				return
			}
		}
	}
}

// spiral returns the offsets of a square's chunks from its centre, nearest first.
func spiral(radius int) []components.Chunk {
	r := int32(radius)
	return slices.SortedStableFunc(square{components.Chunk{X: -r, Z: -r}, 2*r + 1}.chunks(),
		func(a, b components.Chunk) int {
			return cmp.Compare(a.X*a.X+a.Z*a.Z, b.X*b.X+b.Z*b.Z)
		})
}

// Attach adds a watcher, whose view starts on its body or the origin. It is safe on any goroutine.
func (f *Feed) Attach(audience Audience) *Watcher {
	radius := f.world.Config.World.ViewRadiusChunks
	w := &Watcher{
		Audience: audience, feed: f, wish: wish{radius: radius}, side: 1,
		tokens: float64(f.world.Config.Transport.ViewChunksPerSecond),
	}
	for w.side < int32(2*radius+1) {
		w.side *= 2
	}
	w.seen = make([]bool, w.side*w.side)
	if audience.Binary != nil {
		w.binary = &binaryView{recipient: recipient{sink: audience.Binary}, index: make([]uint16, len(w.seen))}
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.arriving = append(f.arriving, w)
	if turn := f.count.Add(1); w.binary != nil {
		w.binary.turn = int(turn)
	}
	return w
}

// SetView moves the view to a place, or with none has it follow the body. It is safe on any goroutine.
func (w *Watcher) SetView(centre components.Optional[components.Vec3], radiusChunks *int) error {
	radius := w.feed.world.Config.World.ViewRadiusChunks
	if radiusChunks != nil {
		if *radiusChunks < 0 || *radiusChunks > radius {
			return wire.Refuse(wire.OverLimit, "RadiusChunks must be from 0 to World.ViewRadiusChunks (%d).", radius)
		}
		radius = *radiusChunks
	}
	w.feed.mu.Lock()
	defer w.feed.mu.Unlock()
	w.wish.centre, w.wish.radius = centre, radius
	return nil
}

// Detach ends the watching. It is safe on any goroutine, once.
func (w *Watcher) Detach() {
	w.feed.mu.Lock()
	defer w.feed.mu.Unlock()
	w.wish.gone = true
	w.feed.count.Add(-1)
}

func (w *Watcher) cell(c components.Chunk) int32 { return c.Z&(w.side-1)*w.side + c.X&(w.side-1) }

func (w *Watcher) sees(c components.Chunk) bool { return w.view.holds(c) && w.seen[w.cell(c)] }

func (f *Feed) see(w *Watcher, chunk components.Chunk) {
	w.seen[w.cell(chunk)], f.byChunk[chunk] = true, append(f.byChunk[chunk], w)
	if w.binary == nil {
		f.jsonByChunk[chunk] = append(f.jsonByChunk[chunk], w)
	}
	w.unseen--
	w.tokens--
}

func (f *Feed) unsee(w *Watcher, chunk components.Chunk) {
	w.seen[w.cell(chunk)] = false
	without(f.byChunk, chunk, w)
	if w.binary != nil {
		f.letGo(w, chunk)
		return
	}
	without(f.jsonByChunk, chunk, w)
	f.stopFilling(w, chunk)
}

// look moves a watcher's view to where it should be, and unloads the chunks that fall out of it.
func (f *Feed) look(w *Watcher) {
	var centre components.Chunk
	body, embodied := f.world.Seen(w.Player)
	if w.binary != nil {
		w.binary.body = body
	}
	if at := w.wanted.centre; at.Set {
		centre = f.world.Grid.ChunkAt(at.Value.X, at.Value.Z)
	} else if embodied {
		centre, _ = f.world.Grid.ChunkOf(body)
	}
	radius := int32(w.wanted.radius)
	view := square{components.Chunk{X: centre.X - radius, Z: centre.Z - radius}, 2*radius + 1}
	moved := view != w.view
	if moved {
		w.unseen = int(view.side * view.side)
		for chunk := range w.view.chunks() {
			if w.sees(chunk) && view.holds(chunk) {
				w.unseen--
			} else if w.sees(chunk) {
				f.drop(w, chunk)
			}
		}
		w.view = view
	}
	if !moved && !f.every(framesPerSecond/2, 0) {
		return
	}
	refusal := f.hold(w)
	if refusal != nil && !w.refused {
		p := f.plan(w)
		p.before = append(p.before, f.frame.message(wire.ErrorOf(refusal)))
	}
	w.refused = refusal != nil
}

// drop takes a chunk out of a watcher's view, and tells it so.
func (f *Feed) drop(w *Watcher, chunk components.Chunk) {
	f.unsee(w, chunk)
	p := f.plan(w)
	p.before = append(p.before, f.unload(w, chunk))
}

func (f *Feed) unload(w *Watcher, chunk components.Chunk) int32 {
	if w.binary == nil {
		return f.frame.unload(chunk)
	}
	p, index := f.frame.sections(Snapshots)
	f.writer.Unload(&p.Sections, chunk)
	return index
}

// hold keeps the ground in a watcher's view awake, and returns why some of it cannot be loaded for now.
func (f *Feed) hold(w *Watcher) *wire.Refusal {
	last := components.Chunk{X: w.view.min.X + w.view.side - 1, Z: w.view.min.Z + w.view.side - 1}
	area := f.world.ChunkRect(w.view.min).Union(f.world.ChunkRect(last))
	refusal, _ := f.world.Watch(area, w.LoadLimiter).(*wire.Refusal) //nolint:errorlint // never wrapped
	return refusal
}
