package claude

import (
	"github.com/panesense/panesense/detector/internal/judge"
	"github.com/panesense/panesense/detector/internal/lex"
)

// Table mirrors vocabulary.toml, which says what each list means. Its keys are a stored format:
// add keys, and never rename or drop one.
type Table struct {
	Glyphs  glyphTable  `toml:"glyphs"`
	Phrases phraseTable `toml:"phrases"`
}

type glyphTable struct {
	Rule          lex.Glyphs `toml:"rule"`
	DialogEdge    lex.Glyphs `toml:"dialog_edge"`
	DialogDivider lex.Glyphs `toml:"dialog_divider"`
	Prompt        lex.Glyphs `toml:"prompt"`
	OldPrompt     lex.Glyphs `toml:"old_prompt"`
	ShellPrompt   lex.Glyphs `toml:"shell_prompt"`
	Reply         lex.Glyphs `toml:"reply"`
	Result        lex.Glyphs `toml:"result"`
	Status        lex.Glyphs `toml:"status"`
	Spinner       lex.Glyphs `toml:"spinner"`
	Notice        lex.Glyphs `toml:"notice"`
	Banner        lex.Glyphs `toml:"banner"`
	Mode          lex.Glyphs `toml:"mode"`
	Task          lex.Glyphs `toml:"task"`
	Agent         lex.Glyphs `toml:"agent"`
	FileMenu      lex.Glyphs `toml:"file_menu"`
	QuestionTab   lex.Glyphs `toml:"question_tab"`
	Checked       lex.Glyphs `toml:"checked"`
	Scroll        lex.Glyphs `toml:"scroll"`
	Gutter        lex.Glyphs `toml:"gutter"`
	OtherBox      lex.Glyphs `toml:"other_box"`
	OtherEdge     lex.Glyphs `toml:"other_edge"`
	TitleSpinner  lex.Glyphs `toml:"title_spinner"`
	OtherMarker   lex.Glyphs `toml:"other_marker"`
}

