package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/mattn/go-isatty"

	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api"
	"github.com/panesense/panesense/detector"
)

func classifyCommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "classify [FILE]", Args: takes(0, 1),
		Short: "Read one capture, with no server",
		Long:  "Reads one capture from FILE or standard input, and prints its verdict as JSON.",
		Example: `  tmux capture-pane -e -p -t %3 | panesense classify | jq .can_send
  panesense classify --explain capture.ansi
  panesense classify --cols 120 --rows 40 pty.raw`,
	}
	var opts detector.Options
	var maxBody int64
	var vocabulary string
	flags := cmd.Flags()
	flags.BoolVar(&opts.Explain, "explain", false, "add evidence, regions and the decoded screen")
	flags.IntVar(&opts.Cols, "cols", 0, "the input is a raw PTY stream for a terminal `N` columns wide")
	flags.IntVar(&opts.Rows, "rows", 0, "and `N` rows tall")
	flags.StringVar(&opts.Title, "title", "", "the pane's `TITLE`, which can show that a turn runs")
	agentsFlag(flags, &opts.Agents)
	maxBodyFlag(flags, &maxBody)
	vocabularyFlag(flags, &vocabulary)
	cmd.RunE = func(_ *cobra.Command, files []string) (err error) {
		if opts.Vocabulary, err = loadVocabulary(vocabulary); err != nil {
			return err
		}
		return classify(p, files, maxBody, opts)
	}
	return cmd
}

func classify(p *process, files []string, maxBody int64, opts detector.Options) error {
	input := p.stdin
	if len(files) == 1 && files[0] != "-" {
		file, err := os.Open(files[0])
		if err != nil {
			return err
		}
		defer file.Close()
		input = file
	} else if len(files) == 0 && isTerminal(input) {
		return misuse("no capture: name a file, or pipe one in, as in \"tmux capture-pane -e -p | panesense classify\"")
	}
	capture, err := api.ReadCapture(input, maxBody)
	if err != nil {
		return err
	}
	verdict, err := detector.Classify(capture, opts)
	if errors.Is(err, detector.ErrRawStream) || errors.Is(err, detector.ErrSize) {
		return fmt.Errorf("%w (the flags are --cols and --rows)", err)
	} else if err != nil {
		return err
	}
	return printJSON(p.stdout, verdict)
}

func isTerminal(stream any) bool {
	file, isFile := stream.(*os.File)
	return isFile && isatty.IsTerminal(file.Fd())
}
