package api_test

import (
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
	s.save("docs")
}

func TestDocsTakeTheTokenWithOrWithoutTheWordBearer(t *testing.T) {
	s := newSite(t, api.Config{Token: "sesame", AllowInput: true})
	s.Open(s.address + "/docs")
	s.try("get", "/sessions", "the token is missing")
	for _, each := range [][2]string{{"Bearer sesame", `"sessions"`}, {"wrong", "the token is missing"}, {"sesame", `"sessions"`}} {
		s.Expect(`[` + viewer + `.querySelector(".api-key-input")].map((box) => [box.value = "` + each[0] + `", box.nextElementSibling.click()])`)
		s.try("get", "/sessions", each[1])
	}
	s.try("post", "/sessions/{id}/ask", "no such session")
}
