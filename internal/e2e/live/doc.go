//go:build live

// Package live runs real coding agents for tests. An agent comes from npm at a pinned version. It runs
// offline in a bubblewrap sandbox, under a shell in a private tmux, and talks to an API that the test
// scripts. The real panesense program watches it.
//
//	func TestLiveApproval(t *testing.T) {
//		live.EachRenderer(t, func(t *testing.T, renderer live.Renderer) {
//			pane := live.Start(t, live.Options{Renderer: renderer})
//			pane.Script(live.Reply{live.Shell("touch out.txt")}, live.Say("It exists."))
//
//			turn := pane.Arm("")
//			pane.Submit("create the file")
//			pane.WaitDialog()
//			pane.Approve()
//
//			if got := pane.WaitTurn(turn.ID); got.Response != "It exists." {
//				t.Errorf("got %+v", got)
//			}
//		})
//	}
//
// # The parts
//
// A [Fleet] is one tmux and one panesense. A [Pane] is one agent in it, with a home, a project and an API
// of its own. [Start] makes a fleet of one pane. Everything ends with the test.
//
// The API answers each request with the next [Reply] given to [Pane.Script], or else with the function
// given to [Pane.Respond]. A reply is a list of steps, such as [Text], [Shell], a [Gate] or an [Error].
// Each tool call is followed by another request, which takes another reply. A request that has no reply
// fails the test, unless it is one that the agent makes for itself: see [Lane].
//
// A test acts through [Pane.Submit] and [Pane.Keys] as a person would, or through [Pane.Post] and
// [Fleet.Run] as a client would. [Pane.Prompts] and [Pane.Hooks] say what the agent received.
//
// Methods that wait give up after [Patience] and stop the test, so they belong in the test's goroutine.
// Those that only act or read, HTTP calls included, can be called from any.
//
// # Running
//
//	go test -tags live -run Live ./internal/e2e/...
//
// It needs Linux on amd64, with tmux, bubblewrap, ripgrep, git and npm. Agents are kept in
// panesense-live, in the user's cache folder. These variables adjust a run:
//
//	LIVE_CLAUDE, LIVE_CODEX, LIVE_OPENCODE   a version to run in place of the pinned one
//	LIVE_FRAMES                              a folder for the frames of every test, even one that passes
//	LIVE_SEED, LIVE_ROUNDS                   for the random tests: the soak, and the agent that ends at any moment
//	LIVE_SLOW                                set, it runs the test that takes over five minutes
//	LIVE_PATIENCE                            how long a wait lasts, such as 20s while a test is being written
//
// A test that fails prints each pane's last screen. It saves the frames as a timeline and the last one as
// a .case file, which are the forms that the offline tests replay, and prints where they are.
package live
