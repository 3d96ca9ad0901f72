// Package api is panesense over HTTP. It is the only package that knows chi and huma.
//
//	sessions := registry.NewRegistry(registry.Config{})
//	listener, err := api.Listen(ctx, "127.0.0.1:7263")
//	err = api.New(sessions, api.Config{}).Serve(ctx, listener)
//
// Each resource has a file. Handlers return errors, and problem.go turns them into replies.
package api

import (
	"cmp"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"
	"github.com/rs/zerolog"
	"golang.org/x/sync/semaphore"

	"github.com/panesense/panesense/api/internal/connections"
	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/service/input"
	"github.com/panesense/panesense/service/journal"
	"github.com/panesense/panesense/service/registry"
	"github.com/panesense/panesense/service/watch"
)

// The defaults of a [Config].
const (
	DefaultMaxBody       = 8 << 20
	DefaultUploadTimeout = 10 * time.Second
)

// Config adjusts a [Server]. The zero value works.
type Config struct {
	// Token is one that the user has given. Every route then needs it but /healthz, the OpenAPI documents and the pages.
	Token string
	// MadeToken is the one that the server has made, for want of a Token. With AllowInput it is needed as
	// a Token is. Otherwise only sessions need it, and not from the server's own user.
	MadeToken string
	// AllowHosts are further names by which session routes can be reached with no token.
	AllowHosts []string
	// AllowInput turns on the routes that type into watched panes. They stay off without a token.
	AllowInput bool
	// Watcher reads the panes that the server shows and types into. Without one, all frames are posted.
	Watcher *watch.Watcher
	// Journal remembers the asks across a restart. Without one, they are remembered in memory.
	Journal *journal.Journal
	// MaxBody is the most bytes in a capture, counted after inflating.
	MaxBody int64
	// UploadTimeout is how long a request's body may take to arrive.
	UploadTimeout time.Duration
	Vocabulary    *detector.Vocabulary
	// Agents is those that are read, unless a request names others.
	Agents detector.Agents
	// Version is the build's, for /healthz.
	Version string
	// Log gets each request at debug level. It never gets pane text.
	Log zerolog.Logger
}

// Server is the HTTP handler.
type Server struct {
	config              Config
	sessions            *registry.Registry
	typist              *input.Typist
	router              *chi.Mux
	api                 huma.API
	metrics             *metrics
	limits              connections.Limits
	bodies              *bodyBudget
	waits, largeReplies *semaphore.Weighted
}

// New returns a server for the registry's sessions.
func New(sessions *registry.Registry, config Config) *Server {
	config.MaxBody = cmp.Or(config.MaxBody, DefaultMaxBody)
	config.UploadTimeout = cmp.Or(config.UploadTimeout, DefaultUploadTimeout)
	config.Watcher = cmp.Or(config.Watcher, watch.New(sessions))
	limits := connections.SystemLimits()
	s := &Server{
		typist: input.New(sessions, config.Watcher, cmp.Or(config.Journal, new(journal.Journal))),
		config: config, sessions: sessions, router: chi.NewRouter(),
		metrics: newMetrics(sessions), limits: limits, bodies: newBodyBudget(config.MaxBody),
		waits: semaphore.NewWeighted(int64(limits.Waits)), largeReplies: semaphore.NewWeighted(largeReplyBytes),
	}
	s.router.Use(s.observeRequests, headAsGet)
	s.router.NotFound(notFound)
	s.router.MethodNotAllowed(s.methodNotAllowed)
	s.api = humachi.New(s.router, humaConfig())

	s.addClassify()
	s.addSessions()
	s.addScreen()
	s.addTurns()
	s.addReports()
	s.addInput()
	s.addEvents()
	s.addHealth()
	s.addMetrics()
	s.addOpenAPI()
	s.addPages()
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.router.ServeHTTP(w, r) }

// reply is a handler's output.
type reply[T any] struct{ Body T }
