package config

import (
	"encoding"
	"fmt"
	"net/mail"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/ratelimit"
)

// field is one setting, as its struct tags describe it.
type field struct {
	section, key string
	index        []int // within Config
	typ          reflect.Type
	tag          reflect.StructTag
	least, most  int64
}

// fields lists every setting in the order of Config.
var fields = func() (all []field) {
	for section := range reflect.TypeFor[Config]().Fields() {
		if !section.IsExported() {
			continue
		}
		for key := range section.Type.Fields() {
			f := field{
				section: section.Name, key: key.Name, index: []int{section.Index[0], key.Index[0]}, typ: key.Type, tag: key.Tag,
			}
			if bounds, ok := key.Tag.Lookup("range"); ok {
				if _, err := fmt.Sscanf(bounds, "%d..%d", &f.least, &f.most); err != nil {
					panic("config: the range of " + f.name() + " is malformed")
				}
			}
			all = append(all, f)
		}
	}
	return all
}()

// shapes are the rules that a text setting's shape tag can name.
var shapes = map[string]struct {
	fits    func(string) bool
	allowed string
}{
	"name": {isName, fmt.Sprintf("text of 1 to %d characters on one line", components.MaxNameLength)},
	"word": {
		func(text string) bool { return components.EntityType.Check(text) == nil }, "text of " + components.EntityType.Rule(),
	},
	"path": {func(text string) bool { return !strings.ContainsFunc(text, unicode.IsControl) }, `a path, which if relative starts at the world's folder; in TOML, put one with \ in 'single quotes'`},
	"email": {func(text string) bool {
		address, err := mail.ParseAddress(text)
		return text == "" || err == nil && address.Address == text
	}, "an email address"},
	"network": {func(text string) bool {
		_, err := ratelimit.ParseNetwork(text)
		return err == nil
	}, "a list of addresses or networks, such as 127.0.0.1 or 10.0.0.0/8"},
	"realm": {func(text string) bool { return text == "" || IsRealm(text) }, "up to 32 ASCII letters, digits, _ and -"},
	"nats": {areServers,
		"addresses such as nats://10.0.0.1:4222 or tls://nats.example.org, joined by commas, with no password in them"},
	"listen": {isListenAddress, "HOST:PORT, such as 127.0.0.1:4222"},
	"secret": {
		func(text string) bool { return !strings.ContainsFunc(text, unicode.IsControl) }, "text in quotes, on one line",
	},
	"api": {
		func(text string) bool { return text == "" || isAPIBase(text) },
		"an address such as http://127.0.0.1:8080/v1, with no password or query in it and no /chat/completions at its end",
	},
	"line": {func(text string) bool { return !strings.ContainsFunc(text, unicode.IsControl) }, "text on one line"},
	"site": {
		func(text string) bool { return text == "" || isOrigin(text, "http", "https") },
		"an address such as https://north.example.org, with no path",
	},
	"host": {
		hostPattern.MatchString, "a list of hosts such as play.example.org or play.example.org:8443, with no scheme or path",
	},
}

var hostPattern = regexp.MustCompile(`^([\w-][\w.-]{0,252}|\[[[:xdigit:]:.]{2,45}\])(:\d{1,5})?$`)

func isName(text string) bool {
	clean, err := components.CleanName(text)
	return err == nil && clean == text
}

func (f field) name() string { return f.section + "." + f.key }

func (f field) in(c *Config) reflect.Value { return reflect.ValueOf(c).Elem().FieldByIndex(f.index) }

// allowed says what the setting takes, to follow "must be".
func (f field) allowed() string {
	switch {
	case f.tag.Get("oneof") != "":
		return f.tag.Get("oneof")
	case f.tag.Get("shape") != "":
		return shapes[f.tag.Get("shape")].allowed
	case f.typ.Kind() == reflect.Bool:
		return "true or false"
	}
	return fmt.Sprintf("a whole number from %d to %d", f.least, f.most)
}

// set reads a value as it would follow --set, and reports whether it is allowed.
// If it is not, c is left as it was.
func (f field) set(c *Config, text string) bool {
	value := reflect.New(f.typ)
	if path, isText := value.Interface().(*string); isText && f.tag.Get("shape") == "path" {
		*path = strings.TrimSpace(text) // spaces within it are its own
	} else if !parse(value, strings.TrimSpace(text)) {
		return false
	}
	if !f.holds(value.Elem()) {
		return false
	}
	f.in(c).Set(value.Elem())
	return true
}

func parse(pointer reflect.Value, text string) bool {
	var err error
	switch p := pointer.Interface().(type) {
	case *components.SimulationSpeed:
		if n, notNumber := strconv.ParseUint(text, 10, 15); notNumber == nil {
			*p = components.SimulationSpeed(n)
		} else {
			*p, err = components.ParseFold[components.SimulationSpeed](text)
		}
	case *components.StartingCatalogue:
		*p, err = components.ParseFold[components.StartingCatalogue](text)
	case encoding.TextUnmarshaler:
		err = p.UnmarshalText([]byte(text))
	case *bool:
		*p, err = strconv.ParseBool(strings.ToLower(text))
	case *string:
		*p = components.CleanLine(text)
		return utf8.ValidString(text)
	case *[]string:
		*p = splitList(text)
	default:
		// Underscores group digits, as in TOML. A leading zero does not mean octal.
		n, err := strconv.ParseInt(strings.ReplaceAll(text, "_", ""), 10, pointer.Elem().Type().Bits())
		pointer.Elem().SetInt(n)
		return err == nil
	}
	return err == nil
}

// splitList reads a,b and ["a", "b"] alike.
func splitList(text string) (items []string) {
	if text == "[]" || strings.HasPrefix(text, "[") && strings.ContainsAny(text, `"'`) {
		text = strings.TrimSuffix(text[1:], "]")
	}
	for item := range strings.SplitSeq(text, ",") {
		if item = strings.Trim(item, ` "'`); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// holds reports whether the setting may have a value.
func (f field) holds(value reflect.Value) bool {
	fits := shapes[f.tag.Get("shape")].fits
	switch v := value.Interface().(type) {
	case encoding.TextMarshaler:
		_, err := v.MarshalText()
		return err == nil
	case bool:
		return true
	case string:
		return fits(v)
	case []string:
		for _, item := range v {
			if !fits(item) {
				return false
			}
		}
		return true
	}
	return f.least <= value.Int() && value.Int() <= f.most
}

// refusal words the problem with a value, given as it should be shown.
func (f field) refusal(shown string) error {
	if _, secret := f.tag.Lookup("secret"); secret {
		shown = notShown
	}
	return fmt.Errorf("%s is %s, but must be %s", f.name(), shown, f.allowed())
}
