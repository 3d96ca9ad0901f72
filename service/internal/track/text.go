package track

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/internal/shown"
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
	record.FullResponseRendered = exact != "" && record.FullResponse != exact
	if record.FullResponseTruncated {
		s.wantsHistory = true
	}
	// A hook, too, has only the rest of a reply that was resumed. There a first part is known by its open end.
	if above, isAdjacent := turn.reply.rowAboveLastBlock(); s.habits.Resumes && isAdjacent && !turn.isWoken && (exact == "" || !endsASentence(above) && !strings.Contains(shown.Words(exact), shown.Words(above))) {
		record.ResponseTruncated = record.Response != ""
	}
	if turn.wasResized && (turn.view.ResponseTruncated || s.WithHistory) && exact == "" {
		record.ResponseTruncated = record.Response != ""
	}
	record.FullResponseTruncated = record.FullResponseTruncated || turn.wasResized && (s.WithHistory || !showsStart(&turn.view))
	boundReplies(record)
}

func endsASentence(row string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(row))
	return strings.ContainsRune(".:!?…。", last)
}

func boundReplies(turn *service.Turn) {
	turn.ResponseTruncated = turn.ResponseTruncated || len(turn.Response) > LongestText
	turn.FullResponseTruncated = turn.FullResponseTruncated || len(turn.FullResponse) > LongestText
	turn.Response, turn.FullResponse = Tail(turn.Response, LongestText), Tail(turn.FullResponse, LongestText)
	if turn.FullResponse == turn.Response {
		turn.FullResponse = turn.Response // so that they share their memory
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

// datedFailure adds resets_at. "5am" is the first after the message was written, so it needs that time, which is zero
// for a message that was there before anyone looked.
func (s *step) datedFailure(seen *verdict.Failure, writtenAt time.Time) *verdict.Failure {
	if seen == nil {
		return nil
	}
	failure := verdict.Failure{Kind: seen.Kind, Message: Head(seen.Message, longestFailure), Resets: Head(seen.Resets, longestFailure)}
	if s.lastFailure != nil && s.lastFailure.Resets == failure.Resets {
		failure.ResetsAt = s.lastFailure.ResetsAt
	}
	switch {
	case !failure.ResetsAt.IsZero():
	case !writtenAt.IsZero():
		failure.ResetsAt = resetTime(failure.Resets, writtenAt.In(s.At.Location()))
	default: // a date means the same whenever it was written
		if at := resetTime(failure.Resets, s.At); at.Equal(resetTime(failure.Resets, s.At.AddDate(0, 0, -8))) {
			failure.ResetsAt = at
		}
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
