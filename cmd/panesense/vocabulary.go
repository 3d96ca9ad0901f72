package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/panesense/panesense/detector"
)

func vocabularyCommand(p *process) *cobra.Command {
	return &cobra.Command{
		Use: "vocabulary", Args: takes(0, 0),
		Short:   "Print the built-in glyphs and phrases, in the format that --vocabulary reads",
		Example: "  panesense vocabulary | grep -A3 '^interrupt'",
		RunE: func(*cobra.Command, []string) error {
			_, err := io.WriteString(p.stdout, detector.BuiltinVocabulary())
			return err
		},
	}
}

func vocabularyFlag(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "vocabulary", "", "a `FILE` of glyphs and phrases to add to the built-in ones")
}

func loadVocabulary(path string) (*detector.Vocabulary, error) {
	if path == "" {
		return new(detector.Vocabulary), nil
	}
	const largest = 1 << 20
	file, err := readSmallFile(path, largest)
	if err != nil {
		return nil, fmt.Errorf("cannot read the vocabulary: %w", err)
	}
	vocabulary, err := detector.ParseVocabulary(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return vocabulary, nil
}
