#!/usr/bin/env node
"use strict";
const { findBinary } = require("../binary.cjs");
const { exitWith, relay } = require("./relay.cjs");

exitWith(async () => relay([findBinary(), ...process.argv.slice(2)]));
