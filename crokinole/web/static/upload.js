// Sends a video from the library, piece by piece, and shows how far it is scored.

import { poll, request, state } from "./api.js";
import { button, fillIfChanged, h, sleep, toast } from "./dom.js";
import { filming } from "./filming.js";
import { keepAwake, sleepAdvice } from "./usermedia.js";

const PIECE_TIMEOUT_MS = 60000;
const RETRY_MS = 2000;
const MAX_NAME_LENGTH = 300; // as the server has it
const UNDER_WAY = ["sending", "waiting", "scoring"];

let known = { videos: [] };
let maySleep = false; // while this device is sending

const cancel = (id) => request(`/videos/cancel?video=${id}`, {});

async function nextPiece(file, { id, received_bytes: offset, piece_bytes: size }) {
  try {
    return new Blob([await file.slice(offset, offset + size).arrayBuffer()]);
  } catch (error) {
    await cancel(id);
    throw new Error("The video can no longer be read. Choose it again.");
  }
}

// A reload loses the file. Chosen again, it goes on from where it stopped.
async function begin(file, game) {
  const name = file.name.slice(0, MAX_NAME_LENGTH);
  const { videos } = await request(`/videos?game=${game}`);
  const begun = videos.find(
    (video) => video.stage === "sending" && video.name === name && video.size_bytes === file.size,
  );
  return begun || request("/videos", { game, name, size_bytes: file.size });
}

// After a lost answer the same piece goes again, and the scorer says where it has got to.
async function send(file, game) {
  let video = await begin(file, game);
  while (video.stage === "sending") {
    const piece = await nextPiece(file, video);
    maySleep = !(await keepAwake(true));
    try {
      video = await request(
        `/videos/piece?video=${video.id}&offset=${video.received_bytes}`,
        piece,
        PIECE_TIMEOUT_MS,
      );
    } catch (error) {
      const mayPass = !error.status || error.status === 429;
      if (!mayPass) throw error;
      await sleep(RETRY_MS);
    }
  }
}

async function sendChosen({ target }) {
  const [file] = target.files;
  target.value = "";
  if (!file) return;
  await send(file, state.game.id).catch((error) => toast(error.message));
  maySleep = false;
  if (!filming.job) keepAwake(false);
}

export function videoChooser() {
  const input = h("input", { type: "file", accept: "video/*", hidden: true, onchange: sendChosen });
  const choose = () => {
    if (!state.game || !state.game.round_in_play)
      throw new Error("Start a game first, for the video’s rounds to go to.");
    input.click();
  };
  return h("div.stack", input, button("Score a video from the library", choose));
}

function videoCard({ id, name, stage, message }) {
  const isUnderWay = UNDER_WAY.includes(stage);
  return h(
    stage === "failed" ? "section.card.doubt" : "section.card",
    { "aria-label": "Video" },
    h("div.spread", h("b.name", name), isUnderWay && button("Cancel", () => cancel(id), "quiet")),
    isUnderWay && h("progress", { id: `video-${id}`, max: 1, value: 0, "aria-label": "Progress" }),
    h("p", { role: "status" }, message),
    stage === "sending" && maySleep && h("p.hint", sleepAdvice()),
  );
}

// The game's videos that are under way, and the last one's outcome.
export async function showVideos(root) {
  const { game } = state;
  known = game ? await poll(`/videos?game=${game.id}`).catch(() => known) : { videos: [] };
  const shown = known.videos.filter(
    (video, index, all) => UNDER_WAY.includes(video.stage) || index === all.length - 1,
  );
  fillIfChanged(
    root,
    shown.map(({ id, stage, message }) => [id, stage, message, maySleep]),
    () => shown.map(videoCard),
  );
  for (const { id, share } of shown) {
    const bar = root.querySelector(`#video-${id}`);
    if (bar) bar.value = share;
  }
}
