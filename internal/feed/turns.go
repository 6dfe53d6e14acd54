package feed

// With more binary views than viewsPerFrame, the system calls for them would fill a core. So they take turns to be
// sent their legs and to be written to, each at least once in maxPeriod frames.
const (
	viewsPerFrame = 2000
	maxPeriod     = 4
)

// turns is where a view stands in that.
type turns struct {
	turn      int
	urgentAt  stamp // when it was last sent something that does not wait: news of its pins, or a chunk's first load
	unwritten bool
}

func periodOf(views int) int { return min(1+max(views-1, 0)/viewsPerFrame, maxPeriod) }

func (f *Feed) hasTurn(v *binaryView) bool { return (f.frames+v.turn)%f.period == 0 }

// beatsInTurn reports whether a board has had a beat since the last turn of a view whose turn it is.
func (f *Feed) beatsInTurn(b *board) bool { return b.beats || b.beatAt+stamp(f.period) > f.now }

// pace ends a frame's plan for a watcher, with whether it is written now.
func (f *Feed) pace(w *Watcher) {
	v := w.binary
	if v == nil {
		return
	}
	if due := f.hasTurn(v) || v.urgentAt == f.now; w.plannedAt == f.frames || due && v.unwritten {
		f.plan(w).waits, v.unwritten = !due, !due
	}
}
