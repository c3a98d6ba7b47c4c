package script

import "go.starlark.net/starlark"

// arenas hold the values that a call makes most of. The next call uses their memory again, which is safe since no
// value outlasts its call: globals are frozen, and a Memory is bytes.
type arenas struct {
	vecs      arena[vec]
	objects   arena[Object]
	functions arena[function]
	lists     arena[starlark.List]
	items     arena[Value]
}

func (a *arenas) reset() {
	a.vecs.reset()
	a.objects.reset()
	a.functions.reset()
	a.lists.reset()
	a.items.reset()
}

// arena hands out the parts of a block. A block that is full is left to the collector.
type arena[T any] struct {
	block []T
	used  int
}

// mostInBlock bounds what a machine keeps between calls, in items.
const mostInBlock = 2048

// reset clears the items, or each could keep a large value of some earlier call from the collector.
func (a *arena[T]) reset() {
	clear(a.block[:a.used])
	a.used = 0
}

// take returns zeros. Appending to them cannot reach the next ones.
func (a *arena[T]) take(n int) []T {
	if n > len(a.block)-a.used {
		if n > mostInBlock/4 {
			return make([]T, n)
		}
		a.block, a.used = make([]T, min(2*(len(a.block)+n), mostInBlock)), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

func (a *arena[T]) one() *T {
	if a.used == len(a.block) {
		return &a.take(1)[0]
	}
	a.used++
	return &a.block[a.used-1]
}
