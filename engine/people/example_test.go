package people_test

import (
	"fmt"
	"log"

	"github.com/motionyard/motionyard/engine/people"
)

// heard is what one person remembers. Its fields are exported, so that snapshots can hold them.
type heard struct {
	Rumour string
	Bored  bool
}

var (
	gossip = people.NewApp[heard]("gossip")
	tell   = people.NewTopic[string, bool]("tell") // the reply says whether it was news
)

// spread is a new protocol: tell everyone in range, until one of them already knows.
func spread(me *people.Actor) {
	tell.Handle(me, func(now float64, from string, rumour string) (news, replies bool) {
		if news = gossip.State(me).Rumour == ""; news {
			gossip.Update(me, func(h *heard) { h.Rumour = rumour })
			fmt.Printf("%.0f s: %s tells %s\n", now, from, me.ID())
		}
		return news, true
	})
	me.OnTime(func(float64) {
		for _, other := range me.Nearby(nil) {
			if h := gossip.State(me); h.Rumour != "" && !h.Bored {
				news, err := tell.Ask(me, other, h.Rumour)
				gossip.Update(me, func(h *heard) { h.Bored = err == nil && !news })
			}
		}
	})
}

func Example() {
	town := people.NewSociety(people.Radio{Range: 10}, people.Map{}, 1)
	town.Install(spread)
	if err := town.Add([]people.Person{
		{ID: "ben", Schedule: []people.Stay{people.NewStay(people.XY(60, 0), 0, 0)}},
		{ID: "cleo", Schedule: []people.Stay{people.NewStay(people.XY(120, 0), 0, 0)}},
		{ID: "ana", Schedule: []people.Stay{people.NewStay(people.XY(0, 0), 0, 0), people.NewStay(people.XY(120, 0), 120, 120)}},
	}, nil); err != nil {
		log.Fatal(err)
	}
	gossip.Update(town.Actor("ana"), func(h *heard) { h.Rumour = "no exam today" })
	for range 4 {
		if err := town.Advance(30); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 60 s: ana tells ben
	// 120 s: ana tells cleo
}
