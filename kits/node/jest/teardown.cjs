"use strict";
module.exports = async () => {
  await /** @type {{ pgwispServer?: import("../server.cjs").Server }} */ (globalThis).pgwispServer?.stop();
};
