package api_test

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/panesense/panesense/api"
)

func TestHeadAnswersAtOnceWhereverGetDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newClient(t, api.Config{})
		c.do("POST /sessions/id/frames", idle).has(200)
		turn := c.do("POST /sessions/id/turns", "").has(201).id()
		targets := []string{"/", "/docs", "/static/icon.svg", "/openapi.json"}
		for _, route := range routes(t) {
			if target, isGet := strings.CutPrefix(route, "GET "); isGet && target != "/sessions/id/screen" { // only a watched pane has one
				query := map[string]string{"/sessions": "?until=dialog&wait=1m", "/sessions/id": "?until=dialog&wait=1m", "/sessions/id/turns/turn": "?wait=1m"}
				targets = append(targets, strings.Replace(target, "/turns/turn", "/turns/"+turn, 1)+query[target])
			}
		}
		began := time.Now()
		for _, target := range targets {
			if reply := c.do("HEAD "+target, "").has(200); reply.Header().Get("Content-Type") == "" || time.Since(began) > 0 {
				t.Fatalf("%s took %s, with %v", target, time.Since(began), reply.Header())
			}
		}
		c.do("HEAD /sessions/id?wait=2h", "").has(400)
		c.do("HEAD /sessions/none", "").has(404)
		c.do("HEAD /classify", "").has(405)
		if allowed := c.do("PUT /sessions/id", "").has(405).Header().Get("Allow"); allowed != "GET, HEAD, DELETE" {
			t.Errorf("it allows %q", allowed)
		}
		newClient(t, api.Config{Token: "sesame"}).do("HEAD /sessions", "").has(401)
	})
}
