// The gamemaster's command bar: completion from the server, and earlier lines.

export function startCommandBar() {
  const form = document.querySelector("#command-bar");
  if (!form) return;
  const [input, list, hint] = ["[name=line]", ".suggestions", "#hint"].map((it) => form.querySelector(it));
  const [usualHint, earlier] = [hint.textContent, []];
  let back = 0;
  let suggested = Promise.resolve([]);

  async function fetchSuggestions(line) {
    const response = await fetch(`/complete?${new URLSearchParams({ line })}`).catch(() => null);
    const found = response?.ok ? await response.json() : { suggestions: [] };
    if (line === input.value) {
      hint.textContent = found.hint || usualHint;
      list.replaceChildren(...found.suggestions.map(buttonFor));
    }
    return found.suggestions;
  }

  function buttonFor({ word, meaning, line }) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "plain", title: meaning, dir: "auto" });
    button.textContent = word;
    button.addEventListener("click", () => put(line));
    return button;
  }

  function suggest() {
    suggested = fetchSuggestions(input.value);
  }

  function put(line) {
    input.value = line;
    input.focus();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  input.addEventListener("input", suggest);
  input.addEventListener("keydown", async (event) => {
    // Tab finishes a word that is begun. At any other time it moves on, as it does everywhere.
    if (event.key === "Tab" && !event.shiftKey && /\S$/.test(input.value)) {
      event.preventDefault();
      const line = input.value;
      const [first] = await suggested;
      if (line === input.value) put(first?.line ?? `${line} `);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      event.preventDefault();
      back = Math.min(Math.max(back + (event.key === "ArrowUp" ? 1 : -1), 0), earlier.length);
      put(earlier[earlier.length - back] ?? "");
    }
  });
  form.addEventListener("submit", () => {
    const line = input.value.trim();
    if (earlier.slice(-1)[0] !== line) earlier.push(line);
    back = 0;
  });
  form.addEventListener("reset", () => setTimeout(suggest));
  suggest();
}
