package wire

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// PluginAction is a request for an action that a plugin has registered. It travels as its Request does.
type PluginAction struct {
	Name    string
	Request any // a pointer to the plugin's own struct
}

func (a *PluginAction) ActionName() string { return a.Name }

// MarshalJSONTo writes the request.
func (a *PluginAction) MarshalJSONTo(enc *jsontext.Encoder) error {
	return json.MarshalEncode(enc, a.Request)
}

// UnmarshalJSONFrom reads the request.
func (a *PluginAction) UnmarshalJSONFrom(dec *jsontext.Decoder) error {
	return json.UnmarshalDecode(dec, a.Request)
}
