// Take the page back to a day, and stay on that day from page to page.
import { isScripted, refresh } from "./refresh.js";
import { reload } from "./typed.js";

const KEYS = ["day", "as"];
const LOOKS_BACK = /^\/(pages\/|entries\/|why$|sql$)/;

export function startSlider() {
  document.addEventListener("input", ({ target }) => {
    if (target.matches("#slider [type=range]")) target.form.querySelector("output").value = wordsFor(target);
  });
  document.addEventListener("change", ({ target }) => target.closest("#slider") && go(target.form));
  document.addEventListener("click", ({ target }) => {
    if (!target.matches("#slider [name=now]")) return;
    target.form.elements.day.value = target.form.elements.day.max;
    go(target.form);
  });
  for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, keepTheDay);
  document.addEventListener("formdata", ({ target, formData }) => {
    if (target.method === "get" && LOOKS_BACK.test(new URL(target.action).pathname)) copyDay(formData);
  });
}

function wordsFor({ value, max }) {
  return value === max ? "Now" : value === "0" ? "Set-up" : `Day ${value}`;
}

function go({ elements }) {
  const address = new URL(location.href);
  KEYS.forEach((it) => address.searchParams.delete(it));
  if (elements.day.value !== elements.day.max) {
    address.searchParams.set("day", elements.day.value);
    if (elements.as.value === "known") address.searchParams.set("as", "known");
  }
  history.replaceState(history.state, "", address);
  if (isScripted()) return reload();
  document.dispatchEvent(new Event("looked-back"));
  refresh(true);
}

function keepTheDay({ target }) {
  const link = target.closest("a[href]");
  if (link?.origin !== location.origin || !LOOKS_BACK.test(link.pathname)) return;
  const address = new URL(link.href);
  copyDay(address.searchParams);
  if (address.href !== link.href) link.href = address;
}

function copyDay(fields) {
  const now = new URLSearchParams(location.search);
  for (const key of KEYS) {
    if (now.has(key)) fields.set(key, now.get(key));
    else if (fields.has(key)) fields.delete(key);
  }
}
