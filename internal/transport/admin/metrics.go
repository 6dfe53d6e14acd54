package admin

import (
	"net/http"
	"slices"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/throng/throng/internal/backup"
	"github.com/throng/throng/internal/feed"
	"github.com/throng/throng/internal/loop"
	"github.com/throng/throng/internal/transport/auth"
	"github.com/throng/throng/internal/transport/link"
	"github.com/throng/throng/internal/transport/socket"
	"github.com/throng/throng/storage"
)

// Sources is the parts of a server that the transport reads and commands.
type Sources struct {
	Loop          *loop.Loop
	Store         *storage.Store
	Socket        *socket.Transport
	Outlet        *link.Outlet
	Authenticator *auth.Authenticator
	DataDir       string
	Backups       *backup.Schedule
	Registry      backup.Registry
	FreeBytes     *atomic.Int64 // of the disk
}

// traffic returns the bytes that have been queued for sockets, by kind.
func (s Sources) traffic() map[string]int64 {
	byKind := map[string]int64{"results": s.Socket.Stats().ResultBytes}
	for kind, bytes := range s.Loop.Feed.Traffic() {
		byKind[feed.Kind(kind).String()] = bytes
	}
	return byKind
}

func metrics(sources Sources) http.Handler {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		prometheus.CollectorFunc(sources.collect), collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return promhttp.HandlerFor(registry, promhttp.HandlerOpts{})
}

func (s Sources) collect(out chan<- prometheus.Metric) {
	emitter := func(kind prometheus.ValueType) func(name, help string, value float64, label ...string) {
		return func(name, help string, value float64, label ...string) {
			labels := prometheus.Labels{}
			for pair := range slices.Chunk(label, 2) {
				labels[pair[0]] = pair[1]
			}
			out <- prometheus.MustNewConstMetric(prometheus.NewDesc("throng_"+name, help, nil, labels), kind, value)
		}
	}
	gauge, counter := emitter(prometheus.GaugeValue), emitter(prometheus.CounterValue)
	tick, store, sockets := s.Loop.Stats(), s.Store.Stats(), s.Socket.Stats()

	counter("passes_total", "Passes of the loop.", float64(tick.Passes))
	counter("late_passes_total", "Passes that took over 50 ms.", float64(tick.LatePasses))
	counter("forgone_ticks_total", "Ticks by which overload has slowed the clock.", float64(tick.ForgoneTicks))
	for phase, spent := range tick.PhaseTime {
		counter("phase_seconds_total", "Time spent in each phase of a pass.", spent.Seconds(), "phase",
			loop.Phase(phase).String())
	}
	for quantile, took := range map[string]float64{"0.5": tick.P50.Seconds(), "0.99": tick.P99.Seconds(),
		"1": tick.Max.Seconds()} {
		gauge("pass_seconds", "The length of a pass, over the last 10 s.", took, "quantile", quantile)
	}
	gauge("clock_ticks", "The simulated time.", float64(tick.Ticks))
	gauge("speed", "Ticks in a pass.", float64(tick.Speed))
	gauge("players", "Players whose bodies are in the world.", float64(tick.Players))
	gauge("agents", "Agents.", float64(tick.Agents))
	gauge("entities", "Entities in memory.", float64(tick.Entities))
	gauge("walkers", "Entities that are on a leg.", float64(tick.Walkers))
	gauge("processes", "Lua processes that are alive.", float64(tick.Processes))
	gauge("script_bytes", "The memory that they hold, as counted against MaxLuaMemoryBytesTotal.",
		float64(tick.ScriptBytes))
	for state, count := range map[string]int{"unloaded": tick.Unloaded, "dormant": tick.Dormant, "active": tick.Active} {
		gauge("regions", "Regions in each state.", float64(count), "state", state)
	}
	for outcome, count := range map[string]int64{"succeeded": tick.Succeeded, "refused": tick.Refused} {
		counter("actions_total", "Actions answered.", float64(count), "outcome", outcome)
	}
	for kind, count := range s.Loop.Refusals.Counts() {
		counter("refusals_total", "Refusals, by their code and the limit that they name.", float64(count), "code",
			string(kind.Code), "limit", kind.Limit)
	}
	gauge("queued_scripts", "Processes that the last pass had no time for.", float64(tick.QueuedScripts))
	gauge("queued_thoughts", "Thoughts that wait for the thinker.", float64(tick.QueuedThoughts))
	gauge("model_queued_thoughts", "Thoughts that wait for the model.", float64(tick.Model.Queued))
	gauge("model_running_thoughts", "Thoughts that it is making.", float64(tick.Model.UnderWay))
	gauge("model_tokens_today", "Tokens spent or set aside since midnight, UTC.", float64(tick.Model.TokensToday))
	for outcome, count := range map[string]int64{"valid": tick.Model.Valid, "failed": tick.Model.Failed} {
		counter("model_thoughts_total", "Thoughts that the model was asked for.", float64(count), "outcome", outcome)
	}
	gauge("queued_actions", "Actions that wait for the tick.", float64(tick.Queued))

	counter("store_syncs_total", "Syncs of the write-ahead log.", float64(store.Syncs))
	counter("store_sync_seconds_total", "Time spent writing and syncing.", store.SyncTime.Seconds())
	counter("store_written_bytes_total", "Bytes handed to the write-ahead log.", float64(store.Bytes))
	gauge("store_backlog_batches", "Batches that are not yet durable.", float64(store.Backlog))

	gauge("store_stalled_seconds", "How long the sync under way has taken.", store.StalledFor.Seconds())
	gauge("memory_budget_bytes", "World.MemoryBudgetBytes, as it holds.",
		float64(s.Loop.World.Config.World.MemoryBudgetBytes))
	gauge("memory_needed_bytes", "The memory that counts against the budget: all but garbage.",
		float64(s.Loop.World.MemoryNeeded()))
	gauge("disk_free_bytes", "The free space on the world's disk.", float64(s.FreeBytes.Load()))
	newest, failures := s.Backups.Stats()
	gauge("backup_timestamp_seconds", "When the newest scheduled backup was made.", float64(newest))
	counter("backup_failures_total", "Scheduled backups that failed.", float64(failures))

	gauge("queued_bytes", "Bytes that wait to be written to WebSocket connections.", float64(sockets.QueuedBytes))
	gauge("connections", "Open WebSocket connections.", float64(sockets.Connections))
	gauge("watchers", "Connections that have a view.", float64(tick.Watchers))
	counter("sent_bytes_total", "Bytes written to WebSocket connections.", float64(sockets.SentBytes))
	for kind, bytes := range s.traffic() {
		counter("message_bytes_total", "Bytes of WebSocket messages as they travel, by kind.", float64(bytes), "kind", kind)
	}
	counter("listener_sent_bytes_total", "All that the public listener has sent, with pages, framing and TLS.",
		float64(s.Outlet.Sent()))
	counter("dropped_readers_total", "Readers dropped for falling too far behind.", float64(sockets.Dropped))
}
