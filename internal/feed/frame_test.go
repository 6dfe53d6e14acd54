package feed

import "testing"

func TestAFrameLetsGoOfBuffersThatItNoLongerFills(t *testing.T) {
	var f frame
	for range 20 {
		index := f.newPiece()
		f.pieces[index].Bytes = make([]byte, 1<<20)
	}
	f.reset(0)
	if cap(f.pieces) < 20 {
		t.Error("buffers that were full have gone")
	}
	f.newPiece()
	f.reset(0)
	if cap(f.pieces) > 0 {
		t.Errorf("after a quiet frame, %d buffers are kept", cap(f.pieces))
	}
}
