package portable

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"maps"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/throng/throng/components"
	"github.com/throng/throng/internal/goods"
	"github.com/throng/throng/internal/sandbox"
)

// checker keeps the first thing that is wrong with a character whose sets are sorted.
type checker struct {
	err     error
	pets    map[PetID]bool
	designs map[Ref]bool
}

func (k *checker) note(errs ...error) { k.err = cmp.Or(k.err, cmp.Or(errs...)) }

func (k *checker) unless(ok bool, fault Fault, format string, figures ...any) {
	if !ok && k.err == nil {
		k.err = fault.Because(format, figures...)
	}
}

func (k *checker) word(kind components.Word, text string) {
	err := kind.Check(text)
	k.unless(err == nil, Malformed, "%v", err)
}

// name takes one in which nothing can be seen: a realm gives no such name, but a character that has one must open.
func (k *checker) name(text string) {
	length := utf8.RuneCountInString(text)
	k.unless(length > 0, Malformed, "a name needs at least one visible character")
	k.unless(length <= components.MaxNameLength, Malformed, "a name of %d characters is over MaxNameLength (%d)", length,
		components.MaxNameLength)
	k.unless(components.OneLine(text) == text, Malformed, "the name %.64q has control characters or stray spaces", text)
}

func (c *Character) check() error {
	k := checker{pets: map[PetID]bool{}, designs: map[Ref]bool{}}
	k.note(CheckVersion("the character", c.FormatVersion, CharacterFormatVersion), c.ID.check(),
		MaxItems.Check(len(c.Items)), MaxPets.Check(len(c.Pets)), MaxDesigns.Check(len(c.Designs)),
		MaxExtensions.Check(len(c.Extensions)))
	k.name(c.Name)
	k.word(components.EntityType, c.Ruleset)
	for _, d := range c.Designs {
		k.designs[d.Key] = true
	}
	k.ref(c.Looks)
	k.health(c.Health)
	var files, memories, includes int
	for i := range c.Pets {
		files, memories = files+len(c.Pets[i].Files), memories+len(c.Pets[i].Memory)
		k.pet(&c.Pets[i])
	}
	k.items(c.Items)
	for i := range c.Designs {
		includes += len(c.Designs[i].Includes)
		k.design(&c.Designs[i])
	}
	k.note(MaxFiles.Check(files), MaxMemories.Check(memories), MaxIncludes.Check(includes))
	for _, namespace := range slices.Sorted(maps.Keys(c.Extensions)) {
		k.extension(namespace, c.Extensions[namespace])
	}
	return k.err
}

func (k *checker) health(health float64) {
	k.unless(!math.Signbit(health), Malformed, "a health of %v is negative", health)
	if health > float64(MaxHealth.Value) {
		k.note(MaxHealth.Exceeded())
	}
}

func (k *checker) ref(r Ref) {
	if r.Carried() {
		k.unless(k.designs[r], Malformed, "it names the design %.80q, and does not carry it", r)
		return
	}
	_, err := ParseContentID(string(r))
	k.note(err)
}

func (k *checker) pet(p *Pet) {
	k.note(p.ID.check())
	k.unless(!k.pets[p.ID], BrokenContainer, "two pets have the id %v", p.ID)
	k.pets[p.ID] = true
	k.name(p.Name)
	k.word(components.EntityType, p.Brain)
	k.health(p.Health)
	for i, f := range p.Files {
		_, err := sandbox.ParsePath(f.Path)
		k.unless(err == nil, Malformed, "%v", err)
		k.unless(i == 0 || p.Files[i-1].Path != f.Path, Malformed, "a pet has two files at %.64q", f.Path)
		k.unless(!f.Folder || len(f.Data) == 0, Malformed, "the folder %.64q has data", f.Path)
		k.note(MaxPetFileBytes.Check(len(f.Data)))
	}
	for i, m := range p.Memory {
		k.unless(i == 0 || !bytes.Equal(p.Memory[i-1].Key, m.Key), Malformed, "a pet has two memories of %.64q", m.Key)
		k.note(MaxMemoryKeyBytes.Check(len(m.Key)), MaxMemoryBytes.Check(len(m.Value)))
	}
}

// items holds the container tree: every container is a pet of the character's, and each place and id is used once.
func (k *checker) items(items []Item) {
	ids, names := map[ItemID]bool{}, map[string]bool{}
	for i, item := range items {
		if i > 0 && items[i-1].Container != item.Container {
			names = map[string]bool{}
		}
		k.note(item.ID.check())
		err := goods.CheckName(item.Name)
		k.unless(err == nil, Malformed, "%v", err)
		k.unless(item.Count > 0, Malformed, "the item %v has a count of %d", item.ID, item.Count)
		k.unless(item.Count <= components.MaxStackCount, OverLimit, "the item %v is over MaxStackCount (%d)", item.ID,
			components.MaxStackCount)
		k.unless(item.Slot >= 0, BrokenContainer, "the item %v is in slot %d", item.ID, item.Slot)
		if item.Slot >= MaxSlots.Value {
			k.note(MaxSlots.Exceeded())
		}
		k.unless(item.Container.IsZero() || k.pets[item.Container], BrokenContainer,
			"the item %v is in %v, which is not one of the character's pets", item.ID, item.Container)
		k.unless(len(names) == 0 || items[i-1].Slot != item.Slot, BrokenContainer,
			"two items are in slot %d of one container", item.Slot)
		k.unless(!ids[item.ID], BrokenContainer, "two items have the id %v", item.ID)
		k.unless(!names[item.Name], BrokenContainer, "one container has two stacks of %.64q", item.Name)
		ids[item.ID], names[item.Name] = true, true
	}
}

func (k *checker) design(d *Design) {
	k.name(d.Name)
	k.unless(d.Author.IsZero() || k.pets[d.Author] &&
		!d.Borrowed, Malformed, "the author of the design %.64q is not one of the character's pets", d.Name)
	for _, include := range d.Includes {
		k.ref(include.Design)
		k.note(MaxWordBytes.Check(len(include.Tag)))
	}
}

func (k *checker) extension(namespace string, e Extension) {
	k.note(checkWord(namespace, extensionPattern, "the namespace of an extension, such as mod:weather"),
		CheckVersion("the extension "+components.Quote(namespace), e.FormatVersion, ExtensionFormatVersion),
		checkWord(e.ModuleVersion, versionPattern, "the version of a module"), MaxExtensionBytes.Check(len(e.Payload)))
	k.unless(sha256.Sum256(e.Payload) == e.ContentHash, HashMismatch,
		"the payload of the extension %.64q does not match its hash", namespace)
}
