// Package config reads, checks and prints an operator's settings.
//
// A setting is one field of a section of [Config], and its tags say the rest:
//
//	default  the value where none is given, as it would follow --set
//	range    the least and the greatest whole number, as 1..64
//	shape    for text or a list of it, the name of a rule in shapes
//	oneof    for a closed set, its members as a refusal lists them
//	help     one line for the printed file and the manual
//
// The package reads one file and writes none, and knows nothing of a running world.
package config

import (
	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/terrain"
)

// Config is every setting of a server. Start from [Default] or [Load].
type Config struct {
	World      World
	Limits     Limits
	Chat       Chat
	AccountApi AccountApi
	Transport  Transport
	Mcp        Mcp
	Models     Models
	Backup     Backup
	Cluster    Cluster

	// pinned has a bit for each field of Fixed that was given its default
	// value. Any other value shows by itself that it was given.
	pinned uint8
}

// World is the ground, the clock and what stays in memory.
type World struct {
	// Seed is -1 until it is given, adopted or chosen.
	Seed               int64                        `range:"0..9007199254740991" help:"Decides the landscape. Drawn at random if not given."`
	ChunkSizeMeters    int                          `default:"32" range:"8..128" help:"The side of a chunk, the unit of land that is watched and claimed."`
	RegionSizeChunks   int                          `default:"16" range:"2..64" help:"The side of a region, the unit of land that is loaded and put to sleep."`
	ViewRadiusChunks   int                          `default:"4" range:"1..16" help:"How far a client sees."`
	Speed              components.SimulationSpeed   `default:"Normal" oneof:"Paused (0), Normal (1), Fast (10), Faster (100) or Fastest (1000)" help:"How fast the world's clock runs."`
	Name               string                       `default:"Throng" shape:"name" help:"The name that players see."`
	Terrain            terrain.Kind                 `default:"Natural" oneof:"Natural or Flat" help:"The kind of ground. Flat is level at 1 m, with nothing on it."`
	RadiusMeters       int                          `default:"100000" range:"24..1000000" help:"How far the world reaches from the origin."`
	StartingCatalogue  components.StartingCatalogue `default:"Full" oneof:"Minimal or Full" help:"The designs that a new world has. Minimal is the Settler and the Robot."`
	RegionIdleSeconds  int                          `default:"30" range:"1..86400" help:"How long a region stays active once nothing needs it."`
	RegionEvictSeconds int                          `default:"300" range:"1..604800" help:"How long a dormant region stays in memory."`
	KeepAwake          bool                         `default:"false" help:"Keeps every region that holds a stored entity active."`
	RegrowSeconds      int                          `default:"86400" range:"0..315360000" help:"How long a felled wild tree or bush stays gone from unclaimed land, on the world's clock. 0 is for ever."`
	HistoryDays        int                          `default:"30" range:"1..36500" help:"How long the world's history is kept."`
	HistoryMaxBytes    int64                        `default:"1073741824" range:"1024..1125899906842624" help:"The most disk space that history may take."`
	DiskWarnBytes      int64                        `default:"1073741824" range:"0..1125899906842624" help:"The free disk space under which the log warns."`
	DiskFloorBytes     int64                        `default:"268435456" range:"0..1125899906842624" help:"The free disk space under which nothing that would be stored is taken on."`
	MemoryBudgetBytes  int64                        `default:"0" range:"0..1125899906842624" help:"The memory that the server keeps within. 0 is four fifths of what its container or machine has."`
	Ruleset            string                       `default:"standard" shape:"word" help:"Characters move only between worlds of one ruleset."`
	Scripts            bool                         `default:"true" help:"False starts no script and lets no agent think. Those that were alive start again once it is true."`
}

