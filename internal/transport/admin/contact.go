package admin

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"

	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

// ErrNotRunning says that no server is running on a folder.
var ErrNotRunning = errors.New("no server is running on it")

// Find returns how to reach the server that runs on a folder. One that was killed leaves its file behind, so the
// token is not sent anywhere until the store has been found in use.
func Find(dataDir string) (contact Contact, err error) {
	text, err := os.ReadFile(filepath.Join(dataDir, contactFile))
	if errors.Is(err, fs.ErrNotExist) || err == nil && !storage.InUse(dataDir, world.Format) {
		return contact, fmt.Errorf("%s: %w", dataDir, ErrNotRunning)
	}
	if err == nil {
		err = json.Unmarshal(text, &contact)
	}
	return contact, err
}

// call makes a request, and reads its answer unless that is a refusal.
func (c Contact) call(ctx context.Context, path string, body []byte, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Close = true
	request.Header.Set("Authorization", "Bearer "+c.Token)
	response, err := new(http.Transport).RoundTrip(request) // through no proxy, whatever the environment says
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		return read(response.Body)
	}
	var answer struct {
		Refused string `json:"refused"`
	}
	_ = json.UnmarshalRead(response.Body, &answer) // without one, the status is the error
	return errors.New(cmp.Or(answer.Refused, response.Status))
}

// Send has an order carried out.
func (c Contact) Send(ctx context.Context, order Order) (report Report, err error) {
	body, err := json.Marshal(order)
	if err == nil {
		err = c.call(ctx, "/admin/"+order.Command, body, func(answer io.Reader) error {
			return json.UnmarshalRead(answer, &report)
		})
	}
	return report, err
}

// Backup has the server write a backup.
func (c Contact) Backup(ctx context.Context, out io.Writer) error {
	return c.call(ctx, "/backup", nil, func(answer io.Reader) error {
		_, err := io.Copy(out, answer)
		return err
	})
}
