package world

// Timers returns how many timers are queued.
func (w *World) Timers() int { return w.timers.Len() }
