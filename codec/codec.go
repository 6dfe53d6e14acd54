// Package codec is the one serialiser, for the socket and the store, so that a component cannot be sent in one
// shape and stored in another. The format is JSON.
//
//   - Any value: [Append], [Decode]. Decoding is strict: an unknown field is refused, never dropped. A component that
//     is not built in is kept among a set's Extras.
//   - Entities, with no allocation for the components of a crowd: [AppendEntity], [AppendComponents], [Decoder].
package codec

//go:generate go run ./internal/genencoders

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/components"
)

var (
	encoding = json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	decoding = json.RejectUnknownMembers(true)
)

// Append appends a value as JSON. It panics on a value that JSON cannot hold, such as NaN or a number outside its
// closed set: the doors refuse those, so one that gets here is a bug that must not reach the store.
func Append[T any](b []byte, value T) []byte {
	text, err := json.Marshal(value, encoding)
	if err != nil {
		panic(fmt.Errorf("codec: %w", err))
	}
	if b == nil {
		return text
	}
	return append(b, text...)
}

// Encode is Append for a value that may be large, and whose size is about known: it is written in place.
func Encode[T any](value T, aboutBytes int) []byte {
	// The encoder moves to a larger buffer once its room is under a quarter of what it has written.
	text := bytes.NewBuffer(make([]byte, 0, aboutBytes+aboutBytes/3))
	if err := json.MarshalWrite(text, value, encoding); err != nil {
		panic(fmt.Errorf("codec: %w", err))
	}
	return text.Bytes()
}

// Decode reads JSON into a value. Its errors are written for whoever wrote the JSON.
func Decode[T any](data []byte, into *T) error {
	return Explain(json.Unmarshal(data, into, decoding))
}

// DecodeEntity reads an entity. Derived fields are sent but never read back, so they come out as zero.
func DecodeEntity(data []byte) (components.Entity, error) {
	if e, ok := decodeQuickly(data); ok {
		return e, nil
	}
	return decodeInGeneral(data)
}

func decodeInGeneral(data []byte) (components.Entity, error) {
	var e components.Entity
	if err := Decode(data, &e); err != nil {
		return components.Entity{}, err
	}
	c := &e.Components
	if c.Transform == nil {
		return components.Entity{}, fmt.Errorf("entity %v has no transform", e.ID)
	}
	if c.Extras != nil {
		for name := range *c.Extras {
			if components.EntityType.Check(name) != nil {
				return components.Entity{}, fmt.Errorf("%s is not a component (%v)", components.Quote(name), components.AllKinds)
			}
		}
	}
	clearDerived(c)
	return e, nil
}

// Explain rewords an error of the JSON library without Go's type names, and names the place. It keeps nil as nil.
func Explain(err error) error {
	var syntax *jsontext.SyntacticError
	var meaning *json.SemanticError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the JSON ends too soon")
	case errors.As(err, &syntax) && errors.Is(err, jsontext.ErrDuplicateName):
		return fmt.Errorf("%s is given twice", components.Quote(string(syntax.JSONPointer)))
	case errors.As(err, &syntax):
		return fmt.Errorf("this is not JSON at byte %d: %w", syntax.ByteOffset, syntax.Err)
	case !errors.As(err, &meaning):
		return err
	}
	place := components.Quote(string(meaning.JSONPointer))
	if meaning.JSONPointer == "" {
		place = "the value"
	}
	switch {
	case errors.Is(meaning.Err, json.ErrUnknownName):
		return fmt.Errorf("%s is not a known field", place)
	case errors.Is(meaning.Err, strconv.ErrRange):
		return fmt.Errorf("%s is too large: a number must be finite and in range", place)
	case meaning.Err == nil || errors.Is(meaning.Err, strconv.ErrSyntax) || meaning.JSONKind != '"':
		return fmt.Errorf("%s must be %s", place, expected(meaning.GoType))
	}
	return fmt.Errorf("%s: %w", place, meaning.Err)
}

func expected(t reflect.Type) string {
	if t == nil {
		return "something else"
	}
	_, isText := t.MethodByName("MarshalText")
	switch kind := t.Kind(); {
	case isText || kind == reflect.String:
		return "a string"
	case kind == reflect.Bool:
		return "true or false"
	case kind >= reflect.Int && kind <= reflect.Uint64:
		return "a whole number"
	case kind == reflect.Float64:
		return "a finite number"
	case kind == reflect.Slice:
		return "a list"
	}
	return "an object"
}
