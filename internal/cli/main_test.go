package cli

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"throng": func() { Main(nil) }}) }

// TestScripts runs the real command. Beside testscript's own words, a script has:
//
//	status N ARGS...  runs throng, which must exit with that status
//	serve ARGS...     starts a server, and sets $URL and $ADDRESS once it is listening
//	signal INT|TERM   stops that server, which must exit with 0
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Values["server"] = new(process)
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				got := 0
				if exit, failed := ts.Exec("throng", args[1:]...).(*exec.ExitError); failed { //nolint:errorlint // never wrapped
					got = exit.ExitCode()
				}
				if strconv.Itoa(got) != args[0] {
					ts.Fatalf("the exit status is %d", got)
				}
			},
			"serve": func(ts *testscript.TestScript, _ bool, args []string) {
				p, err := startServer(ts.Getenv("WORK"), args...)
				ts.Check(err)
				ts.Defer(p.kill)
				*ts.Value("server").(*process) = *p
				ts.Setenv("URL", p.url)
				ts.Setenv("ADDRESS", strings.TrimPrefix(p.url, "http://"))
			},
			"signal": func(ts *testscript.TestScript, _ bool, args []string) {
				p := ts.Value("server").(*process)
				ts.Check(p.Process.Signal(map[string]os.Signal{"INT": os.Interrupt, "TERM": syscall.SIGTERM}[args[0]]))
				ts.Check(p.Wait())
			},
		},
	})
}

type process struct {
	*exec.Cmd
	url    string
	cancel func()
}

var ready = regexp.MustCompile(`^listening on (http://127\.0\.0\.1:[1-9]\d*)\n$`)

func startServer(dir string, args ...string) (*process, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	p := &process{Cmd: exec.CommandContext(ctx, "throng",
		append([]string{"serve", "--listen", "127.0.0.1:0", "--log-level", "warn"}, args...)...), cancel: cancel}
	p.Dir, p.Stderr = dir, os.Stderr
	out, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, err
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	found := ready.FindStringSubmatch(line)
	if found == nil {
		p.kill()
		return nil, fmt.Errorf("the server's first line is %q", line)
	}
	p.url = found[1]
	return p, nil
}

// kill is kill -9.
func (p *process) kill() {
	p.cancel()
	_ = p.Wait() // it reports the signal
}
