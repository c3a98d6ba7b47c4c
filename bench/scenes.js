// Turns the scenes that the peers' scripts make into scenarios.

/**
 * @typedef {object} Workload
 * @property {number} n the size that is compared
 * @property {number[]} others sizes that show the growth
 * @property {string[]} peers
 * @property {(scene: any, n: number) => {scenario: object, flags?: string[]}} [translate]
 * @property {(n: number) => {scenario: object, flags?: string[]}} [scaled] the scene for growth, if not the peers'
 * @property {string[]} [judge] flags for a slow check, which the native run makes
 */

/** @typedef {{p: number[], v: number[], kind?: number, q?: number[]}} PeerBody */

/** @param {{side: number, bodies: PeerBody[]}} scene @returns {{scenario: object}} */
function elasticGas({ side, bodies }) {
  const translated = bodies.map(({ p, v, kind = 0, q: [x, y, z, w] = [0, 0, 0, 1] }) => ({
    shape: ["sphere", "aabb", "obb"][kind],
    at: p,
    velocity: v,
    rotation: w === 1 ? undefined : [w, x, y, z],
    restitution: 1,
    friction: 0,
  }));
  return { scenario: { version: 1, world: { size: bodies[0].p.map(() => side) }, bodies: translated } };
}

/**
 * The two blocks become two formations, each ordered to the middle of its units' goals.
 * @param {{half: number, units: {start: number[], goal: number[]}[], pillarX: number[], pillarY: number[], straightTime: number}} scene
 * @returns {{scenario: object, flags: string[]}}
 */
function crowd({ half, units, pillarX, pillarY, straightTime }) {
  const corners = [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ];
  const walls = pillarX.flatMap((x) => pillarY.map((y) => corners.map(([dx, dy]) => [half + x + dx, half + y + dy])));
  const placed = units.map(({ start: [x, y] }, i) => ({ id: `u${i}`, at: [half + x, half + y], heading: x < 0 ? 0 : 180 }));
  const commands = [1, -1].map((way, side) => ({
    do: "move",
    units: placed.slice((side * units.length) / 2, ((side + 1) * units.length) / 2).map(({ id }) => id),
    to: [half + way * 0.625 * half, half],
    facing: 180 * side,
    formation: "box",
  }));
  const straight = Math.ceil(60 * straightTime);
  const quality = units.length <= 1000 ? ["-crowd-until", String(3 * straight)] : [];
  return {
    scenario: { version: 1, world: { size: [2 * half, 2 * half], walls }, units: placed, commands },
    flags: ["-steps", String(straight - 60), ...quality],
  };
}

const CAR = { length: 5, model: "idm" }; // as long as SUMO's
const FROM_60_TO_180_S = ["-warm-up", "600", "-steps", "1200"];

/** @param {number} side junctions @param {object} rest @returns {object} */
function town(side, rest) {
  return {
    version: 1,
    world: { dt: 0.1 },
    fill: [{ from: [20, 20], streets: { columns: side, rows: side, block: 200 } }],
    ...rest,
  };
}

/**
 * Each trip starts at a place spread over its first street. While n cars are present the rest wait.
 * @param {{depart: number, path: number[][]}[]} trips @param {number} n @returns {{scenario: object, flags: string[]}}
 */
function traffic(trips, n) {
  const cars = trips.map(({ depart, path }, i) => ({
    ...CAR,
    depart,
    offset: 10 + ((i * 61) % 175),
    route: path.slice(1).map((to, k) => `${path[k].join("_")}>${to.join("_")}`),
  }));
  return { scenario: town(20, { traffic: { most: n }, cars }), flags: FROM_60_TO_180_S };
}

/**
 * The peers' grid has one size, so growth is measured on towns of equal density with random trips.
 * @param {number} n @returns {{scenario: object, flags: string[]}}
 */
function growingTown(n) {
  const scenario = /** @type {{fill: object[]}} */ (town(Math.round(20 * Math.sqrt(n / 5000)), {}));
  scenario.fill.push({ count: n, car: CAR });
  return { scenario, flags: ["-warm-up", "300", "-steps", "300"] };
}

/**
 * People walk between random places, with 1.6 others in range on average, while 20 epidemics spread.
 * Each also carries a parcel that is never delivered, and so looks for contacts in every tick.
 * @param {number} n @returns {{scenario: object, flags: string[]}}
 */
function walkers(n) {
  const side = 14 * Math.sqrt(n);
  const schedule = [0, 1, 2].map((k) => ({ from: (k * side) / 3 }));
  const fill = [
    { count: n, person: { schedule } },
    { count: 20, parcel: { protocol: "epidemic" } },
  ];
  const parcels = Array.from({ length: n }, (_, i) => ({ from: `person${i + 1}`, to: "absent" }));
  return {
    scenario: { version: 1, world: { size: [side, side] }, people: [{ id: "absent" }], parcels, fill },
    flags: ["-warm-up", "600"],
  };
}

/** @type {Record<string, Workload>} */
export const workloads = {
  gas2d: { n: 10000, others: [1000, 100000], peers: ["rapier-simd", "rapier-deterministic", "box2d"], translate: elasticGas },
  mix3d: { n: 10000, others: [1000, 100000], peers: ["jolt", "rapier-simd"], translate: elasticGas },
  crowd: { n: 1000, others: [5000], peers: ["recast"], translate: crowd },
  traffic: { n: 5000, others: [50000], peers: ["sumo"], translate: traffic, scaled: growingTown, judge: ["-judge-cars"] },
  people: { n: 10000, others: [1000, 100000], peers: [], scaled: walkers },
};
