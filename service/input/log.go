package input

import (
	"context"
	"errors"
	"time"

	"github.com/rs/zerolog"

	"github.com/panesense/panesense/service/internal/drive"
	"github.com/panesense/panesense/service/registry"
)

// logAct records an act with its pane and outcome. No error of input holds any text.
func logAct(ctx context.Context, act, id string, began time.Time, outcome *error) {
	if !registry.IsValidID(id) {
		return
	}
	line := zerolog.Ctx(ctx).Info().Str("act", act).Str("session", id).Dur("took", time.Since(began))
	stopped, isStopped := errors.AsType[*Error](*outcome)
	busy, isBusy := errors.AsType[*registry.CannotSendError](*outcome)
	switch err := *outcome; {
	case err == nil:
		line.Str("outcome", "done")
	case isStopped:
		line.Str("outcome", string(stopped.Reason)).Str("step", string(stopped.Step)).Bool("text_left", stopped.TextLeft)
	case isBusy:
		line.Str("outcome", string(busy.Reason)).Str("step", string(drive.StepWait))
	case errors.Is(err, errRepeated):
		line.Str("outcome", "repeated")
	case errors.Is(err, context.Canceled), errors.Is(err, registry.ErrShutdown):
		line.Str("outcome", "abandoned")
	default:
		line.Str("outcome", "refused").Err(err)
	}
	line.Msg("input")
}
