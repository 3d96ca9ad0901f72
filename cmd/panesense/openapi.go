package main

import (
	"github.com/spf13/cobra"

	"github.com/panesense/panesense/api"
)

func openAPICommand(p *process) *cobra.Command {
	cmd := &cobra.Command{
		Use: "openapi", Args: takes(0, 0),
		Short:   "Print the OpenAPI document of the HTTP service",
		Example: "  panesense openapi --spec 3.0 --format yaml > panesense.yaml",
	}
	format := cmd.Flags().String("format", "json", "the `FORMAT`: json or yaml")
	spec := cmd.Flags().String("spec", "3.1", "the OpenAPI `VERSION`: 3.1 or 3.0")
	cmd.RunE = func(*cobra.Command, []string) error {
		name, known := map[string]string{"3.1": "openapi.", "3.0": "openapi-3.0."}[*spec]
		if !known || *format != "json" && *format != "yaml" {
			return misuse("--spec is 3.1 or 3.0, and --format is json or yaml")
		}
		document, err := api.OpenAPI(name + *format)
		if err != nil {
			return err
		}
		_, err = p.stdout.Write(document)
		return err
	}
	return cmd
}
