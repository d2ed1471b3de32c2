/**
 * Returns the function that counts what a JavaScript program runs.
 * @param {number} counters
 * @param {number} budget
 * @returns {(counter: number) => void}
 */
// eslint-disable-next-line no-unused-vars -- The code that is put after this file calls it.
function judgeStart(counters, budget) {
  const { process, Float64Array } = globalThis;
  const hits = new Float64Array(counters);
  process.on("exit", () => {
    process.stderr.write(`\n#judge-counts ${budget > 0 ? 0 : 1} ${hits.join(" ")}\n`);
  });
  return (counter) => {
    hits[counter]++;
    if (--budget === 0) process.exit(124);
  };
}
