package main

type set struct {
	name, prefix, about string
	members             string // numbered from 0 unless written Name=number
	flags, lowerCase    bool
}

// table is the one place where the closed sets are written. A set only ever grows at its end.
var table = []set{
	{name: "AccessSubject", prefix: "Access", about: "what an access change is about.", members: "Entity Land"},
	{name: "AccessSubjectKind", prefix: "AccessKind", about: "what an agent's access change is about.",
		members: "Entity Land"},
	{name: "AffordanceAudience", prefix: "Audience", about: "which kind of client should offer a verb.", flags: true,
		members: "None=0 Play=1 Authoring=2 Everything=3"},
	{name: "AgentAbility", prefix: "May", about: "what its player allows an agent that thinks with a model.", flags: true,
		members: "None=0 Walk=1 Gather=2 Trade=4 Build=8 Command=16 Give=32 Share=64 Demolish=128 Program=256 Plugins=512"},
	{name: "AgentState", prefix: "Agent", about: "an agent's present activity.",
		members: "Idle Thinking Moving Waiting Failed"},
	{name: "AgentTrigger", prefix: "Trigger", about: "the cause of an agent's thought.",
		members: "Created Timer Arrived Blocked ActionsFinished Spoken Used Reprogrammed Restarted Asked Approached"},
	{name: "AssetMaterial", prefix: "Material", about: "what a part is made of.",
		members: `Wood DarkWood Stone Brick Concrete Plaster Metal DarkMetal Gold Glass Cloth Leather Skin Plastic Thatch
			RoofTile Asphalt Gravel Dirt Sand Snow Grass ForestGrass Leaves Water Light`},
	{name: "BiomeType", prefix: "Biome", about: "the kind of country at a point.",
		members: "Ocean Beach Grassland Forest Desert Wetland Mountain Snow"},
	{name: "BlockReason", prefix: "Block", about: "what stopped a walker.",
		members: "None Solid Slope Water ClosedLand WorldEdge"},
	{name: "ChatScope", prefix: "Chat", about: "the reach of a line of chat.", members: "Public Local Direct Group"},
	{name: "ClaimRefusal", prefix: "Claim", about: "why land was not granted.",
		members: "None Anonymous Empty TooLarge AlreadyClaimed LimitReached OutOfBounds Occupied"},
	{name: "DesignSaveOutcome", prefix: "Design", about: "the effect of saving or deleting a design.", lowerCase: true,
		members: "Created Replaced Revised Forked Unchanged Deleted"},
	{name: "DesignSeverity", prefix: "Severity", about: "the weight of a review's finding.",
		members: "Note Warning Fault"},
	{name: "FileSystemError", prefix: "File", about: "the failure of a call on a machine's files.",
		members: "None InvalidPath NotFound AlreadyExists NotADirectory IsADirectory NotEmpty TooLarge TooManyFiles " +
			"DiskFull"},
	{name: "GroupRole", prefix: "Role", about: "a player's rank in a group of players.",
		members: "None Member Admin Owner"},
	{name: "InputFieldKind", prefix: "Input", about: "the control that a client draws for a field.",
		members: "Text Number Position Entity Owner Design Item Permissions"},
	{name: "LuaProcessState", prefix: "Process", about: "the state of a Lua process.",
		members: "Running Waiting Finished Failed Stopped"},
	{name: "MotionChannel", prefix: "Channel", about: "the number of a part that a motion drives.",
		members: "OffsetX OffsetY OffsetZ RotationX RotationY RotationZ"},
	{name: "MotionKind", prefix: "Motion", about: "how a part's motion repeats.", members: "Spin Swing"},
	{name: "NaturalObjectKind", prefix: "Natural", about: "a kind of thing that grows from the seed.",
		members: "Tree Rock Bush Spring"},
	{name: "OwnerKind", prefix: "Owner", about: "the first half of an owner's identity.",
		members: "World Player Agent Group"},
	{name: "Permission", prefix: "Permit", about: "a set of rights over a thing or a claim.", flags: true,
		members: "None=0 Inspect=1 Use=2 Build=4 Modify=8 Destroy=16 Program=32 Transfer=64 Control=128 Handle=256 All=511"},
	{name: "PersistenceClass", prefix: "Persistence", about: "how a thing is stored and removed.",
		members: "Aggregatable Persistent Critical"},
	{name: "PrimitiveShape", prefix: "Shape", about: "the form of a part.",
		members: "Cube BeveledCube Sphere Cylinder Cone Capsule Wedge Pyramid Torus Plane Ribbon"},
	{name: "ReadoutKind", prefix: "Readout", about: "the look of a readout.", members: "Bar Number Text"},
	{name: "ReadoutSource", prefix: "Source", about: "the origin of a readout's number.",
		members: "Given Health Energy Growth Water"},
	{name: "RefusalKind", prefix: "Refusal", about: "a refusal that each door finishes in its own words.",
		members: "None IsNatural IsBuilt"},
	{name: "RegionState", prefix: "Region", about: "whether a region is on disk, in memory or being stepped.",
		members: "Unloaded Dormant Active"},
	{name: "RegionTransition", prefix: "Transition", about: "the cause of a region's change of state.",
		members: "Startup Watched Unwatched EventDue Touched Idle Evicted"},
	{name: "RouteSeverity", prefix: "Route", about: "the weight of a survey's finding.", members: "Note Warning Blocker"},
	{name: "ScriptError", prefix: "Script", about: "the failure of a script.",
		members: "None NoComputer NotFound TooLarge TooManyProcesses Syntax Runtime InstructionLimit MemoryLimit " +
			"TimeLimit Unpowered"},
	{name: "SimulationEventType", prefix: "Scheduled", about: "a kind of scheduled work.",
		members: "ScheduledAction AgentThink ScriptTimer EnergyBoundary GrowthComplete PromptExpired RegionIdle"},
	{name: "SimulationSpeed", prefix: "Speed", about: "the number of ticks in one pass of the loop.",
		members: "Paused=0 Normal=1 Fast=10 Faster=100 Fastest=1000"},
	{name: "Species", prefix: "Species", about: "what can be planted. A tree's number is its variant.",
		members: "Oak Pine Birch Palm Willow Cactus Bush"},
	{name: "StartingCatalogue", prefix: "Catalogue", about: "which shipped designs a world starts with.",
		members: "Minimal Full"},
	{name: "TerrainMode", prefix: "Terrain", about: "a way of shaping the ground.",
		members: "Level Raise Lower Smooth Restore"},
	{name: "WorldEventKind", prefix: "Event", about: "a kind of entry in the world's history.",
		members: `WorldCreated PlayerJoined DesignCreated EntityBuilt EntityDemolished NaturalRemoved LandClaimed LandReleased
			AccessChanged OwnerChanged AgentCreated AgentRemoved ScriptFailed CharacterArrived CharacterLeft Moderated
			EntityReturned EntityMoved EntityUpgraded DeedUndone TerrainShaped NaturalPlanted GroupChanged
			ItemsHandled EntityRenamed EntityProgrammed`},
}
