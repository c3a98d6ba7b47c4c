//go:build js

package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"syscall/js"

	"github.com/motionyard/motionyard/internal/player"
	"github.com/motionyard/motionyard/wasm/dom"
)

// An autosave is a key of local storage: the prefix, then the milliseconds since
// 1970 at which that piece of work began. Its value is the title, a new line, and a link.
const (
	autosavePrefix = "motionyard.work."
	// The latest few are always kept, and older ones while they leave half of a browser's 5 MB free.
	leastAutosaves, mostAutosaves, mostAutosavedBytes = 8, 60, 2_500_000
	// tabKey, in session storage, holds the tab's address, a new line, and the key of its work.
	tabKey = "motionyard.tab"
)

// autosave keeps changed scenes. Each scene that is opened gets a key of its own,
// so opening another never overwrites earlier work.
type autosave struct {
	key      string
	opening  int // the Layout's, when key was made
	revision int // the Layout's, when last saved
	discards int // the Layout's, when last seen
	timer    js.Value
	save     js.Func
	warned   bool
}

// storage calls a method of "localStorage" or "sessionStorage", which may be blocked or full.
func storage(which, method string, args ...any) (result js.Value, err error) {
	defer func() {
		if recover() != nil {
			result, err = js.Null(), errors.New("this browser's storage is full or blocked, so your changes will not survive a reload; use Save or Share")
		}
	}()
	// Unlike Get, a call turns the exception of a blocked property into a panic that can be recovered.
	return js.Global().Get("Reflect").Call("get", js.Global(), which).Call(method, args...), nil
}

func stored(which, key string) string {
	if value, _ := storage(which, "getItem", key); value.Truthy() {
		return value.String()
	}
	return ""
}

// autosaveKeys lists them, the newest first.
func autosaveKeys() (keys []string) {
	for i := 0; ; i++ {
		key, _ := storage("localStorage", "key", i)
		if key.IsNull() {
			break
		}
		if strings.HasPrefix(key.String(), autosavePrefix) {
			keys = append(keys, key.String())
		}
	}
	slices.Sort(keys)
	slices.Reverse(keys)
	return keys
}

func newAutosaveKey() string {
	return autosavePrefix + strconv.FormatFloat(js.Global().Get("Date").Call("now").Float(), 'f', 0, 64)
}

func address() string { return dom.Window().Get("location").Get("href").String() }

func (p *page) bindAutosave() {
	p.autosave.save = dom.Callback(func() {
		key, title := p.autosave.key, p.sceneTitle()
		p.ask(player.Request{Do: "link"}, func(link string, err error) {
			if err == nil {
				_, err = storage("localStorage", "setItem", key, strings.ReplaceAll(title, "\n", " ")+"\n"+link)
			}
			if err == nil {
				_, err = storage("sessionStorage", "setItem", tabKey, address()+"\n"+key)
			}
			if err != nil && !p.autosave.warned {
				p.toast.show("Not saved: "+err.Error()+".", asNotice)
			}
			p.autosave.warned = err != nil
			p.listAutosaves()
		})
	})
	p.listAutosaves()
}

// noteLayout saves soon after a change. A script's or an embedded page's changes are not the user's work.
func (p *page) noteLayout() {
	const settle = 300 // milliseconds
	a := &p.autosave
	if a.discards != p.layout.Discards {
		a.discards = p.layout.Discards
		if title, link, saved := strings.Cut(stored("localStorage", a.key), "\n"); saved {
			_, _ = storage("localStorage", "setItem", newAutosaveKey(), title+" (before a reset)\n"+link) // the save that follows reports full storage
		}
	}
	if a.opening != p.layout.Opening {
		a.opening, a.key = p.layout.Opening, newAutosaveKey()
		dom.Window().Call("clearTimeout", a.timer)
		_, _ = storage("sessionStorage", "removeItem", tabKey) // without storage there is nothing to remove
	}
	if a.revision != p.layout.Revision && (p.layout.Edited || stored("localStorage", a.key) != "") && !isEmbedded() {
		dom.Window().Call("clearTimeout", a.timer)
		a.timer = dom.Window().Call("setTimeout", a.save, settle)
	}
	a.revision = p.layout.Revision
}

// listAutosaves offers them in the scene picker, and forgets the oldest.
func (p *page) listAutosaves() {
	keys, group := autosaveKeys(), dom.ByID("autosaves").Clear()
	bytes := 0
	for i, key := range keys {
		work := stored("localStorage", key)
		if bytes += len(work); i >= leastAutosaves && (i >= mostAutosaves || bytes > mostAutosavedBytes) && key != p.autosave.key {
			_, _ = storage("localStorage", "removeItem", key) // it was just read, so it is not blocked
			continue
		}
		title, _, _ := strings.Cut(work, "\n")
		began, _ := strconv.ParseFloat(strings.TrimPrefix(key, autosavePrefix), 64)
		when := js.Global().Get("Date").New(began).Call("toLocaleString", js.Undefined(), map[string]any{"dateStyle": "short", "timeStyle": "short"})
		group.Append(dom.New("option", "").SetAttr("value", key).SetText(title + ", " + when.String()))
	}
	group.Show(len(keys) > 0)
}

// openAutosave goes on with a piece of work, under its old key.
func (p *page) openAutosave(key string, then func(opened bool)) {
	_, link, _ := strings.Cut(stored("localStorage", key), "\n")
	p.open("Cannot open your saved work", openText(link), func(opened bool) {
		if then(opened); opened {
			p.autosave.key = key
			_, _ = storage("sessionStorage", "setItem", tabKey, address()+"\n"+key) // the work itself is safe either way
		}
	})
}

// workOfThisTab returns the key of what was open before a reload, if that had been changed.
func workOfThisTab() (key string, found bool) {
	before, key, _ := strings.Cut(stored("sessionStorage", tabKey), "\n")
	return key, before == address() && stored("localStorage", key) != ""
}
