package gallery

import (
	"fmt"
	"mime"
	"net/http"
	"strings"
	"testing"

	"github.com/throng/throng/components"
)

func TestAnExportIsMadeOnceUntilAnyPieceChanges(t *testing.T) {
	s := newSite(t, 1)
	s.save(1, `{"name":"One","parts":[{}]}`)
	page := s.save(2, fmt.Sprintf(`{"name":"Both","parts":[{}],"includes":[{"designId":"%v"}]}`, components.BlueprintID{1}))
	if !strings.Contains(s.get(page, http.StatusOK).Body.String(), `href="`+page+`.glb"`) {
		t.Error("the page has no link to its export")
	}
	var tag string
	for i, piece := range []struct{ name, shape string }{{"One", "Cube"}, {"Two", "Cube"}, {"Two", "Cone"}} {
		s.save(1, `{"name":"`+piece.name+`","parts":[{"shape":"`+piece.shape+`"}]}`)
		w := s.get(page+".glb", http.StatusOK, "If-None-Match", tag)
		tag = w.Header().Get("ETag")
		s.get(page+".glb", http.StatusNotModified, "If-None-Match", tag)
		file := s.get(page+".glb", http.StatusOK).Body.String()
		if w.Header().Get("Content-Type") != "model/gltf-binary" || len(s.exports.byKey) != i+1 ||
			!strings.Contains(file, piece.name) || !strings.Contains(file, piece.shape) {
			t.Errorf("with %d kept, it gave %v %.300q", len(s.exports.byKey), w.Header(), file)
		}
	}
	for _, missing := range []string{"/designs/.glb", fmt.Sprint("/designs/", components.BlueprintID{9}, ".glb"),
		page + ".glb.glb", page + ".gltf", page + ".glb/top.png"} {
		s.get(missing, http.StatusNotFound)
	}
}

func TestAnExportsNameIsOnlyWords(t *testing.T) {
	s := newSite(t, 1)
	for name, want := range map[string]string{
		`../a"; x=1.exe`: "a-x-1-exe.glb", "Chaise café": "Chaise-café.glb", "...": "design.glb",
	} {
		w := s.get(s.save(1, fmt.Sprintf(`{"name":%q,"parts":[{}]}`, name))+".glb", http.StatusOK)
		kind, given, err := mime.ParseMediaType(w.Header().Get("Content-Disposition"))
		if err != nil || kind != "attachment" || len(given) != 1 || given["filename"] != want {
			t.Errorf("%s is sent as %v", name, w.Header())
		}
	}
}

func TestAnExportKeepsSecrets(t *testing.T) {
	s := newSite(t, 1)
	path := s.save(1, `{"name":"Rude","parts":[{"id":"rude"}],"capability":{"computer":true,"verb":"secret"},
		"scripts":[{"path":"/secret.lua","source":"print('secret')"}]}`) + ".glb"
	if file := s.get(path, http.StatusOK).Body.String(); strings.Contains(file, "secret") ||
		!strings.Contains(file, "rude") {
		t.Errorf("it is exported as %.600q", file)
	}
	d, _ := s.Designs.Get(components.BlueprintID{1})
	s.Designs.Put(d.Masked())
	w := s.get(path, http.StatusOK)
	if all := fmt.Sprint(w.Header(), w.Body); strings.Contains(strings.ToLower(all), "rude") {
		t.Errorf("once hidden, it is exported as %.900q", all)
	}
}

func TestAnExportThatIsTooLargeIsRefusedByName(t *testing.T) {
	s := newSite(t, 1)
	var includes []string
	for number := range byte(8) {
		var parts []string
		for i := range 256 {
			parts = append(parts, fmt.Sprintf(`{"shape":"sphere","scale":[2.%d,2.%03d,2]}`, number, i))
		}
		s.save(number+1, `{"name":"Balls","parts":[`+strings.Join(parts, ",")+`]}`)
		includes = append(includes, fmt.Sprintf(`{"designId":"%v"}`, components.BlueprintID{number + 1}))
	}
	path := s.save(9, `{"name":"All","parts":[{}],"includes":[`+strings.Join(includes, ",")+`]}`) + ".glb"
	w := s.get(path, http.StatusUnprocessableEntity)
	if !strings.Contains(w.Body.String(), "MaxExportBytes (33554432)") || len(s.exports.byKey) != 1 {
		t.Errorf("with %d kept, it gave %s", len(s.exports.byKey), w.Body)
	}
}
