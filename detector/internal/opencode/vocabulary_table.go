package opencode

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
	Bar       lex.Glyphs `toml:"bar"`
	Corner    lex.Glyphs `toml:"corner"`
	Floor     lex.Glyphs `toml:"floor"`
	Rule      lex.Glyphs `toml:"rule"`
	Scrollbar lex.Glyphs `toml:"scrollbar"`
	Busy      lex.Glyphs `toml:"busy"`
	End       lex.Glyphs `toml:"end"`
	Tool      lex.Glyphs `toml:"tool"`
	OnlyTool  lex.Glyphs `toml:"only_tool"`
	Pending   lex.Glyphs `toml:"pending"`
	Fold      lex.Glyphs `toml:"fold"`
	Alert     lex.Glyphs `toml:"alert"`
	Checked   lex.Glyphs `toml:"checked"`
}

type phraseTable struct {
	judge.FailureWords
	Title            lex.Phrases `toml:"title"`
	Placeholder      lex.Phrases `toml:"placeholder"`
	ModeDefault      lex.Phrases `toml:"mode_default"`
	ModePlan         lex.Phrases `toml:"mode_plan"`
	ModeShell        lex.Phrases `toml:"mode_shell"`
	ModeBypass       lex.Phrases `toml:"mode_bypass"`
	NoProvider       lex.Phrases `toml:"no_provider"`
	StillSpinner     lex.Phrases `toml:"still_spinner"`
	Busy             lex.Phrases `toml:"busy"`
	BusyHint         lex.Phrases `toml:"busy_hint"`
	FooterHint       lex.Phrases `toml:"footer_hint"`
	UnderFooter      lex.Phrases `toml:"under_footer"`
	StatusRow        lex.Phrases `toml:"status_row"`
	Sidebar          lex.Phrases `toml:"sidebar"`
	BackgroundAgent  lex.Phrases `toml:"background_agent"`
	BackgroundShell  lex.Phrases `toml:"background_shell"`
	ScrolledUp       lex.Phrases `toml:"scrolled_up"`
	Interrupted      lex.Phrases `toml:"interrupted"`
	Aborted          lex.Phrases `toml:"aborted"`
	ErrorRow         lex.Phrases `toml:"error_row"`
	Retry            lex.Phrases `toml:"retry"`
	Rate             lex.Phrases `toml:"rate"`
	Compaction       lex.Phrases `toml:"compaction"`
	Queued           lex.Phrases `toml:"queued"`
	Attachment       lex.Phrases `toml:"attachment"`
	Thought          lex.Phrases `toml:"thought"`
	Tool             lex.Phrases `toml:"tool"`
	Output           lex.Phrases `toml:"output"`
	Task             lex.Phrases `toml:"task"`
	Aside            lex.Phrases `toml:"aside"`
	MoreOutput       lex.Phrases `toml:"more_output"`
	Failure          lex.Phrases `toml:"failure"`
	Key              lex.Phrases `toml:"key"`
	AllowOnce        lex.Phrases `toml:"allow_once"`
	Allow            lex.Phrases `toml:"allow"`
	Deny             lex.Phrases `toml:"deny"`
	InlinePermission lex.Phrases `toml:"inline_permission"`
	UnnamedCall      lex.Phrases `toml:"unnamed_call"`
	Patterns         lex.Phrases `toml:"patterns"`
	QuestionHeading  lex.Phrases `toml:"question_heading"`
	LastTab          lex.Phrases `toml:"last_tab"`
	QuestionHint     lex.Phrases `toml:"question_hint"`
	TabsHint         lex.Phrases `toml:"tabs_hint"`
	FreeText         lex.Phrases `toml:"free_text"`
	Subagent         lex.Phrases `toml:"subagent"`
	Tasks            lex.Phrases `toml:"tasks"`
	Close            lex.Phrases `toml:"close"`
	PickerUsageLimit lex.Phrases `toml:"picker_usage_limit"`
	PickerSetup      lex.Phrases `toml:"picker_setup"`
}
