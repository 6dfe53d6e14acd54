package components

import (
	"strings"
	"testing"
)

func TestWords(t *testing.T) {
	const lower, upper = "abcdefghijklmnopqrstuvwxyz0123456789", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	for word, c := range map[Word]struct {
		shortest, longest int
		allowed           string
	}{
		LoginName: {3, 24, lower + upper + "_-"}, EntityType: {1, 32, lower + "_"}, ItemName: {1, 48, lower + "_-.:"},
		VisualKey: {1, 64, lower + "_-.:"}, PartID: {1, 32, lower + upper + "_-"},
	} {
		check := func(text string, ok bool) {
			if err := word.Check(text); ok != (err == nil) || !ok && !strings.HasSuffix(err.Error(), word.Rule()) {
				t.Errorf("%q as %s: %v", text, word.Rule(), err)
			}
		}
		for length := range 70 {
			check(strings.Repeat("a", length), length >= c.shortest && length <= c.longest)
		}
		for r := range rune(0x180) {
			ok := strings.ContainsRune(c.allowed, r)
			check("a"+string(r)+"a", ok)
			check(string(r)+"aa", ok && (word != EntityType || r >= 'a'))
		}
	}
}

func TestCleanLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                          "",
		"Zoë 日本 🙂 <b>":              "Zoë 日本 🙂 <b>",
		"\ufeff  a \t\r\n b\u00a0":  "a b",
		"a\x00b\x1b[0m\x7fc\u0085d": "a b [0m c d",
		"a\u2028b\u2029c\u3000d":    "a b c d",
		"a\u200bb\u202ec \u00ad d":  "abc d",
		"\u3164":                    "", "\u115f\u1160": "", "\u2800 \u2800": "", "\ufe0f": "", "\u034f": "",
		"\uffa0\U000e0100\u180b":      "",
		"\u2764\ufe0f":                "\u2764\ufe0f",
		"\u2801\u2800\u2803":          "\u2801\u2800\u2803",
		"\u200b\n":                    "",
		"broken \xff and \ufffd kept": "broken \ufffd and \ufffd kept",
	} {
		if got := CleanLine(text); got != want || CleanLine(got) != got {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestNamesAreMeasuredInCharactersAfterCleaning(t *testing.T) {
	longest := strings.Repeat("語", 64)
	for text, c := range map[string]struct{ want, refusal string }{
		"a": {want: "a"}, " \u200b" + longest + "\n": {want: longest},
		longest + "a": {refusal: "65 characters is over MaxNameLength (64)"}, " \u200b": {refusal: "visible character"},
	} {
		if got, err := CleanName(text); got != c.want || (err == nil) != (c.refusal == "") ||
			err != nil && !strings.Contains(err.Error(), c.refusal) {
			t.Errorf("%q gives %q, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{"a\n\"": `"a\n\""`, longest: `"` + longest + `"`,
		longest + "a": `"` + longest + `…"`} {
		if got := Quote(text); got != want {
			t.Errorf("%q is quoted as %s", text, got)
		}
	}
}
