package api

import (
	"embed"
	"io/fs"
	"net/http"
	"path"
	"strings"
)

//go:embed web
var web embed.FS

// The page shows pane text, so it can run only its own scripts, and cannot turn a string into markup.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// RapiDoc writes inline styles and draws its icons from data URLs.
const docsPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// A minimal container has no table of types to look these up in.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml", ".ansi": "text/plain; charset=utf-8", ".txt": "text/plain; charset=utf-8",
}

func (s *Server) addPages() {
	s.router.Get("/", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, "index.html", pagePolicy) })
	s.router.Get("/docs", func(w http.ResponseWriter, r *http.Request) { serveFile(w, r, "docs.html", docsPolicy) })
	s.router.Get("/static/*", func(w http.ResponseWriter, r *http.Request) {
		serveFile(w, r, strings.TrimPrefix(r.URL.Path, "/static/"), pagePolicy)
	})
}

func serveFile(w http.ResponseWriter, r *http.Request, name, policy string) {
	data, err := fs.ReadFile(web, "web/"+name)
	if err != nil {
		notFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(name)])
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = w.Write(data) //nolint:gosec // The bytes are an embedded file's.
}
