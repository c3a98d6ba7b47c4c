package importer

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/geom"
)

// roadClass is what a value of highway implies.
type roadClass struct {
	priority int
	speed    float64 // km/h, where no limit is given
}

var roadClasses = map[string]roadClass{
	"motorway": {12, 110}, "motorway_link": {11, 60}, "trunk": {10, 80}, "trunk_link": {9, 50},
	"primary": {8, 50}, "primary_link": {7, 40}, "secondary": {6, 50}, "secondary_link": {5, 40},
	"tertiary": {4, 50}, "tertiary_link": {3, 40}, "unclassified": {2, 40}, "road": {2, 40}, "residential": {2, 30},
	"living_street": {1, 10}, "service": {0, 20},
}

// roundaboutPriority is above that of every class.
const roundaboutPriority = 20

func (t osmTags) among(key string, values ...string) bool { return slices.Contains(values, t.get(key)) }

// flag reports whether a key is there with any value but a no.
func (t osmTags) flag(key string) bool { return !t.among(key, "", "no", "false", "0") }

// closed reports whether the most specific access tag keeps cars out.
func (t osmTags) closed() bool {
	access := cmp.Or(t.get("motorcar"), t.get("motor_vehicle"), t.get("vehicle"), t.get("access"))
	return slices.Contains([]string{"no", "private", "agricultural", "forestry", "psv", "bus", "emergency"}, access)
}

// ways returns the directions that cars may go in, relative to the order of the
// nodes. A road that changes its direction by the hour has neither.
func (t osmTags) ways() (forward, backward bool) {
	switch cmp.Or(t.get("oneway:motorcar"), t.get("oneway:motor_vehicle"), t.get("oneway")) {
	case "yes", "true", "1":
		return true, false
	case "-1", "reverse":
		return false, true
	case "no", "false", "0", "alternating":
		return true, true
	case "reversible":
		return false, false
	}
	return true, !t.among("junction", "roundabout", "circular") && t.get("highway") != "motorway"
}

// leading splits the number that a value starts with from what follows it.
func leading(value string) (n float64, rest string, found bool) {
	end := strings.IndexFunc(value+" ", func(r rune) bool { return !strings.ContainsRune("-+0123456789.", r) })
	n, err := strconv.ParseFloat(value[:end], 64)
	return n, strings.TrimSpace(value[end:]), err == nil
}

func (t osmTags) count(key string) int {
	n, _, _ := leading(t.get(key))
	return int(max(-100, min(n, 100)))
}

// lanes returns those of one direction: "forward" or "backward". The key lanes
// counts both, and any in the middle that is for turning.
func (t osmTags) lanes(direction string, twoWay bool) int {
	other, total := "forward", t.count("lanes")
	if direction == other {
		other = "backward"
	}
	lanes := t.count("lanes:" + direction)
	switch shared := total - t.count("lanes:both_ways"); {
	case lanes > 0:
	case !twoWay && total == 0 && t.get("highway") == "motorway":
		lanes = 2
	case !twoWay:
		lanes = total
	case t.count("lanes:"+other) > 0:
		lanes = shared - t.count("lanes:"+other)
	default:
		lanes = shared / 2
	}
	return max(1, min(lanes, 8))
}

const mile = 1.609344 // km

// impliedLimits are in km/h, for values such as DE:urban and GB:nsl_single.
var impliedLimits = map[string]float64{
	"none": 130, "walk": 7, "living_street": 10, "urban": 50, "rural": 90, "trunk": 100, "motorway": 120,
	"nsl_single": 60 * mile, "nsl_dual": 70 * mile, "nsl_restricted": 30 * mile,
}

// speed returns the limit of one direction in m/s.
func (t osmTags) speed(direction string) float64 {
	value, _, _ := strings.Cut(cmp.Or(t.get("maxspeed:"+direction), t.get("maxspeed")), ";")
	miles := strings.HasPrefix(value, "gb:") || strings.HasPrefix(value, "uk:")
	value = strings.TrimPrefix(value[strings.LastIndexByte(value, ':')+1:], "zone")
	limit, unit, isNumber := leading(strings.Replace(value, ",", ".", 1))
	switch {
	case !isNumber || limit < 1 || limit > 500:
		limit = cmp.Or(impliedLimits[value], roadClasses[t.get("highway")].speed)
	case miles || strings.HasPrefix(unit, "mph"):
		limit *= mile
	case strings.HasPrefix(unit, "kn"):
		limit *= 1.852
	case strings.HasPrefix(unit, "m/s"):
		limit *= 3.6
	}
	return math.Round(limit/3.6*1000) / 1000
}

// height returns the z of a way, at 6 m a layer. A passage through a building is on the ground.
func (t osmTags) height() float64 {
	const storey = 6
	switch layer := max(-5, min(t.count("layer"), 10)); {
	case t.flag("bridge"):
		return storey * float64(cmp.Or(layer, 1))
	case t.flag("tunnel") && t.get("tunnel") != "building_passage":
		return storey * float64(cmp.Or(layer, -1))
	default:
		return storey * float64(layer)
	}
}

// leftHanded are rough boxes, as south, west, north and east, within which nearly
// all traffic keeps left. An extract seldom says so itself.
var leftHanded = [][4]float64{
	{49.8, -11, 61, 0.9}, {51.05, 0.9, 53.5, 1.8}, {49.1, -2.7, 49.75, -2}, // the British Isles
	{35.7, 14.1, 36.1, 14.6}, {34.5, 32.2, 35.8, 34.7}, // Malta, Cyprus
	{30, 129.6, 41.6, 142.5}, {41.3, 139.3, 45.6, 146}, {24, 123, 30, 131.5}, // Japan
	{5.8, 66.5, 27.5, 92.5}, {27.5, 66.5, 30.5, 84}, {30.5, 71.4, 35, 78.7}, {26.3, 84, 28.2, 89}, // South Asia
	{22.15, 113.85, 22.5, 114.45}, {11.5, 98.7, 17.7, 102.3}, {17.7, 98, 19.9, 100.4}, // Hong Kong, Thailand
	{-11, 95, 4.5, 156}, {4.5, 95, 9.8, 103.5}, {4.5, 113.8, 7, 119.3}, {-48, 112, -10, 179}, // Indonesia to New Zealand
	{-35, 11.5, -17.4, 41}, {-17.4, 24, -13.5, 41}, {-13.5, 31, 3.5, 41}, {-20.6, 57.2, -19.9, 57.9}, // southern and eastern Africa
	{17.6, -78.5, 18.6, -76.1}, {10, -61.95, 14.15, -59.4}, {2, -59.8, 8, -54.1}, // Jamaica, the Lesser Antilles, the Guianas
}

func keepsLeft(at geom.LatLon) bool {
	return slices.ContainsFunc(leftHanded, func(box [4]float64) bool {
		return at.Lat >= box[0] && at.Lon >= box[1] && at.Lat <= box[2] && at.Lon <= box[3]
	})
}
