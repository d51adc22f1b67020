// The character on a board. It goes where a stored path says, and decides nothing.
import { OFFSETS, element, isCalm, sprite } from "./puzzle-board.js";

const DEGREES = { down: 0, left: 90, up: 180, right: 270 };
const [STEP, CLIMB, FALL, SPIN] = [150, 260, 120, 240];

const pose = ([x, y], angle) => `translate(${x * 100}%, ${y * 100}%) rotate(${angle}deg)`;
const each = (name, ...values) => values.map((it) => `${name}(${it})`);
const towards = ([x, y], way, far) => [x + OFFSETS[way][0] * far, y + OFFSETS[way][1] * far];

export class Runner {
  #angle = 0;
  #gravity = "down";
  haste = 1; // More, when moves are waiting to be shown.

  constructor(board) {
    this.board = board;
    this.body = element("span", "runner");
    this.figure = sprite("runner");
    this.body.append(this.figure);
    board.surface.append(this.body);
  }

  stand(cell, gravity = this.#gravity) {
    this.cell = cell.slice(0, 2);
    this.body.dataset.cell = this.cell;
    this.body.hidden = false;
    this.#angle += ((DEGREES[gravity] - DEGREES[this.#gravity] + 540) % 360) - 180;
    this.body.dataset.gravity = this.#gravity = gravity;
    this.body.style.transform = pose(cell, this.#angle);
  }

  /** Go along a path, whose cells are [column, row, the way that gravity turns there]. */
  async walk([first, ...rest], isStart) {
    this.stand(first, isStart ? "down" : undefined);
    let fallen = isStart ? 1 : 0;
    for (const [x, y, pull] of rest) {
      const from = this.cell;
      const isClimb = x !== from[0] && y !== from[1];
      const over = isClimb ? [towards(from, this.#gravity, -1.1)] : [];
      const time = isClimb ? CLIMB : fallen ? FALL / Math.sqrt(fallen) : STEP;
      this.stand([x, y]);
      this.board.follow([x, y]);
      if (!fallen) this.#play(this.figure, each("rotate", "0deg", "-9deg", "9deg", "0deg"), time);
      await this.#go([from, ...over, [x, y]], time);
      fallen += 1;
      if (pull && pull !== this.#gravity) {
        const before = this.body.style.transform;
        this.stand([x, y], pull);
        await this.#play(this.body, [before, this.body.style.transform], SPIN);
        fallen = 1;
      }
    }
    if (fallen > 1) this.#play(this.figure, each("scale", "1.15, .75", "1, 1"), STEP);
  }

  async bump(way) {
    await this.#go([0, 0.22, 0].map((far) => towards(this.cell, way, far)), STEP);
  }

  /** Show how an attempt ended. */
  async finish(ending) {
    if (ending === "fell out") {
      await this.#go([this.cell, towards(this.cell, this.#gravity, 1.5)], SPIN);
      this.body.hidden = true;
    } else if (ending === "endless fall") {
      await this.#play(this.figure, each("rotate", "0deg", "720deg"), 3 * SPIN);
    } else if (ending === "reached the end") {
      await this.#play(this.figure, each("translateY", "0", "-45%", "0", "-45%", "0"), 2 * CLIMB);
    }
  }

  #go(cells, time) {
    return this.#play(this.body, cells.map((it) => pose(it, this.#angle)), time);
  }

  // A hidden tab runs no animation, and must not hold up what follows.
  async #play(target, transform, time) {
    if (!isCalm() && !document.hidden) await target.animate({ transform }, time / this.haste).finished.catch(() => {});
  }
}
