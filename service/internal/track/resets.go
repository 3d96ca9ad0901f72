package track

import (
	"strings"
	"time"
	_ "time/tzdata" // the container has no zone files
)

var (
	clockLayouts = []string{"3pm", "3:04pm", "15:04"}
	dateLayouts  = []string{"Jan 2 2006", "Jan 2", "January 2", "2 Jan"}
)

// resetTime reads "5am (UTC)" or "Oct 9, 10:20pm (America/New_York)" as the next such time after the
// frame's. With no zone shown, the frame's own is taken. It is zero for anything else.
func resetTime(shown string, seen time.Time) time.Time {
	// The time shown is cut to the minute, and a frame can be a little late.
	const grace = 2 * time.Minute
	text, zone, zoned := strings.Cut(shown, "(")
	if zoned {
		location, err := time.LoadLocation(strings.Join(strings.Fields(strings.TrimSuffix(zone, ")")), ""))
		if err != nil {
			return time.Time{}
		}
		seen = seen.In(location)
	}
	words := strings.Fields(strings.NewReplacer(",", " ", " at ", " ", " am", "am", " pm", "pm").Replace(strings.ToLower(text)))
	if len(words) == 0 {
		return time.Time{}
	}
	clock, ok := parseAny(clockLayouts, words[len(words)-1])
	if !ok {
		return time.Time{}
	}
	on := func(year int, month time.Month, day int) time.Time {
		return time.Date(year, month, day, clock.Hour(), clock.Minute(), 0, 0, seen.Location())
	}
	day := strings.Join(words[:len(words)-1], " ")
	if date, ok := parseAny(dateLayouts, day); ok {
		if date.Year() != 0 {
			return on(date.Date())
		}
		// A date with no year is the nearest one.
		reset := on(seen.Year()-1, date.Month(), date.Day())
		for reset.Before(seen.AddDate(0, -6, 0)) {
			reset = on(reset.Year()+1, date.Month(), date.Day())
		}
		return reset
	}
	for ahead := range 8 {
		reset := on(seen.Year(), seen.Month(), seen.Day()+ahead)
		named := day == "" || day == "tomorrow" && ahead == 1 ||
			len(day) >= 3 && strings.HasPrefix(strings.ToLower(reset.Weekday().String()), day)
		if named && reset.After(seen.Add(-grace)) {
			return reset
		}
	}
	return time.Time{}
}

func parseAny(layouts []string, text string) (time.Time, bool) {
	for _, layout := range layouts {
		if parsed, err := time.Parse(layout, text); err == nil {
			return parsed, true
		}
	}
	return time.Time{}, false
}
