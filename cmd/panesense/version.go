package main

import (
	"fmt"
	"io"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set by a release build.
var version string

func versionCommand(p *process) *cobra.Command {
	return &cobra.Command{
		Use: "version", Args: takes(0, 0), Short: "Print the version",
		Run: func(*cobra.Command, []string) { printVersion(p.stdout) },
	}
}

func printVersion(out io.Writer) { fmt.Fprintln(out, "panesense", buildVersion()) }

func buildVersion() string {
	if version != "" {
		return version
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "dev"
}
