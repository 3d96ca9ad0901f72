package main

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMadeTokenIsPrivateAndGoesOnlyToItsServer(t *testing.T) {
	home := t.TempDir()
	var path string
	t.Cleanup(func() { // after the server has stopped
		if _, err := os.Stat(path); err == nil {
			t.Error("the token outlives its server")
		}
	})
	s := startServer(t, "HOME="+home+" serve --allow-input --listen 127.0.0.1:0")
	_, port, _ := net.SplitHostPort(s.address)
	path = filepath.Join(home, ".local/state/panesense/token-127.0.0.1-"+port)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 || !strings.Contains(s.firstLog, path) {
		t.Fatalf("got %v, %v, and the log has %s", info, err, s.firstLog)
	}
	token := strings.TrimSpace(readFile(t, path))
	if strings.Contains(s.firstLog, token) {
		t.Error("the token is logged")
	}
	expect(t, "HOME="+home+" PANESENSE_LISTEN="+s.address+" token", "", 0, token+"\n")
	expect(t, "HOME="+home+" ls --url http://localhost:"+port, "", 0, "PANE")
	expect(t, "XDG_STATE_HOME="+home+"/.local/state ls --url http://"+s.address+"/", "", 0, "PANE")
	expect(t, "ls --token-file "+path+" --url http://"+s.address, "", 0, "PANE")
	expect(t, "HOME="+t.TempDir()+" ls --url http://"+s.address, "", 1, "token is missing")

	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "" {
			t.Error("another server got a token")
		}
		_, _ = io.WriteString(w, "{}")
	}))
	defer other.Close()
	expect(t, "HOME="+home+" ls --url "+other.URL, "", 0, "PANE")
	getenv := func(name string) string { return map[string]string{"HOME": home}[name] }
	for _, url := range []string{"http://[::1]:" + port, "https://" + s.address, "http://" + s.address + "/proxied", "http://other.invalid:" + port} {
		if _, found, err := (&remote{url: url}).token(getenv); found != "" || err != nil {
			t.Errorf("%s gets the token: %v", url, err)
		}
	}
	if exact, _, _ := (&remote{url: "http://localhost:" + port}).token(getenv); exact != "http://"+s.address {
		t.Errorf("the token for localhost goes to %s", exact)
	}
}

func TestAnEmptyTokenIsNotPassedOver(t *testing.T) {
	expect(t, "serve --listen 127.0.0.1:0 --allow-input", "", 1, "neither HOME nor")
	t.Setenv(tokenVariable, "")
	expect(t, "HOME="+t.TempDir()+" serve --listen 127.0.0.1:0 --allow-input", "", exitUsage, "set but empty")
	if got := startServer(t, "serve --listen 127.0.0.1:0 --log-level warn"); !strings.Contains(got.firstLog, "set but empty") {
		t.Errorf("the log starts with %s", got.firstLog)
	}
}

func TestAServerThatOnlyReadsHasATokenToo(t *testing.T) {
	dir := t.TempDir()
	s := startServer(t, "serve --listen 127.0.0.1:0 --state-dir "+dir)
	if !strings.Contains(s.firstLog, `"page":"http://`+s.address+`/"`) {
		t.Errorf("the log starts with %s", s.firstLog)
	}
	at := "PANESENSE_LISTEN=" + s.address
	expect(t, at+" token --state-dir "+dir, "", 0, readFile(t, tokenPath(dir, s.address)))
	expect(t, at+" token", "", 1, "has left no token here")
	expect(t, at+" PANESENSE_TOKEN=sesame token", "", 0, "sesame\n")
}

func TestAWeakTokenIsWarnedOf(t *testing.T) {
	const serve = " serve --listen 127.0.0.1:0 --log-level warn"
	open := writeFile(t, "0123456789abcdef")
	if err := os.Chmod(open, 0o640); err != nil { //nolint:gosec // That is the case.
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"PANESENSE_TOKEN=sesame" + serve:     "short enough to guess",
		serve + " --token-file " + open:      "chmod 600 " + open,
		serve + " --state-dir /dev/null/sub": "cannot keep a token",
	} {
		if got := startServer(t, line).firstLog; !strings.Contains(got, want) {
			t.Errorf("%s: the log starts with %s", line, got)
		}
	}
	if got := runLine(t, "ls --token-file "+open+" --url "+newStub(t, 200, "{}").URL, ""); got.code != 0 || !strings.Contains(got.stderr, "chmod 600") {
		t.Errorf("got %+v", got)
	}
	if got := tokenWarnings("0123456789abcdef", writeFile(t, "")); got != nil {
		t.Errorf("a good token gets %q", got)
	}
}
