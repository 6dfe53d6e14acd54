package gallery

import (
	"bytes"
	"errors"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/internal/design/svg/tidy"
	"github.com/throng/throng/internal/transport/reply"
)

func (g *gallery) tidySVG(w http.ResponseWriter, r *http.Request) {
	if !within(w, r, g.tidyings) {
		return
	}
	body, ok := readBody(w, r, tidy.MaxBytes, tidy.ErrTooLarge)
	if !ok {
		return
	}
	var result tidy.Result
	var refused error
	if !g.studio.work(w, r, func() { result, refused = tidyBody(body) }) {
		return
	}
	if refused != nil {
		reply.Refuse(w, http.StatusBadRequest, refused.Error())
		return
	}
	reply.JSON(w, http.StatusOK, result)
}

func tidyBody(body []byte) (tidy.Result, error) {
	object := bytes.TrimLeft(body, "\uFEFF \t\r\n")
	if !bytes.HasPrefix(object, []byte("{")) {
		return tidy.Drawing(body)
	}
	var wrapped struct {
		SVG string `json:"svg"`
	}
	if err := json.Unmarshal(object, &wrapped, json.MatchCaseInsensitiveNames(true)); err != nil || wrapped.SVG == "" {
		return tidy.Result{}, errors.New(`This holds no drawing. Send the SVG file itself, or {"svg": "<svg …>"}.`)
	}
	return tidy.Drawing([]byte(wrapped.SVG))
}
