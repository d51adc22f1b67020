// Picking amounts and goods by tapping. What is picked goes into ordinary fields of the form.

export function startPickers() {
  document.addEventListener("click", ({ target }) => {
    const amount = target.closest("[data-amount]");
    if (amount) {
      const input = amount.parentElement.querySelector("input");
      input.value = amount.dataset.amount;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    if (target.matches("[data-another]")) addAnother(target);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches(".amounts > input")) markAmount(target);
    if (target.matches(".chips input")) showWhatApplies();
    if (target.matches(".picker [type=checkbox]")) showAmounts(target)?.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("reset", () => setTimeout(showAll));
  addEventListener("pageshow", showAll);
}

function showAll() {
  document.querySelectorAll(".picker [type=checkbox]").forEach(showAmounts);
  document.querySelectorAll(".amounts > input").forEach(markAmount);
  showWhatApplies();
}

function showWhatApplies() {
  for (const part of document.querySelectorAll("[data-only-if]")) {
    const chosen = part.form.elements[part.dataset.onlyIf].value;
    part.hidden = part.disabled = !part.dataset.among.split(" ").includes(chosen);
  }
}

function markAmount(input) {
  for (const button of input.parentElement.querySelectorAll("[data-amount]")) {
    button.setAttribute("aria-pressed", button.dataset.amount === input.value);
  }
}

function showAmounts(tile) {
  const row = [...tile.closest(".picker").querySelectorAll("[data-item]")].find((it) => it.dataset.item === tile.value);
  if (row) row.hidden = !tile.checked;
  return row;
}

function addAnother(button) {
  const label = button.previousElementSibling.cloneNode(true);
  label.querySelector("span").className = "unseen";
  button.before(label);
  Object.assign(label.querySelector("input"), { value: "", required: false }).focus();
}
