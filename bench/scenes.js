// Turns the scenes that the peers' scripts make into scenarios.

/**
 * @typedef {object} Workload
 * @property {number} n the size that is compared
 * @property {number[]} others sizes that show the growth
 * @property {string[]} peers
 * @property {(scene: any) => {scenario: object, flags?: string[]}} translate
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

/** @type {Record<string, Workload>} */
export const workloads = {
  gas2d: { n: 10000, others: [1000, 100000], peers: ["rapier-simd", "rapier-deterministic", "box2d"], translate: elasticGas },
  mix3d: { n: 10000, others: [1000, 100000], peers: ["jolt", "rapier-simd"], translate: elasticGas },
  crowd: { n: 1000, others: [5000], peers: ["recast"], translate: crowd },
};
