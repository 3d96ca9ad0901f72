package shown

import (
	"html"
	"regexp"
	"strings"
	"unicode"
)

// The most characters that a renderer draws for a bit of Markdown.
const (
	bulletSlack = 1
	numberSlack = 8 // a nested list counts in letters, or in Roman numerals
	tableGrowth = 6 // borders, or each heading repeated for each row in a narrow pane
)

// The characters that a renderer draws as often as the pane's width asks: before each row of a quotation, and as a rule.
const (
	quoteMarks = ">▎│"
	ruleMarks  = "─━—"
)

// visibleWhenRendered is what counts when a text is compared with its rendering.
func visibleWhenRendered(text string) func(rune) bool {
	var ignored string
	for line := range strings.Lines(text) {
		if strings.HasPrefix(strings.TrimLeft(line, " \t-*+.)0123456789"), ">") && !strings.Contains(ignored, quoteMarks) {
			ignored += quoteMarks
		}
		if isBareMarks(strings.Trim(line, "> \t\n")) && !strings.Contains(ignored, ruleMarks) {
			ignored += ruleMarks
		}
	}
	return func(char rune) bool { return isVisible(char) && !strings.ContainsRune(ignored, char) }
}

// isBareMarks reports a line that may be all structure: a rule, a heading's underline, or an empty item or heading.
func isBareMarks(line string) bool { return line != "" && strings.Trim(line, "-*+_=# \t") == "" }

// rendered is a text that may be drawn as Markdown or as it is. Only the characters that keeps accepts count.
func rendered(text string, keeps func(rune) bool) pattern {
	var p pattern
	inTable, paired := false, pairedMarks(text)
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		isTableRow := strings.HasPrefix(line, "|")
		switch {
		case isTableRow && inTable:
			p[len(p)-1].slack += tableGrowth * len(line)
		case isTableRow: // cells wrap side by side, so their words come in another order
			p = append(p, token{slack: tableGrowth * len(line)})
		case isFence(line):
			p = p.appendOptional(line, keeps)
		default:
			p = p.appendLine(line, paired, keeps)
		}
		inTable = isTableRow
	}
	return p
}

func isFence(line string) bool {
	return (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// appendLine takes a line's marks of structure first, and then its words.
func (p pattern) appendLine(line, paired string, keeps func(rune) bool) pattern {
	for line != "" {
		mark, rest, _ := strings.Cut(line, " ")
		switch {
		case mark[0] == '>':
			rest = line[1:]
		case mark == "-" || mark == "*" || mark == "+":
			if keeps('-') {
				p = append(p, token{slack: bulletSlack})
			}
		case isBareMarks(line), strings.Trim(mark, "#") == "":
			p = p.appendOptional(mark, keeps)
		case isListNumber(mark) && rest != "":
			p = append(p, token{slack: max(numberSlack, len(mark))})
		default:
			return p.appendWords(line, paired, keeps)
		}
		line = strings.TrimLeft(rest, " ")
	}
	return p
}

func isListNumber(mark string) bool {
	digits := strings.TrimRight(mark, ".)")
	return len(digits) == len(mark)-1 && digits != "" && !strings.ContainsFunc(digits, func(char rune) bool { return !unicode.IsDigit(char) })
}

// pairedMarks is the marks of emphasis and code of which the text has a pair. One can span lines.
func pairedMarks(text string) (paired string) {
	for _, mark := range []string{"`", "*", "_", "~"} {
		if strings.Count(text, mark) > 1 {
			paired += mark
		}
	}
	return paired
}

// replaced is an entity, which a renderer can draw as its character, or an address in angle brackets, which it can draw twice.
var replaced = regexp.MustCompile(`&#?\w+;|<\w+://[^\s<>]+>`)

func (p pattern) appendWords(line, paired string, keeps func(rune) bool) pattern {
	from := 0
	for _, at := range replaced.FindAllStringIndex(line, -1) {
		p = p.appendMarked(line[from:at[0]], paired, keeps)
		from = at[1]
		switch piece := line[at[0]:at[1]]; piece[0] {
		case '&':
			p = p.appendOptional(piece+html.UnescapeString(piece), keeps)
		default:
			p = p.appendOptional(piece+"("+piece+")", keeps)
		}
	}
	return p.appendMarked(line[from:], paired, keeps)
}

// appendMarked lets the paired marks go, and escapes, a link's target and a heading's closing marks.
func (p pattern) appendMarked(line, paired string, keeps func(rune) bool) pattern {
	optional, closing := make([]bool, len(line)), len(strings.TrimRight(line, "#"))
	for at := 0; at < len(line); at++ {
		switch rest := line[at:]; {
		case strings.IndexByte(paired, rest[0]) >= 0, at >= closing && strings.HasSuffix(line[:closing], " "):
			optional[at] = true
		case rest[0] == '\\':
			optional[at] = len(rest) == 1 || unicode.In(rune(rest[1]), unicode.P, unicode.S)
		case rest[0] == '[', strings.HasPrefix(rest, "!["):
			optional[at] = strings.Contains(line, "](")
		case strings.HasPrefix(rest, "]("):
			for end := at + strings.IndexByte(rest, ')'); at <= end; at++ {
				optional[at] = true
			}
		}
	}
	return p.appendText(line, keeps, func(at int) bool { return optional[at] })
}
