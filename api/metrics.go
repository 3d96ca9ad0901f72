package api

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/panesense/panesense/detector/verdict"
	"github.com/panesense/panesense/service"
	"github.com/panesense/panesense/service/registry"
)

// metrics has labels from fixed sets only: never pane text, a session's id or a raw path.
type metrics struct {
	registry                     *prometheus.Registry
	requests, verdicts, warnings *prometheus.CounterVec
	latency                      *prometheus.HistogramVec
}

func newMetrics(sessions *registry.Registry) *metrics {
	m := &metrics{registry: prometheus.NewRegistry()}
	counter := func(name, help string, labels ...string) *prometheus.CounterVec {
		return promauto.With(m.registry).NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	m.requests = counter("panesense_http_requests_total", "Requests answered.", "method", "route", "status")
	m.verdicts = counter("panesense_verdicts_total", "Screens read. A watched screen counts when it changes.", "phase", "input_kind")
	m.warnings = counter("panesense_warnings_total", "Warnings in those verdicts. A rise is the sign of an agent's new release.", "code")
	m.latency = promauto.With(m.registry).NewHistogramVec(prometheus.HistogramOpts{
		Name: "panesense_http_request_duration_seconds", Help: "Time to answer, with a long poll's wait.",
		Buckets: []float64{.0001, .00025, .0005, .001, .0025, .01, .05, .25, 1, 10, 60, 600},
	}, []string{"method", "route"})
	// A rate needs a series that was there at zero.
	for _, code := range setOf[verdict.WarningCode]().values {
		m.warnings.WithLabelValues(code)
	}
	m.registry.MustRegister(sessionCollector{sessions}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) countRequest(method, route string, status int, took time.Duration) {
	m.requests.WithLabelValues(method, route, strconv.Itoa(status)).Inc()
	m.latency.WithLabelValues(method, route).Observe(took.Seconds())
}

// CountVerdict adds a verdict to the metrics. It is for those that no request asked for, such as a watcher's.
func (s *Server) CountVerdict(verdict *verdict.Verdict) {
	s.metrics.verdicts.WithLabelValues(string(verdict.Turn.Phase), string(verdict.Input.Kind)).Inc()
	for _, warning := range verdict.Warnings {
		s.metrics.warnings.WithLabelValues(string(warning.Code)).Inc()
	}
}

func (s *Server) addMetrics() {
	handler := promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{})
	register(s, guarded, huma.Operation{
		OperationID: "getMetrics", Method: http.MethodGet, Path: "/metrics", Tags: []string{tagOperations},
		Summary: "Scrape the metrics", Description: "No label holds pane text or a session's id.",
		Responses: okWith("Prometheus's text format.", "text/plain", &huma.Schema{Type: huma.TypeString}),
	}, nil, func(_ context.Context, in *Exchange) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(huma.Context) { handler.ServeHTTP(in.Writer(), in.Request()) }}, nil
	})
}

var (
	sessionsMetric     = prometheus.NewDesc("panesense_sessions", "Live sessions.", []string{"origin"}, nil)
	waitersMetric      = prometheus.NewDesc("panesense_waiters", "Open long polls.", nil, nil)
	subscribersMetric  = prometheus.NewDesc("panesense_subscribers", "Open event streams.", nil, nil)
	turnsMetric        = prometheus.NewDesc("panesense_turns_total", "Turns finished.", []string{"result"}, nil)
	sourceUpMetric     = prometheus.NewDesc("panesense_source_up", "1 if the source's last poll worked.", []string{"source"}, nil)
	sourceErrorsMetric = prometheus.NewDesc("panesense_source_errors_total", "Polls that failed.", []string{"source"}, nil)
)

// sessionCollector reads the registry's own counts at each scrape.
type sessionCollector struct{ sessions *registry.Registry }

func (sessionCollector) Describe(out chan<- *prometheus.Desc) {
	for _, metric := range []*prometheus.Desc{sessionsMetric, waitersMetric, subscribersMetric, turnsMetric, sourceUpMetric, sourceErrorsMetric} {
		out <- metric
	}
}

func (c sessionCollector) Collect(out chan<- prometheus.Metric) {
	const gauge, counter = prometheus.GaugeValue, prometheus.CounterValue
	stats := c.sessions.Stats()
	out <- prometheus.MustNewConstMetric(waitersMetric, gauge, float64(stats.Waiters))
	out <- prometheus.MustNewConstMetric(subscribersMetric, gauge, float64(stats.Subscribers))
	for _, origin := range setOf[service.Origin]().values {
		out <- prometheus.MustNewConstMetric(sessionsMetric, gauge, float64(stats.Sessions[service.Origin(origin)]), origin)
	}
	for _, result := range setOf[service.TurnResult]().values {
		if result != string(service.ResultNone) {
			out <- prometheus.MustNewConstMetric(turnsMetric, counter, float64(stats.TurnResults[service.TurnResult(result)]), result)
		}
	}
	for _, source := range c.sessions.Sources() {
		up := 0.0
		if source.OK {
			up = 1
		}
		out <- prometheus.MustNewConstMetric(sourceUpMetric, gauge, up, string(source.Origin))
		out <- prometheus.MustNewConstMetric(sourceErrorsMetric, counter, float64(source.Errors), string(source.Origin))
	}
}
