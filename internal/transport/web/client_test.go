package web

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"
)

const script = "console.log('the client')"

// site is the client's routes, over a page with or without its bundle.
func site(built bool) *http.ServeMux {
	files := fstest.MapFS{"index.html": {Data: []byte("<canvas>")}}
	if built {
		files["bundle/main.js"] = &fstest.MapFile{Data: []byte(script)}
	}
	mux := http.NewServeMux()
	mountClient(mux, files, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "the status") })
	return mux
}

func get(mux *http.ServeMux, path string, headers ...string) *httptest.ResponseRecorder {
	r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	mux.ServeHTTP(w, r)
	return w
}

func TestTheFrontPageIsTheClientOnlyIfThatWasBuilt(t *testing.T) {
	for built, want := range map[bool]string{true: "<canvas>", false: "the status"} {
		if got := get(site(built), "/").Body.String(); got != want {
			t.Errorf("built %v: got %q, want %q", built, got, want)
		}
	}
}

func TestTheClientRunsOnlyItsOwnFiles(t *testing.T) {
	policy := get(site(true), "/").Header().Get("Content-Security-Policy")
	for _, want := range []string{"default-src 'none'", "script-src 'self';", "style-src 'self';",
		"require-trusted-types-for 'script'"} {
		if !strings.Contains(policy, want) {
			t.Errorf("the policy %q lacks %q", policy, want)
		}
	}
}

func TestAScriptIsCompressedAndNotSentTwice(t *testing.T) {
	mux, path := site(true), "/client/bundle/main.js"
	if plain := get(mux, path); plain.Body.String() != script ||
		!strings.Contains(plain.Header().Get("Content-Type"), "javascript") {
		t.Errorf("got %q as %v", plain.Body, plain.Header())
	}
	packed := get(mux, path, "Accept-Encoding", "gzip, br")
	unpacker, err := gzip.NewReader(packed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(unpacker); string(got) != script || packed.Header().Get("Content-Encoding") != "gzip" {
		t.Errorf("got %q, %v as %v", got, err, packed.Header())
	}
	if again := get(mux, path, "Accept-Encoding", "gzip", "If-None-Match",
		packed.Header().Get("ETag")); again.Code != http.StatusNotModified {
		t.Errorf("asking again gave %d", again.Code)
	}
	for _, missing := range []string{"/client/bundle/", "/client/bundle/other.js"} {
		if w := get(mux, missing); w.Code != http.StatusNotFound || !strings.Contains(w.Body.String(), "no file") {
			t.Errorf("%s gave %d %s", missing, w.Code, w.Body)
		}
	}
}
