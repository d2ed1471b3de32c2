// Runs the edited program as if it were this file.
// @ts-expect-error -- Node.js has no public name for it.
module._compile(require("fs").readFileSync("judge-switch", "utf8"), __filename);
