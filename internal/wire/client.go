package wire

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
)

// The bounds on a client's message, beside its size.
const (
	MaxRequestIDLength = 64
	MaxNesting         = 32
)

// Message is anything that crosses the socket.
type Message interface {
	// MessageType returns the word in its "type" field.
	MessageType() string
}

// Hello opens a connection. With no LoginName it only watches; an unknown name with no Token registers.
type Hello struct {
	ProtocolVersion int
	LoginName       string `json:",omitzero"`
	Token           string `json:",omitzero"`
	Ticket          string `json:",omitzero"` // from another realm, in place of both
	Encoding        string `json:",omitzero"` // of the view: json, as by default, or binary
	// TerrainUpdates asks for a terrain_update when ground moves, in place of an unload and a fresh snapshot.
	TerrainUpdates bool `json:",omitzero"`
}

// The encodings of a view.
const (
	EncodingJSON   = "json"
	EncodingBinary = "binary"
)

// IsBinary reads the name of an encoding, in any letter case. No name is JSON.
func IsBinary(encoding string) (bool, error) {
	switch strings.ToLower(encoding) {
	case EncodingBinary:
		return true, nil
	case EncodingJSON, "":
		return false, nil
	}
	return false, Refuse(Invalid, "The encoding must be json or binary, not %s.", components.Quote(encoding))
}

// ActionRequest asks for an action, and is answered by one Result.
type ActionRequest struct {
	RequestID string `json:"RequestId"`
	Action    Action
}

// SetView moves the view to a place, or with no Center has it follow the body.
type SetView struct {
	Center       *Place `json:",omitzero"`
	RadiusChunks *int   `json:",omitzero"`
}

// SimulationControl sets the world's speed, as its multiplier.
type SimulationControl struct {
	Speed int
}

// Ping asks for a Pong, which follows the answers to everything sent before it. Nonce is any JSON value.
type Ping struct {
	Nonce jsontext.Value `json:",omitzero"`
}

func (*Hello) MessageType() string             { return "hello" }
func (*ActionRequest) MessageType() string     { return "action_request" }
func (*SetView) MessageType() string           { return "set_view" }
func (*SimulationControl) MessageType() string { return "simulation_control" }
func (*Ping) MessageType() string              { return "ping" }

// ClientMessages returns an empty one of each message that a client may send.
func ClientMessages() []Message {
	return []Message{&Hello{}, &ActionRequest{}, &SetView{}, &AgentListRequest{}, &SimulationControl{}, &Ping{}}
}

var newClientMessage = makerOf(ClientMessages())

// makerOf returns a function that makes an empty message of a type, or nil if there is no such type.
func makerOf(samples []Message) func(name string) Message {
	types := map[string]reflect.Type{}
	for _, sample := range samples {
		types[sample.MessageType()] = reflect.TypeOf(sample).Elem()
	}
	return func(name string) Message {
		if types[name] == nil {
			return nil
		}
		return reflect.New(types[name]).Interface().(Message)
	}
}

// envelope is an ActionRequest with its action still as text.
type envelope struct {
	RequestID string `json:"RequestId"`
	Action    jsontext.Value
}

// DecodeClient reads a client's message. If an action request is refused after its id has been read, the request
// is returned with the error, so that the answer can name it. newAction makes an empty action, or nil.
func DecodeClient(data []byte, newAction func(name string) Action) (Message, error) {
	message, rest, err := untag(data, "type", newClientMessage)
	if err != nil {
		return nil, err
	}
	request, isRequest := message.(*ActionRequest)
	if !isRequest {
		return message, codec.Decode(rest, &message)
	}
	var outer envelope
	if err := codec.Decode(rest, &outer); err != nil {
		return nil, err
	}
	if utf8.RuneCountInString(outer.RequestID) > MaxRequestIDLength {
		return nil, fmt.Errorf("RequestId is over MaxRequestIdLength (%d)", MaxRequestIDLength)
	}
	request.RequestID = outer.RequestID
	if outer.Action == nil {
		return request, errors.New("an action_request needs an Action")
	}
	if request.Action, rest, err = untag(outer.Action, "action", newAction); err != nil {
		return request, err
	}
	return request, codec.Decode(rest, &request.Action)
}

// scanner is a decoder that is used again, so that each request need not allocate one.
type scanner struct {
	input   bytes.Buffer
	decoder jsontext.Decoder
}

var (
	scanners = sync.Pool{New: func() any { return new(scanner) }}
	scanning = []jsontext.Options{jsontext.AllowDuplicateNames(true)}
)

func (s *scanner) over(data []byte) *jsontext.Decoder {
	s.input = *bytes.NewBuffer(data)
	s.decoder.Reset(&s.input, scanning...)
	return &s.decoder
}

func (s *scanner) release() {
	s.over(nil)
	scanners.Put(s)
}

// untag finds an object's discriminator, wherever it stands. It returns an empty value of the type that is named,
// and the object without the discriminator.
func untag[T comparable](data []byte, tag string, newValue func(name string) T) (empty T, rest []byte, err error) {
	s := scanners.Get().(*scanner)
	defer s.release()
	dec := s.over(data)
	if dec.PeekKind() != '{' {
		if err = dec.SkipValue(); err != nil && len(bytes.TrimSpace(data)) > 0 {
			return empty, nil, codec.Explain(err)
		}
		return empty, nil, fmt.Errorf("expected a JSON object with %q", tag)
	}
	var name string
	for end := int64(0); ; end = dec.InputOffset() {
		token, err := dec.ReadToken()
		switch depth := dec.StackDepth(); {
		case err != nil:
			return empty, nil, codec.Explain(err)
		case depth > MaxNesting:
			return empty, nil, fmt.Errorf("the JSON is deeper than MaxNesting (%d)", MaxNesting)
		case depth == 0 && rest == nil:
			return empty, nil, fmt.Errorf("the object has no %q", tag)
		case depth == 0 && len(bytes.TrimSpace(data[dec.InputOffset():])) > 0:
			return empty, nil, fmt.Errorf("this is not JSON at byte %d: something follows the object", dec.InputOffset())
		case depth == 0:
			if value := newValue(name); value != empty {
				return value, rest, nil
			}
			return empty, nil, fmt.Errorf("%s is not a known %s", components.Quote(name), tag)
		}
		if _, count := dec.StackIndex(1); dec.StackDepth() == 1 && count%2 == 1 && rest == nil && token.String() == tag {
			if err := json.UnmarshalDecode(dec, &name); err != nil {
				return empty, nil, codec.Explain(err)
			}
			after := data[dec.InputOffset():]
			if count == 1 { // the first member has no comma before it, so the one after it goes
				after = bytes.TrimPrefix(bytes.TrimSpace(after), []byte{','})
			}
			rest = slices.Concat(data[:end], after)
		}
	}
}

// Encode returns a message as it travels.
func Encode(message Message) []byte {
	if request, ok := message.(*ActionRequest); ok {
		action := tagged("action", request.Action.ActionName(), codec.Append(nil, request.Action))
		return tagged("type", message.MessageType(), codec.Append(nil, envelope{request.RequestID, action}))
	}
	return tagged("type", message.MessageType(), codec.Append(nil, message))
}

func tagged(tag, name string, object []byte) []byte {
	b := fmt.Appendf(make([]byte, 0, len(object)+32), `{"%s":"%s"`, tag, name)
	if len(object) > len("{}") {
		b = append(b, ',')
	}
	return append(b, object[1:]...)
}
