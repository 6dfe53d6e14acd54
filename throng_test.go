package throng_test

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/throng/throng"
	"github.com/throng/throng/engine"
)

func config(t *testing.T, plugins ...engine.Plugin) throng.Config {
	return throng.Config{Dir: t.TempDir(), Plugins: plugins, Log: slog.New(slog.DiscardHandler)}
}

func TestAServedWorldTakesActionsAndRequests(t *testing.T) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	world, err := throng.Open(config(t))
	check(err)
	if world.Serve(t.Context(), free.Addr().String()) == nil {
		t.Fatal("it listened on a port that is taken")
	}
	check(free.Close())
	ctx, stop := context.WithCancel(t.Context())
	served := make(chan error)
	go func() { served <- world.Serve(ctx, free.Addr().String()) }()
	for answered := false; !answered; {
		ada, err := world.Join("ada")
		check(err)
		result, err := world.Do(ada, "inspect_entity", map[string]any{"Entity": ada.Body})
		if err != nil || result.Entity.Name != "ada" {
			t.Fatal(result, err)
		}
		if response, err := http.Get("http://" + free.Addr().String() + "/world"); err == nil {
			answered = response.Body.Close() == nil && response.StatusCode == http.StatusOK
		}
	}
	stop()
	check(<-served)
	check(world.Close())
}

func TestAWrongNameIsAnErrorOfOpens(t *testing.T) {
	_, err := throng.Open(config(t, func(r *engine.Registry) {
		engine.RegisterComponent[struct{}](r, "BeeHive", engine.Public)
	}))
	if err == nil || !strings.Contains(err.Error(), `"BeeHive" needs a name`) {
		t.Error(err)
	}
}

func TestAPluginCannotTakeABuiltInActionsName(t *testing.T) {
	_, err := throng.Open(config(t, func(r *engine.Registry) {
		engine.RegisterAction(r, engine.Action{Name: "say"},
			func(engine.View, engine.Caller, struct{}) (func(engine.Tx), error) { return nil, nil })
	}))
	if err == nil || !strings.Contains(err.Error(), `"say", which is built in`) {
		t.Error(err)
	}
}
