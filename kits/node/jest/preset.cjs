"use strict";
module.exports = {
  globalSetup: require.resolve("./setup.cjs"),
  globalTeardown: require.resolve("./teardown.cjs"),
  testEnvironment: require.resolve("./environment.cjs"),
};
