package chase_test

import (
	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/chase"
	"github.com/motionyard/motionyard/geom"
)

// tileMap is a map under construction, first row on top.
type tileMap [][]byte

func filledMap(cols, rows int, inner byte) tileMap {
	m := make(tileMap, rows)
	for y := range m {
		m[y] = make([]byte, cols)
		for x := range m[y] {
			if m[y][x] = inner; x == 0 || y == 0 || x == cols-1 || y == rows-1 {
				m[y][x] = '#'
			}
		}
	}
	return m
}

func (m tileMap) rows() []string {
	rows := make([]string, len(m))
	for y := range m {
		rows[y] = string(m[y])
	}
	return rows
}

// free returns the centres of the free tiles, from the top left.
func (m tileMap) free() []geom.Vec2 {
	var centres []geom.Vec2
	for y := range m {
		for x, tile := range m[y] {
			if tile == '.' {
				centres = append(centres, geom.Vec2{X: float64(x) + 0.5, Y: float64(len(m)-y) - 0.5})
			}
		}
	}
	return centres
}

var sides = [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}

func (m tileMap) connected() bool {
	seen := map[[2]int]bool{}
	var flood func(x, y int)
	flood = func(x, y int) {
		if m[y][x] == '.' && !seen[[2]int{x, y}] {
			seen[[2]int{x, y}] = true
			for _, d := range sides {
				flood(x+d[0], y+d[1])
			}
		}
	}
	flood(1, 1)
	return len(seen) == len(m.free())
}

// scatteredRoom is 16 x 12 with 30 of its 140 inner tiles blocked at random,
// and every free tile within reach.
func scatteredRoom(seed int64) tileMap {
	m, random := filledMap(16, 12, '.'), geom.NewRand(seed, "room")
	for placed := 0; placed < 30; {
		x, y := 1+random.Int(14), 1+random.Int(10)
		if m[y][x] == '#' {
			continue
		}
		if m[y][x] = '#'; m.connected() {
			placed++
		} else {
			m[y][x] = '.'
		}
	}
	return m
}

// corridorMaze is 17 x 13 with corridors one tile wide and no loops.
func corridorMaze(seed int64) tileMap {
	m, random := filledMap(17, 13, '#'), geom.NewRand(seed, "maze")
	var carve func(x, y int)
	carve = func(x, y int) {
		m[y][x] = '.'
		first, stride := random.Int(4), 1+2*random.Int(2)
		for i := range sides {
			d := sides[(first+i*stride)%4]
			if nx, ny := x+2*d[0], y+2*d[1]; nx > 0 && ny > 0 && nx < 16 && ny < 12 && m[ny][nx] == '#' {
				m[y+d[1]][x+d[0]] = '.'
				carve(nx, ny)
			}
		}
	}
	carve(1, 1)
	return m
}

// tally sums up many chases.
type tally struct {
	runs, caught int
	seconds      float64 // an escape counts as the full minute
}

func (t tally) share() float64       { return float64(t.caught) / float64(t.runs) }
func (t tally) meanSeconds() float64 { return t.seconds / float64(t.runs) }

// hunt starts a random runner on every free tile but the chaser's, which is the
// top left one, with three seeds, and gives the chaser 60 simulated seconds.
func (t *tally) hunt(m tileMap, brain string) error {
	free := m.free()
	for _, start := range free[1:] {
		for seed := range int64(3) {
			scene := engine.NewScene()
			scene.Seed, scene.World.Tiles.Rows = seed+1, m.rows()
			scene.Robots = []chase.Robot{chase.NewRobot(chase.Chaser, free[0]), chase.NewRobot(chase.Runner, start)}
			scene.Robots[0].Brain = brain
			world, err := engine.NewWorld(scene)
			if err != nil {
				return err
			}
			for world.Tick() < 3600 && len(world.Events()) == 0 {
				world.Step()
			}
			t.runs, t.caught, t.seconds = t.runs+1, t.caught+len(world.Events()), t.seconds+world.Time()
		}
	}
	return nil
}
