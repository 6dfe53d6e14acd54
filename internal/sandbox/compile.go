// Package sandbox prepares untrusted Lua to be run: it compiles source and checks the paths of a machine's files.
// It knows nothing of the world or the tick, and never touches the host's files.
package sandbox

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/throng/throng/components"
)

// MaxSyntaxDepth is how deeply statements and expressions may nest. The compiler recurses, and a stack that
// overflows cannot be recovered from.
const MaxSyntaxDepth = 200

// Compile turns Lua 5.1 source into a program, and runs none of it. The caller bounds the size of the source.
// An error starts with the path and the line, as Lua's own do.
func Compile(path, source string) (program *lua.FunctionProto, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			program, err = nil, fmt.Errorf("%s: the script cannot be compiled: %v", path, failure)
		}
	}()
	source = strings.TrimPrefix(source, "\uFEFF")
	chunk, err := parse.Parse(strings.NewReader(source), path)
	if err != nil {
		return nil, locate(path, source, err)
	}
	if line, deep := tooDeep(reflect.ValueOf(chunk), 0, 1); deep {
		return nil, fmt.Errorf("%s:%d: statements and expressions nest deeper than MaxSyntaxDepth (%d)", path, line, MaxSyntaxDepth)
	}
	proto, err := lua.Compile(chunk, path)
	if err != nil {
		return nil, locate(path, source, err)
	}
	return proto, nil
}

func locate(path, source string, err error) error {
	if syntax, ok := errors.AsType[*parse.Error](err); ok {
		if syntax.Pos.Line == parse.EOF {
			lastLine := strings.Count(strings.TrimRight(source, "\r\n"), "\n") + 1
			return fmt.Errorf("%s:%d: %s at the end of the file", path, lastLine, syntax.Message)
		}
		return fmt.Errorf("%s:%d: %s near %s", path, syntax.Pos.Line, syntax.Message, components.Quote(syntax.Token))
	}
	if compile, ok := errors.AsType[*lua.CompileError](err); ok {
		return fmt.Errorf("%s:%d: %s", path, compile.Line, compile.Message)
	}
	return fmt.Errorf("%s: %w", path, err)
}

// tooDeep finds the line at which a tree passes MaxSyntaxDepth, and goes no deeper itself. It walks by reflection,
// so that no kind of node can be left out.
func tooDeep(v reflect.Value, depth, line int) (int, bool) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			break
		}
		if node, ok := reflect.TypeAssert[ast.PositionHolder](v); ok && v.Kind() == reflect.Pointer {
			if depth, line = depth+1, max(line, node.Line()); depth > MaxSyntaxDepth {
				return line, true
			}
		}
		return tooDeep(v.Elem(), depth, line)
	case reflect.Slice:
		for i := range v.Len() {
			if at, deep := tooDeep(v.Index(i), depth, line); deep {
				return at, true
			}
		}
	case reflect.Struct:
		for i := range v.NumField() {
			if at, deep := tooDeep(v.Field(i), depth, line); deep {
				return at, true
			}
		}
	default:
	}
	return 0, false
}
