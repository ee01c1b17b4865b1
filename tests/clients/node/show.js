import assert from "node:assert/strict";
import { inspect } from "node:util";

export function show(...values) {
  const whole = { depth: null, maxArrayLength: null, maxStringLength: null };
  console.log(...values.map((value) => inspect(value, whole)));
}

/** Prints the fields of the server's error that the promise must be rejected with. */
export async function showError(promise) {
  await assert.rejects(promise, ({ code, message, detail, hint, position, schema, table, column, constraint }) => {
    assert.ok(code, message);
    show({ code, message, detail, hint, position, schema, table, column, constraint });
    return true;
  });
}
