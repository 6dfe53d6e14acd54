package feed

// purse is a binary view's budget.
type purse struct {
	rate    int // bytes a second: the least of the setting, the link and its share of the server's limit
	tokens  int // at most a second's worth; below zero it is in debt
	owed    int // for notices and pins, which are never held back, and take no more than half of the budget
	left    int // of the tokens, as this frame is planned
	room    int // on the link, likewise
	stalled bool
}

// account gives a binary view a frame's budget, and pauses it if it is far behind. It comes before the frame's changes.
func (f *Feed) account(w *Watcher) {
	v := w.binary
	if v == nil {
		return
	}
	link := v.sink.Link()
	v.rate = max(framesPerSecond, min(f.world.Config.Transport.ViewBytesPerSecond, link.BytesPerSecond, f.share.each))
	if w.admittedAt == f.frames {
		v.tokens = v.rate
	}
	income := v.rate * f.elapsed() / framesPerSecond
	v.owed = min(v.owed+int(v.spentFirst.Swap(0)), v.rate)
	repaid := min(v.owed, income/2)
	v.owed, v.tokens = v.owed-repaid, min(v.tokens-int(v.spent.Swap(0))+income-repaid, v.rate)
	v.left, v.room, v.stalled = v.tokens, link.Room, link.Stalled
	if v.stalled {
		v.left, v.room = 0, 0
	}
	if (v.stalled || v.tokens < -v.rate/2) && v.paused < len(v.holdings) {
		for i := range v.holdings {
			v.pause(&v.holdings[i], f.now-1)
		}
	}
}

// affords reports whether a chunk's news since a frame may be sent now. What is far must leave tokens over for what is
// near, and leaves fewer the longer it has waited.
func (v *binaryView) affords(h *holding, since, now stamp) bool {
	if h.meters <= nearMeters {
		return v.left > 0
	}
	far := 1 + h.meters/nearMeters
	return v.room > 0 && float32(v.left) > float32(v.rate)*far/(far+float32(now-since))
}

// canPay reports whether some bytes can go in one piece, and leave the view well short of being paused.
func (v *binaryView) canPay(bytes int) bool {
	return bytes <= max(pageBytes, min(v.left+v.rate/4, max(v.room, v.rate/2)))
}

func (v *binaryView) spend(bytes int) { v.left, v.room = v.left-bytes, v.room-bytes }
