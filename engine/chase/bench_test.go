package chase_test

import (
	"fmt"
	"testing"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/engine/chase"
)

// BenchmarkCatchRate gives the catch rates of the manual.
func BenchmarkCatchRate(b *testing.B) {
	for _, kind := range []struct {
		name string
		make func(int64) tileMap
	}{{"rooms", scatteredRoom}, {"mazes", corridorMaze}} {
		for _, brain := range []string{"classic", "pathwise"} {
			b.Run(kind.name+"/"+brain, func(b *testing.B) {
				var total tally
				worst := 1.0
				for seed := range int64(10) {
					var one tally
					if err := one.hunt(kind.make(seed+1), brain); err != nil {
						b.Fatal(err)
					}
					total = tally{total.runs + one.runs, total.caught + one.caught, total.seconds + one.seconds}
					worst = min(worst, one.share())
				}
				b.ReportMetric(float64(total.runs), "runs")
				b.ReportMetric(100*total.share(), "%caught")
				b.ReportMetric(100*worst, "%worst-map")
				b.ReportMetric(total.meanSeconds(), "mean-s")
			})
		}
	}
}

// BenchmarkDepth reports simulated seconds a real second; 1 is real time.
func BenchmarkDepth(b *testing.B) {
	for _, brain := range []string{"classic", "pathwise"} {
		for _, depth := range []int{4, 8, 10} {
			b.Run(fmt.Sprint(brain, "/", depth), func(b *testing.B) {
				room := scatteredRoom(1)
				free := room.free()
				scene := engine.NewScene()
				scene.World.Tiles.Rows = room.rows()
				scene.Robots = []chase.Robot{chase.NewRobot(chase.Chaser, free[0]), chase.NewRobot(chase.Runner, free[len(free)-1])}
				scene.Robots[0].Brain, scene.Robots[0].Depth = brain, depth
				const seconds = 3 // too short for a catch, after which nothing searches
				for b.Loop() {
					world, err := engine.NewWorld(scene)
					if err != nil {
						b.Fatal(err)
					}
					for world.Time() < seconds {
						world.Step()
					}
				}
				b.ReportMetric(seconds*float64(b.N)/b.Elapsed().Seconds(), "x-real-time")
			})
		}
	}
}
