package sim

import (
	"errors"
	"fmt"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
)

// SplitKey splits "ID.name" or "name". An id may itself hold dots.
func SplitKey(path string) (id, name string) {
	dot := strings.LastIndexByte(path, '.')
	return path[:max(dot, 0)], path[dot+1:]
}

// WithinID puts the id from SplitKey, if there was one, before an error's path.
func WithinID(id string, err error) error {
	if id == "" {
		return err
	}
	return schema.Within(schema.Shorten(id), err)
}

// UnknownID reports an id that is not among the known ones.
func UnknownID(id string, known []string) error {
	return fmt.Errorf("nothing has the id %q; %s", schema.Shorten(id), schema.Suggest(id, known))
}

// ErrNoRoom marks a change that fails because of where things stand, and that
// might succeed at another moment.
var ErrNoRoom = errors.New("no room")

type noRoom string

func (e noRoom) Error() string        { return string(e) }
func (e noRoom) Is(target error) bool { return target == ErrNoRoom }

// NoRoom returns an ErrNoRoom with its own message.
func NoRoom(format string, args ...any) error { return noRoom(fmt.Sprintf(format, args...)) }
