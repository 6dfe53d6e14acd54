package wire

// Travel takes the caller's character to a linked realm. Its result has an [Onward].
type Travel struct {
	Realm string
}

func (*Travel) ActionName() string { return "travel" }

// Onward is the way to a character that is in another realm. That realm's Hello takes the Ticket, once.
type Onward struct {
	Realm  string `json:",omitzero"`
	URL    string `json:"Url,omitzero"`
	Ticket string `json:",omitzero"`
}

// Realms is the answer of /realms. A lone world has no name, and lists none.
type Realms struct {
	Here string `json:"realm"`
	// Linked is false while this realm cannot reach the registry. The list is then as it was last heard.
	Linked bool    `json:"linked"`
	Realms []Realm `json:"realms"`
}

// Realm is one of the linked realms, with its address and its load.
type Realm struct {
	Name      string  `json:"name"`
	Title     string  `json:"title"` // its World.Name
	URL       string  `json:"url"`
	Ruleset   string  `json:"ruleset"`
	Players   int     `json:"players"`
	TickP99Ms float64 `json:"tickP99Ms"`
	Up        bool    `json:"up"`
}

// ErrNotLinked refuses what only a linked realm can do.
var ErrNotLinked = Refuse(Conflict, "This world is linked to no other realm: it has no Cluster settings.")
