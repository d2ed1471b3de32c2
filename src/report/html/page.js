// Plays the replays of the page. It reads the steps from the lists that are already there, and
// only ever writes text and shapes, never markup.
"use strict";

const SIDE = 4;
const CELL = 100;
const AXIS = 24;
const DIRECTIONS = ["up", "up-left", "left", "down-left", "down", "down-right", "right", "up-right"];
const NOSE = "M0 -47 L16 -24 L-16 -24 Z";
const FIN = "M-16 11 C-12 -3 -3 -13 11 -16 C7 -7 8 3 15 11 Z";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

function centre(cell) {
  return { x: ((cell % SIDE) + 0.5) * CELL, y: (Math.floor(cell / SIDE) + 0.5) * CELL };
}

function readStep(item) {
  const { board, score, from, to, meal } = item.dataset;
  const cell = (index) => (index === undefined ? null : Number(index));
  return {
    words: board.split(" "),
    score,
    from: cell(from),
    to: cell(to),
    isMeal: meal !== undefined,
    caption: item.textContent,
  };
}

// A word is "12:7" for fish 12 facing direction 7, "S:7" for the shark, or "." for no piece.
function readPiece(word) {
  const [name, direction] = word.split(":");
  return word === "." ? null : { name, isShark: name === "S", turns: Number(direction) - 1 };
}

function describe(words) {
  const cells = words.map(readPiece).map((piece, cell) => {
    const row = cell % SIDE === 0 ? `row ${cell / SIDE + 1}: ` : "";
    if (!piece) return `${row}empty`;
    return `${row}${piece.isShark ? "shark" : piece.name} ${DIRECTIONS[piece.turns]}`;
  });
  return cells.join(", ");
}

function drawPiece({ name, isShark, turns }) {
  return shape(
    "g",
    { class: isShark ? "piece shark" : "piece" },
    shape("path", { class: "nose", d: NOSE, transform: `rotate(${-45 * turns})` }),
    shape("circle", { r: 28 }),
    isShark ? shape("path", { class: "fin", d: FIN }) : shape("text", {}, name),
  );
}

// One game: its board, its score and its caption.
class Game {
  constructor(figure) {
    const list = figure.querySelector(".steps");
    this.steps = [...list.children].map(readStep);
    this.score = figure.querySelector(".score");
    this.caption = figure.querySelector(".caption");
    const size = SIDE * CELL + AXIS;
    this.board = shape("svg", {
      class: "board",
      role: "img",
      viewBox: `${-AXIS} ${-AXIS} ${size} ${size}`,
    });
    this.caption.before(this.board);
    list.hidden = true;
  }

  // A game that has ended stays on its last step while the other goes on.
  stepAt(index) {
    return this.steps[Math.min(index, this.steps.length - 1)];
  }

  show(index, { against, animate }) {
    const step = this.stepAt(index);
    const ground = [];
    const pieces = [];
    for (let line = 0; line < SIDE; line++) {
      const middle = (line + 0.5) * CELL;
      ground.push(shape("text", { class: "axis", x: middle, y: -AXIS / 2 }, line + 1));
      ground.push(shape("text", { class: "axis", x: -AXIS / 2, y: middle }, line + 1));
    }
    step.words.forEach((word, cell) => {
      const { x, y } = centre(cell);
      const tile = shape("rect", { class: "cell", x: x - 48, y: y - 48, width: 96, height: 96, rx: 12 });
      tile.classList.toggle("left", cell === step.from);
      tile.classList.toggle("reached", cell === step.to);
      tile.classList.toggle("differs", Boolean(against) && against.words[cell] !== word);
      ground.push(tile);

      const piece = readPiece(word);
      if (!piece) return;
      const drawn = drawPiece(piece);
      pieces.push(shape("g", { transform: `translate(${x} ${y})` }, drawn));
      if (animate) slide(drawn, cell, step);
    });
    this.board.replaceChildren(...ground, ...pieces);
    this.board.setAttribute("aria-label", describe(step.words));
    this.score.textContent = `score so far ${step.score}`;
    this.caption.textContent = step.caption;
  }
}

