// Talking to the server, and the state that every screen follows.

import { place, placeQuery, remember, stayAt } from "./place.js";

const POLL_MS = 350;
const OFFLINE = "Cannot reach the scorer. Check that it is running and that this device is on its network.";

export async function request(path, body, timeoutMs = 90000) {
  const options = { signal: AbortSignal.timeout(timeoutMs) };
  if (body instanceof FormData) Object.assign(options, { method: "POST", body });
  else if (body) Object.assign(options, { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } });
  const response = await fetch(`/api${path}`, options).catch(() => {
    throw new Error(OFFLINE);
  });
  const answer = await response.json().catch(() => ({ message: "The scorer gave no answer. Try again." }));
  if (!response.ok) throw Object.assign(new Error(answer.message), answer, { status: response.status });
  return answer;
}

// Names one change, so that the server makes it once however often it is sent.
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const state = { game: null, live: null, earlier: null, table: null, tables: [], boards: [], colors: [], lan: false, trouble: null };

// People with one board never meet the word "table".
export const hasTables = () => state.tables.length > 1 || (state.tables.length === 1 && state.tables[0] !== state.table);

let listener = () => {};
let asked = 0;

function troubleOf({ status, message }) {
  if (status === 400) remember(null); // the address names what can be no table
  // The key is new, and this address now asks for the pairing code. A stream should not show that.
  if (status === 401 && location.pathname !== "/overlay") location.reload();
  return status === 404 ? { trouble: message, game: null, live: null } : { trouble: message };
}

export async function refresh() {
  const turn = ++asked;
  const news = await request(place.all ? "/tables" : `/state${placeQuery()}`, null, 4000).catch(troubleOf);
  if (turn !== asked) return;
  Object.assign(state, news);
  if (state.tables.length > 1 && !placeQuery() && !place.all) stayAt({ table: state.table });
  listener();
}

export function goTo(where) {
  stayAt(where);
  return refresh();
}

export async function change(path, body = {}) {
  try {
    return await request(path, body);
  } finally {
    await refresh();
  }
}

export async function follow(onState) {
  listener = onState;
  for (;;) {
    await refresh();
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}
