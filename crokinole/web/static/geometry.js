// Points are [x, y], and boxes [left, top, width, height].

export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (point, factor) => [point[0] * factor, point[1] * factor];
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
export const centreOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];

export function bounds(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

export const least = (items, costOf) => items.map((item) => [costOf(item), item]).reduce((best, next) => (next[0] < best[0] ? next : best), [Infinity, null])[1];
