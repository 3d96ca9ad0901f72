package client_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/api/client"
	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

func connect(t *testing.T, handler http.Handler, token string) *client.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	c, err := client.New(server.URL+"/", token)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func statusOf(err error) int {
	if problem, refused := errors.AsType[*client.Problem](err); refused && problem.Detail != "" {
		return problem.Status
	}
	return 0
}

func TestCallsReachARealServer(t *testing.T) {
	ctx, sessions := t.Context(), registry.NewRegistry(registry.Config{})
	defer sessions.Close()
	capture, err := os.ReadFile("../web/samples/permission.ansi")
	if err != nil {
		t.Fatal(err)
	}
	seen, _ := detector.Observe(capture, detector.Options{})
	session, err := sessions.Observe("a:1", registry.Frame{Seen: &seen})
	if err != nil {
		t.Fatal(err)
	}
	handler := api.New(sessions, api.Config{Token: "sesame"})
	c := connect(t, handler, "sesame")

	if got, err := c.Session(ctx, "a:1"); err != nil || got.DialogID != session.DialogID {
		t.Errorf("got %+v, %v", got, err)
	}
	if list, err := c.WaitAny(ctx, service.UntilDialog, time.Minute, "b", "a:1"); err != nil || len(list.Sessions) != 1 || list.Wait != service.WaitMatched {
		t.Errorf("got %+v, %v", list, err)
	}
	if list, err := c.WaitAny(ctx, service.UntilCanSend, time.Millisecond); err != nil || list.Wait != service.WaitTimeout {
		t.Errorf("got %+v, %v", list, err)
	}
	if turn, err := c.WaitTurn(ctx, "a:1", session.Turn.ID, time.Minute); err != nil || turn.Wait != service.WaitDialog || turn.IsWholeSuccess() {
		t.Errorf("got %+v, %v", turn, err)
	}
	if turn, err := c.WaitTurn(ctx, "a:1", session.Turn.ID, time.Millisecond, client.Patient, client.Background); err != nil || turn.Wait != service.WaitTimeout {
		t.Errorf("got %+v, %v", turn, err)
	}
	if turns, err := c.Turns(ctx, "a:1"); err != nil || len(turns) != 1 || turns[0].ID != session.Turn.ID {
		t.Errorf("got %+v, %v", turns, err)
	}
	if err := c.Report(ctx, "a:1", []byte(`{"hook_event_name":"Stop"}`)); err != nil {
		t.Error(err)
	}
	if _, err := c.Session(ctx, "b"); statusOf(err) != http.StatusNotFound {
		t.Errorf("for no session: %v", err)
	}
	if _, err := connect(t, handler, "wrong").Sessions(ctx); statusOf(err) != http.StatusUnauthorized {
		t.Errorf("with a wrong token: %v", err)
	}
	if _, err := c.Ask(ctx, "a:1", client.Prompt{Text: "\xff"}, 0); err == nil || statusOf(err) != 0 {
		t.Errorf("text that JSON would change is sent: %v", err)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	c := connect(t, http.RedirectHandler("/elsewhere", http.StatusTemporaryRedirect), "sesame")
	if _, err := c.Sessions(t.Context()); statusOf(err) != http.StatusTemporaryRedirect {
		t.Errorf("got %v", err)
	}
}

func TestOnlyALastWholeSuccessIsOne(t *testing.T) {
	for i, turn := range []client.Turn{
		{Turn: service.Turn{Result: service.ResultSuccess}, Wait: service.WaitMatched},
		{Turn: service.Turn{Result: service.ResultSuccess}, Wait: service.WaitTimeout},
		{Turn: service.Turn{Result: service.ResultSuccess, ResponseTruncated: true}, Wait: service.WaitMatched},
		{Turn: service.Turn{Result: service.ResultSuccess, Continues: true}, Wait: service.WaitMatched},
		{Turn: service.Turn{Result: service.ResultSuccess, JoinedPrompts: []string{"lunch?"}}, Wait: service.WaitMatched},
		{Turn: service.Turn{Result: service.ResultUnknown}, Wait: service.WaitMatched},
	} {
		if turn.IsWholeSuccess() != (i == 0) {
			t.Errorf("%+v", turn)
		}
	}
}