// Limits bounds what one script, prompt or player may take.
type Limits struct {
	MaxLuaInstructionsPerExecution int `default:"1000000" range:"1..1000000000" help:"The instructions that a script may run without waiting."`
	LuaInstructionSlice            int `default:"10000" range:"1..1000000000" help:"The instructions that a process runs in one tick."`
	MaxLuaMemoryBytes              int `default:"1048576" range:"1024..1073741824" help:"The memory of one process."`
	MaxLuaMemoryBytesPerPlayer     int `default:"33554432" range:"1024..1099511627776" help:"The memory of all of one player's processes."`
	MaxLuaMemoryBytesTotal         int `default:"536870912" range:"1024..1099511627776" help:"The memory of all the world's processes."`
	MaxLuaProcessesPerComputer     int `default:"4" range:"1..256" help:"The processes alive on one machine."`
	MaxLuaProcessesPerPlayer       int `default:"256" range:"1..100000" help:"The processes alive on all that a player and their agents own."`
	MaxScriptedRegionsPerPlayer    int `default:"8" range:"1..10000" help:"The regions that one player's processes may keep in memory."`
	LuaMillisecondsPerTick         int `default:"15" range:"1..50" help:"The time that all scripts together get in a tick."`
	MaxScheduledEventsPerScript    int `default:"32" range:"1..10000" help:"The timers and sleeping executions of one process."`
	MaxScriptSizeBytes             int `default:"65536" range:"1..16777216" help:"The size of one script's source."`
	MaxVirtualFileSize             int `default:"65536" range:"1..1048576" help:"The size of one file on a machine."`
	MaxVirtualFilesPerComputer     int `default:"128" range:"1..10000" help:"The files and folders on one machine."`
	MaxDiskBytesPerPlayer          int `default:"16777216" range:"1024..1099511627776" help:"The files written on all that a player and their agents own."`
	MaxQueryResults                int `default:"100" range:"1..1000" help:"The things that one look about returns to a script or an agent."`

	MaxAgentActionsPerThought int `default:"8" range:"1..64" help:"The actions of one thought that are carried out."`
	MinAgentThinkInterval     int `default:"1" range:"1..86400" help:"Seconds between two thoughts of one agent, at least."`
	MaxAgentsPerPlayer        int `default:"8" range:"1..10000" help:"The agents that a player may keep."`
	MaxAgentMemoryKeys        int `default:"64" range:"1..4096" help:"The keys in an agent's memory."`
	MaxAgentMemoryKeyLength   int `default:"64" range:"1..1024" help:"The bytes in one such key."`
	MaxAgentMemoryValueLength int `default:"1024" range:"1..65536" help:"The bytes in one such value, as JSON."`
	MaxAgentHistory           int `default:"16" range:"1..256" help:"The results, and the lines heard, that an agent is shown."`

	PromptLifetime          int `default:"60" range:"1..86400" help:"Seconds that a question stays open, and that a use or an answer counts as dealing with a thing."`
	MaxPromptQuestionLength int `default:"240" range:"1..4096" help:"The characters in a question."`
	MaxPromptAnswers        int `default:"6" range:"1..64" help:"The answers that a question may offer."`
	MaxPromptAnswerLength   int `default:"48" range:"1..1024" help:"The characters in an offered answer."`
	MaxPromptFields         int `default:"4" range:"1..64" help:"The fields that a question may ask to have filled."`
	MaxPromptValueLength    int `default:"240" range:"1..4096" help:"The characters in a filled field."`

	MaxChunksPerClaim          int `default:"64" range:"1..65536" help:"The chunks in one claim."`
	MaxClaimedChunksPerPlayer  int `default:"256" range:"1..1000000" help:"The chunks that a player and their agents may hold."`
	MaxShapedChunksPerPlayer   int `default:"1024" range:"0..1000000" help:"The chunks whose ground a player and their agents were the first to shape."`
	MaxEntitiesPerPlayer       int `default:"20000" range:"1..100000000" help:"The things that a player and their agents may own."`
	MaxEntitiesPerChunk        int `default:"4096" range:"1..1000000" help:"The things in a chunk at which building is refused. Walking in never is."`
	MaxPlantsPerChunk          int `default:"64" range:"1..1024" help:"The planted trees and bushes in a chunk."`
	MaxPlantsPerPlayer         int `default:"2048" range:"1..1000000" help:"The trees and bushes that a player and their agents have planted, wherever they stand."`
	MaxWalkingRegionsPerPlayer int `default:"8" range:"1..10000" help:"The unwatched regions in which one player's things walk at once. The rest wait their turn."`
	MaxGroupSize               int `default:"5000" range:"1..100000" help:"The things that one order or routine sends."`
	MaxOrdersPerPlayer         int `default:"256" range:"1..100000" help:"The group orders and routines that a player and their agents have under way."`
	MaxFieldBytes              int `default:"67108864" range:"1048576..1099511627776" help:"The memory of all the maps and flow fields that groups find their way by."`
	MaxDesignsPerPlayer        int `default:"500" range:"1..1000000" help:"The designs that a player and their agents may keep."`
	MaxThingBytesPerPlayer     int `default:"25165824" range:"1024..1099511627776" help:"The size of the things that a player and their agents own."`
	MaxDesignBytesPerPlayer    int `default:"20971520" range:"1024..1099511627776" help:"The memory that the designs of a player and their agents hold."`
}

// Chat bounds what is said. Its rates are an account's, by the wall clock.
type Chat struct {
	MaxLength         int `default:"240" range:"1..4096" help:"The characters in a line."`
	LocalRadiusMeters int `default:"48" range:"1..2048" help:"How far local chat carries."`
	PlayerPerMinute   int `default:"20" range:"1..1000000000" help:"The lines that a player may say a minute."`
	PlayerBurst       int `default:"5" range:"1..1000000000" help:"The lines that a player may say back to back."`
	AgentPerMinute    int `default:"6" range:"1..1000000000" help:"The lines that an agent or a machine may say a minute."`
	AgentBurst        int `default:"2" range:"1..1000000000" help:"The lines that an agent or a machine may say back to back."`

	MachineVoicesPerPlayer int `default:"8" range:"1..1000000" help:"All of a player's machines together may say this many times what one may."`
}

