package server_test

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/gobwas/ws"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/wire"
)

func TestAPlayerBuildsAWallAndIsSeenToStopAtIt(t *testing.T) {
	s := serve(t, "World.Speed=10", "World.ViewRadiusChunks=2")
	ada, bystander := s.join("ada"), s.join("")
	body, err := codec.DecodeEntity(ada.must(&wire.InspectEntity{Entity: ada.Body}).Entity)
	check(t, err)
	z := body.Components.Transform.Position.Z
	hut, err := codec.DecodeEntity(ada.must(&wire.SpawnBlueprint{
		BlueprintID: shipped.Hut, At: &wire.Place{X: 70, Z: z},
	}).Entity)
	check(t, err)
	ada.must(&wire.MoveEntity{Target: &wire.Place{X: 80, Z: z}})
	for seen := bystander.view.Entities; seen[ada.Body] == nil ||
		!seen[ada.Body].Components.Movement.Blocked.Set; seen = bystander.view.Entities {
		next[*wire.WorldUpdate](bystander)
	}
	got := bystander.view.Entities[ada.Body].Components
	if x := got.Transform.Position.X; got.Movement.Blocked.Value != (components.Blocked{Reason: components.BlockSolid,
		Entity: hut.ID}) || x < 67.6 || x > 67.7 || got.Inventory != nil {
		t.Errorf("a bystander sees her at %v with %+v and %v", x, got.Movement, got.Inventory)
	}
}

func TestBadMessagesAreAnsweredAndTheConnectionLives(t *testing.T) {
	ada := serve(t).join("ada")
	request := func(action string) string { return `{"type":"action_request","RequestId":"7","Action":` + action + `}` }
	for text, want := range map[string]string{
		``:                    "Malformed message: expected a JSON object",
		`[1]`:                 "Malformed message: expected a JSON object",
		`{"type":"ping",}`:    "Malformed message: this is not JSON",
		`{"type":"ping"} x`:   "this is not JSON at byte 15",
		"{\"type\":\"\xff\"}": "Malformed message",
		`{"type":"dance"}`:    `Malformed message: "dance" is not a known type`,
		`{"Nonce":1}`:         `has no "type"`,
		`{"type":"ping","Nonce":` + strings.Repeat("[", 40):                       "MaxNesting (32)",
		`{"type":"ping","nonce":1}`:                                               `"/nonce" is not a known field`,
		`{"type":"hello","ProtocolVersion":1}`:                                    "already said hello",
		`{"type":"set_view","Center":{"X":1e9,"Z":0}}`:                            "World.RadiusMeters",
		`{"type":"set_view","RadiusChunks":-1}`:                                   "World.ViewRadiusChunks",
		`{"type":"action_request","RequestId":"` + strings.Repeat("x", 65) + `"}`: "MaxRequestIdLength (64)",
		request(`{"action":"fly"}`):                                               `"fly" is not a known action`,
		request(`{"action":"move_entity","Target":{"X":1e999,"Z":0}}`):            "finite",
		request(`{"action":"move_entity","Target":{"X":"NaN","Z":0}}`):            "finite",
		request(`{"action":"move_entity","Target":{"X":NaN,"Z":0}}`):              "not JSON",
		request(`{"action":"inspect_entity","Entity":"hut"}`):                     `"hut" is not a GUID`,
	} {
		ada.say(text)
		ada.expectError(want)
	}
	check(t, ada.SendFrame(ws.NewBinaryFrame([]byte(`{"type":"ping"}`))))
	ada.expectError("binary frame")
	ada.say(request(`{"action":"fly"}`))
	if got := next[*wire.Error](ada); got.RequestID != "7" || got.Code != wire.Malformed {
		t.Errorf("the error is %+v", got)
	}
	if got := next[*wire.Result](ada); got.RequestID != "7" || got.Success {
		t.Errorf("the result is %+v", got)
	}
	ada.say(`{"Action":{"Target":{"Z":1,"X":2},"action":"move_entity"},"RequestId":"last","type":"action_request"}`)
	if got := next[*wire.Result](ada); !got.Success || got.RequestID != "last" {
		t.Errorf("with its discriminators last, a request gave %+v", got)
	}
}

func TestAnswersComeInTheOrderAsked(t *testing.T) {
	const burst, count = 200, 250 // a connection may have 256 unanswered
	s := serve(t, "Transport.ActionBurst="+strconv.Itoa(burst), "Transport.ActionsPerSecond=1")
	ada := s.join("ada")
	// The tick is held until the burst is in, since an action that happened to be slow would use up more of it.
	held := make(chan struct{})
	s.Loop.Do(action.Caller{}, func(*action.Call) (action.Change, error) {
		close(held)
		for s.Loop.Stats().Refused == 0 && t.Context().Err() == nil {
			time.Sleep(time.Millisecond)
		}
		return func(*wire.Result) {}, nil
	}, func(wire.Result) {})
	<-held
	for i := range count {
		check(t, ada.Send(&wire.ActionRequest{RequestID: strconv.Itoa(i), Action: &wire.StopEntity{}}))
	}
	ada.say(`{"type":"ping","Nonce":{"any":["json"]}}`)
	codes := map[wire.Code]int{}
	for i := range count {
		got := next[*wire.Result](ada)
		if got.RequestID != strconv.Itoa(i) || i < burst && !got.Success {
			t.Fatalf("answer %d is %+v", i, got)
		}
		codes[got.Code]++
	}
	if codes[wire.RateLimited] == 0 {
		t.Error("none was refused at the door, so none could have overtaken")
	}
	if pong := next[*wire.Pong](ada); string(pong.Nonce) != `{"any":["json"]}` {
		t.Errorf("the pong is %s", pong.Nonce)
	}
}

