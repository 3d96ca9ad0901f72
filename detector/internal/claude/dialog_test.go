package claude_test

import (
	"strings"
	"testing"
)

const (
	yesOrNo = " ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
	proceed = " Do you want to proceed?\n"
)

func dialog(rows ...string) string { return asked + rule + strings.Join(rows, "") }

func TestWhatKindADialogIs(t *testing.T) {
	const choices = " ❯ 1. This\n   2. That\n"
	kind := func(name string) string { return `"dialog.kind": "` + name + `"` }
	screens{
		"a file's, whatever it asks":   {dialog(" Edit file\n a.go\n", divider, " Keep planning?\n", yesOrNo), kind("permission")},
		"a plan's, by its question":    {dialog(" Next\n\n Claude has written up a plan. Go?\n", choices), kind("plan_approval")},
		"by an option":                 {dialog(" Next\n\n Go?\n ❯ 1. Go\n   2. No, keep planning\n"), kind("plan_approval")},
		"by the key for feedback":      {dialog(" Next\n\n Go?\n", choices, "      shift+tab to approve\n"), kind("plan_approval")},
		"by its title above all":       {dialog(" Ready to code?\n\n", proceed, yesOrNo), kind("plan_approval")},
		"a set-up, by its question":    {dialog(" Hello\n\n Do you trust the files here?\n", choices), kind("setup")},
		"by an option of its own":      {dialog(" Hello\n\n ❯ 1. I trust this folder\n   2. Leave\n"), kind("setup")},
		"but not under a command":      {"❯ /x\n\n" + rule + " Hello\n\n Do you trust the files here?\n" + choices, kind("menu")},
		"a permission, by its words":   {dialog(" Claude wants to look\n\n Well?\n", yesOrNo), kind("permission")},
		"with more after its refusal":  {dialog(" Claude wants to look\n\n Well?\n ❯ 1. Yes\n   2. No\n   3. Later\n"), kind("permission")},
		"by Allow and Deny alone":      {dialog(" Look\n\n Well?\n ❯ 1. Allow\n   2. Deny\n"), kind("permission")},
		"Yes and No alone are not one": {dialog(" Look\n\n Well?\n", yesOrNo), kind("other")},
		"a picker, by its edge":        {asked + strings.Repeat("▔", 40) + "\n Pick\n\n" + choices, kind("menu")},
		"its Yes grants nothing":       {"❯ /x\n\n" + rule + " Pick\n\n" + yesOrNo, `"dialog.options.0.role": "other"`},
		"help only in a picker":        {dialog(" Bash command\n\n   echo For more help\n\n", proceed, yesOrNo), `"surface.overlay": "none"`},
	}.check(t)
}

func TestWhichDialogIsLive(t *testing.T) {
	const isBlocked = `"turn.phase": "blocked"`
	screens{
		"a shell's row among the options": {dialog(proceed, " ❯ 1. Yes\n   2. No\n$ ls\n"), isUnknown},
		"another program's":               {dialog(proceed, " ❯ 1. Yes\n   2. No, and tell Copilot why\n"), isUnknown},
		"one in column one needs no edge": {replied + proceed + " ❯ 1. Yes\n   2. No\n", isBlocked},
		"at the margin, it needs hints":   {replied + "Go on?\n❯ 1. Yes\n  2. No\n\nEsc to cancel\n", isBlocked},
		"an indented edge can be a quote": {replied + "  " + rule + "  Go on?\n  ❯ 1. Yes\n    2. No\n", isUnknown},
		"but not with no transcript":      {"  " + rule + "  Go on?\n  ❯ This\n    That\n", isBlocked},
		"options in one row":              {" Go on?\n ❯ Accept    Decline\n", isBlocked + `, "dialog.options.0.keys": []`},
		"one option under its own edge":   {asked + strings.Repeat("▔", 40) + "\n Pick\n ❯ This\n", isBlocked},
		"a numbered prompt is no pointer": {shaded("❯ 1. go") + "\n" + shaded("  2. stop") + "\n\n  Esc to cancel\n", isUnknown},
	}.check(t)
}

