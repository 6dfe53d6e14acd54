package action

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/components"
	"github.com/throng/throng/ecs"
	"github.com/throng/throng/internal/chat"
	"github.com/throng/throng/internal/disk"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

// The bounds on a script's settings.
const (
	MaxSettings      = 16
	MaxSettingsBytes = 8 << 10
	MaxDeals         = 64
)

// settingPath is the file that holds a setting's value. So it is stored, limited and kept by an upgrade as any file is.
func settingPath(name string) disk.Path { return disk.Path("/settings/" + name + ".json") }

// Declare adds a setting to those of the process, in place of any with its name.
func (h *ScriptAPI) Declare(s wire.Setting) (err error) {
	limits := &h.call.Config.Limits
	if components.PartID.Check(s.Name) != nil {
		return fmt.Errorf("a setting's name is %s", components.PartID.Rule())
	}
	s.Label, err = chat.Answer(cmp.Or(s.Label, s.Name), limits)
	for i := 0; i < len(s.Choices) && err == nil; i++ {
		s.Choices[i], err = chat.Answer(s.Choices[i], limits)
	}
	if err != nil {
		return err
	}
	if s.Value, err = h.call.cleanSetting(&s, s.Value); err != nil {
		return fmt.Errorf("the default of %s: %w", s.Name, err)
	}
	all := slices.Clone(h.process.Settings)
	if at := slices.IndexFunc(all, named(s.Name)); at >= 0 {
		all[at] = s
	} else {
		all = append(all, s)
	}
	if len(all) > MaxSettings || len(codec.Append(nil, all)) > MaxSettingsBytes {
		return fmt.Errorf("the settings would be over MaxSettings (%d) or MaxSettingsBytes (%d)", MaxSettings,
			MaxSettingsBytes)
	}
	h.process.Settings = all
	return nil
}

func named(name string) func(wire.Setting) bool {
	return func(s wire.Setting) bool { return s.Name == name }
}

// Setting returns the value of a setting that the process has declared, and the size of its file.
func (h *ScriptAPI) Setting(name string) (value jsontext.Value, read int, err error) {
	at := slices.IndexFunc(h.process.Settings, named(name))
	if at < 0 {
		return nil, 0, fmt.Errorf("this has declared no setting %s", components.Quote(name))
	}
	return h.call.asSet(h.machine, h.process.Settings[at]).Value, len(h.machine.Disk.At(settingPath(name)).Text), nil
}

// asSet returns a setting with its value, or with its default if its file is missing or does not suit it.
func (c *Call) asSet(m *world.Machine, s wire.Setting) wire.Setting {
	if file := m.Disk.At(settingPath(s.Name)); file.Kind == disk.File {
		s.Version = file.Version()
		if value, err := c.cleanSetting(&s, jsontext.Value(strings.TrimPrefix(file.Text, "\ufeff"))); err == nil {
			s.Value = value
		}
	}
	return s
}

// declaredOn lists the settings of a machine's live processes. Of two with one name, the older stands.
func (c *Call) declaredOn(machine components.EntityID) (all []wire.Setting) {
	for _, p := range c.Processes.On(machine) {
		for _, s := range p.Settings {
			if !slices.ContainsFunc(all, named(s.Name)) {
				all = append(all, s)
			}
		}
	}
	return all
}

func (c *Call) settingsOf(e ecs.Entity) []wire.Setting {
	all := c.declaredOn(c.Identities.Get(e).ID)
	for i := range all {
		all[i] = c.asSet(c.Machine(e), all[i])
	}
	return all
}

