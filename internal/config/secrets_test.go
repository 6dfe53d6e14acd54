package config_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/config"
)

func TestARedactedFileLosesItsTokenAndNothingElse(t *testing.T) {
	for _, file := range []string{
		"# mine\n[Cluster]\nRealm = 'a'\nEmbedded = true\nToken = \"hush\" # shared\n",
		"\ufeff# mine\r\n[cluster]\r\nrealm = 'a'\r\nembedded = true\r\nTOKEN = '''hush'''\r\n",
		"# mine\nCluster = {Token = \"hu\\u0073h\", Realm = 'a', Embedded = true}\n",
		"# mine\ncluster.token = 'hush'\ncluster.realm = 'a'\ncluster.embedded = true\n",
	} {
		redacted, err := config.Redact([]byte(file))
		if text := string(redacted); err != nil || strings.Contains(text, "hu") || !strings.Contains(text, "# mine") {
			t.Errorf("%q became %q, %v", file, redacted, err)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, config.FileName), redacted, 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv(config.ClusterTokenVariable, "")
		if _, err := config.Load("", dir, nil); err == nil || !strings.Contains(err.Error(), "needs Cluster.Token") {
			t.Errorf("%q gave %v", redacted, err)
		}
		t.Setenv(config.ClusterTokenVariable, "other")
		if loaded, err := config.Load("", dir, nil); err != nil || loaded.Cluster.Token != "other" {
			t.Errorf("%q gave %+v, %v", redacted, loaded.Cluster, err)
		}
	}
	const plain = "\ufeff[Models]\r\nTokensPerDay = 5\r\n"
	if same, err := config.Redact([]byte(plain)); err != nil || string(same) != plain {
		t.Errorf("a file with no token became %q, %v", same, err)
	}
	if _, err := config.Redact([]byte("[Cluster]\nToken = hush\n")); err == nil {
		t.Error("a file that cannot be read was passed")
	}
}
