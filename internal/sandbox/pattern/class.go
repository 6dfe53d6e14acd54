package pattern

// class gives the text of the class of characters that starts at p.
func (m *Matcher) class(p int) string {
	rest := m.Pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.fail("malformed pattern (ends with '%')")
			return rest
		}
		return rest[:2]
	case '[':
		first := 1
		if len(rest) > 1 && rest[1] == '^' {
			first++
		}
		for i := first; i < len(rest); i++ {
			if m.step(1); rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				return rest[:i+1]
			}
		}
		m.fail("malformed pattern (missing ']')")
	}
	return rest[:1]
}

// accepts says whether the subject has a character of the class at s.
func (m *Matcher) accepts(class string, s int) bool {
	if m.step(len(class)); s >= len(m.Subject) {
		return false
	}
	switch c := m.Subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inNamed(class[1], c)
	case '[':
		return inSet(class, c)
	default:
		return class[0] == c
	}
}

func inSet(set string, c byte) bool {
	members, wanted := set[1:len(set)-1], true
	if members[0] == '^' {
		members, wanted = members[1:], false
	}
	for i := 0; i < len(members); i++ {
		found := members[i] == c
		if members[i] == '%' && i+1 == len(members) {
			found = c == ']' // A range took the first half of a %%, so this one escapes the bracket.
		} else if members[i] == '%' {
			i++
			found = inNamed(members[i], c)
		} else if i+2 < len(members) && members[i+1] == '-' {
			found = members[i] <= c && c <= members[i+2]
			i += 2
		}
		if found {
			return wanted
		}
	}
	return !wanted
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }

// inNamed tests a class such as %a, in C's own locale. A name that is no class stands for itself.
func inNamed(name, c byte) bool {
	var in bool
	switch name | 0x20 {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = isLower(c)
	case 'p':
		in = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = isLetter(c) && !isLower(c)
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f'
	case 'z':
		in = c == 0
	default:
		return name == c
	}
	return in == isLower(name)
}
