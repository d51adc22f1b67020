// No page discards what was typed: not when a reply is drawn again, nor when the page must be loaded again.

const KEPT = "typed";
const TEXT = "textarea, input:not([type]), input[type=text], input[type=search]";

const typed = new Map();
const formName = (form) => form?.id || form?.getAttribute("action") || "";
// A reply's field says what it is `about`, so that an answer comes back only to its own question.
const nameOf = (field) => {
  const namesakes = [...(field.form?.elements ?? [])].filter((it) => it.name === field.name);
  return JSON.stringify([formName(field.form), field.name, namesakes.indexOf(field), field.dataset.about]);
};

export function keepTyping() {
  document.addEventListener("input", ({ target }) => target.matches(TEXT) && typed.set(nameOf(target), target.value));
  const [path, ...fields] = JSON.parse(sessionStorage.getItem(KEPT) ?? "[]");
  if (path !== location.pathname) return sessionStorage.removeItem(KEPT);
  fields.forEach((it) => typed.set(...it));
  if (putBack(document)) sessionStorage.removeItem(KEPT);
}

/** Fill in whatever has been typed into fields like these, and say whether there was any. */
export function putBack(within) {
  for (const field of within.querySelectorAll("[data-starts-as]")) {
    field.value = document.getElementsByName(field.dataset.startsAs)[0]?.value || field.value;
  }
  const fields = [...within.querySelectorAll(TEXT)].filter((it) => typed.has(nameOf(it)));
  for (const field of fields) field.value = typed.get(nameOf(field));
  return fields.length > 0;
}

/** The form has done its work. */
export function forgetTyping(form) {
  for (const name of [...typed.keys()]) {
    if (JSON.parse(name)[0] === formName(form)) typed.delete(name);
  }
}

export function reload() {
  if (typed.size) sessionStorage.setItem(KEPT, JSON.stringify([location.pathname, ...typed]));
  location.reload();
}
