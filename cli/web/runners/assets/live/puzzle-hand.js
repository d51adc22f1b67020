// The tray of blocks, and the one that is held over the board. The server says where its ghost lies, and if it fits.
import { morph } from "./morph.js";
import { OFFSETS, colourOf, element, isSame, piece, trackDrag } from "./puzzle-board.js";
import { oneAtATime } from "./puzzle-server.js";

const SLACK = 8; // A finger that has moved fewer pixels than this is tapping.

export class Hand {
  #blocks = [];
  #wasDragged = false;
  held = null; // Its number in the tray, its turn, the cell under the finger, and the server's ghost.

  /** `ask` gives a gesture's ghost, and `onChange` hears of everything that happens to the held block. */
  constructor(tray, board, ask, onChange) {
    Object.assign(this, { tray, board, onChange });
    this.look = oneAtATime(() => this.#look(ask));
    tray.addEventListener("pointerdown", (event) => this.#dragFromTray(event));
    tray.addEventListener("click", ({ target, detail }) => {
      const number = this.#numberOf(target);
      if (number < 0 || (detail && this.#wasDragged)) return;
      if (number === this.held?.number) this.putBack();
      else this.pickUp(number);
    });
    new ResizeObserver(() => this.#draw()).observe(tray);
    board.viewport.addEventListener("pointerdown", (event) => this.#dragOnBoard(event));
  }

  offer(blocks) {
    if (JSON.stringify(blocks) === JSON.stringify(this.#blocks)) return;
    const heldName = this.#blocks[this.held?.number]?.name;
    this.#blocks = blocks;
    this.tray.replaceChildren(...blocks.map((it) => Object.assign(element("button", "plain"), { disabled: !it.is_left })));
    const still = blocks[this.held?.number];
    if (this.held && !(still?.is_left && still.name === heldName)) this.putBack();
    else this.#draw();
  }

  pickUp(number, turn = 0, spot = this.held?.spot) {
    if (!this.#blocks[number]?.is_left) return;
    this.held = { number, turn, spot };
    this.board.viewport.focus({ preventScroll: true });
    this.tray.children[number].scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#changed();
  }

  pickUpNamed(name, turn, spot) {
    this.pickUp(this.#blocks.findIndex((it) => it.name === name), turn, spot);
  }

  putBack() {
    if (!this.held) return;
    this.held = null;
    this.#changed();
  }

  turn() {
    if (this.held) this.#hold({ turn: (this.held.turn + 90) % 360 });
  }

  /** Move the ghost by a key. It begins beside the cell that is given. */
  nudge(way, from) {
    const spot = (this.held.spot ?? from).map((it, axis) => it + OFFSETS[way][axis]);
    if (!this.board.has(spot)) return;
    this.#hold({ spot });
    this.board.follow(spot);
  }

  /** The move that puts the block where its ghost is. A quick player need not wait to see that. */
  get placement() {
    const { held } = this;
    return held?.spot && !held.ghost?.refusal ? { ...this.#gesture("place"), corner: held.ghost?.corner } : null;
  }

  #gesture(kind) {
    const { number, turn, spot } = this.held;
    return { do: kind, block: this.#blocks[number].name, turn, x: spot[0], y: spot[1] };
  }

  #hold(change) {
    const { number, turn, spot } = { ...this.held, ...change };
    if (turn === this.held.turn && isSame(spot, this.held.spot)) return;
    this.held = { number, turn, spot };
    this.#changed();
  }

  #changed() {
    if (this.held?.spot) this.look();
    else this.board.ghost.replaceChildren();
    this.#draw();
    this.onChange();
  }

  async #look(ask) {
    const { held } = this;
    if (!held?.spot) return;
    const ghost = await ask(this.#gesture("hold"));
    held.ghost = ghost;
    if (!this.held?.spot) return;
    const shape = piece(ghost.cells ?? [held.spot], ghost.refusal ? "misfit" : `fits ${colourOf(held.number)}`);
    const obstacle = ghost.obstacle && this.board.has(ghost.obstacle) ? [piece([ghost.obstacle], "obstacle")] : [];
    const fresh = this.board.ghost.cloneNode();
    fresh.append(shape, ...obstacle);
    morph(this.board.ghost, fresh); // A touch screen may lose a drag if what was pressed is replaced.
    if (held === this.held) this.onChange();
  }

  #draw() {
    this.#blocks.forEach((block, number) => {
      const [button, isHeld] = [this.tray.children[number], number === this.held?.number];
      const turn = isHeld ? this.held.turn : 0;
      button.setAttribute("aria-label", block.name);
      button.setAttribute("aria-pressed", isHeld);
      if (button.dataset.turn !== String(turn)) button.replaceChildren(piece(block.turns[turn], colourOf(number)));
      button.dataset.turn = turn;
    });
    this.tray.classList.toggle("fitting", this.tray.scrollWidth <= this.tray.clientWidth);
    this.board.viewport.classList.toggle("holding", Boolean(this.held));
  }

  #numberOf(target) {
    return [...this.tray.children].indexOf(target.closest("button:enabled"));
  }

  #moveTo(pointer) {
    const spot = this.board.cellAt(pointer);
    if (spot && this.held) this.#hold({ spot });
  }

  #drag(pointer) {
    this.#moveTo(pointer);
    this.board.slideUnder(pointer, (it) => this.#moveTo(it));
  }

  #dragFromTray(press) {
    const number = this.#numberOf(press.target);
    if (number < 0 || press.button) return;
    let carried;
    let mayScroll = true;
    this.#wasDragged = false;
    const move = (pointer) => {
      const [across, down] = [pointer.clientX - press.clientX, pointer.clientY - press.clientY].map(Math.abs);
      if (!carried && Math.hypot(across, down) < SLACK) return;
      if (!carried) {
        mayScroll = across >= down && !this.tray.classList.contains("fitting");
        if (number !== this.held?.number) this.pickUp(number, 0, null);
        carried = piece(this.#blocks[number].turns[this.held.turn], `carried ${colourOf(number)}`);
        this.tray.after(carried);
        this.#wasDragged = true;
      }
      Object.assign(carried.style, { left: `${pointer.clientX}px`, top: `${pointer.clientY}px` });
      carried.hidden = Boolean(this.board.cellAt(pointer));
      this.#drag(pointer);
    };
    const end = (lift) => {
      this.board.slideUnder(null);
      carried?.remove();
      if (carried && (lift.type === "pointercancel" || !this.board.cellAt(lift))) this.putBack();
    };
    trackDrag(press, move, end, () => mayScroll);
  }

  // On a board that overflows, a swipe that misses the ghost slides the board, and the browser cancels the pointer.
  #dragOnBoard(press) {
    if (!this.held || press.button) return;
    const maySlide = press.pointerType !== "mouse" && this.board.overflows && !press.target.closest(".ghost");
    if (!maySlide) this.#moveTo(press);
    const end = (lift) => {
      this.board.slideUnder(null);
      if (lift.type === "pointerup") this.#moveTo(lift);
    };
    trackDrag(press, (pointer) => maySlide || this.#drag(pointer), end, () => maySlide);
  }
}
