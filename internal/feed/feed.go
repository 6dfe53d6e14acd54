// Package feed tells watchers what they can see. Each change is encoded once and compressed once, however many see
// it, and a change that nobody sees is not encoded at all.
//
// On the tick, [Feed.Publish] sorts changes into pieces, and lists for each watcher the pieces that it is owed: a
// frame. Off the tick, a frame sender compresses the pieces and joins each watcher's into messages.
//
// Invariant: a watcher that applies its messages in order holds, as of the last frame, exactly the public
// components of what stands in the chunks that it has been sent, and the private ones of what it may inspect there.
// Two things may take several frames: the shards of a crowded chunk, each of which is exact from when it is sent, and
// what a change of claim shows or hides of things that have not changed themselves.
//
// A binary view has a byte budget, and so two more ways to be behind, each for a whole chunk. Its walkers' legs may be
// rough and late (legs.go), or it may be paused, and later caught up page by page (pages.go). Neither queues anything:
// the chunk's [board] has the frame in which each slot last changed, and what is sent is how things then stand.
package feed

import (
	"hash/maphash"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/access"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/wire/compact"
	"github.com/throng/throng/internal/world"
)

const (
	// passesPerFrame sends updates at 10 Hz: most of a message's cost is the system call.
	passesPerFrame  = 2
	framesPerSecond = world.PassesPerSecond / passesPerFrame
	// framesInFlight bounds the frame sender's backlog. With none free, changes wait and are merged.
	framesInFlight = 3
)

// Feed is every watcher of a world.
type Feed struct {
	world     *world.World
	watchers  []*Watcher // those with JSON views first
	jsonViews int
	byChunk   map[components.Chunk][]*Watcher
	// jsonByChunk is those of byChunk whose view is JSON.
	jsonByChunk map[components.Chunk][]*Watcher
	byPlayer    map[components.PlayerID][]*Watcher
	frames      int   // published so far
	now, last   stamp // of this frame, and of the one before
	turn        int   // which watcher is first in line for snapshots

	frame    *frame
	routes   map[route]pieces
	spiral   []components.Chunk
	doc      world.Viewed
	onChange func(*world.Change)
	onNotice func(*world.Notice)

	hungry    []*Watcher
	budget    int         // bytes that this frame may yet encode for them
	late      func() bool // of the pass under way
	parts     map[partKey]part
	lastPart  int
	crowds    map[components.Chunk]*crowd
	shardSeed maphash.Seed

	privateRoutes map[privateRoute]privatePieces
	disclosed     map[components.EntityID]disclosure
	regrants      []components.EntityID // those whose disclosure is overdue, oldest first
	regrantBudget int
	circlePieces  map[circle]int32       // of the part that is being encoded
	guarded       map[guardedFor][]int32 // pieces
	thing         access.Property
	inspectors    []components.PlayerID
	members       []byte
	lastCircle    circle

	boards       map[components.Chunk]*board
	binaryRoutes []binaryRoute
	routed       []*board // those that have routes
	tempo
	binaryRouteAt map[binaryRouteKey]int32
	chat          int32 // the binary piece that the frame's last notice is in, if that was chat for all
	pages         map[pageKey]page
	writer        compact.Writer
	scratch       compact.Sections
	record        []byte
	share         share

	traffic     traffic
	frameSender *frameSender
	free, out   chan *frame
	delivered   sync.WaitGroup

	mu       sync.Mutex // guards arriving, and each watcher's wish
	arriving []*Watcher
	count    atomic.Int64
}

