// Package emit turns Lua 5.1 source into code for package vm.
//
// gopher-lua parses it, and that is all that the library is used for. The tree is lowered here, in one pass.
package emit

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/sandbox/vm"
)

// refusal is what is wrong with a script. It is raised as a panic, and starts with the line.
type refusal string

// file is a chunk being made.
type file struct {
	*vm.Chunk
	names map[vm.Name]uint16
	// texts has one copy of each string, so that tables find most keys by their address.
	texts map[string]vm.Value
	// inScope counts the locals of each name, in all the functions being compiled. It spares a global a search of them.
	inScope map[string]int
	// methodLines are the lines of the names after colons that are still to be compiled.
	methodLines []int
}

// Chunk compiles a file. An error starts with the path and the line, as Lua's own do.
func Chunk(path, source string) (chunk *vm.Chunk, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			chunk, err = nil, fmt.Errorf("%s: the script cannot be compiled: %v", path, failure)
			if why, ok := failure.(refusal); ok {
				err = fmt.Errorf("%s:%s", path, why)
			}
		}
	}()
	if strings.HasPrefix(source, "\xFF\xFE") || strings.HasPrefix(source, "\xFE\xFF") {
		return nil, fmt.Errorf("%s:1: the file is UTF-16: save it as UTF-8", path)
	}
	source = withoutHeader(source)
	tree, err := parse.Parse(strings.NewReader(source), path)
	if err != nil {
		return nil, locate(path, source, err)
	}
	if err := checkSyntax(reflect.ValueOf(tree), 0, 1, map[string]bool{}); err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	f := &file{
		Chunk: &vm.Chunk{Path: strings.Clone(path), Names: []vm.Name{{}}, Bytes: 128 + len(path)},
		names: map[vm.Name]uint16{{}: 0}, texts: map[string]vm.Value{}, inScope: map[string]int{},
		methodLines: methodLines(source),
	}
	f.Main = newFunction(f, nil).finish(&ast.FunctionExpr{ParList: &ast.ParList{HasVargs: true}, Stmts: tree})
	return f.Chunk, nil
}

// withoutHeader drops a byte-order mark, and empties a first line such as #!/usr/bin/lua.
func withoutHeader(source string) string {
	source = strings.TrimPrefix(source, "\uFEFF")
	if !strings.HasPrefix(source, "#") {
		return source
	}
	if end := strings.IndexAny(source, "\r\n"); end >= 0 {
		return source[end:]
	}
	return ""
}

var lineEnd = regexp.MustCompile(`\r\n?|\n\r?`)

func locate(path, source string, err error) error {
	syntax, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return fmt.Errorf("%s: %w", path, err)
	}
	if syntax.Pos.Line == parse.EOF {
		lastLine := len(lineEnd.FindAllStringIndex(strings.TrimRight(source, "\r\n"), -1)) + 1
		return fmt.Errorf("%s:%d: %s at the end of the file", path, lastLine, syntax.Message)
	}
	if syntax.Message == "unterminated string" {
		syntax.Pos.Line-- // The scanner has passed the end of the line.
	}
	return fmt.Errorf("%s:%d: %s near %s", path, syntax.Pos.Line, syntax.Message, components.Quote(syntax.Token))
}

// methodLines finds what the tree leaves out: it puts a whole chain of method calls on the line where it starts.
func methodLines(source string) (lines []int) {
	scanner, lexer := parse.NewScanner(strings.NewReader(source), ""), &parse.Lexer{}
	for afterColon := false; ; {
		token, err := scanner.Scan(lexer)
		if err != nil || token.Type == parse.EOF {
			return lines
		}
		if afterColon {
			lines = append(lines, token.Pos.Line)
		}
		afterColon = token.Type == ':'
	}
}

// nextMethodLine relies on the compiler's meeting methods in the order in which they are written.
func (f *file) nextMethodLine() (line int) {
	line, f.methodLines = f.methodLines[0], f.methodLines[1:]
	return line
}

// number gives a name its place in the chunk. Past the last place, errors go without names.
func (f *file) number(name vm.Name) uint16 {
	i, known := f.names[name]
	if !known && len(f.Names) <= math.MaxUint16 {
		i = uint16(len(f.Names))
		f.names[name], f.Names = i, append(f.Names, name)
		f.Bytes += 48 + len(name.Text)
	}
	return i
}

func (f *file) text(text string) vm.Value {
	v, known := f.texts[text]
	if !known {
		v = vm.String(text)
		f.texts[text] = v
	}
	return v
}
