// Talking to the server, and the state that every screen follows.

import { pause } from "./dom.js";
import { place, placeQuery, remember, stayAt } from "./place.js";

const POLL_MS = 350;
const LIVE_POLL_MS = 200;
export const POLL_TIMEOUT_MS = 4000;
// It may be read when the connection is back, so it speaks of the past.
const NO_ANSWER = "No answer came from the scorer. Try again.";

function sending(body) {
  if (!body) return {};
  if (body instanceof FormData || body instanceof Blob) return { method: "POST", body };
  return { method: "POST", body: JSON.stringify(body), headers: { "content-type": "application/json" } };
}

// An error has the reply's fields and its `status`, or no status if there was no reply.
async function exchange(path, body, timeoutMs, read) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  let response, answer;
  try {
    response = await fetch(`/api${path}`, { signal: timeout.signal, ...sending(body) });
    answer = await (response.ok ? read(response) : response.json());
  } catch (error) {
    throw new Error(NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
  if (!response.ok) throw Object.assign(new Error(answer.message), answer, { status: response.status });
  return answer;
}

export const request = (path, body, timeoutMs = 90000) => exchange(path, body, timeoutMs, (response) => response.json());
export const requestPicture = (path, body, timeoutMs = 90000) => exchange(path, body, timeoutMs, (response) => response.blob());

// Names one change, so that the server makes it once however often it is sent.
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

const NOTHING = { game: null, live: null, earlier: null, scoreboard: null };
export const state = { ...NOTHING, table: null, tables: [], boards: [], paints: {}, lan: false, trouble: null, offline: false, misaddressed: false };

// People with one board never meet the word "table".
export const hasTables = () => state.tables.length > 1 || (state.tables.length === 1 && state.tables[0] !== state.table);

// A scorer that stops once its video has ended is not lost, and its last score stands.
export const isLost = () => state.offline && !(state.live && state.live.ended);

let listener = () => {};
let asked = 0;

function troubleOf({ status, message }) {
  if (!status) return { offline: true };
  // The key is new, and this address now asks for the pairing code. A stream should not show that.
  if (status === 401 && location.pathname !== "/overlay") location.reload();
  if (status === 400) remember(null); // the address names what can be no table
  if (status === 400 && place.game) return { ...NOTHING, trouble: "This address names no game.", misaddressed: true };
  return status === 400 || status === 404 ? { ...NOTHING, trouble: message, misaddressed: true } : { trouble: message };
}

export async function refresh() {
  const turn = ++asked;
  const path = `${place.all ? "/tables" : "/state"}${placeQuery(place.hide === null ? {} : { hide: place.hide })}`;
  const news = await request(path, null, POLL_TIMEOUT_MS).catch(troubleOf);
  if (turn !== asked) return;
  Object.assign(state, news.offline ? {} : { offline: false, misaddressed: false }, news);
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
    await pause(state.live ? LIVE_POLL_MS : POLL_MS);
  }
}
