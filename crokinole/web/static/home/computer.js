// What only the computer's own browser may do: let a phone in, and quit the scorer.

import { request } from "../api.js";
import { button, h } from "../dom.js";
import { connectPhone } from "../pairing.js";
import { sheet } from "../sheet.js";

async function quit() {
  await request("/quit", {});
  sheet(
    "The scorer has stopped",
    h("p", "You can close this tab. To play again, start the scorer."),
  );
}

const askToQuit = () =>
  sheet(
    "Quit the scorer?",
    h("p", "Every table’s camera, phones and television will stop. Games are kept."),
    button("Quit the scorer", quit, "primary"),
  );

/** @returns {Element} */
export const computerControls = () =>
  h("div.even", button("Connect a phone", connectPhone), button("Quit", askToQuit));
