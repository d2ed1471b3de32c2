/**
 * Returns the functions that count what a JavaScript program runs, and record its operands.
 * @param {number} counters
 * @param {number} watched
 * @param {number} budget
 */
// eslint-disable-next-line no-unused-vars -- The code that is put after this file calls it.
function judgeStart(counters, watched, budget) {
  const { process, Array, Float64Array, Math, Number } = globalThis;
  const hits = new Float64Array(counters);
  const places = Array.from({ length: watched }, () => ({ equal: 0, one: 0, other: 0, largest: 0, left: 0 }));
  process.on("exit", () => {
    const operands = places.map((it) => `${it.equal} ${it.one} ${it.other} ${it.largest}`).join(" ");
    process.stderr.write(`\n#judge-operands ${operands}\n#judge-counts ${budget > 0 ? 0 : 1} ${hits.join(" ")}\n`);
  });
  return {
    /** @param {number} counter */
    hit(counter) {
      hits[counter]++;
      if (--budget === 0) process.exit(124);
    },
    /** @param {number} slot @param {number} value */
    operand(slot, value) {
      const place = places[slot >> 1];
      if (!Number.isSafeInteger(value)) return value;
      if (slot % 2 === 0) {
        [place.left, place.largest] = [value, Math.max(place.largest, Math.abs(value))];
      } else if (place.left === value) {
        place.equal++;
      } else if (place.one === place.other || Math.abs(place.left - value) < Math.abs(place.one - place.other)) {
        [place.one, place.other] = [place.left, value];
      }
      return value;
    },
  };
}
