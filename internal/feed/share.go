package feed

import "math"

const (
	// feedShare is how much of the server's limit the feed aims at. The rest is for results, pages and framing.
	feedShare = 0.85
	// loadShare is how much of its equal part a view may put to loading chunks, when the limit has nothing to spare.
	loadShare = 0.25
	// In seconds of the feed's aim: what it may save up, and the debt at which every view is cut to its equal part.
	savedSeconds, overdrawnSeconds = 0.2, 0.3
)

// share divides the server's limit among views, so that bytes seldom wait for it: a result would wait behind them.
type share struct {
	each int // bytes a second, for a binary view's budget

	balance            float64 // the aim so far, less the traffic
	spare              int     // of that, as this frame is planned
	credit             int     // what each view may load in this frame, whatever is spare
	counted, secondAgo int64   // the traffic as of the last frame, and of the last second
}

// shareOut lets the views that want much have what those that want little leave, and none less than an equal part.
func (f *Feed) shareOut() {
	s, limits := &f.share, &f.world.Config.Transport
	if limits.MaxSentBytesPerSecond == 0 {
		s.each, s.spare = math.MaxInt, math.MaxInt
		return
	}
	var total int64
	for _, bytes := range f.Traffic() {
		total += bytes
	}
	aim, seconds := feedShare*float64(limits.MaxSentBytesPerSecond), float64(f.elapsed())/framesPerSecond
	each, equal := float64(s.each), aim/float64(max(1, len(f.watchers)))
	if f.every(framesPerSecond, 0) {
		each *= min(max(aim/float64(total-s.secondAgo), 0.5), 1.2)
		s.secondAgo = total
	}
	s.balance, s.counted = min(max(s.balance+aim*seconds-float64(total-s.counted), -aim), savedSeconds*aim), total
	if s.balance < -overdrawnSeconds*aim {
		each = equal
	}
	s.each = int(min(max(each, equal), float64(limits.ViewBytesPerSecond), aim))
	s.spare, s.credit = int(s.balance), int(math.Ceil(loadShare*equal*seconds))
}

// mayLoad reports whether the server's limit lets a view have more of the chunks that are new to it.
func (f *Feed) mayLoad(w *Watcher) bool { return f.share.spare > 0 || w.credit > 0 }

// loaded charges such bytes to what is spare, or else to the view.
func (f *Feed) loaded(w *Watcher, bytes int) {
	if f.share.spare > 0 {
		f.share.spare -= bytes
	} else if w.credit -= bytes; w.binary != nil {
		w.binary.owed += bytes
	}
}
