package service

import (
	"slices"
	"strings"

	"github.com/panesense/panesense/detector"
)

// follow reads a frame that shows the end of the transcript.
func (a *advance) follow() {
	frame := turnsOf(a.seen)
	verbsChanged := a.noteEndVerbs(frame)
	if !a.hasBaseline {
		a.takeBaseline(frame)
	} else {
		// A queued message can pass for one that has joined the running turn, so until it has an answer it is
		// judged anew on every frame.
		a.known, a.running.joined = a.known[:len(a.known)-a.running.joined], 0
		placing := align(a.known, a.running.placed, frame)
		if a.followRollback(placing, frame) {
			return
		}
		if placing.shift == 0 && verbsChanged && a.lastPromptWasTypedAgain() {
			placing.shift = 1
		}
		a.followTurns(placing, frame)
	}
	a.claimSilentCommand()
	a.conclude(frame)
}

// noteEndVerbs reports whether they differ from the last frame's. On a screen full of one repeated turn,
// nothing else shows a further repeat.
func (a *advance) noteEndVerbs(frame []detector.SeenTurn) (changed bool) {
	for i, before := range a.endVerbs {
		if a.endVerbs[i] = 0; i < len(frame) {
			a.endVerbs[i] = frame[len(frame)-1-i].EndVerb
		}
		changed = changed || before != 0 && a.endVerbs[i] != 0 && before != a.endVerbs[i]
	}
	return changed
}

func (a *advance) lastPromptWasTypedAgain() bool {
	return a.running.ID == "" && a.typed != "" && a.seen.BoxText == "" && len(a.known) > 0 &&
		a.known[len(a.known)-1].prompt == promptKey(a.typed)
}

// takeBaseline accepts a transcript as it stands. Only a turn that is still running gets a record.
func (a *advance) takeBaseline(frame []detector.SeenTurn) {
	a.known, a.hasBaseline, a.running.joined = make([]knownTurn, len(frame)), true, 0
	for i := range frame {
		a.known[i] = knownTurn{counted: true}.seeing(&frame[i])
	}
	if a.running.untraced {
		a.finish(ResultCommand)
	}
	if len(frame) == 0 || frame[len(frame)-1].Banner {
		return
	}
	if a.running.ID != "" || a.phase() == detector.PhaseActive {
		a.known[len(frame)-1].counted = false
		a.begin(&frame[len(frame)-1])
	}
}

// followTurns brings the last known turn up to date, and begins each one that is new.
func (a *advance) followTurns(placing alignment, frame []detector.SeenTurn) {
	a.known = slices.Clone(a.known)
	firstNew := len(frame) - placing.shift
	if placing.unrelated && a.isRedrawn(&frame[firstNew]) {
		placing, firstNew = alignment{}, len(frame)
		a.known[len(a.known)-1].content = frame[firstNew-1].Content
	}
	if firstNew > 0 && !placing.unrelated {
		a.revisit(&frame[firstNew-1], placing.shift == 0)
	}
	if placing.unrelated {
		if !a.running.wasReady { // its end was never seen, and its last view may be half a reply
			a.running.view = detector.SeenTurn{Ended: true}
		}
		a.known = a.known[:0]
		for i := range firstNew {
			a.known = append(a.known, knownTurn{counted: true}.seeing(&frame[i]))
		}
	}
	for i := firstNew; i < len(frame); i++ {
		a.known = append(a.known, knownTurn{}.seeing(&frame[i]))
		if !frame[i].Banner {
			a.begin(&frame[i])
		}
	}
	a.known = a.known[max(0, len(a.known)-mostKnownTurns):]
}

// isRedrawn reports a screenful of reply that differs from the last one with no sign of a turn between.
// A resize does that, and taking it for a turn would return the old answer.
func (a *advance) isRedrawn(seen *detector.SeenTurn) bool {
	last := a.known[len(a.known)-1]
	newEnd := seen.Ended && last.ended && len(seen.Marks) > 0 && seen.Marks[len(seen.Marks)-1] != last.marks[1]
	return seen.Prompt == "" && last.cut && !last.banner && !newEnd && a.typed == "" &&
		a.running.ID == "" && a.phase() != detector.PhaseActive
}

// revisit looks again at the last known turn. With no new prompt it can still go on: a background task
// wakes the agent, or a slash command turns out to be work for it.
func (a *advance) revisit(seen *detector.SeenTurn, isLatest bool) {
	last := &a.known[len(a.known)-1]
	grown := seen.Content != last.content && seen.Content != 0
	wasSeen := *last
	*last = last.seeing(seen)
	switch {
	case a.running.placed:
		a.running.see(seen)
	case !grown || seen.Banner:
	case a.running.ID != "":
		if isLatest {
			a.place(seen)
		}
	case strings.HasPrefix(seen.Prompt, "!") && wasSeen.marks[0] == 0:
		// The agent's word on a shell command belongs to that command.
	case isLatest && a.phase() == detector.PhaseActive, seen.Result == detector.ResultSuccessCandidate && wasSeen.isFollowedIn(seen):
		a.start(detector.SourceSurfaceInference)
		a.place(seen)
		a.announce()
	}
}

// begin handles a turn that is new on screen.
func (a *advance) begin(seen *detector.SeenTurn) {
	claims := a.claimsArmed(seen.Prompt)
	switch {
	case a.running.ID != "" && !a.running.placed:
		a.place(seen)
		return
	case a.running.ID != "" && !claims && !a.running.isOver():
		// A message that was queued can be handed to the turn that is running.
		a.running.view, a.known[len(a.known)-1].counted = *seen, true
		if a.running.joined++; seen.Content != 0 || a.phase() != detector.PhaseActive {
			a.running.joined = 0
		}
		return
	case a.running.ID != "":
		a.finish(a.running.result())
	}
	a.lastSource, a.lastFailure = detector.SourceSurfaceInference, nil
	switch {
	case claims:
		a.start(detector.SourceExplicitInput)
	case detector.IsCommand(seen.Prompt) && (seen.Content == 0 || seen.Prompt[0] == '!'):
		a.typed = ""
		return
	default:
		a.start(detector.SourceSurfaceInference)
	}
	a.place(seen)
	a.announce()
}

// followDialog reads a frame whose transcript may be covered.
func (a *advance) followDialog(kind detector.DialogKind) {
	a.running.wasReady = false
	if a.running.ID != "" && (a.running.placed || kind != detector.DialogMenu) {
		return
	}
	switch kind {
	case detector.DialogMenu, detector.DialogSetup:
		// A picker can swap or rewind the conversation.
		a.hasBaseline = false
		if a.running.ID == "" && a.armed.acceptsCommand() && kind == detector.DialogMenu {
			a.startUnplaced(detector.SourceExplicitInput, a.commandText())
		}
		a.running.untraced = a.running.ID != ""
	case detector.DialogPermission, detector.DialogQuestion, detector.DialogPlanApproval:
		// Only a running turn raises these.
		source, prompt := detector.SourceSurfaceInference, a.seen.Verdict.Turn.Prompt
		if slices.ContainsFunc(a.known, func(k knownTurn) bool { return k.prompt == promptKey(prompt) }) {
			prompt = "" // it may be an earlier turn's
		}
		if a.claimsArmed(prompt) {
			source = detector.SourceExplicitInput
		}
		a.startUnplaced(source, prompt)
	case detector.DialogUsageLimit, detector.DialogOther:
	}
}
