// A shared tablet: ask for a secret so that onlookers cannot read it, and hand the tablet on when it lies idle.

const IDLE = 120000;

export function startTablet() {
  const ask = () => askForASecret(document.querySelector("form.secret:not([data-asking])"));
  document.addEventListener("morphed", ask); // A secret that is reset brings a new form.
  ask();
  const seat = document.querySelector("#seated button");
  if (!seat) return;
  // By the clock, since no timer runs while a tablet sleeps. A touch in any tab counts.
  const touch = () => localStorage.setItem("touched", Date.now());
  function leaveIfIdle() {
    const isIdle = Date.now() - localStorage.getItem("touched") > IDLE;
    if (isIdle) document.querySelector("#seated button")?.click();
    return isIdle;
  }
  touch();
  for (const event of ["pointerdown", "touchstart", "keydown"]) addEventListener(event, () => leaveIfIdle() || touch(), true);
  setInterval(leaveIfIdle, 1000);
}

function askForASecret(form) {
  if (!form) return;
  form.toggleAttribute("data-asking", true);
  const turns = [...form.querySelectorAll("fieldset")];
  const show = (n) => turns.forEach((it, at) => (it.hidden = at !== n));
  form.querySelector(".yes").hidden = true;
  show(0);
  form.addEventListener("change", ({ target }) => {
    const next = turns.indexOf(target.closest("fieldset")) + 1;
    if (next < turns.length) return show(next);
    form.querySelector(".yes").click();
    form.reset();
    return show(0);
  });
}
