// Make one tree look like another, keeping every node that can be kept. A node that stays
// keeps its focus, its scroll and whatever has been typed into it.

// These are the user's doing, or a script's, and the server knows nothing of them.
const OWN_ATTRIBUTES = new Set(["open", "aria-busy", "aria-pressed", "data-settling"]);

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (!old.hasAttribute("data-keep") && !old.isEqualNode(fresh)) {
    morphAttributes(old, fresh);
    morphChildren(old, fresh);
  }
}

function morphAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (OWN_ATTRIBUTES.has(name) || old.getAttribute(name) === value) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

// Children are matched by their ids, and those with none by their order among their like.
function morphChildren(old, fresh) {
  const spare = new Map();
  for (const node of old.childNodes) {
    const key = keyOf(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => [spare.get(keyOf(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let next = old.firstChild;
  for (const [kept, node] of pairs) {
    // Moving an element loses its focus, so any text in its way is moved instead.
    if (kept?.nodeType === Node.ELEMENT_NODE) {
      while (next !== kept && next.nodeType !== Node.ELEMENT_NODE) next = next.nextSibling;
    }
    if (kept && kept === next) next = next.nextSibling;
    else old.insertBefore(kept ?? node, next);
    if (kept) morph(kept, node);
  }
}

function keyOf(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  return [node.nodeName, node.getAttribute("id"), node.getAttribute("name"), node.hasAttribute("data-keep")].join();
}
