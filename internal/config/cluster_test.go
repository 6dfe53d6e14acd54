package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/config"
)

func TestClusterSettingsAreCheckedAndShowNoSecret(t *testing.T) {
	for _, c := range []struct{ file, want string }{
		{"Realm='a'\nEmbedded=true\nToken='271828'", ""},
		{"Realm='a'\nUrl='nats://10.0.0.1:4222, tls://n.example'\nPublicUrl='https://a.example/'", ""},
		{"Realm='a'\nEmbedded=true", "needs Cluster.Token"},
		{"Url='nats://n.example'", "give Cluster.Realm"},
		{"Realm='a'", "links nothing"},
		{"Realm='a'\nEmbedded=true\nUrl='nats://n.example'", "give one"},
		{"Realm='a.*'\nUrl='nats://n.example'", "Cluster.Realm is"},
		{"PublicUrl='javascript://a.example'", "Cluster.PublicUrl is"},
		{"Realm='a'\nUrl='nats://me:271828@n.example'", "no password"},
		{"Token=271828", "text in quotes"},
		{"Token=x271828", "not valid TOML"},
		{"Tokn='271828'", "not a setting"},
	} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte("[Cluster]\n"+c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := config.Load("", dir, nil)
		if (err == nil) != (c.want == "") || err != nil &&
			(!strings.Contains(err.Error(), c.want) || strings.Contains(strings.ReplaceAll(err.Error(), dir, ""), "271828")) {
			t.Errorf("%q gave %v, want %q", c.file, err, c.want)
		}
	}
}
