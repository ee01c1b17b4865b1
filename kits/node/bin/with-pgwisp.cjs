#!/usr/bin/env node
"use strict";
// Runs a command, such as `node --test`, with one migrated server for all its processes.
const { startShared } = require("../shared.cjs");
const { exitWith, relay } = require("./relay.cjs");

exitWith(async () => {
  if (process.argv.length < 3) throw new Error("usage: with-pgwisp COMMAND...");
  const server = await startShared();
  try {
    return await relay(process.argv.slice(2));
  } finally {
    await server.stop();
  }
});
