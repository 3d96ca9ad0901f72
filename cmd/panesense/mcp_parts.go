package main

import (
	"strings"
	"unicode/utf8"

	"github.com/panesense/panesense/detector/verdict"
)

// resultLimit is how much a client hands its model uncut. Bytes are counted as JSON writes them, which Codex does.
type resultLimit struct{ bytes, lines int }

const largestPart = 200_000

func limitOf(client verdict.Agent) resultLimit {
	if client == verdict.AgentCodex || client == verdict.AgentOpenCode {
		return resultLimit{bytes: 38_000, lines: 1_900} // Codex takes 10,000 tokens of 4 bytes, and OpenCode 2,000 lines
	}
	return resultLimit{largestPart, largestPart}
}

// partsOf cuts a reply that a client would cut itself. Joined, the parts are the reply.
func partsOf(reply string, client verdict.Agent) (parts []string) {
	for {
		end := limitOf(client).reach(reply)
		if parts, reply = append(parts, reply[:end]), reply[end:]; reply == "" {
			return parts
		}
	}
}

// reach is where the first part of a text ends: at a line end, if one is near.
func (l resultLimit) reach(text string) int {
	lineEnd := 0
	for at, char := range text {
		switch l.bytes -= utf8.RuneLen(char); {
		case strings.ContainsRune("\"\\\n\t", char):
			l.bytes--
		case char < ' ':
			l.bytes -= len("u0000")
		}
		if l.bytes < 0 || l.lines == 0 {
			if lineEnd > at/2 {
				return lineEnd
			}
			return at
		}
		if char == '\n' {
			lineEnd, l.lines = at+1, l.lines-1
		}
	}
	return len(text)
}
