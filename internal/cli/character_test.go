package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/gobwas/ws"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/throng/throng/codec"
	"github.com/throng/throng/internal/client"
	"github.com/throng/throng/internal/wire"
)

// TestCharacterScripts carries characters between real servers. $FIXTURE is the version 1 file, and a script has:
//
//	play DIR LOGIN ACTION...  serves a world for as long as a player takes to act in it, and prints each result
//	note NAME REGEXP          sets a variable to the first group of a match in the last output
//	cut FILE                  drops the last byte of a file
func TestCharacterScripts(t *testing.T) {
	fixture, err := filepath.Abs("../../internal/portable/testdata/v1.character")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/character",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, "FIXTURE="+fixture, "GORACE=atexit_sleep_ms=0", "HOME="+env.WorkDir,
				"XDG_CONFIG_HOME="+filepath.Join(env.WorkDir, "settings"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"play": play,
			"note": func(ts *testscript.TestScript, _ bool, args []string) {
				found := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
				if found == nil {
					ts.Fatalf("nothing matches")
				}
				ts.Setenv(args[0], found[1])
			},
			"cut": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Check(os.Truncate(ts.MkAbs(args[0]), int64(len(ts.ReadFile(args[0])))-1))
			},
		},
	})
}

func play(ts *testscript.TestScript, _ bool, args []string) {
	server, err := startServer(ts.Getenv("WORK"), "--data", args[0], "--set", "World.Terrain=Flat")
	ts.Check(err)
	defer server.kill()
	conn, err := client.Dial(context.Background(), server.url, nil)
	ts.Check(err)
	defer conn.Close()
	token := "TOKEN_" + args[0] + "_" + args[1]
	hello, err := conn.Hello(args[1], ts.Getenv(token))
	ts.Check(err)
	if hello.Player.Token != "" {
		ts.Setenv(token, hello.Player.Token)
	}
	ts.Setenv("BODY", hello.Player.Body.String())
	for _, action := range args[2:] {
		ts.Check(conn.SendFrame(ws.NewTextFrame([]byte(`{"type":"action_request","RequestId":"1","Action":` +
			os.Expand(action, ts.Getenv) + `}`))))
		for answered := false; !answered; {
			message, err := conn.Receive()
			ts.Check(err)
			if answered = message.MessageType() == new(wire.Result).MessageType(); answered {
				fmt.Fprintf(ts.Stdout(), "%s\n", codec.Append(nil, message))
			}
		}
	}
	ts.Check(conn.Close())
	ts.Check(server.Process.Signal(syscall.SIGTERM))
	ts.Check(server.Wait())
}
