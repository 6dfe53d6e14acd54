package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func find(pattern, text string) string {
	if found := regexp.MustCompile(pattern).FindStringSubmatch(text); found != nil {
		return found[len(found)-1]
	}
	panic(pattern + " is not in " + text)
}

func TestAFireSpreadsOutlastsAKillAndThePlainBinaryAndBurnsOut(t *testing.T) {
	dir := t.TempDir()
	must(exec.Command("go", "build", "-o", dir, ".", "github.com/throng/throng/cmd/throng").Output())
	var server *exec.Cmd
	var url, session string
	tool := func(name, format string, figures ...any) string {
		call := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"world_%s","arguments":{"session":%q,%s}}}`
		body := fmt.Sprintf(call, name, session, fmt.Sprintf(format, figures...))
		request := must(http.NewRequest(http.MethodPost, url+"/mcp", strings.NewReader(body)))
		request.Header = http.Header{"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"}}
		response := must(http.DefaultClient.Do(request)) //nolint:bodyclose // on the next line
		defer response.Body.Close()
		return string(must(io.ReadAll(response.Body)))
	}
	start := func(binary, speed, token string) string {
		server = exec.CommandContext(t.Context(), dir+"/"+binary, "serve", "--data", dir+"/world", "--listen", "127.0.0.1:0",
			"--set", "World.Terrain=Flat", "--set", "World.Speed="+speed)
		out := bufio.NewReader(must(server.StdoutPipe()))
		must(0, server.Start())
		url = find(`http\S+`, must(out.ReadString('\n')))
		joined := tool("join", `"loginName":"ada","token":%q`, token)
		session = find(`"session":"([^"]+)`, joined)
		return joined
	}
	kill := func() { _, _ = server.Process.Kill(), server.Wait() }
	defer kill()
	token := find(`"token":"([^"]+)`, start("fire", "Paused", ""))
	hut := func(x int) string {
		return find(`"entityId":"([^"]+)`, tool("build", `"designId":%q,"x":%d,"z":0`, hutDesign, x))
	}
	first, beside, apart, far := hut(100), hut(107), hut(200), hut(300)
	find(`"fire":`, tool("ignite", `"entityId":%q`, first))
	find("already has", tool("ignite", `"entityId":%q`, first))
	socket, _, _, err := ws.Dial(t.Context(), strings.Replace(url, "http", "ws", 1)+"/ws")
	must(0, err)
	must(0, wsutil.WriteClientText(socket,
		fmt.Appendf(nil, `{"type":"hello","ProtocolVersion":1,"LoginName":"ada","Token":%q}`, token)))
	must(0, wsutil.WriteClientText(socket,
		fmt.Appendf(nil, `{"type":"action_request","Action":{"action":"ignite","Entity":%q}}`, apart)))
	for !regexp.MustCompile(`"Success":true.*"fire":`).Match(must(wsutil.ReadServerText(socket))) {
	}

	kill()
	start("throng", "Paused", token)
	tool("place", `"entityId":%q,"x":101,"z":0`, first)
	find(`"fire":`, tool("inspect", `"entityId":%q`, first))
	kill()
	start("fire", "Fast", token)
	for _, burning := range []string{first, beside, apart} {
		for tries := 0; !strings.Contains(tool("inspect", `"entityId":%q`, burning), "There is no entity"); tries++ {
			if tries == 400 {
				t.Fatalf("%s never burnt down", burning)
			}
		}
	}
	find("belongs to ada", tool("inspect", `"entityId":%q`, far))
}

const hutDesign = "7468726f-6e67-8000-8000-000000000005"
