package render

import (
	"testing"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/design"
	"github.com/throng/throng/internal/design/review"
)

// FuzzPreview holds that whatever is admitted can be reviewed and drawn.
func FuzzPreview(f *testing.F) {
	for i, shape := range components.Members[components.PrimitiveShape]()[:components.ShapeRibbon] {
		f.Add(`{"id":"a","shape":"`+shape.String()+`","position":[0,1.5,0],"rotation":[0,45,90],"scale":[2,0.001,3],"colour":"#33669980"},
			{"parent":"a","shape":"ribbon","scale":[1,0.1,1],"path":[[0,0,0],[0,1,0],[0,0,0],[2,0,1]]}`, uint8(i))
	}
	catalogue := design.NewCatalogue()
	f.Fuzz(func(t *testing.T, parts string, view uint8) {
		draft, problems := design.Admit([]byte(`{"name":"a","parts":[`+parts+`]}`), design.MCP,
			design.Limits{ChunkSizeMeters: 32}, catalogue)
		if problems != nil {
			return
		}
		for _, finding := range review.Of(draft.Design()) {
			if finding.Message == "" || len(finding.Parts) == 0 && finding.Code != "unfinished" {
				t.Errorf("%+v names no part, or no remedy", finding)
			}
		}
		if picture, work := (Options{}).draw(catalogue.PiecesOf(draft.Design()), Views()[int(view)%len(Views())],
			Thumb); !picture.Opaque() || work == 0 {
			t.Errorf("the picture has holes, or took no work (%d)", work)
		}
	})
}
