// Play a finished contest again and again, every player's board side by side.
import { Board } from "./puzzle-board.js";
import { Runner } from "./puzzle-runner.js";
import { call, pause } from "./puzzle-server.js";

const [BEAT, PLACING, INTERVAL] = [160, 700, 4000];

export function startReplays() {
  const started = new WeakSet();
  // The table screen gains and loses its replays as the page keeps itself up to date.
  const look = () => {
    const list = document.querySelector("[data-replays]");
    if (!list || started.has(list)) return;
    started.add(list);
    replay(list);
  };
  new MutationObserver(look).observe(document.querySelector("main"), { childList: true, subtree: true });
  look();
}

async function replay(list) {
  const { grid, moves } = await call("/puzzles/replays", { contest: list.dataset.replays });
  while (grid && list.isConnected) {
    const viewports = [...list.querySelectorAll(".viewport")];
    await Promise.all(viewports.map((it) => play(new Board(it), grid, moves[it.dataset.player] ?? [])));
    await pause(INTERVAL);
  }
}

async function play(board, grid, moves) {
  board.drawGrid(grid);
  if (!moves.length) return;
  const runner = new Runner(board);
  for (const [n, move] of moves.entries()) {
    if (!board.viewport.isConnected) return;
    if (move.do === "walk") await runner.walk(move.path, !n);
    else board.drop(move.cells, board.placed.children.length);
    await runner.finish(move.ending);
    await pause(move.do === "walk" && n ? BEAT : PLACING);
  }
}
