// Steps through the trace that the page holds as text. It only ever writes text, never markup.
"use strict";

/**
 * @typedef {string | string[][]} Shown A text, or the rows of a grid.
 * @typedef {{line: number, call: number, changed: [string, boolean, Shown][], printed: string, marks: string[]}} Step
 */

/** @param {string} selector */
const part = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Step[]} */
const steps = JSON.parse(part("#steps").textContent ?? "[]");
const last = steps.length - 1;
const slider = /** @type {HTMLInputElement} */ (part(".stepper input"));
const buttons = [...document.querySelectorAll("button")];
let current = 0;

/** @param {string} tag @param {string} kind @param {...(Node | string)} children */
function element(tag, kind, ...children) {
  const made = document.createElement(tag);
  made.className = kind;
  made.append(...children);
  return made;
}

/** The globals, and the variables of one call, after so many steps. @param {number} count @param {number} call */
function variablesAfter(count, call) {
  /** @type {Map<string, Shown>} */
  const variables = new Map();
  for (const step of steps.slice(0, count)) {
    for (const [name, isGlobal, value] of step.changed) {
      if (isGlobal || step.call === call) variables.set(name, value);
    }
  }
  return variables;
}

/** @param {Shown} value @param {Shown | undefined} before */
function drawn(value, before) {
  if (typeof value === "string") return element("span", value === before ? "" : "changed", value);
  const old = typeof before === "string" ? undefined : before;
  /** @param {number} index */
  const heading = (index) => element("th", "", `${index}`);
  const isGrid = value.length > 1;
  const columns = Array.from({ length: Math.max(...value.map((row) => row.length)) }, (_, column) => heading(column));
  const rows = value.map((cells, row) => {
    const drawnCells = cells.map((cell, column) => element("td", cell === old?.[row]?.[column] ? "" : "changed", cell));
    return element("tr", "", ...(isGrid ? [heading(row)] : []), ...drawnCells);
  });
  return element("table", "", element("tr", "", ...(isGrid ? [element("th", "")] : []), ...columns), ...rows);
}

/** @param {string | undefined} move */
function destination(move) {
  const marked = steps.flatMap((step, index) => (step.marks.length ? [index] : []));
  /** @type {Record<string, number>} */
  const places = {
    first: 0,
    previous: Math.max(current - 1, 0),
    next: Math.min(current + 1, last),
    last,
    mark: marked.find((index) => index > current) ?? marked[0] ?? current,
  };
  return places[move ?? "first"];
}

/** @param {number} index */
function show(index) {
  const step = steps[index];
  if (!step) return;
  current = index;
  const source = part("#source");
  const line = /** @type {HTMLElement | undefined} */ (source.children[step.line - 1]);
  source.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line?.setAttribute("aria-current", "step");
  if (line && Math.abs(line.offsetTop - source.scrollTop - source.clientHeight / 2) > source.clientHeight * 0.4) {
    source.scrollTop = line.offsetTop - source.clientHeight / 2;
  }
  const before = variablesAfter(index, step.call);
  const entries = [...variablesAfter(index + 1, step.call)].flatMap(([name, value]) => [
    element("dt", "", name),
    element("dd", "", drawn(value, before.get(name))),
  ]);
  part("#variables").replaceChildren(...entries);
  part("#marks").replaceChildren(...step.marks.map((mark) => element("p", "note", mark)));
  part("#output").textContent = steps.slice(0, index + 1).map((each) => each.printed).join("");
  part("#position").textContent = `Step ${index + 1} of ${steps.length}`;
  slider.valueAsNumber = index;
  // A button that is truly disabled would drop the keyboard's focus.
  for (const button of buttons) button.setAttribute("aria-disabled", `${destination(button.dataset.go) === index}`);
}

slider.max = `${last}`;
slider.addEventListener("input", () => show(slider.valueAsNumber));
for (const button of buttons) button.addEventListener("click", () => show(destination(button.dataset.go)));
addEventListener("keydown", (event) => {
  /** @type {Record<string, string>} */
  const moves = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
  if (event.altKey || event.ctrlKey || event.metaKey || !(event.key in moves)) return;
  event.preventDefault();
  show(destination(moves[event.key]));
});
show(0);