func setSetting(c *Call, r *wire.SetSetting) (Change, error) {
	m, err := c.machine(r.Entity)
	if err != nil {
		return nil, err
	}
	declared := c.declaredOn(m.ID)
	at := slices.IndexFunc(declared, named(r.Name))
	if at < 0 {
		return nil, wire.Refuse(wire.NotFound, "No script that is running on %s has a setting %s.", c.name(m.Entity),
			components.Quote(r.Name))
	}
	path, next, edit := settingPath(r.Name), disk.Entry{}, disk.Edit{}
	if r.Value != nil && r.Value.Kind() != 'n' {
		value, err := c.cleanSetting(&declared[at], r.Value)
		if err != nil {
			return nil, invalid(fmt.Errorf("%s: %w", declared[at].Label, err))
		}
		next = disk.Entry{Kind: disk.File, Text: string(value)}
		if edit, err = c.planEdit(m, string(path), Writing(next.Text)); err != nil {
			return nil, refuseFile(err)
		}
	} else if m.Disk.At(path).Kind == disk.File {
		edit[path] = next
	}
	if r.IfVersion != nil {
		err = c.checkVersion(m, path, *r.IfVersion, next.Version())
	}
	return func(result *wire.Result) {
		c.reprogram(m, edit)
		c.Raise(m.ID, world.EventSettingChanged, sandbox.String(r.Name))
		result.Settings = c.settingsOf(m.Entity)
	}, err
}

// cleanSetting holds a value to its setting's kind. For a default that is left out, it gives the kind's emptiest.
func (c *Call) cleanSetting(s *wire.Setting, value jsontext.Value) (jsontext.Value, error) {
	if len(value) > MaxSettingsBytes {
		return nil, wire.Refuse(wire.OverLimit, "The value is over MaxSettingsBytes (%d).", MaxSettingsBytes)
	}
	switch s.Kind {
	case wire.SettingFlag:
		return cleanAs(value, "true or false", func(flag bool) (bool, error) { return flag, nil })
	case wire.SettingText:
		return cleanAs(value, "text", func(text string) (string, error) {
			if text = components.CleanLine(text); len([]rune(text)) > c.Config.Limits.MaxPromptValueLength {
				return "", fmt.Errorf("it is over MaxPromptValueLength (%d)", c.Config.Limits.MaxPromptValueLength)
			}
			return text, nil
		})
	case wire.SettingNumber:
		return cleanAs(value, "a number", func(number float64) (float64, error) {
			if s.Min != nil && number < *s.Min {
				return 0, fmt.Errorf("it must be at least %v", *s.Min)
			} else if s.Max != nil && number > *s.Max {
				return 0, fmt.Errorf("it must be at most %v", *s.Max)
			}
			return number, nil
		})
	case wire.SettingChoice:
		return cleanAs(value, "text", func(choice string) (string, error) {
			at := slices.IndexFunc(s.Choices, func(one string) bool { return value == nil || strings.EqualFold(one, choice) })
			if at < 0 {
				return "", fmt.Errorf("it must be one of the choices (%s)", strings.Join(s.Choices, ", "))
			}
			return s.Choices[at], nil
		})
	case wire.SettingItems:
		return cleanAs(value, `items, such as {"wood": 3}`, goods.Parse)
	case wire.SettingDeals:
		return cleanAs(value, `a list such as [{"give": {"bread": 1}, "take": {"wood": 2}}]`, cleanDeals)
	}
	return nil, errors.New("its kind is not text, number, flag, choice, items or deals")
}

func cleanAs[Given, Clean any](value jsontext.Value, wanted string, clean func(Given) (Clean, error)) ([]byte, error) {
	var given Given
	if value != nil && json.Unmarshal(value, &given, json.MatchCaseInsensitiveNames(true),
		json.RejectUnknownMembers(true)) != nil {
		return nil, errors.New("it must be " + wanted)
	}
	cleaned, err := clean(given)
	if err != nil {
		return nil, err
	}
	return json.Marshal(cleaned, json.Deterministic(true))
}

type deal[Items any] struct {
	Give Items `json:"give"`
	Take Items `json:"take"`
}

func cleanDeals(given []deal[wire.Items]) (deals []deal[goods.Bundle], err error) {
	if len(given) > MaxDeals {
		return nil, wire.Refuse(wire.OverLimit, "There are %d deals, which is over MaxDeals (%d).", len(given), MaxDeals)
	}
	for i, one := range given {
		offer, err := parseDeal(one.Give, one.Take, "give or take")
		if err != nil {
			return nil, wire.Refuse(wire.Invalid, "Deal %d: %v", i+1, err)
		}
		deals = append(deals, deal[goods.Bundle]{offer.Give, offer.Take})
	}
	return deals, nil
}
