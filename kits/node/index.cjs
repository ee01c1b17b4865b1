"use strict";
const { Database } = require("./database.cjs");
const { Server, start } = require("./server.cjs");
const { fork, startShared } = require("./shared.cjs");
const { findBinary } = require("./binary.cjs");

/** @typedef {import("./server.cjs").Options} Options */

module.exports = { Database, Server, findBinary, fork, start, startShared };
