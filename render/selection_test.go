package render

import (
	"slices"
	"testing"

	"github.com/motionyard/motionyard/scenario"
)

func TestASelectedSpeckIsRinged(t *testing.T) {
	for _, kind := range []string{"units", "bodies"} {
		for size, tiny := range map[string]bool{"[20, 20]": false, "[2000, 2000]": true} {
			s, err := scenario.Parse([]byte(`{"version": 1, "world": {"size": ` + size + `}, "` + kind + `": [{"id": "a", "at": [10, 10]}]}`))
			if err != nil {
				t.Fatal(err)
			}
			run, err := s.Start()
			if err != nil {
				t.Fatal(err)
			}
			var r Renderer
			view := NewView(800, 600)
			view.Selected = "a"
			list, ringed := r.Draw(run.World(), &view, 1), false
			at := r.camera.toScreen(slices.Collect(run.World().Agents())[0].At.XY())
			for i := range len(list) - 3 {
				ringed = ringed || slices.Equal(list[i:i+4], List{OpCircle, float32(at.X), float32(at.Y), 9})
			}
			if ringed != tiny {
				t.Errorf("%s in a world of %s: ringed is %v", kind, size, ringed)
			}
		}
	}
}
