package components

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// ClosedSet describes one closed set. Names travel; a value outside the set is refused.
type ClosedSet struct {
	Name, About string
	Flags       bool // members add up, and travel joined by ", "
	Members     []Member
}

// Member is one value of a closed set.
type Member struct {
	Name   string
	Number int
}

// Enum is any of this package's closed sets.
type Enum interface {
	~uint8 | ~uint16
	fmt.Stringer
	set() *ClosedSet
}

// ClosedSets lists every closed set, by name.
func ClosedSets() []ClosedSet {
	sets := make([]ClosedSet, len(closedSets))
	for i, s := range closedSets {
		sets[i] = *s
		sets[i].Members = slices.Clone(s.Members)
	}
	return sets
}

// Members lists the named values of a closed set, in order.
func Members[T Enum]() []T {
	var values []T
	for _, m := range T(0).set().Members {
		values = append(values, T(m.Number))
	}
	return values
}

// ParseFold reads a member as people write it: in any letter case, with or without underscores.
func ParseFold[T Enum](name string) (T, error) {
	number, err := T(0).set().parse(name, func(member, given string) bool {
		return strings.EqualFold(member, strings.ReplaceAll(strings.TrimSpace(given), "_", ""))
	})
	return T(number), err
}

func unmarshalMember[T Enum](v *T, text []byte) error {
	number, err := T(0).set().parse(string(text), func(member, given string) bool { return member == given })
	*v = T(number)
	return err
}

func (s *ClosedSet) parse(text string, same func(member, given string) bool) (int, error) {
	if !s.Flags {
		return s.find(text, same)
	}
	sum := 0
	for name := range strings.SplitSeq(text, ",") {
		number, err := s.find(strings.TrimSpace(name), same)
		if err != nil {
			return 0, err
		}
		sum |= number
	}
	return sum, nil
}

func (s *ClosedSet) find(name string, same func(member, given string) bool) (int, error) {
	for _, m := range s.Members {
		if same(m.Name, name) {
			return m.Number, nil
		}
	}
	names := make([]string, len(s.Members))
	for i, m := range s.Members {
		names[i] = m.Name
	}
	return 0, fmt.Errorf("%s is not a member of %s (%s)", Quote(name), s.Name, strings.Join(names, ", "))
}

func (s *ClosedSet) name(number int) (string, bool) {
	for _, m := range s.Members {
		if m.Number == number {
			return m.Name, true
		}
	}
	if !s.Flags {
		return "", false
	}
	var names []string
	for _, m := range s.Members {
		if bits.OnesCount(uint(m.Number)) == 1 && number&m.Number != 0 {
			names = append(names, m.Name)
			number &^= m.Number
		}
	}
	return strings.Join(names, ", "), number == 0
}

func (s *ClosedSet) describe(number int) string {
	if name, ok := s.name(number); ok {
		return name
	}
	return fmt.Sprintf("%s(%d)", s.Name, number)
}

func (s *ClosedSet) marshal(number int) ([]byte, error) {
	name, ok := s.name(number)
	if !ok {
		return nil, fmt.Errorf("%d is not a member of %s", number, s.Name)
	}
	return []byte(name), nil
}

// Has reports whether p holds every permission in want.
func (v Permission) Has(want Permission) bool { return v&want == want }

// Has reports whether v includes all of want.
func (v AgentAbility) Has(want AgentAbility) bool { return v&want == want }
