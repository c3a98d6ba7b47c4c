package formation

// Awake returns how many units the last step left awake.
func (in Inspector) Awake() int { return len(in.s.units) - in.s.sleepers.count }

// Wake has the coming step visit every unit, and search for the walls round each.
func (in Inspector) Wake() {
	in.s.sleepers.wakeAll()
	clear(in.s.walls.searched)
}
