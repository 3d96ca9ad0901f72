package api_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/internal/browser"
)

const viewer = `document.querySelector("rapi-doc").shadowRoot`

// operation is the shadow root that holds a route's form, its TRY button and its reply.
func operation(method, path string) string {
	return `[...` + viewer + `.querySelectorAll("api-request")].find((form) => form.method === "` + method + `" && form.path === "` + path + `")`
}

// try presses a route's TRY button, and waits for a reply whose status and body hold the text.
func (s *site) try(method, path, want string) {
	s.t.Helper()
	form := operation(method, path)
	s.Expect(`[` + form + `.shadowRoot.querySelector('[part~="btn-try"]').click()]`)
	s.Expect(`!` + form + `.loading`)
	reply := browser.Eval[string](s.Tab, form+`.responseText`)
	s.Expect(`/` + want + `/s.test(` + browser.Quote(reply) + `)`)
}

func (s *site) giveDocsToken(token string) {
	s.t.Helper()
	s.Expect(`[` + viewer + `.querySelector(".api-key-input")].map((box) => [box.value = "` + token + `", box.nextElementSibling.click()])`)
}

func TestDocsNeedNoInternetAndTheirExamplesWork(t *testing.T) {
	s := newSite(t, api.Config{})
	s.Open(s.address + "/docs")
	s.try("post", "/classify", `"agent": "claude"`)
	form := operation("post", "/classify") + ".shadowRoot"
	s.Expect(`Object.assign(` + form + `.querySelector(".request-body-container select"), { value: "text/plain" }).dispatchEvent(new Event("change"))`)
	s.Expect(form + `.querySelector(".request-body-param-user-input").value.startsWith("❯")`)
	s.try("post", "/classify", `"agent": "claude"`)

	s.try("post", "/sessions/{id}/turns", "no such session")
	s.try("post", "/sessions/{id}/frames", `"id": "example"`)
	s.try("get", "/sessions/{id}", `"id": "example"`)
	s.try("post", "/sessions/{id}/turns", `armed|cannot send`)
	s.try("get", "/events", `first 2 seconds.*event: state`)
	s.Expect(`performance.getEntriesByType("resource").every((entry) => entry.name.startsWith(location.origin))`)
	s.Save("docs")
}

func TestDocsTakeTheTokenWithOrWithoutTheWordBearer(t *testing.T) {
	s := newSite(t, api.Config{Token: "sesame", AllowInput: true})
	s.Open(s.address + "/docs")
	s.try("get", "/sessions", "the token is missing")
	for _, each := range [][2]string{{"Bearer sesame", `"sessions"`}, {"wrong", "the token is missing"}, {"sesame", `"sessions"`}} {
		s.giveDocsToken(each[0])
		s.try("get", "/sessions", each[1])
	}
	s.try("post", "/sessions/{id}/ask", "no such session")
}

func TestTheCurlCommandOfTheDocsWorksWithAToken(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip("curl is not installed")
	}
	s := newSite(t, api.Config{Token: "sesame"})
	s.post("mine", idle)
	s.Open(s.address + "/docs")
	s.giveDocsToken("Bearer sesame")
	s.try("get", "/sessions", `"mine"`)
	command := browser.Eval[string](s.Tab, operation("get", "/sessions")+".curlSyntax")
	curl := exec.CommandContext(t.Context(), "sh", "-c", command)
	curl.Env = append(curl.Environ(), "no_proxy=127.0.0.1")
	if out, err := curl.Output(); err != nil || !strings.Contains(string(out), `"mine"`) {
		t.Errorf("%s gives %s, %v", command, out, err)
	}
}

func TestDocsShowAFieldsValuesAndTheirMeanings(t *testing.T) {
	s := newSite(t, api.Config{})
	s.Open(s.address + "/docs")
	reply := viewer + `.querySelector("#classify api-response").shadowRoot`
	s.Expect(`[` + reply + `.host.scrollIntoView(), [...` + reply + `.querySelectorAll("button")].find((tab) => /schema/i.test(tab.textContent)).click()]`)
	defer s.Save("docs-values")
	for _, text := range []string{"shell_mode", "the text would run as a shell command"} {
		s.Expect(reply + `.querySelector("schema-table").shadowRoot.textContent.includes("` + text + `")`)
	}
}
