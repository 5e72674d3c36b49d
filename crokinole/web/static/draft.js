// The photo that is being looked at, and all that has been said about it.
// The browser keeps both, so that they outlast a reload, and a restarted server can be told again.

import { change, newRequestId, request, requestPicture } from "./api.js";
import { distance } from "./geometry.js";
import { conflictMessage } from "./rounds.js";
import { forgetFile, keepFile, keptFile, readNote, writeNote } from "./storage.js";

const STORED = "crokinole-photo-1"; // the number is the format's
const KEPT = ["id", "game", "photo", "found", "points", "pins", "said", "earlier", "totals", "done"];
const UNDO_STEPS = 50;
const SAME_DISC_PX = 5;
const NOTHING_SAID = { corrections: [], twenties: {} };

class Draft {
  constructor(kept, file) {
    Object.assign(this, { points: [], pins: null, said: NOTHING_SAID, earlier: [] }, kept);
    Object.assign(this, { file, scene: null, url: null, working: false, failure: null, queue: Promise.resolve() });
  }

  update(changes) {
    Object.assign(this, changes);
    if (this !== draft) return;
    if (this.scene) this.totals = this.scene.sides.map((side) => side.total);
    writeNote(STORED, JSON.stringify(Object.fromEntries(KEPT.map((name) => [name, this[name]]))));
    dispatchEvent(new Event("redraw"));
  }

  // Corrections name discs by number, so they hold only if the same discs are found. Says whether they were.
  async upload(points) {
    const file = this.file || (await keptFile(this.id));
    if (!file) throw Object.assign(new Error("This browser could not keep the photo. Take it again."), { status: 410 });
    const form = new FormData();
    form.append("photo", file, "photo");
    if (this.game) form.append("game", this.game.id);
    if (points.length) form.append("points", points.map((point) => point.map(Math.round)).join(" "));
    const { photo, discs, sides } = await request("/photos", form);
    const found = discs.map(({ id, color, pixel }) => ({ id, color, pixel }));
    const isAsBefore = (disc, n) => disc.id === found[n].id && disc.color === found[n].color && distance(disc.pixel, found[n].pixel) < SAME_DISC_PX;
    const same = this.found && this.found.length === found.length && this.found.every(isAsBefore);
    const twenties = Object.entries(this.said.twenties).filter(([color]) => sides.some((side) => side.color === color));
    Object.assign(this, { photo, found, points }, !same && { said: { corrections: [], twenties: Object.fromEntries(twenties) }, earlier: [] });
    return same;
  }

  review(said = this.said) {
    return { photo: this.photo, ...said };
  }

  // Sends the review, and first the photo if the server no longer has it.
  async send(sender, said) {
    try {
      return await sender(this.review(said));
    } catch (error) {
      if (error.status !== 410) throw error;
    }
    if (await this.upload(this.points)) return sender(this.review(said));
    this.update({ scene: await request("/review", this.review()) });
    throw new Error("The photo had to be scored again, and its discs came out differently. Check it afresh.");
  }

  // With `points` the board is fitted to them. A photo that is on the screen stays there if that fails.
  async load(points = null) {
    this.update({ working: true, failure: null });
    try {
      if (points || !this.photo) await this.upload(points || this.points);
      const scene = await this.send((review) => request("/review", review));
      if (scene.size && !this.url) this.url = URL.createObjectURL(await requestPicture(`/photos/${this.photo}`));
      this.update({ scene, working: false, pins: points ? null : this.pins });
    } catch (error) {
      this.update({ working: false, failure: this.url ? null : error });
      if (this.url) throw error;
    }
  }

  // Changes go one at a time, and are kept only once the server has accepted them.
  inTurn(next) {
    const step = this.queue.then(async () => {
      const changes = next();
      this.update({ ...changes, scene: await this.send((review) => request("/review", review), changes.said) });
    });
    this.queue = step.catch(() => {});
    return step;
  }

  say(edit) {
    return this.inTurn(() => ({ said: { ...this.said, ...edit(this.said) }, earlier: [...this.earlier, this.said].slice(-UNDO_STEPS) }));
  }

  undo() {
    return this.inTurn(() => ({ said: this.earlier[this.earlier.length - 1] || this.said, earlier: this.earlier.slice(0, -1) }));
  }

  correct(...more) {
    return this.say(({ corrections }) => ({ corrections: [...corrections, ...more] }));
  }

  countTwenty(color, by) {
    return this.say(({ twenties }) => ({ twenties: { ...twenties, [color]: Math.max((twenties[color] || 0) + by, 0) } }));
  }

  // A side's 20s go where its discs go: `to` another colour, or away.
  changeSide(color, to) {
    return this.say(({ corrections, twenties: { [color]: its = 0, ...others } }) => ({
      corrections: [...corrections, to ? { action: "rename_side", color, to } : { action: "remove_side", color }],
      twenties: to ? { ...others, [to]: (others[to] || 0) + its } : others,
    }));
  }

  // The 20s of colours that play in that game are kept.
  scoreFor(game) {
    Object.assign(this, { game, photo: null, found: null, done: false });
    return this.load();
  }

  async markedPicture() {
    await this.queue;
    return this.send((review) => requestPicture("/review/picture", review));
  }

  async book(again) {
    await this.queue;
    const entry = { revision: this.game.revision, request: this.id, again };
    try {
      await this.send((review) => change(`/games/${this.game.id}/rounds`, { ...entry, review }));
    } catch (error) {
      if (!error.game || error.repeated) throw error;
      const colorsOf = (game) => game.sides.map((side) => side.color).join();
      if (colorsOf(error.game) === colorsOf(this.game)) {
        this.update({ game: error.game });
        throw new Error(conflictMessage(error));
      }
      this.said = NOTHING_SAID;
      await this.scoreFor(error.game);
      throw new Error("The game’s colours have changed, so the photo was scored again. Check it, and add the 20s.");
    }
  }
}

function restored() {
  try {
    const kept = JSON.parse(readNote(STORED));
    return kept && kept.id ? new Draft(kept, null) : null;
  } catch (error) {
    return null;
  }
}

export let draft = restored();

export function discardDraft() {
  if (!draft) return;
  URL.revokeObjectURL(draft.url);
  forgetFile(draft.id);
  writeNote(STORED, null);
  draft = null;
}

export function startDraft(file, game) {
  discardDraft();
  draft = new Draft({ id: newRequestId(), game }, file);
  keepFile(draft.id, file);
  draft.load();
}
