// What this screen follows: a table, one game, or all tables. The address holds it, so it outlasts a reload.

const STORED = "crokinole-table";
const isPhone = location.pathname === "/";
const given = new URLSearchParams(location.search);

export const place = {};

function withStorage(use) {
  try {
    return isPhone ? use(localStorage) : null;
  } catch (error) {
    return null; // the browser's settings forbid storage
  }
}

export function placeQuery() {
  if (place.game) return `?${new URLSearchParams({ game: place.game })}`;
  return place.table ? `?${new URLSearchParams({ table: place.table })}` : "";
}

// The key is in a cookie by now, and should not stay in view.
export function keepInAddress() {
  const address = new URL(location);
  address.searchParams.delete("key");
  for (const name of ["table", "game", "all"]) {
    if (place[name]) address.searchParams.set(name, name === "all" ? 1 : place[name]);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

// A phone also remembers its table, for when it opens the page with no table named.
export const remember = (table) => withStorage((storage) => (table ? storage.setItem(STORED, table) : storage.removeItem(STORED)));

export function stayAt({ table = null, game = null, all = false }) {
  Object.assign(place, { table, game, all });
  if (!game) remember(table);
  keepInAddress();
}

if (given.get("game")) stayAt({ game: given.get("game") });
else if (given.get("all") && location.pathname === "/tv") stayAt({ all: true });
else stayAt({ table: given.get("table") || withStorage((storage) => storage.getItem(STORED)) });
