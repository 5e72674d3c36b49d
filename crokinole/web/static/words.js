// Wording that several screens share.

export const capitalize = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

export const scoreText = (numbers) => numbers.join("–");

// A round from a card has no totals.
export const roundText = ({ totals, points }) =>
  totals || points ? scoreText(totals || points) : "from a card";
