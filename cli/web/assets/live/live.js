// What every served page runs. No rule of any game is here: the server draws all that is shown.
import { startCommandBar } from "./command-bar.js";
import { startForms } from "./forms.js";
import { moveToTheName } from "./naming.js";
import { startParts } from "./parts.js";
import { startPickers } from "./pickers.js";
import { keepLive } from "./refresh.js";
import { startSlider } from "./slider.js";
import { startEditor } from "./sql.js";
import { startTablet } from "./tablet.js";
import { keepTyping } from "./typed.js";

// check.js has dealt with a browser that is too old.
if (!document.documentElement.hasAttribute("data-old")) {
  keepTyping();
  startForms();
  startPickers();
  startCommandBar();
  startSlider();
  startEditor();
  startParts();
  startTablet();
  moveToTheName();
  keepLive();
}
