// Bringing in a television, a stream or another phone.

import { hasTables, request, state } from "./api.js";
import { button, field, fill, h, select } from "./dom.js";
import { tableLabel } from "./game.js";
import { placeQuery } from "./place.js";
import { sheet } from "./sheet.js";

const onlyHere = () =>
  h(
    "p.hint",
    "Only this computer can open the scorer now. To let other devices in, start it as the manual says under “On a network”.",
  );

function qrCode(host, table) {
  return h("img.qr", {
    src: `/api/qr?${new URLSearchParams(table ? { host, table } : { host })}`,
    alt: "QR code",
  });
}

// What `build` makes of this computer's address, with a menu if it has several.
async function atAnAddress(build) {
  const { addresses, port } = await request("/addresses");
  const shown = h("div.stack");
  const show = (host) => fill(shown, build(host, port));
  const menu = select(
    addresses.map(({ host, adapter }) => [host, adapter ? `${host} (${adapter})` : host]),
    null,
    { onchange: () => show(menu.value) },
  );
  show(menu.value);
  return [
    shown,
    addresses.length > 1 && field("No answer? Try another of this computer’s addresses", menu),
    h("p.hint", "They must be on the computer’s Wi-Fi, and its firewall must let Python through."),
  ];
}

export async function qrSheet(table) {
  const advice = h(
    "p.hint",
    "A phone that scans this stays with this table. Print it, or save the picture.",
  );
  sheet(
    tableLabel(table),
    state.lan ? await atAnAddress((host) => [qrCode(host, table), advice]) : onlyHere(),
  );
}

export async function screensSheet() {
  const code = h("div.stack");
  const showCode = async () =>
    fill(code, h("strong.code", (await request("/pairing-code", {})).code));
  fill(code, button("Show a pairing code", showCode));
  const ways = (host, port) => [
    h("h3", "A television"),
    h(
      "p",
      "Open ",
      h("b.address", `${host}:${port}/tv${placeQuery()}`),
      " in its browser, and type a pairing code. Turn off its screen saver and sleep timer.",
    ),
    code,
    h("h3", "Another phone"),
    qrCode(host, hasTables() ? state.table : null),
  ];
  sheet(
    "Other screens",
    state.lan ? await atAnAddress(ways) : onlyHere(),
    h("h3", "On this device"),
    h(
      "div.even",
      h("a.button", { href: `/tv${placeQuery()}` }, "Scoreboard"),
      h("a.button", { href: `/overlay${placeQuery()}` }, "Stream overlay"),
    ),
  );
}
