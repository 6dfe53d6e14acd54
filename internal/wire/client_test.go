package wire

import (
	"reflect"
	"testing"
)

func TestEveryMessageAndActionRoundTrips(t *testing.T) {
	var messages []Message
	for _, m := range ClientMessages() {
		if _, isRequest := m.(*ActionRequest); !isRequest {
			messages = append(messages, m)
		}
	}
	for _, a := range Actions() {
		messages = append(messages, &ActionRequest{"id", a})
	}
	for _, sent := range messages {
		got, err := DecodeClient(Encode(sent))
		if err != nil || reflect.TypeOf(got) != reflect.TypeOf(sent) || string(Encode(got)) != string(Encode(sent)) {
			t.Errorf("%s came back as %v, %v", Encode(sent), got, err)
		}
	}
}

// FuzzDecodeClient holds that whatever is accepted can be sent again, and then means the same.
func FuzzDecodeClient(f *testing.F) {
	f.Add([]byte(` { "Nonce" : [1, {"type": "hello"}] , "type" : "ping" } `))
	f.Add([]byte(`{"type":"ping","type":"hello"}`))
	for _, a := range Actions() {
		f.Add(Encode(&ActionRequest{"id", a}))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := DecodeClient(data)
		if err != nil {
			if len(err.Error()) > 2000 {
				t.Fatalf("the refusal is %d bytes long", len(err.Error()))
			}
			return
		}
		second, err := DecodeClient(Encode(first))
		if err != nil || string(Encode(second)) != string(Encode(first)) {
			t.Fatalf("%q was read as %s, and that as %v, %v", data, Encode(first), second, err)
		}
	})
}
