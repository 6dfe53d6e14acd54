package feed

// A frame costs the tick something for each binary view, and a system call for each that is written to. So with more
// views than turnViews they take turns to be sent their legs and to be written to, in every second frame; and with more
// than strideViews, every second frame is left out.
const (
	turnViews   = 1500
	strideViews = 3000
	// maxTurnFrames is then the longest from one of a view's turns to the next.
	maxTurnFrames = 4
)

// tempo is how often frames and turns come.
type tempo struct {
	stride stamp // the least time between two frames
	period int   // the frames that are published from one of a view's turns to the next
}

func tempoOf(views int) tempo {
	switch {
	case views > strideViews:
		return tempo{stride: 2, period: 2}
	case views > turnViews:
		return tempo{stride: 1, period: 2}
	}
	return tempo{stride: 1, period: 1}
}

// turnFrames returns the time from one of a view's turns to the next.
func (t tempo) turnFrames() stamp { return t.stride * stamp(t.period) }

// turns is where a view stands in that.
type turns struct {
	turn      int
	urgentAt  stamp // when it was last sent something that does not wait: news of its pins, or a chunk's first load
	unwritten bool
}

func (f *Feed) hasTurn(v *binaryView) bool { return (f.frames+v.turn)%f.period == 0 }

// beatsInTurn reports whether a board has had a beat since the last turn of a view whose turn it is.
func (f *Feed) beatsInTurn(b *board) bool { return b.beats || b.beatAt+f.turnFrames() > f.now }

// elapsed returns the time since the last frame.
func (f *Feed) elapsed() int { return int(f.now - f.last) }

// every reports whether something that comes so often, at some phase, has come since the last frame.
func (f *Feed) every(frames, phase stamp) bool { return (f.now+phase)/frames != (f.last+phase)/frames }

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
