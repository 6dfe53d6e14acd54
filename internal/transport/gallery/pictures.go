package gallery

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/render"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
)

type pictureKey struct {
	digest design.Digest
	view   render.View
	size   render.Size
}

// digestOf covers every piece. A composite's own digest names its includes only by id, and an id can be given
// another shape while nothing includes it.
func digestOf(pieces []design.Piece) (all design.Digest) {
	hash := sha256.New()
	for _, piece := range pieces {
		digest := piece.Design.Digest()
		hash.Write(digest[:])
	}
	hash.Sum(all[:0])
	return all
}

func (g *gallery) picture(w http.ResponseWriter, r *http.Request, d *design.Design) {
	var view render.View
	name, isPNG := strings.CutSuffix(r.PathValue("picture"), ".png")
	if err := view.UnmarshalText([]byte(name)); err != nil {
		reply.Refuse(w, http.StatusNotFound, err.Error()+".")
		return
	} else if !isPNG {
		reply.Refuse(w, http.StatusNotFound, fmt.Sprintf("The picture is at %s.png.", view))
		return
	}
	size, err := sizeIn(r.URL.Query())
	if err == nil && size != render.Thumb && size != render.Medium && size != render.Full { // these are not rationed
		err = fmt.Errorf(`"%d" is not a size that is kept: use thumb (190), 256 or full (460), or POST /designs/preview`, size)
	}
	if err != nil {
		reply.Refuse(w, http.StatusBadRequest, err.Error()+".")
		return
	}
	done := pace.Of(r.Context()).Work()
	pieces := g.Designs.PiecesOf(d)
	key := pictureKey{digestOf(pieces), view, size}
	done()
	tag := fmt.Sprintf(`W/"%x-%s-%d-%d"`, key.digest[:16], view, size, render.Edition)
	if unchanged(w, r, tag) {
		return
	}
	if png, ok := cached(w, r, g.studio, g.pictures, key, func() []byte {
		return render.PNG(pieces, view, size)
	}); ok {
		w.Header().Set("ETag", tag)
		writePNG(w, png)
	}
}

// unchanged answers a caller who already has what bears a tag. A design can be replaced under its id, so a browser
// is told to ask each time whether its copy still holds.
func unchanged(w http.ResponseWriter, r *http.Request, tag string) bool {
	w.Header().Set("Cache-Control", "no-cache")
	if !strings.Contains(r.Header.Get("If-None-Match"), tag) {
		return false
	}
	w.Header().Set("ETag", tag)
	w.WriteHeader(http.StatusNotModified)
	return true
}

func sizeIn(query url.Values) (render.Size, error) {
	size := render.Full
	if query.Get("size") == "" {
		return size, nil
	}
	err := size.UnmarshalText([]byte(query.Get("size")))
	return size, err
}

func writePNG(w http.ResponseWriter, png []byte) { writeFile(w, "image/png", png) }

func writeFile(w http.ResponseWriter, mediaType string, file []byte) {
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Length", strconv.Itoa(len(file)))
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = w.Write(file) // the caller has gone
}
