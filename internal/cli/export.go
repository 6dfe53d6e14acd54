package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/throng/throng/internal/design/offline"
	"github.com/throng/throng/internal/draft"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/world"
	"github.com/throng/throng/storage"
)

type designExportCommand struct {
	designFile
	Out string `placeholder:"FILE" help:"Where to write it (default: NAME.glb, beside the design)."`
}

func (c *designExportCommand) Run() error {
	out := cmp.Or(c.Out, strings.TrimSuffix(c.File, filepath.Ext(c.File))+".glb")
	file, err := offline.Export(c.File, out)
	if err == nil {
		err = draft.WriteFile(out, file)
	}
	if err == nil {
		_, err = fmt.Println("wrote", out)
	}
	return err
}

type exportSceneCommand struct {
	File   string  `arg:"" optional:"" help:"Where to write it (default: scene.glb)."`
	Out    string  `placeholder:"FILE" help:"The same, as a flag."`
	X      float64 `placeholder:"METRES" help:"With --z, the middle of the piece (default: 0). Write a negative one as --x=-40."`
	Z      float64 `placeholder:"METRES"`
	Radius float64 `default:"96" placeholder:"METRES" help:"How far it reaches (default: ${default})."`
	Still  bool    `help:"Leave out whatever can walk."`
}

func (c *exportSceneCommand) Run(ctx context.Context, data dataDir) error {
	site := world.Site{X: c.X, Z: c.Z, RadiusMeters: c.Radius, Still: c.Still}
	if err := site.Check(); err != nil {
		return errWrongCall{err}
	} else if c.File != "" && c.Out != "" {
		return errWrongCall{errors.New("name the file once: as an argument, or with --out")}
	}
	excerpt, err := excerptOf(ctx, data, site)
	if err != nil {
		return err
	}
	out := cmp.Or(c.File, c.Out, "scene.glb")
	file, err := scene.Export(ctx, excerpt)
	if err == nil {
		err = draft.WriteFile(out, file)
	}
	if err == nil {
		_, err = fmt.Printf("wrote %s: %d built things, %d natural objects, %d bytes\n", out, len(excerpt.Built),
			len(excerpt.Natural), len(file))
	}
	return err
}

func excerptOf(ctx context.Context, data dataDir, site world.Site) (excerpt *world.Excerpt, err error) {
	contact, err := admin.Find(string(data))
	if err == nil {
		return contact.Excerpt(ctx, site)
	} else if errors.Is(err, admin.ErrNotRunning) {
		err = withStore(data, func(store *storage.Store) (err error) {
			excerpt, err = world.ReadExcerpt(ctx, store, site)
			return err
		})
	}
	return excerpt, err
}
