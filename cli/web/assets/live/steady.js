// Never move a button from under a finger, nor slip another one under it.

const TAPPED = "a[href], button, summary, label";
const SETTLE = 600; // Longer than it takes to see that something has changed, or to tap twice.
const LONGEST_PRESS = 3000;

let pressedAt = -Infinity;
let releasedAt = -Infinity;
addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(type, () => (releasedAt = performance.now()), true);
}

/** Wait until no finger is down, and the tap that it made has been delivered. */
export async function whenUntouched() {
  const isTouched = (now) => (pressedAt > releasedAt ? now - pressedAt < LONGEST_PRESS : now - releasedAt < 20);
  while (isTouched(performance.now())) await new Promise((resume) => setTimeout(resume, 20));
}

/** Change the page. Whatever can be tapped, and has come, moved or changed, ignores taps for a moment. */
export function holdingStill(change) {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const before = new Map(all(TAPPED).map((it) => [it, signature(it)]));
  const tops = new Map(all("[data-slides]").map((it) => [it, it.offsetTop]));
  change();
  for (const it of all(TAPPED)) {
    if (before.get(it) !== signature(it)) ignoreTaps(it);
  }
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [it, top] of tops) {
    const distance = top - it.offsetTop;
    if (distance) it.animate({ transform: [`translateY(${distance}px)`, "none"] }, { duration: 800, easing: "ease-in-out" });
  }
}

const deadlines = new WeakMap();

export function ignoreTaps(element) {
  clearTimeout(deadlines.get(element));
  element.toggleAttribute("data-settling", true);
  deadlines.set(element, setTimeout(() => element.removeAttribute("data-settling"), SETTLE));
}

function signature(element) {
  const { x, y } = element.getBoundingClientRect();
  const terms = element.form?.querySelector("[name=revision]")?.value;
  return [Math.round(x / 4), Math.round(y / 4), element.textContent, element.getAttribute("href"), terms].join();
}
