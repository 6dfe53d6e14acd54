// Package cli is the command line: it serves a world, and holds the tools that go with one. Each command takes flags in
// and makes one call out; no rule lives here.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/throng/throng/engine"
	"github.com/throng/throng/internal/config"
)

type cli struct {
	Data      dataDir    `default:"./world" placeholder:"DIR" help:"The world's folder (default: ${default})."`
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"The least that is logged: debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"How the log is written: text or json."`

	Serve       serveCommand       `cmd:"" help:"Run a world, making it if need be."`
	Admin       adminCommand       `cmd:"" help:"Act on the world that is running in the folder."`
	Backup      backupCommand      `cmd:"" help:"Write a running or stopped world to one file."`
	Restore     restoreCommand     `cmd:"" help:"Make a world of a backup, in an empty folder."`
	Check       checkCommand       `cmd:"" help:"Verify every row and index of a stopped world."`
	Dump        dumpCommand        `cmd:"" help:"Write a stopped world as JSON Lines."`
	ExportScene exportSceneCommand `cmd:"" help:"Write a piece of a running or stopped world as glTF, for Blender."`
	Populate    populateCommand    `cmd:"" help:"Fill a stopped or new world with huts, and wanderers or commuters."`
	Load        loadCommand        `cmd:"" help:"Play many real clients against a server, and report how it did."`
	Design      designCommand      `cmd:"" help:"Check, draw or export a design file, with no world."`
	Character   characterCommand   `cmd:"" help:"Keep characters outside any world, and carry them between stopped ones."`
	Config      configCommand      `cmd:"" help:"Print the effective configuration, with comments."`
	Version     versionCommand     `cmd:"" help:"Print the release, protocol and format versions."`
}

type dataDir string

// The exit statuses, beside 0.
const (
	failure   = 1
	wrongCall = 2
)

// errWrongCall marks an error as the caller's.
type errWrongCall struct{ error }

// Main runs the command that the process's arguments name. Only serve has a use for the plugins: the other commands
// keep their components as they are.
func Main(plugins []engine.Plugin) {
	var flags cli
	parser := kong.Must(&flags, kong.Name("throng"), kong.Description("A persistent shared 3D world server."))
	arguments := os.Args[1:]
	if len(arguments) > 0 && arguments[0] == "help" {
		arguments = append(arguments[1:], "--help")
	}
	command, err := parser.Parse(arguments)
	if err != nil {
		fmt.Fprintf(os.Stderr, "throng: %v\nRun \"throng --help\" for the commands and their flags.\n", err)
		os.Exit(wrongCall)
	}
	logging := &slog.HandlerOptions{Level: flags.LogLevel}
	slog.SetDefault(slog.New(map[string]slog.Handler{
		"text": slog.NewTextHandler(os.Stderr, logging), "json": slog.NewJSONHandler(os.Stderr, logging),
	}[flags.LogFormat]))
	ctx, restore := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, restore) // a second signal ends the process at once
	command.BindTo(ctx, (*context.Context)(nil))
	if err := command.Run(flags.Data, plugins); err != nil {
		fmt.Fprintf(os.Stderr, "throng: %v\n", err)
		if _, wrong := errors.AsType[errWrongCall](err); wrong {
			os.Exit(wrongCall)
		}
		os.Exit(failure)
	}
}

// settings is the flags of a command that reads the configuration.
type settings struct {
	Config string   `placeholder:"FILE" help:"A TOML file of settings (default: throng.toml in the world's folder)."`
	Set    []string `sep:"none" placeholder:"Section.Key=VALUE" help:"Override one setting. May be repeated."`
}

func (s *settings) load(data dataDir) (config.Config, error) {
	loaded, err := config.Load(s.Config, string(data), s.Set)
	if err != nil {
		return loaded, errWrongCall{err}
	}
	return loaded, nil
}

// reporting is the flag of a command that reports.
type reporting struct {
	JSON bool `help:"Report as JSON."`
}

func report[T fmt.Stringer](how reporting, value T) error {
	if how.JSON {
		return printJSON(value)
	}
	_, err := fmt.Println(value)
	return err
}

func printJSON[T any](value T) error {
	return json.MarshalEncode(jsontext.NewEncoder(os.Stdout, jsontext.WithIndent("  ")), value, json.Deterministic(true))
}

// progress returns a bar that is drawn only on a terminal.
func progress(total int, what string) *progressbar.ProgressBar {
	screen := io.Discard
	if term.IsTerminal(int(os.Stderr.Fd())) {
		screen = os.Stderr
	}
	return progressbar.NewOptions(total, progressbar.OptionSetWriter(screen), progressbar.OptionSetDescription(what),
		progressbar.OptionClearOnFinish(), progressbar.OptionShowCount(),
		progressbar.OptionSetSpinnerChangeInterval(0)) // a spinner that turns by itself races with the bar's end
}
