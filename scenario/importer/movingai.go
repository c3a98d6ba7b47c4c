package importer

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
)

func isMovingAI(text []byte) bool {
	words := bytes.Fields(text[:min(len(text), 200)])
	return len(words) > 0 && slices.Contains([]string{"type", "height", "width"}, strings.ToLower(string(words[0])))
}

// readMovingAI turns a .map file into a scenario with tiles of 1 m.
func readMovingAI(text []byte) (made Import, err error) {
	made.Scenario = scenario.New()
	made.World.Tiles.Rows, err = readMap(lines(text))
	made.Notes = "An imported map. Add units, select them, and right-click where they should go."
	return made, err
}

// readHeader returns the size, and the index of the line after "map".
func readHeader(lines []string) (size map[string]int, next int, err error) {
	const largest = 1024
	size = map[string]int{}
	for i, line := range lines {
		words := strings.Fields(strings.ToLower(line))
		switch {
		case len(words) == 0 || words[0] == "type":
		case words[0] == "map" && len(size) == 2:
			return size, i + 1, nil
		case (words[0] == "width" || words[0] == "height") && len(words) == 2:
			if size[words[0]], err = strconv.Atoi(words[1]); err != nil || size[words[0]] < 1 || size[words[0]] > largest {
				return nil, 0, fmt.Errorf("line %d: the %s must be a whole number from 1 to %d, not %s", i+1, words[0], largest, schema.Shorten(words[1]))
			}
		default:
			return nil, 0, fmt.Errorf(`line %d: expected the height, the width and then "map", found %q`, i+1, schema.Shorten(line))
		}
	}
	return nil, 0, errors.New(`the file ends before the line "map"; is it cut off?`)
}

func readMap(lines []string) (rows []string, err error) {
	size, first, err := readHeader(lines)
	if err != nil {
		return nil, err
	}
	for i := first; i < len(lines); i++ {
		row := []byte(strings.TrimSpace(lines[i]))
		if len(row) == 0 {
			continue
		}
		for col, tile := range string(row) {
			switch {
			case strings.ContainsRune(".GS", tile): // ground, and swamp
				row[col] = '.'
			case strings.ContainsRune("@OTW", tile): // out of bounds, trees and water
				row[col] = '#'
			default:
				return nil, fmt.Errorf("line %d, column %d: %q is no kind of tile; expected one of . G S @ O T W", i+1, col+1, tile)
			}
		}
		if rows = append(rows, string(row)); len(row) != size["width"] {
			return nil, fmt.Errorf("line %d: has %d tiles, but the width is %d", i+1, len(row), size["width"])
		}
	}
	if len(rows) != size["height"] {
		return nil, fmt.Errorf("the map has %d rows, but its height is %d", len(rows), size["height"])
	}
	return rows, nil
}

// Query is one row of a Moving AI scenario file. Cells count from the top left.
type Query struct{ StartX, StartY, GoalX, GoalY int }

// ReadQueries reads a Moving AI .scen file for a map of a size.
func ReadQueries(file []byte, width, height int) (queries []Query, err error) {
	for i, line := range lines(schema.ToUTF8(file)) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.EqualFold(words[0], "version") {
			continue
		}
		if len(words) < 9 {
			return nil, fmt.Errorf("line %d: has %d columns; expected bucket, map, width, height, start x and y, goal x and y, length", i+1, len(words))
		}
		// Counted from the end, as the map's name may hold spaces.
		var n [6]int
		for k, word := range words[len(words)-7 : len(words)-1] {
			if n[k], err = strconv.Atoi(word); err != nil {
				return nil, fmt.Errorf("line %d: expected a whole number, found %q", i+1, schema.Shorten(word))
			}
		}
		if n[0] != width || n[1] != height {
			return nil, fmt.Errorf("line %d: is for a map of %d x %d, but this one is %d x %d", i+1, n[0], n[1], width, height)
		}
		if min(n[2], n[3], n[4], n[5]) < 0 || max(n[2], n[4]) > width || max(n[3], n[5]) > height {
			return nil, fmt.Errorf("line %d: the start or the goal is outside the map", i+1)
		}
		queries = append(queries, Query{n[2], n[3], n[4], n[5]})
	}
	return queries, nil
}
