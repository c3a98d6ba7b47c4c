package formation

// Asleep reports whether the coming step will visit no unit.
func (in Inspector) Asleep() bool { return in.s.asleep }

// Wake has the coming step visit every unit.
func (in Inspector) Wake() { in.s.asleep = false }
