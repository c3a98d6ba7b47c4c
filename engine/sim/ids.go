package sim

import (
	"fmt"
	"strconv"
)

// IDs hands out the ids for one batch of new agents, so that the whole batch can
// be checked before the world changes.
type IDs struct {
	exists  func(id string) bool
	claimed map[string]bool
	last    map[string]int
}

// NewIDs starts a batch in a world where exists reports the ids in use.
func NewIDs(exists func(id string) bool) *IDs {
	return &IDs{exists, map[string]bool{}, map[string]int{}}
}

// Claim takes an id that the user chose. The empty id claims nothing. Claim all
// of a batch before making any up.
func (ids *IDs) Claim(id string) error {
	if id == "" {
		return nil
	}
	if ids.claimed[id] || ids.exists(id) {
		return fmt.Errorf("duplicate id %q; each id must be unique in the scene", id)
	}
	ids.claimed[id] = true
	return nil
}

// MakeUp takes the first free id of the form prefix1, prefix2 and so on.
func (ids *IDs) MakeUp(prefix string) string {
	for {
		ids.last[prefix]++
		if id := prefix + strconv.Itoa(ids.last[prefix]); !ids.claimed[id] && !ids.exists(id) {
			ids.claimed[id] = true
			return id
		}
	}
}
