package verdict

// Agent is the program that a pane shows.
type Agent string

// The agents.
const (
	AgentClaude   Agent = "claude"
	AgentCodex    Agent = "codex"
	AgentOpenCode Agent = "opencode"
	AgentPi       Agent = "pi"
	AgentUnknown  Agent = "unknown"
)

// Reason is why a prompt cannot be sent now.
type Reason string

// The reasons, in the order in which they apply. Only a session gives the last four.
const (
	ReasonNone         Reason = "none"
	ReasonNoAgent      Reason = "no_agent"
	ReasonDialog       Reason = "dialog"
	ReasonActive       Reason = "active"
	ReasonOverlay      Reason = "overlay"
	ReasonShellMode    Reason = "shell_mode"
	ReasonDraft        Reason = "draft"
	ReasonUncertain    Reason = "uncertain"
	ReasonNotListening Reason = "not_listening"
	ReasonSettling     Reason = "settling"
	ReasonStale        Reason = "stale"
	ReasonArmed        Reason = "armed"
)

// Phase is where the latest turn stands.
type Phase string

// The phases.
const (
	PhaseReady   Phase = "ready"
	PhaseActive  Phase = "active"
	PhaseBlocked Phase = "blocked"
	PhaseUnknown Phase = "unknown"
)

// Activity is what a running turn is doing.
type Activity string

// The activities.
const (
	ActivityNone       Activity = "none"
	ActivityWorking    Activity = "working"
	ActivityCompacting Activity = "compacting"
	ActivityRetrying   Activity = "retrying"
)

// Result is how the latest turn ended.
type Result string

// The results. Only a session gives ResultSuccess.
const (
	ResultNone             Result = "none"
	ResultSuccessCandidate Result = "success_candidate"
	ResultSuccess          Result = "success"
	ResultInterrupted      Result = "interrupted"
	ResultFailure          Result = "failure"
)

// Source is how a turn came to be known.
type Source string

// The sources.
const (
	SourceNone             Source = "none"
	SourceExplicitInput    Source = "explicit_input"
	SourceSurfaceInference Source = "surface_inference"
)

// FailureKind is the cause of a failed turn.
type FailureKind string

// The kinds of failure.
const (
	FailureUsageLimit  FailureKind = "usage_limit"
	FailureRateLimit   FailureKind = "rate_limit"
	FailureOverloaded  FailureKind = "overloaded"
	FailureAuth        FailureKind = "auth"
	FailureBilling     FailureKind = "billing"
	FailureContextFull FailureKind = "context_full"
	FailureAPIError    FailureKind = "api_error"
	FailureOther       FailureKind = "other"
)

// Answer is yes, no, or unknown when the screen does not settle it.
type Answer string

// The answers.
const (
	Yes     Answer = "yes"
	No      Answer = "no"
	Unknown Answer = "unknown"
)

// Overlay is something open that takes keys away from the box.
type Overlay string

// The overlays.
const (
	OverlayNone       Overlay = "none"
	OverlaySlashMenu  Overlay = "slash_menu"
	OverlayFileMenu   Overlay = "file_menu"
	OverlayHelp       Overlay = "help"
	OverlaySearch     Overlay = "search"
	OverlayTranscript Overlay = "transcript"
	OverlaySurvey     Overlay = "survey"
	OverlayOther      Overlay = "other"
	OverlayAgents     Overlay = "agents"
	OverlaySubagent   Overlay = "subagent"
)

// Mode is the permission mode.
type Mode string

// The modes.
const (
	ModeDefault     Mode = "default"
	ModeAcceptEdits Mode = "accept_edits"
	ModePlan        Mode = "plan"
	ModeBypass      Mode = "bypass"
	ModeDontAsk     Mode = "dont_ask"
	ModeAuto        Mode = "auto"
	ModeUnknown     Mode = "unknown"
)

// InputKind is what the input box holds.
type InputKind string

// The kinds of input.
const (
	InputEmpty       InputKind = "empty"
	InputDraft       InputKind = "draft"
	InputSuggestion  InputKind = "suggestion"
	InputPlaceholder InputKind = "placeholder"
	InputUnknown     InputKind = "unknown"
	InputAbsent      InputKind = "absent"
)

