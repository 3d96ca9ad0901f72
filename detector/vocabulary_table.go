package detector

// table mirrors vocabulary.toml, which says what each list means. Its keys are a stored format:
// add keys, and never rename or drop one.
type table struct {
	Version int         `toml:"version"`
	Glyphs  glyphTable  `toml:"glyphs"`
	Phrases phraseTable `toml:"phrases"`
}

type glyphTable struct {
	Rule          glyphs `toml:"rule"`
	DialogEdge    glyphs `toml:"dialog_edge"`
	DialogDivider glyphs `toml:"dialog_divider"`
	Prompt        glyphs `toml:"prompt"`
	OldPrompt     glyphs `toml:"old_prompt"`
	ShellPrompt   glyphs `toml:"shell_prompt"`
	Reply         glyphs `toml:"reply"`
	Result        glyphs `toml:"result"`
	Status        glyphs `toml:"status"`
	Spinner       glyphs `toml:"spinner"`
	Notice        glyphs `toml:"notice"`
	Banner        glyphs `toml:"banner"`
	Mode          glyphs `toml:"mode"`
	Task          glyphs `toml:"task"`
	Agent         glyphs `toml:"agent"`
	FileMenu      glyphs `toml:"file_menu"`
	QuestionTab   glyphs `toml:"question_tab"`
	Checked       glyphs `toml:"checked"`
	Scroll        glyphs `toml:"scroll"`
	Gutter        glyphs `toml:"gutter"`
}

type phraseTable struct {
	Interrupt          phrases `toml:"interrupt"`
	Declined           phrases `toml:"declined"`
	Failure            phrases `toml:"failure"`
	FailureUsageLimit  phrases `toml:"failure_usage_limit"`
	FailureContextFull phrases `toml:"failure_context_full"`
	FailureBilling     phrases `toml:"failure_billing"`
	FailureAuth        phrases `toml:"failure_auth"`
	FailureOverloaded  phrases `toml:"failure_overloaded"`
	FailureRateLimit   phrases `toml:"failure_rate_limit"`
	FailureAPIError    phrases `toml:"failure_api_error"`
	Resets             phrases `toml:"resets"`
	Retrying           phrases `toml:"retrying"`
	Compacting         phrases `toml:"compacting"`
	Waiting            phrases `toml:"waiting"`
	Notice             phrases `toml:"notice"`
	Hook               phrases `toml:"hook"`
	Survey             phrases `toml:"survey"`
	ScrolledUp         phrases `toml:"scrolled_up"`
	Queued             phrases `toml:"queued"`
	ToolNotice         phrases `toml:"tool_notice"`
	ToolMark           phrases `toml:"tool_mark"`
	ToolVerb           phrases `toml:"tool_verb"`
	ToolNoun           phrases `toml:"tool_noun"`
	Thinking           phrases `toml:"thinking"`
	TaskList           phrases `toml:"task_list"`
	Placeholder        phrases `toml:"placeholder"`
	PlaceholderQueued  phrases `toml:"placeholder_queued"`
	PasteChip          phrases `toml:"paste_chip"`
	AssistantVoice     phrases `toml:"assistant_voice"`
	Praise             phrases `toml:"praise"`
	Discarded          phrases `toml:"discarded"`
	HintIdle           phrases `toml:"hint_idle"`
	HintBusy           phrases `toml:"hint_busy"`
	HintOther          phrases `toml:"hint_other"`
	VimInsert          phrases `toml:"vim_insert"`
	Help               phrases `toml:"help"`
	EmptyMenu          phrases `toml:"empty_menu"`
	Search             phrases `toml:"search"`
	Viewer             phrases `toml:"viewer"`
	ModeDefault        phrases `toml:"mode_default"`
	ModeAcceptEdits    phrases `toml:"mode_accept_edits"`
	ModePlan           phrases `toml:"mode_plan"`
	ModeBypass         phrases `toml:"mode_bypass"`
	ModeDontAsk        phrases `toml:"mode_dont_ask"`
	ModeAuto           phrases `toml:"mode_auto"`
	BackgroundShell    phrases `toml:"background_shell"`
	BackgroundAgent    phrases `toml:"background_agent"`
	BackgroundOther    phrases `toml:"background_other"`
	OtherProgram       phrases `toml:"other_program"`
	DialogHint         phrases `toml:"dialog_hint"`
	DialogQuestion     phrases `toml:"dialog_question"`
	DialogPlan         phrases `toml:"dialog_plan"`
	DialogUsageLimit   phrases `toml:"dialog_usage_limit"`
	DialogSetup        phrases `toml:"dialog_setup"`
	DialogPermission   phrases `toml:"dialog_permission"`
	DialogHelp         phrases `toml:"dialog_help"`
	DialogFile         phrases `toml:"dialog_file"`
	DialogURL          phrases `toml:"dialog_url"`
	HiddenLines        phrases `toml:"hidden_lines"`
	OptionAllowOnce    phrases `toml:"option_allow_once"`
	OptionUnnumbered   phrases `toml:"option_unnumbered"`
	OptionAllowAlways  phrases `toml:"option_allow_always"`
	OptionDeny         phrases `toml:"option_deny"`
	OptionFreeText     phrases `toml:"option_free_text"`
	OptionQuestion     phrases `toml:"option_question"`
	OptionEditable     phrases `toml:"option_editable"`
	OptionFeedback     phrases `toml:"option_feedback"`
}
