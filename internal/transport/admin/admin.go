// Package admin is the operator's transport, on a listener of its own: metrics for anyone who can reach it, and
// profiles, backups and orders for whoever can read the data folder.
package admin

import (
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"io/fs"
	"net/http"
	"net/http/pprof"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/transport/reply"
)

// contactFile is in the data folder while a server runs on it.
const contactFile = "admin.json"

// Contact is how to reach a running world's admin listener.
type Contact struct {
	URL   string `json:"url"`
	Token string `json:"token"`
}

// Publish makes a token, and writes it with the listener's address where only the folder's owner can read it.
func Publish(dataDir, url string) (Contact, error) {
	contact := Contact{url, rand.Text()}
	text, err := json.Marshal(contact)
	if err == nil {
		err = Withdraw(dataDir) // writing over a file would keep its permissions
	}
	if err == nil {
		err = os.WriteFile(filepath.Join(dataDir, contactFile), append(text, '\n'), 0o600)
	}
	return contact, err
}

// Withdraw removes what Publish wrote.
func Withdraw(dataDir string) error {
	if err := os.Remove(filepath.Join(dataDir, contactFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Handler serves the admin listener.
func Handler(token string, sources Sources) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", metrics(sources))
	mux.Handle("POST /admin/{command}", guarded(token, (&desk{Sources: sources}).ServeHTTP))
	mux.Handle("POST /backup", guarded(token, sources.backup))
	mux.Handle("POST /excerpt", guarded(token, sources.excerpt))
	for pattern, handler := range map[string]http.HandlerFunc{
		"/debug/pprof/": pprof.Index, "/debug/pprof/profile": pprof.Profile, "/debug/pprof/symbol": pprof.Symbol,
		"/debug/pprof/trace": pprof.Trace,
	} {
		mux.Handle(pattern, guarded(token, handler))
	}
	return mux
}

func (s Sources) backup(w http.ResponseWriter, r *http.Request) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Time{})
	if err := backup.WriteLinked(r.Context(), w, s.Store, s.DataDir, s.Registry); err != nil {
		s.Loop.World.Log().Error("a backup failed", "error", err)
		panic(http.ErrAbortHandler) // the only way to tell the reader, once the answer has begun
	}
}

// guarded also takes the token from the query, since go tool pprof sends no header.
func guarded(token string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		given, inHeader := strings.CutPrefix(r.Header.Get("Authorization"), "Bearer ")
		if !inHeader {
			given = r.URL.Query().Get("token")
		}
		if subtle.ConstantTimeCompare([]byte(given), []byte(token)) != 1 {
			reply.Refuse(w, http.StatusUnauthorized,
				"That needs the token in the data folder's "+contactFile+", as a Bearer token or as ?token=.")
			return
		}
		next(w, r)
	}
}
