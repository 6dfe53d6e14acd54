package reply

import (
	"html/template"
	"net/http"
	"strings"
)

// forPerson marks the answer to somebody who has opened an address in a browser.
type forPerson struct{ http.ResponseWriter }

// Unwrap is for [http.ResponseController].
func (p forPerson) Unwrap() http.ResponseWriter { return p.ResponseWriter }

// Negotiated has refusals given as pages to requests that ask for HTML first, as only a browser's navigation does.
func Negotiated(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && strings.HasPrefix(r.Header.Get("Accept"), "text/html") {
			w = forPerson{w}
		}
		next.ServeHTTP(w, r)
	})
}

func isForPerson(w http.ResponseWriter) bool {
	for {
		switch wrapper := w.(type) {
		case forPerson:
			return true
		case interface{ Unwrap() http.ResponseWriter }:
			w = wrapper.Unwrap()
		default:
			return false
		}
	}
}

// refusalPage leaves out the refusal's own sentence, which is for programs and may name a limit or an id.
func refusalPage(w http.ResponseWriter, status int) {
	title, advice := "That cannot be shown", "Check the address."
	switch {
	case status == http.StatusNotFound:
		title, advice = "Not found", "Nothing is at this address. Check it."
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		title, advice = "The server is busy", "Wait a moment, and reload the page."
	}
	page(w, status, title, template.HTML("<h1>"+title+"</h1><p>"+advice+` You can also go to <a href="/">the world</a>, `+
		`<a href="/designs">the designs</a> or <a href="/docs">the manual</a>.</p>`))
}