// AccountApi bounds registering and signing in. Its rates are an address's.
type AccountApi struct {
	RegistrationsPerMinute int  `default:"5" range:"1..1000000000" help:"The registrations that an address may try a minute."`
	RegistrationBurst      int  `default:"10" range:"1..1000000000" help:"The registrations that an address may try back to back."`
	FailedSignInsPerMinute int  `default:"10" range:"1..1000000000" help:"The sign-ins that an address may get wrong a minute."`
	FailedSignInBurst      int  `default:"10" range:"1..1000000000" help:"The sign-ins that an address may get wrong back to back."`
	DeviceCodeSeconds      int  `default:"300" range:"1..3600" help:"How long a code for signing in another device lasts."`
	OpenRegistration       bool `default:"true" help:"Lets anyone make an account."`
}

// Transport bounds connections and what crosses them.
type Transport struct {
	MaxMessageBytes           int      `default:"524288" range:"1024..67108864" help:"The size of one message from a client."`
	MaxConnections            int      `default:"20000" range:"1..1000000" help:"The connections open at once."`
	MaxConnectionsPerAddress  int      `default:"64" range:"1..1000000" help:"The connections open at once from one address."`
	ActionsPerSecond          int      `default:"50" range:"1..1000000000" help:"The actions that an account may take a second, however they arrive."`
	ActionBurst               int      `default:"200" range:"1..1000000000" help:"The actions that an account may take back to back. A composite costs one a piece."`
	BusySharePercent          int      `default:"1" range:"1..100" help:"The share of the tick's time that one account's actions may take while ticks are running late."`
	ViewChunksPerSecond       int      `default:"200" range:"1..1000000000" help:"The chunks that a connection is sent a second."`
	ViewBytesPerSecond        int      `default:"28000" range:"1000..1000000000" help:"What keeps one binary view up to date. In a crowd, the far comes coarser and later so as to fit."`
	MaxSentBytesPerSecond     int      `default:"0" range:"0..1099511627776" help:"What the public listener may send in all. Binary views share it out, and the rest waits. 0 is no limit."`
	RegionWakesPerMinute      int      `default:"60" range:"1..1000000000" help:"The sleeping regions that an address may wake a minute."`
	HelloSeconds              int      `default:"10" range:"1..3600" help:"How long a new connection has to say hello."`
	IdleSeconds               int      `default:"60" range:"1..86400" help:"How long a connection may send nothing, not even a pong."`
	MaxQueuedBytes            int      `default:"8388608" range:"16384..1073741824" help:"What may wait to be sent to one slow reader."`
	MaxQueuedBytesPerAddress  int      `default:"33554432" range:"16384..1099511627776" help:"What may wait for all of one address's readers. Over half of it, those that are behind are dropped."`
	MaxQueuedBytesInAll       int      `default:"67108864" range:"16384..1099511627776" help:"The same, for the whole server."`
	WorkMillisecondsPerSecond int      `default:"200" range:"1..1000000" help:"The work that one address may cause off the tick, with HTTP, MCP and large results. Beyond it, answers wait."`
	PreviewsPerMinute         int      `default:"30" range:"1..1000000000" help:"The design previews and pictures of the world that a caller may ask for a minute."`
	PublicHosts               []string `default:"" shape:"host" help:"The host names by which others reach this server."`
	TrustedProxies            []string `default:"" shape:"network" help:"The proxies whose X-Forwarded-For or PROXY protocol is believed. They are never capped or banned."`
	TlsCert                   string   `default:"" shape:"path" help:"A PEM file of the certificate chain to serve HTTPS with. It is read again when it changes."`
	TlsKey                    string   `default:"" shape:"path" help:"A PEM file of its private key."`
	AcmeEmail                 string   `default:"" shape:"email" help:"Gets certificates for PublicHosts from Let's Encrypt, whose terms this accepts. The server must be reached on port 443."`
}

// Mcp is the Model Context Protocol endpoint.
type Mcp struct {
	Enabled        bool `default:"true" help:"Serves /mcp."`
	ReadOnly       bool `default:"false" help:"Offers only the tools that change nothing, and registers nobody."`
	SessionMinutes int  `default:"720" range:"1..525600" help:"How long a session from world_join lasts after its last use."`
	MaxBodyBytes   int  `default:"262144" range:"1024..67108864" help:"The size of one request."`
}

// Backup is the backups that a running server makes by itself.
type Backup struct {
	Folder     string `default:"" shape:"path" help:"Where they go. Empty makes none."`
	EveryHours int    `default:"6" range:"1..8760" help:"The time between two."`
	Keep       int    `default:"8" range:"1..100000" help:"How many of the newest are kept."`
}

// Default returns the settings of a server that was told nothing.
func Default() Config {
	c := Config{World: World{Seed: unchosenSeed}}
	for _, f := range fields {
		if text, ok := f.tag.Lookup("default"); ok && !f.set(&c, text) {
			panic("config: the default of " + f.name() + " is not " + f.allowed())
		}
	}
	return c
}
