package stress

import (
	"fmt"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/schema"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func command(t failer, format string, args ...any) (c engine.Command) {
	t.Helper()
	text := fmt.Sprintf(format, args...)
	if err := schema.Decode([]byte(text), &c); err != nil {
		t.Fatal(text, err)
	}
	return c
}
