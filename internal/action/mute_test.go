package action_test

import (
	"strings"
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/portable"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestNothingOfAMutedPlayersGetsThrough(t *testing.T) {
	r, ada, bob, cyd := foundOakham(t)
	machine, crate := bob.Machine(100, 10, ""), bob.Build(shipped.Crate, 104, 10)
	bob.Must(&wire.CreateGroup{Name: "Second"})
	invite, offer := &wire.InviteToGroup{Group: "Second", Player: "ada"}, &wire.TransferOwnership{Entity: crate, To: "ada"}
	bob.Must(invite)
	bob.Must(offer)
	if ada.Must(&wire.MutePlayer{Player: "BOB"}); len(r.World.Prompts.For(ada.Owner())) > 0 ||
		len(ada.Must(&wire.ListGroups{}).Groups) != 1 {
		t.Error("an offer or an invitation is still open")
	}
	r.Restart()
	for _, p := range []*testworld.Player{ada, bob, cyd} {
		p.Stand(100, 14)
	}
	bob.Refused(invite, wire.Forbidden, "not taking")
	bob.Refused(offer, wire.Forbidden, "not taking")
	ears := []*testworld.Watcher{
		ada.Watch(false), ada.WatchBinary(false), cyd.Watch(false), cyd.WatchBinary(false), r.Anonymous().Watch(false),
	}
	r.Step(2)
	cyd.Must(&wire.Say{Text: "before"})
	for _, line := range []wire.Say{
		{Text: "public"}, {Scope: components.ChatLocal, Text: "local"}, {Scope: components.ChatDirect, To: "ada", Text: "to"},
		{Scope: components.ChatGroup, To: oakham, Text: "group"},
	} {
		bob.Must(&line)
	}
	bob.Run(machine, `world.say("script")`)
	r.Step(2)
	for _, name := range []string{"bob", "dan"} { // in one frame
		r.Do(action.Operator, action.Echo(wire.Chat{FromName: name, Text: name, Realm: "far"}, portable.CharacterID{}),
			func(wire.Result) {})
	}
	r.Step(2)
	ada.Must(&wire.MutePlayer{Player: "bob", Unmute: true})
	bob.Must(&wire.Say{Text: "after"})
	r.Step(2)
	const muted, all = "before dan after", "before public local group script bob dan after"
	for i, want := range []string{muted, muted, all, all, "before public script bob dan after"} {
		var heard []string
		for _, line := range testworld.News[*wire.Chat](ears[i]) {
			heard = append(heard, line.Text)
		}
		if got := strings.Join(heard, " "); got != want {
			t.Errorf("listener %d heard %q, want %q", i, got, want)
		}
	}
}
