package course

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/motionyard/motionyard/engine"
	"github.com/motionyard/motionyard/internal/pattern"
	"github.com/motionyard/motionyard/internal/schema"
	"github.com/motionyard/motionyard/scenario"
	"github.com/motionyard/motionyard/script"
)

// Entry is all that counts of a hand-in.
type Entry struct {
	Name    string
	Code    string // empty if there is none that could run
	Problem string
}

// Enter reads a file, and takes the code out of it.
func (c *Challenge) Enter(f File) Entry {
	content, err := f.Content()
	entry := Entry{Name: f.Name}
	if err == nil {
		entry.Code, entry.Problem, err = c.codeIn(f.Path, content)
	}
	if err == nil {
		err = c.checkCode(entry.Code)
	}
	if err != nil {
		entry.Code, entry.Problem = "", joinProblems(entry.Problem, err.Error())
	} else if c.isStarter(entry.Code) {
		entry.Problem = joinProblems(entry.Problem, "the starter code is unchanged")
	}
	return entry
}

func joinProblems(first, second string) string { return strings.Trim(first+"; "+second, "; ") }

func (c *Challenge) isStarter(code string) bool {
	return strings.TrimSpace(code) == strings.TrimSpace(cmp.Or(c.Starter, c.scene.Scripts[c.Script]))
}

var (
	errEmpty = errors.New("the hand-in is empty")

	// Code is told by this, since a comment such as "# s = 1" would pass for a link.
	definition = pattern.Lazy(`(?m)^def \w+\(`)
)

// codeIn also returns a doubt that does not keep the code from being marked.
func (c *Challenge) codeIn(name string, content []byte) (code, doubt string, _ error) {
	text, err := schema.Text(content)
	switch {
	case !mayHoldCode(name):
		return "", "", fmt.Errorf("a %s file is neither code nor a link; expected .star, .py or .txt", schema.Shorten(path.Ext(name)))
	case err != nil:
		return "", "", err
	case strings.TrimSpace(string(text)) == "":
		return "", "", errEmpty
	case scenario.IsScript(name) && !isBareLink(text) || definition().Match(text):
		code, err := scenario.ScriptText(content)
		return code, "", err
	}
	moment, doubt, err := c.answerAmongLinks(string(text))
	if schema.IsObject(text) {
		moment, err = scenario.ParseFile(text)
	} else if errors.Is(err, scenario.ErrNotALink) {
		err = errors.New("it holds neither code nor a link from Hand in")
	}
	if err != nil {
		return "", "", err
	}
	// A teacher may have renamed the challenge since setting it, so the title alone costs no points.
	if title := titleOf(moment.Scenario); title != titleOf(c.scene) {
		doubt = joinProblems(doubt, fmt.Sprintf("made for another challenge, %q", schema.Shorten(title)))
	}
	code, found := moment.Scenario.Scripts[c.Script]
	if !found && doubt == "" {
		doubt = "made for another challenge"
	}
	if !found {
		return "", doubt, fmt.Errorf("it has no script %s", c.Script)
	}
	return code, doubt, nil
}

// answerAmongLinks takes the last link with code of the student's own, or else the first. A student may
// quote the teacher's link beside their answer, or add a better answer under an earlier one.
func (c *Challenge) answerAmongLinks(text string) (answer scenario.Moment, doubt string, err error) {
	const mostLinks = 10
	answer, err = scenario.ParseLink(text)
	own := ""
	for range mostLinks {
		var found bool
		if text, found = scenario.Fragment(text, "s"); !found {
			break
		}
		moment, unreadable := scenario.ParseLink("#s=" + text)
		code := moment.Scenario.Scripts[c.Script]
		if unreadable != nil || code == "" || c.isStarter(code) {
			continue
		}
		if own != "" && code != own {
			doubt = "its links hold different code, and the last was marked"
		}
		answer, own, err = moment, code, nil
	}
	return answer, doubt, err
}

// isProse reports whether a file is a note or a document, rather than even a broken attempt at an answer.
func isProse(f File) bool {
	if !mayHoldCode(f.Path) || scenario.IsScript(f.Path) {
		return !mayHoldCode(f.Path)
	}
	content, err := f.Content()
	text, _ := schema.Text(content) // as far as it is text
	_, linked := scenario.Fragment(string(text), "s")
	return err == nil && !linked && !definition().Match(text) && !schema.IsObject(text)
}

func isBareLink(text []byte) bool { return strings.HasPrefix(strings.TrimSpace(string(text)), "http") }

// mayHoldCode is false of documents, pictures and archives. It is true of HTML, as which Moodle and Canvas keep a link that was typed in.
func mayHoldCode(name string) bool {
	const others = ".pdf .doc .docx .odt .rtf .pages .pptx .xlsx .csv .ipynb .png .jpg .jpeg .gif .heic .mp4 .mov .zip .7z .rar .gz .tar"
	return !slices.Contains(strings.Fields(others), strings.ToLower(path.Ext(name)))
}

// checkCode refuses code that cannot take the starter's place.
func (c *Challenge) checkCode(code string) error {
	if strings.TrimSpace(code) == "" {
		return errEmpty
	}
	program, err := script.Compile(code)
	if err != nil {
		return err
	}
	starter, err := script.Compile(c.scene.Scripts[c.Script])
	if err != nil {
		return err
	}
	wanted := slices.DeleteFunc(slices.Clone(engine.Hooks()), func(h *script.Hook) bool { return h.Optional || !starter.Defines(h) })
	if i := slices.IndexFunc(wanted, program.Defines); i >= 0 {
		return program.Serves(wanted[i])
	}
	for _, hook := range wanted {
		if i := slices.IndexFunc(engine.Hooks(), program.Defines); i >= 0 {
			return fmt.Errorf("made for another challenge: it defines %s, and this one needs %s", engine.Hooks()[i].Name, hook.Name)
		} else if err := program.Serves(hook); err != nil {
			return err
		}
	}
	return nil
}
