// Breadth-first search over lists of fish, with directions as vectors that are rotated.

"use strict";

// A quarter turn counter-clockwise takes (x, y) to (-y, x), with y pointing up. The sum of a
// vector and its quarter turn lies half way between them.
const turn = ({ x, y }) => ({ x: Math.sign(x - y), y: Math.sign(y + x) });
const vector = (direction) => (direction === 1 ? { x: 0, y: 1 } : turn(vector(direction - 1)));
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
const same = (a, b) => a.x === b.x && a.y === b.y;
const onBoard = ({ x, y }) => x >= 0 && x <= 3 && y >= 0 && y <= 3;

function afterMeal(game, shark) {
  const school = game.school.filter((fish) => fish !== shark).map((fish) => ({ ...fish }));
  for (const fish of school) {
    let target = plus(fish.at, fish.way);
    while (!onBoard(target) || same(target, shark.at)) {
      fish.way = turn(fish.way);
      target = plus(fish.at, fish.way);
    }
    const other = school.find(({ at }) => same(at, target));
    if (other) other.at = fish.at;
    fish.at = target;
  }
  return { school, shark, score: game.score + shark.number };
}

function inSight({ school, shark }) {
  const { at, way } = shark;
  const line = [1, 2, 3].map((k) => plus(at, { x: way.x * k, y: way.y * k }));
  return school.filter((fish) => line.some((cell) => same(cell, fish.at)));
}

const values = require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const school = Array.from({ length: 16 }, (_, i) => ({
  number: values[2 * i],
  way: vector(values[2 * i + 1]),
  at: { x: i % 4, y: 3 - Math.floor(i / 4) },
}));
const first = school[0];
school.sort((a, b) => a.number - b.number);

let best = 0;
let games = [afterMeal({ school, score: 0 }, first)];
while (games.length > 0) {
  best = Math.max(best, ...games.map((game) => game.score));
  games = games.flatMap((game) => inSight(game).map((fish) => afterMeal(game, fish)));
}
console.log(best);