// Provenance is where the box's text came from.
type Provenance string

// The provenances.
const (
	ProvenanceArrivedAsInput Provenance = "arrived_as_input"
	ProvenanceGenerated      Provenance = "generated"
	ProvenanceNone           Provenance = "none"
	ProvenanceUnknown        Provenance = "unknown"
)

// Basis is a cue that decided the kind of input.
type Basis string

// The cues.
const (
	BasisFaint            Basis = "faint"
	BasisGrey             Basis = "grey"
	BasisOtherStyle       Basis = "other_style"
	BasisUnstyled         Basis = "unstyled"
	BasisCursor           Basis = "cursor"
	BasisFooterHint       Basis = "footer_hint"
	BasisEnvelope         Basis = "envelope"
	BasisTurnRunning      Basis = "turn_running"
	BasisTurnFailed       Basis = "turn_failed"
	BasisKnownPlaceholder Basis = "known_placeholder"
)

// Violation is a reason why a text cannot be a suggestion.
type Violation string

// The violations.
const (
	ViolationTooManyWords      Violation = "too_many_words"
	ViolationTooLong           Violation = "too_long"
	ViolationMultipleSentences Violation = "multiple_sentences"
	ViolationQuestion          Violation = "question"
	ViolationFormatting        Violation = "formatting"
	ViolationAssistantVoice    Violation = "assistant_voice"
	ViolationEvaluative        Violation = "evaluative"
	ViolationBareDone          Violation = "bare_done"
)

// DialogKind is what a dialog asks for.
type DialogKind string

// The kinds of dialog.
const (
	DialogPermission   DialogKind = "permission"
	DialogQuestion     DialogKind = "question"
	DialogPlanApproval DialogKind = "plan_approval"
	DialogUsageLimit   DialogKind = "usage_limit"
	DialogSetup        DialogKind = "setup"
	DialogMenu         DialogKind = "menu"
	DialogOther        DialogKind = "other"
	DialogForm         DialogKind = "form"
)

// Role is what choosing an option does.
type Role string

// The roles.
const (
	RoleAllowOnce   Role = "allow_once"
	RoleAllowAlways Role = "allow_always"
	RoleDeny        Role = "deny"
	RoleFreeText    Role = "free_text"
	RoleOther       Role = "other"
)

// WarningCode names a doubt about a reading.
type WarningCode string

// The warnings, in the order in which a verdict lists them.
const (
	WarningStyleDrift         WarningCode = "style_drift"
	WarningUnrecognizedStatus WarningCode = "unrecognized_status"
	WarningAmbiguousEnd       WarningCode = "ambiguous_end"
	WarningExcerpt            WarningCode = "excerpt"
	WarningUnstyledCapture    WarningCode = "unstyled_capture"
	WarningRepairedInput      WarningCode = "repaired_input"
)

// Signal names something seen on a row.
type Signal string

// The signals.
const (
	SignalBox          Signal = "box"
	SignalBoxText      Signal = "box_text"
	SignalGreyMarker   Signal = "grey_marker"
	SignalPrompt       Signal = "prompt"
	SignalQueued       Signal = "queued"
	SignalReply        Signal = "reply"
	SignalTool         Signal = "tool"
	SignalSpinner      Signal = "spinner"
	SignalEndOfTurn    Signal = "end_of_turn"
	SignalInterrupt    Signal = "interrupt"
	SignalFailure      Signal = "failure"
	SignalUnrecognized Signal = "unrecognized_status"
	SignalBusyHint     Signal = "busy_hint"
	SignalIdleHint     Signal = "idle_hint"
	SignalMode         Signal = "mode"
	SignalOverlay      Signal = "overlay"
	SignalDialog       Signal = "dialog"
	SignalTitle        Signal = "title"
	SignalOpenTurn     Signal = "open_turn"
	SignalOutOfView    Signal = "out_of_view"
)

// Weight is how much a piece of evidence counted.
type Weight string

// The weights.
const (
	Authoritative Weight = "authoritative"
	Supporting    Weight = "supporting"
	Stale         Weight = "stale"
)
