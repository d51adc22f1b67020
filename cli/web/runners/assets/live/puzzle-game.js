// A puzzle under a child's fingers: turn taps and keys into moves, and show each scene that comes back.
import { Board, KEYS, OFFSETS, colourOf, counted, element, isCalm, isSame } from "./puzzle-board.js";
import { Hand } from "./puzzle-hand.js";
import { Moves } from "./puzzle-moves.js";
import { Runner } from "./puzzle-runner.js";
import { Telling } from "./puzzle-telling.js";
import { markMore } from "./puzzle-tray.js";
import { ignoreTaps } from "./steady.js";

const MOST_SHOWN = 12; // After more moves than this elsewhere, the board is just drawn as it stands.
const CONFETTI = 36;
const ENDINGS = { "fell out": "Oops! I fell off.", "endless fall": "Wheee! I can't stop falling.", "contest ended": "The contest is over." };

export class Game {
  #shown = null;
  #showing = Promise.resolve();
  #backlog = 0;
  #hint = null;
  #hintCount = document.querySelector("[data-do=hint] .count"); // A design that is being tried has no hints.

  /** The referee answers `move`, `look` and `hold`, as `puzzle-seat.js` does. */
  constructor(root, referee) {
    this.root = root;
    this.board = new Board(root.querySelector(".stage .viewport"));
    this.map = new Board(root.querySelector(".map .viewport"));
    [this.runner, this.dot] = [new Runner(this.board), new Runner(this.map)];
    this.telling = new Telling(root.querySelector(".telling"));
    this.moves = new Moves(referee, (scene, gesture) => this.#showInTurn(scene, gesture));
    const ghostOf = (gesture) => referee.hold(gesture, this.moves.scene);
    this.hand = new Hand(root.querySelector(".tray"), this.board, ghostOf, () => this.#prompt());
    markMore(this.hand.tray);
    document.addEventListener("click", (event) => this.#click(event));
    document.addEventListener("keydown", (event) => this.#key(event));
    new ResizeObserver(() => this.#fit()).observe(this.board.viewport);
  }

  get #isOn() {
    return this.#shown && this.root.offsetParent !== null;
  }

  #click(event) {
    if (!this.#isOn) return;
    const button = event.target.closest("[data-do]");
    if (button) this.#do(button.dataset.do, button.dataset.way);
    else if (!this.hand.held && this.board.viewport.contains(event.target)) this.#stepTowards(event);
  }

  #key(event) {
    const { key, target } = event;
    if (!this.#isOn || event.ctrlKey || event.metaKey || event.altKey || target.matches("input, textarea, select")) return;
    const way = KEYS[key];
    const [h, enter] = [this.#hintCount && "hint", !target.closest("button, a, summary") && "place"];
    const does = { r: "turn", escape: "back", h, enter }[key.toLowerCase()];
    // A key that is held down walks only as fast as the board shows, or the character would overshoot.
    const isTooSoon = event.repeat && (this.#backlog || !this.moves.isIdle);
    if (way && this.hand.held) this.hand.nudge(way, this.moves.scene.runner);
    else if (way && !isTooSoon) this.#do("step", way);
    else if (/^[1-9]$/.test(key)) this.hand.pickUp(key - 1);
    else if (does && !event.repeat) this.#do(does);
    if (way || does) event.preventDefault();
  }

  #do(what, way) {
    const { scene, isIdle } = this.moves;
    if (what === "speak") return this.telling.speak();
    if (what === "zoom") return this.#zoom();
    if (what === "turn") return this.hand.turn();
    if (what === "place") return this.#place();
    this.hand.putBack();
    if (what === "hint" && this.#hint && isIdle) return this.#showHint();
    if (what === "back" || (what === "again" && scene.is_untouched && isIdle)) return;
    if (what === "hint" && scene.status === "playing") this.telling.say({ picture: "bulb", words: "Let me think…" }, "hint");
    this.moves.make({ do: what, way, level: what === "next" ? this.#shown.next : undefined });
  }

  #stepTowards(pointer) {
    const { runner, ways } = this.moves.scene;
    const point = this.board.pointAt(pointer);
    const isAhead = (way) => OFFSETS[way].some((sign, axis) => sign * (point[axis] - runner[axis] - 0.5) > 0.5);
    const way = ways.find(isAhead);
    if (way) this.#do("step", way);
  }

  #place() {
    const gesture = this.hand.placement;
    if (!gesture) return;
    this.hand.putBack();
    this.moves.make(gesture);
  }

  #zoom() {
    this.root.querySelector(".map").setAttribute("aria-pressed", this.board.viewport.classList.toggle("whole"));
    this.#fit();
  }

  #fit() {
    if (!this.#shown) return;
    const { viewport, overflows } = this.board;
    viewport.classList.toggle("overflows", overflows);
    this.root.querySelector(".map").hidden = !overflows && !viewport.classList.contains("whole");
    this.board.follow(this.runner.cell, true);
  }

  #showInTurn(scene, gesture) {
    this.#backlog += 1;
    this.#showing = this.#showing.then(async () => {
      this.runner.haste = this.#backlog;
      if (scene.grid) await this.#show(scene, gesture);
      if (scene.refusal) this.telling.say(scene.refusal, "bad");
      if (scene.refusal && gesture?.way) await this.runner.bump(gesture.way);
      this.#backlog -= 1;
    });
  }

  async #show(scene, gesture) {
    const before = this.#shown;
    const isNew = scene.attempt !== before?.attempt || gesture?.do === "again";
    const isLive = (before || scene.is_untouched) && scene.moves.length <= MOST_SHOWN;
    if (isNew) this.#setUp(scene);
    for (const [n, move] of (isLive ? scene.moves : []).entries()) {
      if (move.do === "walk") await this.runner.walk(move.path, isNew && !n);
      if (move.do === "place") this.board.drop(move.cells, scene.placed.find((it) => isSame(it.cells, move.cells))?.block ?? 0);
    }
    const last = scene.moves.slice(-1)[0];
    if (last || !isSame([scene.hints, scene.runner, scene.used], [before?.hints, before?.runner, before?.used])) {
      this.#hint = last?.do === "hint" ? last : null;
    }
    const isFresh = Boolean(isLive && last);
    this.#draw(scene, isFresh);
    if (scene.is_waiting) return;
    if (scene.status !== "playing") await this.#end(scene, isFresh);
    else if (last?.do === "hint") this.#showHint();
  }

  #setUp(scene) {
    this.#shown = scene;
    this.hand.putBack();
    for (const board of [this.board, this.map]) {
      board.drawGrid(scene.grid);
      board.drawPlaced([]);
    }
    this.root.querySelector(".ending").hidden = true;
    this.runner.stand(scene.runner, "down");
    this.#fit();
  }

