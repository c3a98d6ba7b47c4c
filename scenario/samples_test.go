package scenario_test

import (
	"os"
	"reflect"
	"testing"

	"github.com/motionyard/motionyard/scenario"
)

// The samples in testdata are never edited or made again: they stand for the
// files and links that people have kept.
func TestTheSamplesOfFormatOneOpenWhole(t *testing.T) {
	file, fileErr := os.ReadFile("testdata/format1.json")
	link, linkErr := os.ReadFile("testdata/format1.link")
	if fileErr != nil || linkErr != nil {
		t.Fatal(fileErr, linkErr)
	}
	filed, fileErr := scenario.Parse(file)
	linked, linkErr := scenario.ParseLink(string(link))
	if fileErr != nil || linkErr != nil || !reflect.DeepEqual(filed, linked.Scenario) {
		t.Fatalf("the file gave %+v, %v; the link %+v, %v", filed, fileErr, linked.Scenario, linkErr)
	}
	run, err := filed.Start()
	if err != nil {
		t.Fatal(err)
	}
	run.Seek(linked.Tick)
	if m := run.World().Metrics(); linked.Tick != 30 || m["formation.units"] != 5 || m["collide.bodies"] != 3 || m["chase.chasers"] != 1 || len(run.Commands()) != 6 {
		t.Errorf("at tick %d: %v", linked.Tick, m)
	}
}
