package shown

import (
	"strings"
	"unicode"
)

// The most characters that a renderer draws for a bit of Markdown.
const (
	bulletSlack = 1
	numberSlack = 8 // a nested list counts in letters, or in Roman numerals
	tableGrowth = 6 // borders, or each heading repeated for each row in a narrow pane
)

// rendered is a text that may be drawn as Markdown or as it is. Only the characters that keeps accepts count.
func rendered(text string, keeps func(rune) bool) pattern {
	var p pattern
	inTable := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		isTableRow := strings.HasPrefix(line, "|")
		switch {
		case isTableRow && inTable:
			p[len(p)-1].slack += tableGrowth * len(line)
		case isTableRow: // cells wrap side by side, so their words come in another order
			p = append(p, token{slack: tableGrowth * len(line)})
		case isFence(line):
			p = p.appendText(line, keeps, func(int) bool { return true })
		default:
			p = p.appendLine(line, keeps)
		}
		inTable = isTableRow
	}
	return p
}

func isFence(line string) bool {
	return (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// appendLine takes a line's marks of structure first, and then its words.
func (p pattern) appendLine(line string, keeps func(rune) bool) pattern {
	for {
		mark, rest, spaced := strings.Cut(line, " ")
		switch {
		case !spaced:
			return p.appendWords(line, keeps)
		case mark == "-" || mark == "*" || mark == "+" || mark == ">":
			if keeps('-') {
				p = append(p, token{slack: bulletSlack})
			}
		case strings.Trim(mark, "#") == "":
			p = p.appendText(mark, keeps, func(int) bool { return true })
		case isListNumber(mark):
			p = append(p, token{slack: max(numberSlack, len(mark))})
		default:
			return p.appendWords(line, keeps)
		}
		line = strings.TrimLeft(rest, " ")
	}
}

func isListNumber(mark string) bool {
	digits := strings.TrimRight(mark, ".)")
	return len(digits) == len(mark)-1 && digits != "" && !strings.ContainsFunc(digits, func(char rune) bool { return !unicode.IsDigit(char) })
}

// appendWords lets a link's target go, and the marks of emphasis and code, which come in pairs.
func (p pattern) appendWords(line string, keeps func(rune) bool) pattern {
	optional := make([]bool, len(line))
	for _, mark := range []byte("`*_~") {
		for at, paired := 0, strings.Count(line, string(mark)) > 1; paired && at < len(line); at++ {
			optional[at] = optional[at] || line[at] == mark
		}
	}
	for at := 0; at < len(line); at++ {
		switch rest := line[at:]; {
		case len(rest) > 1 && rest[0] == '\\' && unicode.In(rune(rest[1]), unicode.P, unicode.S):
			optional[at] = true
		case rest[0] == '[':
			optional[at] = strings.Contains(line, "](")
		case strings.HasPrefix(rest, "]("):
			for end := at + strings.IndexByte(rest, ')'); at <= end; at++ {
				optional[at] = true
			}
		}
	}
	return p.appendText(line, keeps, func(at int) bool { return optional[at] })
}
