package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/config"
)

func TestClusterSettingsAreCheckedAndShowNoSecret(t *testing.T) {
	keepsSecrets(t, "Cluster", []struct{ file, want string }{
		{"Realm='a'\nEmbedded=true\nToken='271828'", ""},
		{"Realm='a'\nUrl='nats://10.0.0.1:4222, tls://n.example'\nPublicUrl='https://a.example/'", ""},
		{"Realm='a'\nEmbedded=true", "needs Cluster.Token"},
		{"Realm='a'\nEmbedded=true\nToken='271828'\nCaFile='ca.pem'", "has no TLS"},
		{"Url='nats://n.example'", "give Cluster.Realm"},
		{"Realm='a'", "links nothing"},
		{"Realm='a'\nEmbedded=true\nUrl='nats://n.example'", "give one"},
		{"Realm='a.*'\nUrl='nats://n.example'", "Cluster.Realm is"},
		{"PublicUrl='javascript://a.example'", "Cluster.PublicUrl is"},
		{"Realm='a'\nUrl='nats://me:271828@n.example'", "no password"},
		{"Token=271828", "text in quotes"},
		{"Token=x271828", "not valid TOML"},
		{"Tokn='271828'", "not a setting"},
	})
}

func TestModelsSettingsAreCheckedAndShowNoSecret(t *testing.T) {
	keepsSecrets(t, "Models", []struct{ file, want string }{
		{"Url='https://api.example/v1/'\nName='org/model:4b'", ""},
		{"url=' HTTP://[::1]:8080 '\nname='m'", ""},
		{"Url='http://127.0.0.1:8080/v1'", "give both"},
		{"Name='m'", "give both"},
		{"Name='m'\nUrl='127.0.0.1:8080/v1'", "such as http://"},
		{"Name='m'\nUrl='http://api.example/v1/chat/completions'", "no /chat/completions"},
		{"Name='m'\nUrl='https://me:271828@api.example/v1'", "no password"},
		{"Name='m'\nUrl='https://api.example/v1?key=271828'", "or query"},
		{"ApiKey='sk-271828'", "THRONG_MODELS_API_KEY"},
		{"ApiKey=sk-271828", "not valid TOML"},
	})
}

// keepsSecrets loads each file as a section. No refusal may show the figure 271828.
func keepsSecrets(t *testing.T, section string, cases []struct{ file, want string }) {
	for _, c := range cases {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, config.FileName), []byte("["+section+"]\n"+c.file), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := config.Load("", dir, nil)
		if (err == nil) != (c.want == "") || err != nil &&
			(!strings.Contains(err.Error(), c.want) || strings.Contains(strings.ReplaceAll(err.Error(), dir, ""), "271828")) {
			t.Errorf("%q gave %v, want %q", c.file, err, c.want)
		}
	}
}
