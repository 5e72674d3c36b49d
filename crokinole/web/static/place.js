// What this screen follows: a table, one game, or all tables. The address holds it, so it outlasts a reload.

import { readNote, writeNote } from "./storage.js";

const STORED = "crokinole-table";
const isPhone = location.pathname === "/";
const given = new URLSearchParams(location.search);

// `hide` overrides what the rules say of showing the running score and the hammer.
export const place = { hide: ["0", "1"].includes(given.get("hide")) ? given.get("hide") : null };
if (location.pathname === "/overlay" && place.hide === null) place.hide = "0"; // a stream's viewers are not at the table

export function placeQuery(more = {}) {
  const named = ["game", "table"].filter((name) => place[name]).map((name) => [name, place[name]]);
  const query = String(new URLSearchParams([...named, ...Object.entries(more)]));
  return query && `?${query}`;
}

// The key is in a cookie by now, and should not stay in view.
export function keepInAddress() {
  const address = new URL(location);
  address.searchParams.delete("key");
  for (const name of ["table", "game", "all", "hide"]) {
    if (place[name]) address.searchParams.set(name, name === "all" ? 1 : place[name]);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

// A phone also remembers its table, for when it opens the page with no table named.
export const remember = (table) => isPhone && writeNote(STORED, table);

export function stayAt({ table = null, game = null, all = false }) {
  Object.assign(place, { table, game, all });
  if (!game) remember(table);
  keepInAddress();
}

if (given.get("game")) stayAt({ game: given.get("game") });
else if (given.get("all") && location.pathname === "/tv") stayAt({ all: true });
else stayAt({ table: given.get("table") || (isPhone ? readNote(STORED) : null) });
