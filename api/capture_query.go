package api

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/panesense/panesense/detector"
	"github.com/panesense/panesense/detector/screen"
)

// captureParameters is the query that /classify and frames share.
func captureParameters() []*huma.Param {
	param := func(name, kind, meaning string) *huma.Param {
		return &huma.Param{Name: name, In: "query", Description: meaning, Explode: new(false), Schema: &huma.Schema{Type: kind, Description: meaning}}
	}
	size := func(name, meaning string) *huma.Param {
		p := param(name, huma.TypeInteger, meaning+" A raw PTY stream needs both, and an ordinary capture neither.")
		p.Schema.Format, p.Schema.Minimum, p.Schema.Maximum = "int64", new(1.0), new(float64(screen.MaxSize))
		return p
	}
	return []*huma.Param{
		param("explain", huma.TypeBoolean, "With true, the verdict also has evidence, regions and screen."),
		size("cols", "The terminal's width, from 1 to 1000, with rows."),
		size("rows", "The terminal's height, from 1 to 1000, with cols."),
		param("agents", huma.TypeString, "The agents to read: all, or names with commas between, such as claude,codex. By default, those of the server's --agents."),
		param("title", huma.TypeString, "The pane's title, which is #{pane_title} in tmux. It can show that a turn runs, and never that a pane is ready."),
	}
}

// optionsOf is the server's way of reading, as those parameters change it.
func (s *Server) optionsOf(r *http.Request) (opts detector.Options, err error) {
	opts = detector.Options{Vocabulary: s.config.Vocabulary, Agents: s.config.Agents}
	if r.URL.RawQuery == "" {
		return opts, nil
	}
	query := r.URL.Query()
	opts.Title = query.Get("title")
	if opts.Explain, err = strconv.ParseBool(cmp.Or(query.Get("explain"), "false")); err != nil {
		return opts, newProblem(http.StatusUnprocessableEntity, "explain: give true or false")
	}
	if query.Get("agents") != "" {
		if opts.Agents, err = detector.ParseAgents(strings.Join(query["agents"], ",")); err != nil {
			return opts, newProblem(http.StatusUnprocessableEntity, "agents: %s", err)
		}
	}
	if opts.Cols, err = sizeOf(query, "cols"); err == nil {
		opts.Rows, err = sizeOf(query, "rows")
	}
	return opts, err
}

func sizeOf(query url.Values, name string) (int, error) {
	if query.Get(name) == "" {
		return 0, nil
	}
	size, err := strconv.Atoi(query.Get(name))
	if err != nil || size < 1 || size > screen.MaxSize {
		return 0, newProblem(http.StatusUnprocessableEntity, "%s: give a whole number from 1 to %d", name, screen.MaxSize)
	}
	return size, nil
}
