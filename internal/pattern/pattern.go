// Package pattern puts off compiling regular expressions, which would otherwise hold up the page's first frame.
package pattern

import (
	"regexp"
	"sync"
)

// Lazy returns a function that compiles an expression when it is first called, and panics if that is wrong.
func Lazy(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