  #draw(scene, isFresh) {
    this.#shown = scene;
    const isPlaying = scene.status === "playing";
    for (const runner of [this.runner, this.dot]) {
      if (!runner.board.placed.getAnimations({ subtree: true }).length) runner.board.drawPlaced(scene.placed);
      runner.stand(scene.runner, scene.gravity);
      runner.body.hidden = scene.ending === "fell out" && !isFresh;
    }
    this.root.querySelectorAll(".walk").forEach((button, n) => {
      button.dataset.way = scene.ways[n];
      button.disabled = !isPlaying;
      button.setAttribute("aria-label", `Walk ${scene.ways[n]}`);
      button.querySelector("use").setAttribute("href", `#sign-${scene.ways[n]}`);
    });
    if (this.#hintCount) this.#hintCount.textContent = scene.hints || "";
    const [column, row] = scene.runner.map((it) => it + 1);
    this.root.querySelector("#where").textContent = `Column ${column}, row ${row}. Gravity pulls ${scene.gravity}.`;
    if (isPlaying || scene.is_waiting) this.root.querySelector(".ending").hidden = true;
    this.hand.offer(scene.blocks.map((it) => ({ ...it, is_left: it.is_left && isPlaying })));
    this.hand.look();
    this.#prompt();
  }

  /** Say what to do next. */
  #prompt() {
    const [{ held }, scene] = [this.hand, this.#shown];
    this.root.querySelector("[data-do=turn]").disabled = !held;
    this.root.querySelector("[data-do=place]").disabled = !this.hand.placement;
    this.root.querySelector(".hinted")?.classList.remove("hinted");
    if (held?.ghost?.refusal) this.telling.say(held.ghost.refusal, "bad");
    else if (held?.ghost && held.spot === this.#hint?.spot) this.telling.say({ picture: "bulb", words: "Put it here! Tap the tick." }, "hint");
    else if (held?.ghost) this.telling.say({ picture: "tick", words: "It fits! Tap the tick." }, "good");
    else if (held && !held.spot) this.telling.say({ picture: "finger", words: "Tap where it goes." });
    else if (held) return; // The last words stand until the server has seen the new ghost.
    else if (scene.is_waiting) this.telling.say({ picture: "clock", words: "Wait for the gamemaster." }, "hint");
    else if (scene.status === "playing") this.telling.say({ picture: "star", words: "Get me to the star!" });
  }

  #showHint() {
    const { way, block, turn, spot } = this.#hint;
    if (block) {
      this.hand.pickUpNamed(block, turn, spot);
      this.board.follow(spot);
      return;
    }
    const words = way ? `Walk ${way}.` : "There is no way from here. Start again!";
    this.telling.say({ picture: way ?? "again", words }, "hint");
    if (way) this.root.querySelector(`[data-way=${way}]`).classList.add("hinted");
  }

  async #end(scene, isLive) {
    const [panel, isSolved] = [this.root.querySelector(".ending"), scene.status === "solved"];
    const words = isSolved ? "You did it!" : (ENDINGS[scene.ending] ?? "This try is over.");
    this.telling.say({ picture: isSolved ? "star" : "falling", words }, isSolved ? "good" : "bad");
    if (isLive && isSolved && !isCalm()) this.#celebrate();
    if (isLive) await this.runner.finish(scene.ending);
    panel.querySelector(".lead").textContent = isSolved ? `Solved with ${counted(scene.used, "block")}!` : "Have another go!";
    panel.querySelector("[data-do=again]").className = isSolved ? "plain" : "yes";
    panel.querySelector("[data-do=next]")?.toggleAttribute("hidden", !scene.next);
    if (!panel.hidden) return;
    panel.hidden = false;
    ignoreTaps(panel);
    panel.querySelector(".yes:not([hidden])")?.focus({ preventScroll: true });
  }

  #celebrate() {
    for (let n = 0; n < CONFETTI; n += 1) {
      const brick = element("i", `confetti ${colourOf(n)}`, { from: Math.random(), late: Math.random(), spin: Math.random() - 0.5 });
      brick.addEventListener("animationend", () => brick.remove());
      this.root.querySelector(".stage").append(brick);
    }
  }
}
