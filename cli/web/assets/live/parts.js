// Fill each part of a page that is too slow to draw with it, from the address that it names.
const filledAt = new WeakMap();

export function startParts() {
  document.addEventListener("morphed", fill);
  fill();
}

function fill() {
  const seal = document.querySelector("meta[name=version]")?.content.split("/")[0];
  document.querySelectorAll("[data-from]").forEach(async (part) => {
    if (filledAt.get(part) === seal) return;
    filledAt.set(part, seal);
    const response = await fetch(part.dataset.from).catch(() => null);
    const html = response?.ok ? await response.text() : null;
    if (html === null) filledAt.delete(part);
    else if (filledAt.get(part) === seal) part.innerHTML = html.trim();
  });
}
