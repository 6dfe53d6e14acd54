package server_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/gobwas/ws"

	"github.com/throng/throng/internal/wire"
)

func TestLargeResultsWaitForTheirReaderAndKeepTheirOrder(t *testing.T) {
	const asks = 60
	s := serve(t, "Transport.MaxQueuedBytes=65536", "Transport.ActionBurst=100000")
	ada := s.join("ada")
	source := "--" + strings.Repeat("x", 30_000)
	const long = `{"Name":"Long","Parts":[{}],"Components":{"computer":{}},"Scripts":[{"Path":"/a.lua","Source":%q}]}`
	saved := ada.must(&wire.CreateBlueprint{Design: fmt.Appendf(nil, long, source)})
	for i := range asks {
		asked := &wire.GetBlueprint{BlueprintID: saved.Design.ID}
		check(t, ada.Send(&wire.ActionRequest{RequestID: strconv.Itoa(i), Action: asked}))
		ada.say(`{"type":"ping"}`)
	}
	for i := range asks {
		got := next[*wire.Result](ada)
		if got.RequestID != strconv.Itoa(i) || got.Blueprint.Scripts[0].Source != source {
			t.Fatalf("result %d is that of %s", i, got.RequestID)
		}
		next[*wire.Pong](ada)
	}
}

func TestAnAddressesStalledReadersAreDroppedBeforeTheirOwnLimit(t *testing.T) {
	s := serve(t, "Transport.MaxQueuedBytes=1000000000", "Transport.MaxQueuedBytesPerAddress=1000000",
		"Transport.ActionBurst=100000")
	stalled, healthy := s.join(""), s.join("ada")
	ping := []byte(`{"type":"ping","Nonce":"` + strings.Repeat("x", 30_000) + `"}`)
	for i := 0; !strings.Contains(s.get(s.Admin.URL+"/metrics").body, "throng_dropped_readers_total 1"); i++ {
		if i > 40 {
			t.Fatal("60 MB have been sent to a reader that takes none")
		}
		for range 50 {
			_ = stalled.SendFrame(ws.NewTextFrame(ping)) // it fails once the server has hung up
		}
	}
	healthy.must(&wire.StopEntity{})
}
