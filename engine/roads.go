package engine

import (
	"fmt"

	"github.com/motionyard/motionyard/engine/internal/kit"
	"github.com/motionyard/motionyard/geom"
	"github.com/motionyard/motionyard/internal/schema"
)

// addRoads adds those of a batch, and its fills' streets. Streets come first, so
// that given edges can join them.
func (w *World) addRoads(a Agents) error {
	for i, f := range a.Fill {
		if f.Streets == nil {
			continue
		}
		grid, err := f.Streets.Roads(f.From.XY())
		if grid.Drive = a.Roads.Drive; err == nil {
			err = w.traffic.AddRoads(grid)
		}
		if err != nil {
			return schema.WithinItem("fill", i, schema.Within("streets", err))
		}
	}
	return schema.Within("roads", w.traffic.AddRoads(a.Roads))
}

// addCars adds the cars and sources of a batch, and then its fills' random trips.
func (w *World) addCars(a Agents, ids *kit.IDs) error {
	if err := w.traffic.Spawn(a.Cars, a.Sources, ids); err != nil {
		return err
	}
	for i, f := range a.Fill {
		if f.Car == nil {
			continue
		}
		random := geom.NewRand(w.seed, fmt.Sprint("trips ", i, " ", w.Tick()))
		if err := w.traffic.SpawnTrips(*f.Car, f.Count, &random, ids); err != nil {
			return schema.WithinItem("fill", i, schema.Within("car", err))
		}
	}
	return nil
}
