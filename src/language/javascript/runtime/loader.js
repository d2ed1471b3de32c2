// Runs the edited program as if it were this file.
const source = require("fs").readFileSync("judge-switch", "utf8").replace(/^.*\n(#!)?/, (_, shebang) => (shebang ? "//" : ""));
const program = new Function("exports", "require", "module", "__filename", "__dirname", source);
program.call(exports, exports, require, module, __filename, __dirname);
