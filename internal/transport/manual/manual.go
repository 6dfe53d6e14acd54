// Package manual serves the pages that are built into the binary, at /docs.
package manual

import (
	"bytes"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"

	"github.com/throng/throng/components"
	"github.com/throng/throng/docs"
	"github.com/throng/throng/internal/transport/reply"
)

var markdown = goldmark.New(goldmark.WithExtensions(extension.Table),
	goldmark.WithParserOptions(parser.WithAutoHeadingID()))

// Mount adds the routes. A page keeps its file's name, so that the links between pages hold.
func Mount(mux *http.ServeMux) {
	mux.HandleFunc("GET /docs", index)
	mux.HandleFunc("GET /docs/{$}", index)
	mux.HandleFunc("GET /docs/{file...}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("file")
		if path.Ext(name) == "" {
			name += ".md"
		}
		switch text, err := docs.Pages.ReadFile(name); {
		case err != nil:
			reply.Refuse(w, http.StatusNotFound, "The manual has no "+components.Quote(name)+". Its pages are listed at /docs.")
		case path.Ext(name) == ".md":
			page := pages()[name]
			reply.Page(w, page.title, page.body)
		default:
			http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(text))
		}
	})
}

type page struct {
	title string
	body  template.HTML
}

func render(text []byte) page {
	var body strings.Builder
	_ = markdown.Convert(text, &body) // a Builder takes everything
	heading, _, _ := strings.Cut(string(text), "\n")
	return page{strings.TrimPrefix(heading, "# "), template.HTML(body.String())}
}

var pages = sync.OnceValue(func() map[string]page {
	all := map[string]page{}
	names, _ := fs.Glob(docs.Pages, "*.md")
	for _, name := range names {
		text, _ := docs.Pages.ReadFile(name)
		all[name] = render(text)
	}
	return all
})

var listing = sync.OnceValue(func() page {
	text := "# The manual\n\n"
	for _, name := range slices.Sorted(maps.Keys(pages())) {
		text += fmt.Sprintf("- [%s](/docs/%s)\n", pages()[name].title, name)
	}
	return render([]byte(text))
})

func index(w http.ResponseWriter, _ *http.Request) { reply.Page(w, listing().title, listing().body) }
