// Send a player's moves one at a time, in the order that they were made, however quickly they come.
import { newKey, oneAtATime } from "./puzzle-server.js";

const STARTS = ["again", "next"];

export class Moves {
  #queue = [];
  #heard = null; // A stamp of the board that has yet to be compared with the scene's.
  scene = null; // The newest from the server. The board may still be showing an older one.

  /** The referee answers `move` and `look` with a scene. `onScene` is given it, and the move that led to it. */
  constructor(referee, onScene) {
    Object.assign(this, { referee, onScene });
    this.work = oneAtATime(() => this.#work());
  }

  get isIdle() {
    return !this.#queue.length;
  }

  /** Every step counts. Two of anything else in a row are one tap that bounced. */
  make(gesture) {
    const last = this.#queue.slice(-1)[0]?.gesture;
    if (gesture.do !== "step" && JSON.stringify(gesture) === JSON.stringify(last)) return;
    this.#queue.push({ gesture, key: newKey() });
    this.work();
  }

  catchUpWith(stamp) {
    this.#heard = stamp;
    this.work();
  }

  // While one move waits for the gamemaster, so do those behind it.
  async #work() {
    while (this.#queue.length && !this.scene?.is_waiting) await this.#send(this.#queue[0]);
    const isBehind = this.#heard && this.#heard !== this.scene?.stamp;
    this.#heard = null;
    if (!isBehind) return;
    await this.#look();
    this.work();
  }

  async #look() {
    const answer = await this.referee.look(this.scene);
    const wasNotMade = this.scene?.is_waiting && !answer.is_waiting && !answer.moves?.length;
    if (wasNotMade) answer.refusal ??= { picture: "cross", words: "That move was not made." };
    if (wasNotMade || (this.scene && answer.attempt !== this.scene.attempt)) this.#queue = [];
    this.#take(answer);
  }

  async #send({ gesture, key }) {
    const [before, isStart] = [this.scene, STARTS.includes(gesture.do)];
    if (!isStart && before?.status !== "playing") return this.#queue.shift();
    const answer = await this.referee.move({ ...gesture, attempt: before?.attempt }, before, key);
    this.#queue.shift();
    if (!isStart && answer.attempt !== before.attempt) this.#queue = [];
    this.#take(answer, gesture);
  }

  #take(answer, gesture) {
    if (answer.grid) this.scene = answer;
    this.onScene(answer, gesture);
  }
}
