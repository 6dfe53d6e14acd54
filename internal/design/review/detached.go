package review

import "slices"

// detachment reports each group of parts that holds together, other than the one that the design stands on.
func (in *inspection) detachment() {
	groups := in.groups()
	if !in.spend(0) {
		return
	}
	// Where several are equally low, the design is the largest of them.
	bottom, base := in.lowest().Bounds.Min.Y, -1
	isLowest := func(p *part) bool { return p.Bounds.Min.Y <= bottom+slack }
	for i, group := range groups {
		if slices.ContainsFunc(group, isLowest) && (base < 0 || len(group) > len(groups[base])) {
			base = i
		}
	}
	anchor := groups[base][slices.IndexFunc(groups[base], isLowest)]
	for _, group := range slices.Delete(groups, base, base+1) {
		in.report(detached, group,
			"Nothing joins %s to the lowest part, %v. Close the gap to %v m or less, or add a part that spans it.",
			named(group), anchor, touchMeters)
	}
}

// groups sorts the parts into those that hold together.
func (in *inspection) groups() (groups [][]*part) {
	loose := make([]*part, len(in.parts))
	for i := range in.parts {
		loose[i] = &in.parts[i]
	}
	for len(loose) > 0 {
		group := []*part{loose[0]}
		loose = loose[1:]
		for i := 0; i < len(group); i++ {
			loose = slices.DeleteFunc(loose, func(p *part) bool {
				joined := in.touch(group[i], p)
				if joined {
					group = append(group, p)
				}
				return joined
			})
		}
		groups = append(groups, group)
	}
	return groups
}

func (in *inspection) touch(a, b *part) bool {
	const reach = touchMeters + slack
	if !a.Bounds.Near(&b.Bounds, reach) {
		return false
	}
	for i := 0; i < len(a.lumps) && in.spend(1); i++ {
		if !a.lumps[i].bounds.Near(&b.Bounds, reach) {
			continue
		}
		for j := range b.lumps {
			if in.near(&a.lumps[i], &b.lumps[j], reach) {
				return true
			}
		}
	}
	return false
}
