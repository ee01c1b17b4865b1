export default {
  test: { include: ["vitest/*.test.mjs"], globalSetup: "pgwisp/vitest/global", setupFiles: "pgwisp/vitest/shared" },
};
