/**
 * Returns the functions that print the steps of a JavaScript program among its output.
 * language/trace/record.rs has the records.
 * @param {number} steps
 */
// eslint-disable-next-line no-unused-vars -- The code that is put after this file calls it.
function judgeStartTrace(steps) {
  const { process, Array, ArrayBuffer, JSON, Map, Object, Set } = globalThis;
  const room = [256, 24, 8, 8, 8];
  /** @param {unknown} value @returns {value is Iterable<unknown>} */
  const isList = (value) => Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set;

  /** @param {unknown} value @param {number} depth @returns {string} */
  function shown(value, depth) {
    if (typeof value === "string") return JSON.stringify(value.slice(0, room[0])) + (value.length > room[0] ? "..." : "");
    if (typeof value === "function" || depth + 1 >= room.length) return "?";
    if (typeof value !== "object" || value === null) return `${value}`;
    let text = isList(value) ? "\x02[" : "\x02{";
    let count = 0;
    for (const item of isList(value) || value instanceof Map ? value : Object.entries(value)) {
      if (count++ === room[depth + (isList(item) ? 1 : 0)]) return `${text}...\x04${isList(value) ? "" : "\x04"}\x03`;
      const parts = isList(value) ? [item] : /** @type {unknown[]} */ (item);
      text += parts.map((part) => `${shown(part, depth + 1)}\x04`).join("");
    }
    return `${text}\x03`;
  }

  return {
    calls: 0,
    /** @param {string} kind @param {number} line @param {number} call */
    step(kind, line, call) {
      const isOver = kind === "L" && --steps < 0;
      process.stdout.write(`\x1e${isOver ? "X" : kind}${line} ${call}\x1f`);
      if (isOver) process.exit(0);
    },
    /** @param {string} label @param {() => unknown} read */
    show(label, read) {
      try {
        process.stdout.write(`\x1e=${label}\x1c${shown(read(), 0)}\x1f`);
      } catch {
        // The variable has no value yet.
      }
    },
  };
}
