package pi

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
	Rule      lex.Glyphs `toml:"rule"`
	Pointer   lex.Glyphs `toml:"pointer"`
	Scroll    lex.Glyphs `toml:"scroll"`
	Scrollbar lex.Glyphs `toml:"scrollbar"`
	Markup    lex.Glyphs `toml:"markup"`
}

type phraseTable struct {
	judge.FailureWords
	judge.RoleWords
	Context        lex.Phrases `toml:"context"`
	Working        lex.Phrases `toml:"working"`
	Retrying       lex.Phrases `toml:"retrying"`
	Compacting     lex.Phrases `toml:"compacting"`
	Banner         lex.Phrases `toml:"banner"`
	ScrolledUp     lex.Phrases `toml:"scrolled_up"`
	Queued         lex.Phrases `toml:"queued"`
	QueueHint      lex.Phrases `toml:"queue_hint"`
	Tool           lex.Phrases `toml:"tool"`
	ToolTime       lex.Phrases `toml:"tool_time"`
	Warning        lex.Phrases `toml:"warning"`
	Report         lex.Phrases `toml:"report"`
	Interrupt      lex.Phrases `toml:"interrupt"`
	RetryCancelled lex.Phrases `toml:"retry_cancelled"`
	Failure        lex.Phrases `toml:"failure"`
	FailureAdvice  lex.Phrases `toml:"failure_advice"`
	DialogHint     lex.Phrases `toml:"dialog_hint"`
	ListHint       lex.Phrases `toml:"list_hint"`
	DialogSetup    lex.Phrases `toml:"dialog_setup"`
	DialogMenu     lex.Phrases `toml:"dialog_menu"`
}
