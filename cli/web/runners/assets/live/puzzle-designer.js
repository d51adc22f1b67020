// The designer's page: a draft's blocks and size, whether it can be solved, trying it, and offering it.
import { colourOf, counted, element, piece } from "./puzzle-board.js";
import { Draft } from "./puzzle-draft.js";
import { Easel } from "./puzzle-easel.js";
import { Game } from "./puzzle-game.js";
import { call, oneAtATime } from "./puzzle-server.js";
import { Telling } from "./puzzle-telling.js";

const CHECK_DELAY = 350;
const SQUARES = 5;

export function startDesigner() {
  const root = document.querySelector("#designer");
  if (root) new Designer(root);
}

class Designer {
  #checked;
  #timer;

  constructor(root) {
    const { draft, start, made } = root.dataset;
    this.root = root;
    this.form = root.querySelector(".offering");
    this.name = this.form.elements["f.name"];
    this.draft = new Draft(draft, JSON.parse(start), JSON.parse(made), () => this.#draw());
    this.easel = new Easel(root.querySelector(".easel"), this.draft);
    this.telling = new Telling(root.querySelector(".telling"));
    this.check = oneAtATime(() => this.#check());
    const ask = (path) => (gesture, scene) => call(path, {}, { sketch: this.draft.sketch, played: scene?.played, gesture });
    this.game = new Game(document.querySelector("#game"), { move: ask("/puzzles/design/move"), hold: ask("/puzzles/design/hold") });
    document.addEventListener("click", ({ target }) => target.closest("button") && this.#press(target.closest("button")));
    this.name.addEventListener("input", () => this.draft.change({ name: this.name.value }, true));
    this.form.addEventListener("submit", () => this.draft.change({ isOffered: true }, true));
    this.#draw();
  }

  #press(button) {
    const { edit, add, remove, stretch, by } = button.dataset;
    const { draft } = this;
    if (add) this.#add(add);
    else if (remove) draft.change({ block: draft.now.block.filter((_, n) => n !== Number(remove)) });
    else if (stretch) this.#stretch(stretch, Number(by));
    else if (button.matches(".squares *")) button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") === "false");
    else if (edit === "shape") this.#addOwnShape();
    else if (edit === "undo") draft.undo();
    else if (edit === "afresh") draft.change({ ...draft.start, name: undefined });
    else if (edit === "try" || edit === "back") this.#try(edit === "try");
  }

  #add(block) {
    this.draft.change({ block: [...this.draft.now.block, block] });
    this.root.querySelector(".chosen-blocks").lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  #stretch(axis, by) {
    this.draft.stretch(axis, by, Number(this.root.dataset.mostSide));
    this.easel.board.follow([axis === "wide" ? this.draft.now.rows[0].length : 0, axis === "wide" ? this.draft.now.rows.length : 0]);
  }

  // The server is asked first, with the least of levels, whether such a block can be.
  async #addOwnShape() {
    const squares = [...this.root.querySelectorAll(".squares button")];
    const cells = squares.map((it) => (it.getAttribute("aria-pressed") === "true" ? "#" : ".")).join("");
    const block = `shape=${cells.match(new RegExp(`.{${SQUARES}}`, "g")).join("/")}`;
    const { refusal } = await call("/puzzles/design/check", {}, { sketch: { rows: ["S", "E"], block: [block] } });
    Object.assign(this.root.querySelector(".own-shape .warning"), { hidden: !refusal, textContent: `${refusal?.words} ${refusal?.more}` });
    if (refusal) return;
    this.#add(block);
    for (const it of squares) it.setAttribute("aria-pressed", false);
  }

  #try(isTrying) {
    this.root.hidden = isTrying;
    document.documentElement.toggleAttribute("data-trying", isTrying);
    document.querySelector("#trying").hidden = !isTrying;
    if (isTrying) this.game.moves.make({ do: "again" });
    (isTrying ? this.game.board.viewport : this.root.querySelector("[data-edit=try]")).focus();
  }

  #draw() {
    const { rows, block, name } = this.draft.now;
    this.easel.draw();
    this.root.querySelector("[data-edit=undo]").disabled = !this.draft.canUndo;
    this.root.querySelector("[data-size=wide]").value = rows[0].length;
    this.root.querySelector("[data-size=tall]").value = rows.length;
    if (this.name.value !== (name ?? this.name.defaultValue)) this.name.value = name ?? this.name.defaultValue;
    // Under another name it is another level, and takes nothing's place.
    const replace = this.form.querySelector("[data-replaces]");
    if (replace) replace.disabled = this.name.value.trim().toLowerCase() !== replace.dataset.replaces.toLowerCase();
    const sketch = JSON.stringify(this.draft.sketch);
    if (sketch === this.#checked) return;
    this.#checked = sketch;
    this.root.querySelector(".chosen-blocks").replaceChildren(...block.map((it, n) => this.#chosen(it, n)));
    const field = (name) => (value) => Object.assign(element("input", ""), { type: "hidden", name, value });
    const design = this.form.querySelector("[data-design]");
    design.replaceChildren(...rows.map(field("f.rows")), ...block.map(field("f.block")));
    design.firstChild.dispatchEvent(new Event("input", { bubbles: true })); // So that the form takes a new key.
    this.telling.say({ picture: "clock", words: "Can it be solved?" });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.check, CHECK_DELAY);
  }

  #chosen(block, number) {
    const [name, own] = block.split("=");
    const rows = (own ?? this.root.querySelector(`[data-add="${name}"]`).dataset.rows).split("/");
    const cells = rows.flatMap((row, y) => [...row].flatMap((it, x) => (it === "#" ? [[x, y]] : [])));
    const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((it) => it[axis])));
    const button = element("button", "plain");
    button.dataset.remove = number;
    button.setAttribute("aria-label", `Take out the ${name}`);
    button.append(piece(cells.map(([x, y]) => [x - left, y - top]), colourOf(number)));
    return button;
  }

  async #check() {
    const asked = this.#checked;
    const { refusal, verdict, blocks } = await call("/puzzles/design/check", {}, { sketch: this.draft.sketch });
    if (asked !== this.#checked) return;
    this.root.querySelector("[data-edit=try]").disabled = Boolean(refusal);
    if (refusal) this.telling.say(refusal, "bad");
    else this.telling.say(...wordsFor(verdict, blocks));
  }
}

function wordsFor(verdict, blocks) {
  if (verdict === "unsolvable") return [{ picture: "cross", words: "It can't be solved yet.", more: "Add a block, or change the ground." }, "bad"];
  if (verdict === "unknown") {
    const more = blocks ? `It needs at least ${counted(blocks, "block")}. Try it!` : "Try it yourself!";
    return [{ picture: "bulb", words: "Too hard for me to tell!", more }, "hint"];
  }
  if (!blocks) return [{ picture: "bulb", words: "It needs no blocks.", more: "Paint a wall, or dig a hole." }, "hint"];
  return [{ picture: "tick", words: `It can be solved with ${counted(blocks, "block")}!`, more: "And no fewer." }, "good"];
}
