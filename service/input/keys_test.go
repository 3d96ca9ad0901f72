package input

import (
	"errors"
	"strconv"
	"testing"
	"time"
)

func TestOnlyTheLastKeysAreRemembered(t *testing.T) {
	var keys keyring
	repeats := func(key int) bool {
		_, err := keys.once(t.Context(), Prompt{Text: "go", Key: strconv.Itoa(key)}, time.Now(), func() (string, error) { return "turn", nil })
		return errors.Is(err, errRepeated)
	}
	for key := range mostKeys + 1 {
		if repeats(key) {
			t.Fatalf("the new key %d was taken for a repeat", key)
		}
	}
	if !repeats(1) || !repeats(mostKeys) || repeats(0) || len(keys.asks) != mostKeys {
		t.Errorf("%d keys are remembered, and not just the last %d", len(keys.asks), mostKeys)
	}
}
