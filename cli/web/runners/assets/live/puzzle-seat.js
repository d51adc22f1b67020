// A player's own attempt. Every move is an entry, and the board also follows what is recorded elsewhere.
import { Game } from "./puzzle-game.js";
import { call } from "./puzzle-server.js";

export function startSeat() {
  const seat = document.querySelector("#seat");
  if (!seat) return;
  const { player } = seat.dataset;
  const since = (scene) => ({ player, after: scene?.entry ?? 0 });
  const referee = {
    look: (scene) => call("/puzzles/board", since(scene)),
    move: (gesture, scene, key) => call("/puzzles/move", { ...since(scene), key }, { gesture }),
    hold: (gesture) => call("/puzzles/hold", { player }, { gesture }),
  };
  let game;
  // The page keeps itself up to date, and its stamp tells when this board has changed.
  const keepUp = () => {
    const root = document.querySelector("#game");
    if (game && root !== game.root) location.reload();
    else if (root) game ??= new Game(root, referee);
    game?.moves.catchUpWith(seat.dataset.stamp);
  };
  new MutationObserver(keepUp).observe(seat, { attributeFilter: ["data-stamp", "data-version"] });
  keepUp();
}
