package server_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cockroachdb/pebble/v2/vfs"
	"github.com/cockroachdb/pebble/v2/vfs/errorfs"

	"github.com/throng/throng/components"
	"github.com/throng/throng/docs"
	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/design/shipped"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/server"
	"github.com/throng/throng/internal/testdisk"
	"github.com/throng/throng/internal/testworld"
	"github.com/throng/throng/internal/transport/admin"
	"github.com/throng/throng/internal/wire"
	"github.com/throng/throng/internal/world"
)

func TestABackupUnderLoadHoldsAllThatWasAcknowledgedBeforeIt(t *testing.T) {
	s := serve(t, fast)
	var mu sync.Mutex
	var built []components.EntityID
	var building sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	busy := make(chan struct{}, 1000)
	for i := range 8 {
		p := s.join(fmt.Sprint("builder", i))
		building.Go(func() {
			for n := 0.0; ctx.Err() == nil; n++ {
				id := p.build(shipped.Lamp, 100+n, float64(100*i))
				mu.Lock()
				built = append(built, id)
				mu.Unlock()
				busy <- struct{}{}
			}
		})
	}
	for range 80 {
		<-busy
	}
	mu.Lock()
	before := slices.Clone(built)
	mu.Unlock()
	file, dir := filepath.Join(t.TempDir(), "b.tar.zst"), filepath.Join(t.TempDir(), "restored")
	_, err := backup.Save(t.Context(), file, world.Format, func(out io.Writer) error {
		return s.Admin.Backup(t.Context(), out)
	})
	stop()
	building.Wait()
	check(t, err)
	_, err = backup.Restore(t.Context(), file, dir, world.Format)
	check(t, err)
	itemsIn(t, dir)
	watcher := serveIn(t, dir, fast).join("")
	for _, id := range before {
		check(t, watcher.Send(&wire.ActionRequest{Action: &wire.InspectEntity{Entity: id}}))
	}
	for _, id := range before {
		if result := next[*wire.Result](watcher); !result.Success {
			t.Fatalf("%v: %s", id, result.Error)
		}
	}
}

// gauged is a disk whose free space is what a test says.
type gauged struct {
	vfs.FS
	free *atomic.Uint64
}

func (g gauged) GetDiskUsage(string) (vfs.DiskUsage, error) {
	return vfs.DiskUsage{AvailBytes: g.free.Load()}, nil
}

func TestAFillingDiskBringsAWarningThenRefusalsAndThenNeither(t *testing.T) {
	t.Parallel()
	var free atomic.Uint64
	var log testworld.Log
	free.Store(500 << 20)
	s := serveWith(t, server.Options{
		DataDir: t.TempDir(), FS: gauged{vfs.Default, &free}, Log: slog.New(slog.NewJSONHandler(&log, nil)),
	}, fast)
	ada := s.join("ada")
	ada.must(&wire.StopEntity{})
	free.Store(100 << 20)
	for ada.try(&wire.StopEntity{}).Success {
	}
	if got := ada.try(&wire.StopEntity{}); !strings.Contains(got.Error, "World.DiskFloorBytes (268435456)") {
		t.Errorf("the refusal is %+v", got)
	}
	s.call(http.MethodPost, "/api/accounts", `{"loginName":"bob"}`).expect(t, 503, "DiskFloorBytes")
	s.get("/healthz").expect(t, 503, "DiskFloorBytes")
	ada.must(&wire.InspectEntity{Entity: ada.Body})
	token := s.order(admin.Order{Command: "reset-token", Player: "ada"}).Token
	free.Store(1 << 40)
	for s.get("/healthz").status != 200 {
		time.Sleep(loop.Period)
	}
	s.join("bob")
	text := log.Take()
	if !regexp.MustCompile(`(?s)WARN.*DiskWarnBytes.*ERROR.*DiskFloorBytes.*reset-token.*room again`).MatchString(text) {
		t.Errorf("the log is %s", text)
	}
	for _, secret := range []string{token, ada.Token, s.Admin.Token} {
		if strings.Contains(text, secret) {
			t.Errorf("the log holds a secret: %s", text)
		}
	}
}

func TestWithSyncsHeldAndABackupRunningWalkersFlowAndNoResultComesEarly(t *testing.T) {
	t.Parallel()
	var syncs sync.RWMutex
	s := serveWith(t, server.Options{DataDir: t.TempDir(),
		FS: testdisk.Hook(vfs.Default, func(op errorfs.Op) error {
			if op.Kind == errorfs.OpFileSync || op.Kind == errorfs.OpFileSyncData || op.Kind == errorfs.OpFileSyncTo {
				syncs.RLock()
				defer syncs.RUnlock()
			}
			return nil
		})}, "World.Speed=10")
	ada := s.join("ada")
	syncs.Lock()
	release := sync.OnceFunc(syncs.Unlock)
	defer release()
	check(t, ada.Send(&wire.ActionRequest{Action: &wire.MoveEntity{Target: &wire.Place{X: 1000}}}))
	_, err := backup.Save(t.Context(), filepath.Join(t.TempDir(), "b"), world.Format, func(out io.Writer) error {
		return s.Admin.Backup(t.Context(), out)
	})
	check(t, err)
	// 2 s of walking
	for ada.view.Entities[ada.Body] == nil || ada.view.Entities[ada.Body].Components.Transform.Position.X < 80 {
		if result, early := next[wire.Message](ada).(*wire.Result); early {
			t.Fatalf("%+v came before the sync", result)
		}
	}
	if release(); !next[*wire.Result](ada).Success {
		t.Errorf("the walk was refused")
	}
}

func TestTheManualIsServedAndItsLinksHold(t *testing.T) {
	s := serve(t)
	s.get("/docs").expect(t, 200, `<a href="/docs/operating.md">`)
	s.get("/docs/lua").expect(t, 200, "<table>", `<h2 id="timers">`)
	s.get("/docs/../go.mod").expect(t, 404)
	pages, _ := fs.Glob(docs.Pages, "*.md")
	for _, page := range pages {
		for _, link := range regexp.MustCompile(`(?:href|src)="([^/":][^":#]*)(#[^"]*)?"`).FindAllStringSubmatch(
			s.get("/docs/"+page).body, -1,
		) {
			if link[1][0] == '#' {
				link[1], link[2] = page, link[1]
			}
			if got := s.get("/docs/" + link[1]); got.status != 200 ||
				link[2] != "" && !strings.Contains(got.body, `id="`+link[2][1:]+`"`) {
				t.Errorf("%s links to %s%s, which is not there", page, link[1], link[2])
			}
		}
	}
}