func deflated(t *testing.T, text string) ws.Frame {
	t.Helper()
	var packed bytes.Buffer
	w, err := flate.NewWriter(&packed, flate.BestCompression)
	check(t, err)
	_, err = io.WriteString(w, text)
	check(t, err)
	check(t, w.Flush())
	frame := ws.NewTextFrame(packed.Bytes()[:packed.Len()-4])
	frame.Header.Rsv = ws.Rsv(true, false, false)
	return frame
}

func TestMessagesAreLimitedHoweverTheyTravel(t *testing.T) {
	s := serve(t, "Transport.MaxMessageBytes=2048")
	for name, split := range map[string]func(string) []ws.Frame{
		"whole":      func(text string) []ws.Frame { return []ws.Frame{ws.NewTextFrame([]byte(text))} },
		"compressed": func(text string) []ws.Frame { return []ws.Frame{deflated(t, text)} },
		"in fragments": func(text string) []ws.Frame {
			return []ws.Frame{
				ws.NewFrame(ws.OpText, false, []byte(text[:1000])), ws.NewPingFrame([]byte("between")),
				ws.NewFrame(ws.OpContinuation, true, []byte(text[1000:])),
			}
		},
	} {
		t.Log(name)
		p := s.join("")
		for _, size := range []int{2048, 2049} {
			for _, frame := range split(fmt.Sprintf("%-*s", size, `{"type":"ping"}`)) {
				check(t, p.SendFrame(frame))
			}
		}
		next[*wire.Pong](p)
		p.expectError("Transport.MaxMessageBytes (2048)")
		p.expectClose(ws.StatusMessageTooBig)
		p.Close()
	}
	p, rubbish := s.join(""), deflated(t, "x")
	rubbish.Payload, rubbish.Header.Length = []byte{0xff, 0xff}, 2
	check(t, p.SendFrame(rubbish))
	p.expectError("not valid deflate")
	p.expectClose(ws.StatusProtocolError)
}

func TestSilenceEndsAConnectionAndPongsKeepOne(t *testing.T) {
	s := serve(t, "Transport.HelloSeconds=1", "Transport.IdleSeconds=2")
	shy, deaf, attentive := s.dial(nil), s.join(""), s.join("")
	for range 4 { // an update a second, and it answers pings as it reads
		next[*wire.WorldUpdate](attentive)
	}
	shy.expectError("Transport.HelloSeconds (1)")
	if text, _ := io.ReadAll(deaf.Conn.Conn); !bytes.Contains(text, []byte("Transport.IdleSeconds (2)")) {
		t.Errorf("one who never answered was last sent %q", text[max(0, len(text)-200):])
	}
}

func TestAStalledReaderIsDroppedAndOthersGoOn(t *testing.T) {
	s := serve(t, "Transport.MaxQueuedBytes=65536", "Transport.ActionBurst=100000")
	stalled, healthy := s.join(""), s.join("ada")
	ping := `{"type":"ping","Nonce":"` + strings.Repeat("x", 30_000) + `"}`
	for i := 0; !strings.Contains(s.get(s.Admin.URL+"/metrics").body, "throng_dropped_readers_total 1"); i++ {
		if i > 200 {
			t.Fatal("300 MB have been sent to a reader that takes none")
		}
		for range 50 {
			_ = stalled.SendFrame(ws.NewTextFrame([]byte(ping))) // it fails once the server has hung up
		}
	}
	healthy.must(&wire.StopEntity{})
}

func TestStoppingSaysGoodbye(t *testing.T) {
	s := serve(t)
	ada := s.join("ada")
	go s.stop()
	ada.expectError("The server is stopping.")
	ada.expectClose(ws.StatusGoingAway)
	ada.Close()
}

func TestCompilingIsPaidForEvenWhenTheActionIsRefused(t *testing.T) {
	eve := serve(t, "Transport.ActionsPerSecond=1", "Transport.ActionBurst=12").join("eve")
	for i := range 12 {
		dense := fmt.Sprint("local a = ", i) + strings.Repeat(" a=a..a", 9000)
		if eve.try(&wire.ProgramEntity{Entity: eve.Body, Path: "/a.lua", Source: dense}).Code == wire.RateLimited {
			return
		}
	}
	t.Errorf("twelve large scripts cost only twelve actions")
}
