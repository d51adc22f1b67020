// Lists entries: those that hold some words (?q=), that add up to a figure (?book=&of=&item=),
// or that are named by number (#12,40). Text only ever reaches the page as text nodes.
"use strict";

const AT_A_TIME = 200;
const asked = new URLSearchParams(location.search);
const [heading, count, found, more] = ["heading", "count", "found", "more"].map((id) =>
  document.getElementById(id),
);
const box = document.querySelector("input[name=q]");
const entries = HISTORY.entries.map(([entry, day, what, remarks, command, by, voided], n) => {
  return { entry, day, what, remarks, command, by, voided, page: Math.floor(n / HISTORY.perPage) + 1 };
});
let waiting = [];

// Right-to-left names come between invisible marks, so every second piece is one.
const MARKS = /[\u2068\u2069]/g;

function element(tag, text, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...String(text).split(MARKS).map((piece, n) => (n % 2 ? element("bdi", piece) : piece)));
  return made;
}

// Amounts are whole hundredths, which keeps every sum exact.
function amount(hundredths) {
  const digits = String(hundredths < 0n ? -hundredths : hundredths).padStart(3, "0");
  const cents = digits.slice(-2);
  return (hundredths < 0n ? "-" : "") + digits.slice(0, -2) + (cents === "00" ? "" : `.${cents}`);
}

function folded(text) {
  return text.replace(MARKS, "").normalize("NFD").replace(/[\u0300-\u036f]/g, "").replaceAll("\u2019", "'").toLowerCase();
}

function lookingBack() {
  const kept = new URLSearchParams([...asked].filter(([name]) => ["day", "known_at"].includes(name)));
  return String(kept) && `?${kept}`;
}

function row(it) {
  const item = element("li", "", it.voided ? "void" : "");
  const link = element("a", it.entry);
  link.href = HISTORY.isLive ? `/entries/${it.entry}${lookingBack()}` : `history-${it.page}.html#e${it.entry}`;
  const words = element("div", "");
  words.append(element("p", it.what));
  if (it.remarks) words.append(element("em", it.remarks));
  words.append(element("small", `Day ${it.day} · ${it.by}: ${it.command}`));
  item.append(link, words);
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

function show(title, list) {
  const size = list.length;
  heading.textContent = title;
  count.textContent = size === 1 ? "1 entry." : size ? `${size} entries, newest first.` : "No entries.";
  found.replaceChildren();
  found.hidden = size === 0;
  waiting = list.reverse();
  showMore();
}

function showWords(text) {
  const words = folded(text).split(/\s+/).filter(Boolean);
  const matches = entries.filter((it) => {
    it.text ??= folded(`${it.what} ${it.remarks} ${it.command} ${it.by}`);
    return words.every((word) => it.text.includes(word) || word === String(it.entry));
  });
  // Whoever types just an entry's number wants that entry on top.
  const named = (it) => String(it.entry) === text.trim();
  show("Search", [...matches.filter((it) => !named(it)), ...matches.filter(named)]);
}

function showFigure(book, subject, item) {
  const changes = new Map();
  for (const [itsBook, itsSubject, itsItem, numbers, amounts] of FIGURES) {
    if (itsBook !== book || itsSubject !== subject || (item !== null && itsItem !== item)) continue;
    numbers.forEach((entry, n) => changes.set(entry, (changes.get(entry) ?? 0n) + BigInt(amounts[n])));
  }
  let total = 0n;
  const steps = entries
    .filter((it) => changes.has(it.entry))
    .map((it) => ({ ...it, change: changes.get(it.entry), total: (total += changes.get(it.entry)) }));
  for (const it of steps) it.isGood = book === "debt" ? it.change <= 0n : it.change >= 0n;
  show("", steps);
  heading.append(element("bdi", subject), ", ", element("bdi", item ?? book), `: ${amount(total)}`);
}

function showAsked() {
  const numbers = new Set(location.hash.match(/\d+/g)?.map(Number));
  if (asked.has("book")) {
    showFigure(asked.get("book").replace("score", "points"), asked.get("of"), asked.get("item"));
  } else if (numbers.size) {
    show("The entries behind it", entries.filter((it) => numbers.has(it.entry)));
  } else {
    box.value = asked.get("q") ?? "";
    showWords(box.value);
  }
}

box.addEventListener("input", () => showWords(box.value));
more.addEventListener("click", showMore);
addEventListener("hashchange", showAsked);
showAsked();
