// Package sandbox prepares untrusted Lua to be run: it compiles source and checks the paths of a machine's files.
// It knows nothing of the world or the tick, and never touches the host's files.
package sandbox

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/throng/throng/components"
)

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
	if err := checkSyntax(reflect.ValueOf(chunk), 0, 1, map[string]bool{}); err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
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
