// Package reply words the answers that every HTTP transport shares: JSON, refusals and the frame of a page.
package reply

import (
	_ "embed"
	"html/template"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// JSON answers with a value.
func JSON[T any](w http.ResponseWriter, status int, value T) { Encode(value).Send(w, status) }

// Encoded is a value as JSON, for an answer that is given more than once.
type Encoded struct {
	body []byte
	err  error
}

// Encode encodes a value. Send reports a failure.
func Encode[T any](value T) Encoded {
	body, err := json.Marshal(value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	return Encoded{append(body, '\n'), err}
}

// Bytes returns the memory that it keeps.
func (e Encoded) Bytes() int { return cap(e.body) }

// Send answers with it.
func (e Encoded) Send(w http.ResponseWriter, status int) {
	if e.err != nil {
		http.Error(w, "The answer could not be written: "+e.err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_, _ = w.Write(e.body) // the caller has gone
}

// Refuse answers with a sentence that says what was wrong.
func Refuse(w http.ResponseWriter, status int, sentence string) {
	if w.Header().Add("Vary", "Accept"); isForPerson(w) {
		refusalPage(w, status)
		return
	}
	JSON(w, status, map[string]string{"refused": sentence})
}

// TooMany refuses a caller who is over a rate, and says when to try again.
func TooMany(w http.ResponseWriter, wait time.Duration, sentence string) {
	w.Header().Set("Retry-After", strconv.Itoa(max(1, int(math.Ceil(wait.Seconds())))))
	Refuse(w, http.StatusTooManyRequests, sentence)
}

//go:embed site.css
var stylesheet []byte

// StylesheetPath is where pages expect [Stylesheet].
const StylesheetPath = "/site.css"

// Stylesheet serves the style of every page.
func Stylesheet(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/css; charset=utf-8")
	w.Header().Set("Cache-Control", "max-age=300")
	_, _ = w.Write(stylesheet) // the caller has gone
}

var frame = template.Must(template.New("frame").Parse(`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{.Title}}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="` + StylesheetPath + `">
<nav><a href="/">Throng</a> <a href="/designs">Designs</a> <a href="/docs">Manual</a></nav>
<main>{{.Body}}</main>
</html>
`))

// Confine lets a page use only this server's own files, and never turn a string into markup or script.
func Confine(w http.ResponseWriter) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Content-Security-Policy",
		"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "+
			"img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; require-trusted-types-for "+
			"'script'")
}

// Page answers with a body, which the caller's own template has escaped, inside the site's frame.
func Page(w http.ResponseWriter, title string, body template.HTML) {
	page(w, http.StatusOK, title, body)
}

func page(w http.ResponseWriter, status int, title string, body template.HTML) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	Confine(w)
	w.WriteHeader(status)
	_ = frame.Execute(w, struct { // fails only when the caller has gone
		Title string
		Body  template.HTML
	}{title, body})
}
