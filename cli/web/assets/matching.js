// Which entries a search finds. A term must be whole words of an entry, or of a name that it is about.
/* exported finder */
"use strict";

// These letters are no plain letter with an accent, as far as Unicode goes.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th", ς: "σ" };
const ACCENTS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05c1\u05c2]|[\u064b-\u065f]|\ufe0f|\p{Cf}/gu;
// Where a script has no spaces, each sign counts as a word.
const SIGN = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{Extended_Pictographic}]`;
const WORD = new RegExp(String.raw`${SIGN}|\d+\.\d+|(?:(?!${SIGN})[\p{L}\p{N}\p{M}])+`, "gu");
const TERM = /(?:#|\bentry +#?)(\d+)\b|\bday +(\d+)\b|(by:)?(?:"([^"]*)"?|'(.+?)'(?!\S)|([^\s"]+))/g;

function folded(text) {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(ACCENTS, "")
    .replace(/[łøđðħıßæœþς]/g, (letter) => PLAIN[letter])
    .replace(/[‘’‚ʼ]/g, "'")
    .replace(/[“”„«»]/g, '"');
}

// A space stands on each side of every word, so that `includes` finds only whole ones.
function spaced(text) {
  return ` ${(folded(text).replace(/(\S)'s\b/g, "$1").match(WORD) ?? []).join(" ")} `;
}

// Who recorded an entry, or corrected it, is not whom it is about.
function wordsOf(it) {
  const remarks = it.remarks.replace(/\b(voided|fixed) by .*? in entry \d+/g, "$1");
  return [it.what, remarks, it.command].map(spaced).join("|");
}

/** Give a function from what was typed to the entries that it finds, the best last. */
function finder(entries, subjects) {
  const named = subjects.map(([names, numbers]) => ({ names: names.map(spaced).join("|"), numbers }));

  function holding(text) {
    const words = spaced(text);
    if (!words.trim()) return (it) => folded(`${it.what} ${it.remarks} ${it.command}`).includes(text);
    // The ledger says "12 brick", and people say "bricks".
    const ways = [words, words.replace(/(\p{L}{3})s $/u, "$1 ")];
    const has = (all) => ways.some((it) => all.includes(it));
    const about = new Set(named.filter((it) => has(it.names)).flatMap((it) => it.numbers));
    return (it) => about.has(it.entry) || has((it.words ??= wordsOf(it)));
  }

  return (typed) => {
    const [numbers, tests, signs] = [new Set(), [], []];
    for (const [, number, day, by, ...texts] of folded(typed).matchAll(TERM)) {
      const text = texts.find((it) => it !== undefined)?.trim();
      if (number) numbers.add(Number(number));
      else if (day) tests.push((it) => it.day === Number(day));
      else if (by) tests.push((it) => spaced(it.by).includes(spaced(text)));
      else if (text) (spaced(text).trim() ? tests : signs).push(holding(text));
    }
    if (numbers.size) tests.push((it) => numbers.has(it.entry));
    // Punctuation counts only when it is all that was typed, as it may be all of a name.
    const fits = (it) => (tests.length ? tests : signs).every((test) => test(it));
    // Whoever types just a number may mean that entry.
    const isNamed = (it) => String(it.entry) === typed.trim();
    return [...entries.filter((it) => !isNamed(it) && fits(it)), ...entries.filter(isNamed)];
  };
}
