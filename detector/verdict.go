package detector

import "github.com/panesense/panesense/detector/internal/verdict"

// Verdict is what one screen says.
type Verdict = verdict.Verdict

// Turn is the latest turn: from the last submitted prompt down to the box.
type Turn = verdict.Turn

// LastTurn is how the latest turn ended.
type LastTurn = verdict.LastTurn

// Failure is why a turn failed.
type Failure = verdict.Failure

// Surface is what the pane would do with keys.
type Surface = verdict.Surface

// Input is what the box holds. Its text is in the one field that matches Kind.
type Input = verdict.Input

// Dialog is something that has replaced the box and waits for an answer.
type Dialog = verdict.Dialog

// Option is one choice in a dialog.
type Option = verdict.Option

// Background is work that outlives the turn.
type Background = verdict.Background

// Warning is a doubt about a reading.
type Warning = verdict.Warning

// Evidence is a row behind the verdict.
type Evidence = verdict.Evidence

// Regions is where each part of the screen is. A part that is not on screen is nil.
type Regions = verdict.Regions

// Region is a range of rows.
type Region = verdict.Region

// Screen is the rows that were read, with their styles.
type Screen = verdict.Screen

// Span is a piece of a row in one style.
type Span = verdict.Span
