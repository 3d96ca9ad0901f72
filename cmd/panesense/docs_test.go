package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A release archive has only these, so the docs can link to nothing else.
var shipped = []string{"README.md", "CHANGELOG.md", "docs", "openapi"}

func TestLinksInTheDocsLeadSomewhereInARelease(t *testing.T) {
	const root = "../.."
	pages, _ := filepath.Glob(root + "/docs/*.md")
	links := 0
	for _, page := range append(pages, root+"/README.md", root+"/docs/examples/README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):]*?)(?:#([^)]*))?\)`).FindAllStringSubmatch(readFile(t, page), -1) {
			links++
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			top, _, _ := strings.Cut(strings.TrimPrefix(target, root+"/"), "/")
			if _, err := os.Stat(target); err != nil || !slices.Contains(shipped, top) {
				t.Errorf("%s links to %s, which a release does not have", page, link[1])
			} else if link[2] != "" && !slices.Contains(anchors(readFile(t, target)), link[2]) {
				t.Errorf("%s links to %s#%s, which is no heading", page, link[1], link[2])
			}
		}
	}
	if links == 0 {
		t.Error("found no links")
	}
}

func anchors(page string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(page, -1) {
		words := regexp.MustCompile(`[^a-z0-9 _-]`).ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}
