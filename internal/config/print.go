package config

import (
	"fmt"
	"io"
	"strings"
)

// Setting describes one setting for the manual.
type Setting struct {
	Section, Key string
	// Value and Default are written as in TOML, or are "random" for a seed not yet chosen.
	Value, Default string
	Help           string
	// Allowed says what values it takes, such as "a whole number from 8 to 128".
	Allowed string
	// Fixed is whether it is settled when the world is made.
	Fixed bool
}

// Settings describes every setting, section by section.
func (c Config) Settings() []Setting {
	defaults := Default()
	settings := make([]Setting, len(fields))
	for i, f := range fields {
		settings[i] = Setting{
			Section: f.section, Key: f.key,
			Value: f.literal(&c), Default: f.literal(&defaults),
			Help: f.tag.Get("help"), Allowed: f.allowed(), Fixed: f.fixedBit() != 0,
		}
	}
	return settings
}

// WriteTOML writes a commented file that [Load] reads back to c, but for its secrets. A fixed setting
// that nobody gave is commented out, so that the file suits any existing world.
func (c Config) WriteTOML(w io.Writer) error {
	lines := []string{"# Throng's settings. --set Section.Key=value overrides any of them."}
	section := ""
	for i, s := range c.Settings() {
		if s.Section != section {
			section = s.Section
			lines = append(lines, "", "["+section+"]")
		}
		rule, entry := "# Takes "+s.Allowed+". Default: "+s.Default+".", s.Key+" = "+s.Value
		if s.Fixed {
			rule += " Fixed when the world is made."
		}
		if fields[i].unchosen(&c) {
			entry = s.Key + " = 12345"
		}
		if fields[i].tag.Get("shape") == "secret" && s.Value != s.Default {
			entry = "# " + s.Key + " = " + notShown
		}
		if s.Fixed && !c.gave(fields[i]) {
			entry = "# " + entry
		}
		lines = append(lines, "", "# "+s.Help, rule, entry)
	}
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// literal writes the setting's value as TOML. Go's quoting is TOML's for all
// text without control characters, which no shape allows.
func (f field) literal(c *Config) string {
	if f.unchosen(c) {
		return "random"
	}
	switch value := f.in(c).Interface().(type) {
	case fmt.Stringer, string:
		return fmt.Sprintf("%q", value)
	case []string:
		quoted := make([]string, len(value))
		for i, item := range value {
			quoted[i] = fmt.Sprintf("%q", item)
		}
		return "[" + strings.Join(quoted, ", ") + "]"
	default:
		return fmt.Sprint(value)
	}
}
