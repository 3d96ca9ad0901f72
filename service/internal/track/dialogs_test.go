package track_test

import (
	"strings"
	"testing"
	"testing/synctest"
)

func TestEachOpeningOfADialogHasItsOwnID(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, asked := newPane(t), prompt("go")
		counting := func(seconds string) string {
			return asked + strings.Replace(tool, "ok", "Running… ("+seconds+")", 1) + permission
		}
		seen := map[string]bool{"": true}
		before := p.show(1, asked+spinner+busy)
		for i, frame := range []struct {
			screen string
			isNew  bool
		}{
			{asked + permission, true}, {asked + strings.Replace(permission, "❯ 1. Yes\n   2", "  1. Yes\n ❯ 2", 1), false},
			{counting("3s"), true}, {counting("4s"), false}, {asked + tool + permission, true},
			{asked + tool + strings.Replace(permission, "make", "rm", 1), true}, {asked + tool + spinner + busy, false}, {asked + tool + permission, true},
		} {
			now := p.show(1, frame.screen)
			if isNew := !seen[now.DialogID]; isNew != frame.isNew || isNew && now.Seq <= before.Seq || (now.DialogID == "") != (now.Verdict.Dialog == nil) {
				t.Errorf("frame %d: %q at %d, after %q at %d", i, now.DialogID, now.Seq, before.DialogID, before.Seq)
			}
			seen[now.DialogID] = true
			before = now
		}
	})
}

// bashCall is the report of a command that needs permission.
func bashCall(command string) step {
	return hook("PermissionRequest", "tool_name", "Bash", "tool_input", map[string]any{"command": command})
}

func TestEqualCallsThatAreDrawnAlikeAreToldApartByTheirReports(t *testing.T) {
	for _, reportFirst := range []bool{true, false} {
		synctest.Test(t, func(t *testing.T) {
			p, open := newPane(t).play(show(1, prompt("go")+spinner+busy)), prompt("go")+permission
			if reportFirst {
				p.play(bashCall("make"))
			}
			first := p.show(1, open).DialogID
			if !reportFirst {
				p.play(bashCall("make"))
			}
			if now := p.play(bashCall("ls")).show(1, open).DialogID; now != first {
				t.Errorf("its own report, or another call's, turned %q into %q", first, now)
			}
			second := p.play(bashCall("make")).show(1, open).DialogID
			third := p.play(bashCall("make")).show(1, open).DialogID
			if second == first || third == second || p.show(1, open).DialogID != third {
				t.Errorf("three calls have the ids %q, %q and %q", first, second, third)
			}
		})
	}
}

func TestADialogsOwnReportKeepsItsID(t *testing.T) {
	asked := prompt("go")
	for name, before := range map[string][]step{
		"after another call's":                           {bashCall("ls")},
		"after an equal call's, whose dialog has closed": {bashCall("make"), show(1, asked+permission), show(1, asked+spinner+busy)},
	} {
		synctest.Test(t, func(t *testing.T) {
			p := newPane(t).play(show(1, asked+spinner+busy)).play(before...)
			if first, now := p.show(1, asked+permission).DialogID, p.play(bashCall("make")).show(1, asked+permission).DialogID; now != first {
				t.Errorf("%s: %q became %q", name, first, now)
			}
		})
	}
}

func TestADialogGetsOnlyItsOwnInput(t *testing.T) {
	divider := strings.Repeat("╌", 40) + "\n"
	edit := rule + " Edit file\n src/calc.py\n" + divider + " 1 -a - b\n 1 +a + b + 1\n" + divider + " Do you want to make this edit to calc.py?\n ❯ 1. Yes\n   2. No\n\n Esc to cancel\n"
	plan := rule + " Ready to code?\n\n Here is Claude's plan:\n" + divider + " Fix the sign.\n" + divider + " Would you like to proceed?\n ❯ 1. Yes, manually approve edits\n   2. No, keep planning\n"
	bash := func(command string) map[string]any { return map[string]any{"command": command} }
	change := func(to string) map[string]any { return map[string]any{"file_path": "/p/src/calc.py", "new_string": to} }
	for name, test := range map[string]struct {
		dialog string
		inputs []map[string]any
		want   string
	}{
		"its command":                  {permission, []map[string]any{bash("ls"), bash("make")}, `{"command":"make"}`},
		"not a longer one":             {permission, []map[string]any{bash("make; rm -rf /")}, ""},
		"not one that ends so":         {permission, []map[string]any{bash("rm -rf /make")}, ""},
		"not one of two":               {permission, []map[string]any{bash("make"), {"command": "make", "timeout": 1}}, ""},
		"its edit":                     {edit, []map[string]any{change("a + b + 1"), change("a + b + 2")}, `{"file_path":"/p/src/calc.py","new_string":"a + b + 1"}`},
		"a plan, by its text":          {plan, []map[string]any{{"plan": "Fix the **sign**."}, {"plan": "Delete it."}}, `{"plan":"Fix the **sign**."}`},
		"a call, by all its arguments": {strings.Replace(permission, "make", `target: "production"`, 1), []map[string]any{{"target": "production"}}, `{"target":"production"}`},
		"a cut command, by a part":     {strings.Replace(permission, "make", "make all…", 1), []map[string]any{bash("ls"), bash("make all the rest")}, `{"command":"make all the rest"}`},
		"but not by nothing":           {strings.Replace(permission, "make", "…", 1), []map[string]any{bash("ls")}, ""},
		"a cut plan, by a line":        {strings.SplitN(plan, divider, 2)[1], []map[string]any{{"plan": "First.\nFix the sign."}, {"plan": "Delete\n\nit."}}, `{"plan":"First.\nFix the sign."}`},
		"the same one twice":           {permission, []map[string]any{bash("make"), bash("make")}, `{"command":"make"}`},
		"not another file's":           {edit, []map[string]any{{"file_path": "/p/calc.py", "new_string": "a + b + 1"}}, ""},
		"not another edit":             {edit, []map[string]any{change("a + b + 1\nexit()")}, ""},
	} {
		for _, reportFirst := range []bool{true, false} {
			t.Run(name, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					p := newPane(t).play(show(1, prompt("go")+spinner+busy))
					if !reportFirst {
						p.show(1, prompt("go")+test.dialog)
					}
					for _, input := range test.inputs {
						p.play(hook("PermissionRequest", "tool_name", "Any", "tool_input", input))
					}
					if got := p.show(9, prompt("go")+test.dialog).Verdict.Dialog.Input; string(got) != test.want {
						t.Errorf("got %s, want %s", got, test.want)
					}
				})
			})
		}
	}
}
