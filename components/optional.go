package components

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Optional is a value or null. Unlike a pointer it lies inline, so the collector skips a column that holds it.
type Optional[T any] struct {
	Value T
	Set   bool
}

// Some returns an Optional that holds value.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// IsZero reports whether o is null.
func (o Optional[T]) IsZero() bool { return !o.Set }

// MarshalJSONTo writes the value, or null.
func (o Optional[T]) MarshalJSONTo(enc *jsontext.Encoder) error {
	if !o.Set {
		return enc.WriteToken(jsontext.Null)
	}
	return json.MarshalEncode(enc, &o.Value)
}

// UnmarshalJSONFrom reads a value, or null.
func (o *Optional[T]) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	*o = Optional[T]{Set: dec.PeekKind() != 'n'}
	if !o.Set {
		return dec.SkipValue()
	}
	return json.UnmarshalDecode(dec, &o.Value)
}
