package feed

import (
	"hash/maphash"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/world"
)

const (
	// beatFrames is the least time between two of a chunk's beats.
	beatFrames = framesPerSecond / 2
	// quietFrames is how long after its last leg began a chunk costs nothing, and so is exact for all.
	quietFrames = 2 * framesPerSecond
	// noticeSeconds is how long before a leg ends that a rough view is offered the one that goes on from it.
	noticeSeconds = 2
)

// start is where in its chunk a leg began.
type start struct {
	x, z  float32
	slot  uint32
	at    stamp
	index int32 // the piece that has it alone, or none
}

// noteLeg stamps a walker's slot. Rough views can spare two legs: that of a walk which starts anew at a region's
// border, and that of a walker who is stopped again just as it stood.
func (f *Feed) noteLeg(b *board, s *slot, index uint32, crossed bool) {
	line, endsAt := f.courseOf(s)
	goesOn, standsAsItDid := crossed && endsAt >= s.endsAt-1 && !f.endsSoon(s), endsAt == 0 && line != 0
	if s.movedAt = f.now; line != s.line || !goesOn && !standsAsItDid {
		s.turnedAt, s.line, s.endsAt = f.now, line, endsAt
	}
	b.stirredAt = f.now
	b.legs++
	b.share(f.now)
	at, size := f.world.Transforms.Get(s.entity).Position, f.world.ChunkSize()
	x, z := at.X-size*float64(b.X), at.Z-size*float64(b.Z)
	b.starts = append(b.starts, start{float32(x), float32(z), index, f.now, none})
}

// stance is all of the motion of a walker at rest, but for since when.
type stance struct {
	components.Transform
	blocked components.Optional[components.Blocked]
	order   components.OrderID
}

// courseOf returns a hash of a walker's line and order, and when its leg ends. One at rest has ended already, and the
// hash is of its stance.
func (f *Feed) courseOf(s *slot) (line uint32, endsAt components.Ticks) {
	t, m := f.world.Transforms.Get(s.entity), f.world.Movements.Get(s.entity)
	if !m.Target.Set && !m.Flying {
		return uint32(maphash.Comparable(f.shardSeed, stance{*t, m.Blocked, m.Order})), 0
	}
	if m.Flying || m.SpeedMetersPerSecond <= 0 {
		return 0, 0
	}
	aim, leg := m.Target.Value, m.Target.Value.Sub(t.Position)
	if m.Goal.Set && !m.Routed {
		aim = m.Goal.Value
	}
	leg.Y, aim.Y = 0, t.Yaw
	seconds := min(leg.Length()/m.SpeedMetersPerSecond, 1e6)
	line = uint32(maphash.Comparable(f.shardSeed, aim) ^ maphash.Comparable(f.shardSeed, m.Order))
	return line, m.Since + components.Ticks(seconds*components.TicksPerSecond)
}

func (f *Feed) endsSoon(s *slot) bool {
	return s.endsAt <= f.world.Now()+noticeSeconds*world.PassesPerSecond*components.Ticks(f.world.Speed())
}

// keepBeats follows the frame's changes. A beat waits a little for a frame in which legs begin, so that it falls into
// step with a chunk's wanderers, who set off together.
func (f *Feed) keepBeats() {
	for _, b := range f.boards {
		if f.every(framesPerSecond, stamp(b.X+3*b.Z)%framesPerSecond) {
			f.review(b)
		}
		b.beatAt = b.lastBeat(f.last)
		since := f.now - b.beatAt
		b.beats = since >= beatFrames && b.stirredAt == f.now ||
			since >= beatFrames+2 && (b.movedAt > b.beatAt || since >= framesPerSecond)
	}
}

// review comes once a second. It works out the board's rate, and makes news of the legs that rough views soon need.
func (f *Feed) review(b *board) {
	if b.legsPerSecond, b.legs = (b.legsPerSecond+float32(b.legs))/2, 0; f.now-b.stirredAt > quietFrames {
		b.legsPerSecond = 0
	}
	for i := range b.slots {
		if s := &b.slots[i]; s.movedAt > s.turnedAt && s.endsAt != 0 && f.endsSoon(s) {
			s.movedAt, s.turnedAt, b.movedAt = f.now, f.now, f.now
			s.line, s.endsAt = f.courseOf(s)
		}
	}
}

// lastBeat is for use before keepBeats.
func (b *board) lastBeat(lastFrame stamp) stamp {
	if b.beats {
		return lastFrame
	}
	return b.beatAt
}
