// Runs Motionyard's WebAssembly beside the peer engines, on the peers' own
// scenes, and prints the ratios.
//
//   node bench/compare.js PEERS_FOLDER [WORKLOAD...]

import { execFileSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { workloads } from "./scenes.js";

const REPEATS = 3;
const WORK = resolve(".tools/bench");
const PEERS = join(WORK, "peers");

/** @typedef {Record<string, number>} Result */

/** @param {string} program @param {string[]} args @param {object} [options] @returns {string} */
function run(program, args, options) {
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe", ...options }).trim();
}

/** @param {string} folder where the peers' scripts are; they are installed in a copy */
function prepare(folder) {
  mkdirSync(PEERS, { recursive: true });
  for (const name of readdirSync(folder).filter((name) => name !== "node_modules")) {
    cpSync(join(folder, name), join(PEERS, name));
    chmodSync(join(PEERS, name), 0o644);
  }
  run("npm", ["install", "--no-audit", "--no-fund"], { cwd: PEERS });
  run("go", ["build", "-o", join(WORK, "native"), "./bench"]);
  run("go", ["build", "-o", join(WORK, "bench.wasm"), "./bench"], { env: { ...process.env, GOOS: "js", GOARCH: "wasm" } });
}

const loader = join(run("go", ["env", "GOROOT"]), "lib/wasm/wasm_exec_node.js");

/** @param {string[]} args @returns {() => Result} */
const inWasm = (args) => () => JSON.parse(run(process.execPath, [loader, join(WORK, "bench.wasm"), ...args], { env: {} }));
/** @param {string[]} args @returns {() => Result} */
const natively = (args) => () => JSON.parse(run(join(WORK, "native"), args));
/** @param {string[]} args @returns {() => Result} */
const peer = (args) => () => JSON.parse(run(process.execPath, ["run.mjs", ...args], { cwd: PEERS }));

/**
 * Runs the contestants in turn, several times over, so that a slow spell hits all alike.
 * @param {(() => Result)[]} contestants @returns {Result[]} the median run of each
 */
function race(contestants) {
  const rounds = Array.from({ length: REPEATS }, () => contestants.map((measure) => measure()));
  return contestants.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a.ms_per_step - b.ms_per_step)[REPEATS >> 1]);
}

/** @param {string} name @param {{scenario: object, flags?: string[]}} made @returns {string[]} the arguments that run the scene */
function save(name, { scenario, flags = [] }) {
  const file = join(WORK, `${name}.json`);
  writeFileSync(file, JSON.stringify(scenario));
  return [...flags, file];
}

/** @param {string} name @param {number} n @param {boolean} growth whether it is for comparing sizes @returns {Promise<string[]>} */
async function prepareScene(name, n, growth) {
  const { translate, scaled } = workloads[name];
  if (scaled && (growth || !translate)) return save(`${name}-scaled-${n}`, scaled(n));
  if (!translate) throw new Error(`${name} has no scene`);
  const { scene } = await import(pathToFileURL(join(PEERS, `${name}.mjs`)).href);
  const seconds = 180; // of departures, where the scene has any
  return save(`${name}-${n}`, translate(scene(n, 1, seconds), n));
}

/** @param {string} label @param {Result} result @param {string} remark */
function print(label, result, remark) {
  const quality = [
    "energy_drift_pct",
    "escaped",
    "in_goal_block_share",
    "worst_overlap",
    "order_ms",
    "ups",
    "mean_present",
    "mean_speed_ms",
    "collisions",
    "live_mb",
    "reserved_mb",
    "bytes_per_agent",
    "allocations",
  ]
    .filter((key) => key in result)
    .map((key) => `${key} ${Number(result[key].toPrecision(3))}`);
  console.log(`  ${label.padEnd(26)}${result.ms_per_step.toFixed(2).padStart(8)} ms  ${remark.padEnd(24)}${quality.join(", ")}`);
}

/** @param {string} name */
async function compare(name) {
  const { n, peers, others, judge = [] } = workloads[name];
  const scene = await prepareScene(name, n, false);
  /** @type {(slow: Result, fast: Result) => string} */
  const ratio = (slow, fast) => (slow.ms_per_step / fast.ms_per_step).toFixed(2);

  console.log(`${name}, ${n}`);
  const [ours, ...theirs] = race([inWasm(scene), ...peers.map((p) => peer([name, p, String(n)]))]);
  print("Motionyard, wasm", ours, "");
  for (const [i, result] of theirs.entries()) print(peers[i], result, `${ratio(result, ours)} times ours`);
  for (const size of others) {
    const [base, other] = race([inWasm(await prepareScene(name, n, true)), inWasm(await prepareScene(name, size, true))]);
    print(`Motionyard, wasm, ${size}`, other, `growth ${size > n ? ratio(other, base) : ratio(base, other)}`);
  }
  const [one, two] = race([natively([...judge, ...scene]), natively(["-workers", "2", ...scene])]);
  print("native, 1 worker", one, "");
  print("native, 2 workers", two, `${ratio(one, two)} times as fast`);
  if (one.hash !== ours.hash || two.hash !== ours.hash) throw new Error(`${name}: the hashes differ`);
}

const [folder, ...chosen] = process.argv.slice(2);
if (!folder) throw new Error("usage: node bench/compare.js PEERS_FOLDER [WORKLOAD...]");
prepare(folder);
for (const name of chosen.length > 0 ? chosen : Object.keys(workloads)) await compare(name);
