package claude

import "github.com/panesense/panesense/detector/internal/agent"

var keyboard = agent.Keyboard{Submit: "Enter", Interrupt: []string{"Escape"}}
