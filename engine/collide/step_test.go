package collide

import (
	"slices"
	"testing"

	"github.com/motionyard/motionyard/geom"
)

func TestAWorldWhereNothingMovesIsIdleUntilSomethingMay(t *testing.T) {
	stirs := map[string]func(*Manager, Handle, Component) error{
		"carried": func(m *Manager, h Handle, c Component) error { return m.Carry(h, c.At, c.Rotation, c.Velocity, c.Spin) },
		"set":     (*Manager).Set,
	}
	for name, stir := range stirs {
		walls, _ := NewWalls(geom.Vec2{X: 30, Y: 20}, Tiles{}, nil)
		m, c := NewManager(walls, 0), NewComponent(Sphere, geom.Vec3{X: 5, Y: 5})
		c.Mode = Kinematic
		h, _ := m.Add(c)
		if m.Step(0.5); !m.idle {
			t.Fatal("a step that moved nothing leaves work for the next")
		}
		c.Velocity.X = 2
		if err := stir(m, h, c); err != nil {
			t.Fatal(err)
		}
		m.Step(0.5)
		m.Step(0.5)
		if moved, _ := m.Get(h); moved.At.X != 7 {
			t.Errorf("%s to 2 m/s, it goes from 5 to %g m in a second", name, moved.At.X)
		}
	}
}

func TestTheShortLoopForDiscsDoesWhatTheFullOneDoes(t *testing.T) {
	for seed := 2; seed < 60; seed += 2 {
		short, full := scatter(t, seed, 8), scatter(t, seed, 8)
		for _, m := range []*Manager{short, full} {
			m.SetGravity(geom.Vec3{X: float64(seed % 3), Y: -float64(seed)})
			m.sortIntoSets()
		}
		rest := short.accelerateDiscs(short.awake, make([]int32, len(short.awake)))
		short.accelerate(rest)
		full.accelerate(full.awake)
		if len(rest) == len(short.awake) || !slices.Equal(short.motions, full.motions) || !slices.Equal(short.spans, full.spans) || !slices.Equal(short.atBorder, full.atBorder) {
			t.Errorf("seed %d: they differ, or the short loop took none of %d", seed, len(rest))
		}
	}
}
