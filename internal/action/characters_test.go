package action_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestALeavingCharactersDesignsAreEncodedOffTheTick(t *testing.T) {
	leave := func(prepared bool) time.Duration {
		r := testworld.New(t)
		ada := r.Join("ada")
		for i := range 4 {
			script := fmt.Sprintf(`{"Path":"/a.lua","Source":"--%d%s"}`, i, strings.Repeat("x", 60000))
			more := `"Components":{"computer":{"DiskBytes":100000}},"Scripts":[` + script + `]`
			ada.Build(ada.Design(fmt.Sprint("Box ", i), 1, more), 1100, 1100)
		}
		var rows action.SupersededRows
		if prepared {
			rows = action.EncodeSuperseded(r.World.DesignsOf(ada.ID))
		}
		want := map[components.BlueprintID]string{}
		for _, d := range r.World.DesignsOf(ada.ID) {
			want[d.ID] = string(codec.Append(nil, d.As(d.ID, d.Author, d.Name, true)))
		}
		began := r.World.Work()
		r.Do(action.Caller{}, action.RemoveCharacter(ada.ID, new(action.Character), rows), func(wire.Result) {})
		r.Step(1)
		work := r.World.Work() - began
		r.Restart()
		left := r.World.DesignsOf(ada.ID)
		for _, d := range left {
			if string(codec.Append(nil, d)) != want[d.ID] {
				t.Errorf("%s was not stored whole and superseded", d.Name)
			}
		}
		if len(left) != 4 {
			t.Errorf("%d of the 4 designs in use are left", len(left))
		}
		return work
	}
	onTick, offTick := leave(false), leave(true)
	if onTick < 2*time.Millisecond || offTick > onTick/10 {
		t.Errorf("leaving counted as %v, and with its rows prepared as %v", onTick, offTick)
	}
}
