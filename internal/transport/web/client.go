package web

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/transport/reply"
	client "github.com/throng/throng/web"
)

// mountClient makes the client the front page, or the status page if the client was not built.
func mountClient(mux *http.ServeMux, files fs.FS, status http.HandlerFunc) {
	if !client.Built(files) {
		mux.HandleFunc("GET /{$}", status)
		return
	}
	served := newClientFiles(files)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { served.serve(w, r, "index.html") })
	mux.HandleFunc("GET /client/{name...}", func(w http.ResponseWriter, r *http.Request) {
		served.serve(w, r, r.PathValue("name"))
	})
}

// clientFiles serves the browser client. Each file is compressed once, when it is first asked for.
type clientFiles map[string]func() clientFile

type clientFile struct {
	plain, gzipped []byte
	digest         [sha256.Size]byte
}

// newClientFiles takes files that are in memory, and so cannot fail to be read.
func newClientFiles(files fs.FS) clientFiles {
	found := clientFiles{}
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() {
			found[name] = sync.OnceValue(func() clientFile {
				plain, _ := fs.ReadFile(files, name)
				var gzipped bytes.Buffer
				packer := gzip.NewWriter(&gzipped)
				_, _ = packer.Write(plain)
				_ = packer.Close()
				return clientFile{plain, gzipped.Bytes(), sha256.Sum256(plain)}
			})
		}
		return nil
	})
	return found
}

func (c clientFiles) serve(w http.ResponseWriter, r *http.Request, name string) {
	load, exists := c[name]
	if !exists {
		reply.Refuse(w, http.StatusNotFound, "The client has no file "+components.Quote(name)+".")
		return
	}
	file := load()
	body := file.plain
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body = file.gzipped
		w.Header().Set("Content-Encoding", "gzip")
	}
	reply.Confine(w)
	// A browser asks each time, so that a new release is never paired with an old script.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("Vary", "Accept-Encoding")
	w.Header().Set("ETag", fmt.Sprintf(`"%x-%d"`, file.digest[:12], len(body)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}
