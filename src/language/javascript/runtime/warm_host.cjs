// Keeps a Node.js program warm: compiles it once, and calls it for each run with new streams.
//
// Usage: node warm_host.cjs PROGRAM.js. exec/linux/warm.rs has the protocol.
//
// A run ends as a process does, when the event loop is empty. What it added to or changed in the
// shared objects is then put back. A program that uses more of Node.js than that can cover makes
// the host exit, and runs in fresh processes.
"use strict";

const { Console } = require("console");
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");

const [GO, DONE] = [3, 4];
const LONGEST_REQUEST = 4096;
const CHUNK = 64 * 1024;

const MODULES = new Set(
  "assert buffer events fs os path process readline readline/promises stream string_decoder util".split(" "),
);
/** Names of what outlasts a run, or counts from the start of the process. */
const REFUSED =
  /\bimport\s*\(|\b(uptime|performance|cpuUsage|chdir|umask|reallyExit|uncaughtException|unhandledRejection|closeSync)\b/;
/** The globals that, with their prototypes, a program may change. */
const BUILT_IN =
  "Array BigInt Boolean Buffer Date Error Function JSON Map Math Number Object Promise RegExp Set String";

// Taken before the program can replace them.
const { readSync, writeSync } = fs;
const { defineProperty, deleteProperty, getOwnPropertyDescriptor, isExtensible, ownKeys } = Reflect;
const { exit, argv } = process;
const later = setImmediate;
const sameValue = Object.is;

/** @typedef {{ hasExited: boolean, exitCode: number, timers: (() => void)[] }} Run */
/** @type {Run | undefined} */
let current;

/** Unwinds a program that asked to exit. */
class Exit extends Error {}

/** @returns {never} */
function giveUp() {
  current = undefined;
  return exit.call(process, 1);
}

/**
 * Returns a function that makes the object's properties what they are now.
 * @param {object} object
 * @returns {() => void}
 */
function remember(object) {
  const keys = ownKeys(object);
  const known = new Set(keys);
  const descriptors = keys.map((key) => getOwnPropertyDescriptor(object, key) ?? {});
  return () => {
    for (let index = 0; index < keys.length; index++) {
      const before = descriptors[index];
      const now = getOwnPropertyDescriptor(object, keys[index]);
      const isSame = now && sameValue(now.value, before.value) && now.get === before.get;
      if (!isSame && !defineProperty(object, keys[index], before)) giveUp();
    }
    const present = ownKeys(object);
    for (let index = 0; present.length > keys.length && index < present.length; index++) {
      if (!known.has(present[index]) && !deleteProperty(object, present[index])) giveUp();
    }
    if (!isExtensible(object)) giveUp();
  };
}

/** @type {Map<string, Function>} */
const compiled = new Map();

/**
 * @param {string} file
 * @returns {Function}
 */
function compile(file) {
  let code = compiled.get(file);
  if (!code) {
    const source = fs.readFileSync(file, "utf8");
    if (!/\.c?js$/.test(file) || REFUSED.test(source)) giveUp();
    const parameters = ["exports", "require", "module", "__filename", "__dirname"];
    code = vm.compileFunction(source, parameters, { filename: file });
    compiled.set(file, code);
  }
  return code;
}

/** @typedef {{ exports: unknown, filename: string }} Module */

/**
 * @param {string} file
 * @param {Map<string, Module>} loaded This run's modules. The first is the main one.
 * @returns {unknown}
 */
function load(file, loaded) {
  let module = loaded.get(file);
  if (!module) {
    module = { exports: {}, filename: file };
    loaded.set(file, module);
    const requireHere = (/** @type {string} */ name) => {
      if (name.startsWith(".")) return load(createRequire(file).resolve(name), loaded);
      return MODULES.has(name.replace(/^node:/, "")) ? require(name) : giveUp();
    };
    requireHere.main = loaded.values().next().value;
    compile(file).call(module.exports, module.exports, requireHere, module, file, path.dirname(file));
  }
  return module.exports;
}

/** Reads in chunks, each in a later turn of the event loop, as the stream of a file does. */
function openInput() {
  const stream = new Readable({
    highWaterMark: CHUNK,
    read() {
      const run = current;
      later(() => {
        if (run?.hasExited) return;
        const count = readSync(0, chunk);
        this.push(count > 0 ? Buffer.from(chunk.subarray(0, count)) : null);
      });
    },
  });
  return Object.assign(stream, { fd: 0 });
}
const chunk = Buffer.alloc(CHUNK);

/** @param {number} fd */
function openOutput(fd) {
  const stream = new Writable({
    write(bytes, _encoding, written) {
      // A program that caught its own exit goes on to do what a fresh one never would.
      if (current?.hasExited) giveUp();
      for (let at = 0; at < bytes.length; ) at += writeSync(fd, bytes, at);
      written();
    },
  });
  return Object.assign(stream, { fd });
}

/**
 * @param {object} owner
 * @param {string} name
 * @param {() => unknown} make Called when the run first asks for it.
 */
function offer(owner, name, make) {
  /** @type {unknown} */
  let made;
  const set = (/** @type {unknown} */ value) => void (made = value);
  defineProperty(owner, name, { configurable: true, get: () => (made ??= make()), set });
}

/** Replaces what would end the host, or keep it waiting after an exit. */
function standIn() {
  process.exit = (code) => {
    if (!current) return giveUp();
    if (code !== undefined) process.exitCode = code ?? undefined;
    end(current);
    throw new Exit();
  };
  for (const [start, stop] of [
    ["setTimeout", "clearTimeout"],
    ["setInterval", "clearInterval"],
    ["setImmediate", "clearImmediate"],
  ]) {
    const [begin, cancel] = [start, stop].map((name) => Reflect.get(globalThis, name));
    const tracked = (/** @type {unknown[]} */ ...args) => {
      const timer = begin(...args);
      current?.timers.push(() => cancel(timer));
      return timer;
    };
    Reflect.set(globalThis, start, Object.defineProperties(tracked, Object.getOwnPropertyDescriptors(begin)));
  }
  for (const name of ["writeSync", "writeFileSync", "appendFileSync"]) {
    const write = Reflect.get(fs, name);
    Reflect.set(fs, name, (/** @type {unknown[]} */ ...args) => (current?.hasExited ? giveUp() : write(...args)));
  }
}

/** @param {Run} run */
function end(run) {
  if (run.hasExited) return;
  const listeners = process.listeners("exit");
  process.removeAllListeners("exit");
  for (const listener of listeners) listener.call(process, Number(process.exitCode ?? 0));
  run.hasExited = true;
  run.exitCode = Number(process.exitCode ?? 0);
  for (const cancel of run.timers) cancel();
}

/** @param {unknown} thrown */
function crash(thrown) {
  if (thrown instanceof Exit) return;
  // The host has less stack than a fresh process, since compiled frames are smaller.
  if (!current || current.hasExited || /call stack size/.test(String(thrown))) return giveUp();
  writeSync(2, `${require("util").inspect(thrown)}\n\nNode.js ${process.version}\n`);
  process.exitCode = 1;
  end(current);
}

/** Time and memory are left at 0: the judge measures the host from outside. */
function report(/** @type {number} */ exitCode) {
  const record = new Uint8Array(32);
  record[1] = exitCode;
  writeSync(DONE, record);
}

/** @param {string} file */
function serve(file) {
  compile(file);
  standIn();
  const builtIn = BUILT_IN.split(" ").map((name) => Reflect.get(globalThis, name));
  const shared = [globalThis, process, fs, require("readline"), ...builtIn];
  const prototypes = builtIn.map((object) => object.prototype).filter(Boolean);
  // The first look at some globals loads them, which changes them.
  const [, restorers] = [0, 1].map(() => [...shared, ...prototypes].map(remember));
  const request = Buffer.alloc(LONGEST_REQUEST);

  const next = () => {
    if (current) {
      end(current);
      for (const restore of restorers) restore();
    }
    report(current?.exitCode ?? 0);
    process.removeAllListeners().on("beforeExit", next).on("uncaughtException", crash);
    const length = readSync(GO, request);
    if (length === 0) giveUp();

    current = { hasExited: false, exitCode: 0, timers: [] };
    process.exitCode = undefined;
    process.argv = [argv[0], file, ...request.toString("utf8", 2, length).split("\0").slice(0, -1)];
    offer(process, "stdin", openInput);
    offer(process, "stdout", () => openOutput(1));
    offer(process, "stderr", () => openOutput(2));
    offer(globalThis, "console", () => new Console(process.stdout, process.stderr));
    // Called from here, `nextTick` callbacks and promises take their usual turns after it.
    later(() => load(file, new Map()));
  };
  next();
}

serve(argv[2]);