// New starts a feed. Its frame sender runs until Close.
func New(w *world.World) *Feed {
	grid := compact.Grid{
		ChunkSizeMeters: w.Config.World.ChunkSizeMeters, ViewRadiusChunks: w.Config.World.ViewRadiusChunks,
	}
	f := &Feed{
		world: w, byChunk: map[components.Chunk][]*Watcher{}, byPlayer: map[components.PlayerID][]*Watcher{},
		routes: map[route]pieces{}, spiral: spiral(w.Config.World.ViewRadiusChunks),
		parts: map[partKey]part{}, crowds: map[components.Chunk]*crowd{}, shardSeed: maphash.MakeSeed(),
		privateRoutes: map[privateRoute]privatePieces{}, disclosed: map[components.EntityID]disclosure{},
		circlePieces: map[circle]int32{}, guarded: map[guardedFor][]int32{}, lastCircle: nobody,
		jsonByChunk: map[components.Chunk][]*Watcher{}, binaryRouteAt: map[binaryRouteKey]int32{},
		boards: map[components.Chunk]*board{}, pages: map[pageKey]page{},
		writer: compact.Writer{Grid: grid, Templates: compact.NewTemplates(0, tickTemplates)},
		free:   make(chan *frame, framesInFlight), out: make(chan *frame, framesInFlight),
	}
	f.frameSender = newFrameSender(w.Terrain, grid, &f.traffic)
	f.onChange, f.onNotice = f.route, f.notify
	w.Audiences = append(w.Audiences, f.holds)
	for range framesInFlight {
		f.free <- new(frame)
	}
	go func() {
		for frame := range f.out {
			f.frameSender.deliver(frame)
			f.free <- frame
			f.delivered.Done()
		}
	}()
	return f
}

// holds reports whether a player has a connection open.
func (f *Feed) holds(player components.PlayerID) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	open := func(w *Watcher) bool { return w.Player == player && !w.wish.gone }
	return slices.ContainsFunc(f.byPlayer[player], open) || slices.ContainsFunc(f.arriving, open)
}

// Wait returns when every frame so far is with its sinks. It belongs on the world's goroutine, and not in a tick.
func (f *Feed) Wait() { f.delivered.Wait() }

// Close delivers what has been published, and ends the frame sender.
func (f *Feed) Close() {
	close(f.out)
	f.Wait()
}

// Watchers returns the number of watchers. It is safe on any goroutine.
func (f *Feed) Watchers() int { return int(f.count.Load()) }

// Publish is the feed's part of a pass. Once that is late, it does no more than it must for arrivals.
func (f *Feed) Publish(late func() bool) {
	now := stamp(f.world.Pass()/passesPerFrame) + 1
	if f.world.Pass()%passesPerFrame != 0 || now < f.now+f.stride {
		return
	}
	select {
	case f.frame = <-f.free:
	default:
		for _, w := range f.watchers {
			_ = f.hold(w) // a later frame tells the watcher
		}
		return
	}
	f.frames++
	f.last, f.now = f.now, now
	f.frame.reset(f.world.Now())
	f.writer.NextMessage(f.world.Now())
	f.forgetRoutes()
	f.chat = none
	clear(f.pages)
	clear(f.routes)
	clear(f.privateRoutes)
	clear(f.parts)
	clear(f.guarded)

	f.admit()
	f.shareOut()
	f.tempo = tempoOf(len(f.watchers) - f.jsonViews)
	for _, w := range f.watchers {
		f.look(w)
		f.account(w)
	}
	reshaped := f.world.DrainReshaped()
	f.unloadReshaped(reshaped)
	f.regrantBudget = frameRegrantBytes
	f.world.DrainChanges(f.onChange)
	f.catchUpOnRegrants()
	f.world.DrainNotices(f.onNotice)
	f.updateReshaped(reshaped)
	f.budget, f.late = frameSnapshotBytes, late
	f.keepBeats()
	for _, w := range f.watchers {
		if w.binary != nil {
			f.sendChanges(w)
			f.sendLegs(w)
		}
	}
	f.sendSnapshots()
	for _, w := range f.watchers {
		f.sendPins(w)
		f.keepTime(w)
		f.pace(w)
	}
	f.delivered.Add(1)
	f.out <- f.frame
}

// keepTime sends an empty update to a watcher that has had none for a second.
func (f *Feed) keepTime(w *Watcher) {
	if w.binary != nil && w.binary.stalled {
		return
	}
	if f.now-w.updatedAt >= framesPerSecond || w.plannedAt == f.frames && f.plan(w).updates() {
		f.plan(w).tick, w.updatedAt = true, f.now
	}
}

