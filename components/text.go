package components

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The lengths of free text, in characters.
const (
	MaxNameLength = 64
	MaxTagLength  = 32
	MaxVerbLength = 24
	MaxHintLength = 96
)

// The lengths of words.
const (
	MaxItemNameLength  = 48
	MaxVisualKeyLength = 64
	MaxPathLength      = 256
)

// Word is a kind of identifier that users choose. Each is checked against the characters that it allows.
type Word uint8

// The kinds of word.
const (
	LoginName Word = iota
	EntityType
	ItemName
	VisualKey
	PartID
	GroupName
)

const (
	lowerCase = "abcdefghijklmnopqrstuvwxyz"
	upperCase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits    = "0123456789"
)

var words = [...]struct {
	noun              string
	shortest, longest int
	allowed, inWords  string
}{
	LoginName:  {"a login name", 3, 24, lowerCase + upperCase + digits + "_-", "ASCII letters, digits, _ and -"},
	EntityType: {"an entity type", 1, 32, lowerCase + digits + "_", "a-z, 0-9 and _, starting with a letter"},
	ItemName:   {"an item name", 1, MaxItemNameLength, lowerCase + digits + "_-.:", "a-z, 0-9, _, -, . and :"},
	VisualKey:  {"a visual key", 1, MaxVisualKeyLength, lowerCase + digits + "_-.:", "a-z, 0-9, _, -, . and :"},
	GroupName:  {"a group's name", 3, 24, lowerCase + upperCase + digits + "_-", "ASCII letters, digits, _ and -"},
	PartID:     {"a part id", 1, 32, lowerCase + upperCase + digits + "_-", "ASCII letters, digits, _ and -"},
}

// Rule says in words what Check allows.
func (w Word) Rule() string {
	return fmt.Sprintf("%d to %d of %s", words[w].shortest, words[w].longest, words[w].inWords)
}

// Check returns nil if text is a word of this kind, and otherwise states the rule.
func (w Word) Check(text string) error {
	rule := &words[w]
	if len(text) < rule.shortest || len(text) > rule.longest || strings.Trim(text, rule.allowed) != "" ||
		w == EntityType && !strings.Contains(lowerCase, text[:1]) {
		return fmt.Errorf("%s is not %s, which is %s", Quote(text), rule.noun, w.Rule())
	}
	return nil
}

// CleanLine makes text fit to show on one line, as [OneLine] does. Text in which nothing can be seen becomes empty.
func CleanLine(text string) string {
	if line := OneLine(text); strings.ContainsFunc(line, visible) {
		return line
	}
	return ""
}

// OneLine drops format characters, makes each run of control characters and white space one space, and trims the ends.
func OneLine(text string) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsControl(r):
			return ' '
		}
		return r
	}, text)
	// A single word would otherwise keep in memory all the space that was trimmed from it.
	return strings.Clone(strings.Join(strings.Fields(text), " "))
}

// visible reports whether a character that is no format or control character draws anything. Those that do not are
// kept beside others: they pick an emoji's style, fill out a Korean syllable, or are the gap between words in Braille.
func visible(r rune) bool {
	const brailleBlank, nullNotehead, objectReplacement = 0x2800, 0x1d159, 0xfffc
	return r != brailleBlank && r != nullNotehead && r != objectReplacement &&
		!unicode.In(r, unicode.White_Space, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// CleanName cleans the name of a design, an agent or a thing, and refuses one that is then empty or too long.
func CleanName(text string) (string, error) {
	name := CleanLine(text)
	switch length := utf8.RuneCountInString(name); {
	case length == 0:
		return "", errors.New("a name needs at least one visible character")
	case length > MaxNameLength:
		return "", fmt.Errorf("a name of %d characters is over MaxNameLength (%d)", length, MaxNameLength)
	}
	return name, nil
}

// Quote puts a user's text in a refusal: escaped, and cut short so that the refusal stays small.
func Quote(text string) string {
	if utf8.RuneCountInString(text) > MaxNameLength {
		text = fmt.Sprintf("%.*s…", MaxNameLength, text)
	}
	return strconv.Quote(text)
}
