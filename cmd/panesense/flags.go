package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/detector"
)

// misuse is a mistake in the command line or its variables.
func misuse(format string, args ...any) error { return exit(exitUsage, format, args...) }

// flagSet is a command's flags, each of which can also be set as a PANESENSE_ variable.
type flagSet struct {
	*flag.FlagSet
	help string
}

func newFlagSet(name, help string) flagSet {
	flags := flag.NewFlagSet(name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	return flagSet{flags, help}
}

func variableOf(flagName string) string {
	return "PANESENSE_" + strings.ToUpper(strings.ReplaceAll(flagName, "-", "_"))
}

// split tells the flags, with their values, from the arguments. After "--", all are arguments.
func (f flagSet) split(args []string) (flags, rest []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return flags, append(rest, args[i+1:]...)
		case len(arg) < 2 || arg[0] != '-':
			rest = append(rest, arg)
		case f.takesValue(arg) && i+1 < len(args):
			flags = append(flags, arg, args[i+1])
			i++
		default:
			flags = append(flags, arg)
		}
	}
	return flags, rest
}

func (f flagSet) takesValue(arg string) bool {
	option := f.Lookup(strings.TrimLeft(arg, "-"))
	if option == nil {
		return false
	}
	_, isSwitch := option.Value.(interface{ IsBoolFlag() bool })
	return !isSwitch
}

// parse returns up to mostArgs arguments, which can stand before or after the flags. A flag wins over its variable.
func (f flagSet) parse(args []string, p *process, mostArgs int) (rest []string, err error) {
	flags, rest := f.split(args)
	if err := f.Parse(flags); errors.Is(err, flag.ErrHelp) {
		f.printHelp(p.stdout)
		return nil, err
	} else if err != nil {
		return nil, misuse("%w; put -- before an argument that starts with a dash, or see \"panesense %s --help\"", err, f.Name())
	}
	if len(rest) > mostArgs {
		return nil, misuse("unexpected argument %q; see \"panesense %s --help\"", rest[mostArgs], f.Name())
	}
	given := map[string]bool{}
	f.Visit(func(option *flag.Flag) { given[option.Name] = true })
	f.VisitAll(func(option *flag.Flag) {
		variable := variableOf(option.Name)
		if text := p.getenv(variable); text != "" && !given[option.Name] && err == nil {
			if cause := option.Value.Set(text); cause != nil {
				err = misuse("invalid value %q for %s: %w; see \"panesense %s --help\"", text, variable, cause, f.Name())
			}
		}
	})
	return rest, err
}

func (f flagSet) printHelp(out io.Writer) {
	fmt.Fprint(out, f.help)
	heading := "\nFlags, and the variables that also set them:\n"
	f.VisitAll(func(option *flag.Flag) {
		operand, meaning := flag.UnquoteUsage(option)
		if option.DefValue != "" && option.DefValue != "false" && option.DefValue != "0" {
			meaning += " (default " + option.DefValue + ")"
		}
		fmt.Fprintf(out, "%s  %-28s %s\n        %s\n", heading, "--"+option.Name+" "+operand, variableOf(option.Name), meaning)
		heading = ""
	})
}

// positiveDuration refuses zero, which the service would take for its default.
type positiveDuration time.Duration

func (f flagSet) durationVar(target *time.Duration, name string, value time.Duration, meaning string) {
	*target = value
	f.Var((*positiveDuration)(target), name, meaning)
}

func (d *positiveDuration) String() string {
	return strings.Replace(time.Duration(*d).String(), "m0s", "m", 1)
}

func (d *positiveDuration) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return errors.New("give a duration above zero with a unit, such as 250ms or 10m")
	}
	*d = positiveDuration(parsed)
	return nil
}

type byteSize int64

var byteUnits = map[string]int64{"": 1, "b": 1, "kb": 1e3, "mb": 1e6, "kib": 1 << 10, "mib": 1 << 20, "k": 1 << 10, "m": 1 << 20}

func (f flagSet) maxBodyVar(target *int64) {
	*target = api.DefaultMaxBody
	f.Var((*byteSize)(target), "max-body", "the largest capture, as a `SIZE` such as 512KiB, counted after inflating")
}

func (s *byteSize) String() string { return fmt.Sprintf("%gMiB", float64(*s)/(1<<20)) }

func (s *byteSize) Set(text string) error {
	const largest = 1 << 30
	unit := strings.TrimLeft(text, "0123456789")
	count, err := strconv.ParseInt(strings.TrimSuffix(text, unit), 10, 32)
	size := count * byteUnits[strings.ToLower(strings.TrimSpace(unit))]
	if err != nil || size <= 0 || size > largest {
		return errors.New("give a size from 1 byte to 1024MiB, such as 65536, 512KiB or 8MiB")
	}
	*s = byteSize(size)
	return nil
}

func (f flagSet) agentsVar(target *detector.Agents) {
	f.Func("agents", "the `NAMES` of the agents to read, with commas, or all (default claude)", func(names string) (err error) {
		*target, err = detector.ParseAgents(names)
		return err
	})
}

func (f flagSet) vocabularyFlag() *string {
	return f.String("vocabulary", "", "a `FILE` of glyphs and phrases to add to the built-in ones")
}

func loadVocabulary(path string) (*detector.Vocabulary, error) {
	if path == "" {
		return new(detector.Vocabulary), nil
	}
	file, err := os.ReadFile(path) //nolint:gosec // The user names the file.
	if err != nil {
		return nil, fmt.Errorf("cannot read the vocabulary: %w", err)
	}
	vocabulary, err := detector.ParseVocabulary(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return vocabulary, nil
}
