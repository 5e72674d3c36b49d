// Getting a photo: from the camera, from the device's files, or the sample.

import { requestPicture, state } from "./api.js";
import { button, h } from "./dom.js";
import { startDraft } from "./draft.js";
import { navigate } from "./sheet.js";

export const gameInPlay = () => (state.game && state.game.round_in_play ? state.game : null);

function openPhoto(file, game) {
  startDraft(file, game);
  return navigate("#/photo");
}

// It stays in the page while a phone's camera is open, whatever the screens do meanwhile.
function photoInput(capture) {
  function onchange({ target }) {
    if (target.files[0]) openPhoto(target.files[0], gameInPlay());
    target.value = "";
  }
  return document.body.appendChild(
    h("input", { type: "file", accept: "image/*,.heic,.heif", capture, hidden: true, onchange }),
  );
}

const camera = photoInput("environment");
const files = photoInput(null);

export const cameraButton = (label, kind) => button(label, () => camera.click(), kind);
export const fileButton = (label, kind) => button(label, () => files.click(), kind);
export const sampleButton = () =>
  button("Try a sample photo", async () => openPhoto(await requestPicture("/sample"), null));
