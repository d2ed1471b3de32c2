// Loaded before a Node.js program. Node queues what it writes to a pipe, and `process.exit()` drops
// the queue. An online judge gives it a file, which it writes at once.
for (const stream of [process.stdout, process.stderr]) {
  if (stream._handle && stream._handle.setBlocking) stream._handle.setBlocking(true);
}
