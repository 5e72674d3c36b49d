// The periods that the history and a player's figures offer, as the server's `since` takes them.

import { choice } from "./dom.js";

export const ALL_TIME = "";

const PERIODS = [
  { since: "tonight", label: "Tonight" },
  { since: String(new Date().getFullYear()), label: "This year" },
  { since: ALL_TIME, label: "All time" },
];

export const periodButtons = (chosen, choose) =>
  PERIODS.map(({ since, label }) => choice(label, since === chosen, () => choose(since)));
