package stdlib

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/throng/throng/internal/sandbox/vm"
)

// The conversions of C's strftime in the "C" locale: those made of others, and those that Go has a layout for.
var (
	compounds = map[byte]string{
		'c': "%a %b %e %H:%M:%S %Y", 'D': "%m/%d/%y", 'x': "%m/%d/%y", 'F': "%Y-%m-%d", 'n': "\n", 't': "\t",
	}
	layouts = map[byte]string{
		'a': "Mon", 'A': "Monday", 'b': "Jan", 'h': "Jan", 'B': "January", 'd': "02", 'e': "_2", 'H': "15", 'I': "03",
		'j': "002", 'm': "01", 'M': "04", 'p': "PM", 'P': "pm", 'r': "03:04:05 PM", 'R': "15:04", 'S': "05",
		'T': "15:04:05", 'X': "15:04:05", 'z': "-0700", 'Z': "MST", '%': "%",
	}
)

func strftime(text *vm.Buffer, format string, at time.Time) {
	const conversionInstructions = 8
	for {
		plain, rest, _ := strings.Cut(format, "%")
		if rest == "" {
			text.Add(format)
			return
		}
		text.Add(plain)
		text.Thread.Spend(conversionInstructions)
		if compound, ok := compounds[rest[0]]; ok {
			strftime(text, compound, at)
		} else {
			text.Add(convert(rest[0], at))
		}
		format = rest[1:]
	}
}

// convert gives back a conversion that it does not know, as the GNU C library does.
func convert(letter byte, at time.Time) string {
	if layout, ok := layouts[letter]; ok {
		return at.Format(layout)
	}
	inCentury := func(year int) int { return (year%100 + 100) % 100 }
	twoDigits := func(n int) string { return fmt.Sprintf("%02d", n) }
	sinceSunday, sinceMonday := int(at.Weekday()), (int(at.Weekday())+6)%7
	isoYear, isoWeek := at.ISOWeek()
	switch letter {
	case 'C':
		return strconv.Itoa((at.Year() - inCentury(at.Year())) / 100)
	case 'g':
		return twoDigits(inCentury(isoYear))
	case 'G':
		return strconv.Itoa(isoYear)
	case 'k':
		return fmt.Sprintf("%2d", at.Hour())
	case 'l':
		return fmt.Sprintf("%2d", (at.Hour()+11)%12+1)
	case 's':
		return strconv.FormatInt(at.Unix(), 10)
	case 'u':
		return strconv.Itoa(sinceMonday + 1)
	case 'U':
		return twoDigits((at.YearDay() + 6 - sinceSunday) / 7)
	case 'V':
		return twoDigits(isoWeek)
	case 'w':
		return strconv.Itoa(sinceSunday)
	case 'W':
		return twoDigits((at.YearDay() + 6 - sinceMonday) / 7)
	case 'y':
		return twoDigits(inCentury(at.Year()))
	case 'Y':
		return strconv.Itoa(at.Year())
	}
	return string([]byte{'%', letter})
}
