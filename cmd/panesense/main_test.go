package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

const samplePath = "../../api/web/samples/suggestion.ansi"

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func writeFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// parseLine splits a command line such as "PANESENSE_POLL=1s serve --tmux".
func parseLine(line string) (args []string, getenv func(string) string) {
	env := map[string]string{}
	for args = strings.Fields(line); len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
		name, value, _ := strings.Cut(args[0], "=")
		env[name] = value
	}
	return args, func(name string) string { return env[name] }
}

// result is how a command ended.
type result struct {
	code           int
	stdout, stderr string
}

func runLine(t *testing.T, line, stdin string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	args, getenv := parseLine(line)
	code := run(t.Context(), args, &process{getenv, strings.NewReader(stdin), &stdout, &stderr})
	return result{code, stdout.String(), stderr.String()}
}

// expect runs a command line, and returns its output: standard output if it works, and the error if not.
func expect(t *testing.T, line, stdin string, wantCode int, wantText string) string {
	t.Helper()
	got := runLine(t, line, stdin)
	out := got.stdout
	if got.code != 0 {
		out = got.stderr
	}
	if got.code != wantCode || !strings.Contains(out, wantText) || got.stdout != "" && got.stderr != "" {
		t.Errorf("%s: exit %d, want %d with %q:\n%.600s%s", line, got.code, wantCode, wantText, got.stdout, got.stderr)
	}
	return out
}

func TestClassify(t *testing.T) {
	capture := readFile(t, samplePath)
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write([]byte(capture))
	_ = zipper.Close()

	verdict := expect(t, "classify "+samplePath, "", 0, `"suggestion": "run the tests"`)
	expect(t, "classify", capture, 0, verdict)
	expect(t, "classify -", packed.String(), 0, verdict)
	expect(t, "classify --cols 120 --rows 50", strings.ReplaceAll(capture, "\n", "\r\n"), 0, verdict)
	expect(t, "classify "+samplePath+" --explain", "", 0, `"evidence"`)
	expect(t, "classify", "\ufeff"+capture, 0, "repaired_input")

	expect(t, "classify", "", 1, "capture probably failed")
	expect(t, "classify", strings.ReplaceAll(capture, "\n", ""), 1, "joined into one")
	expect(t, "classify", "a\x1b[2Ab", 1, "--cols and --rows")
	expect(t, "classify", packed.String()[:50], 1, "gzip")
	expect(t, "classify --cols 1001 --rows 24", capture, 1, "1 to 1000")
	expect(t, "classify no-such-file", "", 1, "no-such-file")
	expect(t, "classify "+t.TempDir(), "", 1, "is a directory")
	expect(t, "classify -- explain -v", "", 2, `unexpected argument "-v"`)
	expect(t, "classify --agents vim", capture, 2, "claude,codex,opencode")
	expect(t, "classify --agents codex", capture, 0, "no_agent")
	expect(t, "classify one two", "", 2, `unexpected argument "two"`)
}

func TestAFlagWinsOverItsVariable(t *testing.T) {
	expect(t, "PANESENSE_MAX_BODY=1KiB classify "+samplePath, "", 1, "1024 bytes")
	expect(t, "PANESENSE_MAX_BODY=1KiB classify --max-body 1MiB "+samplePath, "", 0, "can_send")
	expect(t, "PANESENSE_MAX_BODY=lots classify", "", 2, "PANESENSE_MAX_BODY")
}

func TestVocabularyFile(t *testing.T) {
	printed := writeFile(t, expect(t, "vocabulary", "", 0, "[glyphs]"))
	expect(t, "classify --vocabulary "+printed+" "+samplePath, "", 0, `"can_send": true`)
	added := writeFile(t, "[phrases]\nplaceholder = [\"run the\"]\n")
	expect(t, "classify --vocabulary "+added+" "+samplePath, "", 0, `"kind": "placeholder"`)
	expect(t, "serve --listen 127.0.0.1:0 --vocabulary /dev/zero", "", 1, "over the limit of 1.0 MiB")
	bad := writeFile(t, "[phrases]\n\nplaceholders = []\n")
	expect(t, "classify --vocabulary "+bad, "", 1, bad+": line 3")
	expect(t, "serve --listen 127.0.0.1:0 --vocabulary "+bad, "", 1, bad+": line 3")
}

func TestHelpAndPrinting(t *testing.T) {
	for _, cmd := range rootCommand(&process{}).Commands() {
		expect(t, "--help", "", 0, "\n  "+cmd.Name()+" ")
		expect(t, "help "+cmd.Name(), "", 0, "Usage:\n  panesense "+cmd.Name())
	}
	expect(t, "--version", "", 0, expect(t, "version", "", 0, "panesense "))
	expect(t, "", "", 2, "Examples:")
	expect(t, "serf", "", 2, `unknown command "serf"`)
	expect(t, "openapi", "", 0, readFile(t, "../../openapi/openapi.json"))
	expect(t, "openapi --spec 3.0 --format yaml", "", 0, readFile(t, "../../openapi/openapi-3.0.yaml"))
	expect(t, "openapi --format xml", "", 2, "json or yaml")
}

func TestTheReadmeShowsTheRealVerdict(t *testing.T) {
	_, shown, _ := strings.Cut(readFile(t, "../../README.md"), "```json\n")
	shown, _, _ = strings.Cut(shown, "```")
	var got, want bytes.Buffer
	_ = json.Compact(&got, []byte(shown))
	_ = json.Compact(&want, []byte(expect(t, "classify "+samplePath, "", 0, "")))
	if got.String() != want.String() {
		t.Errorf("the README has %s, want %s", &got, &want)
	}
}

func TestEveryFlagOfServeIsDocumented(t *testing.T) {
	page := readFile(t, "../../docs/operations.md")
	for line := range strings.Lines(expect(t, "serve --help", "", 0, "PANESENSE_LISTEN")) {
		if strings.HasPrefix(line, "      --") && !strings.Contains(page, "`"+strings.Fields(line)[0]) {
			t.Errorf("docs/operations.md lacks %s", strings.Fields(line)[0])
		}
	}
}

func TestComposePassesOnEveryVariableOfServeThatNamesNoPath(t *testing.T) {
	compose := readFile(t, "../../docker/compose.yaml")
	serveCommand(nil).Flags().VisitAll(func(flag *pflag.Flag) {
		namesPath := regexp.MustCompile("`(FILE|PATH)`").MatchString(flag.Usage) || flag.Name == "tmux" || flag.Name == "herdr"
		if !namesPath && !strings.Contains(compose, " "+variableOf(flag.Name)) {
			t.Errorf("it lacks %s", variableOf(flag.Name))
		}
	})
}

func TestTheLibrariesImportNoServer(t *testing.T) {
	const module = "github.com/panesense/panesense/"
	imports := func(pkg string) []string {
		out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", module+pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.Fields(string(out))
	}
	for _, pkg := range imports("api/client") {
		if name, isOurs := strings.CutPrefix(pkg, module); isOurs && !slices.Contains([]string{"api/client", "service", "detector/verdict"}, name) {
			t.Errorf("api/client imports %s", name)
		}
	}
	if slices.Contains(imports("detector"), "net/http") {
		t.Error("detector imports net/http")
	}
}
