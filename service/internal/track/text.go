package track

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
)

// LongestText is the most bytes that a record keeps of its prompt, of its response and of its full response.
const LongestText = 1 << 20

const longestFailure = 4 << 10

// addText gives a finished record its prompt and its replies, in the agent's own words if it has reported them.
func (s *step) addText(record *service.Turn) {
	turn := &s.turn
	told := s.reports.about(turn, s.habits)
	s.reports = s.reports.after(told, record.Result)
	if told.prompt != "" {
		record.Prompt = Head(told.prompt, LongestText)
	}
	record.Response, record.ResponseTruncated = turn.response()
	if record.Response != "" {
		record.ResponseSource = service.ResponseFromScreen
	}
	exact := ""
	if told.response != "" && record.Result == service.ResultSuccess {
		exact = told.response
		record.Response = exact
		record.ResponseTruncated = false
		record.ResponseSource = service.ResponseFromAgent
	}
	record.FullResponse, record.FullResponseTruncated = turn.reply.full(exact)
	if record.FullResponseTruncated {
		s.wantsHistory = true
	}
	if len(record.Response) > LongestText {
		record.Response = Tail(record.Response, LongestText)
		record.ResponseTruncated = true
	}
	if len(record.FullResponse) > LongestText {
		record.FullResponse = Tail(record.FullResponse, LongestText)
		record.FullResponseTruncated = true
	}
	if record.FullResponse == record.Response {
		record.FullResponse = record.Response // so that they share their memory
	}
}

// response is the turn's last reply block as drawn. What it returns of a cut one has no gap in the middle.
func (t *openTurn) response() (text string, truncated bool) {
	if !t.view.ResponseTruncated {
		return t.view.Response, false
	}
	last := t.reply.lastBlock()
	if last.text == "" { // it has been shed
		return t.view.Response, true
	}
	return last.text, !last.whole
}

// datedFailure adds resets_at. It is worked out at first sight only: later, "5am" would mean tomorrow.
func (s *step) datedFailure(seen *verdict.Failure) *verdict.Failure {
	if seen == nil {
		return nil
	}
	failure := verdict.Failure{Kind: seen.Kind, Message: Head(seen.Message, longestFailure), Resets: Head(seen.Resets, longestFailure)}
	if s.lastFailure != nil && s.lastFailure.Resets == failure.Resets {
		failure.ResetsAt = s.lastFailure.ResetsAt
	} else {
		failure.ResetsAt = resetTime(failure.Resets, s.At)
	}
	s.lastFailure = &failure
	return s.lastFailure
}

// Head cuts text to its first bytes, at a character's edge if there is one near, into memory of its own.
func Head(text string, size int) string {
	if len(text) <= size {
		return text
	}
	for least := max(0, size-utf8.UTFMax); size > least && !utf8.RuneStart(text[size]); {
		size--
	}
	return strings.Clone(text[:size])
}

// Tail is [Head] for the last bytes.
func Tail(text string, size int) string {
	if len(text) <= size {
		return text
	}
	from := len(text) - size
	for most := min(len(text), from+utf8.UTFMax); from < most && !utf8.RuneStart(text[from]); {
		from++
	}
	return strings.Clone(text[from:])
}
