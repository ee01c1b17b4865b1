// A job queue in node-postgres: SQL migrations, workers that compete, notifications and a deadlock.
import assert from "node:assert/strict";
import { once } from "node:events";
import pg from "pg";
import { show, showError } from "../show.js";
import { migrations, reflection } from "./schema.js";

const JOBS = 200;
const FIRST_USER_OID = 16384;
const pool = new pg.Pool();
const typeOf = ({ dataTypeID }) => (dataTypeID < FIRST_USER_OID ? dataTypeID : "own");

async function showQuery(text, values) {
  for (const { command, rowCount, fields, rows } of [await pool.query(text, values)].flat()) {
    show(command, rowCount, fields.map(typeOf).join(), rows);
  }
}

async function enqueue() {
  await showQuery("INSERT INTO queues (name) SELECT unnest($1::text[]) RETURNING *", [["mail", "video"]]);
  const jobs = Array.from({ length: JOBS }, (_, n) => ({ queue: n % 4 ? "mail" : "video", priority: n % 7, n }));
  await showQuery(
    `INSERT INTO jobs (queue, priority, payload) SELECT queue, priority, jsonb_build_object('n', n)
     FROM json_to_recordset($1) AS job(queue text, priority int, n int)`,
    [JSON.stringify(jobs)],
  );
  for (const labels of [["a'b", null], ['{"}', "é"]]) {
    await showQuery(
      `INSERT INTO jobs (queue, key, labels, attachment, run_at, payload) VALUES ('mail', 'digest', $1, $2, $3, $4)
       ON CONFLICT (queue, key) WHERE state = 'waiting' DO UPDATE SET labels = jobs.labels || excluded.labels
       RETURNING *, xmax = 0 AS inserted`,
      [labels, Buffer.from([0, 255]), new Date("2124-05-06T07:08:09.010Z"), { to: ["x"] }],
    );
  }
}

async function work() {
  const claim = {
    name: "claim",
    text: `WITH next AS (SELECT id FROM jobs WHERE state = 'waiting' AND run_at <= now()
                         ORDER BY priority DESC, id LIMIT $1 FOR UPDATE SKIP LOCKED)
           UPDATE jobs SET state = 'running' FROM next WHERE jobs.id = next.id RETURNING jobs.id`,
    values: [3],
  };
  const finished = [];
  for (;;) {
    const ids = (await pool.query(claim)).rows.map((job) => job.id);
    if (ids.length === 0) return finished;
    await pool.query("UPDATE jobs SET state = 'done', payload = payload || $2 WHERE id = ANY ($1)", [ids, { ok: 1 }]);
    finished.push(...ids);
  }
}

async function notify(listener) {
  await listener.query("LISTEN jobs");
  const heard = once(listener, "notification");
  await pool.query("BEGIN; NOTIFY jobs, 'undone'; ROLLBACK; SELECT pg_notify('jobs', count(*)::text) FROM jobs");
  show((await heard)[0].payload);
  await listener.query("UNLISTEN *");
}

async function deadlock(first, second) {
  const lock = (client, name) => client.query("SELECT FROM queues WHERE name = $1 FOR UPDATE", [name]);
  await Promise.all([first.query("BEGIN"), second.query("BEGIN")]);
  await Promise.all([lock(first, "mail"), lock(second, "video")]);
  const outcomes = await Promise.allSettled([lock(first, "video"), lock(second, "mail")]);
  show(outcomes.map((outcome) => outcome.reason?.code).sort());
  show((await Promise.all([first.query("COMMIT"), second.query("COMMIT")])).map((end) => end.command).sort());
}

for (const { up } of migrations) {
  await showQuery(up);
  await showQuery(reflection);
}
await enqueue();
const finished = (await Promise.all([work(), work(), work(), work()])).flat();
assert.deepEqual([finished.length, new Set(finished).size], [JOBS, JOBS]);
await showQuery(
  `SELECT q.*, count(*), avg(priority), max(run_at + retry_after), array_agg(DISTINCT state) AS states,
     json_agg(json_build_object('id', id, 'payload', payload) ORDER BY id) FILTER (WHERE id < $1) AS first
   FROM queues q JOIN jobs ON queue = name GROUP BY name ORDER BY name`,
  [6],
);
await showQuery("SELECT * FROM tallies ORDER BY queue; SELECT DISTINCT labels FROM jobs WHERE state = 'done'");

await showError(pool.query("UPDATE jobs SET state = 'waiting' WHERE id = $1", [1]));
await showError(pool.query("UPDATE waiting_jobs SET state = $1", ["done"]));
await showError(pool.query("DROP TABLE queues"));
await showError(pool.query("INSERT INTO queues VALUES ($1)", ["Not a name"]));
await showError(pool.query("INSERT INTO jobs (queue, key) VALUES ($1, $2)", ["mail", "digest"]));
await showError(pool.query("INSERT INTO jobs (queue) VALUES ($1)", ["fax"]));
await showError(pool.query("SELECT * FROM jobs WHERE id = $1", ["one"]));
await showError(pool.query("SELECT * FROM jobs WHERE queue = priority"));

const clients = [await pool.connect(), await pool.connect()];
await notify(clients[0]);
await deadlock(...clients);
clients.forEach((client) => client.release());

for (const { down } of [...migrations].reverse()) {
  await showQuery(down);
  await showQuery(reflection);
}
for (const { up } of migrations) await pool.query(up);
await pool.end();
console.log("finished");
