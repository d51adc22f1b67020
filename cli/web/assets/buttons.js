// Buttons stay hidden until they can work, so that a page without scripts shows no dead ones.
"use strict";

for (const button of document.querySelectorAll("[data-print]")) {
  button.hidden = !document.querySelector(".sheet");
  button.addEventListener("click", () => window.print());
}
