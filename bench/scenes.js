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

/** @type {Record<string, Workload>} */
export const workloads = {
  gas2d: { n: 10000, others: [1000, 100000], peers: ["rapier-simd", "rapier-deterministic", "box2d"], translate: elasticGas },
  mix3d: { n: 10000, others: [1000, 100000], peers: ["jolt", "rapier-simd"], translate: elasticGas },
};
