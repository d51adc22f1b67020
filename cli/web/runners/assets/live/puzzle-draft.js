// A level being designed: its rows, blocks and name, kept in this browser, with a way back from every change.

const [FREE, STONE, MARKS] = [".", "#", "SE"];
const LEAST_SIDE = 3;
const UNDOS = 200;

const flipped = (rows) => [...rows[0]].map((_, x) => rows.map((row) => row[x]).join(""));
const withSymbol = (rows, [x, y], symbol) => rows.map((row, n) => (n === y ? row.slice(0, x) + symbol + row.slice(x + 1) : row));

export class Draft {
  #past = [];

  /** `made` has the rows of the player's levels. A draft that was offered, and is among them, is done with. */
  constructor(key, start, made, onChange) {
    Object.assign(this, { key: `brickledger-draft/${key}`, start, onChange });
    const kept = this.#kept();
    this.now = kept?.rows?.length && !(kept.isOffered && made.includes(kept.rows.join("/"))) ? kept : start;
  }

  get sketch() {
    return { rows: this.now.rows, block: this.now.block };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** Change it. What is `partOfLast`, such as the rest of a stroke, is undone together with that. */
  change(changes, partOfLast = false) {
    const next = { ...this.now, isOffered: undefined, ...changes };
    if (JSON.stringify(next) === JSON.stringify(this.now)) return false;
    if (!partOfLast) this.#past = [...this.#past.slice(-UNDOS), this.now];
    this.#keep(next);
    return true;
  }

  undo() {
    if (this.canUndo) this.#keep(this.#past.pop());
  }

  /** The start and the end are moved, and never painted over, so that a slip cannot lose them. */
  paint([x, y], symbol, partOfLast) {
    const { rows } = this.now;
    if (MARKS.includes(rows[y][x])) return false;
    const cleared = MARKS.includes(symbol) ? rows.map((row) => row.replace(symbol, FREE)) : rows;
    return this.change({ rows: withSymbol(cleared, [x, y], symbol) }, partOfLast);
  }

  /** Rows come and go at the top, and columns at the right, where the ground carries on. */
  stretch(axis, by, most) {
    const lines = axis === "wide" ? flipped(this.now.rows).reverse() : this.now.rows;
    if (by < 0 ? lines.length <= LEAST_SIDE : lines.length >= most) return;
    const fresh = [...lines[0]].map((it) => (axis === "wide" && it === STONE ? STONE : FREE)).join("");
    const resized = by > 0 ? [fresh, ...lines] : withoutFirst(lines);
    this.change({ rows: axis === "wide" ? flipped(resized.reverse()) : resized });
  }

  #keep(draft) {
    this.now = draft;
    try {
      localStorage.setItem(this.key, JSON.stringify(draft));
    } catch {
      // A browser that keeps nothing can still design.
    }
    this.onChange();
  }

  #kept() {
    try {
      return JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }
}

// A start or an end in the line that goes moves in to the nearest that has room.
function withoutFirst([gone, ...rest]) {
  return [...gone].reduce((lines, symbol, x) => {
    const y = lines.findIndex((line) => !MARKS.includes(line[x]));
    return MARKS.includes(symbol) ? withSymbol(lines, [x, y], symbol) : lines;
  }, rest);
}
