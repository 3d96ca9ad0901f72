package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/detector"
)

// variableOf names the variable that also sets a flag.
func variableOf(flagName string) string {
	return "PANESENSE_" + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

func describeVariables(cmd *cobra.Command) {
	cmd.Flags().SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flag.Usage += " [$" + variableOf(flag.Name) + "]" })
}

// readVariables sets the flags that the command line left out.
func readVariables(cmd *cobra.Command, getenv func(string) string) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		variable := variableOf(flag.Name)
		if text := getenv(variable); text != "" && !flag.Changed {
			if cause := flag.Value.Set(text); cause != nil {
				err = misuse("invalid value %q for %s: %w; see \"%s --help\"", text, variable, cause, cmd.CommandPath())
			}
		}
	})
	return err
}

// takes allows from least to most arguments.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least {
			return misuse("an argument is missing. The usage is \"%s\", as in:\n%s", cmd.UseLine(), cmd.Example)
		}
		if len(args) > most {
			return misuse("unexpected argument %q; see \"%s --help\"", args[most], cmd.CommandPath())
		}
		return nil
	}
}

// parsedFlag adds a flag with a parser of its own. Its help shows the default as it is given here.
func parsedFlag[T any](flags *pflag.FlagSet, target *T, name, byDefault, meaning string, parse func(string) (T, error)) {
	*target, _ = parse(byDefault)
	flags.Func(name, meaning+" (default "+byDefault+")", func(text string) (err error) {
		*target, err = parse(text)
		return err
	})
}

// durationFlag refuses zero, which the service would take for its default.
func durationFlag(flags *pflag.FlagSet, target *time.Duration, name string, byDefault time.Duration, meaning string) {
	parsedFlag(flags, target, name, strings.Replace(byDefault.String(), "m0s", "m", 1), meaning, func(text string) (time.Duration, error) {
		if parsed, err := time.ParseDuration(text); err == nil && parsed > 0 {
			return parsed, nil
		}
		return 0, errors.New("give a duration above zero with a unit, such as 250ms or 10m")
	})
}

func maxBodyFlag(flags *pflag.FlagSet, target *int64) {
	parsedFlag(flags, target, "max-body", fmt.Sprint(api.DefaultMaxBody>>20, "MiB"), "the `SIZE` of the largest capture, after inflating",
		func(text string) (int64, error) {
			if size, err := humanize.ParseBytes(text); err == nil && size > 0 && size <= humanize.GiByte {
				return int64(size), nil
			}
			return 0, errors.New("give a size from 1 byte to 1024MiB, such as 65536, 512KiB or 8MiB")
		})
}

func agentsFlag(flags *pflag.FlagSet, target *detector.Agents) {
	flags.Func("agents", "the `NAMES` of the agents to read, with commas (default all)", func(names string) (err error) {
		*target, err = detector.ParseAgents(names)
		return err
	})
}

// readSmallFile reads a file that a flag names, which can be a pipe or a device with no end.
func readSmallFile(path string, largest uint64) ([]byte, error) {
	file, err := os.Open(path) //nolint:gosec // The user names the file.
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(largest)+1)) //nolint:gosec // It is a small constant.
	if uint64(len(content)) > largest {
		return nil, fmt.Errorf("%s is over the limit of %s", path, humanize.IBytes(largest))
	}
	return content, err
}
