package lesson

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/motionyard/motionyard/internal/pattern"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
)

// The parameters of an address: a lesson that comes with Motionyard, a whole lesson, and a step of either.
const namedParameter, packedParameter, stepParameter = "lesson", "l", "step"

// IsLink reports whether text holds the address of a lesson.
func IsLink(text string) bool {
	_, packed := scenario.Fragment(text, packedParameter)
	return packed || IsNamed(text)
}

// IsNamed reports whether that is one which comes with Motionyard, so that the address holds nothing of it.
func IsNamed(text string) bool {
	_, named := scenario.Fragment(text, namedParameter)
	return named
}

var (
	ourFence    = pattern.Lazy("(?im)^ *(```|~~~)+ *(settings|scene)\\s*$")
	ourHeadings = pattern.Lazy(`(?s)^\s*# .*\n## `)
)

// Recognises reports whether a file is meant as a lesson, however broken. A table with comments may look like one that has no scene yet.
func Recognises(file []byte, mayBeTable bool) bool {
	source, _ := plainText(file[:min(len(file), maxBytes)]) // Parse reports a bad encoding
	return !schema.IsObject([]byte(source)) && (ourFence().MatchString(source) || !mayBeTable && ourHeadings().MatchString(source))
}

// Open reads an address for which IsLink holds. The step counts from 0.
func Open(link string) (l *Lesson, step int, err error) {
	if name, named := scenario.Fragment(link, namedParameter); named {
		l, err = Load(leading(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' }))
	} else if source, unpackErr := scenario.Unpack(link, packedParameter); unpackErr != nil {
		err = unpackErr
	} else {
		l, err = Parse(source)
	}
	written, given := scenario.Fragment(link, stepParameter)
	if err != nil || !given {
		return l, 0, err
	}
	number, _ := strconv.Atoi(leading(written, unicode.IsDigit)) // 0 is refused too
	if number < 1 || number > len(l.Steps) {
		return nil, 0, fmt.Errorf("“%s” has no step %q; its steps are 1 to %d", l.Title, schema.Shorten(written), len(l.Steps))
	}
	return l, number - 1, nil
}

func leading(text string, belongs func(rune) bool) string {
	return text[:len(text)-len(strings.TrimLeftFunc(text, belongs))]
}

// Link returns the fragment that opens the lesson for students at a step. It holds no
// checks, and no more of a challenge than that scene's own link would.
func (l *Lesson) Link(step int) (string, error) {
	fragment := "#" + namedParameter + "=" + l.Name()
	if l.Name() == "" {
		public, err := l.ForStudents()
		if err != nil {
			return "", err
		}
		token, err := scenario.Pack([]byte(public))
		if err != nil {
			return "", err
		}
		fragment = "#" + packedParameter + "=" + token
	}
	if step > 0 {
		fragment += "&" + stepParameter + "=" + strconv.Itoa(step+1)
	}
	return fragment, nil
}

// ForStudents returns the file that a link holds.
func (l *Lesson) ForStudents() (_ string, err error) {
	var public strings.Builder
	var scene scenario.Scenario
	copied := 0
	for i, step := range l.Steps {
		if scene, err = l.after(scene, i); err != nil {
			return "", err
		}
		// A challenge is put together from several blocks, any of which may hold a secret, so it is written anew.
		rewritten := ""
		if scene.Challenge != nil {
			if rewritten, err = step.publicBlocks(scene); err != nil {
				return "", l.blame(i, step.line, err)
			}
		}
		for _, b := range step.blocks {
			if b.kind == checksBlock || b.kind == solutionBlock || isOurs(b.kind) && scene.Challenge != nil {
				public.WriteString(l.Source[copied:b.from] + rewritten + "\n")
				copied, rewritten = b.to, ""
			}
		}
	}
	return public.String() + l.Source[copied:], nil
}

// publicBlocks returns the blocks that give a step its challenge as students may see that.
func (s *Step) publicBlocks(challenge scenario.Scenario) (string, error) {
	public, err := scenario.Moment{Scenario: challenge}.ForStudents()
	public.Scenario.Schema = "" // it may be a path on the teacher's computer
	rest := Settings{Readings: s.Readings, Plot: s.Plot, Select: s.Select}
	return fenced(settingsBlock, string(schema.Encode(rest))) + fenced(sceneBlock, string(public.Scenario.Marshal())), err
}

// fenced is for JSON, none of whose lines can be a fence.
func fenced(kind, json string) string {
	return "```" + kind + "\n" + strings.TrimSpace(json) + "\n```\n"
}

// WithStep returns the text of a lesson with one more step, which shows a scene. name is the gallery's for it, if it is unchanged.
func WithStep(source string, s scenario.Scenario, name string) string {
	number := len(under(2, blocksOf(source)))
	step := fmt.Sprintf("\n\n## Step %d\n\nSay what to look at, and what to do.\n\n", number)
	if name != "" {
		step += fenced(settingsBlock, fmt.Sprintf(`{"scene": %q, "controls": []}`, name))
	} else {
		s.Title = ""
		step += fenced(settingsBlock, `{"controls": []}`) + "\n" + fenced(sceneBlock, string(s.Marshal()))
	}
	return strings.TrimRight(source, "\n") + step
}

// Name returns that of a lesson that comes with Motionyard, or else "".
func (l *Lesson) Name() string {
	if i := slices.IndexFunc(Names(), func(name string) bool { return sourceOf(name) == l.Source }); i >= 0 {
		return Names()[i]
	}
	return ""
}
