package api_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// wrkScript makes wrk post the file that is named after its URL.
const wrkScript = `function init(args)
  wrk.method = "POST"
  wrk.body = io.open(args[1], "rb"):read("*a")
end`

var wrkRate = regexp.MustCompile(`Requests/sec:\s*([0-9.]+)`)

// BenchmarkRequests runs wrk in turn against the program's /classify, and against a handler that only
// moves the same bytes. Each iteration is one such pair, and each figure is the median of the pairs.
func BenchmarkRequests(b *testing.B) {
	if _, err := exec.LookPath("wrk"); err != nil {
		b.Skip("wrk is not installed")
	}
	script := filepath.Join(b.TempDir(), "post.lua")
	if err := os.WriteFile(script, []byte(wrkScript), 0o600); err != nil {
		b.Fatal(err)
	}
	ours := startProgram(b)
	verdict := ours.fetch("POST /classify", sample(b, "suggestion"))
	bare := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write(verdict)
	}))
	defer bare.Close()

	var ourRates, bareRates, shares []float64
	for b.Loop() {
		ourRate, bareRate := runWrk(b, script, "http://"+ours.address), runWrk(b, script, bare.URL)
		ourRates = append(ourRates, ourRate)
		bareRates = append(bareRates, bareRate)
		shares = append(shares, 100*ourRate/bareRate)
	}
	b.Logf("each pair: %.0f requests a second, against %.0f", ourRates, bareRates)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ourRates), "req/s")
	b.ReportMetric(median(bareRates), "bare-req/s")
	b.ReportMetric(median(shares), "%bare")
}

// runWrk returns the requests that were answered in a second.
func runWrk(b *testing.B, script, server string) float64 {
	b.Helper()
	wrk := exec.CommandContext(b.Context(), "wrk", "-t1", "-c16", "-d2s", "-s", script, server+"/classify", "--", "web/samples/suggestion.ansi")
	report, err := wrk.CombinedOutput()
	found := wrkRate.FindSubmatch(report)
	if err != nil || found == nil || strings.Contains(string(report), "Non-2xx") || strings.Contains(string(report), "Socket errors") {
		b.Fatalf("wrk failed (%v): %s", err, report)
	}
	rate, err := strconv.ParseFloat(string(found[1]), 64)
	if err != nil {
		b.Fatal(err)
	}
	return rate
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }
