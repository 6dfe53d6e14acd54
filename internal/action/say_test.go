package action_test

import (
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/wire"
)

func TestWhoHearsEachScope(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada, near, far := r.Join("ada"), r.Join("near"), r.Join("far")
	ada.Stand(0, 0)
	near.Stand(47.9, 0)
	far.Stand(0, -48.1)
	ears := []*testworld.Watcher{ada.Watch(true), near.Watch(true), far.Watch(true), r.Anonymous().Watch(true)}
	ada.Must(&wire.Say{Text: " pub\u200blic\r\n\tline "})
	ada.Must(&wire.Say{Scope: components.ChatLocal, Text: "local"})
	ada.Must(&wire.Say{Scope: components.ChatDirect, Text: "direct", To: "FAR"})
	r.Step(2)
	for i, want := range []string{"public line,local,direct", "public line,local", "public line,direct", "public line"} {
		var heard []string
		for _, line := range testworld.News[*wire.Chat](ears[i]) {
			if heard = append(heard, line.Text); line.From != ada.Owner() || line.FromName != "ada" || line.ID.IsZero() {
				t.Errorf("a line is %+v", line)
			}
		}
		if got := strings.Join(heard, ","); got != want {
			t.Errorf("listener %d heard %q, want %q", i, got, want)
		}
	}
}

func TestLinesAreMeasuredCleanAndRationedOnlyWhenSaid(t *testing.T) {
	r := testworld.New(t, "Chat.PlayerBurst=2")
	ada := r.Join("ada")
	r.Join("bob")
	r.Restart()
	ada.Must(&wire.Say{Text: strings.Repeat("é\u200d", 240) + "   "})
	ada.Refused(&wire.Say{Text: strings.Repeat("é", 241)}, wire.Invalid,
		"That is 241 characters; 240 is the most one message may be.")
	ada.Refused(&wire.Say{Text: "\u200b \n"}, wire.Invalid, "nothing to say")
	ada.Refused(&wire.Say{Text: "a secret", To: "bob"}, wire.Invalid, "others would hear it")
	ada.Refused(&wire.Say{Scope: components.ChatDirect, Text: "hello", To: "bob"}, wire.NotFound, "bob is away")
	ada.Must(&wire.Say{Text: "two"})
	ada.Refused(&wire.Say{Text: "three"}, wire.RateLimited, "Chat.PlayerPerMinute (20")
	r.Sleep(3 * time.Second)
	ada.Must(&wire.Say{Text: "three"})
}

func TestADirectLineNeedsSomebodyListening(t *testing.T) {
	r := testworld.New(t, "World.ViewRadiusChunks=1")
	ada, ear := r.Join("ada"), r.Join("bob").Watch(false)
	line := &wire.Say{Scope: components.ChatDirect, Text: "hello", To: "bob"}
	ada.Must(line)
	ear.Detach()
	ada.Refused(line, wire.NotFound, "bob is away")
}
