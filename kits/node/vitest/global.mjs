// For Vitest's `globalSetup`.
import { startShared } from "../shared.cjs";

export default async function setup() {
  const server = await startShared();
  return () => server.stop();
}
