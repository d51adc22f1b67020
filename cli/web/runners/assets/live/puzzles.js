// What the puzzle pages run. No rule of the board is in any of these scripts: the server referees, and they draw.
import { startDesigner } from "./puzzle-designer.js";
import { startReplays } from "./puzzle-replays.js";
import { startSeat } from "./puzzle-seat.js";

startSeat();
startDesigner();
startReplays();
