package scripting

import (
	"strings"

	"github.com/throng/throng/internal/action"
	"github.com/throng/throng/internal/sandbox"
	"github.com/throng/throng/internal/wire"
)

const (
	// settingInstructions is what a call about a setting costs, and settingByteInstructions each byte of JSON that it
	// reads.
	settingInstructions, settingByteInstructions = 500, 4
	maxChoices                                   = 64
)

// declareSetting returns the setting's value.
func (p *process) declareSetting(call *sandbox.Call) (value sandbox.Value, err error) {
	o := optionsOf(call.Arg(1), &err, "name", "label", "kind", "default", "choices", "min", "max")
	s := wire.Setting{Name: o.text("name"), Label: o.text("label"), Kind: wire.SettingKind(o.text("kind"))}
	for name, bound := range map[string]**float64{"min": &s.Min, "max": &s.Max} {
		if !o.Field(name).IsNil() {
			*bound = new(o.number(name, 0))
		}
	}
	if o.Field("choices").Len() > maxChoices {
		o.refuse("there may be %d choices at most", maxChoices)
	}
	for i := range min(o.Field("choices").Len(), maxChoices) {
		choice, _ := o.Field("choices").Index(i + 1).Text()
		s.Choices = append(s.Choices, strings.Clone(choice))
	}
	if err != nil {
		return nil, err
	}
	if value, err = o.Field("default").Value(); err != nil {
		return nil, err
	}
	if table, isTable := value.(sandbox.Map); value != nil && (!isTable || len(table) > 0) { // {} may mean a list
		if s.Value, err = sandbox.EncodeJSON(value); err != nil {
			return nil, err
		}
	}
	call.Charge(action.MaxSettingsBytes + settingByteInstructions*len(s.Value))
	if err := p.api.Declare(s); err != nil {
		return nil, err
	}
	return p.valueOf(call, s.Name)
}

func (p *process) setting(call *sandbox.Call) (sandbox.Value, error) {
	return p.valueOf(call, call.Text(1))
}

func (p *process) valueOf(call *sandbox.Call, name string) (sandbox.Value, error) {
	text, read, err := p.api.Setting(name)
	if call.Charge(settingInstructions + settingByteInstructions*(read+len(text))); err != nil {
		return nil, err
	}
	return sandbox.DecodeJSON(text)
}
