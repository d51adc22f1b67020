// Lists entries: those that some words find (?q=), that add up to a figure (?book=&of=&item=),
// or that are named by number (#12,40). Text only ever reaches the page as text nodes.
/* global finder */
"use strict";

const AT_A_TIME = 200;
// The pages give these as sums paid or taken off, though their postings are negative.
const TAKEN_OFF = ["debt paid", "debt forgiven", "penalty"];
const PARTS = { principal: "borrowed", fees: "late fees", paid: "paid back" };
// "entry 12", or "entries 3, 4 and 9". links.py has the same pattern.
const MENTION = /\b([Ee]ntry \d{1,9}|[Ee]ntries \d{1,9}(?:(?:, | and )\d{1,9})*)\b/;
// Right-to-left names come between invisible marks, so every second piece is one.
const MARKS = /[\u2068\u2069]/g;

const [heading, count, found, more] = ["heading", "count", "found", "more"].map((id) =>
  document.getElementById(id),
);
const box = document.querySelector("input[name=q]");
let entries, pages, search;
let waiting = [];
let isTyping = false;

function readHistory() {
  entries = HISTORY.entries.map(([entry, day, what, remarks, command, by, voided], n) => {
    return { entry, day, what, remarks, command, by, voided, page: Math.floor(n / HISTORY.perPage) + 1 };
  });
  pages = new Map(entries.map((it) => [it.entry, it.page]));
  search = finder(entries, HISTORY.subjects);
}

// At the live table, fetch the data again when something has been recorded.
async function catchUp() {
  const load = (old) =>
    new Promise((resolve) => {
      const address = new URL(old.src);
      address.searchParams.set("at", Date.now());
      const fresh = Object.assign(document.createElement("script"), { src: address, onload: resolve, onerror: resolve });
      fresh.toggleAttribute("data-facts", true);
      old.replaceWith(fresh);
    });
  await Promise.all([...document.querySelectorAll("script[data-facts]")].map(load));
  readHistory();
  if (isTyping) show("Search", search(box.value));
  else showAsked();
}

function element(tag, text, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...String(text).split(MARKS).map((piece, n) => (n % 2 ? element("bdi", piece) : piece)));
  return made;
}

// The day that a served page looks back to.
function moment() {
  const asked = [...new URLSearchParams(location.search)];
  return new URLSearchParams(asked.filter(([name]) => ["day", "as"].includes(name)));
}

function link(words) {
  const entry = Number(words.match(/\d+/));
  if (HISTORY.isLive ? entry < 1 || entry > HISTORY.newest : !pages.has(entry)) return words;
  const href = HISTORY.isLive ? `/entries/${entry}` : `history-${pages.get(entry)}.html#e${entry}`;
  return Object.assign(element("a", words), { href });
}

function cited(tag, text) {
  const linked = (mention) => mention.split(/((?:[Ee]ntry )?\d+)/).map((it, n) => (n % 2 ? link(it) : it));
  const made = element(tag, text);
  for (const node of [...made.childNodes].filter((it) => it instanceof Text)) {
    node.replaceWith(...node.data.split(MENTION).flatMap((piece, n) => (n % 2 ? linked(piece) : piece)));
  }
  return made;
}

// Amounts are whole hundredths, which keeps every sum exact.
function amount(hundredths) {
  const digits = String(hundredths < 0n ? -hundredths : hundredths).padStart(3, "0");
  const cents = digits.slice(-2);
  return (hundredths < 0n ? "-" : "") + digits.slice(0, -2) + (cents === "00" ? "" : `.${cents}`);
}

function row(it) {
  const item = element("li", "", it.voided ? "void" : "");
  const words = element("div", "");
  words.append(cited("p", it.what));
  if (it.remarks) words.append(cited("em", it.remarks));
  words.append(element("small", `Day ${it.day} · ${it.by}: ${it.command}`));
  item.append(link(String(it.entry)), words);
  if ("change" in it) {
    const sum = element("div", "", "change");
    const change = (it.change > 0n ? "+" : "") + amount(it.change);
    sum.append(element("b", change, it.isGood ? "up" : "down"), element("small", `makes ${amount(it.total)}`));
    item.append(sum);
  }
  return item;
}

function showMore() {
  found.append(...waiting.splice(0, AT_A_TIME).map(row));
  more.hidden = waiting.length === 0;
}

function show(title, list, working = null) {
  const size = list.length;
  heading.textContent = title;
  for (const it of document.querySelectorAll(".working")) it.hidden = it !== working;
  count.textContent = size === 1 ? "1 entry." : size ? `${size} entries, newest first.` : "No entries.";
  found.replaceChildren();
  found.hidden = size === 0;
  waiting = list.reverse();
  showMore();
}

function stepsOf(book, subject, item) {
  const changes = new Map();
  for (const [itsBook, itsSubject, itsItem, numbers, amounts] of FIGURES) {
    if (itsBook !== book || itsSubject !== subject || (item !== null && itsItem !== item)) continue;
    numbers.forEach((entry, n) => changes.set(entry, (changes.get(entry) ?? 0n) + BigInt(amounts[n])));
  }
  const sign = TAKEN_OFF.includes(book) || TAKEN_OFF.includes(`${book} ${item}`) ? -1n : 1n;
  let total = 0n;
  return entries
    .filter((it) => changes.has(it.entry))
    .map((it) => {
      const posted = changes.get(it.entry);
      const isGood = ["debt", "borrowed", "bills"].includes(book) ? posted <= 0n : posted >= 0n;
      return { ...it, isGood, change: sign * posted, total: (total += sign * posted) };
    });
}

function showFigure(book, subject, item) {
  const isScore = book === "score";
  const steps = stepsOf(isScore ? "points" : book, subject, item);
  // The page holds each score's division, so that no rule is worked out here.
  const working = isScore && [...document.querySelectorAll(".working")].find((it) => it.dataset.of === subject);
  const figure = isScore ? (working?.dataset.score ?? "none") : amount(steps.slice(-1)[0]?.total ?? 0n);
  show("", steps, working);
  const what = (book === "debt" && PARTS[item]) || ({ borrowed: `${item} borrowed`, savings: `savings at ${item}`, bills: "unpaid bills" }[book] ?? item) || book;
  heading.append(element("bdi", subject), ", ", element("bdi", what), `: ${figure}`);
}

function showAsked() {
  const asked = new URLSearchParams(location.search);
  const numbers = new Set(location.hash.match(/\d+/g)?.map(Number));
  isTyping = false;
  box.value = asked.get("q") ?? "";
  if (asked.has("book")) showFigure(asked.get("book"), asked.get("of"), asked.get("item"));
  else if (numbers.size) show("The entries behind it", entries.filter((it) => numbers.has(it.entry)));
  else show("Search", search(box.value));
}

// The address follows the words, one step of the browser's history for each search, so Back is true.
function showTyped() {
  show("Search", search(box.value));
  const query = moment();
  query.set("q", box.value);
  try {
    history[isTyping ? "replaceState" : "pushState"](null, "", `?${query}`);
    isTyping = true;
  } catch {
    // Safari limits how often an address may change. The list is right all the same.
  }
}

box.addEventListener("input", showTyped);
box.form.addEventListener("submit", (event) => {
  event.preventDefault();
  isTyping = false;
});
more.addEventListener("click", showMore);
addEventListener("popstate", showAsked);
document.addEventListener("changed", catchUp);
readHistory();
showAsked();
