package compact

import (
	"hash/fnv"

	"github.com/throng/throng/components"
)

// order writes what a walker follows. An order's id is a template, so a reader is sent it once for the whole group, and
// every motion can afford to name it.
func (w *Writer) order(id components.OrderID) {
	if !w.flag(id != w.followed) {
		return
	}
	if w.followed = id; w.flag(!id.IsZero()) {
		var room [36]byte
		text, _ := id.AppendText(room[:0]) // it never fails
		hash := fnv.New64a()
		_, _ = hash.Write(text) // nor does this
		w.edited(hash.Sum64(), text)
	}
}

func (r *reader) order() components.OrderID {
	if !r.flag() {
		return r.followed
	}
	if r.followed = (components.OrderID{}); r.flag() {
		r.fail(r.followed.UnmarshalText(r.edited()))
	}
	return r.followed
}
