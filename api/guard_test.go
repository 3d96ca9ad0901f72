package api_test

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/panesense/panesense/api"
)

// routes lists every documented one, so that a new route cannot be left unguarded.
func routes(t *testing.T) (lines []string) {
	t.Helper()
	for path, item := range loadDocument(t, "openapi.json").Paths.Map() {
		for method := range item.Operations() {
			lines = append(lines, method+" "+strings.NewReplacer("{", "", "}", "").Replace(path))
		}
	}
	return lines
}

func sendsKeys(route string) bool {
	return slices.Contains([]string{"ask", "answer", "interrupt", "dismiss"}, path.Base(route))
}

func TestHealthSaysWhetherInputIsOn(t *testing.T) {
	newClient(t, api.Config{Token: "sesame"}).do("GET /healthz", "").has(200, `"input":false`, `"agents":["claude","codex",`)
	newClient(t, api.Config{AllowInput: true}).do("GET /healthz", "").has(200, `"input":false`)
	newClient(t, api.Config{Token: "sesame", AllowInput: true}).do("GET /healthz", "").has(200, `"input":true`)
}

func TestATokenGuardsAllButHealthDocumentsAndPages(t *testing.T) {
	checkTokenGuards(t, api.Config{Token: "sesame", AllowInput: true})
	checkTokenGuards(t, api.Config{MadeToken: "sesame", AllowInput: true})
	given := newClient(t, api.Config{Token: "sesame"})
	given.do("POST /classify", idle).has(401)
	given.do("GET /sessions", "").has(401)
}

func checkTokenGuards(t *testing.T, config api.Config) {
	t.Helper()
	c := newClient(t, config)
	c.sessions.Close() // so that /events returns
	for _, route := range routes(t) {
		if route == "GET /healthz" {
			continue
		}
		for _, given := range []string{"", "Bearer sesam", "Bearer sesame2", "Basic sesame", "sesame", "Bearer "} {
			if reply := c.do(route, idle, "Authorization: "+given).has(401, "Bearer TOKEN"); reply.Header().Get("WWW-Authenticate") == "" {
				t.Errorf("%s has no challenge", route)
			}
		}
		if code := c.do(route, idle, "Authorization: bearer sesame", "Host: any.example.com").Code; code == http.StatusUnauthorized || code == http.StatusForbidden {
			t.Errorf("%s with the token: %d", route, code)
		}
	}
	for _, path := range []string{"/healthz", "/", "/docs", "/static/page.js", "/openapi.json", "/openapi.yaml", "/openapi-3.0.json", "/openapi-3.0.yaml"} {
		c.do("GET "+path, "").has(200)
	}
}

func TestWithoutATokenSessionsRefuseOtherSites(t *testing.T) {
	c := newClient(t, api.Config{MadeToken: "sesame", AllowHosts: []string{"Panes.Example.com"}})
	for _, route := range routes(t) {
		if sendsKeys(route) {
			c.do(route, idle).has(403, "--allow-input")
		} else if strings.Contains(route, "/sessions") || strings.Contains(route, "/events") {
			c.do(route, idle, "Host: rebound.example.com:7263").has(403, "--allow-host")
			c.do(route, idle, "Host: host.docker.internal:7263").has(403, "--allow-host", "token")
			c.do(route, idle, "Host: localhost.example.com").has(403, "--allow-host")
			for _, header := range []string{"Sec-Fetch-Site: cross-site", "Sec-Fetch-Site: same-site", "Origin: http://localhost:8080", "Origin: null"} {
				c.do(route, idle, header).has(403, "another site")
			}
		}
	}
	for _, header := range []string{
		"Host: localhost", "Host: 192.0.2.7:7263", "Host: [::1]:7263", "Host: panesense:7263", "Host: panes.example.com:443",
		"Sec-Fetch-Site: same-origin", "Sec-Fetch-Site: none", "Origin: http://localhost:7263",
	} {
		c.do("GET /sessions", "", header).has(200)
	}
	for _, mark := range []string{"X-Forwarded-For: 127.0.0.1", "Forwarded: for=192.0.2.7", "Via: 1.1 proxy", "X-Real-IP: 192.0.2.7"} {
		c.do("GET /sessions", "", mark, "Host: panes.example.com").has(401, "a proxy")
		c.do("GET /sessions", "", mark, "Authorization: Bearer sesame").has(200)
		c.do("POST /classify", idle, mark).has(200)
	}
	c.do("POST /classify", idle, "Host: any.example.com", "Sec-Fetch-Site: cross-site").has(200)
}
