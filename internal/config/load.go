package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/throng/throng/components"
)

// FileName is the configuration file that Load looks for in the data folder.
const FileName = "throng.toml"

const maxFileBytes = 64 << 10

// Load reads file or, if that is empty, the data folder's throng.toml where
// there is one. It then applies each Section.Key=value of sets in order. Its
// error lists every problem, one a line.
func Load(file, dataDir string, sets []string) (Config, error) {
	path := file
	if file == "" {
		path = filepath.Join(dataDir, FileName)
	}
	l := loader{config: Default(), source: path, spelled: map[string]string{}, refused: map[string]bool{}}
	document, err := readFile(path)
	unread := err != nil && (file != "" || !errors.Is(err, fs.ErrNotExist))
	if unread {
		l.problems = append(l.problems, err)
	}
	l.table("", document)

	l.source = "--set"
	for _, set := range sets {
		key, text, ok := strings.Cut(set, "=")
		if !ok {
			l.refuse(fmt.Errorf("%s has no value: write Section.Key=value", show(set)))
		} else if f, ok := l.find(strings.TrimSpace(key), text); ok {
			l.assign(f, text)
		}
	}
	if linked := &l.config.Cluster; linked.Linked() && linked.Token == "" && linked.CredentialsFile == "" {
		linked.Token = strings.TrimSpace(os.Getenv(ClusterTokenVariable))
	}
	if !unread {
		l.problems = append(l.problems, l.config.conflicts(l.refused)...)
	}
	if len(l.problems) > 0 {
		return Config{}, errors.Join(l.problems...)
	}
	return l.config, nil
}

func decode(file io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w", err)
	}
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("the file is over the limit of %d bytes for a configuration", maxFileBytes)
	}
	return text, nil
}

func readFile(path string) (document map[string]any, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the configuration: %w", err)
	}
	defer func() { _ = file.Close() }()
	text, err := decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if err := toml.Unmarshal(text, &document); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			row, column := syntax.Position()
			line := strings.Split(string(text), "\n")[row-1]
			if key, _, _ := strings.Cut(line, "="); mayBeSecret(key) {
				return nil, fmt.Errorf("%s:%d:%d: the line is not valid TOML: put its value in quotes, and look there "+
					"for a no-break space or a lone carriage return", path, row, column)
			}
			return nil, fmt.Errorf("%s:%d:%d: %s is not valid TOML: %s", path, row, column,
				show(strings.TrimSpace(line)), strings.TrimPrefix(err.Error(), "toml: "))
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return document, nil
}

// loader gathers settings, and every problem with them.
type loader struct {
	config   Config
	source   string            // where the settings now being read come from
	spelled  map[string]string // by setting, how the file wrote its key
	refused  map[string]bool   // the settings whose given value was not taken
	problems []error
}

func (l *loader) refuse(problem error) {
	l.problems = append(l.problems, fmt.Errorf("%s: %w", l.source, problem))
}

// table takes the file's top level, where prefix is empty, or one of its sections.
func (l *loader) table(prefix string, entries map[string]any) {
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		value := entries[key]
		if section, ok := value.(map[string]any); ok && prefix == "" {
			l.table(key+".", section)
			continue
		}
		f, ok := l.find(prefix+key, value)
		if !ok {
			continue
		}
		if first, twice := l.spelled[f.name()]; twice {
			l.refuse(fmt.Errorf("%s is given twice, as %s and as %s, which is ambiguous because letter case is ignored: "+
				"keep one", f.name(), first, prefix+key))
		}
		l.spelled[f.name()] = prefix + key
		l.assign(f, value)
	}
}

func (l *loader) find(key string, value any) (field, bool) {
	for _, f := range fields {
		if strings.EqualFold(f.name(), key) {
			return f, true
		}
	}
	shown := show(value)
	if mayBeSecret(key) {
		shown = notShown
	}
	l.refuse(fmt.Errorf("%s (given %s) is not a setting: %s", show(key), shown, suggest(key)))
	return field{}, false
}

func (l *loader) assign(f field, value any) {
	if text, ok := f.textOf(value); ok && f.set(&l.config, text) {
		l.config.pin(f)
		return
	}
	l.refused[f.name()] = true
	shown := show(value)
	if _, quoted := value.(string); !quoted && f.typ.Kind() == reflect.String {
		shown += " without quotes"
	}
	l.refuse(f.refusal(shown))
}

// textOf turns a TOML value into what would follow --set, so that one parser reads both.
func (f field) textOf(value any) (string, bool) {
	// Unquoted, a name such as 1.10 has already lost its spelling.
	figure := f.typ.Kind() != reflect.String && f.typ.Kind() != reflect.Slice
	switch v := value.(type) {
	case string:
		return v, true
	case int64, bool:
		return fmt.Sprint(v), figure
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 64), figure
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			text, ok := item.(string)
			if !ok {
				return "", false
			}
			items[i] = text
		}
		return strings.Join(items, ","), f.typ.Kind() == reflect.Slice
	}
	return "", false
}

// show writes what an operator gave for a message: short, and on one line.
func show(value any) string {
	switch v := value.(type) {
	case string:
		return components.Quote(v)
	case []any, []string:
		return "the list " + components.Quote(fmt.Sprint(v))
	case map[string]any:
		return "a table"
	}
	return fmt.Sprint(value)
}
