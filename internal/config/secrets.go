package config

import (
	"bytes"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// ClusterTokenVariable names the environment variable that stands for Cluster.Token where that is not set.
const ClusterTokenVariable = "THRONG_CLUSTER_TOKEN" //nolint:gosec // only its name

// WithoutSecrets returns the settings as they may be shown.
func (c Config) WithoutSecrets() Config {
	c.Cluster.Token = ""
	return c
}

// tokenLeftOut opens a file from which the token has been taken.
const tokenLeftOut = "# Cluster.Token is in no backup: put it back here, or in " + ClusterTokenVariable + ".\n"

// Redact returns a configuration file with its token emptied, and all else as it was. It fails for one that cannot be
// read, since a token could be anywhere in that.
func Redact(file []byte) ([]byte, error) {
	text, err := decode(bytes.NewReader(file))
	if err != nil {
		return nil, err
	}
	var parser unstable.Parser
	var tokens []unstable.Range
	for parser.Reset(text); parser.NextExpression(); {
		tokens = append(tokens, tokensIn(parser.Expression())...)
	}
	if tokens == nil || parser.Error() != nil {
		return file, parser.Error()
	}
	for _, at := range slices.Backward(tokens) {
		text = slices.Replace(text, int(at.Offset), int(at.Offset+at.Length), '"', '"')
	}
	return append([]byte(tokenLeftOut), text...), nil
}

func tokensIn(entry *unstable.Node) (found []unstable.Range) {
	if entry.Kind != unstable.KeyValue {
		return nil
	}
	value, name := entry.Value(), ""
	for keys := entry.Key(); keys.Next(); {
		name = string(keys.Node().Data)
	}
	if strings.HasSuffix(strings.ToLower(name), "token") && len(value.Data) > 0 {
		return []unstable.Range{value.Raw}
	}
	for within := value.Children(); within.Next(); {
		found = append(found, tokensIn(within.Node())...)
	}
	return found
}
