package detector

import "github.com/panesense/panesense/detector/internal/verdict"

// Agent is the program that a pane shows.
type Agent = verdict.Agent

// The agents.
const (
	AgentClaude   = verdict.AgentClaude
	AgentCodex    = verdict.AgentCodex
	AgentOpenCode = verdict.AgentOpenCode
	AgentUnknown  = verdict.AgentUnknown
)

// Reason is why a prompt cannot be sent now.
type Reason = verdict.Reason

// The reasons, in the order in which they apply. Only a session gives the last three.
const (
	ReasonNone      = verdict.ReasonNone
	ReasonNotClaude = verdict.ReasonNotClaude
	ReasonDialog    = verdict.ReasonDialog
	ReasonActive    = verdict.ReasonActive
	ReasonOverlay   = verdict.ReasonOverlay
	ReasonShellMode = verdict.ReasonShellMode
	ReasonDraft     = verdict.ReasonDraft
	ReasonUncertain = verdict.ReasonUncertain
	ReasonSettling  = verdict.ReasonSettling
	ReasonStale     = verdict.ReasonStale
	ReasonArmed     = verdict.ReasonArmed
)

// Phase is where the latest turn stands.
type Phase = verdict.Phase

// The phases.
const (
	PhaseReady   = verdict.PhaseReady
	PhaseActive  = verdict.PhaseActive
	PhaseBlocked = verdict.PhaseBlocked
	PhaseUnknown = verdict.PhaseUnknown
)

// Activity is what a running turn is doing.
type Activity = verdict.Activity

// The activities.
const (
	ActivityNone       = verdict.ActivityNone
	ActivityWorking    = verdict.ActivityWorking
	ActivityCompacting = verdict.ActivityCompacting
	ActivityRetrying   = verdict.ActivityRetrying
)

// Result is how the latest turn ended.
type Result = verdict.Result

// The results. Only a session gives ResultSuccess.
const (
	ResultNone             = verdict.ResultNone
	ResultSuccessCandidate = verdict.ResultSuccessCandidate
	ResultSuccess          = verdict.ResultSuccess
	ResultInterrupted      = verdict.ResultInterrupted
	ResultFailure          = verdict.ResultFailure
)

// Source is how a turn came to be known.
type Source = verdict.Source

// The sources.
const (
	SourceNone             = verdict.SourceNone
	SourceExplicitInput    = verdict.SourceExplicitInput
	SourceSurfaceInference = verdict.SourceSurfaceInference
)

// FailureKind is the cause of a failed turn.
type FailureKind = verdict.FailureKind

// The kinds of failure.
const (
	FailureUsageLimit  = verdict.FailureUsageLimit
	FailureRateLimit   = verdict.FailureRateLimit
	FailureOverloaded  = verdict.FailureOverloaded
	FailureAuth        = verdict.FailureAuth
	FailureBilling     = verdict.FailureBilling
	FailureContextFull = verdict.FailureContextFull
	FailureAPIError    = verdict.FailureAPIError
	FailureOther       = verdict.FailureOther
)

// Answer is yes, no, or unknown when the screen does not settle it.
type Answer = verdict.Answer

// The answers.
const (
	Yes     = verdict.Yes
	No      = verdict.No
	Unknown = verdict.Unknown
)

// Overlay is something open that takes keys away from the box.
type Overlay = verdict.Overlay

// The overlays.
const (
	OverlayNone       = verdict.OverlayNone
	OverlaySlashMenu  = verdict.OverlaySlashMenu
	OverlayFileMenu   = verdict.OverlayFileMenu
	OverlayHelp       = verdict.OverlayHelp
	OverlaySearch     = verdict.OverlaySearch
	OverlayTranscript = verdict.OverlayTranscript
	OverlaySurvey     = verdict.OverlaySurvey
	OverlayAgents     = verdict.OverlayAgents
	OverlaySubagent   = verdict.OverlaySubagent
	OverlayOther      = verdict.OverlayOther
)

// Mode is the permission mode.
type Mode = verdict.Mode

// The modes.
const (
	ModeDefault     = verdict.ModeDefault
	ModeAcceptEdits = verdict.ModeAcceptEdits
	ModePlan        = verdict.ModePlan
	ModeBypass      = verdict.ModeBypass
	ModeDontAsk     = verdict.ModeDontAsk
	ModeAuto        = verdict.ModeAuto
	ModeUnknown     = verdict.ModeUnknown
)

// InputKind is what the input box holds.
type InputKind = verdict.InputKind

// The kinds of input.
const (
	InputEmpty       = verdict.InputEmpty
	InputDraft       = verdict.InputDraft
	InputSuggestion  = verdict.InputSuggestion
	InputPlaceholder = verdict.InputPlaceholder
	InputUnknown     = verdict.InputUnknown
	InputAbsent      = verdict.InputAbsent
)

