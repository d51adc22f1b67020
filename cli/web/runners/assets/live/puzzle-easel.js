// Paint a draft's cells, by tap, drag or key.
import { Board, KEYS, OFFSETS, piece, trackDrag } from "./puzzle-board.js";

const PICTURES = { S: "runner" };

export class Easel {
  #brush = "#";
  #cursor = [0, 0];

  constructor(root, draft) {
    Object.assign(this, { root, draft, board: new Board(root.querySelector(".viewport")) });
    root.querySelector(".brushes").addEventListener("click", ({ target }) => {
      const button = target.closest("button");
      if (button?.matches("[data-brush]")) this.#choose(button);
      else button?.setAttribute("aria-pressed", this.board.viewport.classList.toggle("whole"));
    });
    this.board.viewport.addEventListener("pointerdown", (event) => this.#stroke(event));
    this.board.viewport.addEventListener("keydown", (event) => this.#key(event));
    const sizes = new ResizeObserver(() => this.#offerSliding());
    for (const it of [this.board.viewport, this.board.surface]) sizes.observe(it);
  }

  draw() {
    this.board.drawGrid(this.draft.now.rows, PICTURES);
  }

  // These two buttons light up when some of the level is out of sight.
  #offerSliding() {
    const [slide, zoom] = this.root.querySelectorAll("[data-brush=''], [data-edit=zoom]");
    slide.disabled = !this.board.overflows;
    zoom.disabled = slide.disabled && !this.board.viewport.classList.contains("whole");
    if (slide.disabled && !this.#brush) this.#choose(this.root.querySelector("[data-brush]"));
  }

  #choose(button) {
    this.#brush = button.dataset.brush;
    for (const it of this.root.querySelectorAll("[data-brush]")) it.setAttribute("aria-pressed", it === button);
    this.board.viewport.classList.toggle("sliding", !this.#brush);
  }

  // A stroke that begins on the start or the end carries it, and a second tap rubs out the first.
  #brushAt([x, y]) {
    const under = this.draft.now.rows[y][x];
    return "SE".includes(under) ? under : under === this.#brush ? "." : this.#brush;
  }

  #stroke(press) {
    const first = this.board.cellAt(press);
    if (!first || !this.#brush || press.button) return;
    const under = this.#brushAt(first);
    const isCarrying = "SE".includes(under);
    let [last, hasPainted, hasMoved] = [first, false, false];
    const paint = (cell, brush) => (hasPainted = this.draft.paint(cell, brush, hasPainted) || hasPainted);
    const reach = (pointer) => {
      const cell = this.board.cellAt(pointer);
      for (const it of cell ? between(last, cell) : []) {
        if (!isCarrying) paint(it, this.#brush);
        else if (this.draft.now.rows[it[1]][it[0]] === ".") paint(it, under);
        hasMoved = true;
      }
      last = cell ?? last;
    };
    const isRubbing = under === "." && this.#brush !== ".";
    if (!isRubbing) paint(first, under);
    const move = (pointer) => {
      reach(pointer);
      if (hasMoved) this.board.slideUnder(pointer, reach);
    };
    trackDrag(press, move, () => {
      this.board.slideUnder(null);
      if (isRubbing && !hasMoved) paint(first, ".");
    });
  }

  #key(event) {
    const way = KEYS[event.key];
    if (!way && ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    if (!this.board.has(this.#cursor)) this.#cursor = [0, 0];
    const next = way ? this.#cursor.map((it, axis) => it + OFFSETS[way][axis]) : this.#cursor;
    if (this.board.has(next)) this.#cursor = next;
    if (!way && this.#brush) this.draft.paint(this.#cursor, this.#brushAt(this.#cursor));
    const [x, y] = this.#cursor;
    const holds = [...this.root.querySelectorAll("[data-brush]")].find((it) => it.dataset.brush === this.draft.now.rows[y][x]);
    this.root.querySelector("[data-cursor]").textContent = `Column ${x + 1}, row ${y + 1}: ${holds.dataset.brush === "." ? "empty" : holds.title}`;
    this.board.ghost.replaceChildren(piece([this.#cursor], "cursor"));
    this.board.follow(this.#cursor);
  }
}

// The cells after one, up to another. A quick finger is seen only now and then.
function between(from, to) {
  const steps = Math.max(...from.map((it, axis) => Math.abs(to[axis] - it)));
  return Array.from({ length: steps }, (_, n) => from.map((it, axis) => Math.round(it + ((to[axis] - it) * (n + 1)) / steps)));
}
