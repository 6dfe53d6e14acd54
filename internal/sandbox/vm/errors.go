package vm

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/throng/throng/components"
)

// MaxMessageBytes is how much of an uncaught error's text is kept.
const MaxMessageBytes = 1024

// Failure is why an execution ended early.
type Failure struct {
	Kind    components.ScriptError
	Message string
}

func (f *frame) site() Site { return f.function.proto.Sites[max(f.pc-1, 0)] }

func (f *frame) where() string {
	if f.function.proto == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", f.function.proto.Chunk.Path, f.site().line())
}

// operand is the name of an operand of the instruction in progress. A builtin has none.
func (f *frame) operand(i int) Name {
	if f.function.proto == nil {
		return Name{}
	}
	return f.function.proto.Chunk.Names[f.site().Names[i]]
}

// position is the innermost line of the script's.
func (t *Thread) position() string {
	for _, f := range slices.Backward(t.frames) {
		if f.function.proto != nil {
			return f.where()
		}
	}
	return ""
}

// Where gives the file and line at a level of calls, where 0 is the running function. A coroutine sees only its own.
func (t *Thread) Where(level int) string {
	for i := len(t.frames) - 1; i >= t.resumed.floor && level >= 0; i-- {
		t.Spend(1)
		if level == 0 {
			return t.frames[i].where()
		}
		level -= 1 + t.frames[i].tailCalls
	}
	return ""
}

// calledAs is the name by which the script called the running builtin. A metamethod has none.
func (t *Thread) calledAs() Name {
	caller := &t.frames[max(len(t.frames)-2, 0)]
	if p := caller.function.proto; p != nil {
		if op := p.Code[caller.pc-1].op(); op == OpCall || op == OpTailCall {
			return caller.operand(0)
		}
	}
	return Name{}
}

// Errorf raises an error from a builtin, at the line of its caller.
func (t *Thread) Errorf(format string, figures ...any) {
	t.Throw(t.NewString(t.Where(1) + fmt.Sprintf(format, figures...)))
}

// refuse raises the error of an operation that Lua does not allow.
func (t *Thread) refuse(message string) { t.Throw(t.NewString(t.Where(0) + message)) }

func (t *Thread) refuseType(operation string, v Value, name Name) {
	if name.Kind == "" {
		t.refuse(fmt.Sprintf("attempt to %s a %s value", operation, v.TypeName()))
	}
	t.refuse(fmt.Sprintf("attempt to %s %s '%s' (a %s value)", operation, name.Kind, name.Text, v.TypeName()))
}

// located is a message that starts with a file and a line.
var located = regexp.MustCompile(`^[^\s:]+:\d+: `)

// describeError words an error that nothing caught, while the line that raised it is still known.
var describeError Value

func init() {
	describeError = NewBuiltin(func(t *Thread) int {
		v := t.Arg(1)
		if handler := t.Metamethod(v, EventToString); !handler.IsNil() {
			v = t.Apply(handler, v)
		}
		text, ok := t.ToText(v)
		if !ok {
			text = fmt.Sprintf("the error is a %s value", v.TypeName())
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