// Provenance is where the box's text came from.
type Provenance = verdict.Provenance

// The provenances.
const (
	ProvenanceArrivedAsInput = verdict.ProvenanceArrivedAsInput
	ProvenanceGenerated      = verdict.ProvenanceGenerated
	ProvenanceNone           = verdict.ProvenanceNone
	ProvenanceUnknown        = verdict.ProvenanceUnknown
)

// Basis is a cue that decided the kind of input.
type Basis = verdict.Basis

// The cues.
const (
	BasisFaint            = verdict.BasisFaint
	BasisGrey             = verdict.BasisGrey
	BasisOtherStyle       = verdict.BasisOtherStyle
	BasisUnstyled         = verdict.BasisUnstyled
	BasisCursor           = verdict.BasisCursor
	BasisFooterHint       = verdict.BasisFooterHint
	BasisEnvelope         = verdict.BasisEnvelope
	BasisTurnRunning      = verdict.BasisTurnRunning
	BasisTurnFailed       = verdict.BasisTurnFailed
	BasisKnownPlaceholder = verdict.BasisKnownPlaceholder
)

// Violation is a reason why a text cannot be a suggestion.
type Violation = verdict.Violation

// The violations.
const (
	ViolationTooManyWords      = verdict.ViolationTooManyWords
	ViolationTooLong           = verdict.ViolationTooLong
	ViolationMultipleSentences = verdict.ViolationMultipleSentences
	ViolationQuestion          = verdict.ViolationQuestion
	ViolationFormatting        = verdict.ViolationFormatting
	ViolationAssistantVoice    = verdict.ViolationAssistantVoice
	ViolationEvaluative        = verdict.ViolationEvaluative
	ViolationBareDone          = verdict.ViolationBareDone
)

// DialogKind is what a dialog asks for.
type DialogKind = verdict.DialogKind

// The kinds of dialog.
const (
	DialogPermission   = verdict.DialogPermission
	DialogQuestion     = verdict.DialogQuestion
	DialogPlanApproval = verdict.DialogPlanApproval
	DialogUsageLimit   = verdict.DialogUsageLimit
	DialogSetup        = verdict.DialogSetup
	DialogMenu         = verdict.DialogMenu
	DialogForm         = verdict.DialogForm
	DialogOther        = verdict.DialogOther
)

// Role is what choosing an option does.
type Role = verdict.Role

// The roles.
const (
	RoleAllowOnce   = verdict.RoleAllowOnce
	RoleAllowAlways = verdict.RoleAllowAlways
	RoleDeny        = verdict.RoleDeny
	RoleFreeText    = verdict.RoleFreeText
	RoleOther       = verdict.RoleOther
)

// WarningCode names a doubt about a reading.
type WarningCode = verdict.WarningCode

// The warnings, in the order in which a verdict lists them.
const (
	WarningStyleDrift         = verdict.WarningStyleDrift
	WarningUnrecognizedStatus = verdict.WarningUnrecognizedStatus
	WarningAmbiguousEnd       = verdict.WarningAmbiguousEnd
	WarningExcerpt            = verdict.WarningExcerpt
	WarningUnstyledCapture    = verdict.WarningUnstyledCapture
	WarningRepairedInput      = verdict.WarningRepairedInput
	WarningAgentNotEnabled    = verdict.WarningAgentNotEnabled
)

// Signal names something seen on a row.
type Signal = verdict.Signal

// The signals.
const (
	SignalBox          = verdict.SignalBox
	SignalBoxText      = verdict.SignalBoxText
	SignalGreyMarker   = verdict.SignalGreyMarker
	SignalPrompt       = verdict.SignalPrompt
	SignalQueued       = verdict.SignalQueued
	SignalReply        = verdict.SignalReply
	SignalTool         = verdict.SignalTool
	SignalSpinner      = verdict.SignalSpinner
	SignalEndOfTurn    = verdict.SignalEndOfTurn
	SignalInterrupt    = verdict.SignalInterrupt
	SignalFailure      = verdict.SignalFailure
	SignalUnrecognized = verdict.SignalUnrecognized
	SignalBusyHint     = verdict.SignalBusyHint
	SignalIdleHint     = verdict.SignalIdleHint
	SignalMode         = verdict.SignalMode
	SignalOverlay      = verdict.SignalOverlay
	SignalDialog       = verdict.SignalDialog
	SignalTitle        = verdict.SignalTitle
)

// Weight is how much a piece of evidence counted.
type Weight = verdict.Weight

// The weights.
const (
	Authoritative = verdict.Authoritative
	Supporting    = verdict.Supporting
	Stale         = verdict.Stale
)
