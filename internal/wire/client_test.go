package wire_test

import (
	"reflect"
	"testing"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/wire"
)

func TestEveryMessageAndActionRoundTrips(t *testing.T) {
	var messages []wire.Message
	for _, m := range wire.ClientMessages() {
		if _, isRequest := m.(*wire.ActionRequest); !isRequest {
			messages = append(messages, m)
		}
	}
	for _, d := range action.Declarations(nil) {
		messages = append(messages, &wire.ActionRequest{RequestID: "id", Action: d.New()})
	}
	for _, sent := range messages {
		got, err := decode(wire.Encode(sent))
		if err != nil || reflect.TypeOf(got) != reflect.TypeOf(sent) ||
			string(wire.Encode(got)) != string(wire.Encode(sent)) {
			t.Errorf("%s came back as %v, %v", wire.Encode(sent), got, err)
		}
	}
}

// FuzzDecodeClient holds that whatever is accepted can be sent again, and then means the same.
func FuzzDecodeClient(f *testing.F) {
	f.Add([]byte(` { "Nonce" : [1, {"type": "hello"}] , "type" : "ping" } `))
	f.Add([]byte(`{"type":"ping","type":"hello"}`))
	for _, d := range action.Declarations(nil) {
		f.Add(wire.Encode(&wire.ActionRequest{RequestID: "id", Action: d.New()}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := decode(data)
		if err != nil {
			if len(err.Error()) > 2000 {
				t.Fatalf("the refusal is %d bytes long", len(err.Error()))
			}
			return
		}
		second, err := decode(wire.Encode(first))
		if err != nil || string(wire.Encode(second)) != string(wire.Encode(first)) {
			t.Fatalf("%q was read as %s, and that as %v, %v", data, wire.Encode(first), second, err)
		}
	})
}

func decode(data []byte) (wire.Message, error) {
	return wire.DecodeClient(data, func(name string) wire.Action { return action.Declared(nil, name).New() })
}
