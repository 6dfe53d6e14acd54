package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

func TestCompileRunsNothing(t *testing.T) {
	const source = "while true do end"
	if program := compiled(t, source); program.Path() != "/main.lua" || Cached("/main.lua", source) != program ||
		Cached("/other.lua", source) != nil {
		t.Error("a program is shared by its path and its source")
	}
}

func TestAFileAsSavedGivesTheCleanResult(t *testing.T) {
	t.Parallel()
	host := newHost(t)
	for _, program := range append(corpus(t), section{"unfinished", "if x then\n\n  y = 1\n"},
		section{"open string", "\nx = 'a\ny = 1"}) {
		clean := "\n" + program.source
		want, windows := transcript(host, untimed(), clean), strings.ReplaceAll(clean, "\n", "\r\n")
		for _, saved := range []string{windows, strings.ReplaceAll(clean, "\n", "\r"), "\uFEFF" + clean,
			"#!/usr/bin/lua" + clean, "\uFEFF#!/usr/bin/env lua" + windows} {
			if got := transcript(host, untimed(), saved); got != want {
				t.Errorf("%s as %.40q: got %q, want %q", program.name, saved, got, want)
			}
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
		"\xFF\xFEx\x00":        "/a:1: the file is UTF-16: save it as UTF-8",
		"\nbreak":              "/a:2: no loop to break",
		"\nx = " + strings.Repeat("not ", 1e4) +
			"x": "/a:2: statements and expressions nest deeper than MaxSyntaxDepth (200)",
		"\n\nx = " + numbers(0, 1024): "/a:3: one function has more different names, numbers and strings " +
			"than MaxFunctionConstants (1024): split it up",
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
		"": "must start with /", "a": "must start with /", `/a\b`: "only ASCII", "/a b/c": "only ASCII", "/é": "only ASCII",
		"/a\x00b": "only ASCII",
		"//a":     "no segment", "/a/": "no segment", "/a/./b": "no segment", "/../a": "no segment",
	} {
		if _, err := ParsePath(text); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %s", text, err, words)
		}
	}
}
