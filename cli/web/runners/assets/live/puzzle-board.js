// Draw a board in a viewport: its tiles, its blocks and a ghost. A cell is [column, row].

const SVG = "http://www.w3.org/2000/svg";
const COLOURS = 8;
const EDGE = 30; // How near to the viewport's edge, in pixels, a dragging finger slides the board.
const SLIDE = 6;

export const OFFSETS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
export const KEYS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "up", ArrowDown: "down" };

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const isSame = (one, other) => String(one) === String(other);
export const counted = (count, word) => `${count} ${word}${count === 1 ? "" : "s"}`;
export const colourOf = (number) => `colour-${number % COLOURS}`;

export function element(tag, className, variables = {}) {
  const made = Object.assign(document.createElement(tag), { className });
  for (const [name, value] of Object.entries(variables)) made.style.setProperty(`--${name}`, value);
  return made;
}

function drawn(tag, attributes) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

const use = (name, x = 0, y = 0) => drawn("use", { href: `#${name}`, x, y, width: 1, height: 1 });

export function sprite(name) {
  const made = drawn("svg", { class: "sprite", viewBox: "0 0 1 1", "aria-hidden": true });
  made.append(use(name));
  return made;
}

/** Draw some cells as one block, whose box reaches from the origin to the furthest of them. */
export function piece(cells, className) {
  const [across, down] = [0, 1].map((axis) => Math.max(...cells.map((cell) => cell[axis])) + 1);
  const made = element("span", `piece ${className}`, { across, down });
  made.append(...cells.map(([x, y]) => element("i", "", { x, y })));
  return made;
}

export class Board {
  grid = [];
  #finger;

  constructor(viewport) {
    this.viewport = viewport;
    this.surface = element("span", "board");
    this.tiles = drawn("svg", { class: "tiles", "aria-hidden": true });
    [this.placed, this.ghost] = [element("span", "layer"), element("span", "layer ghost")];
    this.surface.append(this.tiles, this.placed, this.ghost);
    viewport.replaceChildren(this.surface);
    new ResizeObserver(([{ contentRect }]) => this.#measure(contentRect)).observe(viewport);
    this.#measure(viewport.getBoundingClientRect());
  }

  // A cell's size follows from the room that there is, which older style sheets cannot ask for.
  #measure({ width, height }) {
    this.surface.style.setProperty("--wide", `${width}px`);
    this.surface.style.setProperty("--high", `${height}px`);
  }

  drawGrid(grid, pictures = {}) {
    if (isSame(grid, this.grid)) return;
    this.grid = [...grid];
    const names = JSON.parse(document.querySelector("#sprites").dataset.tiles);
    const tile = (symbol, x, y) => (symbol in names ? [use(pictures[symbol] ?? `tile-${names[symbol]}`, x, y)] : []);
    this.tiles.setAttribute("viewBox", `0 0 ${grid[0].length} ${grid.length}`);
    this.tiles.replaceChildren(...grid.flatMap((row, y) => [...row].flatMap((symbol, x) => tile(symbol, x, y))));
    this.surface.style.setProperty("--across", grid[0].length);
    this.surface.style.setProperty("--down", grid.length);
  }

  drawPlaced(placed) {
    this.placed.replaceChildren(...placed.filter((it) => it.cells.length).map((it) => piece(it.cells, colourOf(it.block))));
  }

  /** Add a block that has just been put down, with a bump. */
  drop(cells, number) {
    const block = piece(cells, colourOf(number));
    this.placed.append(block);
    if (isCalm()) return;
    for (const it of block.children) it.animate({ transform: ["scale(1.25)", "scale(.92)", "none"] }, 220);
  }

  get overflows() {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = this.viewport;
    return scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1;
  }

  /** Give where a pointer is, in cells and fractions of one. */
  pointAt({ clientX, clientY }) {
    const box = this.surface.getBoundingClientRect();
    const side = box.height / this.grid.length;
    return [(clientX - box.left) / side, (clientY - box.top) / side];
  }

  /** Give the cell under a pointer, if there is one in sight there. */
  cellAt(pointer) {
    const cell = this.pointAt(pointer).map(Math.floor);
    return this.#isOver(pointer) && this.has(cell) ? cell : null;
  }

  has([x, y]) {
    return this.grid[y]?.[x] !== undefined;
  }

  /** Bring a cell to the middle of the viewport, as far as the board allows. */
  follow([x, y], atOnce) {
    const { viewport } = this;
    const side = this.surface.offsetHeight / this.grid.length;
    const [left, top] = [(x + 0.5) * side - viewport.clientWidth / 2, (y + 0.5) * side - viewport.clientHeight / 2];
    viewport.scrollTo({ left, top, behavior: atOnce || isCalm() ? "instant" : "smooth" });
  }

  /** Slide the board for as long as a drag rests near the viewport's edge. With no pointer, stop. */
  slideUnder(pointer, onSlide) {
    const wasResting = !this.#finger;
    this.#finger = pointer;
    const slide = () => {
      if (!this.#finger) return;
      const { clientX: x, clientY: y } = this.#finger;
      const box = this.viewport.getBoundingClientRect();
      const [across, down] = [(x > box.right - EDGE) - (x < box.left + EDGE), (y > box.bottom - EDGE) - (y < box.top + EDGE)];
      if ((across || down) && this.#isOver(this.#finger)) {
        this.viewport.scrollBy(across * SLIDE, down * SLIDE);
        onSlide(this.#finger);
      }
      requestAnimationFrame(slide);
    };
    if (wasResting) requestAnimationFrame(slide);
  }

  #isOver({ clientX: x, clientY: y }) {
    const box = this.viewport.getBoundingClientRect();
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  }
}

/** Follow one pointer from its press until it lifts, wherever it goes, unless it `mayScroll` and the browser takes it. */
export function trackDrag(press, onMove, onEnd, mayScroll = () => false) {
  const done = new AbortController();
  // Chromium flings after a quick drag even where nothing scrolls, and the next tap would only stop that.
  const keep = (event) => event.cancelable && !mayScroll() && event.preventDefault();
  press.target.addEventListener("touchmove", keep, { passive: false, signal: done.signal });
  const listen = (type, handle) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && handle(event), { signal: done.signal });
  listen("pointermove", onMove);
  for (const type of ["pointerup", "pointercancel"]) {
    listen(type, (event) => {
      done.abort();
      onEnd(event);
    });
  }
}
