// The editor for students' scripts. This file gives Go one interface, and holds what the two kinds of
// editor share. It is loaded when an editor is first opened.

import { describe } from "./editor-marks.js";

/**
 * One of ours, for completion and help: "vec", "me.bearing", or ".length" for a member that may follow any dot.
 * @typedef {{label: string, detail: string, info: string}} Name
 */

/**
 * @typedef {object} Options
 * @property {string} label The accessible name.
 * @property {Name[]} names
 * @property {(text: string) => void} onChange After each change that the user makes.
 * @property {() => void} onApply At Ctrl+Enter or Cmd+Enter.
 * @property {(line: number) => void} onBreakpoint At a click in the gutter, or F9. Only setBreakpoints shows one.
 */

/**
 * Lines and columns count from 1, columns in code points. A mark stays on its line number while the
 * text changes, so the caller's numbers are always those on screen.
 * @typedef {object} Editor
 * @property {() => string} text
 * @property {(text: string) => void} setText Calls no onChange. Another text than the present one empties Undo.
 * @property {(problems: import("./editor-marks.js").Problem[]) => void} setProblems
 * @property {(lines: number[]) => void} setBreakpoints
 * @property {(line: number) => void} setCurrentLine Highlights it and scrolls to it; 0 is none.
 * @property {(costs: import("./editor-marks.js").Cost[]) => void} setCosts
 * @property {(line: number) => void} goToLine Puts the cursor there and scrolls to it, without taking the focus.
 * @property {() => void} focus
 */

/**
 * What each kind of editor provides. A line past the end stands for the last.
 * @typedef {object} Surface
 * @property {() => string} text
 * @property {(text: string) => void} setText
 * @property {(marks: import("./editor-marks.js").Marks) => void} showMarks
 * @property {(line: number) => void} scrollToLine
 * @property {(line: number) => void} putCursor
 * @property {() => number} cursorLine
 * @property {(outward: boolean) => void} indent
 * @property {() => void} focus
 */

const KEYS =
  "Tab indents. To leave, press Escape and then Tab. Control or Command with Enter applies. F9 sets or removes a breakpoint.";

async function bestKind() {
  const bundle = await import("./codemirror.js");
  return bundle.EditorView ? (await import("./editor-rich.js")).RichSurface : (await import("./editor-plain.js")).PlainSurface;
}

/**
 * Fills host with an editor, which is as high as host.
 * @param {HTMLElement} host @param {Options} options @returns {Promise<Editor>}
 */
export async function openEditor(host, options) {
  const frame = document.createElement("div");
  const root = frame.attachShadow({ mode: "open" });
  root.innerHTML = `<link rel="stylesheet"><div id="code"></div>
    <div id="about"><span aria-live="polite"><span></span><span></span><span></span></span> ${KEYS}</div>`;
  const [sheet, box, about] = /** @type {HTMLElement[]} */ ([...root.children]);
  const styled = new Promise((resolve, reject) => {
    sheet.onload = resolve;
    sheet.onerror = () => reject(new Error("the editor's styles could not be loaded"));
  });
  sheet.setAttribute("href", new URL("editor.css", import.meta.url).href);
  about.hidden = true; // until the styles hide it from sight alone
  host.replaceChildren(frame);
  const [Kind] = await Promise.all([bestKind(), styled]);
  about.hidden = false;

  /** @type {Surface} */
  const surface = new Kind(box, options);
  bindKeys(frame, surface, options);
  keepTransfers(frame);

  /** @type {import("./editor-marks.js").Marks} */
  let marks = { problems: [], breakpoints: [], current: 0, costs: [] };
  /** @param {Partial<typeof marks>} changed */
  function mark(changed) {
    marks = { ...marks, ...changed };
    surface.showMarks(marks);
    const sentences = describe(marks);
    about.querySelectorAll("span span").forEach((span, i) => {
      if (span.textContent !== sentences[i]) span.textContent = sentences[i]; // or it would be read out again
    });
  }
  mark({});
  // Building the editor and filling it are too long for one task. Nobody may type into the empty one meanwhile.
  frame.inert = true;
  await new Promise((resolve) => setTimeout(resolve));
  frame.inert = false;

  return {
    text: () => surface.text(),
    setText(text) {
      const lines = text.replace(/\r\n?/g, "\n");
      if (lines === surface.text()) return;
      surface.setText(lines);
      surface.showMarks(marks);
    },
    setProblems: (problems) => mark({ problems }),
    setBreakpoints: (breakpoints) => mark({ breakpoints }),
    setCosts: (costs) => mark({ costs }),
    setCurrentLine(current) {
      mark({ current });
      if (current > 0) surface.scrollToLine(current);
    },
    goToLine(line) {
      surface.putCursor(Math.max(line, 1));
      surface.scrollToLine(Math.max(line, 1));
    },
    focus: () => surface.focus(),
  };
}

/** @param {HTMLElement} frame @param {Surface} surface @param {Options} options */
function bindKeys(frame, surface, options) {
  let escaped = false;
  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  function actionOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
    if (key === "Enter" && (ctrlKey || metaKey)) return () => options.onApply();
    if (key === "F9") return () => options.onBreakpoint(surface.cursorLine());
    if (key === "Tab" && !escaped && !ctrlKey && !metaKey && !altKey) return () => surface.indent(shiftKey);
  }
  /** @param {KeyboardEvent} event */
  function beforeSurface(event) {
    const action = event.isComposing ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
  frame.addEventListener("keydown", beforeSurface, { capture: true });
  frame.addEventListener("keydown", (event) => {
    // Outside the shadow root nobody can tell that this is typing, so the page would take it for its shortcuts.
    if (event.key !== "Tab") event.stopPropagation();
    if (event.key === "Escape" && !escaped) event.preventDefault(); // only a second one closes a dialog round the editor
    if (event.key !== "Shift") escaped = event.key === "Escape";
  });
  for (const type of ["focusout", "pointerdown"]) {
    frame.addEventListener(type, () => {
      escaped = false;
    });
  }
}

/** The page opens what is pasted or dropped on it. In the editor only a file is left to it. @param {HTMLElement} frame */
function keepTransfers(frame) {
  frame.addEventListener("paste", (event) => event.stopPropagation());
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    frame.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) event.stopPropagation();
    });
  }
}
