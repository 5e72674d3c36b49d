// What this screen follows: a table, one game, or all tables. The address holds it, so it outlasts
// a reload.

import { readStored, writeStored } from "./storage.js";

const STORED = "crokinole-table";
const isPhone = location.pathname === "/";
const opened = new URLSearchParams(location.search);

function hideAsOpened() {
  if (["0", "1"].includes(opened.get("hide"))) return opened.get("hide");
  return location.pathname === "/overlay" ? "0" : null; // a stream's viewers are not at the table
}

// `hide` overrides what the rules say of showing the running score and the hammer.
export const place = { hide: hideAsOpened() };

// As "?table=2", or "" if there is nothing to say.
export function placeQuery(more = {}) {
  const named = ["game", "table"].filter((name) => place[name]).map((name) => [name, place[name]]);
  const query = String(new URLSearchParams([...named, ...Object.entries(more)]));
  return query && `?${query}`;
}

// Writes the place into the address. The keys are in cookies by now, and should not stay in view.
export function keepInAddress() {
  const address = new URL(location);
  address.searchParams.delete("key");
  address.searchParams.delete("computer");
  for (const name of ["table", "game", "all", "hide"]) {
    if (place[name]) address.searchParams.set(name, name === "all" ? 1 : place[name]);
    else address.searchParams.delete(name);
  }
  history.replaceState(history.state, "", address);
}

// A phone also remembers its table, for when it opens the page with no table named.
export const rememberTable = (table) => isPhone && writeStored(STORED, table);

export function stayAt({ table = null, game = null, all = false }) {
  Object.assign(place, { table, game, all });
  if (!game) rememberTable(table);
  keepInAddress();
}

if (opened.get("game")) stayAt({ game: opened.get("game") });
else if (opened.get("all") && location.pathname === "/tv") stayAt({ all: true });
else stayAt({ table: opened.get("table") || (isPhone ? readStored(STORED) : null) });
