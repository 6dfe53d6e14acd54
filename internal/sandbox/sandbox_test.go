package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

func TestCompileRunsNothingAndReadsFilesAsSaved(t *testing.T) {
	const source = "local n = 0\nwhile true do\n  n = n + 1\nend\n"
	for _, saved := range []string{source, "\uFEFF" + source, strings.ReplaceAll(source, "\n", "\r\n")} {
		if program, err := Compile("/main.lua", saved); err != nil || program.Path() != "/main.lua" {
			t.Errorf("%q: %v", saved, err)
		}
	}
}

func numbers(from, count int) string {
	var table strings.Builder
	for i := range count {
		fmt.Fprint(&table, from+i, ",")
	}
	return "{" + table.String() + "}"
}

func TestAnErrorNamesItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"x = 1\r\ny = = 2":     `/a:2: syntax error near "="`,
		"if x then\n  y = 1\n": "/a:2: syntax error at the end of the file",
		"\nbreak":              "/a:2: no loop to break",
		"\nx = " + strings.Repeat("not ", 1e4) + "x": "/a:2: statements and expressions nest deeper than MaxSyntaxDepth (200)",
		"\n\nx = " + numbers(0, 1024):                "/a:3: one function has more different names, numbers and strings than MaxFunctionConstants (1024): split it up",
	} {
		if _, err := Compile("/a", source); err == nil || err.Error() != want {
			t.Errorf("%.40q: got %v, want %s", source, err, want)
		}
	}
}

func TestEachFunctionHasItsOwnConstants(t *testing.T) {
	if _, err := Compile("/a", "x = "+numbers(0, 1000)+" function f() return "+numbers(1000, 1000)+" end"); err != nil {
		t.Error(err)
	}
}

func TestPaths(t *testing.T) {
	for _, text := range []string{"/", "/etc/passwd", "/A-z_0.9/.hidden", "/a..b"} {
		if path, err := ParsePath(text); err != nil || string(path) != text {
			t.Errorf("%s is %s: %v", text, path, err)
		}
	}
	for text, words := range map[string]string{
		"": "must start with /", "a": "must start with /", `/a\b`: "only ASCII", "/a b/c": "only ASCII", "/é": "only ASCII", "/a\x00b": "only ASCII",
		"//a": "no segment", "/a/": "no segment", "/a/./b": "no segment", "/../a": "no segment",
	} {
		if _, err := ParsePath(text); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %s", text, err, words)
		}
	}
}
