package emit

import (
	"fmt"
	"reflect"

	"github.com/yuin/gopher-lua/ast"
)

const (
	// MaxSyntaxDepth is how deeply statements and expressions may nest. The compiler recurses, and a stack that
	// overflows cannot be recovered from.
	MaxSyntaxDepth = 200
	// MaxFunctionConstants is how many different names, numbers and strings one function may mention, beside those
	// of the functions inside it. More is data, and belongs in a file.
	MaxFunctionConstants = 1024
)

// checkSyntax holds a tree to both bounds, and goes no deeper than they allow. Its error starts with the line.
// It walks by reflection, so that no kind of node can be left out.
func checkSyntax(v reflect.Value, depth, line int, constants map[string]bool) (err error) {
	switch v.Kind() {
	case reflect.Interface, reflect.Pointer:
		if v.IsNil() {
			break
		}
		if node, ok := reflect.TypeAssert[ast.PositionHolder](v); ok && v.Kind() == reflect.Pointer {
			if depth, line = depth+1, max(line, node.Line()); depth > MaxSyntaxDepth {
				return fmt.Errorf("%d: statements and expressions nest deeper than MaxSyntaxDepth (%d)", line, MaxSyntaxDepth)
			}
			if _, isFunction := node.(*ast.FunctionExpr); isFunction {
				constants = map[string]bool{}
			}
		}
		return checkSyntax(v.Elem(), depth, line, constants)
	case reflect.Slice:
		for i := 0; i < v.Len() && err == nil; i++ {
			err = checkSyntax(v.Index(i), depth, line, constants)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && err == nil; i++ {
			err = checkSyntax(v.Field(i), depth, line, constants)
		}
	case reflect.String:
		if v.Len() > 0 {
			constants[v.String()] = true
		}
		if len(constants) > MaxFunctionConstants {
			return fmt.Errorf("%d: one function has more different names, numbers and strings than MaxFunctionConstants "+
				"(%d): split it up",
				line, MaxFunctionConstants)
		}
	default:
	}
	return err
}