type phraseTable struct {
	judge.FailureWords
	judge.RoleWords
	Interrupt           lex.Phrases `toml:"interrupt"`
	InterruptWord       lex.Phrases `toml:"interrupt_word"`
	InterruptRest       lex.Phrases `toml:"interrupt_rest"`
	Declined            lex.Phrases `toml:"declined"`
	Failure             lex.Phrases `toml:"failure"`
	FailureAPIError     lex.Phrases `toml:"failure_api_error"`
	FailureOther        lex.Phrases `toml:"failure_other"`
	CommandFailure      lex.Phrases `toml:"command_failure"`
	Refusal             lex.Phrases `toml:"refusal"`
	RefusedPrompt       lex.Phrases `toml:"refused_prompt"`
	Continues           lex.Phrases `toml:"continues"`
	ContinueStopped     lex.Phrases `toml:"continue_stopped"`
	LimitNotice         lex.Phrases `toml:"limit_notice"`
	Retrying            lex.Phrases `toml:"retrying"`
	Compacting          lex.Phrases `toml:"compacting"`
	Closing             lex.Phrases `toml:"closing"`
	Waiting             lex.Phrases `toml:"waiting"`
	Notice              lex.Phrases `toml:"notice"`
	GoesOn              lex.Phrases `toml:"goes_on"`
	Hook                lex.Phrases `toml:"hook"`
	HookProblem         lex.Phrases `toml:"hook_problem"`
	HookNoun            lex.Phrases `toml:"hook_noun"`
	Survey              lex.Phrases `toml:"survey"`
	ScrolledUp          lex.Phrases `toml:"scrolled_up"`
	Queued              lex.Phrases `toml:"queued"`
	ToolNotice          lex.Phrases `toml:"tool_notice"`
	ToolMark            lex.Phrases `toml:"tool_mark"`
	ToolRunning         lex.Phrases `toml:"tool_running"`
	ToolVerb            lex.Phrases `toml:"tool_verb"`
	ToolNoun            lex.Phrases `toml:"tool_noun"`
	Thinking            lex.Phrases `toml:"thinking"`
	TaskList            lex.Phrases `toml:"task_list"`
	Placeholder         lex.Phrases `toml:"placeholder"`
	PlaceholderQueued   lex.Phrases `toml:"placeholder_queued"`
	AgentsPlaceholder   lex.Phrases `toml:"agents_placeholder"`
	SubagentPlaceholder lex.Phrases `toml:"subagent_placeholder"`
	Elsewhere           lex.Phrases `toml:"elsewhere"`
	PasteChip           lex.Phrases `toml:"paste_chip"`
	PasteEnd            lex.Phrases `toml:"paste_end"`
	AssistantVoice      lex.Phrases `toml:"assistant_voice"`
	Praise              lex.Phrases `toml:"praise"`
	Discarded           lex.Phrases `toml:"discarded"`
	HintIdle            lex.Phrases `toml:"hint_idle"`
	HintBusy            lex.Phrases `toml:"hint_busy"`
	HintOther           lex.Phrases `toml:"hint_other"`
	HintExit            lex.Phrases `toml:"hint_exit"`
	HintSend            lex.Phrases `toml:"hint_send"`
	VimInsert           lex.Phrases `toml:"vim_insert"`
	Help                lex.Phrases `toml:"help"`
	EmptyMenu           lex.Phrases `toml:"empty_menu"`
	Search              lex.Phrases `toml:"search"`
	Viewer              lex.Phrases `toml:"viewer"`
	SidePanelHint       lex.Phrases `toml:"side_panel_hint"`
	AgentsHint          lex.Phrases `toml:"agents_hint"`
	AgentsBanner        lex.Phrases `toml:"agents_banner"`
	MainAgent           lex.Phrases `toml:"main_agent"`
	SubagentTask        lex.Phrases `toml:"subagent_task"`
	ModeDefault         lex.Phrases `toml:"mode_default"`
	ModeAcceptEdits     lex.Phrases `toml:"mode_accept_edits"`
	ModePlan            lex.Phrases `toml:"mode_plan"`
	ModeBypass          lex.Phrases `toml:"mode_bypass"`
	ModeDontAsk         lex.Phrases `toml:"mode_dont_ask"`
	ModeAuto            lex.Phrases `toml:"mode_auto"`
	BackgroundShell     lex.Phrases `toml:"background_shell"`
	BackgroundAgent     lex.Phrases `toml:"background_agent"`
	BackgroundOther     lex.Phrases `toml:"background_other"`
	BackgroundWaking    lex.Phrases `toml:"background_waking"`
	OtherProgram        lex.Phrases `toml:"other_program"`
	OtherFooter         lex.Phrases `toml:"other_footer"`
	Name                lex.Phrases `toml:"name"`
	DialogOwnHint       lex.Phrases `toml:"dialog_own_hint"`
	DialogHint          lex.Phrases `toml:"dialog_hint"`
	DialogQuestion      lex.Phrases `toml:"dialog_question"`
	PlanFile            lex.Phrases `toml:"plan_file"`
	DialogPlan          lex.Phrases `toml:"dialog_plan"`
	DialogUsageLimit    lex.Phrases `toml:"dialog_usage_limit"`
	DialogSetup         lex.Phrases `toml:"dialog_setup"`
	DialogPermission    lex.Phrases `toml:"dialog_permission"`
	DialogHelp          lex.Phrases `toml:"dialog_help"`
	DialogSignIn        lex.Phrases `toml:"dialog_sign_in"`
	DialogMenu          lex.Phrases `toml:"dialog_menu"`
	DialogForm          lex.Phrases `toml:"dialog_form"`
	DialogFile          lex.Phrases `toml:"dialog_file"`
	DialogFileQuestion  lex.Phrases `toml:"dialog_file_question"`
	DialogAnyTool       lex.Phrases `toml:"dialog_any_tool"`
	DialogAboutTool     lex.Phrases `toml:"dialog_about_tool"`
	DialogToolNoun      lex.Phrases `toml:"dialog_tool_noun"`
	DialogURL           lex.Phrases `toml:"dialog_url"`
	HiddenLines         lex.Phrases `toml:"hidden_lines"`
	HiddenText          lex.Phrases `toml:"hidden_text"`
	OptionUnnumbered    lex.Phrases `toml:"option_unnumbered"`
	OptionFreeText      lex.Phrases `toml:"option_free_text"`
	OptionQuestion      lex.Phrases `toml:"option_question"`
	OptionEditable      lex.Phrases `toml:"option_editable"`
	OptionFeedback      lex.Phrases `toml:"option_feedback"`
}
