package gallery

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/transport/pace"
	"github.com/throng/throng/internal/transport/reply"
)

// visualKey covers all that is in a design's visual.json.
type visualKey [sha256.Size]byte

// visual answers with what a client needs to draw a design, spelt as the socket spells it. It is not made in the
// studio, where a player's view would wait for pictures.
func (g *gallery) visual(w http.ResponseWriter, r *http.Request, d *design.Design) {
	done := pace.Of(r.Context()).Work()
	key := visualKey(sha256.Sum256(fmt.Appendf(nil, "%x %v %v %q", d.Digest(), d.ID, d.Author, d.Name)))
	// A design can be replaced under its id, so a browser asks each time whether its copy still holds.
	tag := fmt.Sprintf(`W/"%x"`, key[:16])
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", tag)
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		done()
		w.WriteHeader(http.StatusNotModified)
		return
	}
	visual, held := g.visuals.get(key)
	if !held {
		visual = encodeVisual(d)
		g.visuals.put(key, visual)
	}
	done()
	visual.Send(w, http.StatusOK)
}

func encodeVisual(d *design.Design) reply.Encoded {
	return reply.Encode(struct {
		ID         components.BlueprintID `json:"Id"`
		Name       string
		EntityType string
		Author     components.OwnerID
		Parts      []design.Part
		Materials  []design.Material `json:",omitempty"`
		Includes   []design.Include  `json:",omitempty"`
	}{d.ID, d.Name, d.EntityType, d.Author, d.Parts, d.Materials, d.Includes})
}
