package gallery

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"mime"
	"net/http"
	"strings"
	"unicode"

	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/gltf"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
)

const exportSuffix = ".glb"

// export is a design's glTF file, or why there is none. A refusal is kept too, since it costs as much to find.
type export struct {
	file []byte
	err  error
}

// pageOrExport tells the two apart, since a pattern's wildcard cannot be part of a segment.
func (g *gallery) pageOrExport(w http.ResponseWriter, r *http.Request) {
	handle := g.page
	if id, isExport := strings.CutSuffix(r.PathValue("id"), exportSuffix); isExport {
		r.SetPathValue("id", id)
		handle = g.export
	}
	g.withDesign(handle)(w, r)
}

func (g *gallery) export(w http.ResponseWriter, r *http.Request, d *design.Design) {
	done := pace.Of(r.Context()).Work()
	pieces := g.Designs.PiecesOf(d)
	key := exportKey(pieces)
	done()
	tag := fmt.Sprintf(`W/"%x"`, key[:16])
	if unchanged(w, r, tag) {
		return
	}
	made, ok := cached(w, r, g.studio, g.exports, key, func() (e export) {
		e.file, e.err = gltf.Design(pieces)
		return e
	})
	if ok && made.err != nil {
		reply.Refuse(w, http.StatusUnprocessableEntity,
			"The design cannot be exported: "+made.err.Error()+". Export the designs that it includes one by one.")
	} else if ok {
		w.Header().Set("ETag", tag)
		w.Header().Set("Content-Disposition",
			mime.FormatMediaType("attachment", map[string]string{"filename": fileName(d.Name) + exportSuffix}))
		writeFile(w, gltf.MediaType, made.file)
	}
}

// exportKey covers the pieces' names too, which their nodes bear.
func exportKey(pieces []design.Piece) design.Digest {
	text := fmt.Appendf(nil, "%x", digestOf(pieces))
	for _, piece := range pieces {
		text = fmt.Appendf(text, "%q", piece.Design.Name)
	}
	return sha256.Sum256(text)
}

// fileName keeps only the words of a name, so that it can be no path, hidden file or other kind of file.
func fileName(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) })
	return cmp.Or(strings.Join(words, "-"), "design")
}