// Brings a piece that has just moved, or been swapped, in from the cell that it left.
function slide(drawn, cell, { from, to }) {
  if (from === null || to === null || (cell !== from && cell !== to)) return;
  const [start, end] = [centre(cell === to ? from : to), centre(cell)];
  drawn.animate(
    { transform: [`translate(${start.x - end.x}px, ${start.y - end.y}px)`, "none"] },
    { duration: 220, easing: "ease-out" },
  );
}

// One or two games that step together.
class Replay {
  constructor(element) {
    this.element = element;
    this.games = [...element.querySelectorAll(".game")].map((figure) => new Game(figure));
    this.last = Math.max(...this.games.map((game) => game.steps.length)) - 1;
    this.parting = "parting" in element.dataset ? Number(element.dataset.parting) : null;
    this.position = element.querySelector(".position");
    this.slider = element.querySelector("input");
    this.slider.max = this.last;
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.buttons = [...element.querySelectorAll("button")];
    for (const button of this.buttons) {
      button.addEventListener("click", () => this.go(button.dataset.go));
    }
    element.querySelector(".still").hidden = true;
    for (const part of element.querySelectorAll(".controls, .keys, button")) part.hidden = false;
    this.show(0);
  }

  destination(move) {
    const meals = this.games.flatMap((game) =>
      game.steps.flatMap((step, index) => (step.isMeal ? [index] : [])),
    );
    return {
      first: 0,
      previous: Math.max(this.index - 1, 0),
      next: Math.min(this.index + 1, this.last),
      last: this.last,
      previousMeal: Math.max(0, ...meals.filter((index) => index < this.index)),
      nextMeal: Math.min(this.last, ...meals.filter((index) => index > this.index)),
      parting: this.parting,
    }[move];
  }

  go(move) {
    this.show(this.destination(move));
  }

  show(index) {
    if (index === this.index) return;
    const animate = index === this.index + 1 && !calm.matches;
    const atParting = index === this.parting;
    this.index = index;
    for (const game of this.games) {
      // Later the boards differ nearly everywhere, and marks would say nothing.
      const other = atParting ? this.games.find((one) => one !== game) : null;
      game.show(index, { against: other?.stepAt(index), animate });
    }
    this.element.classList.toggle("at-parting", atParting);
    this.slider.value = index;
    this.position.textContent = `Step ${index} of ${this.last}`;
    // A button that is truly disabled would drop the keyboard's focus.
    for (const button of this.buttons) {
      button.setAttribute("aria-disabled", this.destination(button.dataset.go) === index);
    }
  }

  heightInView() {
    if (this.element.closest("details:not([open])")) return 0;
    const { top, bottom } = this.element.getBoundingClientRect();
    return Math.max(0, Math.min(bottom, innerHeight) - Math.max(top, 0));
  }
}

const replays = [...document.querySelectorAll(".replay")].map((element) => new Replay(element));

// Arrow keys go to the replay that has the focus, or else to the one most in view.
addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const focused = replays.find((replay) => replay.element.contains(event.target));
  const moves = {
    ArrowLeft: event.shiftKey ? "previousMeal" : "previous",
    ArrowRight: event.shiftKey ? "nextMeal" : "next",
    ...(focused && { Home: "first", End: "last" }),
  };
  const scrollsText = event.target.matches("pre") && event.target.scrollWidth > event.target.clientWidth;
  if (!(event.key in moves) || scrollsText) return;
  const inView = replays.filter((replay) => replay.heightInView() > 0);
  inView.sort((one, other) => other.heightInView() - one.heightInView());
  const replay = inView.includes(focused) ? focused : (inView[0] ?? focused);
  if (!replay) return;
  event.preventDefault();
  replay.go(moves[event.key]);
});

// A link in the table leads to a section that may be folded.
function unfold(fragment) {
  const section = document.getElementById(fragment.slice(1));
  if (section) section.open = true;
}
for (const link of document.querySelectorAll(".results a")) {
  link.addEventListener("click", () => unfold(link.hash));
}
unfold(location.hash);
