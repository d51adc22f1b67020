// Shows a replay's frames one at a time. Without this script, or on paper, they read as a comic strip.
"use strict";

const MILLISECONDS_A_MOVE = 600;
const strip = document.querySelector(".frames");
const slider = document.querySelector(".controls input");
const play = document.querySelector("[data-play]");
let timer = null;

function showMove(move) {
  slider.value = move;
  strip.querySelector(".shown")?.classList.remove("shown");
  strip.children[slider.valueAsNumber].classList.add("shown");
}

function pause() {
  clearInterval(timer);
  timer = null;
  play.textContent = "Play";
}

function start() {
  if (slider.value === slider.max) showMove(0);
  play.textContent = "Pause";
  timer = setInterval(() => {
    showMove(slider.valueAsNumber + 1);
    if (slider.value === slider.max) pause();
  }, MILLISECONDS_A_MOVE);
}

function goBy(moves) {
  pause();
  showMove(slider.valueAsNumber + moves);
}

play.addEventListener("click", () => (timer === null ? start() : pause()));
slider.addEventListener("input", () => goBy(0));
for (const button of document.querySelectorAll("[data-step]")) {
  button.addEventListener("click", () => goBy(Number(button.dataset.step)));
}
strip.classList.add("one-by-one");
document.querySelector(".controls").hidden = false;
showMove(0);
