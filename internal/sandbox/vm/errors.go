package vm

import (
	"fmt"
	"regexp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/throng/throng/components"
)

// MaxMessageBytes is how much of an uncaught error's text is kept.
const MaxMessageBytes = 1024

// Failure is why an execution ended early.
type Failure struct {
	Kind    components.ScriptError
	Message string
}

// Chunk is one compiled file.
type Chunk struct {
	Path  string
	Main  *lua.FunctionProto
	Bytes int
	// Names are what sites refer to. The first is empty.
	Names []Name
}

// Name is how an error speaks of a variable: its kind is local, global, field, upvalue or method.
type Name struct{ Kind, Text string }

// Site is an instruction's line, and the names of its operands.
type Site struct {
	Line  int32
	Names [2]uint16
}

// Notes are the first constant of every compiled function.
type Notes struct {
	Chunk *Chunk
	Sites []Site
	// Opens has a bit for each upvalue that is a local of the function just outside.
	Opens uint64
}

// String completes the library's interface of a value.
func (*Notes) String() string { return "notes" }

// Type completes the library's interface of a value.
func (*Notes) Type() lua.LValueType { return lua.LTUserData }

func notesOf(f *Function) *Notes { return f.Proto.Constants[0].(*Notes) }

func (f *frame) site() Site { return notesOf(f.Fn).Sites[max(f.Pc-1, 0)] }

func (f *frame) where() string {
	if f == nil || f.Fn.IsG {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", notesOf(f.Fn).Chunk.Path, f.site().Line)
}

// position is the innermost line of the script's.
func (t *Thread) position() string {
	f := *t.stack.current
	for f != nil && f.Fn.IsG {
		f = f.Parent
	}
	return f.where()
}

// Where gives the file and line at a level of calls, where 0 is the running builtin. Gates are not levels.
func (t *Thread) Where(level int) string {
	for f := *t.stack.current; f != nil && level >= 0; f = f.Parent {
		t.Spend(1)
		if f.Fn.Env == gateMark {
			continue
		}
		if level == 0 {
			return f.where()
		}
		level -= 1 + f.TailCall
	}
	return ""
}

// operand is the name of an operand of the instruction that called the running gate or builtin.
func (t *Thread) operand(i int) Name {
	caller := (*t.stack.current).Parent
	if caller == nil || caller.Fn.IsG {
		return Name{}
	}
	return notesOf(caller.Fn).Chunk.Names[caller.site().Names[i]]
}

// Errorf raises an error from a builtin, at the line of its caller.
func (t *Thread) Errorf(format string, figures ...any) {
	t.Throw(t.NewString(t.Where(1) + fmt.Sprintf(format, figures...)))
}

// refuse raises the error of an operation that Lua does not allow.
func (t *Thread) refuse(message string) { t.Throw(t.NewString(t.Where(0) + message)) }

func (t *Thread) refuseType(operation string, v Value, name Name) {
	if name.Kind == "" {
		t.refuse(fmt.Sprintf("attempt to %s a %s value", operation, TypeName(v)))
	}
	t.refuse(fmt.Sprintf("attempt to %s %s '%s' (a %s value)", operation, name.Kind, name.Text, TypeName(v)))
}

// located is a message that starts with a file and a line.
var located = regexp.MustCompile(`^[^\s:]+:\d+: `)

// describeError words an error that nothing caught, while the line that raised it is still known.
var describeError Value

func init() {
	describeError = gate(func(t *Thread) int {
		v := t.Arg(1)
		if handler := t.Metamethod(v, EventToString); handler != nil {
			v = t.Apply(handler, v)
		}
		text, ok := t.ToText(v)
		if !ok {
			text = fmt.Sprintf("the error is a %s value", TypeName(v))
		}
		if text = Shorten(text, MaxMessageBytes); !located.MatchString(text) {
			text = t.position() + text
		}
		return t.Return(String(text))
	})
}

// Shorten makes a script's text fit to be shown: valid UTF-8, cut after so many bytes, sharing no memory.
func Shorten(text string, bytes int) string {
	if len(text) > bytes {
		text = text[:bytes] + "…"
	}
	return strings.Clone(strings.ToValidUTF8(text, "\uFFFD"))
}