func TestWhichKeysChooseAnOption(t *testing.T) {
	bash := func(options string) string {
		return dialog(" Bash command\n\n   make\n\n", proceed, options, "\n Esc to cancel\n")
	}
	const onlyEnter = `"dialog.options.0.keys": [["Enter"]], "dialog.options.1.keys": []`
	screens{
		"a Yes with typed words": {bash(" ❯ 1. Yes, carefully\n   2. No\n"), onlyEnter},
		"a No with typed words":  {bash("   1. Yes\n ❯ 2. No, later\n"), `"dialog.options.0.keys": [], "dialog.options.1.keys": [["Enter"]]`},
		"a rule that can be edited": {
			bash("   1. Yes\n ❯ 2. Yes, and don't ask again for: make" + cursor(" ") + "\n   3. No\n"),
			`"dialog.options.0.keys": [], "dialog.options.1.keys": [["Enter"]], "dialog.options.1.role": "allow_always"`,
		},
		"a cursor in any other":        {bash("   1. Yes\n ❯ 2. No" + cursor("t") + "\n"), `"dialog.options.1.role": "free_text", "dialog.options.0.keys": []`},
		"feedback in place of a label": {dialog(" Ready to code?\n\n Go?\n ❯ 1. Yes\n   2. Yes please\n      shift+tab to approve\n"), `"dialog.options.1.role": "free_text"`},
		"typed words in a question":    {dialog(" ☐ Colour\n\nWhich?\n\n❯ 1. Red\n     Warm\n  2. Green\n", rule, "  3. Chat about this\n"), `"dialog.options.1.role": "free_text"`},
		"the pointer on Submit": {
			dialog(" ☐ Checks\n\nWhich?\n\n  1. [ ] Lint\n  2. [ ] Type something\n❯    Submit\n\nEsc to cancel\n"),
			`"dialog.selected": 3, "dialog.options.2.keys": [["Enter"]], "dialog.options.0.keys": []`,
		},
		"a version is no number":   {dialog(" Pick\n\n ❯ 1.5 Old\n   2.0 New\n"), `"dialog.options.0.label": "1.5 Old"`},
		"a bracket is no checkbox": {bash(" ❯ 1. Yes\n   2. [all] Yes\n"), `"dialog.options.1.label": "[all] Yes"`},
	}.check(t)
}

func TestWhatAPermissionAsksFor(t *testing.T) {
	bash := func(rows string) string { return dialog(" Bash command\n\n", rows, "\n", proceed, yesOrNo) }
	colored := func(rows string) string { return strings.Replace(bash(rows), " Bash command", red(" Bash command"), 1) }
	edit := func(rows string) string { return dialog(" Edit file\n", rows, "\n", proceed, yesOrNo) }
	subject := func(text string) string { return `"dialog.subject": "` + text + `"` }
	screens{
		"a row like a sentence, with a pipe":      {bash("   make\n   Run | sh\n"), subject(`make\nRun | sh`)},
		"or above a blank":                        {bash("   make\n   Run it\n\n   rm x\n"), subject(`make\nRun it\n\nrm x`)},
		"or above a gutter":                       {bash("   make\n   Run it\n   │ rm x\n"), subject(`make\nRun it\n│ rm x`)},
		"with colour, only a grey row is no part": {colored("   make\n   Run it\n"), subject(`make\nRun it`)},
		"whatever that says":                      {colored("   make\n   " + grey("builds a | b") + "\n"), subject("make")},
		"a grey gutter is the command's":          {colored("   " + grey("│") + " make\n   " + grey("│") + " rm x\n"), subject(`make\nrm x`)},
		"a path ends at a blank":                  {edit(" a.go\n\n 1 +x\n"), subject("a.go") + `, "dialog.detail": "1 +x"`},
		"or at a frame":                           {edit(" a.go\n │ 1 +x\n"), subject("a.go")},
		"a path that is cut":                      {edit(" …/a.go\n" + divider), `"dialog.subject_truncated": true`},
	}.check(t)
}
