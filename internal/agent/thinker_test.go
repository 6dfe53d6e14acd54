package agent

import (
	"log/slog"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/config"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

func TestAPlayerOverTheirShareOfThinkingWaits(t *testing.T) {
	log, now := slog.New(slog.DiscardHandler), time.Unix(1_800_000_000, 0)
	store, err := world.OpenStore("world", storage.Options{FS: vfs.NewMem(), Log: log})
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	w, err := world.Open(store, world.Options{Config: config.Default(), Log: log, Clock: func() time.Time { return now }})
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	k := newThinker(w)
	var long, short thought
	for i, waiting := range []*thought{&long, &short} {
		waiting.agent.Master = components.PlayerID{byte(1 + i)}
		k.waiting[waiting.agent.Master] = []*thought{waiting}
	}
	k.endTurn(&long, 11*ThinkingPerSecond, false)
	if k.next() != &short {
		t.Fatal("the other player had no turn")
	}
	if k.endTurn(&short, time.Millisecond, true); k.next() != nil {
		t.Fatal("it had a turn while in debt")
	}
	if now = now.Add(2 * time.Second); k.next() != &long {
		t.Fatal("it had no turn once the debt was paid")
	}
}
