// Turns the scenes that the peers' scripts make into scenarios.

/**
 * @typedef {object} Scene
 * @property {object} scenario
 * @property {number} [warmUp] steps before the timing, if not the peers' usual number
 * @property {number} [steps] that are timed, likewise
 * @property {string[]} [flags] for the checks of quality
 */
/**
 * @typedef {object} Contest
 * @property {string} name
 * @property {string} workload the peers' script, or "" for none
 * @property {number} n the size that is compared
 * @property {(n: number, script: any) => Scene} scene
 * @property {string[]} [rivals] the fastest peers, which run in turn with ours
 * @property {string[]} [alsoRan] the others, which run once
 * @property {number} [rounds] if not the usual number
 * @property {boolean} [grows] whether to time it at a tenth and at ten times the size
 * @property {(n: number) => Scene} [scaled] the scene for growth, if not the peers'
 * @property {string[]} [judge] runs it natively too, with these flags for a slow check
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
 * @returns {Scene}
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
    steps: straight - 60,
    flags: quality,
  };
}

const CAR = { length: 5, model: "idm" }; // as long as SUMO's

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
 * @param {{depart: number, path: number[][]}[]} trips @param {number} n
 * @param {number} end seconds; the timing starts at 60 @returns {Scene}
 */
function traffic(trips, n, end) {
  const cars = trips.map(({ depart, path }, i) => ({
    ...CAR,
    depart,
    offset: 10 + ((i * 61) % 175),
    route: path.slice(1).map((to, k) => `${path[k].join("_")}>${to.join("_")}`),
  }));
  return { scenario: town(20, { traffic: { most: n }, cars }), warmUp: 600, steps: 10 * (end - 60) };
}

/**
 * @param {number[]} fronts places along a ring of 230 m
 * @param {{accel: number, decel: number, tau: number, minGap: number, maxSpeed: number}} driver @returns {Scene}
 */
function ring(fronts, { accel, decel, tau, minGap, maxSpeed }) {
  const corners = 36;
  const radius = 230 / corners / 2 / Math.sin(Math.PI / corners);
  const [a, ...via] = Array.from({ length: corners }, (_, i) =>
    [Math.cos, Math.sin].map((along) => 50 + radius * along((2 * Math.PI * i) / corners)),
  );
  const car = {
    route: ["ring"],
    loop: true,
    length: 4.5,
    speed: maxSpeed,
    model: "idm",
    idm: { a: accel, b: decel, T: tau, s0: minGap },
  };
  return {
    scenario: {
      version: 1,
      world: { dt: 0.1 },
      roads: { nodes: { a }, edges: [{ id: "ring", from: "a", to: "a", via, speed: 50 }] },
      cars: fronts.map((front) => ({ ...car, offset: front - 4.5 })),
    },
    warmUp: 0,
    steps: 9000,
    flags: ["-judge-ring", "3000"],
  };
}

/**
 * The peers' grid has one size, so growth is measured on towns of equal density with random trips.
 * @param {number} n @returns {Scene}
 */
function growingTown(n) {
  const scenario = /** @type {{fill: object[]}} */ (town(Math.round(20 * Math.sqrt(n / 5000)), {}));
  scenario.fill.push({ count: n, car: CAR });
  return { scenario, warmUp: 300, steps: 300 };
}

/**
 * People walk between random places, with 1.6 others in range on average, while 20 epidemics spread.
 * Each also carries a parcel that is never delivered, and so must notice everyone whom they meet.
 * @param {number} n @returns {Scene}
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
    warmUp: 600,
  };
}

/** @type {Contest["scene"]} */
const gas = (n, script) => elasticGas(script.scene(n, 1));

/** @param {number} end seconds @returns {Contest["scene"]} */
const trafficUntil = (end) => (n, script) => traffic(script.scene(n, 1, end), n, end);

/** @type {Contest[]} */
export const contests = [
  {
    name: "gas2d",
    workload: "gas2d",
    n: 10000,
    scene: gas,
    rivals: ["rapier-simd", "rapier-deterministic"],
    alsoRan: ["box2d", "matter"],
    grows: true,
    judge: [],
  },
  { name: "mix3d", workload: "mix3d", n: 10000, scene: gas, rivals: ["jolt", "rapier-simd"], grows: true, judge: [] },
  {
    name: "crowd",
    workload: "crowd",
    n: 1000,
    scene: (n, script) => crowd(script.scene(n, 1)),
    rivals: ["recast"],
    alsoRan: ["recast-separation"],
    grows: true,
  },
  {
    name: "traffic",
    workload: "traffic",
    n: 5000,
    scene: trafficUntil(180),
    rivals: ["sumo"],
    grows: true,
    scaled: growingTown,
    judge: ["-judge-cars"],
  },
  { name: "traffic-long", workload: "traffic", n: 5000, scene: trafficUntil(600), rivals: ["sumo-long"], rounds: 1 },
  ...["default", "a1.5", "a1", "a0.5", "close", "30kmh"].map((driver) => ({
    name: `ring-${driver}`,
    workload: "ring",
    n: 22,
    scene: (/** @type {number} */ n, /** @type {any} */ script) => ring(script.scene(n, 1), script.peers[`sumo-idm-${driver}`]),
    rivals: [`sumo-idm-${driver}`],
    rounds: 1,
  })),
  { name: "people", workload: "", n: 10000, scene: walkers, grows: true },
];
