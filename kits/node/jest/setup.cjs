"use strict";
const { startShared } = require("../shared.cjs");

module.exports = async () => {
  Object.assign(globalThis, { pgwispServer: await startShared() });
};
