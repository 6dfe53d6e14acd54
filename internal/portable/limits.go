package portable

// The versions that this release writes, and the newest that it reads.
const (
	CharacterFormatVersion  = 1
	CollectionFormatVersion = 1
	ExtensionFormatVersion  = 1
	SnapshotFormatVersion   = 1
	FileFormatVersion       = 2
	RegistryProtocolVersion = 1
	RelayProtocolVersion    = 1
)

// CheckVersion refuses a version of some format that this release does not read.
func CheckVersion(what string, found, newest uint64) error {
	switch {
	case found > newest:
		return NewerVersion.Because("%s has format %d, and this release reads up to %d", what, found, newest)
	case found == 0:
		return Malformed.Because("%s has no format version", what)
	}
	return nil
}

// Limit is a named figure that no character may be over. A realm's own limits are usually lower.
type Limit struct {
	Name  string
	Value int
	About string
}

var limits []Limit

func limit(name string, value int, about string) Limit {
	limits = append(limits, Limit{name, value, about})
	return Limit{name, value, about}
}

// Limits lists every limit of the format.
func Limits() []Limit { return limits }

// The limits. A count is over the whole character.
var (
	MaxFileBytes       = limit("MaxFileBytes", 16<<20, "a packed file")
	MaxCompressedBytes = limit("MaxCompressedBytes", 8<<20, "a snapshot, compressed")
	MaxCanonicalBytes  = limit("MaxCanonicalBytes", 16<<20, "a snapshot, decompressed")
	MaxNesting         = limit("MaxNesting", 64, "the depth of its JSON")
	MaxRevision        = limit("MaxRevision", 1<<31-1, "a revision's number")
	MaxAncestors       = limit("MaxAncestors", 4096, "the earlier revisions that a file or a store has hashes of")
	MaxHealth          = limit("MaxHealth", 1_000_000, "the health of a body")
	MaxItems           = limit("MaxItems", 65_536, "stacks, those of pets among them")
	MaxSlots           = limit("MaxSlots", 1024, "slots in one container")
	MaxPets            = limit("MaxPets", 1024, "pets")
	MaxFiles           = limit("MaxFiles", 65_536, "files and folders of all pets")
	MaxPetFileBytes    = limit("MaxPetFileBytes", 1<<20, "one file of a pet")
	MaxMemories        = limit("MaxMemories", 65_536, "keys in the memories of all pets")
	MaxMemoryKeyBytes  = limit("MaxMemoryKeyBytes", 1024, "one such key")
	MaxMemoryBytes     = limit("MaxMemoryBytes", 65_536, "one such value")
	MaxDesigns         = limit("MaxDesigns", 4096, "designs")
	MaxDesignBytes     = limit("MaxDesignBytes", 2<<20, "one design's definition")
	MaxIncludes        = limit("MaxIncludes", 65_536, "includes of all designs")
	MaxExtensions      = limit("MaxExtensions", 64, "extensions")
	MaxExtensionBytes  = limit("MaxExtensionBytes", 1<<20, "one extension's payload")
	MaxWordBytes       = limit("MaxWordBytes", 128, "a namespace, a content id, a collection's kind or a module's version")
	MaxCollections     = limit("MaxCollections", 64, "collections of one profile")
	MaxCollectionIDs   = limit("MaxCollectionIds", 1_000_000, "ids in one collection")
)

// Check refuses a figure that is over the limit.
func (l Limit) Check(figure int) error {
	if figure > l.Value {
		return l.Exceeded()
	}
	return nil
}

// Exceeded is the refusal of something that is over the limit.
func (l Limit) Exceeded() error {
	return OverLimit.Because("it is over %s (%d), the limit on %s", l.Name, l.Value, l.About)
}
