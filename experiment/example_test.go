package experiment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/motionyard/motionyard/experiment"
	"github.com/motionyard/motionyard/scenario/gallery"
)

func Example() {
	scene, err := gallery.Load("chase-trap")
	if err != nil {
		log.Fatal(err)
	}
	e, err := experiment.New(experiment.Plan{
		Scenario: scene,
		Vary:     []experiment.Factor{{Key: "chasers.brain", Values: []string{"classic", "pathwise"}}},
		Seeds:    []int64{1, 2, 3},
		Limit:    experiment.Limit{Seconds: new(30.0)},
		Until:    "caught",
	})
	if err != nil {
		log.Fatal(err)
	}
	var rows []experiment.Row
	for row, err := range e.Sweep(context.Background(), 0, e.Runs(), 4) {
		if err != nil {
			log.Fatal(err)
		}
		rows = append(rows, row)
	}
	summaries, err := e.Summarise(rows, "time")
	if err != nil {
		log.Fatal(err)
	}
	for _, s := range summaries {
		fmt.Printf("%s caught %.0f%%\n", s.Values[0], 100*s.Finished)
	}
	// Output:
	// classic caught 0%
	// pathwise caught 100%
}
