// Points are [x, y], and boxes [left, top, width, height].

export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (point, factor) => [point[0] * factor, point[1] * factor];
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const clamp = (value, min, max) => Math.min(Math.max(value, min), max);
export const centreOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];

export function bounds(points) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

// The first of the cheapest, or null if there are none.
export function minBy(items, costOf) {
  let best = null;
  let bestCost = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (cost < bestCost) {
      best = item;
      bestCost = cost;
    }
  }
  return best;
}
