// Send a form without leaving the page, and show the server's answer in its place.
import { refresh } from "./refresh.js";
import { holdingStill, ignoreTaps } from "./steady.js";
import { forgetTyping, putBack } from "./typed.js";

const NO_ANSWER = "The table did not answer. Try again: it will not count twice.";
const PATIENCE = 15000;
const TOAST = 7000;
const QUOTE_DELAY = 150;

const UNANSWERED = "unanswered";

// A form has a key for each way that it has been filled in, until it has done its work. So sending it twice records once.
const keys = new Map(JSON.parse(sessionStorage.getItem(UNANSWERED) ?? "[]").filter(([sent]) => JSON.parse(sent)[0] === location.pathname));
let toastTimer, quoteTimer, pressed, answered;

/** Give the button that sent a form. Safari before 15.4 does not say. */
export const senderOf = (event) => event.submitter ?? (pressed?.form === event.target ? pressed : null);

export function startForms() {
  sessionStorage.removeItem(UNANSWERED);
  document.addEventListener("click", ({ target }) => (pressed = target.closest("button:not([type=button])")), true);
  document.addEventListener("submit", (event) => {
    if (event.target.method !== "post") return;
    event.preventDefault();
    send(event.target, senderOf(event));
  });
  document.addEventListener("input", ({ target }) => {
    if (!target.form || target.closest(".reply")) return;
    if (target.form.querySelector(".reply button, .reply .trouble")) clear(target.form);
    quoteSoon(target.form);
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-dismiss]")) clear(target.closest("form"));
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-enter]")) return;
    event.preventDefault();
    event.target.parentElement.closest(".inline, .reply").querySelector("button").click();
  });
  // What was refused is often gone from the page a moment later, and the reason must not go with it.
  document.addEventListener("morphed", () => {
    if (!answered || answered.reply.isConnected) return;
    const reasons = [...answered.reply.querySelectorAll(".trouble > p, .trouble > h2")];
    if (reasons.length && performance.now() - answered.time < PATIENCE) toast(reasons.map((it) => it.outerHTML).join(""));
    answered = null;
  });
  // The second tap of two must not land on the page that the first one led to.
  addEventListener("pageshow", () => {
    if (sessionStorage.getItem("tapped")) ignoreTaps(document.body);
    sessionStorage.removeItem("tapped");
  });
  document.querySelectorAll("[data-quote]").forEach(quoteSoon);
  document.documentElement.toggleAttribute("data-ready", true);
  sendLink(document.querySelector("[data-from-link]"));
}

function sendLink(form) {
  if (!form) return;
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  send(form);
}

function clear(form) {
  form.querySelector(".reply").replaceChildren();
}

function keyFor(form) {
  const filled = [...form.elements].filter((it) => !it.closest(".reply") && (it.checked || !/^(radio|checkbox|submit|button)$/.test(it.type)));
  const sent = JSON.stringify([location.pathname, form.id, filled.map((it) => [it.name, it.value])]);
  if (!keys.has(sent)) keys.set(sent, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return keys.get(sent);
}

function forget(form) {
  for (const sent of [...keys.keys()]) {
    if (JSON.parse(sent)[1] === form.id) keys.delete(sent);
  }
  sessionStorage.removeItem(UNANSWERED);
  forgetTyping(form);
}

async function send(form, button) {
  if (form.hasAttribute("aria-busy")) return;
  const body = new FormData(form);
  body.set("key", keyFor(form));
  if (button?.name) body.append(button.name, button.value);
  form.setAttribute("aria-busy", "true");
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  // Bad Wi-Fi loses a reply with no error. Only the gamemaster's own commands can rightly take long.
  const giveUp = new AbortController();
  if (address !== "/do" && !form.hasAttribute("data-patient")) setTimeout(() => giveUp.abort(), PATIENCE);
  try {
    const response = await fetch(address, { method: "POST", body, signal: giveUp.signal });
    if (await take(form, response, button)) return;
  } catch {
    sessionStorage.setItem(UNANSWERED, JSON.stringify([...keys])); // The page may be loaded again first.
    show(form, `<div class="trouble"><p>${NO_ANSWER}</p></div>`);
  }
  form.removeAttribute("aria-busy");
}

/** Act on the server's answer, and say whether it leads to another page. */
async function take(form, response, button) {
  if (response.headers.has("Content-Disposition")) {
    await save(response);
    if (!form.hasAttribute("data-stays")) clear(form);
    return false;
  }
  const [html, next] = [await response.text(), response.headers.get("Brickledger-Done")];
  if (next) forget(form);
  if (next && next !== "stay") {
    sessionStorage.setItem("tapped", "yes");
    location.replace(next);
    return true;
  }
  if (next) {
    if (!form.hasAttribute("data-stays")) form.reset();
    ignoreTaps(form);
    refresh();
  }
  show(form, html, next && [form, button].some((it) => it?.hasAttribute("data-toast")));
  return false;
}

function show(form, html, asToast) {
  const reply = form.querySelector(".reply");
  if (reply?.isConnected && !asToast) {
    holdingStill(() => (reply.innerHTML = html.trim()));
    answered = { reply, time: performance.now() };
    putBack(reply);
    form.querySelector(".quote")?.replaceChildren();
    reply.scrollIntoView({ block: "nearest" });
    reply.querySelector("[data-focus]")?.focus();
    return;
  }
  if (!form.hasAttribute("data-patient")) reply?.replaceChildren();
  toast(html);
}

function toast(html) {
  const place = document.querySelector("#toast");
  place.innerHTML = html.trim();
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => place.replaceChildren(), TOAST);
}

async function save(response) {
  const [, encoded, plain] = /filename(?:\*=utf-8''(.*)|="(.*)")/i.exec(response.headers.get("Content-Disposition"));
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = plain ?? decodeURIComponent(encoded);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Show what a form would mean, such as the cost of a loan, before it is sent.
function quoteSoon(form) {
  if (!form.dataset.quote) return;
  clearTimeout(quoteTimer);
  const mine = (quoteTimer = setTimeout(async () => {
    const response = await fetch(form.dataset.quote, { method: "POST", body: new FormData(form) }).catch(() => null);
    const html = response?.ok ? await response.text() : "";
    // An answer to the form itself says it all.
    if (mine === quoteTimer && !form.querySelector(".reply > *")) showQuote(form.querySelector(".quote"), html.trim());
  }, QUOTE_DELAY));
}

function showQuote(quote, html) {
  const isNew = !quote.hasChildNodes() || !(quote.hasAttribute("data-must-see") || quote.querySelector(".warning"));
  quote.innerHTML = html;
  if (isNew && html && (quote.hasAttribute("data-must-see") || quote.querySelector(".warning"))) holdingStill(() => quote.scrollIntoView({ block: "nearest" }));
}
