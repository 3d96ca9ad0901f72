package codex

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
	Prompt       lex.Glyphs `toml:"prompt"`
	ShellPrompt  lex.Glyphs `toml:"shell_prompt"`
	SetupPointer lex.Glyphs `toml:"setup_pointer"`
	Bar          lex.Glyphs `toml:"bar"`
	Bullet       lex.Glyphs `toml:"bullet"`
	Spinner      lex.Glyphs `toml:"spinner"`
	Stop         lex.Glyphs `toml:"stop"`
	Warning      lex.Glyphs `toml:"warning"`
	Fold         lex.Glyphs `toml:"fold"`
	Hanger       lex.Glyphs `toml:"hanger"`
	Work         lex.Glyphs `toml:"work"`
	Queued       lex.Glyphs `toml:"queued"`
	Question     lex.Glyphs `toml:"question"`
	Rule         lex.Glyphs `toml:"rule"`
	Frame        lex.Glyphs `toml:"frame"`
	Scroll       lex.Glyphs `toml:"scroll"`
}

type phraseTable struct {
	judge.FailureWords
	judge.RoleWords
	Banner            lex.Phrases `toml:"banner"`
	End               lex.Phrases `toml:"end"`
	Interrupt         lex.Phrases `toml:"interrupt"`
	Refusal           lex.Phrases `toml:"refusal"`
	Withheld          lex.Phrases `toml:"withheld"`
	FailureWarning    lex.Phrases `toml:"failure_warning"`
	Retrying          lex.Phrases `toml:"retrying"`
	Working           lex.Phrases `toml:"working"`
	Compacting        lex.Phrases `toml:"compacting"`
	Notice            lex.Phrases `toml:"notice"`
	Goal              lex.Phrases `toml:"goal"`
	Hook              lex.Phrases `toml:"hook"`
	HookBlocked       lex.Phrases `toml:"hook_blocked"`
	Recap             lex.Phrases `toml:"recap"`
	BannerHint        lex.Phrases `toml:"banner_hint"`
	Pending           lex.Phrases `toml:"pending"`
	PendingHint       lex.Phrases `toml:"pending_hint"`
	Tip               lex.Phrases `toml:"tip"`
	Tool              lex.Phrases `toml:"tool"`
	ToolAlone         lex.Phrases `toml:"tool_alone"`
	Edit              lex.Phrases `toml:"edit"`
	UserShell         lex.Phrases `toml:"user_shell"`
	Plan              lex.Phrases `toml:"plan"`
	PromptHeading     lex.Phrases `toml:"prompt_heading"`
	ReplyHeading      lex.Phrases `toml:"reply_heading"`
	Background        lex.Phrases `toml:"background"`
	ScrolledUp        lex.Phrases `toml:"scrolled_up"`
	Placeholder       lex.Phrases `toml:"placeholder"`
	PlaceholderHinted lex.Phrases `toml:"placeholder_hinted"`
	PlaceholderSide   lex.Phrases `toml:"placeholder_side"`
	InputDisabled     lex.Phrases `toml:"input_disabled"`
	HintEmpty         lex.Phrases `toml:"hint_empty"`
	HintFullScreen    lex.Phrases `toml:"hint_full_screen"`
	HintIdle          lex.Phrases `toml:"hint_idle"`
	HintBusy          lex.Phrases `toml:"hint_busy"`
	HintArmed         lex.Phrases `toml:"hint_armed"`
	HintHelp          lex.Phrases `toml:"hint_help"`
	HintSearch        lex.Phrases `toml:"hint_search"`
	HintMention       lex.Phrases `toml:"hint_mention"`
	HintShell         lex.Phrases `toml:"hint_shell"`
	HintVimNormal     lex.Phrases `toml:"hint_vim_normal"`
	HintVimInsert     lex.Phrases `toml:"hint_vim_insert"`
	HintBar           lex.Phrases `toml:"hint_bar"`
	HintSide          lex.Phrases `toml:"hint_side"`
	HintGoal          lex.Phrases `toml:"hint_goal"`
	ModePlan          lex.Phrases `toml:"mode_plan"`
	ContextLeft       lex.Phrases `toml:"context_left"`
	Viewer            lex.Phrases `toml:"viewer"`
	AgentsList        lex.Phrases `toml:"agents_list"`
	SessionList       lex.Phrases `toml:"session_list"`
	DialogHint        lex.Phrases `toml:"dialog_hint"`
	QuestionHint      lex.Phrases `toml:"question_hint"`
	PanelHint         lex.Phrases `toml:"panel_hint"`
	DialogPermission  lex.Phrases `toml:"dialog_permission"`
	DialogQuestion    lex.Phrases `toml:"dialog_question"`
	DialogForm        lex.Phrases `toml:"dialog_form"`
	DialogPlan        lex.Phrases `toml:"dialog_plan"`
	DialogUsageLimit  lex.Phrases `toml:"dialog_usage_limit"`
	DialogSetup       lex.Phrases `toml:"dialog_setup"`
	DialogTool        lex.Phrases `toml:"dialog_tool"`
	Destination       lex.Phrases `toml:"destination"`
	HiddenLines       lex.Phrases `toml:"hidden_lines"`
	OptionFreeText    lex.Phrases `toml:"option_free_text"`
}