// admit takes in new watchers and their wishes, and lets go of those that have left.
func (f *Feed) admit() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, w := range f.arriving {
		if w.admittedAt, w.updatedAt = f.frames, f.now; w.binary == nil {
			f.watchers = slices.Insert(f.watchers, f.jsonViews, w)
			f.jsonViews++
		} else {
			f.watchers = append(f.watchers, w)
		}
		if !w.Player.IsZero() {
			f.byPlayer[w.Player] = append(f.byPlayer[w.Player], w)
		}
		for _, prompt := range f.world.Prompts.For(components.PlayerOwner(w.Player)) {
			p := f.plan(w)
			p.before = append(p.before, f.frame.message(&prompt.Prompt))
		}
		for _, held := range f.world.Claims.OfPlayer(w.Player) { // they may be out of view
			p, claim := f.plan(w), f.world.Describe(held)
			claim.Grants = held.Grants
			p.before = append(p.before, f.frame.message(&wire.ClaimUpdate{Claim: claim}))
		}
		for _, g := range f.world.PlayerGroups.OfPlayer(w.Player) {
			p := f.plan(w)
			p.before = append(p.before, f.frame.message(&wire.GroupUpdate{Group: f.world.DescribeGroup(g)}))
		}
		if muted := f.world.Mutes.Of(w.Player); muted != nil {
			p := f.plan(w)
			p.before = append(p.before, f.frame.message(&wire.MuteUpdate{Muted: muted}))
		}
		if speed := f.world.Speed(); w.Speed != speed { // it changed after the watcher was greeted
			p := f.plan(w)
			p.before = append(p.before, f.frame.message(&wire.SimulationState{Speed: int(speed), Ticks: f.world.Now()}))
		}
	}
	f.arriving = nil
	f.watchers = slices.DeleteFunc(f.watchers, func(w *Watcher) bool {
		if w.wanted = w.wish; w.wish.gone {
			for chunk := range w.view.chunks() {
				if w.sees(chunk) {
					f.unsee(w, chunk)
				}
			}
			if without(f.byPlayer, w.Player, w); w.binary == nil {
				f.jsonViews--
			}
		}
		return w.wish.gone
	})
}

func without[K comparable](lists map[K][]*Watcher, key K, w *Watcher) {
	list := lists[key]
	if i := slices.Index(list, w); i >= 0 && len(list) > 1 {
		list[i], list[len(list)-1] = list[len(list)-1], nil
		lists[key] = list[:len(list)-1]
	} else if i >= 0 {
		delete(lists, key)
	}
}

func (f *Feed) notify(notice *world.Notice) {
	if len(f.watchers) == 0 {
		return
	}
	watchers := f.watchers
	if line, ok := notice.Message.(*wire.Chat); ok && notice.Players == nil && notice.Chunks == nil {
		watchers = f.watchers[:f.jsonViews]
		f.chatInBinary(line, notice.Except)
	} else {
		f.chat = none
	}
	message := f.frame.message(notice.Message)
	var isState bool
	switch notice.Message.(type) {
	case *wire.Prompt, *wire.SimulationState:
		isState = true
	}
	tell := func(watchers []*Watcher) {
		for _, w := range watchers {
			if isState && w.admittedAt == f.frames { // admit has just told it how these stand
				continue
			}
			if notice.Except[w.Player] {
				continue
			}
			if p := f.plan(w); len(p.after) == 0 || p.after[len(p.after)-1] != message {
				p.after = append(p.after, message)
			}
		}
	}
	if notice.Players == nil && notice.Chunks == nil {
		tell(watchers)
	}
	for _, player := range notice.Players {
		tell(f.byPlayer[player])
	}
	for _, chunk := range notice.Chunks {
		tell(f.byChunk[chunk])
	}
}

// chatInBinary adds a line for everybody to the piece of those just before it. One that some must not get has its own.
func (f *Feed) chatInBinary(line *wire.Chat, except map[components.PlayerID]bool) {
	if f.chat == none || len(except) > 0 {
		_, f.chat = f.frame.sections(Notices)
		for _, w := range f.watchers[f.jsonViews:] {
			if !except[w.Player] {
				p := f.plan(w)
				p.after = append(p.after, f.chat)
			}
		}
	}
	if f.writer.Chat(&f.frame.pieces[f.chat].Sections, line); len(except) > 0 {
		f.chat = none
	}
}

// plan returns what a watcher is owed in this frame. It is valid until the next call.
func (f *Feed) plan(w *Watcher) *plan {
	if w.plannedAt != f.frames {
		w.plannedAt, w.plan = f.frames, f.frame.newPlan(w)
	}
	return &f.frame.plans[w.plan]
}
