package sandbox

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/internal/sandbox/vm"
)

// EncodeJSON writes a value, with the keys of maps sorted. Bytes that are not UTF-8 become U+FFFD.
func EncodeJSON(v Value) ([]byte, error) { return encodeJSON(v, func(int) {}) }

// DecodeJSON reads one value, within MaxValueDepth, MaxValueNodes and MaxValueBytes. Null is nil.
func DecodeJSON(text []byte) (Value, error) { return decodeJSON(bytes.NewReader(text), func(int) {}) }

// What a token costs a script, in instructions.
func tokenInstructions(textBytes int) int { return 8 + textBytes/8 }

type encoder struct {
	*jsontext.Encoder
	spend func(instructions int)
	err   error
}

func encodeJSON(v Value, spend func(int)) ([]byte, error) {
	var text bytes.Buffer
	e := encoder{Encoder: jsontext.NewEncoder(&text, jsontext.AllowInvalidUTF8(true)), spend: spend}
	if e.value(v); e.err != nil {
		return nil, e.err
	}
	return bytes.TrimSuffix(text.Bytes(), []byte("\n")), nil
}

func (e *encoder) write(token jsontext.Token, textBytes int) {
	if e.err == nil {
		e.spend(tokenInstructions(textBytes))
		e.err = e.WriteToken(token)
	}
}

func (e *encoder) value(v Value) {
	if e.err != nil {
		return
	}
	switch v := v.(type) {
	case nil:
		e.write(jsontext.Null, 0)
	case Bool:
		e.write(jsontext.Bool(bool(v)), 0)
	case String:
		e.write(jsontext.String(string(v)), len(v))
	case Number:
		if n := float64(v); math.IsNaN(n) || math.IsInf(n, 0) {
			e.err = errors.New("JSON has only finite numbers")
		}
		e.write(jsontext.Float(float64(v)), 0)
	case List:
		e.write(jsontext.BeginArray, 0)
		for _, item := range v {
			e.value(item)
		}
		e.write(jsontext.EndArray, 0)
	case Map:
		e.write(jsontext.BeginObject, 0)
		for _, key := range slices.Sorted(maps.Keys(v)) {
			e.write(jsontext.String(key), len(key))
			e.value(v[key])
		}
		e.write(jsontext.EndObject, 0)
	}
}

type decoder struct {
	*jsontext.Decoder
	tally
	spend func(instructions int)
}

func decodeJSON(text io.Reader, spend func(int)) (Value, error) {
	d := decoder{Decoder: jsontext.NewDecoder(text, jsontext.AllowDuplicateNames(true)), spend: spend}
	v, err := d.value()
	if err != nil {
		return nil, err
	}
	end := d.InputOffset()
	if _, err := d.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("not JSON: more follows the value after byte %d", end)
	}
	return v, nil
}

// token gives the next token, and its text if it is a string.
func (d *decoder) token() (token jsontext.Token, text string, err error) {
	start := d.InputOffset()
	token, err = d.ReadToken()
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return token, "", fmt.Errorf("not JSON: %s at byte %d", vm.Shorten(syntax.Err.Error(), 128), syntax.ByteOffset+1)
	} else if err != nil {
		return token, "", errors.New("not JSON: there is no value")
	}
	if token.Kind() == '"' {
		text = token.String()
	}
	d.spend(tokenInstructions(int(d.InputOffset() - start)))
	return token, text, d.add(0, len(text))
}

func (d *decoder) value() (Value, error) {
	token, text, err := d.token()
	if err == nil {
		err = d.add(1, 0)
	}
	if err != nil {
		return nil, err
	}
	switch kind := token.Kind(); kind {
	case 't', 'f':
		return Bool(token.Bool()), nil
	case '"':
		return String(text), nil
	case '0':
		n, _ := vm.ParseNumber(token.String())
		d.spend(vm.ParsingCost(token.String(), n))
		if math.IsInf(n, 0) {
			return nil, fmt.Errorf("the number before byte %d is too large", d.InputOffset()+1)
		}
		return Number(n), nil
	case '[', '{':
		if d.StackDepth() > MaxValueDepth {
			return nil, errTooDeep
		} else if kind == '[' {
			return d.list()
		}
		return d.fields()
	}
	return nil, nil
}

func (d *decoder) list() (Value, error) {
	list := List{}
	for d.PeekKind() != ']' {
		item, err := d.value()
		if err != nil {
			return nil, err
		}
		list = append(list, item)
	}
	_, _, err := d.token()
	return list, err
}

func (d *decoder) fields() (Value, error) {
	for fields := (Map{}); ; {
		token, key, err := d.token()
		if err != nil || token.Kind() == '}' {
			return fields, err
		}
		if fields[key], err = d.value(); err != nil {
			return nil, err
		}
	}
}

// jsonTable's functions may park, unlike the host's, since they touch nothing outside the state. So the copy that
// they work on is reserved as it grows, at about its size for each instruction.
func jsonTable() *vm.Table {
	const bytesPerInstruction = 4
	function := func(body func(t *vm.Thread, spend func(int)) (Value, error)) vm.Value {
		return vm.NewBuiltin(func(t *vm.Thread) int {
			t.Spend(64)
			v, err := body(t, func(instructions int) {
				t.Spend(instructions)
				t.Reserve(instructions * bytesPerInstruction)
			})
			if err != nil {
				return pushValues(t, nil, String(err.Error()))
			}
			pushValue(t, v, 0)
			return 1
		})
	}
	tb := &vm.Table{}
	tb.Define("encode", function(func(t *vm.Thread, spend func(int)) (Value, error) {
		v, err := (&exporter{spend: spend}).export(t.Arg(1))
		if err != nil {
			return nil, err
		}
		text, err := encodeJSON(v, spend)
		return String(text), err
	}))
	tb.Define("decode", function(func(t *vm.Thread, spend func(int)) (Value, error) {
		text, ok := t.Arg(1).Text()
		if !ok {
			return nil, fmt.Errorf("bad argument #1 to 'json.decode' (%s)", t.Mismatch(1, "string"))
		}
		t.Spend(len(text) / 16)
		return decodeJSON(strings.NewReader(strings.TrimPrefix(text, "\uFEFF")), spend)
	}))
	return tb
}
