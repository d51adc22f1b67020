// The SQL page's editor. forms.js sends its form, like any other.

import { senderOf } from "./forms.js";

const LONGEST_ADDRESS = 6000;

export function startEditor() {
  const form = document.querySelector("#editor");
  if (!form) return;
  const { q: editor, stop } = form.elements;
  const stopQuery = () => form.hasAttribute("aria-busy") && navigator.sendBeacon("/sql/stop");
  let shownBy = form.querySelector("[value=table]");
  let isStale = false;
  const run = () => {
    isStale = form.hasAttribute("aria-busy");
    if (!isStale && editor.value.trim()) shownBy.click();
  };
  // What is under way was asked of another day, or with other columns.
  new MutationObserver(() => isStale && run()).observe(form, { attributeFilter: ["aria-busy"] });
  form.addEventListener("change", ({ target }) => target.name.startsWith("chart.") && run());

  form.addEventListener("submit", (event) => {
    const submitter = senderOf(event);
    if (["table", "chart"].includes(submitter?.value)) shownBy = submitter;
    const address = new URL(location.href);
    address.searchParams.delete("q");
    form.setAttribute("action", `/sql${address.search}`); // The slider may be ahead of the page.
    address.searchParams.set("q", editor.value);
    if (address.href.length < LONGEST_ADDRESS) history.replaceState(null, "", address);
  });
  editor.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || event.shiftKey)) return;
    event.preventDefault();
    run();
  });
  stop.addEventListener("click", stopQuery);
  addEventListener("pagehide", stopQuery);
  document.addEventListener("looked-back", run);
  startSchema(document.querySelector("#schema"), editor);
  run();
}

function startSchema(schema, editor) {
  schema.addEventListener("click", ({ target }) => {
    const column = target.closest("button")?.value;
    if (!column) return;
    editor.setRangeText(column, editor.selectionStart, editor.selectionEnd, "end");
    editor.focus({ preventScroll: true });
  });
  schema.querySelector("input").addEventListener("input", ({ target }) => {
    const wanted = target.value.trim().toLowerCase();
    for (const view of schema.querySelectorAll("details")) {
      view.hidden = ![...view.querySelectorAll("summary, code")].some((it) => it.textContent.includes(wanted));
    }
  });
}
