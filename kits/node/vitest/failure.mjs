/**
 * If the test has failed, keeps its data and says so in its error.
 * @param {import("vitest").TestContext["task"]} task @param {import("../database.cjs").Database} database
 */
export async function keepIfFailed(task, database) {
  const error = task.result?.errors?.[0];
  if (error) error.message += `\n${await database.keep()}`;
}
